"""The geometry that models see: squares, moves and symmetries, with no word of a box."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from tourwright.models.problem.board import Ints, Square
from tourwright.models.problem.rule import Symmetry

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_FEW_FOR_NUMPY = 100  # vertices and edges; its calls would take longer than a plain loop
_EDGES_WORTH_SCIPY = 200_000  # it is faster, but takes a quarter of a second to import
NOWHERE = -1  # in place of a square's number; as an index it reads an array's padding


class Graph(ABC):
    """Squares are numbered from 0. Every move can be made in reverse."""

    size: int
    squares: Ints  # a row of coordinates for each
    neighbours: Ints  # a row for each: the squares one move away, ascending, padded with NOWHERE

    @abstractmethod
    def numbers_of(self, squares: ArrayLike) -> Ints:
        """The number for each row of coordinates, or NOWHERE for a hole."""

    def symmetries(self) -> Iterator[Ints]:
        """Permutations of the numbers after which the piece moves alike; the identity first.

        They are a group, and are known without a search.
        """
        yield np.arange(self.size)

    def reflections(self) -> Iterator[Ints]:
        """Some symmetries that are their own inverses, and that are few where all are very many."""
        return iter(())

    def all_symmetries(self) -> Iterator[Ints]:
        """Those that "up to symmetry" means, though they may take a search."""
        return self.symmetries()

    def sweep(self) -> Ints:
        """The squares in an order with a short frontier: along the longest axis."""
        axes = np.ptp(self.squares, axis=0).argsort(kind="stable")
        return np.asarray(np.lexsort(self.squares.T[axes]))

    def number(self, square: Square) -> int:
        return int(self.numbers_of(square))

    def coordinates(self, numbers: list[int]) -> Ints:
        return self.squares[numbers]

    def has_move(self, origin: Square, target: Square) -> bool:
        return self.number(target) in self.around(self.number(origin))

    def around(self, number: int) -> Ints:
        """The squares one move from this one, ascending."""
        return self.reached_from(np.array([number]))

    def reached_from(self, numbers: Ints) -> Ints:
        """The neighbours of each of these squares in turn."""
        rows = self.neighbours[numbers]
        return np.asarray(rows[rows != NOWHERE])

    def tables(self) -> Iterator[tuple[Ints, Ints]]:
        """Groups of squares, each with its rows of `neighbours`, so that a hub pads no other."""
        yield np.arange(self.size), self.neighbours

    def without(self, a: Ints, b: Ints) -> "Graph":
        """The same squares, without the moves between each of `a` and its partner in `b`."""
        return _SpanningSubgraph(self, a, b)

    def as_symmetry(self, image: Ints) -> Symmetry:
        return lambda squares: self.squares[image[self.numbers_of(squares)]]

    @cached_property
    def degrees(self) -> Ints:
        return np.asarray((self.neighbours != NOWHERE).sum(axis=1))

    @cached_property
    def arcs(self) -> tuple[Ints, Ints]:
        """Every move, as an array of origins and an array of targets."""
        origins, slots = np.nonzero(self.neighbours != NOWHERE)
        return origins, self.neighbours[origins, slots]

    @cached_property
    def edges(self) -> tuple[Ints, Ints]:
        """Every move once, from its lower square to its higher."""
        origins, targets = self.arcs
        return origins[origins < targets], targets[origins < targets]

    def find(self, pairs: tuple[Ints, Ints], origins: Ints, targets: Ints) -> Ints:
        """The position of each (origin, target) among the arcs or the edges, or NOWHERE."""
        stride = np.int64(self.size + 1)
        keys = np.append(pairs[0] * stride + pairs[1], stride * stride)
        wanted = origins * stride + targets
        at = np.searchsorted(keys, wanted)
        return np.where(keys[at] == wanted, at, NOWHERE)

    def find_edge(self, a: Ints, b: Ints) -> Ints:
        return self.find(self.edges, np.minimum(a, b), np.maximum(a, b))

    @cached_property
    def adjacency(self) -> list[list[int]]:
        targets, ends = self.arcs[1].tolist(), self.degrees.cumsum().tolist()
        return [targets[first:end] for first, end in pairwise([0, *ends])]

    def matrix(self) -> "csr_array":
        return sparse_graph(*self.arcs, self.size)

    def distances_from(self, origin: int, up_to: float = math.inf) -> Ints:
        """The fewest moves to each square; the board's size where no way is short enough."""
        distances = np.full(self.size, self.size)
        frontier, moves = np.array([origin]), 0
        while len(frontier) and moves <= up_to:
            distances[frontier] = moves
            reached = self.reached_from(frontier)
            frontier, moves = np.unique(reached[distances[reached] == self.size]), moves + 1
        return distances


