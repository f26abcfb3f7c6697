"""Numbered grids of hexagons. The board says where each row lies, so indentation is not needed."""

import re

from tourwright.models.problem.hex_board import HexBoard
from tourwright.models.problem.notation import counted
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.hexagons import drawn_columns, row_ends
from tourwright.solver.formats.ruled import Rows

_HOLE = re.compile(r"#+|[xX]+")
_BETWEEN_BARS = re.compile(r"(?m)^([^|\n]+)\|([^|\n]+)\|([^|\n]+)$")


def without_row_ends(text: str, board: HexBoard) -> str:
    """A printed row stands between the names of its first and its last cell."""
    ends = set(row_ends(board)) if "|" in text else set()
    return _BETWEEN_BARS.sub(
        lambda row: row[2] if (row[1].strip(), row[3].strip()) in ends else row[0], text
    )


def as_rhombus(rows: Rows, board: HexBoard) -> Rows | None:
    """With the cells that the rows leave out. None unless each row fits the board's."""
    for table in (rows, _without_blanks(rows)):
        placed = _placed(table, board)
        if placed and all(cells for _, cells in placed):
            return placed
    return None


def refuse_a_misfit_row(rows: Rows, board: HexBoard) -> None:
    """If most of them fit, name the first that does not."""
    rows = _without_blanks(rows)
    misfits = [r for r, (_, cells) in enumerate(_placed(rows, board)) if not cells]
    if 0 < 2 * len(misfits) < len(rows):
        r, (line, cells) = misfits[0], rows[misfits[0]]
        has = f"row {r + 1} has {counted(len(cells), 'cell')}"
        raise BadLine(line, f"{has}, and that of the board {len(drawn_columns(board)[r])}")


def _without_blanks(rows: Rows) -> Rows:
    """A spreadsheet shifts its rows by leaving every other column empty."""
    return [(line, [cell for cell in cells if cell.strip()]) for line, cells in rows]


def _placed(rows: Rows, board: HexBoard) -> Rows:
    """A row that does not fit is left empty."""
    if len(rows) > board.sides[0]:  # a drawing may have a border of holes
        rows = [(line, cells) for line, cells in rows if not all(map(_HOLE.fullmatch, cells))]
    if len(rows) != board.sides[0]:
        return []
    return [
        (line, _whole_row(cells, r, drawn, board))
        for r, ((line, cells), drawn) in enumerate(zip(rows, drawn_columns(board), strict=True))
    ]


def _whole_row(cells: list[str], r: int, drawn: range, board: HexBoard) -> list[str]:
    """It may show all of the rhombus, or of the outline, or holes between cells, or none."""
    every = range(board.sides[1])
    own = [c for c in every if (r, c) not in board.holes]
    between = range(own[0], own[-1] + 1) if own else range(0)
    filled = [i for i, cell in enumerate(cells) if not _HOLE.fullmatch(cell)]
    inner = cells[filled[0] : filled[-1] + 1] if filled else []
    ways = [(between, inner), (every, cells), (drawn, cells), (between, cells)]
    for columns, shown in [*ways, (own, cells)]:
        if len(columns) == len(shown):
            at = dict(zip(columns, shown, strict=True))
            return [at.get(c, "#") for c in every]
    return []
