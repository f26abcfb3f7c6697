"""Counting arguments: short reasons why a tour must miss squares, or cannot exist at all."""

from collections.abc import Iterable, Iterator
from itertools import chain

from tourwright.models.core.box import graph_of
from tourwright.models.core.graph import Graph
from tourwright.models.problem.notation import counted, square_name
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.moves import RequiredMoves
from tourwright.models.tours.bounds.obstacles import Bound, Obstacles
from tourwright.models.tours.variables.made import without_walls


def refuted_by(bounds: Iterable[Bound], tour: Tour) -> str | None:
    """Why there is no such tour, if its rules clash on their face or one of the bounds says."""
    if reason := _too_short(tour, tour.longest) or _conflicting_clues(tour) or _walled_move(tour):
        return reason
    return next((bound.reason for bound in bounds if bound.missing >= tour.missing.stop), None)


def graph_bounds(tour: Tour) -> Iterator[Bound]:
    """For any piece and board."""
    graph, least = graph_of(tour.board, tour.piece), Bound(tour.missing.start, "")
    obstacles = Obstacles(tour, without_walls(graph, tour))
    for bound in chain(_odd_sums(graph) if tour.parity == "odd" else (), obstacles.bounds()):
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


def _walled_move(tour: Tour) -> str | None:
    for move in tour.value_of(RequiredMoves) or ():
        if RequiredMoves((move,)).arcs <= tour.walls:
            return f"the move {move.name(tour.board)} is both required and forbidden"
    return None


def _odd_sums(graph: Graph) -> Iterator[Bound]:
    """Valid for an odd tour of any piece on any board."""
    pairs = int(graph.degrees.sum()) // 2
    if pairs % 2 != (graph.size - 1) % 2:
        yield Bound(1, parity_reason(pairs, graph.size))
    if graph.size > 1 and not (graph.degrees % 2).any():
        reason = "parity: the last square of a complete tour finds all its neighbours visited"
        yield Bound(1, f"{reason}, and every square here has an even number of them")


def parity_reason(pairs: int, squares: int) -> str:
    words = ("even", "odd")
    return (
        f"parity: each of a complete odd tour's {squares - 1:,} moves completes an odd number of"
        f" neighbour pairs, which makes an {words[(squares - 1) % 2]} total; but the board has"
        f" {pairs:,} pairs, an {words[pairs % 2]} number"
    )
