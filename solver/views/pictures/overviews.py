"""Routes that cannot be drawn square by square: on a huge board, or in many dimensions."""

from itertools import pairwise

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
    Disc,
    Line,
    Point,
    Polygon,
    Scene,
    Shape,
)

_PANEL, _SHADES, _DETAIL = 440, 50, 30
_LANE, _MOST_IN_LANES = 30, 256  # its height; squares
_MOST_MARKS, _MOST_POINTS, _MOST_SEGMENTS = 500, 5_000, 30_000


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


def _draw_lanes(scene: Scene, result: Record, left: float, top: float) -> None:
    """On a hypercube the lines would lie on one another, so each axis has a lane: up is 1."""
    assert result.square_array is not None
    track, stops = result.track, len(result.square_array)
    stride, axes = min(40, 760 / len(track)), range(track.shape[1])
    xs = (left + 44 + stride * np.arange(len(track))).round(2).tolist()
    ys = (top + _LANE * (np.array(axes) + 0.7 - 0.5 * track)).tolist()
    bottom = top + _LANE * len(axes)
    for axis in axes:
        y = top + _LANE * (axis + 0.7)
        scene.background += [
            Line([(xs[0], y), (xs[-1], y)], 0.4, 0.85),
            Caption(left, y - _LANE / 4, f"axis {axis}", 10, anchor="start"),
        ]
    for step, x in list(enumerate(xs))[:: int(22 // stride) + 1]:
        label = Caption(x, bottom + 10, str(step % stops + 1), 10, 0.3)
        scene.background += [Line([(x, top), (x, bottom)], 0.4, 0.85), label]
    scene.background.append(Caption(left, bottom + 10, "step", 10, 0.3, "start"))
    scene.legs = [
        [Line([(x0, a), (x1, b)], 1.6) for a, b in zip(before, after, strict=True)]
        for (x0, x1), (before, after) in zip(pairwise(xs), pairwise(ys), strict=True)
    ]
    radius = min(2.2, stride / 4)
    scene.stops = [[Disc(xs[step], y, radius, 0) for y in ys[step]] for step in range(stops)]
    scene.spots, scene.cell = [(x, bottom + 10) for x in xs[:stops]], min(stride, 24)
    scene.width, scene.height = xs[-1] + 10, bottom + 24


def draw_axes(scene: Scene, result: Record, left: float, top: float) -> set[str]:
    """One line for each axis, showing its coordinate after each move; equal lines once."""
    squares, highest = result.square_array, max(max(result.problem.board.sides) - 1, 1)
    if squares is None:
        scene.width, scene.height = left, top
        return set()
    if highest == 1 and len(squares) <= _MOST_IN_LANES and result.problem.board.dimension <= 24:
        _draw_lanes(scene, result, left, top)
        return set()
    shown = np.unique(
        np.linspace(0, len(squares) - 1, min(len(squares), _MOST_POINTS // 5)).astype(int)
    )
    axes = np.sort(np.unique(squares[shown], axis=1, return_index=True)[1])[
        : _MOST_SEGMENTS // len(shown)
    ]
    left, top, height, few = left + 8 * len(str(highest)), top + 10, 320, len(axes) <= 8
    stride = min(130, 760 / max(len(shown) - 1, 1))
    xs = (left + stride * np.arange(len(shown))).round(2).tolist()
    # Lines that share a stretch are set a little apart, so that each can be followed.
    spread = np.linspace(-1, 1, len(axes)) * (
        min(5, 0.15 * height / highest) if len(axes) > 1 else 0
    )
    ys = (top + height * (1 - squares[np.ix_(shown, axes)] / highest) + spread).round(2).tolist()
    for value in np.unique(
        np.linspace(0, highest, min(highest + 1, 17)).round().astype(int)
    ).tolist():
        y = top + height * (1 - value / highest)
        scene.background += [
            Line([(left, y), (xs[-1], y)], 0.4, 0.85),
            Caption(left - 10, y, str(value), 10, 0.3, "end"),
        ]
    for x, step in list(zip(xs, shown.tolist(), strict=True))[:: int(50 // stride) + 1]:
        name = f"move {step}" if step else "start"
        scene.background += [
            Line([(x, top), (x, top + height)], 0.4, 0.85),
            Caption(x, top + height + 18, name, 10, 0.3),
        ]
    for (x0, x1), (before, after) in zip(pairwise(xs), pairwise(ys), strict=True):
        styles = [
            (1.6, 0.45 * (i // 2 % 2), i % 2 == 1) if few else (0.5, 0.2, False)
            for i in range(len(axes))
        ]
        scene.legs.append(
            [
                Line([(x0, a), (x1, b)], *style)
                for a, b, style in zip(before, after, styles, strict=True)
            ]
        )
    scene.stops = [[Disc(x, y, 2.2, 0) for y in row if few] for x, row in zip(xs, ys, strict=True)]
    if len(shown) == len(squares):
        scene.spots, scene.cell = [(x, top + height + 18) for x in xs], min(stride, 44)
    if result.problem.board.dimension <= 12:
        for value in np.unique(squares[-1]).tolist():
            names = ", ".join(map(str, np.flatnonzero(squares[-1] == value)))
            y = top + height * (1 - value / highest)
            scene.background.append(Caption(xs[-1] + 10, y, f"axis {names}", 10, anchor="start"))
    scene.width, scene.height = xs[-1] + 90, top + height + 34
    return set()
