"""Answers in chess notation: `g1 f3 e5`, `g1-f3 f3-e5`, `g1f3 f3e5` or `1. Nf3 2. Ne5`."""

import re
from dataclasses import replace
from string import digits

import numpy as np

from tourwright.models.problem import pieces
from tourwright.models.problem.board import Board, Ints, Square
from tourwright.models.problem.problems import Bounce, Problem, Tour
from tourwright.solver.formats.answers.directions import from_directions
from tourwright.solver.formats.answers.number_tables import in_order
from tourwright.solver.formats.answers.submission import Submission
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import quoted

SQUARE_NAME = re.compile(r"\b[A-Za-z]{1,3}[0-9]")
_MOVE_NUMBER = re.compile(r"(?<![^\s,;])([0-9]++)(?:\.++|[):])(?![0-9])")
_NAME = r"[♔-♟]?[A-Za-z]{1,5}[0-9]++"
_LINK = re.compile(r"[>→–—×:-]*")
_LIST = re.compile(rf"(?:{_NAME}[+#!?.]*+[\s,;>→–—×:-]*+)++")
_PIECE_LETTER = re.compile(r"^(?:([♔-♟]|[A-Z](?=[a-z])|[KQRBNkqrbn](?=[A-Za-z]))x?|x)(?=[A-Za-z])")
_SQUARE_THEN_STEP = re.compile(
    r"""["']?([A-Za-z]{1,3}[0-9]++|[(\[][0-9, ]++[)\]](?=["']? *[:=]))["']?"""
    r"[:=,;\t ]++([0-9]{1,9})(?![^\s,;}])"
)
_SQUARES_THEN_STEPS = re.compile(rf"[\s{{]*+(?:{_SQUARE_THEN_STEP.pattern}[\s,;]*+)++[\s}}]*+")
_LETTERS = {name: name[0].upper() for name in pieces.LEAPERS} | {
    "king": "K♔♚",
    "queen": "Q♕♛",
    "rook": "R♖♜",
    "bishop": "B♗♝",
    "knight": "NS♘♞",  # problemists write S
}


def from_moves(text: str, problem: Problem, are_moves: bool = False) -> list[Submission] | None:
    """Directions or chess notation. None if the text is neither."""
    text = re.sub(r"(?m)^ *- ", "", text)
    is_numbered = re.match(r"\s*[0-9]+[.):]\s*[^\s0-9(\[]", text)
    directions = from_directions(by_step(text, _MOVE_NUMBER) if is_numbered else text, problem)
    return directions or from_notation(text, problem, are_moves)


def from_notation(
    text: str, problem: Problem, are_moves: bool = False, start: Square | None = None
) -> list[Submission] | None:
    """None if the text is not chess notation. `start` is where it says that the piece stood."""
    plain, numbers = _MOVE_NUMBER.subn(" ", text)
    if not _LIST.fullmatch(plain.strip()):
        return None
    parts = re.split(f"({_NAME})", by_step(text, _MOVE_NUMBER))
    names, separators = parts[1::2], parts[2:-1:2]
    readings: list[Submission] = []
    for spelling in _spellings(names, problem):
        squares = squares_named(spelling, problem.board)
        is_score = are_moves or bool(numbers) or spelling != names
        found = as_moves(squares, separators, problem.board, is_score)
        if not found or found[0].is_guess:
            landed = _from_landings(squares, problem, start) if is_score else Submission(squares)
            found.insert(0, landed)
        elif start and tuple(squares[0]) != start:
            first, stood = (problem.board.name_of(at) for at in (squares[0], start))
            found = [Submission(None, f"move 1 starts on {first}, but the piece is on {stood}")]
        if readings:
            found = [replace(found[0], reading="moves with the piece's letter", gives_way=True)]
        readings += found
    return readings


def with_steps_first(text: str) -> str:
    """A list of squares, each followed by its step, as it is the other way round.

    >>> with_steps_first("b4: 2, (0, 1) = 3").splitlines(), with_steps_first("b4 a2")
    (['2: b4', '3: (0, 1)'], 'b4 a2')
    """
    if not _SQUARES_THEN_STEPS.fullmatch(text):
        return text
    return "\n".join(f"{step}: {square}" for square, step in _SQUARE_THEN_STEP.findall(text))


