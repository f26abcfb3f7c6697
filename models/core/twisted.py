"""The geometry of a twisted board: a piece moves in the plane, which is folded onto the board."""

import math
from collections.abc import Iterator
from itertools import count, product

import numpy as np

from tourwright.models.core.box import MoveGraph
from tourwright.models.core.graph import NOWHERE
from tourwright.models.core.sweeps import narrow_order
from tourwright.models.problem.board import Ints
from tourwright.models.problem.twisted_board import TwistedBoard


class TwistedGraph(MoveGraph):
    board: TwistedBoard
    board_type = TwistedBoard
    keeps_directions = False

    def _numbers_at(self, points: Ints) -> Ints:
        squares = self.board.folded(points)
        nearest = squares.clip(0, np.subtract(self.board.sides, 1))
        return np.where((nearest == squares).all(axis=1), self.numbers_of(nearest), NOWHERE)

    def landings(
        self, longest: float = math.inf, origins: Ints | None = None
    ) -> Iterator[tuple[int, Ints]]:
        here = np.arange(self.size) if origins is None else origins
        squares, board = self.squares[here], self.board
        for vector in self.leaps:
            at = self._numbers_at(squares + vector)
            yield self.length_of(vector), np.where(at == here, NOWHERE, at)
        for vector in self.rides:
            is_clear = np.ones(len(here), dtype=bool)
            for repeats in count(1):
                change, length = np.multiply(vector, repeats), repeats * self.length_of(vector)
                at = self._numbers_at(squares + change)
                is_clear &= at != NOWHERE
                is_round = not np.where(board.wraps, change % board.laps, change).any()
                if is_round or length > longest or not is_clear.any():
                    break
                yield length, np.where(is_clear & (at != here), at, NOWHERE)

    def sweep(self) -> Ints:
        """If the long edges are twisted, each end of the board lies beside the other."""
        along = super().sweep()
        is_folded = int(np.argmin(self.board.sides)) in self.board.twisted_axes
        return narrow_order(self, along) if is_folded else along

    def symmetries(self) -> Iterator[Ints]:
        """Shifts along a twisted axis, and across it only by half of the way round."""
        board = self.board

        def shifts(axis: int) -> range:
            side, is_across = board.sides[axis], 1 - axis in board.twisted_axes
            if not is_across:
                return range(side)
            is_plain = axis in board.wrapped_axes - board.twisted_axes
            return range(0, side, side // 2) if is_plain and side % 2 == 0 else range(1)

        is_alike = len(board.twisted_axes) == 2 and board.sides[0] == board.sides[1]
        turned = [self.squares, self.squares[:, ::-1]] if is_alike else [self.squares]
        for shift, squares in product(product(shifts(0), shifts(1)), turned):
            for flips in product((False, True), repeat=2):
                flipped = np.where(flips, np.subtract(board.sides, 1) - squares, squares)
                if ((image := self._numbers_at(flipped + shift)) != NOWHERE).all():
                    yield image

    def reflections(self) -> Iterator[Ints]:
        grids = (np.flip(self.numbers, axis) for axis in (0, 1) if self.board.sides[axis] > 1)
        return (grid[self._mask] for grid in grids if np.array_equal(grid != NOWHERE, self._mask))
