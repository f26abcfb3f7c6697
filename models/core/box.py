"""The geometry of a box: a board with coordinates, and a piece that moves by vectors."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, combinations, permutations, product
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from tourwright.models.core.graph import NOWHERE, Graph, packed, without_repeats
from tourwright.models.problem import limits
from tourwright.models.problem.board import Board, Ints, Vector
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.pieces import Piece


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
    signs = 1 << len(vector)
    return math.perm(dimension, len(vector)) // repeats * signs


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


class MoveGraph(Graph):
    """A piece on a box. Squares are numbered in reading order."""

    board_type: ClassVar[type[Board]] = Board
    keeps_directions: ClassVar[bool] = True  # a slide is the same `step` again and again

    def __init__(self, board: Board, piece: Piece) -> None:
        if type(board) is not self.board_type:
            raise InputError("a MoveGraph is a piece on a box; for any other board, call graph_of")
        self.board, self.piece = board, piece
        self._mask = board.mask()
        limits.DIRECTIONS.enforce(direction_count(piece, board.dimension))
        self.size = board.size
        self.numbers = np.full(board.sides, NOWHERE, dtype=np.int32)
        self._cells = np.flatnonzero(self._mask)
        self.numbers.ravel()[self._cells] = np.arange(self.size, dtype=np.int32)

    @cached_property
    def squares(self) -> Ints:  # type: ignore[override]
        return np.argwhere(self._mask)

    def coordinates(self, numbers: list[int]) -> Ints:
        """Some squares' coordinates, without working out everyone's."""
        return np.column_stack(np.unravel_index(self._cells[numbers], self.board.sides))

    def numbers_of(self, squares: ArrayLike) -> Ints:
        return np.asarray(self.numbers[tuple(np.moveaxis(np.asarray(squares), -1, 0))])

    @cached_property
    def leaps(self) -> list[Vector]:
        return leap_vectors(self.piece, self.board.dimension)

    @cached_property
    def rides(self) -> list[Vector]:
        return ride_vectors(self.piece, self.board.dimension)

    @property
    def reach(self) -> int:
        """The most that a leap changes a coordinate."""
        return max(map(max, self.leaps))

    def length_of(self, vector: Vector) -> int:
        return max(map(abs, vector))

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

    def landings(
        self, longest: float = math.inf, origins: Ints | None = None
    ) -> Iterator[tuple[int, Ints]]:
        """For each vector of the piece: its length, and where it takes each origin, or NOWHERE."""
        here = np.arange(self.size) if origins is None else origins
        for vector in self.leaps:
            at = self.step(vector)[here]
            yield self.length_of(vector), np.where(at == here, NOWHERE, at)
        for vector in self.rides:
            step = self.step(vector)
            at = step[here]
            length = stride = self.length_of(vector)
            while length <= longest:
                at = np.where(at == here, NOWHERE, at)
                if (at == NOWHERE).all():
                    break
                yield length, at.copy()
                length += stride
                at = np.where(at == NOWHERE, NOWHERE, step[at])

    @cached_property
    def neighbours(self) -> Ints:  # type: ignore[override]
        limits.LISTED_MOVES.enforce(self.size * direction_count(self.piece, self.board.dimension))
        columns = [np.full(self.size, NOWHERE, dtype=np.int32)]
        for _, landing in self.landings():
            limits.LISTED_MOVES.enforce(self.size * len(columns))
            columns.append(landing)
        table = packed(without_repeats(np.stack(columns, axis=1, dtype=np.int32)))
        return table[:, : max(1, int((table != NOWHERE).any(axis=0).sum()))]

    def symmetries(self) -> Iterator[Ints]:
        """Turns, reflections and shifts round wrapped axes that keep the holes."""
        board, squares = self.board, self.squares
        spans = zip(squares.min(axis=0), squares.max(axis=0) + 1, board.wraps, strict=True)
        cropped = self.numbers[tuple(slice(None) if w else slice(lo, hi) for lo, hi, w in spans)]
        wraps = [w for w, side in zip(board.wraps, cropped.shape, strict=True) if side > 1]
        grid = cropped.squeeze()
        axes, is_square = range(grid.ndim), grid != NOWHERE
        kinds = list(zip(grid.shape, wraps, strict=True))
        shifts = [range(side if wrapped else 1) for side, wrapped in kinds]
        for shift in product(*shifts):
            shifted = np.roll(grid, shift, tuple(axes)) if any(shift) else grid
            for order in permutations(axes):
                if [kinds[axis] for axis in order] != kinds:
                    continue
                for flips in product((slice(None), slice(None, None, -1)), repeat=grid.ndim):
                    image = shifted.transpose(order)[flips]
                    if np.array_equal(image != NOWHERE, is_square):
                        yield np.asarray(image)[is_square]

    def reflections(self) -> Iterator[Ints]:
        """In the middle of an axis, and in either diagonal of two like axes."""
        sides, wraps = self.board.sides, self.board.wraps
        axes = [axis for axis, side in enumerate(sides) if side > 1]
        grids = [np.flip(self.numbers, axis) for axis in axes]
        for a, b in combinations(axes, 2):
            if sides[a] == sides[b] and wraps[a] == wraps[b]:
                swapped = self.numbers.swapaxes(a, b)
                grids += [swapped, np.flip(swapped, (a, b))]
        return (grid[self._mask] for grid in grids if np.array_equal(grid != NOWHERE, self._mask))
