"""The geometry of a hexagonal grid: a box's, with twelve turns and reflections for eight."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product

import numpy as np
from numpy.linalg import matrix_power

from tourwright.models.core.box import MoveGraph
from tourwright.models.core.graph import NOWHERE
from tourwright.models.problem.board import Ints, Vector
from tourwright.models.problem.hex_board import HexBoard

# A row of coordinates times each matrix is its image.
_TURNS = [matrix_power(np.array([[1, -1], [1, 0]]), sixths) for sixths in range(6)]
_REFLECTIONS = [turn[::-1] for turn in _TURNS]


def _orientations(vectors: Iterable[Vector]) -> list[Vector]:
    """
    >>> _orientations([(1,)])
    [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]
    """
    flat = [(0, *vector)[-2:] for vector in vectors if len(vector) <= 2]
    return sorted({tuple((v @ each).tolist()) for v in flat for each in (*_TURNS, *_REFLECTIONS)})


class HexGraph(MoveGraph):
    board_type = HexBoard

    @cached_property
    def leaps(self) -> list[Vector]:
        steps = [(1,), (1, 1)] if self.piece.king_steps else []
        return _orientations([*self.piece.leaps, *steps])

    @cached_property
    def rides(self) -> list[Vector]:
        return _orientations([*self.piece.rides, *((1,) * n for n in self.piece.slide_axes)])

    def length_of(self, vector: Vector) -> int:
        return max(map(abs, (*vector, sum(vector))))

    def symmetries(self) -> Iterator[Ints]:
        laps = zip(self.board.sides, self.board.wraps, strict=True)
        for shift in product(*(range(side if is_wrapped else 1) for side, is_wrapped in laps)):
            yield from self._images([*_TURNS, *_REFLECTIONS], shift)

    def reflections(self) -> Iterator[Ints]:
        return iter(()) if self.board.wrapped_axes else self._images(_REFLECTIONS, (0, 0))

    def _images(self, matrices: list[Ints], shift: Vector) -> Iterator[Ints]:
        board, squares = self.board, self.squares
        for matrix in matrices:
            if board.folded(np.diag(board.sides)[board.wraps] @ matrix).any():
                continue  # a lap round the board must remain one
            moved = squares @ matrix
            moved += np.where(board.wraps, shift, squares.min(axis=0) - moved.min(axis=0))
            if ((moved := board.folded(moved)) < board.sides).all():
                image = self.numbers_of(moved)
                if (image != NOWHERE).all():
                    yield image
