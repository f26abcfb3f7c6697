"""Answers as directions on a two-dimensional board: `RRDL`, `N NE E`, `up, left`, `→↓` or `3R`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate

import numpy as np

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board, Ints, Square
from tourwright.models.problem.hex_board import HexBoard
from tourwright.models.problem.movement.kinds import movement_of
from tourwright.models.problem.problems import Bounce, Problem, Tour
from tourwright.solver.formats.answers.submission import Submission
from tourwright.solver.formats.bad_lines import BadLine

DIRECTIONS = "directions are U, D, L and R, or N, E, S and W, on a board of two dimensions"

_UNITS = ((-1, 0), (1, 0), (0, -1), (0, 1))
_ALPHABETS = (
    dict(zip("UDLR", _UNITS, strict=True)),
    dict(zip("NSWE", _UNITS, strict=True)),
    dict(zip("↑↓←→↖↗↙↘", (*_UNITS, (-1, -1), (-1, 1), (1, -1), (1, 1)), strict=True)),
    dict(zip("^V<>", _UNITS, strict=True)),
)
_ON_HEXAGONS = {
    name: vector
    for names, vector in (
        (("E", "→"), (0, 1)),
        (("W", "←"), (0, -1)),
        (("NE", "↗"), (-1, 1)),
        (("NW", "↖"), (-1, 0)),
        (("SE", "↘"), (1, 0)),
        (("SW", "↙"), (1, -1)),
    )
    for name in names
}
_NAME = re.compile("UP|DOWN|LEFT|RIGHT|NORTH|SOUTH|WEST|EAST")
_PAIR = "(?:UP|DOWN|NORTH|SOUTH){}(?:LEFT|RIGHT|WEST|EAST)"
# North-east is one word, and so is north east between commas or on a line of its own.
_DIAGONAL = re.compile(rf"(?m){_PAIR.format('-')}|(?:^|(?<=[,;])) ?{_PAIR.format(' ')}(?=[,;]|$)")
_SEPARATORS = re.compile(r"(?:(?<=[A-UW-Z]) *(?:->|→)|[\s,;-])+")
_START = re.compile(r"([A-Z]{1,3}[0-9]{1,9}\b|[(\[][0-9]{1,9}, *[0-9]{1,9}[)\]])[\s,;:]*")
_COUNTED = re.compile(r"(?:[0-9]{1,6}[^0-9])+|(?:[^0-9][0-9]{1,6})+")


def _in_letters(text: str) -> str:
    text = _DIAGONAL.sub(lambda pair: re.sub("[ -]", "", pair[0]), text.strip().rstrip(".").upper())
    return _NAME.sub(lambda name: name[0][0], text)


def is_mostly_directions(line: str) -> bool:
    """Then it is no title, though it may have a wrong letter."""
    letters = _SEPARATORS.sub("", _in_letters(line[:200]))
    return any(4 * sum(map(letters.count, one)) >= 3 * len(letters) > 0 for one in _ALPHABETS)


def from_directions(text: str, problem: Problem) -> list[Submission] | None:
    """None if the text is not directions, perhaps after the square where they start."""
    if problem.board.dimension != 2 or not re.search(r"[A-Za-z←-↙^<>]", text[:40]):
        return None
    start, text = _after_start(_in_letters(text), problem)
    used = set(_SEPARATORS.sub("", text)) - set("0123456789")
    alphabet = next((one for one in _ALPHABETS if used and used <= one.keys()), None)
    if alphabet is None or not (words := _words(text, problem)):
        return None
    named: Sequence[Sequence[str]] = words
    unit = "letter"
    if isinstance(problem.board, HexBoard):
        alphabet, named, unit = _ON_HEXAGONS, list(map(_compass_points, words)), "direction"
    steps = np.array([alphabet[name] for word in named for name in word])
    by_letter = _walked(steps, start, problem, f"a step for each {unit}")
    moves = np.add.reduceat(steps, np.cumsum([0, *map(len, named[:-1])]))
    if not _are_moves(named, moves, problem):
        return [by_letter]
    guess = replace(by_letter, advice="put a space after each step", is_guess=True)
    return [_walked(moves, start, problem, "a move for each word"), guess]


def _compass_points(word: str) -> list[str]:
    points = re.findall("[NS][EW]|.", word)
    if wrong := next((point for point in points if point not in _ON_HEXAGONS), None):
        raise BadLine(0, f"{wrong} is no direction on hexagons; write E, W, NE, NW, SE and SW")
    return points


def _square(name: str, problem: Problem) -> Square | None:
    """What could be a square's name is one, so d3 is not three steps down."""
    square = problem.board.named(name)
    return square if square and square[1] < problem.board.sides[1] else None


