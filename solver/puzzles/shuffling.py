"""From one tour to a random one. A solver's tours are too regular, and too alike, for puzzles."""

from itertools import islice, pairwise
from random import Random
from typing import TypeAlias

import numpy as np

from tourwright.models.core.geometries import graph_of
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.counting.orbits import Orbits
from tourwright.models.tours.geometry.numbering import without_walls
from tourwright.solver.checker.judge import is_valid

Figure: TypeAlias = tuple[tuple[int, int], ...]  # moves, by the numbers of their squares

_BITES_A_SQUARE = 40
_PATIENCE = 5  # times as many bites again, for the ends to come back to where they must be
_MOST_JUDGED = 50
_MOST_SYMMETRIES = 48


def shuffled(tour: Tour, squares: Ints, chance: Random) -> Ints:
    """A tour that keeps every rule. Where the rules leave little freedom, it may be the same."""
    orbits = Orbits(tour, whole=False)
    order = list(chance.choice(orbits.orbit(_backbitten(tour, squares, chance))))
    if tour.closed:
        first = chance.randrange(len(order))
        turned = orbits.graph.coordinates(order[first:] + order[:first])
        if is_valid(tour, turned):
            return turned
    return orbits.graph.coordinates(order)


def figure_of(tour: Tour, squares: Ints) -> Figure:
    """The same for tours that look alike: reversed, renumbered, or turned with the board."""
    graph = graph_of(tour.board, tour.piece)
    order = graph.numbers_of(squares)
    track = np.append(order, order[: int(tour.closed)])
    return min(
        tuple(sorted((min(move), max(move)) for move in pairwise(image[track].tolist())))
        for image in islice(graph.symmetries(), _MOST_SYMMETRIES)
    )


def _backbitten(tour: Tour, squares: Ints, chance: Random) -> Ints:
    """The backbite walk. It knows only moves and ends, so the checker judges where it arrives."""
    graph = without_walls(graph_of(tour.board, tour.piece), tour)
    order, near = graph.numbers_of(squares).tolist(), graph.adjacency
    if len(order) < 3:
        return squares
    first, last = order[0], order[-1]
    pinned = {step for step, _ in tour.pins}
    keeps_first, keeps_last = 1 in pinned, len(order) in pinned
    bites, judged = _BITES_A_SQUARE * len(order), 0
    for bite in range(bites * (1 + _PATIENCE)):
        if keeps_first or (not keeps_last and chance.random() < 0.5):
            _backbite(order, near, chance, may_drop_first=not keeps_first)
        else:
            order.reverse()
            _backbite(order, near, chance, may_drop_first=not keeps_last)
            order.reverse()
        ends_fit = (not keeps_first or order[0] == first) and (not keeps_last or order[-1] == last)
        if bite >= bites and ends_fit and (not tour.closed or order[0] in near[order[-1]]):
            if is_valid(tour, found := np.asarray(graph.coordinates(order))):
                return found
            if (judged := judged + 1) == _MOST_JUDGED:
                break
    return squares


def _backbite(
    order: list[int], near: list[list[int]], chance: Random, may_drop_first: bool
) -> None:
    """The last square moves to a neighbour, and the loop that this makes is opened the other way.

    If that neighbour was left out, a square is given up: the first, or else the last.
    """
    target = chance.choice(near[order[-1]])
    try:
        after = order.index(target) + 1
    except ValueError:
        if may_drop_first:
            order[:] = [*order[1:], target]
        elif target in near[order[-2]]:
            order[-1] = target
    else:
        order[after:] = reversed(order[after:])
