"""The symmetries of a board, as permutations of its squares' numbers."""

from collections.abc import Iterator
from itertools import permutations, product

import numpy as np

from tourwright.models.graph import NOWHERE, MoveGraph
from tourwright.models.problem.board import Ints
from tourwright.models.problem.kinds import Turn


def board_symmetries(graph: MoveGraph) -> Iterator[Ints]:
    """Turns, reflections and shifts round wrapped axes that keep the holes; the identity first.

    Every piece moves alike after any of them.
    """
    board, squares = graph.board, graph.squares
    spans = zip(squares.min(axis=0), squares.max(axis=0) + 1, board.wraps, strict=True)
    cropped = graph.numbers[tuple(slice(None) if w else slice(lo, hi) for lo, hi, w in spans)]
    wraps = [w for w, side in zip(board.wraps, cropped.shape, strict=True) if side > 1]
    grid = cropped.squeeze()
    axes, is_square = range(grid.ndim), grid != NOWHERE
    kinds = list(zip(grid.shape, wraps, strict=True))
    shifts = [range(side if wrapped else 1) for side, wrapped in kinds]
    for shift in product(*shifts):
        shifted = np.roll(grid, shift, tuple(axes)) if any(shift) else grid
        for order in permutations(axes):
            if [kinds[axis] for axis in order] != kinds:
                continue
            for directions in product((1, -1), repeat=grid.ndim):
                image = shifted.transpose(order)[tuple(slice(None, None, d) for d in directions)]
                if np.array_equal(image != NOWHERE, is_square):
                    yield np.asarray(image)[is_square]


def turned(graph: MoveGraph, turn: Turn) -> Ints:
    """Where a turn of the whole board takes each square; NOWHERE for a hole."""
    image = np.rot90(graph.numbers, 2 if turn == "half-turn" else 1)
    return np.asarray(image[graph.numbers != NOWHERE])
