"""Answers as tables whose first row names the columns."""

import re
from dataclasses import replace

from tourwright.models.problem.board import Board
from tourwright.models.problem.notation import file_letters
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats.answers.move_lists import SQUARE_NAME, from_names, from_notation
from tourwright.solver.formats.answers.number_tables import from_rows, in_order, is_whole
from tourwright.solver.formats.answers.submission import Submission
from tourwright.solver.formats.files.text import quoted, squashed
from tourwright.solver.formats.ruled import Rows
from tourwright.solver.formats.yaml_tree import Mistake

_INDEX = {"", "#", "index"}  # numbers the steps only if no other column does
_STEP = {"step", "move", "visit", "order", "number", "n", "no", "nr"}
_ROW, _COLUMN = {"row", "rows", "r"}, {"column", "columns", "col", "cols", "c"}
_ROUTE_COLUMNS = (
    [_ROW, _COLUMN],
    [{"x"}, {"y"}],
    [{"from"}, {"to"}],
    [{"file"}, {"rank"}],
    [{"square"}],
    [{"to"}],
)
_SUFFIX = re.compile(r"(?<=...)(?:number|num|no|nr|index|idx)$")


def without_labels(rows: Rows, board: Board) -> Rows:
    """A grid without the files and ranks of a diagram, or the index of a data frame."""
    if board.dimension != 2 or len(rows) <= board.sides[0]:
        return rows
    height, width = board.sides

    def is_margin(cells: list[str]) -> bool:
        labels = [cell.lower() for cell in cells if cell.strip()]
        return len(labels) == width and labels in (
            [file_letters(column) for column in range(width)],
            [str(column) for column in range(width)] if len(cells) > width else None,
        )

    inner = rows[1:] if is_margin(rows[0][1]) else rows
    if is_margin(inner[-1][1]):
        inner = inner[:-1]
    if len(inner) != height:
        return rows
    firsts = [cells[0] for _, cells in inner if len(cells) > width]
    if firsts in (list(map(str, range(height, 0, -1))), list(map(str, range(height)))):
        return [(line, cells[1:]) for line, cells in inner]
    return inner


def from_table(header: list[str], rows: Rows, problem: Problem) -> list[Submission] | None:
    """None if the header is only a title."""
    names, board = (
        [_SUFFIX.sub("", squashed(name).strip(".:()[]")) for name in header],
        problem.board,
    )
    while names and not names[-1]:
        names.pop()
    if len(rows[0][1]) < len(names) or "".join(rows[0][1][len(names) :]).strip():
        return None
    steps = [
        at
        for words in (_INDEX, _STEP)
        for at, name in enumerate(names)
        if name in words and any(is_whole(cells[at]) for _, cells in rows if at < len(cells))
    ]
    if not (kept := _route_columns(names, steps, len(rows), board)):
        return None
    for line, cells in rows:
        if len(cells) < len(names) or any(cell.strip() for cell in cells[len(names) :]):
            raise Mistake(line, f"this row has {len(cells)} cells, and the header {len(names)}")
        for at in kept + steps[-1:]:
            if not cells[at].strip():
                raise Mistake(line, f"the cell under {quoted(header[at])} is empty; fill it in")
    if steps:
        rows = in_order([(line, cells[steps[-1]], (line, cells)) for line, cells in rows])
    for at, name in enumerate(names):
        if at not in kept + steps[-1:] and name not in _INDEX:
            _require_remarks(header[at], rows, at)
    are_moves = names[kept[-1]] in ("to", "move") or any(names[at] == "move" for at in steps)
    rows = [(line, [cells[at] for at in kept]) for line, cells in rows]
    return _from_columns([names[at] for at in kept], rows, problem, are_moves)


def _route_columns(names: list[str], steps: list[int], height: int, board: Board) -> list[int]:
    others = [at for at in range(len(names)) if at not in steps]
    for wanted in _ROUTE_COLUMNS if board.dimension == 2 else ():
        places = [at for words in wanted for at in others if names[at] in words]
        if len(places) == len(wanted):
            return places
    is_numbered = bool(steps) and (height, len(names)) != board.sides  # or else it is a grid
    return others if is_numbered and len(others) in (1, board.dimension) else []


def _require_remarks(name: str, rows: Rows, at: int) -> None:
    """A column that is passed over must not hold squares, or another order of the steps."""
    column = [cells[at] for _, cells in rows]
    is_counting = any(column == [str(n + first) for n in range(len(rows))] for first in (0, 1))
    filled = [cell for cell in column if cell.strip()]
    telling = [cell for cell in filled if is_whole(cell) or SQUARE_NAME.match(cell)]
    if 2 * len(telling) > len(filled) and not is_counting:
        advice = "name it 'step' if it numbers the squares, or else remove it"
        raise Mistake(rows[0][0], f"the column {quoted(name)} is not understood; {advice}")


def _from_columns(
    names: list[str], rows: Rows, problem: Problem, are_moves: bool
) -> list[Submission]:
    if names == ["file", "rank"]:
        return from_names(["".join(cells) for _, cells in rows], problem)
    text = "\n".join("-".join(cells) for _, cells in rows)
    if readings := from_notation(text, problem, are_moves):
        return readings
    readings = from_rows(rows, problem.board, may_be_grid=False)
    if names != ["x", "y"]:
        return readings
    # Some call the row x, and some the column.
    swapped = [
        replace(one, squares=one.squares[:, ::-1], reading=one.reading or "y for the row")
        for one in readings
        if one.squares is not None
    ]
    first = replace(readings[0], reading="x for the row")
    return [first, *readings[1:], *(replace(one, gives_way=True) for one in swapped)]
