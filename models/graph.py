"""The graph of a piece's moves on a board that can be listed."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, combinations, product
from typing import TYPE_CHECKING

import numpy as np

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board, Ints, Square, Vector
from tourwright.models.problem.pieces import Piece

if TYPE_CHECKING:
    from scipy.sparse import csr_array

GRAPH_LIBRARY = "scipy.sparse.csgraph"  # imported late: it takes a quarter of a second
NOWHERE = -1  # in place of a square's number; as an index it reads an array's padding


def orientations(vectors: Iterable[Vector], dimension: int) -> list[Vector]:
    """
    >>> orientations([(1,)], 2)
    [(-1, 0), (0, -1), (0, 1), (1, 0)]
    """
    fitting = [vector for vector in vectors if len(vector) <= dimension]
    return sorted(
        signed
        for vector in fitting
        for placed in _placements(sorted(Counter(vector).items()), (0,) * dimension)
        for signed in product(*({x, -x} for x in placed))
    )


def _orientation_count(vector: Vector, dimension: int) -> int:
    repeats = math.prod(map(math.factorial, Counter(vector).values()))
    return math.perm(dimension, len(vector)) // repeats << len(vector)


def _placements(parts: list[tuple[int, int]], vector: Vector) -> Iterator[Vector]:
    if not parts:
        yield vector
        return
    value, copies = parts[0]
    for axes in combinations([axis for axis, x in enumerate(vector) if not x], copies):
        placed = tuple(value if axis in axes else x for axis, x in enumerate(vector))
        yield from _placements(parts[1:], placed)


def direction_count(piece: Piece, dimension: int) -> int:
    """How many vectors the piece has at most. Counting stops once past the limit."""
    diagonals = range(1, dimension + 1) if piece.king_steps else sorted(piece.slide_axes)
    total = 0
    for vector in chain(piece.leaps, piece.rides, ((1,) * axes for axes in diagonals)):
        total += _orientation_count(vector, dimension)
        if total > limits.DIRECTIONS.most:
            break
    return total


def leap_vectors(piece: Piece, dimension: int) -> list[Vector]:
    steps = [(1,) * axes for axes in range(1, dimension + 1)] if piece.king_steps else []
    return orientations({*piece.leaps, *steps}, dimension)


def ride_vectors(piece: Piece, dimension: int) -> list[Vector]:
    return orientations({*piece.rides, *((1,) * axes for axes in piece.slide_axes)}, dimension)


class MoveGraph:
    """Squares are numbered from 0 in reading order. Every move can be made in reverse."""

    def __init__(self, board: Board, piece: Piece) -> None:
        self.board, self.piece = board, piece
        self._mask = board.mask()
        limits.DIRECTIONS.enforce(direction_count(piece, board.dimension))
        self.size = board.size
        self.numbers = np.full(board.sides, NOWHERE, dtype=np.int32)
        self._cells = np.flatnonzero(self._mask)
        self.numbers.ravel()[self._cells] = np.arange(self.size, dtype=np.int32)

    @cached_property
    def squares(self) -> Ints:
        return np.argwhere(self._mask)

    def coordinates(self, numbers: list[int]) -> Ints:
        """Some squares' coordinates, without working out everyone's."""
        return np.column_stack(np.unravel_index(self._cells[numbers], self.board.sides))

    def number(self, square: Square) -> int:
        return int(self.numbers[square])

    def step(self, vector: Vector, or_stay: bool = False) -> Ints:
        """For each square, the square that lies `vector` away; failing that, NOWHERE or itself."""
        shifted = self.numbers
        for axis, (change, side) in enumerate(zip(vector, self.board.sides, strict=True)):
            if change:
                shifted = np.roll(shifted, -(change % side), axis)
            if change and axis not in self.board.wrapped_axes:
                outside = slice(max(side - change, 0), side) if change > 0 else slice(-change)
                shifted[(slice(None),) * axis + (outside,)] = NOWHERE
        if or_stay:
            np.copyto(shifted, self.numbers, where=shifted == NOWHERE)
        return shifted.take(self._cells) if self.board.holes else shifted.ravel()

    def landings(self, longest: float = math.inf) -> Iterator[tuple[int, Ints]]:
        """For each vector of the piece: its length, and where it takes each square, or NOWHERE."""
        here = np.arange(self.size)
        for vector in leap_vectors(self.piece, self.board.dimension):
            at = self.step(vector)
            yield max(map(abs, vector)), np.where(at == here, NOWHERE, at)
        for vector in ride_vectors(self.piece, self.board.dimension):
            at = step = self.step(vector)
            length = stride = max(map(abs, vector))
            while (
                (at := np.where(at == here, NOWHERE, at)) != NOWHERE
            ).any() and length <= longest:
                yield length, at
                length += stride
                at = np.where(at == NOWHERE, NOWHERE, step[at])

    @cached_property
    def neighbours(self) -> Ints:
        """A row for each square: the squares one move away, ascending, padded with NOWHERE."""
        limits.LISTED_MOVES.enforce(self.size * direction_count(self.piece, self.board.dimension))
        columns = [np.full(self.size, NOWHERE, dtype=np.int32)]
        for _, landing in self.landings():
            limits.LISTED_MOVES.enforce(self.size * len(columns))
            columns.append(landing)
        table = np.stack(columns, axis=1).astype(np.int32, copy=False)
        table.view(np.uint32).sort(axis=1)  # unsigned, so that NOWHERE sorts last
        table[:, 1:][table[:, 1:] == table[:, :-1]] = NOWHERE
        table.view(np.uint32).sort(axis=1)
        return table[:, : max(1, int((table != NOWHERE).any(axis=0).sum()))]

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
        rows = zip(self.neighbours.tolist(), self.degrees.tolist(), strict=True)
        return [row[:degree] for row, degree in rows]

    def matrix(self) -> "csr_array":
        return sparse_graph(*self.arcs, self.size)

    def distances_from(self, origin: int) -> Ints:
        """The fewest moves to each square; the board's size where there is no way."""
        distances = np.full(self.size + 1, self.size)
        distances[NOWHERE] = 0
        frontier, moves = np.array([origin]), 0
        while len(frontier):
            distances[frontier] = moves
            reached = self.neighbours[frontier].ravel()
            frontier, moves = np.unique(reached[distances[reached] == self.size]), moves + 1
        return distances[:-1]


def sparse_graph(origins: Ints, targets: Ints, size: int) -> "csr_array":
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(origins)), (origins, targets)), shape=(size, size))


def components(a: Ints, b: Ints, size: int) -> Ints:
    """A label for each of `size` vertices, equal where the edges (a, b) connect them."""
    from scipy.sparse.csgraph import connected_components

    return np.asarray(connected_components(sparse_graph(a, b, size), directed=False)[1])
