"""When squares are visited, stated with a clock: "v is visited at step t"."""

import numpy as np

from tourwright.models.formula import FALSE, Formula
from tourwright.models.graph import MoveGraph
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.kinds import Tour
from tourwright.models.tours.route import Route


def possible_steps(tour: Tour, graph: MoveGraph, length: int) -> Bools:
    """`[v, t]`: v is near enough to every clue to be visited at step t, counting from 0."""
    clues = [(step - 1, square) for step, square in tour.clues]
    clues += [(0, tour.start)] if tour.start else []
    clues += [(length - 1, tour.end)] if tour.end and len(tour.missing) == 1 else []
    possible = np.ones((graph.size, length), dtype=bool)
    for step, square in clues:
        gaps = np.abs(np.arange(length) - step)
        possible &= graph.distances_from(graph.number(square))[:, None] <= gaps
        possible[graph.number(square)] &= gaps == 0
    return possible


class Timeline:
    """`at[v, t]`, with a row for NOWHERE and a step after the last, which are all false."""

    def __init__(self, formula: Formula, route: Route) -> None:
        self.route, graph = route, route.graph
        self.length = max(graph.size - route.tour.missing.start, 1)
        formula.reserve(graph.size * self.length)
        squares, steps = np.nonzero(possible_steps(route.tour, graph, self.length))
        formula.reserve(7 * len(steps) * graph.neighbours.shape[1])
        self.at = np.full((graph.size + 1, self.length + 1), FALSE, dtype=np.int32)
        self.at[squares, steps] = formula.variables("at", len(steps), graph.squares[squares], steps)


def steps_follow_moves(formula: Formula, timeline: Timeline) -> None:
    """Each visited square has one step, one later than the square before it: so no cycles."""
    route, at = timeline.route, timeline.at
    neighbours = route.graph.neighbours
    formula.equal(route.first, at[:-1, 0])
    formula.exactly_one(np.column_stack([_packed(at[:-1]), route.out]))
    formula.at_most_one(_packed(at.T))
    formula.add_rows(at.T[: max(route.graph.size - route.tour.missing.stop + 1, 0)])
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


def clues_are_met(formula: Formula, timeline: Timeline) -> None:
    route = timeline.route
    for step, square in route.tour.clues:
        formula.add(timeline.at[route.graph.number(square), min(step - 1, timeline.length)])
