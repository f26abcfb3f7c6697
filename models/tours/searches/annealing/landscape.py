"""Both measures count pairs of moves: those that cross, or those that go straight on."""

from typing import NamedTuple

import numpy as np

from tourwright.models.core.graph import NOWHERE, Graph
from tourwright.models.core.kernel_types import Bools1, Ints1, Ints2, SmallInts1, SmallInts2
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.aims import Aim, Measure
from tourwright.models.problem.rules.moves import Move, RequiredMoves
from tourwright.models.tours.formulas.variables.measure_literals import (
    crossing_pairs,
    lines_through_squares,
)
from tourwright.models.tours.formulas.variables.move_variables import ends_of


class Landscape(NamedTuple):
    squares: Ints2
    neighbours: SmallInts2
    degrees: Ints1
    edges: Ints2  # shaped like `neighbours`
    is_required: Bools1  # for each edge
    partners: SmallInts1  # the edges that make a pair with edge e are at firsts[e] : firsts[e + 1]
    firsts: Ints1
    cost_of_a_pair: int
    closed: bool
    head_is_free: bool
    goal: int  # where the tail must be, or NOWHERE


def _straight_pairs(graph: Graph, edges: Ints) -> Ints:
    lines, sides = lines_through_squares(graph)
    is_straight = (lines[:, :, None] == lines[:, None]) & (sides[:, :, None] < sides[:, None])
    squares, one, other = np.nonzero(is_straight)
    return np.column_stack([edges[squares, one], edges[squares, other]])


def landscape_of(tour: Tour, aim: Aim, graph: Graph) -> Landscape:
    """An open tour with one given end has it at the head."""
    edges = graph.find_edge(np.arange(graph.size)[:, None], graph.neighbours)
    counts_turns = aim.value is Measure.TURNS
    pairs = _straight_pairs(graph, edges) if counts_turns else crossing_pairs(graph)
    owners, partners = np.concatenate([pairs, pairs[:, ::-1]]).T
    is_required = np.zeros(len(graph.edges[0]), dtype=bool)
    required, goal = list(tour.value_of(RequiredMoves) or ()), NOWHERE
    if tour.start and tour.end and tour.closed:
        required.append(Move(tour.end, tour.start))
    elif tour.start and tour.end:
        goal = graph.number(tour.end)
    is_required[graph.find_edge(*ends_of(graph, required))] = True
    return Landscape(
        squares=np.ascontiguousarray(graph.squares),
        neighbours=np.ascontiguousarray(graph.neighbours),
        degrees=graph.degrees,
        edges=edges,
        is_required=is_required,
        partners=partners[owners.argsort(kind="stable")].astype(np.int32),
        firsts=np.append(0, np.bincount(owners, minlength=len(is_required)).cumsum()),
        cost_of_a_pair=-aim.sign if counts_turns else aim.sign,
        closed=tour.closed,
        head_is_free=tour.closed or not (tour.start or tour.end),
        goal=goal,
    )
