"""The local conditions of the two lemmas, checked on a block's squares alone."""

import numpy as np

from tourwright.models.problem.board import Board, Ints
from tourwright.models.problem.movement import Movement
from tourwright.models.problem.pieces import KING
from tourwright.solver.checker.neighbours import visited_neighbours


def is_odd_tour(squares: Ints, rows: int, columns: int, under_a_row: bool) -> bool:
    """For a band, the first square too must find an odd number, counting the row above."""
    inside = ((squares >= 0) & (squares < (rows, columns))).all()
    distinct = len(set(map(tuple, squares.tolist()))) == len(squares)
    is_joined = (np.abs(np.diff(squares, axis=0)).max(axis=1, initial=0) == 1).all()
    if not (inside and distinct and is_joined):
        return False
    above = np.argwhere(np.full((1, columns), under_a_row))
    route = np.vstack([above, squares + np.array([1, 0])])
    found = visited_neighbours(Movement(Board((rows + 1, columns)), KING), route)
    return bool((found[len(above) or 1 :] % 2 == 1).all())


def signature(squares: Ints, cut: int) -> object:
    """All that the two sides of the cut after a column know of each other.

    The moves across the cut split the tour into spells. The signature is the side that it starts
    on, those moves in order, and the spell in which each square beside the cut is visited.
    """
    rows, offsets = squares[:, 0], squares[:, 1] - cut
    crosses = np.flatnonzero(np.diff(offsets > 0))
    spells = np.searchsorted(crosses, np.arange(len(squares)))
    beside = np.column_stack([rows, offsets, spells])[np.isin(offsets, (0, 1))]
    crossings = np.column_stack([rows[crosses], rows[crosses + 1]])
    return bool(offsets[0] > 0), crossings.tolist(), sorted(beside.tolist())
