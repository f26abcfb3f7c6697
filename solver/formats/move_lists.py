"""Answers in chess notation: `g1 f3 e5`, `g1-f3 f3-e5`, `g1f3 f3e5` or `1. Nf3 2. Ne5`."""

import re
from string import digits

import numpy as np

from tourwright.models.problem.board import Board, Ints
from tourwright.models.problem.notation import named_square, square_name
from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.formats.submission import Submission
from tourwright.solver.formats.text import quoted
from tourwright.solver.formats.tree import Mistake

_MOVE_NUMBER = re.compile(r"(?<![^\s,;])[0-9]++(?:\.++|[):])(?![0-9])")
_NAME = r"[♔-♟]?[A-Za-z]{1,5}[0-9]++"
_LINK = r"(?: *+(?:->|[>→–—×:-]) *+|x?)"
_LIST = re.compile(rf"(?:{_NAME}[+#!?.]*+[\s,;>→–—×:-]*+)++")
_FROM_TO = re.compile(rf"(?:{_NAME}{_LINK}{_NAME}[+#!?.]*+(?:[\s,;]++|\Z)){{2,}}+")
_PIECE_LETTER = re.compile(
    r"^(?:(?:[♔-♟]|[A-Z](?=[a-z])|[KQRBNkqrbn](?=[A-Za-z]))x?|x)(?=[A-Za-z])"
)


def from_notation(text: str, problem: Problem) -> list[Submission] | None:
    """None if the text is not chess notation."""
    text, numbers = _MOVE_NUMBER.subn(" ", text)
    text = text.strip().removeprefix("- ")
    if not _LIST.fullmatch(text):
        return None
    names, board = re.findall(_NAME, text), problem.board
    spellings = _spellings(names, board)
    routes = [squares_named(spelling, board) for spelling in spellings]
    if _FROM_TO.fullmatch(text):
        return [reading for route in routes for reading in _from_and_to(route, board)]
    if len(names) > 2 and all(len(re.findall(_NAME, line)) == 2 for line in text.split("\n")):
        return [Submission(joined(route)) for route in routes]
    return [
        _from_landings(route, problem) if numbers or spelling != names else Submission(route)
        for spelling, route in zip(spellings, routes, strict=True)
    ]


def _spellings(names: list[str], board: Board) -> list[list[str]]:
    """The N of Ng1 is a piece, but a wide board also has a file ng."""
    files = {name.rstrip(digits) for name in names}
    squares = [named_square(board, f"{file}1") for file in files]
    are_files = all(square and square[1] < board.sides[-1] for square in squares)
    if are_files and all(file.islower() or file.isupper() for file in files):
        return [names]
    bare = [_PIECE_LETTER.sub("", name) for name in names]
    return [names, bare] if are_files else [bare]


def squares_named(names: list[str], board: Board) -> Ints:
    if names and board.dimension != 2:
        raise Mistake(0, "chess names need two dimensions; write lists of coordinates")
    squares = [named_square(board, name.strip()) for name in names]
    if None in squares:
        raise Mistake(0, f"{quoted(names[squares.index(None)])} is not a square's name, such as c1")
    return np.array(squares, dtype=np.int64).reshape(-1, board.dimension)


def _gaps(ends: Ints) -> Ints:
    """Of moves given by both their ends: those, from 0, after which the next starts elsewhere."""
    return np.flatnonzero((ends[1:-1:2] != ends[2::2]).any(axis=1))


def joined(squares: Ints) -> Ints:
    """The route, if the squares are the two ends of each move in turn; otherwise the squares."""
    if len(squares) % 2 or len(_gaps(squares)):
        return squares
    return np.concatenate([squares[:1], squares[1::2]])


def _from_and_to(ends: Ints, board: Board) -> list[Submission]:
    if not len(gaps := _gaps(ends)):
        return [Submission(joined(ends))]
    gap = int(gaps[0])
    ended, starts = (square_name(board, at) for at in ends[2 * gap + 1 : 2 * gap + 3])
    flaw = f"move {gap + 2} starts on {starts}, but move {gap + 1} ended on {ended}"
    advice = "write every move, or the same separator between all squares"
    as_list = Submission(ends, reading="a list of squares", advice=advice, is_guess=True)
    return [Submission(None, flaw), as_list]


def _from_landings(squares: Ints, problem: Problem) -> Submission:
    """A game's score names where each move lands, and may leave out where the piece stood."""
    start = getattr(problem, "start", None)
    if start is not None and tuple(squares[0]) != start:
        reading = f"moves from the start, {square_name(problem.board, start)}"
        return Submission(np.concatenate([[start], squares]), reading=reading)
    is_one_short = (
        isinstance(problem, Tour) and problem.board.size - len(squares) == problem.missing.stop
    )
    if start is None and is_one_short:
        cause = "this could be a tour that is one square short, or the moves after an unnamed start"
        raise Mistake(0, f"{cause}; write the start square first")
    return Submission(squares)


def from_names(names: list[str], problem: Problem) -> list[Submission]:
    """Each name may also be a move, as `g1-f3` or `Nf3`."""
    readings = from_notation(" ".join(names), problem)
    return readings or [Submission(squares_named(names, problem.board))]
