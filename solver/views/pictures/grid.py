"""Where a board's squares lie on the page. Three dimensions are layers along the first axis."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar

import numpy as np

from tourwright.models.problem.board import Board, Bools, Floats, Ints, Square
from tourwright.solver.views.pictures import marks
from tourwright.solver.views.pictures.scene import (
    BLACK,
    Box,
    Caption,
    Line,
    Point,
    Shape,
)

CELL, WIDEST = 36, 900
_ARROW_ROOM = 14
_LAYERS_ACROSS, _MOST_LAPS = 4, 50


def _with_enclosed_holes(squares: Bools) -> Bools:
    is_empty = np.pad(~squares, 1, constant_values=True)
    outside = np.pad(np.zeros_like(squares), 1, constant_values=True)
    while True:
        beside = [np.roll(outside, way, axis) for way in (1, -1) for axis in (0, 1)]
        if not (reached := np.any(beside, axis=0) & is_empty & ~outside).any():
            return ~outside[1:-1, 1:-1]
        outside |= reached


class Grid:
    """Of up to three dimensions."""

    key: ClassVar[dict[str, marks.Mark]] = marks.KEY

    def __init__(
        self, board: Board, left: float, top: float, has_labels: bool = True, is_shaped: bool = True
    ) -> None:
        """The outline of a shaped board leaves out the holes that its squares do not enclose."""
        self.board, self._has_labels = board, has_labels
        self.layers, self.rows, self.columns = (1, 1, *board.sides)[-3:]
        self.across = min(self.layers, max(_LAYERS_ACROSS, math.isqrt(self.layers)))
        down = math.ceil(self.layers / self.across)
        cells = self.across * (self.columns + 1) - 1, down * (self.rows + 1) - 1
        self.cell = min(CELL, WIDEST / max(cells))
        room = _ARROW_ROOM if marks.has_a_twist(board) else 0
        self.left, self.top = left + room, top + (16 if board.dimension == 3 else room)
        self.right, self.bottom = self.left + cells[0] * self.cell, self.top + cells[1] * self.cell
        self.extent = self.right + room, self.bottom + 16 * has_labels + room
        self._drawn = board.drawn_mask()
        if is_shaped and board.is_flat and board.holes:
            self._drawn = _with_enclosed_holes(board.mask())
        self.holes: frozenset[Square] = frozenset(at for at in board.holes if self._drawn[at])

    @staticmethod
    def tile(x: float, y: float, cell: float, fill: float) -> Shape:
        return Box(x - cell / 2, y - cell / 2, cell, cell, fill)

    def aside(self, x: float, y: float, place: int) -> list[Shape]:
        """A small number that leaves the cell's middle free."""
        return marks.badge(x - 0.33 * self.cell, y - 0.33 * self.cell, self.cell, place)

    def at(self, square: Sequence[float]) -> Point:
        layer, row, column = (0, 0, *square)[-3:]
        down, across = divmod(round(layer), self.across)
        return (
            round(self.left + (across * (self.columns + 1) + column + 0.5) * self.cell, 2),
            round(self.top + (down * (self.rows + 1) + row + 0.5) * self.cell, 2),
        )

    def frame(self) -> list[Shape]:
        if not self._drawn.all():
            return self._outlined() + self._coordinates()
        shapes: list[Shape] = []
        for layer in range(self.layers):
            x, y = self.at((layer, -0.5, -0.5))
            right, bottom = self.at((layer, self.rows - 0.5, self.columns - 0.5))
            xs = np.linspace(x, right, self.columns + 1)[1:-1].tolist()
            ys = np.linspace(y, bottom, self.rows + 1)[1:-1].tolist()
            rules = [[(at, y), (at, bottom)] for at in xs] + [[(x, at), (right, at)] for at in ys]
            shapes += [Line(points, min(0.5, self.cell / 30), 0.75) for points in rules]
            wraps = (False, False, *self.board.wraps.tolist())[-2:]
            shapes += [Line([(x, at), (right, at)], dashed=wraps[0]) for at in (y, bottom)]
            shapes += [Line([(at, y), (at, bottom)], dashed=wraps[1]) for at in (x, right)]
            if self.board.dimension == 3:
                shapes.append(
                    Caption(x, y - 9, f"layer {layer}", min(11, 0.6 * self.cell), anchor="start")
                )
        if self.board.dimension != 2:
            return shapes
        corners = (self.left, self.top), (self.right, self.bottom)
        labels = (18, 14) if self._has_labels else (0, 0)
        return shapes + self._coordinates() + marks.twist_arrows(self.board, *corners, labels)

    def _outlined(self) -> list[Shape]:
        """A side lies between two squares that are drawn, or else on the outline."""
        shapes: list[Shape] = []
        for drawn_beside, width, ink in ((2, min(0.5, self.cell / 30), 0.75), (1, 1, BLACK)):
            for drawn, way in ((self._drawn, 1), (self._drawn.T, -1)):
                padded = np.pad(drawn, 1).astype(int)
                is_side = padded[:-1] + padded[1:] == drawn_beside
                for (line, first), (_, last) in np.argwhere(np.diff(is_side)).reshape(-1, 2, 2):
                    ends = [(line - 0.5, along - 0.5)[::way] for along in (first, last)]
                    shapes.append(
                        Line([self.at(list(map(float, end))) for end in ends], width, ink)
                    )
        return shapes

    @property
    def _stride(self) -> int:
        """Between labels."""
        return 1 if self.cell >= 18 else 10 * math.ceil(3 / self.cell)

    def _coordinates(self) -> list[Shape]:
        if not self._has_labels:
            return []
        ranks, files = map(enumerate, self.board.edge_labels)
        shapes: list[Shape] = []
        for column, name in list(files)[:: self._stride]:
            shapes.append(Caption(self.at((0, column))[0], self.bottom + 10, name, 10, 0.3))
        for row, name in list(ranks)[:: self._stride]:
            shapes.append(Caption(self.left - 5, self.at((row, 0))[1], name, 10, 0.3, "end"))
        return shapes

    def leg(self, origin: Ints, move: Ints) -> list[Line]:
        """A wrapped move is cut where it leaves one edge, and goes on from the other."""
        sides, width = np.array(self.board.sides), max(self.cell / 20, 0.7)
        if self.board.dimension == 3 and move[0]:
            target = (origin + move) % sides
            between_layers = [self.at(origin.tolist()), self.at(target.tolist())]
            return [Line(between_layers, width / 2, 0.55, dashed=True)]
        cuts = {0.0, 1.0}
        for axis in self.board.wrapped_axes:
            low, high = sorted((origin[axis] + move[axis] * way) // sides[axis] for way in (0, 1))
            laps = range(low + 1, min(high, low + _MOST_LAPS) + 1)
            cuts |= {float((lap * sides[axis] - 0.5 - origin[axis]) / move[axis]) for lap in laps}
        lines = []
        for a, b in pairwise(sorted(cuts)):
            ends = self._folded(origin + np.outer((a, b), move))
            lines.append(Line([self.at(end) for end in ends.tolist()], width))
        return lines

    def _folded(self, ends: Floats) -> Floats:
        """A stretch that crosses no edge, brought back to the board."""
        sides = np.array(self.board.sides)
        laps = (ends.mean(axis=0) + 0.5) // sides
        ends -= laps * sides
        for axis in self.board.wrapped_axes:
            if self.board.is_twisted(axis) and laps[axis] % 2:
                ends[:, 1 - axis] = sides[1 - axis] - 1 - ends[:, 1 - axis]
        return ends
