"""Short legs that share no cell, by negotiated congestion (McMurchie and Ebeling's PathFinder).

Each leg takes its cheapest way. A cell costs more while others use it, and for having been shared.
"""

from heapq import heappop, heappush

import numpy as np

from tourwright.models.core.compiling import compiled, compiled_once
from tourwright.models.core.kernel_types import Floats1, Ints1
from tourwright.models.tours.searches.routing.course import Course
from tourwright.models.tours.searches.routing.walks import beside, joins

_NOISE, _HISTORY, _PRESSURE = 0.3, 0.1, 0.1
_ROUNDS_OF_PRESSURE = 100
_ALL_LEGS_EVERY = 5  # rounds; in the others, only those that share a cell


@compiled
def _cheapest(course: Course, leg: int, prices: Floats1, came_from: Ints1) -> tuple[int, list[int]]:
    """The last square before the leg's end, or -1; and those for which it filled in `came_from`."""
    origin, goal = course.anchors[leg], course.anchors[leg + 1]
    waiting, reached, last = [(0.0, origin)], [origin], -1
    while len(waiting):
        cost, square = heappop(waiting)
        if joins(course.neighbours, course.beside_end, square, goal):
            last = square
            break
        for near in beside(course, square):
            if near >= 0 and came_from[near] < 0 and not course.is_anchor[course.cells[near]]:
                came_from[near] = square
                reached.append(near)
                price = prices[course.cells[near]] * (1 + _NOISE * np.random.random())
                heappush(waiting, (cost + price, near))
    return last, reached


@compiled_once
def negotiated(course: Course, rounds: int, seed: int) -> tuple[Ints1, int, int]:
    """A walk, which is empty if there is none; the cells shared; and the work done."""
    np.random.seed(seed)
    cells, legs = course.cells, len(course.most)
    uses = np.zeros(len(course.is_anchor), dtype=np.int64)
    history, prices = np.ones(len(uses)), np.ones(len(uses))
    came_from = np.full(len(cells), -1)
    walk, work, shared = course.anchors, 0, 0
    for round_ in range(rounds):
        work += len(cells) // 20
        pressure = 1 + _PRESSURE * (round_ % _ROUNDS_OF_PRESSURE)
        renewed, at = [walk[0]], 1
        for leg in range(legs):
            first, is_due = at, round_ % _ALL_LEGS_EVERY == 0
            while walk[at] != course.anchors[leg + 1]:
                is_due |= uses[cells[walk[at]]] > 1
                at += 1
            path = [walk[place] for place in range(at - 1, first - 1, -1)]
            if is_due and (round_ == 0 or len(path)):
                for square in path:
                    cell = cells[square]
                    uses[cell] -= 1
                    prices[cell] = history[cell] * (1 + pressure * uses[cell])
                square, reached = _cheapest(course, leg, prices, came_from)
                work += len(reached)
                if square < 0:
                    return walk[:0], 0, work
                path.clear()
                while square != course.anchors[leg]:
                    path.append(square)
                    cell, square = cells[square], came_from[square]
                    uses[cell] += 1
                    prices[cell] = history[cell] * (1 + pressure * uses[cell])
                for square in reached:
                    came_from[square] = -1
            while len(path):
                renewed.append(path.pop())
            renewed.append(walk[at])
            at += 1
        walk, shared = np.array(renewed), 0
        for cell in range(len(uses)):
            shared += uses[cell] > 1
            history[cell] += _HISTORY * (uses[cell] > 1)
            prices[cell] = history[cell] * (1 + pressure * uses[cell])
        if not shared:
            break
    return walk, shared, work
