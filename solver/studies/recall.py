"""`recall`: the best answer that a store holds."""

from contextlib import closing
from dataclasses import replace

from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.parity import OddOrEven
from tourwright.solver.formats.files.run_files import claim_store, one_run
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.instance import Instance
from tourwright.solver.formats.instances.template import Template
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
    best = inferred(problem, recalled.results)
    if instance is None and best:
        return _as_long_as_it_is(best)
    own = [result for result in recalled.results if instance is None or result.problem == problem]
    own = own or [result for result in counts if result.facts.get("exact")] or counts
    if not (best or own):
        what = "only damaged results" if recalled.damaged else "no result"
        about = "this instance" if instance else f"{parity} tours of {rows}x{columns}"
        raise InputError(f"{store}: it holds {what} for {about}")
    return best or own[-1]


def _as_long_as_it_is(longest: Result) -> Result:
    tour = longest.problem
    if longest.status != "feasible" or not isinstance(tour, Tour):
        return longest
    return replace(longest, problem=tour.missing_exactly(int(longest.cost)), reason=None)
