"""The moves from a set of squares, for counting paths."""

import math
from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

import numpy as np

from tourwright.models.core.box import MoveGraph, direction_count
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import NOWHERE, Graph, without_repeats
from tourwright.models.paths.move_shapes import most_repeats
from tourwright.models.problem import limits
from tourwright.models.problem.board import Bools, Ints, Walls
from tourwright.models.problem.problems import Path

Length: TypeAlias = int | None  # None is any

MOVES_AT_ONCE = 4_000_000  # in one array, which bounds the memory of a step
_MOVES_OF_A_SQUARE = limits.Limit(1_000_000, "moves from one square, in a count of paths")


def wall_numbers(graph: Graph, walls: Walls) -> Ints:
    """A row for each forbidden move: its origin and its target."""
    numbers = [graph.number(square) for wall in walls for square in wall]
    return np.array(numbers, dtype=np.int64).reshape(-1, 2)


class Moves:
    """The moves of any graph that are not forbidden, each pair of squares once."""

    def __init__(self, graph: Graph, path: Path) -> None:
        self.graph = graph
        self._walls = np.sort(wall_numbers(graph, path.walls) @ (graph.size, 1))

    def batches(self, count: int) -> Iterator[slice]:
        """Of so many squares, few enough at a time that their moves take little memory."""
        return iter([slice(count)] if count else [])

    def _around(self, squares: Ints, length: Length) -> tuple[Ints, Ints]:
        """As `of`, with the forbidden moves too."""
        places = np.repeat(np.arange(len(squares)), self.graph.degrees[squares])
        return places, self.graph.reached_from(squares).astype(np.int64)

    def of(self, squares: Ints, length: Length, backwards: bool = False) -> tuple[Ints, Ints]:
        """For each move from (or to) one of the squares: that one's place, and the other square."""
        places, others = self._around(squares, length)
        if not len(self._walls):
            return places, others
        a, b = (others, squares[places]) if backwards else (squares[places], others)
        is_open = ~among(a * self.graph.size + b, self._walls)
        return places[is_open], others[is_open]

    def before(self, squares: Ints, length: Length) -> Ints:
        """The squares with a move to one of these, ascending."""
        found = squares[:0]
        for batch in self.batches(len(squares)):
            found = np.sort(np.append(found, self.of(squares[batch], length, backwards=True)[1]))
            found = found[np.diff(found, prepend=NOWHERE) != 0]
        return found


def most_moves_from_a_square(path: Path) -> int:
    board, piece = path.board, path.piece
    repeats = most_repeats(board) - 1 if piece.slides else 1
    return max(direction_count(piece, board.dimension) * repeats, 1)


class _VectorMoves(Moves):
    graph: MoveGraph

    def __init__(self, graph: MoveGraph, path: Path) -> None:
        super().__init__(graph, path)
        # Landings are asked for a few origins at a time, and each would make the steps again.
        graph.step = cache(graph.step)  # type: ignore[method-assign]
        self._width = most_moves_from_a_square(path)
        self._tables: dict[Length, Ints] = {}

    def batches(self, count: int) -> Iterator[slice]:
        size = MOVES_AT_ONCE // self._width + 1
        return (slice(first, first + size) for first in range(0, count, size))

    def _around(self, squares: Ints, length: Length) -> tuple[Ints, Ints]:
        table = self._rows(squares, length)
        places, slots = np.nonzero(table != NOWHERE)
        return places, table[places, slots].astype(np.int64)

    def _rows(self, squares: Ints, length: Length) -> Ints:
        """A large board's moves are not kept: a short path needs few of them."""
        if self.graph.size * self._width > MOVES_AT_ONCE:
            return self._landings(squares, length)
        if length not in self._tables:
            self._tables[length] = self._landings(np.arange(self.graph.size), length)
        return self._tables[length][squares]

    def _landings(self, squares: Ints, length: Length) -> Ints:
        """A row for each square, with NOWHERE in place of a repeat."""
        landings = self.graph.landings(length or math.inf, squares)
        columns = []
        for tried, (own, to) in enumerate(landings, 1):
            _MOVES_OF_A_SQUARE.enforce(tried)
            if length in (None, own):
                columns.append(to)
        table = np.stack(columns or [np.full(len(squares), NOWHERE)], axis=1, dtype=np.int32)
        return without_repeats(table)


def moves_of(path: Path) -> Moves:
    graph = graph_of(path.board, path.piece)
    return _VectorMoves(graph, path) if isinstance(graph, MoveGraph) else Moves(graph, path)


def among(numbers: Ints, ascending: Ints) -> Bools:
    if not len(ascending):
        return np.zeros(len(numbers), dtype=bool)
    return np.asarray(ascending.take(ascending.searchsorted(numbers), mode="clip") == numbers)
