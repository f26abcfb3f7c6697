"""A search as a grid of boards."""

from collections.abc import Iterator

from tourwright.models.problem.kinds import Tour
from tourwright.solver.result import Result
from tourwright.solver.studies.search import Survey
from tourwright.solver.views.text import table


def missed(result: Result) -> int | None:
    return (
        None
        if result.square_array is None
        else result.problem.board.size - len(result.square_array)
    )


def mark(result: Result | None) -> str:
    if result is None or result.status == "unknown":
        return "?"
    if result.status == "infeasible":
        return "-"
    if not asks_fewest(result):
        return "+"
    return f"{missed(result)}" + "?" * (result.status != "optimal")


def asks_fewest(result: Result) -> bool:
    return isinstance(result.problem, Tour) and result.problem.fewest


def axes_of(survey: Survey) -> list[list[int]]:
    return [sorted({sides[axis] for sides in survey.results}) for axis in (0, 1)]


def caption(survey: Survey) -> tuple[str, str]:
    """The question, and the key to the marks."""
    tour = next(iter(survey.results.values())).problem
    assert isinstance(tour, Tour)
    if tour.fewest:
        key = "a number is proved; 2? is a tour found, not proved best; ? is unknown"
        return f"Fewest squares missing from an {tour.parity} king tour", key
    kinds = {0: "a complete", 1: "a nearly complete"}
    question = f"Is there {kinds.get(tour.missing.start, 'an')} {tour.parity} king tour"
    extent = f" missing {tour.missing.start}" * (tour.missing.start > 1)
    return f"{question}{extent}?", "+ found   - impossible   ? unknown"


def survey_text(survey: Survey) -> str:
    if not survey.results:
        return "No board was finished."
    rows, columns = axes_of(survey)
    cells = [[m, *(mark(survey.results.get((m, n))) for n in columns)] for m in rows]
    grid = table([["rows \\ columns", *columns], *cells], right=range(len(columns) + 1))
    question, key = caption(survey)
    return f"{question}\n\n{grid}\n\n{key}"


def survey_rows(survey: Survey) -> Iterator[list[object]]:
    yield ["rows", "columns", "status", "missing", "model", "seed", "seconds", "reason"]
    for sides, result in sorted(survey.results.items()):
        details = [result.model, result.stats.get("seed"), round(result.seconds, 4), result.reason]
        yield [*sides, result.status, missed(result), *details]