class _SpanningSubgraph(Graph):
    def __init__(self, whole: Graph, a: Ints, b: Ints) -> None:
        self.size, self.squares, self._whole = whole.size, whole.squares, whole
        self.neighbours = table = whole.neighbours.copy()
        origins, targets = np.concatenate([a, b]), np.concatenate([b, a])
        pairs, slots = np.nonzero(table[origins] == targets[:, None])
        table[origins[pairs], slots] = NOWHERE
        table[origins] = packed(table[origins])

    def numbers_of(self, squares: ArrayLike) -> Ints:
        return self._whole.numbers_of(squares)

    def has_move(self, origin: Square, target: Square) -> bool:
        return super().has_move(origin, target) and self._whole.has_move(origin, target)


class InducedSubgraph(Graph):
    """Some of a graph's squares, given in ascending order, with the moves between them."""

    def __init__(self, whole: Graph, kept: Ints) -> None:
        self.size, self.squares, self._whole = len(kept), whole.squares[kept], whole
        self._numbers = np.full(whole.size + 1, NOWHERE, dtype=np.int32)
        self._numbers[kept] = np.arange(len(kept))
        self.neighbours = packed(self._numbers[whole.neighbours[kept]])

    def numbers_of(self, squares: ArrayLike) -> Ints:
        return self._numbers[self._whole.numbers_of(squares)]


def packed(table: Ints) -> Ints:
    """Sort each row of 32-bit numbers in place, with NOWHERE last."""
    table.view(np.uint32).sort(axis=1)
    return table


def without_repeats(table: Ints) -> Ints:
    """Sort each row as `packed` does, and put NOWHERE in place of each repeat."""
    packed(table)
    table[:, 1:][table[:, 1:] == table[:, :-1]] = NOWHERE
    return table


def load_scipy() -> None:
    """It is imported late, as it takes a quarter of a second."""
    import scipy.sparse.csgraph  # noqa: F401


def sparse_graph(origins: Ints, targets: Ints, size: int) -> "csr_array":
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(origins)), (origins, targets)), shape=(size, size))


def components(a: Ints, b: Ints, size: int) -> Ints:
    """A label for each of `size` vertices, from 0, equal where the edges (a, b) connect them."""
    if len(a) > _EDGES_WORTH_SCIPY:
        from scipy.sparse.csgraph import connected_components

        return np.asarray(connected_components(sparse_graph(a, b, size), directed=False)[1])
    if size + len(a) <= _FEW_FOR_NUMPY:
        sets, labels = Partition(size), dict[int, int]()
        for pair in zip(a.tolist(), b.tolist(), strict=True):
            sets.unite(*pair)
        leaders = map(sets.leader_of, range(size))
        return np.array([labels.setdefault(leader, len(labels)) for leader in leaders], int)
    # Each root joins the lowest one that it touches, and then every vertex jumps to its new root.
    # With any lower one instead, a hub could need a round for each of its neighbours.
    roots = np.arange(size)
    while len(a):
        np.minimum.at(roots, np.maximum(a, b), np.minimum(a, b))
        while not np.array_equal(jumped := roots[roots], roots):
            roots = jumped
        a, b = roots[a], roots[b]
        a, b = a[a != b], b[a != b]
    return np.asarray((np.cumsum(roots == np.arange(size)) - 1)[roots])


class Partition:
    """Sets that can be united."""

    def __init__(self, size: int) -> None:
        self._leader = list(range(size))

    def leader_of(self, member: int) -> int:
        leader = self._leader
        while leader[member] != member:
            leader[member] = leader[leader[member]]
            member = leader[member]
        return member

    def unite(self, a: int, b: int) -> bool:
        """False if they were in one set already."""
        a, b = self.leader_of(a), self.leader_of(b)
        self._leader[a] = b
        return a != b
