"""Google's CP-SAT."""

from collections.abc import Callable, Mapping
from threading import Lock

import numpy as np
from ortools.sat.python import cp_model

from tourwright.models.core.answer import Status
from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import LimitError
from tourwright.solver.backends.monitor import Monitor

# The whole linear relaxation at every node. CP-SAT's own cuts cost more here than they bring.
_BRANCH_AND_BOUND = {"linearization_level": 2, "add_lp_constraints_lazily": False, "cut_level": 0}
_EFFORT_A_SECOND = 10_000  # of its deterministic time
_EFFORT_OF_A_CALL = 50
_CONSTRAINTS_IN_AN_EFFORT = 4  # stated in Python, and presolved


def _solver(
    model: cp_model.CpModel,
    monitor: Monitor,
    parameters: Mapping[str, bool | int],
    effort: int | None,
) -> cp_model.CpSolver:
    proto = model.proto
    monitor.begin("cp-sat", "cp-sat", len(proto.variables), len(proto.constraints))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = monitor.workers
    solver.parameters.random_seed = (monitor.seed + 1) % 2**31
    solver.parameters.catch_sigint_signal = False
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    if effort is not None:
        solver.parameters.max_number_of_conflicts = effort
        solver.parameters.max_deterministic_time = effort / _EFFORT_A_SECOND  # few may conflict
    return solver


def _run(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    monitor: Monitor,
    listener: cp_model.CpSolverSolutionCallback | None = None,
) -> tuple[cp_model.CpSolverStatus, Ints]:
    with monitor.solving():
        status = solver.solve(model, listener)
    if status == cp_model.MODEL_INVALID:
        cause = model.validate().splitlines()[0][:200]
        if "overflow" in cause or "int64" in cause:
            raise limits.CP_SAT_SUM.error()
        raise LimitError(f"past the limit of what CP-SAT can state: {cause}")
    building = len(model.proto.constraints) // _CONSTRAINTS_IN_AN_EFFORT
    solving = max(int(solver.deterministic_time * _EFFORT_A_SECOND), solver.num_conflicts // 2)
    monitor.spend(_EFFORT_OF_A_CALL + building + solving)
    monitor.count({"conflicts": solver.num_conflicts, "decisions": solver.num_branches})
    return status, np.array(list(solver.response_proto.solution))


def solve(
    model: cp_model.CpModel,
    monitor: Monitor,
    parameters: Mapping[str, bool | int],
    effort: int | None,
) -> tuple[Status, Ints]:
    status, values = _run(_solver(model, monitor, parameters, effort), model, monitor)
    if status == cp_model.INFEASIBLE:
        return "infeasible", values
    # An objective that was not proved best must not pass for a bound.
    return "feasible" if status == cp_model.OPTIMAL else "unknown", values


def improve(
    model: cp_model.CpModel,
    monitor: Monitor,
    effort: int | None,
    found: Callable[[Ints], None],
    proved: Callable[[int], None],
) -> Status:
    """The objective must be a sum of whole numbers, so that its bounds are whole too."""
    solver, one_at_a_time = _solver(model, monitor, _BRANCH_AND_BOUND, effort), Lock()

    def tell_bound(bound: float) -> None:
        with one_at_a_time:
            proved(round(bound))

    class Listener(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            with one_at_a_time:
                found(np.array(list(self.response_proto.solution)))

    solver.best_bound_callback = tell_bound
    status, _ = _run(solver, model, monitor, Listener())
    if status == cp_model.OPTIMAL:
        tell_bound(solver.objective_value)
        return "optimal"
    return "infeasible" if status == cp_model.INFEASIBLE else "unknown"
