"""The bouncing bishop, by arithmetic.

Unfold the board by reflection, and the bishop runs along one straight diagonal. On an axis of
span p (one less than the side) it is at an edge whenever its unfolded coordinate is a multiple
of p, so it is in a corner when two congruences hold.
"""

import math

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.facts import Facts, Track
from tourwright.models.core.method import Method, Task, in_one_turn
from tourwright.models.problem.problems import Bounce

LISTED_STEPS = 2_000_000


def search(bounce: Bounce, task: Task) -> Answer:
    p, q = (side - 1 for side in bounce.board.sides)
    x, y = (at * way for at, way in zip(bounce.start, bounce.direction, strict=True))
    d = math.gcd(p, q)
    a, b = p // d, q // d
    if (x - y) % d:
        steps, end = 2 * a * b * d, None
        visited = steps - (a - 1) * b - (b - 1) * a  # it crosses itself on the lines of spacing d
    else:
        edge_visits = (x - y) // d * pow(a, -1, b) % b
        steps = (edge_visits * p - x) % (a * b * d) or a * b * d
        end = [(x + steps) % (2 * p), (y + steps) % (2 * q)]
        visited = steps + 1 - _crossings(a, b, steps // d)
    own_colour = ((p + 1) * (q + 1) + 1 - sum(bounce.start) % 2) // 2
    facts = Facts(track=Track(steps, visited, visited == own_colour, end))
    if steps > LISTED_STEPS:
        return Answer("feasible", facts=facts)
    spans = np.array([p, q])
    unfolded = (np.array([x, y]) + np.arange(steps + 1)[:, None]) % (2 * spans)
    return Answer("feasible", np.minimum(unfolded, 2 * spans - unfolded), facts=facts)


def _crossings(a: int, b: int, reach: int) -> int:
    """Back from the last corner, the track meets itself after d(ia + jb) steps, for i, j >= 1."""
    rows = max((reach - b) // a, 0)
    return _floor_sum(rows, a, reach - rows * a, b)


def _floor_sum(count: int, slope: int, offset: int, divisor: int) -> int:
    """The sum of (slope i + offset) // divisor over range(count), by Euclid's algorithm.

    >>> _floor_sum(5, 3, 4, 2) == sum((3 * i + 4) // 2 for i in range(5))
    True
    """
    if count == 0:
        return 0
    whole = slope // divisor * count * (count - 1) // 2 + offset // divisor * count
    slope, offset = slope % divisor, offset % divisor
    height, rest = divmod(slope * count + offset, divisor)
    return whole + _floor_sum(height, divisor, rest, slope)


METHOD = Method(
    "reflection",
    "the bouncing bishop, unfolded into a straight line",
    solve=in_one_turn(search),
    can_refute=True,
    answers=Bounce,
)
