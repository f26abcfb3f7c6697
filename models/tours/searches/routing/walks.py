"""What the kernels share. A walk makes only real moves and meets its anchors in order.

Its faults are cells used twice, too many or too few cells unused, legs of the wrong length, and
required moves that it does not make.
"""

import numpy as np

from tourwright.models.core.compiling import compiled
from tourwright.models.core.kernel_types import Bools2, Ints1, Ints2
from tourwright.models.tours.searches.routing.course import Course

_COST_OF_A_CELL, _COST_OF_A_STEP = 10, 7  # so that a wrong length is better than an overlap
_COST_OF_A_MOVE = 25  # making one may leave two cells unused


@compiled
def joins(neighbours: Ints2, beside_end: Bools2, a: int, b: int) -> bool:
    low, high = min(a, b), max(a, b)
    if high >= len(neighbours):
        return bool(beside_end[high - len(neighbours), low])
    is_near = False
    for slot in range(neighbours.shape[1]):
        is_near |= neighbours[a, slot] == b
    return is_near


@compiled
def beside(course: Course, square: int) -> Ints1:
    """It may be padded with NOWHERE."""
    if square < len(course.neighbours):
        return course.neighbours[square]  # type: ignore[no-any-return]
    return course.starts if square == len(course.neighbours) else course.finishes


@compiled
def outside(amount: int, fewest: int, most: int) -> int:
    return max(fewest - amount, amount - most, 0)


@compiled
def measured(course: Course, walk: Ints1) -> tuple[Ints1, Ints1, int]:
    """The uses of each cell, the squares within each leg, and the number of cells unused."""
    uses = np.zeros(len(course.is_anchor), dtype=np.int64)
    lengths, leg, unused = np.zeros(len(course.anchors), dtype=np.int64), -1, len(uses)
    for square in walk:
        cell = course.cells[square]
        unused -= uses[cell] == 0
        uses[cell] += 1
        if course.is_anchor[cell]:
            leg += 1
        else:
            lengths[leg] += 1
    return uses, lengths, unused


@compiled
def not_made(course: Course, walk: Ints1) -> list[int]:
    """Required moves, by their rows."""
    after, moves = np.full(len(course.cells), -1), course.required
    for at in range(len(walk) - 1):
        after[walk[at]] = walk[at + 1]
    return [
        row
        for row in range(len(moves))
        if after[moves[row, 0]] != moves[row, 1] and after[moves[row, 2]] != moves[row, 3]
    ]


@compiled
def cost_of(course: Course, walk: Ints1) -> int:
    """Zero for a tour."""
    uses, lengths, unused = measured(course, walk)
    overlaps = len(walk) - (len(uses) - unused)
    cost = _COST_OF_A_CELL * (overlaps + outside(unused, course.fewest_unused, course.most_unused))
    for leg in range(len(course.most)):
        cost += _COST_OF_A_STEP * outside(lengths[leg], course.fewest[leg], course.most[leg])
    return cost + _COST_OF_A_MOVE * len(not_made(course, walk))
