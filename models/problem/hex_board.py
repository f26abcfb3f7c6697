"""A board of hexagons, kept as a rhombus in which each row lies half a cell right of the last.

With a third coordinate, minus the sum of the row and the column, the three directions are alike.
"""

from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board, Bools, Ints, Square, Tiling, Vector, Words

Outline: TypeAlias = Literal["triangle", "hexagon"]

_R = 3**-0.5  # from a cell's centre to its corners


def _sums(outline: Outline, rows: int) -> range:
    """Of a row and a column, in the largest such shape that a rhombus holds."""
    if outline == "triangle":
        return range(rows - 1, 2 * rows - 1)
    return range(rows // 2, 2 * rows - 1 - rows // 2)


def _outside(sums: range, rows: int) -> frozenset[Square]:
    return frozenset(
        (r, c)
        for r in range(rows)
        for columns in (range(sums.start - r), range(sums.stop - r, rows))
        for c in columns
    )


class HexBoard(Board):
    """
    >>> print(board := HexBoard.shaped("hexagon", 3), board.size, board.sides)
    a hexagon of side 3 19 (5, 5)
    """

    words = Words(square="cell", squares="cells")
    tiling = Tiling(
        (0.5, 1.5 * _R),
        ((0, -_R), (0.5, -_R / 2), (0.5, _R / 2), (0, _R), (-0.5, _R / 2), (-0.5, -_R / 2)),
        ((-1, 1), (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0)),
    )
    has_diagonals = False
    grid_words = "a hexagonal grid"
    why_no_box = "it needs a grid of squares, and this one is hexagonal"

    @classmethod
    def shaped(cls, outline: Outline, side: int) -> Self:
        rows = side if outline == "triangle" else 2 * side - 1
        limits.LISTED_SQUARES.enforce(rows * rows)
        return cls((rows, rows), _outside(_sums(outline, rows), rows))

    @cached_property
    def outline(self) -> tuple[Outline, int] | None:
        """The shape that holds its cells, and the side of that, unless it is the rhombus."""
        rows, columns = self.sides
        if rows != columns or not self.holes or self.wrapped_axes or not self.size:
            return None
        sums = self._cells.sum(axis=1)
        shapes: list[tuple[Outline, int]] = [("triangle", rows)]
        if rows % 2:
            shapes.append(("hexagon", rows // 2 + 1))
        for outline, side in shapes:
            allowed = _sums(outline, rows)
            if ((allowed.start <= sums) & (sums < allowed.stop)).all():
                return outline, side
        return None

    @cached_property
    def inner_holes(self) -> frozenset[Square]:
        if not self.outline:
            return self.holes
        sums = _sums(self.outline[0], self.sides[0])
        return frozenset((r, c) for r, c in self.holes if r + c in sums)

    @property
    def _cells(self) -> Ints:
        return np.argwhere(self.mask())

    @cached_property
    def extents(self) -> tuple[Ints, Ints]:
        """The least and the greatest of each of the three coordinates."""
        cells = self._cells
        cubes = np.column_stack([cells, -cells.sum(axis=1)])
        return cubes.min(axis=0), cubes.max(axis=0)

    def drawn_mask(self) -> Bools:
        """As puzzles are printed, a hole is shown only if cells enclose it or edges are joined.

        >>> int(HexBoard((3, 3), frozenset([(0, 0), (1, 1)])).drawn_mask().sum())
        8
        """
        drawn, (rows, columns) = super().drawn_mask(), self.sides
        holes = frozenset() if self.wrapped_axes else self.holes
        outside = [(r, c) for r, c in holes if r in (0, rows - 1) or c in (0, columns - 1)]
        while outside:
            r, c = hole = outside.pop()
            if hole in holes and drawn[hole]:
                drawn[hole] = False
                outside += [(r + down, c + across) for down, across in self.tiling.touching]
        return drawn

    def parts_of(self, vector: Vector) -> Vector:
        """In the two nearest directions, so that [1, -1] is one step as [0, 1] is."""
        if len(vector) != 2:
            return vector
        return tuple(sorted(map(abs, (*vector, sum(vector))))[:2])

    def patch(self, sides: tuple[int, ...]) -> Board:
        return HexBoard(sides)

    def why_no_turn(self, order: int) -> str | None:
        if order == 4:
            return "needs a grid of squares; try half-turn, third-turn or sixth-turn"
        if order == 2:
            return None
        low, high = self.extents
        if self.wrapped_axes or np.ptp(high - low):
            return "needs an unwrapped board that is as wide in all three directions"
        return "needs a regular hexagon; try third-turn" if order == 6 and sum(low + high) else None

    def turned(self, squares: Ints, order: int) -> Ints:
        """About the middle of its cells' outline."""
        (low, high), (r, c) = self.extents, squares.T
        if order == 2:
            return np.asarray((low + high)[:2] - squares)
        if order == 3:
            return np.column_stack([c - low[1] + low[0], -r - c - low[2] + low[1]])
        return np.column_stack([r + c + high[2] + low[0], high[0] - r + low[1]])

    @property
    def in_words(self) -> str:
        return "the" + str(self).removeprefix("a")

    def written_keys(self) -> dict[str, Any]:
        board = dict([self.outline]) if self.outline else self.sides
        return {"grid": "hex", **super().written_keys(), "board": board}

    def __str__(self) -> str:
        if not self.outline:
            return f"a {self.sides[0]}x{self.sides[1]} rhombus of hexagons"
        outline, side = self.outline
        return f"a {'triangle of hexagons' if outline == 'triangle' else outline} of side {side}"
