"""Counting arguments: short reasons why a tour must miss squares, or cannot exist at all."""

from collections.abc import Iterator
from itertools import chain

from tourwright.models.graph import MoveGraph
from tourwright.models.problem.kinds import Tour
from tourwright.models.problem.notation import counted, square_name
from tourwright.models.tours.obstacles import Bound, Obstacles


def refutation(tour: Tour) -> str | None:
    """Why there is no such tour, if a counting argument says."""
    longest = tour.board.size - tour.missing.start
    if reason := _too_short(tour, longest) or _conflicting_clues(tour):
        return reason
    return next((b.reason for b in _bounds(tour) if b.missing >= tour.missing.stop), None)


def least_missing(tour: Tour) -> Bound:
    return max([Bound(0, ""), *_bounds(tour)], key=lambda bound: bound.missing)


def _bounds(tour: Tour) -> Iterator[Bound]:
    if tour.is_king_on_rectangle:
        yield from _king_on_rectangle(tour)
        return  # its graph has no obstacle worth the time to look for one
    obstacles, least = Obstacles(tour), Bound(tour.missing.start, "")
    for bound in chain(
        _odd_sums(obstacles.graph) if tour.parity == "odd" else (), obstacles.bounds()
    ):
        least = max(least, bound, key=lambda bound: bound.missing)
        yield bound
    if reason := obstacles.wrong_length(tour.board.size - least.missing):
        yield Bound(least.missing + 1, "; ".join(filter(None, (least.reason, reason))))


def _too_short(tour: Tour, longest: int) -> str | None:
    left = f"leaving out {tour.missing.start:,} of {counted(tour.board.size, 'square')}"
    if longest < 1:
        return f"a tour has at least one square, and {left} leaves none"
    if tour.closed and longest < 3:
        return f"a closed tour has at least three squares, and this one could have only {longest}"
    if tour.clues and (step := max(step for step, _ in tour.clues)) > longest:
        return f"clue {step} lies beyond the tour's {counted(longest, 'square')}"
    return None


def _conflicting_clues(tour: Tour) -> str | None:
    placed = [(f"clue {step}", step, square) for step, square in tour.clues]
    placed += [("the start", 1, tour.start)] if tour.start else []
    if tour.end and tour.missing.stop == tour.missing.start + 1:
        placed.append(("the end", tour.board.size - tour.missing.start, tour.end))
    seen: dict[object, tuple[str, object]] = {}
    for label, step, square in placed:
        told = f"{label} at {square_name(tour.board, square)}"
        for key, value, shared in ((step, square, "step"), (square, step, "square")):
            earlier, its_value = seen.setdefault(key, (told, value))
            if its_value != value:
                return f"{earlier} and {told} conflict: they claim the same {shared}"
    return None


def _king_on_rectangle(tour: Tour) -> Iterator[Bound]:
    """Valid for a king on a plain rectangle, whatever other rules the tour has."""
    m, n = tour.board.sides
    if tour.parity == "odd" and m % 2 == n % 2 == 0:
        pairs = 4 * m * n - 3 * m - 3 * n + 2
        yield Bound(1, _parity_reason(pairs, m * n))
    if tour.parity == "odd" and min(m, n) == 2 and (length := max(m, n)) > 2:
        yield Bound(
            length - 2,
            "on two rows an odd tour enters a new column only from one half visited, so it runs"
            " straight until it turns back, and is stuck two moves later: it has at most"
            f" {length + 2:,} squares",
        )
    if tour.parity == "even" and m + n > 3:
        yield Bound(
            1,
            "no complete even tour exists, by the count T = N - 2M - 2F + 4 of neighbour pairs,"
            " moves and foursomes: T is 3 after the first move, and no even move lowers it but a"
            f" last one to an inner square, by 2; yet a complete tour ends with T = {6 - m - n}",
        )


def _odd_sums(graph: MoveGraph) -> Iterator[Bound]:
    """Valid for an odd tour of any piece on any board."""
    pairs = int(graph.degrees.sum()) // 2
    if pairs % 2 != (graph.size - 1) % 2:
        yield Bound(1, _parity_reason(pairs, graph.size))
    if graph.size > 1 and not (graph.degrees % 2).any():
        reason = "parity: the last square of a complete tour finds all its neighbours visited"
        yield Bound(1, f"{reason}, and every square here has an even number of them")


def _parity_reason(pairs: int, squares: int) -> str:
    words = ("even", "odd")
    return (
        f"parity: each of a complete odd tour's {squares - 1:,} moves completes an odd number of"
        f" neighbour pairs, which makes an {words[(squares - 1) % 2]} total; but the board has"
        f" {pairs:,} pairs, an {words[pairs % 2]} number"
    )
