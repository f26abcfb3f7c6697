"""Answers as tables whose first row names the columns."""

import re
from contextlib import suppress
from dataclasses import replace

from tourwright.models.problem.board import Board
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats.answers.brackets import bracketed_rows, is_bracketed, with_moves
from tourwright.solver.formats.answers.move_lists import SQUARE_NAME, from_moves, from_names
from tourwright.solver.formats.answers.number_tables import Gap, from_rows, in_order, is_whole
from tourwright.solver.formats.answers.submission import Submission
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import quoted, squashed
from tourwright.solver.formats.ruled import Rows

_INDEX = {"", "index"}  # numbers the steps only if no other column does
_STEP = {"step", "move", "visit", "order", "number", "n", "no", "nr"}
_ROW, _COLUMN = {"row", "rows", "r"}, {"column", "columns", "col", "cols", "c"}
_DIRECTION = {"direction", "dir"}
_TWO_AXES = ([_ROW, _COLUMN], [{"x"}, {"y"}], [{"file"}, {"rank"}])
_ROUTE_COLUMNS = (*_TWO_AXES, [{"from"}, {"to"}], [{"square"}], [{"to"}], [_DIRECTION])
_SQUARE = re.compile(rf"{SQUARE_NAME.pattern}|[(\[]")
_SUFFIX = re.compile(r"(?<=...)(?:number|num|no|nr|index|idx)$")


def implied_header(rows: Rows) -> list[str]:
    """For rows that are each a number and one or two squares, such as `1, a3`."""
    is_table = all(
        len(cells) in (2, 3) and is_whole(cells[0]) and all(map(_SQUARE.match, cells[1:]))
        for _, cells in rows
    )
    if not is_table:
        return []
    return ["step", "square"] if len(rows[0][1]) == 2 else ["move", "from", "to"]


def from_table(header: list[str], rows: Rows, problem: Problem) -> list[Submission] | None:
    """None if the header is only a title."""
    names = [_SUFFIX.sub("", squashed(name).strip(".:()[]#")) for name in header]
    while names and not names[-1]:
        names.pop()
    if len(rows[0][1]) < len(names) or "".join(rows[0][1][len(names) :]).strip():
        return None
    steps = [
        at
        for words in (_INDEX, _STEP)
        for at, name in enumerate(names)
        if name in words
        and any(is_whole(cells[at].rstrip(".")) for _, cells in rows if at < len(cells))
    ]
    if not (kept := _route_columns(names, steps, len(rows), problem.board)):
        return None
    for line, cells in rows:
        if len(cells) < len(names) or any(cell.strip() for cell in cells[len(names) :]):
            raise BadLine(line, f"this row has {len(cells)} cells, and the header {len(names)}")
        for at in kept + steps[-1:]:
            if not cells[at].strip():
                raise BadLine(line, f"the cell under {quoted(header[at])} is empty; fill it in")
    are_moves = names[kept[-1]] in ("to", "move") or any(names[at] == "move" for at in steps)

    def read(rows: Rows) -> list[Submission]:
        for at, name in enumerate(names):
            if at not in kept + steps[-1:] and name not in _INDEX:
                _require_remarks(header[at], rows, at)
        rows = [(line, [cells[at] for at in kept]) for line, cells in rows]
        return _from_columns([names[at] for at in kept], rows, problem, are_moves)

    if not steps:
        return read(rows)
    numbered = [(line, cells[steps[-1]].rstrip("."), (line, cells)) for line, cells in rows]
    try:
        return read(in_order(numbered))
    except Gap as gap:
        if not are_moves and names[kept[-1]] not in _DIRECTION:
            with suppress(InputError):
                gap.steps, gap.readings = [int(float(n)) for _, n, _ in numbered], read(rows)
        raise


def _route_columns(names: list[str], steps: list[int], height: int, board: Board) -> list[int]:
    others = [at for at in range(len(names)) if at not in steps]
    for wanted in _ROUTE_COLUMNS:
        places = [at for words in wanted for at in others if names[at] in words]
        if len(places) == len(wanted) and (board.dimension == 2 or wanted not in _TWO_AXES):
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
        raise BadLine(rows[0][0], f"the column {quoted(name)} is not understood; {advice}")


def _from_columns(
    names: list[str], rows: Rows, problem: Problem, are_moves: bool
) -> list[Submission]:
    if names == ["file", "rank"]:
        return from_names(["".join(cells) for _, cells in rows], problem)
    text = "\n".join("-".join(cells) for _, cells in rows)
    if readings := from_moves(text, problem, are_moves):
        return readings
    if is_bracketed(text):
        squares, separators = bracketed_rows(text)
        readings = from_rows(squares, problem.board, may_be_grid=False)
        return with_moves(readings, separators, problem.board, are_moves)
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
