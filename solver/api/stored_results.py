"""`--store` for one instance: an answer that is there is not worked out again."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from tourwright.models.problem.objectives import aim_of
from tourwright.models.problem.problems import Problem
from tourwright.solver.planning.supervisor import Interrupted
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings

if TYPE_CHECKING:
    from tourwright.solver.formats.results.counting import Counting


def recalled_or(
    work: Callable[[], Result],
    problem: Problem,
    settings: Settings,
    counting: "Counting | None" = None,
    will_do: Callable[[Result], bool] = lambda result: True,
) -> Result:
    if (path := settings.store) is None:
        return work()
    from tourwright.solver.formats.results.counting import settles
    from tourwright.solver.storage.store import Store

    # The store is closed meanwhile: a forked child must not inherit an open database.
    with closing(Store(path)) as store:
        known = store.recall(problem, counting).usable_with(settings)
    for result in reversed(known):
        if result.problem == problem and settles(result, counting) and will_do(result):
            stats = {key: value for key, value in result.stats.items() if key != "proof"}
            return replace(result, problem=problem, stats={**stats, "recalled": True})
    improves = counting is None and aim_of(problem)

    def kept(result: Result) -> Result:
        with closing(Store(path)) as store:
            store.add(result, counting)
        if not improves or result.is_settled:
            return result
        best = _with_earlier_runs(result, known)
        return best if will_do(best) else result

    try:
        return kept(work())
    except Interrupted as interruption:
        if improves:  # Ctrl-C is the usual end of such a run
            interruption.result = kept(interruption.result)
        raise


def _with_earlier_runs(result: Result, known: list[Result]) -> Result:
    """The best tour and bound of all, with this run's figures and its reason for stopping."""
    from tourwright.solver.storage.inference import inferred

    best = inferred(result.problem, [*known, result])
    assert best
    return replace(
        result,
        status=best.status,
        reason=best.reason if best.is_settled else result.reason,
        typed_facts=best.typed_facts,
        square_array=best.square_array,
        move_array=best.move_array,
    )
