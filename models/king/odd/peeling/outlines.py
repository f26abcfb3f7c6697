"""What a search from the last square must know first: which squares are missed, and the ends."""

from itertools import chain

import numpy as np

from tourwright.models.king.odd.one_region import neighbour_counts
from tourwright.models.king.odd.peeling.patterns import DIRECTIONS
from tourwright.models.problem.board import Bools, Ints, Square, as_square
from tourwright.models.problem.problems import Tour

_PLACES = 4  # for the missed squares; the one furthest from what the rules name is taken
_MOST_SCATTER = 8  # squares


def random_outline(
    tour: Tour, near: Ints | None, chance: np.random.Generator
) -> tuple[Bools, dict[int, Square]] | None:
    """The squares to visit, and the clues with the ends among them. None if this draw cannot do.

    The missed squares lie together, `near` a square if one is given.
    """
    visited = _without_missed_squares(tour, near, chance)
    degrees, length, clues = neighbour_counts(visited), int(visited.sum()), dict(tour.pins)
    if length != tour.longest or length < 3:
        return None
    may_be_last = visited & (degrees % 2 == 1)
    # The counts on arrival are odd, and add up to the pairs of neighbours.
    if degrees[visited].sum() // 2 % 2 == length % 2 or max(clues, default=0) > length:
        return None
    if tour.closed and not _close(tour, clues, visited, may_be_last, chance):
        return None
    is_one_to_one = len({*tour.pins, *clues.items()}) == len(clues) == len(set(clues.values()))
    can_end = length not in clues or may_be_last[clues[length]]
    return (visited, clues) if is_one_to_one and can_end else None


def _without_missed_squares(tour: Tour, near: Ints | None, chance: np.random.Generator) -> Bools:
    visited, missing = tour.board.mask().copy(), tour.missing.start
    moves = chain.from_iterable(move[:2] for move in tour.required_moves)
    squares = [*(square for _, square in tour.pins), *tour.waypoints, *moves]
    named, may_be_missed = np.array(squares, dtype=int).reshape(-1, 2), visited.copy()
    may_be_missed[tuple(named.T)] = False
    if not len(free := np.argwhere(may_be_missed)):
        return visited
    if tour.end and neighbour_counts(visited)[tour.end] % 2 == 0:  # one beside it must be missed
        near = tour.end + chance.normal(0, np.sqrt(missing) / 2, 2).round().astype(int)
    if near is None:
        places = chance.choice(free, _PLACES)
        gaps = np.abs(places[:, None] - named).max(axis=2)
        near = places[gaps.min(axis=1, initial=visited.size).argmax()]
    scatter = chance.uniform(0, _MOST_SCATTER) * chance.random(len(free))
    nearest = (np.linalg.norm(free - near, axis=1) + scatter).argsort()
    visited[tuple(free[nearest[:missing]].T)] = False
    return visited


def _close(
    tour: Tour,
    clues: dict[int, Square],
    visited: Bools,
    may_be_last: Bools,
    chance: np.random.Generator,
) -> bool:
    """Adds a first and a last square that are a move apart, if there are such."""
    length = int(visited.sum())
    is_first = np.pad(visited, 1)
    closings = [
        (as_square(last), as_square(first))
        for last in np.argwhere(may_be_last)
        for first in last + DIRECTIONS
        if is_first[tuple(first + 1)]
    ]
    closings = [
        (last, first)
        for last, first in closings
        if (clues.get(length, last), clues.get(1, first)) == (last, first)
        if (last, first) not in tour.walls
    ]
    if closings:
        clues[length], clues[1] = closings[chance.integers(len(closings))]
    return bool(closings)
