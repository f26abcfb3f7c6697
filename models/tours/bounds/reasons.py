"""Counting arguments: short reasons why a tour must miss squares, or cannot exist at all."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import Graph, Partition
from tourwright.models.problem.board import Square
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.moves import RequiredMoves
from tourwright.models.tours.bounds.colours import wrong_length
from tourwright.models.tours.bounds.obstacles import Bound, Obstacles
from tourwright.models.tours.bounds.tolls import even_tolls, total_toll
from tourwright.models.tours.geometry.numbering import ends_of, given_ends, without_walls
from tourwright.models.tours.geometry.pins import too_far_apart

_SOLVED_AT_ONCE = 600  # squares; there a model refutes a plain clash, and names the rules in it
_LENGTHS_TRIED = 8  # the lengths that colours allow repeat with this period
_NO_TRIANGLE = (
    "colour: every move changes colour, but an even tour's third {} is a neighbour of both the"
    " others"
)


def refuted_by(bounds: Iterable[Bound], tour: Tour) -> str | None:
    """Why there is no such tour, if its rules clash on their face or one of the bounds says."""
    if reason := _too_short(tour, tour.longest) or _conflicting_clues(tour) or _bad_moves(tour):
        return reason
    return next((bound.reason for bound in bounds if bound.missing >= tour.missing.stop), None)


def graph_bounds(tour: Tour) -> Iterator[Bound]:
    """For any piece and board."""
    graph, least = graph_of(tour.board, tour.piece), Bound(tour.missing.start, "")
    obstacles = Obstacles(tour, _usable(graph, tour))
    yield from distant_pins(tour, graph)
    sums = [*odd_sums(tour, graph)] if tour.parity == "odd" else []
    if tour.parity == "even":
        sums += even_tolls(tour, total_toll(tour, graph))
    if tour.parity == "even" and obstacles.alternates and not tour.walls:
        sums.append(Bound(graph.size - 2, _NO_TRIANGLE.format(tour.board.words.square)))
    if tour.parity and tour.symmetry and not tour.closed and not tour.piece.slides:
        sums.append(_parity_both_ways(tour, graph))
    walled = (replace(b, reason=_given_walls(tour, b.reason)) for b in obstacles.bounds())
    for bound in chain(sums, walled):
        least = max(least, bound, key=lambda bound: bound.missing)
        yield bound
    reasons = [least.reason]
    for missing in range(least.missing, min(least.missing + _LENGTHS_TRIED, tour.board.size)):
        if not (reason := wrong_length(obstacles, tour.board.size - missing)):
            return
        reasons.append(_given_walls(tour, reason))
        yield Bound(missing + 1, "; ".join(dict.fromkeys(filter(None, reasons))))


def distant_pins(tour: Tour, graph: Graph) -> Iterator[Bound]:
    if graph.size > _SOLVED_AT_ONCE and (reason := _out_of_reach(tour, graph)):
        yield Bound(graph.size, reason)


def _out_of_reach(tour: Tour, graph: Graph) -> str | None:
    if tour.clues and (pair := too_far_apart(tour.pins, graph)):
        early, late = (f"step {step} at {tour.board.name_of(at)}" for step, at in pair)
        return f"{early} is too far from {late}"
    ends = given_ends(graph, tour)
    if tour.closed and len(ends) == 2 and ends[0] not in graph.around(ends[1]):
        move = tour.board.words.move
        return f"no {move} leads from the end to the start, so the tour cannot close"
    return None


def _given_walls(tour: Tour, reason: str) -> str:
    if tour.board.size > _SOLVED_AT_ONCE and RequiredMoves.key in tour.rules:
        return f"with only the moves that the rules leave, {reason}"
    loses_edges = any(not move.is_directed for move in tour.forbidden_moves)
    return f"without the forbidden moves, {reason}" if loses_edges else reason


def _usable(graph: Graph, tour: Tour) -> Graph:
    """A square with two required moves has no other."""
    graph, required = without_walls(graph, tour), tour.required_moves
    if not required or graph.size <= _SOLVED_AT_ONCE:
        return graph
    edges = set(map(frozenset, zip(*ends_of(graph, required), strict=True)))
    full = [square for square, count in Counter(chain(*edges)).items() if count >= 2]
    moves = ((v, w) for v in full for w in graph.around(v))
    spare = [move for move in moves if frozenset(move) not in edges]
    return graph.without(*np.array(spare).T) if spare else graph


def _too_short(tour: Tour, longest: int) -> str | None:
    words = tour.board.words
    left = f"leaving out {tour.missing.start:,} of {words.counted(tour.board.size)}"
    if longest < 1:
        return f"a tour has at least one {words.square}, and {left} leaves none"
    if tour.closed and longest < 3:
        least = f"a closed tour has at least three {words.squares}"
        return f"{least}, and this one could have only {longest}"
    if tour.clues and (step := max(step for step, _ in tour.clues)) > longest:
        return f"clue {step} lies beyond the tour's {words.counted(longest)}"
    return None


def _conflicting_clues(tour: Tour) -> str | None:
    placed = [(f"clue {step}", step, square) for step, square in tour.clues]
    placed += [("the start", 1, tour.start)] if tour.start else []
    if tour.end and tour.missing.stop == tour.missing.start + 1:
        placed.append(("the end", tour.board.size - tour.missing.start, tour.end))
    seen: dict[object, tuple[str, int, Square]] = {}
    for claim in placed:
        for key, shared in ((claim[1], "step"), (claim[2], tour.board.words.square)):
            if (earlier := seen.setdefault(key, claim))[1:] != claim[1:]:
                one, other = (f"{by} at {tour.board.name_of(at)}" for by, _, at in (earlier, claim))
                return f"{one} and {other} conflict: they claim the same {shared}"
    return None


def _bad_moves(tour: Tour) -> str | None:
    required = tour.required_moves
    for move in required:
        arcs = RequiredMoves((move,)).arcs
        if arcs <= tour.board.former_walls:
            return f"the move {move.name(tour.board)} is required, but goes against its arc"
        if arcs <= tour.walls:
            return f"the move {move.name(tour.board)} is both required and forbidden"
    if tour.board.size <= _SOLVED_AT_ONCE:
        return None
    edges = {frozenset((move.origin, move.target)) for move in required}
    uses = Counter(square for edge in edges for square in edge)
    uses.update(() if tour.closed else filter(None, (tour.start, tour.end)))
    for square, count in uses.items():
        if count > 2:
            return f"the rules put more moves and ends on {tour.board.name_of(square)} than two"
    index = {square: number for number, square in enumerate(uses)}
    if tour.closed and len(index) >= tour.lengths.start:  # their cycle may be the whole tour
        return None
    chains = Partition(len(index))
    for a, b in edges:
        if not chains.unite(index[a], index[b]):
            return f"the required moves close a cycle too soon, at {tour.board.name_of(a)}"
    return None


def odd_sums(tour: Tour, graph: Graph) -> Iterator[Bound]:
    """Valid for an odd tour of any piece on any board."""
    pairs, words = int(graph.degrees.sum()) // 2, tour.board.words
    if pairs % 2 != (graph.size - 1) % 2:
        yield Bound(1, parity_reason(pairs, graph.size, words.board))
    may_be_last, which = np.arange(graph.size), f"every {words.square} here"
    if tour.end:
        may_be_last, which = may_be_last[[graph.number(tour.end)]], "the end"
    elif tour.closed and tour.start:
        may_be_last, which = graph.around(graph.number(tour.start)), "every neighbour of the start"
    if graph.size > 1 and not (graph.degrees[may_be_last] % 2).any():
        reason = (
            f"parity: the last {words.square} of a complete tour finds all its neighbours visited"
        )
        yield Bound(1, f"{reason}, and {which} has an even number of them")


def _parity_both_ways(tour: Tour, graph: Graph) -> Bound:
    """The turn reads an open tour backwards, so a square's later neighbours have the parity too.

    Its earlier and later ones then make an even number. So a square with an odd number of
    neighbours is missed, or has one that is, or is among the few that the rule excuses.
    """
    odd, excused = int((graph.degrees % 2).sum()), 2 if tour.parity == "odd" else 4
    words = tour.board.words
    return Bound(
        math.ceil((odd - excused) / (int(graph.degrees.max()) + 1)),
        f"parity: a symmetric open tour is {tour.parity} when read backwards too, so away from its"
        f" ends each {words.square} has an even number of neighbours in it; but {odd:,}"
        f" {words.squares} have an odd number on the board",
    )


def parity_reason(pairs: int, squares: int, board: str = "board") -> str:
    words = ("even", "odd")
    return (
        f"parity: each of a complete odd tour's {squares - 1:,} moves completes an odd number of"
        f" neighbour pairs, which makes an {words[(squares - 1) % 2]} total; but the {board} has"
        f" {pairs:,} pairs, an {words[pairs % 2]} number"
    )
