"""DRAT refutations, as a SAT solver writes them."""

from tourwright.models.core.encoding import SatEncoding
from tourwright.models.core.formula import Formula
from tourwright.solver.backends.local_engine import LocalEngine


def refute(formula: Formula, engine: LocalEngine, solver: str = "glucose") -> str | None:
    """A proof in text DRAT, or None if the formula has a solution."""
    session = engine.session(SatEncoding(formula, lambda true: [], solver=solver), proving=True)
    if session.solve().status != "infeasible":
        return None
    lines = session.proof()
    # A formula that fails on loading leaves no trace: the empty clause then follows at once.
    return "\n".join(lines[: lines.index("0")] if "0" in lines else lines) + "\n0\n"
