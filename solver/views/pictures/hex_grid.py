"""Where a board's hexagons lie on the page. Only its cells, and holes among them, take room."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np

from tourwright.models.problem.board import Board, Ints
from tourwright.models.problem.hex_board import HexBoard
from tourwright.solver.views.pictures import marks
from tourwright.solver.views.pictures.grid import CELL, WIDEST, Grid
from tourwright.solver.views.pictures.scene import Caption, Line, Point, Polygon, Shape

_TILING = HexBoard.tiling
_CORNERS = np.array(_TILING.corners)
# Corners. A cell's other sides are its neighbours', or the border.
_UPPER_AND_LEFT = [5, 4, 5, 0, 1]


def _hexagon(x: float, y: float, cell: float, fill: float, outline: float = 0) -> Polygon:
    return Polygon([(x + dx * cell, y + dy * cell) for dx, dy in _TILING.corners], fill, outline)


class HexGrid(Grid):
    key: ClassVar[dict[str, marks.Mark]] = marks.KEY | {
        "hole": lambda x, y, cell: [_hexagon(x, y, cell, marks.HOLE)],
        "clue": lambda x, y, cell: [_hexagon(x, y, cell, marks.GIVEN, cell / 40)],
    }

    def __init__(
        self, board: Board, left: float, top: float, has_labels: bool = True, is_shaped: bool = True
    ) -> None:
        super().__init__(board, left, top, has_labels)
        self._cells = np.argwhere(self._drawn)
        centres = _TILING.centres(self._cells)
        low = centres.min(axis=0) + _CORNERS.min(axis=0)
        size = centres.max(axis=0) + _CORNERS.max(axis=0) - low
        self.cell = min(CELL, WIDEST / float(size.max()))
        self._origin = np.array([left, top]) - low * self.cell
        self.right, self.bottom = (size * self.cell + (left, top)).tolist()
        self.extent = self.right, self.bottom + 18 * has_labels

    @staticmethod
    def tile(x: float, y: float, cell: float, fill: float) -> Shape:
        return _hexagon(x, y, cell, fill)

    def aside(self, x: float, y: float, place: int) -> list[Shape]:
        return marks.badge(x, y - 0.44 * self.cell, self.cell, place)

    def at(self, square: Sequence[float]) -> Point:
        x, y = (self._origin + _TILING.centres(square) * self.cell).tolist()
        return round(x, 2), round(y, 2)

    def _corners(self, cells: Ints, corners: list[int]) -> list[Point]:
        """These corners of each cell in turn."""
        points = (_TILING.centres(cells)[:, None] + _CORNERS[corners]).reshape(-1, 2)
        return list(map(tuple, (self._origin + points * self.cell).round(2).tolist()))

    def frame(self) -> list[Shape]:
        breaks = np.flatnonzero((np.diff(self._cells, axis=0) != (0, 1)).any(axis=1)) + 1
        rules = [
            Line(self._corners(run, _UPPER_AND_LEFT), min(0.8, self.cell / 30), 0.6)
            for run in np.split(self._cells, breaks)
        ]
        return [*rules, *self._border(), *(self._coordinates() if self._has_labels else [])]

    def _border(self) -> Iterator[Line]:
        """Dashed where a step leads over it. A side is a row, a column and its first corner."""
        cells, padded = self._cells, np.pad(self._drawn, 1)
        following: dict[tuple[int, ...], tuple[int, ...]] = {}
        is_joined = {}
        for side, step in enumerate(_TILING.touching):
            for cell in cells[~padded[tuple((cells + step + 1).T)]]:
                here, turned = (*cell.tolist(), side), (side + 1) % 6
                beside = cell + _TILING.touching[turned]
                goes_on = padded[tuple(beside + 1)]
                following[here] = (
                    (*beside.tolist(), (side - 1) % 6) if goes_on else (*here[:2], turned)
                )
                beyond = self.board.folded(cell + step)
                is_inside = ((beyond >= 0) & (beyond < self.board.sides)).all()
                is_joined[here] = bool(self.board.wrapped_axes and is_inside)
        while following:
            run = [next(iter(following))]
            while run[-1] in following and is_joined[run[-1]] == is_joined[run[0]]:
                run.append(following.pop(run[-1]))
            points = [self._corners(np.array([side[:2]]), [side[2]])[0] for side in run]
            yield Line(points, min(1.4, self.cell / 8), dashed=is_joined[run[0]])

    def _coordinates(self) -> list[Shape]:
        """A rank is left of its row. A file runs down to the right, and on to its name."""
        ranks, files = self.board.edge_labels
        shapes: list[Shape] = []
        for row in np.flatnonzero(self._drawn.any(axis=1))[:: self._stride].tolist():
            x, y = self.at((row, int(self._drawn[row].argmax()) - 0.5))
            shapes.append(Caption(x - 7, y, ranks[row], 10, 0.3, "end"))
        right, down = _TILING.next_row
        for column in np.flatnonzero(self._drawn.any(axis=0))[:: self._stride].tolist():
            x, y = self.at((int(np.flatnonzero(self._drawn[:, column])[-1]) + 0.5, column))
            tick, name = ((x + right * far, y + down * far) for far in (6, 12.5))
            shapes += [Line([(x, y), tick], 0.8, 0.3), Caption(*name, files[column], 10, 0.3)]
        return shapes
