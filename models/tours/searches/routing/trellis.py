"""Every way to lay the parts of a walk that lie in a window, while the rest is held.

A part's nodes are the squares that it may be on at each of its steps: a layer for each step.
"""

from typing import NamedTuple

import numpy as np

from tourwright.models.core.compiling import compiled, compiled_once
from tourwright.models.core.kernel_types import Bools1, Ints1, Ints2, SmallInts1, SmallInts2
from tourwright.models.tours.searches.routing.course import UNBOUNDED, Course
from tourwright.models.tours.searches.routing.walks import beside, joins


class Trellis(NamedTuple):
    """The first six have an entry for each part."""

    places: Ints1  # in the walk, of the held square before it
    lengths: Ints1  # as it lies now
    legs: Ints1
    fewest: Ints1
    most: Ints1
    bases: Ints1  # its step d, from 1, has the nodes layers[base + d] : layers[base + d + 1]
    layers: Ints1  # layers[base] is an empty layer, which stands for the part's being empty
    squares: SmallInts1
    onward: SmallInts2  # the nodes of the next layer, shaped like the table of neighbours
    may_finish: Bools1


@compiled
def _steps_left(course: Course, is_free: Bools1, goal: int, most: int, left: Ints1) -> list[int]:
    """Fills in `left`, the squares that must follow each on the way. Returns those filled in."""
    reached, at = [goal], 0
    while at < len(reached):
        steps = left[reached[at]] + 1 if at else 0
        for near in beside(course, reached[at]):
            if steps < most and near >= 0 and is_free[course.cells[near]] and left[near] > steps:
                left[near] = steps
                reached.append(near)
        at += 1
    return reached


@compiled
def _may_follow(ties: Ints2, origin: int, target: int) -> bool:
    after, before = ties[0, origin], ties[1, target]
    return bool((after < 0 or after == target) and (before < 0 or before == origin))


@compiled_once
def trellis_of(
    course: Course, walk: Ints1, is_free: Bools1, ties: Ints2, slack: int, give: int, room: int
) -> Trellis:
    """A part's length may change by `slack`, and a whole leg's be wrong by `give`.

    If that is negative, legs must have their lengths. Beyond `room` nodes there is no part.
    `ties` has the square that must follow each, and the one that must precede it; or -1.
    """
    near, cells = course.neighbours, course.cells
    parts, layers = np.empty((6, len(walk)), dtype=np.int64), [0]
    squares, may_finish = np.empty(room, dtype=np.int32), np.empty(room, dtype=np.bool_)
    onward = np.empty((room, near.shape[1]), dtype=np.int32)
    left, node_of = np.full(len(cells), UNBOUNDED), np.full(len(cells), -1)
    count, nodes, leg, following = 0, 0, -1, 0
    while following < len(walk) - 1 and nodes + len(cells) <= room:
        place, following = following, following + 1
        while is_free[cells[walk[following]]]:
            following += 1
        origin, goal, length = walk[place], walk[following], following - place - 1
        leg += course.is_anchor[cells[origin]]
        fewest, most = max(length - slack, 0), length + slack
        if give < 0:
            fewest = course.fewest[leg]
            most = min(course.most[leg], max(length, fewest) + slack)
        elif course.most[leg] == UNBOUNDED:
            fewest = 0
        elif course.is_anchor[cells[origin]] and course.is_anchor[cells[goal]]:
            fewest = max(fewest, min(length, course.fewest[leg] - give))
            most = min(most, max(length, course.most[leg] + give if course.most[leg] else 0))
        reached = _steps_left(course, is_free, goal, most, left)
        first = nodes
        for square in beside(course, origin):
            if square >= 0 and left[square] < most and _may_follow(ties, origin, square):
                squares[nodes], nodes = square, nodes + 1
        if nodes > first:
            is_near = joins(near, course.beside_end, origin, goal)
            if not (is_near and _may_follow(ties, origin, goal)):
                fewest = max(fewest, 1)
            for row, value in enumerate((place, length, leg, fewest, most, len(layers) - 1)):
                parts[row, count] = value
            count += 1
            layers.append(first)
            for step in range(1, most + 1):
                first, beyond = layers[-1], nodes
                layers.append(beyond)
                if nodes + len(cells) > room:
                    break
                for node in range(first, beyond):
                    here = int(squares[node])
                    may_finish[node] = left[here] == 0 and _may_follow(ties, here, goal)
                    for slot in range(near.shape[1]):
                        square, onward[node, slot] = near[here, slot], -1
                        is_in_reach = square >= 0 and left[square] < most - step
                        if is_in_reach and _may_follow(ties, here, square):
                            if node_of[square] < beyond:
                                node_of[square], squares[nodes], nodes = nodes, square, nodes + 1
                            onward[node, slot] = node_of[square]
        for square in reached:
            left[square] = UNBOUNDED
    if nodes + len(cells) > room:
        count = nodes = 0
    return Trellis(
        places=parts[0, :count],
        lengths=parts[1, :count],
        legs=parts[2, :count],
        fewest=parts[3, :count],
        most=parts[4, :count],
        bases=parts[5, :count],
        layers=np.array(layers),
        squares=squares[:nodes],
        onward=onward[:nodes],
        may_finish=may_finish[:nodes],
    )
