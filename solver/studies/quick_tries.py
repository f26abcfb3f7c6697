"""Many small instances, in a process that goes on from one to the next.

Starting a process takes far longer than a small solve. So in a long search each small instance has
a quick try first, in a batch, and only one that needs longer gets a process of its own.
"""

import gc
from collections.abc import Sequence
from functools import partial

from tourwright.models.problem.errors import InputError, SolverStopped
from tourwright.models.problem.problems import Problem
from tourwright.solver.api.solve import solving
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning.count_plans import plan_to_count
from tourwright.solver.planning.counts import counted
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.planning.question import show_nothing
from tourwright.solver.planning.supervisor import open_engine
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings

SECONDS = 1.0  # for a batch; then its process is killed
MOST_SQUARES = 1_000
LONG_SEARCH = 100  # instances
_SECONDS_OF_A_GOOD_BATCH, _LARGEST_BATCH = 0.15, 32


def next_batch_size(size: int, seconds: float) -> int:
    """After a batch of this size took so long to read and to answer.

    >>> next_batch_size(4, 0.01), next_batch_size(20, 0.3), next_batch_size(1, 9)
    (8, 10, 1)
    """
    fitting = int(size * _SECONDS_OF_A_GOOD_BATCH / max(seconds, 1e-3))
    return max(min(fitting, 2 * size, _LARGEST_BATCH), 1)


def answered_in_turn(
    batch: Sequence[tuple[Problem, Settings]], counting: Counting | None, proving: bool
) -> list[Result | None]:
    """In this process, with no clock. A failure is left to the next try, which reports it."""
    gc.collect(0)  # the last batch's solvers; the command puts collections off for far longer
    return [_answered(problem, settings, counting, proving) for problem, settings in batch]


def _answered(
    problem: Problem, settings: Settings, counting: Counting | None, proving: bool
) -> Result | None:
    try:
        if counting is None:
            plan = plan_to_solve(problem, settings)
            work = solving(plan, settings, proving)
        else:
            plan = plan_to_count(problem, settings, counting, lists=False)
            work = partial(counted, problem, settings, counting)
        with open_engine(plan, settings) as engine:
            return settings.origin.stamped(work(engine, show_nothing))
    except (InputError, SolverStopped):
        return None
