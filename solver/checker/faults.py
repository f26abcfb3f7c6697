"""What paths and tours have in common: squares on the board, joined by the piece's moves."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tourwright.models.problem.board import Board, Ints, Square, as_square
from tourwright.models.problem.movement.movement import Movement


class Fault(NamedTuple):
    """A broken rule. Move k arrives at square k, counting from 0; None is the route as a whole."""

    move: int | None
    rule: str
    message: str


def first_fault(faults: Iterable[Fault | None]) -> Fault | None:
    found = [fault for fault in faults if fault]
    return min(found, key=lambda f: np.inf if f.move is None else f.move, default=None)


def first_true(flags: ArrayLike) -> int | None:
    return int(np.argmax(flags)) if np.any(flags) else None


def fault_at(board: Board, squares: Ints, move: int, rule: str, cause: str) -> Fault:
    target = board.name_of(squares[move % len(squares)])
    if move == 0:
        return Fault(0, rule, f"the first {board.words.square}, {target}, {cause}")
    origin = board.name_of(squares[move - 1])
    return Fault(move, rule, f"move {move}, from {origin} to {target}, {cause}")


def off_board(board: Board, squares: Ints) -> Fault | None:
    outside = ((squares < 0) | (squares >= np.array(board.sides))).any(axis=1)
    faults = []
    if (move := first_true(outside)) is not None:
        faults.append(fault_at(board, squares, move, "board", f"is off {board.in_words}"))
    if (move := _first_in_a_hole(board, squares)) is not None:
        if as_square(squares[move]) in board.inner_holes:
            faults.append(fault_at(board, squares, move, "holes", "is in a hole"))
        else:
            faults.append(fault_at(board, squares, move, "board", f"is off {board.in_words}"))
    return first_fault(faults)


def _first_in_a_hole(board: Board, squares: Ints) -> int | None:
    if not board.holes:
        return None
    if board.can_be_listed:  # a square outside the box may be taken for a hole on its edge
        cells = np.ravel_multi_index(tuple(squares.T), board.sides, mode="clip")
        return first_true(~board.mask().ravel()[cells])
    return first_true([tuple(square) in board.holes for square in squares.tolist()])


def wrong_ends(
    board: Board, squares: Ints, start: Square | None, end: Square | None
) -> list[Fault]:
    return [
        fault_at(board, squares, move, rule, f"{cause} {board.name_of(square)}")
        for move, square, rule, cause in (
            (0, start, "start", "is not the start,"),
            (len(squares) - 1, end, "end", "is the last, but the end is"),
        )
        if square is not None and tuple(squares[move].tolist()) != square
    ]


def illegal_move(movement: Movement, squares: Ints, vectors: Ints) -> Fault | None:
    index = first_true(~vectors.any(axis=1))
    if index is None:
        return None
    origin, target = map(as_square, squares[index : index + 2])
    cause = ("piece", "stays in place") if origin == target else movement.why_not(origin, target)
    return fault_at(movement.board, squares, index + 1, *cause)
