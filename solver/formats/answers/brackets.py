"""Answers in brackets: `(0, 1) -> (2, 2)`, or a grid as Python and NumPy print it."""

import re
from dataclasses import replace

from tourwright.models.problem.board import Board
from tourwright.solver.formats.answers.move_lists import as_moves, by_step
from tourwright.solver.formats.answers.number_tables import BRACKETED, cells_of, from_rows
from tourwright.solver.formats.answers.submission import AS_LIST, FORMS, Submission
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import quoted
from tourwright.solver.formats.ruled import Rows

_STEP_NUMBER = re.compile(r"(?m)(?<![0-9])(^[0-9]++(?=\))|[0-9]++(?=[.:])). *+(?=[(\[])")
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)")
_NUMPY_ARRAY = re.compile(r"array\((\[[^()]*\])(?:,\s*dtype=[\w.]+)?\)")
_BARE_POINT = re.compile(r"(?<=[0-9])\.(?![0-9])")  # NumPy prints 1.0 as 1.
_BITS = re.compile(r"(?<![\w.+])(?:0b)?([01]{2,})(?!\w|\.[0-9])")


def without_numpy(text: str) -> str:
    """
    >>> without_numpy("[array([1, 2], dtype=int8), (np.int64(3), np.int64(4))]")
    '[[1, 2], (3, 4)]'
    """
    return _NUMPY_ARRAY.sub(r"\1", _NUMPY_SCALAR.sub(r"\1", text.replace("np.array", "array")))


def bits_in_brackets(text: str, board: Board) -> str:
    """A hypercube's squares may be bit strings, with axis 0 first.

    >>> bits_in_brackets("1. 001 2. 011", Board((2, 2, 2)))
    '1. (0,0,1) 2. (0,1,1)'
    """
    if set(board.sides) != {2}:
        return text
    has_other_digits = re.search("[2-9]", text)
    if board.dimension == 2 and has_other_digits:  # 01 and 10 are steps then
        return text
    strings = _BITS.findall(text)
    odd = [bits for bits in strings if len(bits) != board.dimension]
    if 0 < len(odd) < len(strings) and not has_other_digits:
        raise BadLine(0, f"{quoted(odd[0])} has {len(odd[0])} bits, not {board.dimension}")
    return _BITS.sub(
        lambda bits: f"({','.join(bits[1])})" if len(bits[1]) == board.dimension else bits[0], text
    )


def is_bracketed(text: str) -> bool:
    return text.startswith(("(", "[", "- (", "- [")) or bool(_STEP_NUMBER.match(text))


def bracketed_rows(text: str) -> tuple[Rows, list[str]]:
    """What is in each pair of brackets, and what stands between them."""
    parts = BRACKETED.split(by_step(text, _STEP_NUMBER))
    if re.sub(r"[\s,;'>→()\[\]-]", "", "".join(parts[::2])) or len(parts) == 1:
        raise BadLine(0, f"there is text between the bracketed squares; {FORMS}")
    return [(0, cells_of(_BARE_POINT.sub("", group[1:-1]))) for group in parts[1::2]], parts[2:-1:2]


def from_brackets(text: str, rows: Rows, board: Board) -> list[Submission]:
    readings = from_rows(rows, board, may_be_grid=True)
    if "(" in text and any(one.reading == AS_LIST for one in readings):
        # Round brackets hold squares. One pair to a line, they may still be meant as a grid.
        advice = "write a grid without round brackets"
        grids = [replace(readings[0], advice=advice, is_guess=True)]
        readings = from_rows(rows, board, may_be_grid=False)
        if text.count("\n") + 1 == len(rows):
            readings += grids
    return readings


def with_moves(
    readings: list[Submission], separators: list[str], board: Board, is_score: bool = False
) -> list[Submission]:
    """The squares may be the two ends of each move."""
    found = []
    for one in readings:
        moves = []
        if one.squares is not None and len(one.squares) == len(separators) + 1:
            moves = as_moves(one.squares, separators, board, is_score)
        if moves and not moves[0].is_guess:
            found.append(replace(one, squares=moves[0].squares, flaw=moves[0].flaw))
        else:
            found += [one, *moves]
    return found