def _after_start(text: str, problem: Problem) -> tuple[Square | None, str]:
    if not (match := _START.match(text)):
        return None, text
    if match[1][0] in "([":
        return tuple(map(int, match[1][1:-1].split(","))), text[match.end() :]
    square, rest = _square(match[1], problem), text[match.end() :]
    return (square, rest) if square and not re.search("[A-Z][0-9]", rest) else (None, text)


def _words(text: str, problem: Problem) -> list[str]:
    """With each count written out, so that 3R and R3 are RRR. Empty if they are something else."""
    words = _SEPARATORS.sub(" ", text).split()
    if not re.search("[0-9]", text):
        return words
    if all(_square(word, problem) for word in words):
        return []
    runs: list[tuple[str, int]] = []
    for word in words:
        if _COUNTED.fullmatch(word):
            counts = map(int, re.findall("[0-9]+", word))
            runs += zip(re.findall("[^0-9]", word), counts, strict=True)
        elif re.search("[0-9]", word):
            return []  # 2NE could be NE NE or N N E
        else:
            runs.append((word, 1))
    limits.ROUTE_COORDINATES.enforce(2 * sum(len(letters) * count for letters, count in runs))
    return [letters * count for letters, count in runs if count]


def _are_moves(words: Sequence[Sequence[str]], moves: Ints, problem: Problem) -> bool:
    """NE is one move of a king and RRR one of a rook, but a wazir takes them a step at a time."""
    longer = [
        (len(word), move) for word, move in zip(words, moves.tolist(), strict=True) if word[1:]
    ]
    if isinstance(problem, Bounce):
        return bool(longer)
    movement = movement_of(problem.board.patch(problem.board.sides), problem.piece)
    fitting = sum(
        sum(map(abs, problem.board.parts_of(move))) == letters
        and movement.vector((0, 0), tuple(move)) is not None
        for letters, move in longer
    )
    return 2 * fitting >= len(longer) > 0


def _walked(moves: Ints, start: Square | None, problem: Problem, how: str) -> Submission:
    board = problem.board
    squares = np.cumsum(np.vstack([(0, 0), moves]), axis=0)
    start = start or _start_of(squares, problem)
    is_stepwise = board.wrapped_axes and not board.is_box
    squares = _step_by_step(moves, start, board) if is_stepwise else board.folded(squares + start)
    squares[0] = start  # one that is off the board stays so
    reading = f"directions from {board.name_of(start)}, {how}"
    return Submission(squares, reading=reading, note=f" (read as {reading})")


def _step_by_step(moves: Ints, start: Square, board: Board) -> Ints:
    """A twist reverses an axis, yet the next direction is again as the page shows it."""

    @cache
    def landing(square: Square, move: Square) -> Square:
        return tuple(board.folded(np.add([square], move))[0].tolist())

    return np.array(list(accumulate(map(tuple, moves.tolist()), landing, initial=start)))


def _start_of(offsets: Ints, problem: Problem) -> Square:
    """The instance's, or the only one from which the route stays on the board."""
    board = problem.board
    if start := getattr(problem, "start", None):
        return tuple(start)
    if isinstance(problem, Tour) and (start := dict(problem.pins).get(1)):
        return start
    if not board.wrapped_axes and (np.ptp(offsets, axis=0) + 1 == board.sides).all():
        return tuple((-offsets.min(axis=0)).tolist())
    raise BadLine(0, "directions need a start; write its square first, as in a1 RRUL")
