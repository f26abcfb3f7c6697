"""A route in many dimensions: each coordinate against the number of moves."""

from itertools import pairwise

import numpy as np

from tourwright.models.problem.board import Ints
from tourwright.solver.formats.results.record import Record
from tourwright.solver.views.pictures.scene import (
    Caption,
    Disc,
    Line,
    Point,
    Scene,
)

_WIDTH, _HEIGHT, _LANE = 760, 320, 30
_MOST_IN_LANES, _MOST_LANES = 256, 24  # squares; axes
_MOST_SQUARES, _MOST_SEGMENTS, _MOST_RULES = 1_000, 30_000, 17
_MOST_STYLED, _MOST_NAMED = 8, 12  # axes


def draw_axes(scene: Scene, result: Record, left: float, top: float) -> set[str]:
    """It uses no marks, so it returns no names."""
    board, squares = result.problem.board, result.square_array
    highest = max(max(board.sides) - 1, 1)
    if squares is None:
        scene.width, scene.height = left, top
    elif highest == 1 and len(squares) <= _MOST_IN_LANES and board.dimension <= _MOST_LANES:
        _draw_lanes(scene, result, left, top)
    else:
        _draw_lines(scene, squares, highest, left + 8 * len(str(highest)), top + 10)
    return set()


def _rule(start: Point, end: Point) -> Line:
    return Line([start, end], 0.4, 0.85)


def _draw_lanes(scene: Scene, result: Record, left: float, top: float) -> None:
    """On a hypercube the lines would lie on one another, so each axis has a lane: up is 1."""
    assert result.square_array is not None
    track, stops = result.track, len(result.square_array)
    stride, axes = min(40, _WIDTH / len(track)), range(track.shape[1])
    xs = (left + 44 + stride * np.arange(len(track))).round(2).tolist()
    ys = (top + _LANE * (np.array(axes) + 0.7 - 0.5 * track)).tolist()
    bottom = top + _LANE * len(axes)
    for axis in axes:
        y = top + _LANE * (axis + 0.7)
        scene.background += [
            _rule((xs[0], y), (xs[-1], y)),
            Caption(left, y - _LANE / 4, f"axis {axis}", 10, anchor="start"),
        ]
    for step, x in list(enumerate(xs))[:: int(22 // stride) + 1]:
        label = Caption(x, bottom + 10, str(step % stops + 1), 10, 0.3)
        scene.background += [_rule((x, top), (x, bottom)), label]
    scene.background.append(Caption(left, bottom + 10, "step", 10, 0.3, "start"))
    scene.legs = [
        [Line([(x0, a), (x1, b)], 1.6) for a, b in zip(before, after, strict=True)]
        for (x0, x1), (before, after) in zip(pairwise(xs), pairwise(ys), strict=True)
    ]
    radius = min(2.2, stride / 4)
    scene.stops = [[Disc(xs[step], y, radius, 0) for y in ys[step]] for step in range(stops)]
    scene.spots, scene.cell = [(x, bottom + 10) for x in xs[:stops]], min(stride, 24)
    scene.width, scene.height = xs[-1] + 10, bottom + 24


def _draw_lines(scene: Scene, squares: Ints, highest: int, left: float, top: float) -> None:
    """One line for each axis, showing its coordinate after each move; equal lines once."""
    shown = np.unique(
        np.linspace(0, len(squares) - 1, min(len(squares), _MOST_SQUARES)).astype(int)
    )
    _, distinct = np.unique(squares[shown], axis=1, return_index=True)
    axes = np.sort(distinct)[: _MOST_SEGMENTS // len(shown)]
    stride, bottom = min(130, _WIDTH / max(len(shown) - 1, 1)), top + _HEIGHT
    xs = (left + stride * np.arange(len(shown))).round(2).tolist()
    # Lines that share a stretch are set a little apart, so that each can be followed.
    apart = min(5, 0.15 * _HEIGHT / highest) if len(axes) > 1 else 0
    heights = top + _HEIGHT * (1 - squares[np.ix_(shown, axes)] / highest)
    ys = (heights + apart * np.linspace(-1, 1, len(axes))).round(2).tolist()

    ruled = np.linspace(0, highest, min(highest + 1, _MOST_RULES)).round().astype(int)
    for value in np.unique(ruled).tolist():
        y = top + _HEIGHT * (1 - value / highest)
        label = Caption(left - 10, y, str(value), 10, 0.3, "end")
        scene.background += [_rule((left, y), (xs[-1], y)), label]
    for x, step in list(zip(xs, shown.tolist(), strict=True))[:: int(50 // stride) + 1]:
        label = Caption(x, bottom + 18, f"move {step}" if step else "start", 10, 0.3)
        scene.background += [_rule((x, top), (x, bottom)), label]
    if squares.shape[1] <= _MOST_NAMED:
        for value in np.unique(squares[-1]).tolist():
            names = ", ".join(map(str, np.flatnonzero(squares[-1] == value)))
            y = top + _HEIGHT * (1 - value / highest)
            scene.background.append(Caption(xs[-1] + 10, y, f"axis {names}", 10, anchor="start"))

    few = len(axes) <= _MOST_STYLED
    pens = [
        (1.6, 0.45 * (i // 2 % 2), i % 2 == 1) if few else (0.5, 0.2, False)
        for i in range(len(axes))
    ]
    scene.legs = [
        [Line([(x0, a), (x1, b)], *pen) for a, b, pen in zip(before, after, pens, strict=True)]
        for (x0, x1), (before, after) in zip(pairwise(xs), pairwise(ys), strict=True)
    ]
    scene.stops = [[Disc(x, y, 2.2, 0) for y in row if few] for x, row in zip(xs, ys, strict=True)]
    if len(shown) == len(squares):
        scene.spots, scene.cell = [(x, bottom + 18) for x in xs], min(stride, 44)
    scene.width, scene.height = xs[-1] + 90, bottom + 34
