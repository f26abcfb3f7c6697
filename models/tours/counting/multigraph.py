"""Every count of tours as one question: how many cycles has this multigraph?

An open tour is a cycle through one more vertex, the hub, which is joined to each square where the
tour may end. Where direction matters, a vertex has two ports, and a cycle uses each once.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import Graph
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Detail
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.tours.bounds.obstacles import Obstacles
from tourwright.models.tours.counting.sweep import symmetric_sweep
from tourwright.models.tours.geometry.numbering import given_ends, without_walls

ANY, OUT, IN = 0, 1, 2  # ports
RULES_TAKEN = (*ENDS, RequiredMoves, ForbiddenMoves)


class Edge(NamedTuple):
    low: int
    high: int
    low_port: int = ANY
    high_port: int = ANY
    requirement: Hashable = None  # the one that it meets, if any
    voltage: int = 0


@dataclass(frozen=True)
class Multigraph:
    """Vertices are numbered in the order of the sweep, and hubs come last."""

    squares: list[int]  # the number on the board of each vertex that is no hub
    weights: list[int]  # how many squares each vertex stands for; none, if it is a hub
    edges: list[Edge]
    visited: frozenset[int]  # no cycle may miss these
    requirements: frozenset[Hashable]  # a cycle has an edge that meets each
    missing: range  # the weight that a cycle may miss
    symmetries: list[Ints] = field(default_factory=list)  # some, as permutations of the vertices
    modulus: int = 1  # a cycle's voltages add up to a number that has no factor in common with it
    has_two_cycles: bool = False  # whether two parallel edges are a cycle

    @property
    def size(self) -> int:
        return len(self.weights)

    @property
    def has_ports(self) -> bool:
        return any(edge.low_port or edge.high_port for edge in self.edges)


def multigraph_of(tour: Tour) -> Multigraph:
    """Its cycles are the tours of two squares or more; without ports, as sets of moves."""
    assert tour.has_only(*RULES_TAKEN) and not tour.board.is_directed, "it must be unrolled"
    graph = graph_of(tour.board, tour.piece)
    order, images = symmetric_sweep(tour, graph, without_walls(graph, tour))
    place, hub = np.append(order.argsort(), graph.size), graph.size

    def vertex(square: tuple[int, ...]) -> int:
        return int(place[graph.number(square)])

    is_directed = bool(tour.looking_at(Detail.ARCS))
    start, end = (None if square is None else vertex(square) for square in (tour.start, tour.end))
    arcs = set(map(tuple, place[np.column_stack(graph.arcs)].tolist()))
    arcs -= {(vertex(a), vertex(b)) for a, b in tour.walls}
    required = [(vertex(a), vertex(b), is_one_way) for a, b, is_one_way in tour.required_moves]
    if not tour.closed:
        may_end = np.flatnonzero(_may_end(tour, graph)[order]).tolist()
        arcs |= {(hub, v) for v in may_end if start in (None, v)}
        arcs |= {(v, hub) for v in may_end if end in (None, v)}
        if start is not None:
            required.append((hub, start, True))
        if end is not None:
            required.append((end, hub, True))
    elif start is not None and end is not None:
        required.append((end, start, True))
    requirements = _requirements(required, is_directed)
    hubs = [] if tour.closed else [hub]
    return Multigraph(
        squares=order.tolist(),
        weights=[1] * graph.size + [0] * len(hubs),
        edges=sorted(set(_edges(arcs, requirements, is_directed)), key=lambda edge: edge[:4]),
        visited=frozenset(v for v in (start, end, *hubs) if v is not None),
        requirements=frozenset(requirements.values()),
        missing=tour.missing,
        symmetries=[place[[*image[order], *hubs]] for image in images],
    )


def _requirements(
    required: list[tuple[int, int, bool]], is_directed: bool
) -> dict[tuple[int, int], Hashable]:
    """For each arc, the requirement that it meets. One with a direction implies one without."""
    met: dict[tuple[int, int], Hashable] = {}
    one_way = {(a, b) for a, b, is_one_way in required if is_one_way and is_directed}
    for a, b, _ in required:
        if not {(a, b), (b, a)} & one_way:
            met[a, b] = met[b, a] = frozenset((a, b))
    return met | {arc: arc for arc in one_way}


def _edges(
    arcs: set[tuple[int, int]], requirements: dict[tuple[int, int], Hashable], is_directed: bool
) -> Iterator[Edge]:
    for a, b in arcs:
        ports = ((OUT, IN) if a < b else (IN, OUT)) if is_directed else (ANY, ANY)
        yield Edge(min(a, b), max(a, b), *ports, requirements.get((a, b)))


def _may_end(tour: Tour, graph: Graph) -> Bools:
    """If each move changes colour, a complete tour of odd length ends on the commoner one."""
    if not tour.is_complete or graph.size % 2 == 0:
        return np.ones(graph.size, dtype=bool)
    colours = Obstacles(tour, graph)
    is_commoner = colours.light == (2 * colours.light.sum() > graph.size)
    return np.asarray(is_commoner | (not colours.alternates))


def single_squares(tour: Tour) -> list[int]:
    """The numbers of those that are tours by themselves."""
    if tour.closed or tour.required_moves or 1 not in tour.lengths:
        return []
    graph = graph_of(tour.board, tour.piece)
    named = set(given_ends(graph, tour))
    return [] if len(named) > 1 else list(named or range(graph.size))
