"""Any piece's moves in one form: so many axes change by this much, and so many by that."""

import math
from collections import Counter
from dataclasses import dataclass

from tourwright.models.problem.board import Board
from tourwright.models.problem.pieces import Piece


@dataclass(frozen=True)
class MoveShape:
    """`parts` gives, for each size of change, the numbers of axes that may make it."""

    parts: dict[int, frozenset[int]]
    slides: bool

    @property
    def length(self) -> int:
        return max(self.parts)

    @property
    def least_axes(self) -> int:
        return sum(map(min, self.parts.values()))

    @property
    def most_axes(self) -> int:
        return sum(map(max, self.parts.values()))


def shapes_of(piece: Piece, dimension: int) -> list[MoveShape]:
    shapes = []
    for vectors, slides in ((piece.leaps, False), (piece.rides, True)):
        for vector in sorted(vectors):
            if len(vector) <= dimension:
                parts = {size: frozenset([axes]) for size, axes in Counter(vector).items()}
                shapes.append(MoveShape(parts, slides))
    if slide_axes := frozenset(axes for axes in piece.slide_axes if axes <= dimension):
        shapes.append(MoveShape({1: slide_axes}, slides=True))
    if piece.king_steps:
        shapes.append(MoveShape({1: frozenset(range(1, dimension + 1))}, slides=False))
    return shapes


def most_repeats(board: Board) -> int:
    """Every slide has left the board, or has come round, after so many."""
    return max(*board.sides, math.lcm(*{board.sides[axis] for axis in board.wrapped_axes}))
