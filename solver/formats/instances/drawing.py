"""Boards drawn as text, or as rows of numbers."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass
from statistics import mode
from typing import Literal, TypeAlias

import numpy as np

from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints, Square
from tourwright.models.problem.notation import counted
from tourwright.solver.formats import values
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import quoted
from tourwright.solver.formats.hexagons import first_columns
from tourwright.solver.formats.ruled import BLANK, Lines, Rows, drawn_cells, is_ruled
from tourwright.solver.formats.yaml_tree import COULD_BE_ROW, Node

Legend: TypeAlias = Mapping[str, Literal["square", "hole"]]

_EMPTY = re.compile(r" |\.+|_+|-+|0+|[·–—]")
_HOLE = re.compile(r"#+|x+|X+")
_NAME_YOUR_MARKS = "say what each means, as in marks: {square: '__', hole: '.'}"


@dataclass(frozen=True)
class Drawing:
    sides: tuple[int, int]
    holes: frozenset[Square]
    clues: tuple[tuple[int, Square], ...]


def read_drawing(node: Node, marks: Legend, lines: list[str]) -> Drawing:
    table = _listed_cells(node, marks) if _is_listed(node) else _typed_cells(node, marks, lines)
    cells = [row for _, row in table]
    _refuse_ragged_rows(table)
    meanings = _meanings(table, marks)
    return _drawing_of(np.array([list(map(meanings.__getitem__, row)) for row in cells]))


def _refuse_ragged_rows(table: Rows) -> None:
    """The row at fault is the first that differs from most."""
    widths = [len(row) for _, row in table]
    usual = mode(widths)
    for number, (line, row) in enumerate(table, 1):
        if len(row) != usual:
            odd = f"row {number} from the top has {counted(len(row), 'cell')}"
            cause = f"the drawing is ragged: {odd}, and row {widths.index(usual) + 1} has {usual}"
            raise BadLine(line, f"{cause}; fill short rows with # for holes")


def read_hexagons(node: Node, marks: Legend, lines: list[str], is_wrapped: bool) -> Drawing:
    """The least rhombus that holds the cells. Lists have no shifts, and are its rows."""
    if _is_listed(node):
        return read_drawing(node, marks, lines)
    rows = _rows(node, lines)
    limits.LISTED_SQUARES.enforce(sum(len(row.split()) for _, row in rows))
    table = [(line, _cells(line, row.strip().replace("\t", " "))) for line, row in rows]
    widths = [len(row) for _, row in table]
    if max(widths) == 1 and any(len(row[0]) > 1 for _, row in table):
        raise BadLine(rows[0][0], "put spaces between the cells of a hexagonal drawing")
    _refuse_rows_lost_as_comments(node, lines, range(2, max(widths) + 2), separated=True)
    meanings, firsts = _meanings(table, marks), np.array(first_columns(rows))
    firsts -= firsts.min()
    if is_wrapped and (firsts.any() or min(widths) < max(widths)):
        advice = "draw equal rows, each half a cell right of the one above, or remove 'wrap'"
        raise BadLine(node.line, f"only a rhombus of hexagons can be wrapped; {advice}")
    columns = int((firsts + widths).max())
    limits.LISTED_SQUARES.enforce(len(rows) * columns)
    grid = np.full((len(rows), columns), -1)
    for row, first, (_, cells) in zip(grid, firsts, table, strict=True):
        row[first : first + len(cells)] = list(map(meanings.__getitem__, cells))
    r, c = np.nonzero(grid >= 0)
    is_kept_whole = is_wrapped or not len(r)
    return _drawing_of(grid if is_kept_whole else grid[r[0] : r[-1] + 1, c.min() : c.max() + 1])


def _is_listed(node: Node) -> bool:
    return any(item.kind == "list" for item in node.items)


def _drawing_of(grid: Ints) -> Drawing:
    return Drawing(
        (grid.shape[0], grid.shape[1]),
        frozenset(zip(*(axis.tolist() for axis in np.nonzero(grid < 0)), strict=True)),
        tuple((int(grid[r, c]), (r, c)) for r, c in np.argwhere(grid > 0).tolist()),
    )


def _listed_cells(node: Node, marks: Legend) -> Rows:
    table = []
    for row in node.items:
        if row.kind != "list" or not row.items or any(cell.kind != "text" for cell in row.items):
            raise BadLine(row.line, "each row is a list of numbers or marks, such as [1, 0, '#']")
        table.append((row.line, [_mark(cell, marks) for cell in row.items]))
    if not marks:
        _refuse_graphs(table)
    return table


def _mark(cell: Node, marks: Legend) -> str:
    if cell.text in marks:
        return cell.text
    if values.is_whole(cell):  # an array may hold floats
        return str(values.whole(cell))
    return BLANK if cell.text.strip() in ("", "null", "~") else cell.text.strip()


def _refuse_graphs(table: Rows) -> None:
    """Edges, an adjacency matrix and a maze of 0 and 1 are rows of numbers too."""
    line, cells = table[0][0], [cell for _, row in table for cell in row]
    graph = "for a graph write {edges: [[1, 2], [2, 3]]}"
    if all(len(row) == 2 and row != ["0", "0"] for _, row in table) and not any(
        _HOLE.fullmatch(cell) or (_EMPTY.fullmatch(cell) and cell != "0") for cell in cells
    ):
        cause = "a list of pairs could be edges or a drawing"
        raise BadLine(line, f"{cause}; {graph}, and for a drawing add marks: {{square: 0}}")
    if set(cells) <= {"0", "1"} and cells.count("1") > 1:
        advice = "say what each means, as in marks: {square: 0, hole: 1}"
        raise BadLine(line, f"these 1s could be holes, squares or edges; {advice}, or {graph}")


def _typed_cells(node: Node, marks: Legend, lines: list[str]) -> Rows:
    rows = [(line, row.strip()) for line, row in _rows(node, lines)]
    ruled = "|" not in marks and is_ruled(rows)
    separated = ruled or any(re.search(r"[\s,;]", row) for _, row in rows)
    limits.LISTED_SQUARES.enforce(sum(len(row) for _, row in rows) // (2 if separated else 1))
    if ruled:
        table = _unframed(drawn_cells(rows), marks)
    else:
        table = [(n, _cells(n, row) if separated else _letters(n, row, marks)) for n, row in rows]
    _refuse_rows_lost_as_comments(node, lines, [len(table[0][1])], separated)
    return table


def _rows(node: Node, lines: list[str]) -> Lines:
    if node.kind == "text":
        if node.style == ">" or (node.style != "|" and node.line != node.end[0]):
            cause = "YAML joins these rows into one, and takes a row after # for a comment"
            raise BadLine(node.line, f"{cause}; write 'board: |' above the drawing")
        below = enumerate(node.text.split("\n"), node.line + 1)
        rows = [(line if node.style == "|" else node.line, row.rstrip()) for line, row in below]
    else:
        rows = [(item.line, item.text.rstrip()) for item in node.items]
    for item in node.items or [node]:
        if item.kind != "text":
            raise BadLine(item.line, "each row of a drawing is text; put it in quotes")
        rest = lines[item.end[0] - 1][item.end[1] :].strip() if item.line and not item.style else ""
        if COULD_BE_ROW.fullmatch(rest):
            raise BadLine(item.line, "YAML takes this row's # for a comment; put the row in quotes")
    filled = [index for index, (_, row) in enumerate(rows) if row]
    if not filled:
        _refuse_rows_lost_as_comments(node, lines, None, separated=False)
        raise BadLine(node.line, "the board is empty; write its sides, such as 7x9, or draw it")
    for line, row in rows[filled[0] : filled[-1]]:
        if not row:
            raise BadLine(line, "a blank line splits the drawing; remove it, or fill it with #")
    return rows[filled[0] : filled[-1] + 1]


def _refuse_rows_lost_as_comments(
    node: Node, lines: list[str], widths: Container[int] | None, separated: bool
) -> None:
    """Look at the comments from the key to the next one, for any that would fit as a row."""
    if not node.line:
        return
    first = node.line - 1
    while first and not re.search(r"(?i)board\W*:", lines[first]):
        first -= 1
    kept = range(node.line, node.end[0] - 1) if node.style == "|" else range(0)
    for index in range(first + 1, len(lines)):
        row = lines[index].strip()
        if index in kept or not row:
            continue
        if re.match(r"[\"']?[A-Za-z][\w \-]*[\"']?\s*:", row):
            return
        cells = re.split(r"[\s,;]+", row) if separated else row
        if COULD_BE_ROW.fullmatch(row) and (widths is None or len(cells) in widths):
            advice = "write 'board: |' and indent every row alike, or quote each row of a list"
            raise BadLine(index + 1, f"YAML takes this row of the drawing for a comment; {advice}")


def _unframed(table: Rows, marks: Legend) -> Rows:
    """A frame may also stand round cells that have no separators, as in |..#|."""
    is_one_column = all(len(row) == 1 for _, row in table)
    if is_one_column and any(len(row[0]) > 1 and not row[0].isdecimal() for _, row in table):
        return [(line, _letters(line, row[0], marks)) for line, row in table]
    return table


