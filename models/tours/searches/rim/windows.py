"""The squares that no pattern fills: the corners, and the surroundings of what the rules name."""

from dataclasses import dataclass

import numpy as np

from tourwright.models.core.graph import components
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.searches.chance import Chance
from tourwright.models.tours.searches.rim.sides import colours


@dataclass(frozen=True)
class Windows:
    is_free: Bools  # shaped like the board; holes may be free too
    charges: Ints  # what each corner must be left with, for its holes and its ends
    ends: list[Ints]  # where the first square of an open tour may be, and where the last


def named_squares(tour: Tour) -> tuple[Ints, Ints]:
    """And how many moves fewer than two each has. A closed tour may start anywhere."""
    ends = [end for end in (tour.start, tour.end) if end]
    moves = (*tour.required_moves, *tour.forbidden_moves)
    named = [(*hole, 2) for hole in sorted(tour.board.holes)]
    named += [(*end, int(not tour.closed)) for end in ends if len(ends) == 2 or not tour.closed]
    named += [(*square, 0) for move in moves for square in (move.origin, move.target)]
    table = np.array(named, dtype=np.int64).reshape(-1, 3)
    return table[:, :2], table[:, 2]


def _free_ends(tour: Tour, chance: Chance) -> list[int]:
    """The colours of the ends that may be anywhere."""
    count = 0 if tour.closed else (tour.start, tour.end).count(None)
    squares, lacks = named_squares(tour)
    left = int(2 * (np.prod(tour.board.sides) % 2) - colours(squares) @ lacks)
    first = int(np.sign(left) or chance.choice((1, -1)))
    return [first, left - first][:count]


def windows_of(tour: Tour, corner: int, radius: int, chance: Chance) -> Windows:
    """A window whose own charge is not zero gets a corridor to the nearest corner."""
    sides = np.array(tour.board.sides)
    is_free, charges = np.zeros(sides, dtype=bool), np.zeros(4, dtype=np.int64)
    near, far = slice(corner), slice(-corner, None)
    is_free[near, near] = is_free[near, far] = is_free[far, near] = is_free[far, far] = True
    squares, lacks = named_squares(tour)
    centres = [squares]
    one, other = np.nonzero(np.abs(squares[:, None] - squares).max(axis=2) <= radius)
    groups = components(one, other, len(squares))
    for group in np.unique(groups):
        if charge := (colours(squares) * lacks)[groups == group].sum():
            first = squares[groups == group][0]
            is_far = 2 * first >= sides
            goal = is_far * (sides - 1)
            centres.append(np.linspace(first, goal, np.abs(goal - first).max() + 1).astype(int))
            charges[is_far @ (2, 1)] += charge
    for row, column in np.vstack(centres).tolist():
        top, left = max(row - radius, 0), max(column - radius, 0)
        is_free[top : row + radius + 1, left : column + radius + 1] = True
    ends, free_colours = [], _free_ends(tour, chance)
    for given in () if tour.closed else (tour.start, tour.end):
        if given:
            ends.append(np.array([given]))
            continue
        is_far, block = chance.integers(2, size=2), np.argwhere(np.ones((corner, corner)))
        charges[is_far @ (2, 1)] += free_colours.pop()
        ends.append(np.where(is_far, sides - 1 - block, block))
    return Windows(is_free, charges, ends)
