"""Answers as rows of numbers: a grid of steps, or a square's coordinates on each row."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board, Ints
from tourwright.models.problem.hex_board import HexBoard
from tourwright.models.problem.notation import counted
from tourwright.solver.formats.answers.hex_grids import as_rhombus, refuse_a_misfit_row
from tourwright.solver.formats.answers.submission import AS_LIST, FORMS, Submission
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import quoted
from tourwright.solver.formats.ruled import Rows

_Item = TypeVar("_Item")

_BLANK = re.compile(r" ?|\.+|_+|-+|\?+|#+|[xX]+|[·–—]|null|None|nan|NaN")
_LETTERS = re.compile(r"(?i)(?<![\w.])(?!x+\b|nan\b|null\b|none\b)[^\W\d_]|[(\[]")
_GROUP = r"[(\[][^()\[\]]*+[)\]]"
BRACKETED = re.compile(f"({_GROUP})")
# Not 1.000, which may be a thousand.
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,15}(?:\.0{1,2}|\.0{4,})?|[0-9](?:\.[0-9]+)?[eE]\+0[0-9])")


class Gap(BadLine):
    """The steps are not those of a whole route. A partly filled table may yet be read."""

    steps: Sequence[int] = ()  # row by row
    readings: Sequence[Submission] = ()  # of the rows, as if they were a route


def cells_of(line: str) -> list[str]:
    """
    >>> cells_of("1, (0, 1),"), cells_of("1  [0, 1]")
    (['1', '(0, 1)', ''], ['1', '[0, 1]'])
    """
    outside, groups = BRACKETED.subn("()", line)
    for separator in ",;\t":  # a spreadsheet leaves a square that is missed blank
        if separator in outside.strip() or (separator in outside and not outside.split()[1:]):
            pattern = rf"((?:{_GROUP}|[^{separator}])*+){separator}"
            cells = re.findall(pattern, line + separator) if groups else line.split(separator)
            return [cell.strip(' \t\n"') for cell in cells]
    return re.findall(rf'(?:{_GROUP}|[^\s"])++', line) if groups else line.replace('"', " ").split()


def with_blanks_marked(text: str, board: Board) -> str:
    """A spreadsheet's grid, with a dot in each empty cell, so that an empty row is not lost.

    >>> with_blanks_marked("1,,\\n,,\\n,4,", Board((3, 3))).split()
    ['1,.,.', '.,.,.', '.,4,.']
    """
    shape, lines = grid_shape(board), text.split("\n")
    if shape is None or shape[1] == board.dimension:  # or else they may be coordinates
        return text
    for separator in ",;\t":
        rows = [
            at
            for at, line in enumerate(lines)
            if line.count(separator) >= shape[1] - 1 and not _LETTERS.search(line)
        ]
        filled = [at for at in rows if lines[at].strip(' \t,;"')]
        if not len(filled) < shape[0] <= len(rows):
            continue
        if filled and filled[-1] == rows[-1]:
            rows = rows[-shape[0] :]
        elif filled and filled[0] != rows[0] and len(rows) > shape[0]:
            cause = f"there are {len(rows)} rows, and the first and the last are empty"
            raise BadLine(rows[0] + 1, f"{cause}; keep only the board's {shape[0]}")
        if set(filled) <= set(rows := rows[: shape[0]]):
            for at in rows:
                cells = (cell.strip(' "') or "." for cell in lines[at].split(separator))
                lines[at] = separator.join(cells)
            return "\n".join(lines)
    return text


def is_whole(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) and float(cell).is_integer()


def _number(line: int, cell: str) -> int | None:
    if _NUMBER.fullmatch(cell) and (number := float(cell)).is_integer():
        return int(number)
    if _BLANK.fullmatch(cell):
        return None
    raise BadLine(line, f"{quoted(cell)} is not a whole number; {FORMS}")


def in_order(numbered: list[tuple[int, str, _Item]]) -> list[_Item]:
    """Items, each given with its line and its step, in the order of the steps."""
    for line, step, _ in numbered:
        if not is_whole(step):
            raise BadLine(line, f"{quoted(step)} is not the number of a step")
    numbered = sorted(numbered, key=lambda item: float(item[1]))
    for expected, (line, step, _) in enumerate(numbered, 1 if float(numbered[0][1]) else 0):
        if float(step) != expected:
            advice = "number the steps from 0 or 1, each once"
            raise Gap(line, f"step {expected} should come next, not {step}; {advice}")
    return [item for _, _, item in numbered]


def grid_shape(board: Board) -> tuple[int, int] | None:
    """Its rows and columns. In more dimensions the layers stand one below another."""
    if board.dimension < 2 or board.dimension > limits.LISTED_AXES.most:
        return None
    return math.prod(board.sides[:-1]), board.sides[-1]


def from_rows(rows: Rows, board: Board, may_be_grid: bool) -> list[Submission]:
    numbers = [[_number(line, cell) for cell in cells] for line, cells in rows]
    grid = [_fitted(row, board.sides[-1]) for row in numbers]
    if may_be_grid and isinstance(board, HexBoard) and (whole := as_rhombus(rows, board)):
        grid = [[_number(line, cell) for cell in cells] for line, cells in whole]
    is_grid = may_be_grid and {(len(grid), len(row)) for row in grid} == {grid_shape(board)}
    readings = _from_grid(grid, board) if is_grid else []
    listed = [_fitted(row, board.dimension) for row in numbers]
    if all(len(row) == board.dimension and None not in row for row in listed):
        squares = np.array(listed, dtype=np.int64).reshape(-1, board.dimension)
        as_list, *guesses = from_coordinates(squares)
        advice = 'write a list as {"squares": [...]}, or a grid with . for a square left out'
        grids = [
            replace(one, reading=one.reading or "a numbered grid", advice=advice)
            for one in readings
            if not one.flaw
        ]
        if readings and not grids:  # it may yet be a grid that is partly filled
            return [replace(as_list, written=readings[0].written), *guesses]
        return [*grids, replace(as_list, reading=AS_LIST) if grids else as_list, *guesses]
    if readings:
        return readings
    if all(len(row) == board.dimension for row in listed):
        line = next(line for (line, _), row in zip(rows, listed, strict=True) if None in row)
        raise BadLine(line, "a coordinate is missing; fill it in")
    if may_be_grid and isinstance(board, HexBoard):
        refuse_a_misfit_row(rows, board)
    widths = Counter(map(len, numbers))
    line = next((n for n, cells in rows if len(cells) != widths.most_common(1)[0][0]), 0)
    found = f"{counted(len(rows), 'row')} of {' or '.join(map(str, sorted(widths)[:3]))} cells"
    wanted = f"a grid of {board.in_words} nor squares of {counted(board.dimension, 'coordinate')}"
    raise BadLine(line, f"{found} are neither {wanted}")


def from_coordinates(squares: Ints) -> list[Submission]:
    if not squares.size or not squares.all():
        return [Submission(squares)]
    reading, advice = "coordinates that count from 1", "they count from 0, so take 1 from each"
    guess = Submission(squares - 1, reading=reading, advice=advice, is_guess=True)
    return [Submission(squares), guess]


def _fitted(row: list[int | None], width: int) -> list[int | None]:
    """Without the blank cells that trailing separators make."""
    return row[:width] if all(cell is None for cell in row[width:]) and row[-1:] == [None] else row


def _from_grid(grid: list[list[int | None]], board: Board) -> list[Submission]:
    """Programs mark a square left out by -1 if they count from 0, and by 0 if from 1."""
    steps = np.array([[-1 if step is None else step for step in row] for row in grid])
    steps = steps.reshape(board.sides)
    from_one = _numbered(steps, board)
    zeros = [at for at in np.argwhere(steps == 0).tolist() if tuple(at) not in board.holes]
    is_from_zero = len(zeros) == 1 and any(-1 in row for row in grid)
    if is_from_zero and from_one.flaw:  # it may yet be a grid that is partly filled
        return [replace(from_one, written=_numbered(_raised(steps, zeros[0]), board).written)]
    if len(zeros) != 1 or from_one.flaw:
        return [from_one]
    assert from_one.squares is not None
    squares = np.concatenate([zeros, from_one.squares])
    from_zero = Submission(squares, reading="a grid numbered from 0", gives_way=True)
    if is_from_zero:
        return [from_zero]
    return [replace(from_one, reading="a grid numbered from 1, with 0 left out"), from_zero]


def _raised(steps: Ints, first: list[int]) -> Ints:
    """A grid that is numbered from 0, as it is from 1."""
    raised = steps + (steps > 0)
    raised[tuple(first)] = 1
    return raised


def _numbered(steps: Ints, board: Board) -> Submission:
    is_step = (steps > 0) | (steps < -1)
    order = np.argsort(steps[is_step], kind="stable")
    numbers, squares = steps[is_step][order], np.argwhere(is_step)[order]
    for expected, step in enumerate(numbers.tolist(), 1):
        if step != expected:
            lacking = f"no {board.words.square} numbered {expected}"
            cause = f"{step} twice" if 0 < step < expected else lacking
            return Submission(None, f"the grid has {cause}", written=(numbers, squares))
    return Submission(squares, written=(numbers, squares))
