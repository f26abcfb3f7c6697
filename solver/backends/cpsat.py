"""Google's CP-SAT."""

from typing import TYPE_CHECKING

import numpy as np
from ortools.sat.python import cp_model

from tourwright.models.model import Answer, CpSatEncoding
from tourwright.models.problem.errors import LimitError

if TYPE_CHECKING:
    from tourwright.solver.backends.engine import LocalEngine


def solve(encoding: CpSatEncoding, engine: "LocalEngine", effort: int | None) -> Answer:
    proto = encoding.model.proto
    engine.begin("cp-sat", "cp-sat", len(proto.variables), len(proto.constraints))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = engine.workers
    solver.parameters.random_seed = (engine.seed + 1) % 2**31
    solver.parameters.catch_sigint_signal = False
    for name, value in encoding.parameters.items():
        setattr(solver.parameters, name, value)
    if effort is not None:
        solver.parameters.max_number_of_conflicts = effort
        solver.parameters.max_deterministic_time = effort / 10_000  # propagation alone can be slow
    with engine.solving():
        status = solver.solve(encoding.model)
    if status == cp_model.MODEL_INVALID:
        cause = encoding.model.validate().splitlines()[0][:200]
        raise LimitError(f"past the limit of what CP-SAT can state: {cause}")
    engine.count({"conflicts": solver.num_conflicts, "decisions": solver.num_branches})
    if status == cp_model.INFEASIBLE:
        return Answer("infeasible")
    # An objective that was not proved best must not pass for a bound.
    if status != cp_model.OPTIMAL:
        return Answer("unknown")
    return Answer("feasible", encoding.decode(np.array(list(solver.response_proto.solution))))
