"""What a piece finds on arriving: visited neighbours (dN) and completed foursomes (dF)."""

from itertools import product

import numpy as np

from tourwright.models.problem.board import Board, Bools, Ints
from tourwright.models.problem.movement import Movement
from tourwright.solver.checker.faults import move_vectors


def _steps_by_square(board: Board, squares: Ints) -> Ints:
    """The first step at which each square is visited, with a margin of unvisited ones."""
    steps = np.full(tuple(side + 2 for side in board.sides), len(squares), dtype=np.int32)
    steps[tuple(squares[::-1].T + 1)] = np.arange(len(squares))[::-1]
    return steps


def _earlier_around(board: Board, squares: Ints) -> dict[tuple[int, int], Ints]:
    """On a flat board, for each king's step: whether the square there was visited earlier."""
    steps, (rows, columns) = _steps_by_square(board, squares), board.sides
    cells = squares[:, 0] * columns + squares[:, 1]
    return {
        (r - 1, c - 1): (steps[r : r + rows, c : c + columns] < steps[1:-1, 1:-1])
        .view(np.int8)
        .ravel()[cells]
        for r, c in product(range(3), repeat=2)
    }


def visited_neighbours(movement: Movement, squares: Ints) -> Ints:
    if movement.piece.is_king and movement.board.is_flat and movement.board.can_be_listed:
        return np.asarray(sum(_earlier_around(movement.board, squares).values()))
    counts = np.zeros(len(squares), dtype=int)
    for step in range(1, len(squares)):
        star = np.repeat(squares[step : step + 1], 2 * step, axis=0)
        star[1::2] = squares[:step]
        counts[step] = move_vectors(movement, star)[0::2].any(axis=1).sum()
    return counts


def completed_foursomes(board: Board, squares: Ints) -> Ints:
    earlier = _earlier_around(board, squares)
    corners = product((-1, 1), repeat=2)
    return np.asarray(sum(earlier[r, 0] & earlier[0, c] & earlier[r, c] for r, c in corners))


def fills_rapidly(pairs: Ints, foursomes: Ints) -> Bools:
    return (foursomes >= 1) & (pairs > 2 * foursomes + 1)
