"""What a search from the last square must know first: which squares are missed, and the ends."""

from itertools import chain

import numpy as np

from tourwright.models.core.kernel_types import Floats1
from tourwright.models.king.odd.one_region import neighbour_counts
from tourwright.models.king.odd.peeling.patterns import DIRECTIONS
from tourwright.models.problem.board import Bools, Ints, Square, as_square
from tourwright.models.problem.problems import Tour

_PLACES = 4  # for the missed squares; the one furthest from what the rules name is taken


def random_outline(
    tour: Tour, near: Ints | Floats1 | None, chance: np.random.Generator
) -> tuple[Bools, dict[int, Square]] | None:
    """The squares to visit, and the clues with the ends among them. None if this draw cannot do.

    The missed squares lie together, `near` a square if one is given.
    """
    pins = set(tour.pins)
    visited = _without_missed_squares(tour, near, chance)
    has_odd_degree = visited & (neighbour_counts(visited) % 2 == 1)
    length, clues = int(visited.sum()), dict(tour.pins)
    # The counts on arrival are odd, and add up to the pairs of neighbours.
    if neighbour_counts(visited)[visited].sum() // 2 % 2 == length % 2:
        return None
    if tour.closed and not _close(tour, clues, visited, has_odd_degree, chance):
        return None
    is_consistent = len({*pins, *clues.items()}) == len(clues) == len(set(clues.values()))
    may_end = length not in clues or has_odd_degree[clues[length]]
    return (
        (visited, clues) if is_consistent and may_end and max(clues, default=0) <= length else None
    )


def _without_missed_squares(
    tour: Tour, near: Ints | Floats1 | None, chance: np.random.Generator
) -> Bools:
    visited = tour.board.mask().copy()
    moves = chain.from_iterable(move[:2] for move in tour.required_moves)
    named = np.array([*(square for _, square in tour.pins), *tour.waypoints, *moves], dtype=int)
    is_free = visited.copy()
    is_free[tuple(named.reshape(-1, 2).T)] = False
    if not len(free := np.argwhere(is_free)):
        return visited
    if tour.end and neighbour_counts(visited)[tour.end] % 2 == 0:
        near = tour.end + chance.normal(
            0, np.sqrt(tour.missing.start) / 2, 2
        )  # to miss one beside it
    if near is None:
        places = chance.choice(free, _PLACES)
        room = (
            np.abs(places[:, None] - named.reshape(-1, 2))
            .max(axis=2)
            .min(axis=1, initial=visited.size)
        )
        near = places[room.argmax()]
    spread = chance.uniform(0, 8)
    nearest = (np.linalg.norm(free - near, axis=1) + spread * chance.random(len(free))).argsort()
    visited[tuple(free[nearest[: tour.missing.start]].T)] = False
    return visited


def _close(
    tour: Tour,
    clues: dict[int, Square],
    visited: Bools,
    has_odd_degree: Bools,
    chance: np.random.Generator,
) -> bool:
    """Adds a first and a last square that are a move apart, if there are such."""
    length = int(visited.sum())
    is_first = np.pad(visited, 1)
    closings = [
        (as_square(last), as_square(first))
        for last in np.argwhere(has_odd_degree)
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
