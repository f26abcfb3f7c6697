"""What results about a board say of another question about it.

Valid for parity tours of a king on a plain rectangle, the only ones that a search asks for: there
a transposed tour is a tour, and so is a prefix of one.
"""

from collections.abc import Sequence
from dataclasses import replace

from tourwright.models.model import Answer, Status
from tourwright.models.problem.kinds import Tour
from tourwright.solver.result import Result, checked


def least_missing(result: Result) -> int:
    """No tour of the result's board misses fewer squares than this."""
    tour = result.problem
    assert isinstance(tour, Tour)
    if result.status == "optimal" and result.square_array is not None:
        return tour.board.size - len(result.square_array)
    if result.status == "infeasible":
        return min(tour.missing.stop, tour.board.size) * (tour.missing.start < tour.board.size)
    return int(result.facts.get("missing_at_least", 0))


def inferred(tour: Tour, known: Sequence[Result]) -> Result | None:
    """The best answer that follows; for the fewest, perhaps a tour that is not proved best."""

    def restated(source: Result, answer: Answer) -> Result:
        kept = {key: value for key, value in source.facts.items() if key == "stored_blocks"}
        answer = replace(answer, facts=kept)
        return checked(tour, answer, source.model, backend=source.backend, stats=source.stats)

    size, bounding = tour.board.size, max(known, key=least_missing, default=None)
    routes = [(result, result.square_array) for result in known if result.square_array is not None]
    if routes:
        source, squares = max(routes, key=lambda pair: len(pair[1]))
        if source.problem.board != tour.board:
            squares = squares[:, ::-1]
        if tour.fewest:
            proved = bounding is not None and least_missing(bounding) == size - len(squares)
            status: Status = "optimal" if proved else "feasible"
            return restated(source, Answer(status, squares, None if proved else source.reason))
        if 0 < size - tour.missing.start <= len(squares):
            return restated(source, Answer("feasible", squares[: size - tour.missing.start]))
    for result in reversed(known):
        asked = result.problem
        if (
            result.status == "infeasible"
            and isinstance(asked, Tour)
            and asked.missing == tour.missing
        ):
            return restated(result, Answer("infeasible", reason=result.reason))
    if bounding and not tour.fewest and tour.missing.start < least_missing(bounding):
        reason = f"every tour of this board misses at least {least_missing(bounding)}"
        return restated(bounding, Answer("infeasible", reason=reason))
    return None
