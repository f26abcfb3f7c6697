"""The engine that models see. It runs the solvers in this process, and imports each late."""

from typing import TYPE_CHECKING

from tourwright.models.core.model import Answer, Backend, Encoding, SatEncoding, Status
from tourwright.models.problem.board import Ints
from tourwright.solver.backends.accounts import Accounts

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

    from tourwright.solver.backends.sat import Session


class LocalEngine(Accounts):
    def solve(self, encoding: Encoding, effort: int | None = None) -> Answer:
        if isinstance(encoding, SatEncoding):
            return self.session(encoding).solve(effort=effort)
        from tourwright.solver.backends import cpsat

        status, values = cpsat.solve(encoding.model, self, encoding.parameters, effort)
        return Answer(status, encoding.decode(values) if status == "feasible" else None)

    def optimum(self, model: "CpModel") -> tuple[Status, Ints]:
        from tourwright.solver.backends import cpsat

        return cpsat.solve(model, self, {}, None)

    def session(self, encoding: SatEncoding, proving: bool = False) -> "Session":
        from tourwright.solver.backends.sat import Session

        return Session(encoding, self, proving)


def load_backend(backend: Backend | None) -> None:
    if backend == "sat":
        import tourwright.solver.backends.sat
    elif backend == "cp-sat":
        import tourwright.solver.backends.cpsat  # noqa: F401
