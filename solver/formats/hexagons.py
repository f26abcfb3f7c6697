"""Hexagonal boards as text, in which each row is shifted by half a cell."""

import re
from collections.abc import Mapping
from itertools import accumulate, pairwise
from statistics import median_low
from typing import TypeAlias

from tourwright.models.problem.board import Square
from tourwright.models.problem.hex_board import HexBoard
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.ruled import Lines

Spans: TypeAlias = list[list[tuple[int, int]]]  # where each cell of each row starts and ends
# Where each row begins, and how far apart cells are; both in halves of a character.
Layout: TypeAlias = tuple[list[int], int]

_SHIFT = "indent each row by half a cell more or less than the one above, with # for any holes"


def drawn_columns(board: HexBoard) -> list[range]:
    """Of each row, those within the outline. Where it has no name, the cells make the outline."""
    columns = range(board.sides[1])
    outside = board.holes - board.inner_holes if board.outline else board.holes
    kept = (
        [c for c in columns if board.wrapped_axes or (r, c) not in outside] or columns
        for r in range(board.sides[0])
    )
    return [range(row[0], row[-1] + 1) for row in kept]


def row_ends(board: HexBoard) -> list[tuple[str, str]]:
    """The names of the first and the last cell that each row shows."""
    return [
        (board.name_of((r, columns[0])), board.name_of((r, columns[-1])))
        for r, columns in enumerate(drawn_columns(board))
    ]


def shifted_rows(board: HexBoard, marks: Mapping[Square, object]) -> list[str]:
    """
    >>> shifted_rows(HexBoard.shaped("hexagon", 2), {(1, 1): 7})
    [' . .', '. 7 .', ' . .']
    """
    shown = {**marks, **dict.fromkeys(board.holes, "#")}
    drawn = list(enumerate(drawn_columns(board)))
    cells = [[str(shown.get((r, c), ".")) for c in columns] for r, columns in drawn]
    half = max(len(cell) for row in cells for cell in row) // 2 + 1
    starts = [2 * columns[0] + r for r, columns in drawn]
    margin = min(starts)
    return [
        " " * half * (start - margin) + " ".join(cell.rjust(2 * half - 1) for cell in row)
        for start, row in zip(starts, cells, strict=True)
    ]


def first_columns(rows: Lines) -> list[int]:
    """The column of each row's first cell, if that of the top row is 0.

    >>> first_columns([(1, "   1  . "), (2, " . 12  ."), (3, "   .  .")])
    [0, -1, -1]
    """
    spans = [
        [cell.span() for cell in re.finditer(r"[^\s,;]+", row.replace("\t", " " * 4))]
        for _, row in rows
    ]
    # Every way of seeing it that makes sense must give the same board.
    readings = [_shifts(*layout) for layout in _layouts(spans, rows)]
    whole = [shifts for shifts in readings if None not in shifts]
    best = whole or [min(readings, key=lambda shifts: shifts.count(None))]
    steps = []
    for index, (shift, *others) in enumerate(zip(*best, strict=True), 1):
        if shift is None or any(other != shift for other in others):
            cause = f"row {index + 1} of the drawing could lie to the left or to the right"
            raise BadLine(rows[index][0], f"{cause}; {_SHIFT}, and space the cells evenly")
        steps.append((shift - 1) // 2)
    return list(accumulate(steps, initial=0))


def _layouts(spans: Spans, rows: Lines) -> list[Layout]:
    """Evenly spaced cells are aligned left, centre or right. Of others, only the indentation tells.

    Centred cells may be half a character out, but an alignment that fits exactly comes first.
    """
    indents = [2 * row[0][0] for row in spans]
    least_step = _least_step(indents)
    neighbours = [pair for row in spans for pair in pairwise(row)]
    if not neighbours:
        return [(indents, 2 * least_step)]
    pitches = [2 * (b[0] - a[0]) for a, b in neighbours]
    layouts, nearly = list[Layout](), list[Layout]()
    for right in range(3):
        anchors = [[(2 - right) * start + right * end for start, end in row] for row in spans]
        longest = max(anchors, key=len)
        pitch = 2 * round((longest[-1] - longest[0]) / (len(longest) - 1) / 2)
        offsets = ([x - pitch * i for i, x in enumerate(row)] for row in anchors)
        if (error := max(max(row) - min(row) for row in offsets)) <= 1:
            (nearly if error else layouts).append(([row[0] for row in anchors], pitch))
    layouts, usual = layouts or nearly, median_low(pitches)
    if not layouts:
        _refuse_room_for_a_cell(spans, rows, usual // 2)
    if not layouts or len({b[0] - a[1] for a, b in neighbours}) == 1:
        is_indented_for_the_widest = usual <= least_step < max(pitches)
        layouts.append((indents, 2 * least_step if is_indented_for_the_widest else usual))
    return layouts


def _least_step(starts: list[int]) -> int:
    return min((abs(b - a) for a, b in pairwise(starts) if a != b), default=2)


def _refuse_room_for_a_cell(spans: Spans, rows: Lines, pitch: int) -> None:
    for index, row in enumerate(spans):
        if any(b[0] - a[1] > pitch for a, b in pairwise(row)):
            cause = f"row {index + 1} of the drawing has a gap that could be a cell"
            raise BadLine(rows[index][0], f"{cause}; write # for a hole, or close the gap")


def _shifts(starts: list[int], pitch: int) -> list[int | None]:
    """From each row to the next, an odd number of half cells; None where that is in doubt."""
    least = _least_step(starts)

    def halves(step: int) -> int | None:
        nearest = 2 * (step // pitch) + 1
        times, rest = divmod(step, least)
        if not rest and times % 2 and abs(times) > abs(nearest):
            return None  # the least step may be meant for half a cell
        is_between = 1 < step % pitch < pitch - 1
        is_exact = abs(2 * step - nearest * pitch) <= 2
        return nearest if is_between and (abs(nearest) == 1 or is_exact) else None

    return [halves(b - a) for a, b in pairwise(starts)]
