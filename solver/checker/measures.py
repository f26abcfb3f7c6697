"""A route's turns and crossings, or its value of an expression."""

from collections.abc import Iterator

import numpy as np

from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.expression import Expression
from tourwright.models.problem.movement.kinds import movement_of
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.aims import Measure
from tourwright.solver.checker.evaluation import Evaluation
from tourwright.solver.checker.walk import Walk


def measured(tour: Tour, measure: Measure | Expression, squares: Ints) -> int:
    track = np.vstack([squares, squares[:1]]) if tour.closed else squares
    return of_walk(measure, Walk(tour.board, movement_of(tour.board, tour.piece), squares, track))


def of_walk(measure: Measure | Expression, walk: Walk) -> int:
    if isinstance(measure, Expression):
        return int(Evaluation(measure, walk).value(measure.tree, {}))
    track = walk.track
    if len(track) < 3:
        return 0
    return _turns(track) if measure is Measure.TURNS else _crossings(track)


def _turns(track: Ints) -> int:
    moves = np.diff(track, axis=0)
    if np.array_equal(track[0], track[-1]):
        moves = np.vstack([moves, moves[:1]])
    directions = _directions(moves)
    return int((directions[1:] != directions[:-1]).any(axis=1).sum())


def _directions(moves: Ints) -> Ints:
    return np.asarray(moves // np.maximum(np.gcd.reduce(np.abs(moves), axis=1), 1)[:, None])


def _crossings(track: Ints) -> int:
    """Most moves of a large tour with few crossings are parallel, and are soon told apart."""
    origins, targets = track[:-1], track[1:]
    down, right = _directions(targets - origins).astype(np.int64).T
    down, right = np.array([down, right]) * np.sign(np.where(down, down, right))
    slopes = down * (2 * np.abs(right).max() + 1) + right
    lines, total = down * origins[:, 1] - right * origins[:, 0], 0
    for one, other in _near_pairs(origins, targets):
        may_meet = (slopes[one] != slopes[other]) | (lines[one] == lines[other])
        one, other = one[may_meet], other[may_meet]
        total += int(_cross(origins[one], targets[one], origins[other], targets[other]).sum())
    return total


def _near_pairs(origins: Ints, targets: Ints) -> Iterator[tuple[Ints, Ints]]:
    """In tiles as wide as the longest move, two moves that meet begin in tiles that touch."""
    rows, columns = (np.minimum(origins, targets) // np.abs(targets - origins).max(initial=1)).T
    width = columns.max() + 3
    order = np.lexsort((columns, rows))
    tiles = (rows * width + columns)[order]
    beside = np.arange(1, len(tiles) + 1), tiles.searchsorted(tiles + 2)
    below = tiles.searchsorted(tiles + width - 1), tiles.searchsorted(tiles + width + 2)
    for first, beyond in (beside, below):
        for offset in range((beyond - first).max()):
            has_more = first + offset < beyond
            yield order[has_more], order[first[has_more] + offset]


def side(p: Ints, q: Ints, x: Ints) -> Ints:
    """1 or -1 for the two sides of the line from p to q, and 0 if x is on it."""
    (down, right), (rows, columns) = (q - p).T, (x - p).T
    return np.asarray(np.sign(down * columns - right * rows))


def _cross(a: Ints, b: Ints, c: Ints, d: Ints) -> Bools:
    """Neither move lies wholly to one side of the other, and their boxes overlap."""
    straddle = (side(a, b, c) * side(a, b, d) <= 0) & (side(c, d, a) * side(c, d, b) <= 0)
    overlap = (np.minimum(a, b) <= np.maximum(c, d)) & (np.minimum(c, d) <= np.maximum(a, b))
    share_a_square = (b == c).all(axis=1) | (a == d).all(axis=1)
    return np.asarray(straddle & overlap.all(axis=1) & ~share_a_square)
