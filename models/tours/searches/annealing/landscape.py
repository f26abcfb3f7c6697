"""Both measures count pairs of moves: those that cross, or those that go straight on."""

from typing import NamedTuple

import numpy as np

from tourwright.models.core.graph import NOWHERE, Graph
from tourwright.models.core.kernel_types import Bools1, Ints1, Ints2, SmallInts1, SmallInts2
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.aims import Aim, Measure
from tourwright.models.problem.rules.moves import Move
from tourwright.models.tours.geometry.numbering import ends_of
from tourwright.models.tours.geometry.segments import crossing_pairs, lines_through_squares


class Landscape(NamedTuple):
    squares: Ints2
    neighbours: SmallInts2
    degrees: Ints1
    edges: Ints2  # shaped like `neighbours`
    is_required: Bools1  # for each edge
    partners: SmallInts1  # the edges that make a pair with edge e are at firsts[e] : firsts[e + 1]
    firsts: Ints1
    fixed_partners: SmallInts1  # for each edge, how many it has among moves outside the graph
    cost_of_a_pair: int
    closed: bool
    head_is_free: bool
    goal: int  # where the tail must be, or NOWHERE


def _edge_table(graph: Graph) -> Ints:
    return graph.find_edge(np.arange(graph.size)[:, None], graph.neighbours)


def pairs_of(graph: Graph, measure: Measure) -> Ints:
    """A row for each two edges that the measure counts."""
    if measure is Measure.CROSSINGS:
        return crossing_pairs(graph)
    edges, (lines, sides) = _edge_table(graph), lines_through_squares(graph)
    is_straight = (lines[:, :, None] == lines[:, None]) & (sides[:, :, None] < sides[:, None])
    squares, one, other = np.nonzero(is_straight)
    return np.column_stack([edges[squares, one], edges[squares, other]])


def cost_of_a_pair(aim: Aim) -> int:
    return -aim.sign if aim.value is Measure.TURNS else aim.sign


def partner_lists(pairs: Ints, edge_count: int) -> tuple[Ints, Ints]:
    """A landscape's `partners` and `firsts`."""
    owners, partners = np.concatenate([pairs, pairs[:, ::-1]]).T
    firsts = np.append(0, np.bincount(owners, minlength=edge_count).cumsum())
    return partners[owners.argsort(kind="stable")].astype(np.int32), firsts


def landscape_of(tour: Tour, graph: Graph, pairs: Ints, cost: int) -> Landscape:
    """An open tour with one given end has it at the head."""
    is_required = np.zeros(len(graph.edges[0]), dtype=bool)
    required, goal = list(tour.required_moves), NOWHERE
    if tour.start and tour.end and tour.closed:
        required.append(Move(tour.end, tour.start))
    elif tour.start and tour.end:
        goal = graph.number(tour.end)
    is_required[graph.find_edge(*ends_of(graph, required))] = True
    partners, firsts = partner_lists(pairs, len(is_required))
    return Landscape(
        squares=np.ascontiguousarray(graph.squares),
        neighbours=np.ascontiguousarray(graph.neighbours),
        degrees=graph.degrees,
        edges=_edge_table(graph),
        is_required=is_required,
        partners=partners,
        firsts=firsts,
        fixed_partners=np.zeros(len(is_required), dtype=np.int32),
        cost_of_a_pair=cost,
        closed=tour.closed,
        head_is_free=tour.closed or not (tour.start or tour.end),
        goal=goal,
    )
