"""The cells that one repair may use: those near a fault, or near the way from it to another."""

from heapq import heappop, heappush

import numpy as np

from tourwright.models.core.compiling import compiled, compiled_once
from tourwright.models.core.kernel_types import Floats1, Ints1
from tourwright.models.tours.searches.routing.course import UNBOUNDED, Course
from tourwright.models.tours.searches.routing.walks import measured, not_made, outside

_LEAST_ALONG, _SPREAD_ALONG = 0.15, 5.0  # a move of the walk counts so much less than another


@compiled
def _faults(course: Course, walk: Ints1) -> list[int]:
    """Cells. A leg of the wrong length gives some of its own."""
    uses, lengths, unused = measured(course, walk)
    faults = [
        cell
        for cell in range(len(uses))
        if uses[cell] > 1 or (uses[cell] == 0 and unused > course.most_unused)
    ]
    first = 0
    for leg in range(len(course.most)):
        for _ in range((outside(lengths[leg], course.fewest[leg], course.most[leg]) + 1) // 2):
            at = first + int(np.random.random() * (lengths[leg] + 2))
            faults.append(course.cells[walk[min(max(at, 1), len(walk) - 2)]])
        first += lengths[leg] + 1
    for row in not_made(course, walk):
        faults.append(course.cells[course.required[row, 0]])
    if not len(faults):  # too few cells are unused
        faults.append(course.cells[walk[1 + int(np.random.random() * (len(walk) - 2))]])
    return faults


@compiled
def _loose_ends(course: Course, walk: Ints1) -> list[int]:
    """Their cells. Where moves change colour, a lone fault can be mended only there."""
    ends = ((0, 1, len(course.starts)), (-1, -2, len(course.finishes)))
    return [
        course.cells[walk[at]]
        for leg, at, choices in ends
        if course.most[leg] == UNBOUNDED and choices == len(course.neighbours)
    ]


@compiled
def _distances(course: Course, after: Ints1, origin: int, along: float) -> Floats1:
    """With noise, so that no two windows are alike."""
    distances = np.full(len(course.cell_neighbours), float(len(after)))
    distances[origin], waiting = 0.0, [(0.0, origin)]
    while len(waiting):
        distance, cell = heappop(waiting)
        if distance > distances[cell]:
            continue
        for near in course.cell_neighbours[cell]:
            if near >= 0 and distances[near] > distance:
                is_along = not course.is_anchor[cell] and (
                    after[cell] == near or after[near] == cell
                )
                further = distance + (0.5 + np.random.random()) * (along if is_along else 1.0)
                if further < distances[near]:
                    distances[near] = further
                    heappush(waiting, (further, near))
    return distances


@compiled_once
def around_a_fault(course: Course, walk: Ints1, seed: int) -> tuple[Floats1, Floats1]:
    """For each cell: how remote it is, and how much further than the fault from another fault."""
    np.random.seed(seed)
    after = np.full(len(course.is_anchor), -1)
    for at in range(len(walk) - 1):
        after[course.cells[walk[at]]] = course.cells[walk[at + 1]]
    faults, along = _faults(course, walk), _LEAST_ALONG * _SPREAD_ALONG ** np.random.random()
    fault = other = faults[int(np.random.random() * len(faults))]
    remoteness, nearest = _distances(course, after, fault, along), np.inf
    for cell in faults + _loose_ends(course, walk):
        distance = remoteness[cell] * (0.3 + np.random.random())
        if cell != fault and distance < nearest:
            other, nearest = cell, distance
    slope = _distances(course, after, other, 1.0)
    if np.random.random() < 0.5:
        second = _distances(course, after, other, along)
        for cell in range(len(second)):
            remoteness[cell] += second[cell] + 0.5 * min(remoteness[cell], second[cell])
    level = slope[fault]
    for cell in range(len(slope)):
        slope[cell] = 0 if other == fault else slope[cell] - level
    return remoteness, slope