def _cells(line: int, row: str) -> list[str]:
    if re.search(r"^[,;]|[,;]\s*[,;]|\t *\t", row):
        raise BadLine(line, "a cell is blank; write . for a square or # for a hole")
    return row.replace(",", " ").replace(";", " ").split()


def _letters(line: int, row: str, marks: Legend) -> list[str]:
    digits = "".join(digit for digit in "0123456789" if digit not in marks)
    if digits and (run := re.search(f"[{digits}]{{2,}}", row)):
        cause = f"{quoted(run[0])} could be one number or several"
        advice = "put spaces between the cells"
        if "0" in run[0]:
            advice += ", or add marks: {square: '0'}"
        raise BadLine(line, f"{cause}; {advice}")
    return list(row)


def _meanings(table: Rows, marks: Legend) -> dict[str, int]:
    """For each mark: 0 for a square, -1 for a hole, or its clue."""
    meanings = {mark: 0 if meaning == "square" else -1 for mark, meaning in marks.items()}
    empty = next((mark for mark, meaning in marks.items() if meaning == "square"), None)
    for line, row in table:
        for mark in sorted(set(row) - meanings.keys()):
            if _EMPTY.fullmatch(mark):
                if empty is not None:
                    cause = f"{quoted(empty)} and {quoted(mark)} could each be an empty square"
                    raise BadLine(line, f"the marks are ambiguous: {cause}; {_NAME_YOUR_MARKS}")
                empty, meanings[mark] = mark, 0
            elif _HOLE.fullmatch(mark):
                meanings[mark] = -1
            elif re.fullmatch(r"[0-9]{1,15}", mark):
                meanings[mark] = int(mark)
            else:
                cause = f"{quoted(mark)} is not a square (.), a hole (#) or a clue"
                raise BadLine(line, f"{cause}; separate all cells or none, or {_NAME_YOUR_MARKS}")
    return meanings
