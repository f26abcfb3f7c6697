"""A route on a board that is too large to be drawn square by square."""

import numpy as np

from tourwright.models.problem.board import Board, Bools, Floats, Ints
from tourwright.models.problem.hex_board import HexBoard
from tourwright.models.problem.problems import Tour
from tourwright.solver.formats.results.record import Record
from tourwright.solver.views.pictures import marks
from tourwright.solver.views.pictures.boards import grid_for, missed_squares, ruled_moves
from tourwright.solver.views.pictures.scene import (
    WHITE,
    Box,
    Caption,
    Line,
    Point,
    Polygon,
    Scene,
    Shape,
)

_PANEL, _SHADES, _DETAIL = 440, 50, 30
_MOST_MARKS, _MOST_POINTS = 500, 5_000


class _Panel:
    """A whole board on a small part of the page. A long strip is drawn wider than it is."""

    def __init__(self, board: Board, left: float, top: float) -> None:
        self.board, self.left, self.top = board, left, top
        self._low, self._span = _bounds(board, self._outermost())
        self._size = np.maximum(self._span * _PANEL / self._span.max(), 40)
        self.width, self.height = self._size.tolist()

    def _outermost(self) -> Ints:
        return np.array([(0, 0), np.subtract(self.board.sides, 1)])

    def window(self, low: Ints, is_visited: Bools) -> Ints:
        """The cells that a close-up must hold, of a part of the board that begins at `low`."""
        return np.array([low, low + is_visited.shape - 1])

    def frame(self) -> Shape:
        return Box(self.left - 3, self.top - 3, self.width + 6, self.height + 6, outline=0.5)

    def at(self, square: Ints | Floats) -> Point:
        x, y = ((self.board.tiling.centres(square) - self._low) * self._size / self._span).tolist()
        return round(self.left + x, 2), round(self.top + y, 2)

    def patch(self, index: tuple[int, ...], counts: tuple[int, ...], shade: float) -> list[Shape]:
        """A cell of a coarser board, which has so many rows and columns."""
        (r, c), height, width = index, self.height / counts[0], self.width / counts[1]
        return [Box(self.left + c * width, self.top + r * height, width + 0.4, height + 0.4, shade)]


class _HexPanel(_Panel):
    def _outermost(self) -> Ints:
        """The first cell of each row, downwards, and then the last, upwards."""
        mask = self.board.mask()
        rows = np.flatnonzero(mask.any(axis=1))
        first, last = mask.argmax(axis=1), mask.shape[1] - 1 - mask[:, ::-1].argmax(axis=1)
        return np.column_stack([[*rows, *rows[::-1]], [*first[rows], *last[rows[::-1]]]])

    def window(self, low: Ints, is_visited: Bools) -> Ints:
        return np.asarray(low + np.argwhere(is_visited))

    def frame(self) -> Shape:
        cells = self._outermost()
        turns = (np.roll(cells, 1, axis=0) + np.roll(cells, -1, axis=0) != 2 * cells).any(axis=1)
        points = list(map(self.at, cells[turns]))
        return Line([*points, *points[:1]], 0.5)

    def patch(self, index: tuple[int, ...], counts: tuple[int, ...], shade: float) -> list[Shape]:
        tiling = self.board.tiling
        corners = np.array(tiling.corners) @ np.linalg.inv(tiling.centres(np.eye(2)))
        outline = (1.1 * corners + index + 0.5) * self.board.sides / counts - 0.5  # with no seams
        return [] if shade == WHITE else [Polygon(list(map(self.at, outline)), shade)]


_PANELS: dict[type[Board], type[_Panel]] = {HexBoard: _HexPanel}


def _bounds(board: Board, cells: Ints) -> tuple[Floats, Floats]:
    """The top left corner of these cells, and their width and height."""
    centres, reach = board.tiling.centres(cells), np.max(board.tiling.corners, axis=0)
    return centres.min(axis=0) - reach, np.ptp(centres, axis=0) + 2 * reach


