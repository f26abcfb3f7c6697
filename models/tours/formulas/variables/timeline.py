"""When squares are visited, stated with a clock: "v is visited at step t"."""

from typing import Protocol

import numpy as np

from tourwright.models.core.formula import FALSE, Formula
from tourwright.models.problem.board import Ints, Square
from tourwright.models.tours.formulas.variables.positions import in_binary, width_for
from tourwright.models.tours.formulas.variables.route import Route
from tourwright.models.tours.geometry.pins import possible_steps


class Clock(Protocol):
    """What a rule on steps sees of a tour."""

    route: Route

    def visits(self, square: Square, step: int) -> int:
        """The literal for: this step, counting from 1, is on this square."""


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
