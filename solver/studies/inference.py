"""What results about a board say of another question about it."""

from collections.abc import Sequence
from dataclasses import replace

from tourwright.models.core.facts import Facts
from tourwright.models.core.model import Answer, Status
from tourwright.models.odd_king.plain import is_king_on_rectangle
from tourwright.models.problem.problems import Problem, Tour
from tourwright.models.problem.rules.parity import Parity
from tourwright.solver.core.result import Result, checked


def is_searched(problem: Problem) -> bool:
    """A king's parity tour of a plain rectangle: its transposes and its prefixes are tours too."""
    return isinstance(problem, Tour) and is_king_on_rectangle(problem) and problem.has_only(Parity)


def _proved_missing(result: Result) -> int:
    """No tour of the result's board misses fewer squares than this."""
    tour = result.problem
    assert isinstance(tour, Tour)
    if result.status == "optimal" and result.square_array is not None:
        return tour.board.size - len(result.square_array)
    if result.status == "infeasible":
        return min(tour.missing.stop, tour.board.size) if tour.longest > 0 else 0
    return result.findings.missing_at_least or 0


def inferred(tour: Tour, known: Sequence[Result]) -> Result | None:
    """The best answer that follows; for the fewest, perhaps a tour that is not proved best."""

    def restated(source: Result, answer: Answer) -> Result:
        answer = replace(answer, facts=Facts(stored_blocks=source.findings.stored_blocks))
        return checked(tour, answer, source.model, backend=source.backend, stats=source.stats)

    if not all(map(is_searched, [tour, *(result.problem for result in known)])):
        return None
    size, bounding = tour.board.size, max(known, key=_proved_missing, default=None)
    routes = [(result, result.square_array) for result in known if result.square_array is not None]
    if routes:
        source, squares = max(routes, key=lambda pair: len(pair[1]))
        if source.problem.board != tour.board:
            squares = squares[:, ::-1]
        if tour.fewest:
            proved = bounding is not None and _proved_missing(bounding) == size - len(squares)
            status: Status = "optimal" if proved else "feasible"
            return restated(source, Answer(status, squares, None if proved else source.reason))
        if 0 < tour.longest <= len(squares):
            return restated(source, Answer("feasible", squares[: tour.longest]))
    for result in reversed(known):
        asked = result.problem
        if (
            result.status == "infeasible"
            and isinstance(asked, Tour)
            and asked.missing == tour.missing
        ):
            return restated(result, Answer("infeasible", reason=result.reason))
    if bounding and not tour.fewest and tour.missing.start < _proved_missing(bounding):
        reason = f"every tour of this board misses at least {_proved_missing(bounding)}"
        return restated(bounding, Answer("infeasible", reason=reason))
    return None
