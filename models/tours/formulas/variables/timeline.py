"""When squares are visited, stated with a clock: "v is visited at step t"."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Protocol

import numpy as np

from tourwright.models.core.formula import FALSE, Formula
from tourwright.models.core.graph import Graph
from tourwright.models.problem.board import Bools, Ints, Square
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Pin
from tourwright.models.tours.formulas.variables.positions import in_binary, width_for
from tourwright.models.tours.formulas.variables.route import Route


class Clock(Protocol):
    """What a rule on steps sees of a tour."""

    route: Route

    def visits(self, square: Square, step: int) -> int:
        """The literal for: this step, counting from 1, is on this square."""


def too_far_apart(pins: Iterable[Pin], graph: Graph) -> tuple[Pin, Pin] | None:
    """Two steps whose squares are more moves apart than they are."""
    if len(pins := sorted(pins)) < 2:
        return None
    numbers = graph.numbers_of([square for _, square in pins]).tolist()
    for (early, late), (a, b) in zip(pairwise(pins), pairwise(numbers), strict=True):
        if not _are_within(graph, a, b, late[0] - early[0]):
            return early, late
    return None


def _are_within(graph: Graph, a: int, b: int, moves: int) -> bool:
    """It searches from both squares, and looks at no more of the board than it must."""
    (earlier, frontier), other = (set[int](), {a}), (set[int](), {b})
    while frontier.isdisjoint(other[1]):
        if not (moves and frontier):
            return False
        reached = set(graph.reached_from(np.array([*frontier])).tolist()) - frontier - earlier
        (earlier, frontier), other, moves = other, (frontier, reached), moves - 1
    return True


def possible_steps(tour: Tour, graph: Graph, length: int) -> Bools:
    """`[v, t]`: v is near enough to every pinned square to be visited at step t, from 0.

    If each pin is within reach of the next, then only the two round a step can rule anything out.
    """
    pins = sorted((max(step, 1), square) for step, square in tour.pins)
    is_local = too_far_apart(pins, graph) is None
    bounds = [1, *(min(step, length) for step, _ in pins), length]
    possible = np.ones((length, graph.size), dtype=bool)
    for index, (step, square) in enumerate(pins):
        first, last = (bounds[index], bounds[index + 2]) if is_local else (1, length)
        gaps = np.abs(np.arange(first, last + 1) - step)
        distances = graph.distances_from(graph.number(square), up_to=gaps.max())
        possible[first - 1 : last] &= distances <= gaps[:, None]
        possible[:, graph.number(square)] &= np.arange(1, length + 1) == step
    return possible.T


class Timeline:
    """`at[v, t]`, with a row for NOWHERE and a step after the last, which are all false."""

    def __init__(self, formula: Formula, route: Route) -> None:
        self._formula, self.route, graph = formula, route, route.graph
        self.length = max(route.tour.longest, 1)
        formula.reserve(graph.size * self.length)
        squares, steps = np.nonzero(possible_steps(route.tour, graph, self.length))
        formula.reserve(7 * len(steps) * graph.neighbours.shape[1])
        self.at = np.full((graph.size + 1, self.length + 1), FALSE, dtype=np.int32)
        self.at[squares, steps] = formula.variables("at", len(steps), graph.squares[squares], steps)

    def visits(self, square: Square, step: int) -> int:
        return int(self.at[self.route.graph.number(square), min(step - 1, self.length)])

    def position(self, square: int) -> list[int]:
        """The bits of its step less one, the lowest first; all false if it is left out."""
        at = self.at[square, :-1]
        is_set = in_binary(np.arange(self.length), width_for(self.length)).T
        bits = self._formula.any_of("position", np.where(is_set, at, FALSE))
        self._formula.add(-np.where(is_set, FALSE, at), -bits[:, None])
        return [int(bit) for bit in bits]


def steps_follow_moves(formula: Formula, timeline: Timeline) -> None:
    """Each visited square has one step, one later than the square before it: so no cycles."""
    route, at = timeline.route, timeline.at
    neighbours = route.graph.neighbours
    formula.equal(route.first, at[:-1, 0])
    formula.exactly_one(np.column_stack([_packed(at[:-1]), route.out]))
    formula.at_most_one(_packed(at.T))
    formula.add_rows(at.T[: max(route.tour.lengths.start, 0)])
    v, t = np.nonzero(at != FALSE)
    here, around, later = at[v, t], neighbours[v], (t + 1)[:, None]
    formula.add(-here[:, None], -route.leaving[v], at[around, later])
    formula.add(-here[:, None], -route.entering[v], at[around, later - 2])
    formula.add(-here[:, None], -at[around, later], route.leaving[v])
    formula.add_rows(np.column_stack([-here, route.last[v], at[around, later]]))
    formula.add_rows(np.column_stack([-here, route.first[v], at[around, later - 2]]))


def _packed(rows: Ints) -> Ints:
    """Each row's variables without the FALSE between them, which near clues are most."""
    return np.sort(rows, axis=1)[:, -max(1, (rows != FALSE).sum(axis=1).max()) :]