def draw_large_board(scene: Scene, result: Record, left: float, top: float) -> set[str]:
    """A tour is shaded by when it passes, with a close-up beside; other routes are a line."""
    board, squares = result.problem.board, result.square_array
    panel, key = _PANELS.get(type(board), _Panel)(board, left, top), grid_for(board).key
    at, right, bottom = panel.at, left + panel.width, top + panel.height
    scene.width, scene.height, used = right, bottom + 20, set()
    if squares is not None and isinstance(result.problem, Tour):
        steps = np.full(board.sides, -1, dtype=np.int32)
        steps[tuple(squares.T)] = np.arange(len(squares))
        _shade(scene, steps, panel)
        _close_up(scene, panel, squares, steps, (scene.width + 30, top))
        for square in missed_squares(result)[:_MOST_MARKS]:
            scene.background += marks.missed(*at(square), 24)
            used.add("missed")
    elif squares is not None and result.move_array is not None:
        turns = np.flatnonzero(np.diff(result.move_array, axis=0).any(axis=1)) + 1
        kept = squares[[0, *turns, -1]]
        wraps = np.flatnonzero((np.diff(squares, axis=0) != result.move_array).any(axis=1))
        for run in np.split(squares, wraps + 1)[:_MOST_MARKS] if len(wraps) else [kept]:
            points = [*run[:: len(run) // _MOST_POINTS + 1], run[-1]]
            scene.background.append(
                Line([at(square) for square in points], 1 if len(run) < 500 else 0.3)
            )
    if 0 < len(holes := board.inner_holes) <= _MOST_MARKS:
        scene.background += [
            shape for hole in holes for shape in key["hole"](*at(np.array(hole)), 4)
        ]
        used.add("hole")
    for name, moves in ruled_moves(result.problem).items():
        for move in moves[:_MOST_MARKS]:
            scene.background += key[name](*at(np.array(move.origin)), 12)
            used.add(name)
    scene.background.append(panel.frame())
    scene.background += marks.twist_arrows(board, (left, top), (right, bottom))
    if squares is None:
        return used
    scene.background += marks.end(*at(squares[-1]), 14) + marks.start(*at(squares[0]), 14)
    return used | {"start", "end"}


def _shade(scene: Scene, steps: Ints, panel: _Panel) -> None:
    rows, columns = (
        np.linspace(0, side - 1, min(side, _SHADES)).astype(int) for side in steps.shape
    )
    sample, last = steps[np.ix_(rows, columns)], max(int(steps.max()), 1)
    for index, step in np.ndenumerate(sample):
        shade = WHITE if step < 0 else round(0.95 - 0.55 * int(step) / last, 2)
        scene.background += panel.patch(index, sample.shape, shade)
    scene.background.append(
        Caption(panel.left, panel.top + panel.height + 12, "darker is later", 10, anchor="start")
    )


def _close_up(scene: Scene, panel: _Panel, squares: Ints, steps: Ints, corner: Point) -> None:
    extent = np.minimum(steps.shape, _DETAIL)
    low = np.clip(squares[0] - extent // 2, 0, steps.shape - extent)
    inside = steps[low[0] : low[0] + extent[0], low[1] : low[1] + extent[1]]
    shown = set(inside[inside >= 0].tolist())
    board = panel.board
    least, span = _bounds(board, panel.window(low, inside >= 0))
    cell = _PANEL / max(_DETAIL, float(span.max()))

    def at(step: int) -> Point:
        x, y = ((board.tiling.centres(squares[step]) - least) * cell).tolist()
        return round(corner[0] + x, 2), round(corner[1] + y, 2)

    scene.background += [
        Line([at(step), at(step + 1)]) for step in sorted(shown) if step + 1 in shown
    ]
    width, height = (span * cell).tolist()
    caption = (
        f"rows {low[0]} to {low[0] + extent[0] - 1}, columns {low[1]} to {low[1] + extent[1] - 1}"
    )
    scene.background += [Box(*corner, width, height, outline=0.5), *marks.start(*at(0), cell)]
    scene.background.append(
        Caption(corner[0], corner[1] + height + 12, caption, 10, anchor="start")
    )
    scene.width = corner[0] + max(width, 220)
    scene.height = max(scene.height, corner[1] + height + 20)