def by_step(text: str, number: re.Pattern[str]) -> str:
    """What follows each number, on a line of its own. People also number down two columns."""
    before, *parts = number.split(text)
    steps = [(0, step, item.strip()) for step, item in zip(parts[::2], parts[1::2], strict=True)]
    return "\n".join([before, *in_order(steps)]) if steps else text


def _spellings(names: list[str], problem: Problem) -> list[list[str]]:
    """The N of Ng1 is a piece, but a wide board also has a file ng."""
    files, board = {name.rstrip(digits) for name in names}, problem.board
    squares = [board.named(f"{file}1") for file in files]
    are_files = all(square and square[1] < board.sides[-1] for square in squares)
    if are_files and all(file.islower() or file.isupper() for file in files):
        return [names]
    letters = letters_of(problem)
    for name in names:
        if (match := _PIECE_LETTER.match(name)) and (match[1] or "").upper() not in letters:
            if are_files:
                return [names]
            cause = f"{quoted(name)} is not a square, and {match[1]} is not this piece's letter"
            raise BadLine(0, f"{cause}; write the squares alone, such as c1")
    bare = [_PIECE_LETTER.sub("", name) for name in names]
    return [names, bare] if are_files else [bare]


def letters_of(problem: Problem) -> str:
    if isinstance(problem, Bounce):
        return _LETTERS["bishop"]
    piece = problem.piece
    return "".join(
        letters
        for name, letters in _LETTERS.items()
        if name in piece.name or pieces.named(name, 2) == piece
    )


def squares_named(names: list[str], board: Board) -> Ints:
    if names and board.dimension != 2:
        raise BadLine(0, "chess names need two dimensions; write lists of coordinates")
    squares = [board.named(name.strip()) for name in names]
    if None in squares:
        raise BadLine(0, f"{quoted(names[squares.index(None)])} is not a square's name, such as c1")
    return np.array(squares, dtype=np.int64).reshape(-1, board.dimension)


def as_moves(
    ends: Ints, separators: list[str], board: Board, is_score: bool = False
) -> list[Submission]:
    """The reading, if there is one, in which the squares are the two ends of each move in turn."""
    if len(ends) % 2:
        return []
    within, between = (
        {text.replace(" ", "") or text[:1] for text in set(separators[first::2])}
        for first in (0, 1)
    )
    follows = (ends[1:-1:2] == ends[2::2]).all(axis=1)
    route = np.concatenate([ends[:1], ends[1::2]])
    if within & between:
        advice = "join the two ends of each move, as in g1-f3 f3-e5"
        guess = Submission(route, reading="a list of moves", advice=advice, is_guess=True)
        return [guess] if follows.all() else []
    if not follows.any() and not (is_score and all(map(_LINK.fullmatch, within))):
        return []  # squares, two to a line
    if follows.all():
        return [Submission(route)]
    gap = int(follows.argmin())
    ended, starts = (board.name_of(at) for at in ends[2 * gap + 1 : 2 * gap + 3])
    flaw = f"move {gap + 2} starts on {starts}, but move {gap + 1} ended on {ended}"
    return [Submission(None, flaw)]


def _from_landings(squares: Ints, problem: Problem, start: Square | None) -> Submission:
    """A game's score names where each move lands, and may leave out where the piece stood."""
    start = start or getattr(problem, "start", None)
    if start is not None and tuple(squares[0]) != start:
        reading = f"moves from the start, {problem.board.name_of(start)}"
        return Submission(np.concatenate([[start], squares]), reading=reading)
    is_one_short = (
        isinstance(problem, Tour) and problem.board.size - len(squares) == problem.missing.stop
    )
    if start is None and is_one_short:
        cause = "this could be a tour that is one square short, or the moves after an unnamed start"
        raise BadLine(0, f"{cause}; write the start square first")
    return Submission(squares)


def from_names(names: list[str], problem: Problem) -> list[Submission]:
    """Each name may also be a move, as `g1-f3` or `Nf3`."""
    readings = from_moves(" ".join(names), problem)
    return readings or [Submission(squares_named(names, problem.board))]
