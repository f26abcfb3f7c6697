"""A search as a grid of boards."""

from collections.abc import Iterator, Mapping

from tourwright.models.problem.problems import Tour
from tourwright.solver.formats.record import Record
from tourwright.solver.views.printing import table


def missed(result: Record) -> int | None:
    return (
        None
        if result.square_array is None
        else result.problem.board.size - len(result.square_array)
    )


def mark(result: Record | None) -> str:
    if result is None or result.status == "unknown":
        return "?"
    if result.status == "infeasible":
        return "-"
    if not asks_fewest(result):
        return "+"
    return f"{missed(result)}" if result.status == "optimal" else f"{missed(result)}?"


def asks_fewest(result: Record) -> bool:
    return isinstance(result.problem, Tour) and result.problem.fewest


def axes_of(results: Mapping[tuple[int, ...], Record]) -> list[list[int]]:
    return [sorted({sides[axis] for sides in results}) for axis in (0, 1)]


def caption(results: Mapping[tuple[int, ...], Record]) -> tuple[str, str]:
    """The question, and the key to the marks."""
    tour = next(iter(results.values())).problem
    assert isinstance(tour, Tour)
    if tour.fewest:
        key = "a number is proved; 2? is a tour found, not proved best; ? is unknown"
        return f"Fewest squares missing from an {tour.parity} king tour", key
    kinds = {0: "a complete", 1: "a nearly complete"}
    question = f"Is there {kinds.get(tour.missing.start, 'an')} {tour.parity} king tour"
    extent = f" missing {tour.missing.start}" if tour.missing.start > 1 else ""
    return f"{question}{extent}?", "+ found   - impossible   ? unknown"


def survey_text(results: Mapping[tuple[int, ...], Record]) -> str:
    if not results:
        return "No board was finished."
    rows, columns = axes_of(results)
    cells = [[m, *(mark(results.get((m, n))) for n in columns)] for m in rows]
    grid = table([["rows \\ columns", *columns], *cells], right=range(len(columns) + 1))
    question, key = caption(results)
    return f"{question}\n\n{grid}\n\n{key}"


def survey_rows(results: Mapping[tuple[int, ...], Record]) -> Iterator[list[object]]:
    yield ["rows", "columns", "status", "missing", "model", "seed", "seconds", "reason"]
    for sides, result in sorted(results.items()):
        details = [result.model, result.stats.get("seed"), round(result.seconds, 4), result.reason]
        yield [*sides, result.status, missed(result), *details]
