"""`recall`: the best answer that a store holds."""

from contextlib import closing
from dataclasses import replace

from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Problem, Tour
from tourwright.models.problem.rules.parity import OddOrEven
from tourwright.solver.formats.files.run_files import claim_store, one_run
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.instance import Instance
from tourwright.solver.formats.instances.template import Template
from tourwright.solver.origins import Origin
from tourwright.solver.result import Result
from tourwright.solver.storage.inference import inferred
from tourwright.solver.storage.store import Store
from tourwright.solver.studies.search import template_of


def recall(
    store: FilePath,
    rows: int | None = None,
    columns: int | None = None,
    *,
    parity: OddOrEven = "odd",
    instance: Instance | None = None,
) -> Result:
    """The best stored answer to an instance, checked again; failing that, the latest result.

    An instance that was only counted gives its latest count, an exact one if there is any.

    Without an instance, it is the king's longest parity tour of the board.
    """
    if (rows is None) != (columns is None) or (rows is None and instance is None):
        raise InputError("say what to recall: an instance, or rows and columns, or both")
    with one_run():
        claim_store(store)
        template = (
            template_of(None, "fewest", parity) if instance is None else Template.read(instance)
        )
        sized = template if rows is None else template.with_keys({"board": [rows, columns]})
        problem = sized.problem()
    with closing(Store(store, create=False)) as kept:
        recalled, counts = kept.recall(problem), kept.counts(problem)
    best = _best_of_one_origin(problem, recalled.results)
    if instance is None and best:
        return _as_long_as_it_is(best)
    own = [result for result in recalled.results if instance is None or result.problem == problem]
    counts = sorted(counts, key=lambda result: Origin.of(result) == Origin())  # ours last
    own = own or [result for result in counts if result.facts.get("exact")] or counts
    if not (best or own):
        what = "only damaged results" if recalled.damaged else "no result"
        about = "this instance" if instance else f"{parity} tours of {rows}x{columns}"
        raise InputError(f"{store}: it holds {what} for {about}")
    return best or own[-1]


def _best_of_one_origin(problem: Problem, results: list[Result]) -> Result | None:
    """Ours, if it is as good. Origins are not mixed, so an answer can say whose word it is."""
    answers = (
        inferred(problem, [result for result in results if Origin.of(result) == origin])
        for origin in dict.fromkeys([Origin(), *map(Origin.of, reversed(results))])
    )
    found = [answer for answer in answers if answer]
    settled = next((answer for answer in found if answer.is_settled), None)
    return settled or min(found, key=lambda answer: answer.cost, default=None)


def _as_long_as_it_is(longest: Result) -> Result:
    tour = longest.problem
    if longest.status != "feasible" or not isinstance(tour, Tour):
        return longest
    return replace(longest, problem=tour.missing_exactly(int(longest.cost)), reason=None)
