"""Squares and counts in words."""

import re
from collections.abc import Iterable
from itertools import islice
from string import ascii_lowercase

from tourwright.models.problem.board import Board, Square
from tourwright.models.problem.graph_board import GraphBoard

_AXES_SHOWN = 12


def file_letters(column: int) -> str:
    """
    >>> file_letters(0), file_letters(25), file_letters(26)
    ('a', 'z', 'aa')
    """
    before, last = divmod(column, 26)
    return (file_letters(before - 1) if before else "") + ascii_lowercase[last]


def edge_labels(board: Board) -> tuple[list[str], list[str]]:
    """Of the rows and of the columns: ranks and files, or coordinates on a wide board."""
    rows, columns = map(range, board.sides)
    if len(columns) > len(ascii_lowercase):
        return list(map(str, rows)), list(map(str, columns))
    return [str(len(rows) - row) for row in rows], list(map(file_letters, columns))


def square_name(board: Board, square: Iterable[int]) -> str:
    """A vertex's label, a chess name on a flat board of modest width, or else coordinates."""
    at = [int(x) for x in square]
    if isinstance(board, GraphBoard) and tuple(at) in board:
        return str(board.written(tuple(at)))
    on_board = len(at) == 2 and all(0 <= x < s for x, s in zip(at, board.sides, strict=False))
    if board.dimension == 2 and on_board and board.sides[1] <= 26:
        return f"{file_letters(at[1])}{board.sides[0] - at[0]}"
    return f"[{abridged(map(str, at), _AXES_SHOWN)}]"


def named_square(board: Board, name: str) -> Square | None:
    """
    >>> named_square(Board((8, 8)), "b1")
    (7, 1)
    """
    match = re.fullmatch(r"([a-z]{1,4})([0-9]{1,15})", name.lower())
    if not match:
        return None
    column = 0
    for letter in match[1]:
        column = column * 26 + ascii_lowercase.index(letter) + 1
    return board.sides[0] - int(match[2]), column - 1


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def abridged(words: Iterable[str], most: int) -> str:
    """
    >>> abridged("abc", 2), abridged("ab", 2)
    ('a, b, ...', 'a, b')
    """
    shown = list(islice(words, most + 1))
    return ", ".join([*shown[:most], "..."] if len(shown) > most else shown)
