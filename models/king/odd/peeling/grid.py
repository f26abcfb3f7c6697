"""A tour of given squares, as the table that the kernel reads.

Squares are numbered row by row, with two unused ones all round the board. So 0 is no square.
"""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from tourwright.models.king.odd.one_region import neighbour_counts
from tourwright.models.king.odd.peeling.costs import START
from tourwright.models.king.odd.peeling.patterns import DIRECTIONS
from tourwright.models.problem.board import Bools, Ints, Square
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.moves import RequiredMoves

_MARGIN = 2

# The table has a column for each square, and these rows.
KIND = 0
CODE = 1  # random; a set of squares is known by the exclusive or of its codes
STEP = 2  # of a clue's square; otherwise 0
ENTRANCES = 3  # the pattern of the squares from which it may be entered
REQUIRED = 4  # the pattern of those to which it must be joined
NEXT_WAYPOINT = 5  # of a waypoint; otherwise 0


class Grid:
    def __init__(self, tour: Tour, visited: Bools, clues: Mapping[int, Square]) -> None:
        self.stride, self.length = len(visited.T) + 2 * _MARGIN, int(visited.sum())
        self.offsets = DIRECTIONS @ (self.stride, 1)
        self.is_square = _by_number(visited)
        self.clues = {step: self.number(square) for step, square in clues.items()}
        self.clue_steps = sorted(clues)
        self.gaps, self.squared_distances = (
            lru_cache(self._gaps),
            lru_cache(self._squared_distances),
        )
        self.table = table = np.zeros((6, len(self.is_square)), dtype=np.int64)
        self.coordinates = self.squares_of(np.arange(len(self.is_square)))
        table[CODE] = np.random.default_rng(0).integers(2**62, size=len(self.is_square))
        table[STEP, list(self.clues.values())] = list(self.clues)
        table[KIND] = np.where(table[STEP] == 1, START, _by_number(neighbour_counts(visited) % 2))
        waypoints = list(map(self.number, tour.waypoints))
        table[NEXT_WAYPOINT, waypoints[:-1]] = waypoints[1:]
        table[ENTRANCES] = 255
        for origin, target in tour.walls:
            self._mark(ENTRANCES, target, origin, False)
        for origin, target, is_directed in tour.value_of(RequiredMoves) or ():
            self._mark(REQUIRED, origin, target, True)
            self._mark(REQUIRED, target, origin, True)
            if is_directed:
                self._mark(ENTRANCES, origin, target, False)

    def _mark(self, row: int, square: Square, neighbour: Square, is_in: bool) -> None:
        at = self.number(square)
        bit = 1 << self.offsets.tolist().index(self.number(neighbour) - at)
        self.table[row, at] = self.table[row, at] & ~bit | bit * is_in

    def number(self, square: Square) -> int:
        return (square[0] + _MARGIN) * self.stride + square[1] + _MARGIN

    def squares_of(self, numbers: Ints) -> Ints:
        return np.asarray(np.column_stack(np.divmod(numbers, self.stride)) - _MARGIN)

    def _gaps(self, clue: int) -> Ints:
        """In king's moves, from the clue of that step to every square."""
        rows, columns = np.abs(self.coordinates - self.coordinates[self.clues[clue]]).T
        return np.asarray(np.maximum(rows, columns))

    def _squared_distances(self, clue: int) -> Ints:
        rows, columns = (self.coordinates - self.coordinates[self.clues[clue]]).T
        return np.asarray(rows**2 + columns**2)

    def patterns(self, left: Bools) -> Ints:
        """Round every square, for each row of flags."""
        near = (np.roll(left, -offset, axis=-1).view(np.uint8) for offset in self.offsets.tolist())
        return np.asarray(sum(flags << direction for direction, flags in enumerate(near)))


def _by_number(table: Ints | Bools) -> Ints:
    """Its length is whole bytes, with one to spare."""
    flat = np.pad(table, _MARGIN).ravel()
    return np.pad(flat, (0, 8 + -len(flat) % 8))
