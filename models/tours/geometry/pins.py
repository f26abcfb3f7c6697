"""A pin is a step that a rule puts on a square. Distances say where the other steps can be."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from tourwright.models.core.graph import Graph
from tourwright.models.problem.board import Bools
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Pin


def pins_of(tour: Tour, length: int) -> list[Pin]:
    """For its tours of this length."""
    return [pin for rule in tour.stated for pin in rule.pins(length)]


def too_far_apart(pins: Iterable[Pin], graph: Graph) -> tuple[Pin, Pin] | None:
    """Two steps whose squares are more moves apart than they are."""
    if len(pins := sorted(pins)) < 2:
        return None
    numbers = graph.numbers_of([square for _, square in pins]).tolist()
    for (early, late), (a, b) in zip(pairwise(pins), pairwise(numbers), strict=True):
        if not _are_within(graph, a, b, late[0] - early[0]):
            return early, late
    return None


def _are_within(graph: Graph, a: int, b: int, moves: int) -> bool:
    """It searches from both squares in turn, and looks at no more of the board than it must."""
    frontier, other_frontier = {a}, {b}
    earlier, other_earlier = set[int](), set[int]()
    while frontier.isdisjoint(other_frontier):
        if not (moves and frontier):
            return False
        reached = set(graph.reached_from(np.array([*frontier])).tolist()) - frontier - earlier
        earlier, other_earlier = other_earlier, frontier
        frontier, other_frontier = other_frontier, reached
        moves -= 1
    return True


def possible_steps(tour: Tour, graph: Graph, length: int) -> Bools:
    """`[v, t]`: v is near enough to every pinned square to be visited at step t, from 0.

    If each pin is within reach of the next, then only the two round a step can rule anything out.
    """
    pins = sorted((max(step, 1), square) for step, square in tour.pins)
    is_local = too_far_apart(pins, graph) is None
    bounds = [1, *(min(step, length) for step, _ in pins), length]
    possible = np.ones((length, graph.size), dtype=bool)
    for index, (step, square) in enumerate(pins):
        first, last = (bounds[index], bounds[index + 2]) if is_local else (1, length)
        gaps = np.abs(np.arange(first, last + 1) - step)
        distances = graph.distances_from(graph.number(square), up_to=gaps.max())
        possible[first - 1 : last] &= distances <= gaps[:, None]
        possible[:, graph.number(square)] &= np.arange(1, length + 1) == step
    return possible.T
