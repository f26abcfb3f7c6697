"""Google's CP-SAT."""

from collections.abc import Mapping

import numpy as np
from ortools.sat.python import cp_model

from tourwright.models.core.model import Status
from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import LimitError
from tourwright.solver.backends.accounts import Accounts


def solve(
    model: cp_model.CpModel,
    accounts: Accounts,
    parameters: Mapping[str, bool | int],
    effort: int | None,
) -> tuple[Status, Ints]:
    proto = model.proto
    accounts.begin("cp-sat", "cp-sat", len(proto.variables), len(proto.constraints))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = accounts.workers
    solver.parameters.random_seed = (accounts.seed + 1) % 2**31
    solver.parameters.catch_sigint_signal = False
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    if effort is not None:
        solver.parameters.max_number_of_conflicts = effort
        solver.parameters.max_deterministic_time = effort / 10_000  # propagation alone can be slow
    with accounts.solving():
        status = solver.solve(model)
    if status == cp_model.MODEL_INVALID:
        cause = model.validate().splitlines()[0][:200]
        if "overflow" in cause or "int64" in cause:
            raise limits.CP_SAT_SUM.error()
        raise LimitError(f"past the limit of what CP-SAT can state: {cause}")
    accounts.count({"conflicts": solver.num_conflicts, "decisions": solver.num_branches})
    values = np.array(list(solver.response_proto.solution))
    if status == cp_model.INFEASIBLE:
        return "infeasible", values
    # An objective that was not proved best must not pass for a bound.
    return "feasible" if status == cp_model.OPTIMAL else "unknown", values
