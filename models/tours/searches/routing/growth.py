"""Anneal legs that share no cell, until they have their lengths and cover the board.

A step replaces a few squares by unused ones, reverses part of a leg, or takes part of any leg.
"""

import math

import numpy as np

from tourwright.models.core.compiling import compiled, compiled_once
from tourwright.models.core.kernel_types import Floats1, Ints1
from tourwright.models.tours.searches.routing.course import Course
from tourwright.models.tours.searches.routing.walks import cost_of, joins, measured, outside

_HOTTEST, _COLDEST = 0.55, 0.08
_PRIZE = 2.5  # for a cell with no neighbours; one with the most has none
_MOST_ADDED, _MOST_DROPPED, _MOST_TAKEN = 4, 6, 12
_STEPS_AT_A_TEMPERATURE = 2_000
_STEPS_FOR_ONE_AT_AN_END = 64
_REPLACE, _REVERSE, _TAKE_FORWARDS = range(3)  # kinds of step; the fourth takes backwards


@compiled
def _penalty(length: int, fewest: int, most: int) -> float:
    """It is convex, so that a large error is passed on to other legs."""
    error = outside(length, fewest, most)
    return 0.5 * error + 0.05 * error * error


@compiled
def _below(count: int) -> int:
    return int(np.random.random() * count)


@compiled
def _prizes(course: Course) -> Floats1:
    """A cell with few neighbours is hard to fill late, so there is a prize for using it."""
    near = course.cell_neighbours
    prizes = np.zeros(len(course.is_anchor))
    for cell in range(len(near)):
        for other in near[cell]:
            prizes[cell] += (other < 0) * _PRIZE / near.shape[1]
    return prizes


@compiled_once
def grown(course: Course, walk: Ints1, steps: int, seed: int) -> tuple[Ints1, int, int]:
    """The walk, its cost, and the steps taken."""
    np.random.seed(seed)
    near, ends = course.neighbours, course.beside_end
    cells, is_anchor, fewest, most = course.cells, course.is_anchor, course.fewest, course.most
    head, width = near.shape  # the head is numbered just after the squares
    uses, lengths, unused = measured(course, walk)
    after, before, legs = np.full(head + 2, -1), np.full(head + 2, -1), np.full(head + 2, -1)
    holders, leg = np.full(len(uses), -1), -1  # the square by which each cell is used
    for at in range(len(walk) - 1):
        leg += is_anchor[cells[walk[at]]]
        after[walk[at]], before[walk[at + 1]] = walk[at + 1], walk[at]
        legs[walk[at]], holders[cells[walk[at]]] = leg, walk[at]
    part, temperature, step = np.empty(_MOST_TAKEN, dtype=np.int64), _HOTTEST, 0
    prizes = _prizes(course)

    for step in range(steps):
        if step % _STEPS_AT_A_TEMPERATURE == 0:
            temperature = _HOTTEST + (_COLDEST - _HOTTEST) * step / steps
            wrong = outside(unused, course.fewest_unused, course.most_unused)
            for leg in range(len(most)):
                wrong += outside(lengths[leg], fewest[leg], most[leg])
            if not wrong:
                break
        # The move from `origin` to `following` gives way to one from `origin` to `target`.
        draw = _below(2**48)  # one for speed: 16 bits for the slot, 2 for the kind, 30 for the cell
        slot, kind = (draw & 0xFFFF) * width >> 16, draw >> 16 & 3
        origin = holders[(draw >> 18) * (len(holders) - 2) >> 30]
        if step % _STEPS_FOR_ONE_AT_AN_END == 0:
            origin, target = head, near[after[head], slot]
            if target >= 0 and legs[target] >= 0:
                target = before[target]
            if target < 0 or target == head or not ends[0, target]:
                continue
        elif origin >= 0:
            target = near[origin, slot]
        if origin < 0 or target < 0 or target == after[origin]:
            continue
        following, leg, count = after[origin], legs[origin], 0
        penalty = _penalty(lengths[leg], fewest[leg], most[leg])

        if holders[cells[target]] < 0 or kind == _REPLACE:
            last = origin
            while target >= 0 and holders[cells[target]] < 0:
                part[count] = last = target
                holders[cells[target]], count = target, count + 1
                goes_on = count < _MOST_ADDED and _below(3) > 0
                target = near[last, _below(width)] if goes_on else -1
            for at in range(count):
                holders[cells[part[at]]] = -1
            dropped, resumed = 0, following
            while dropped < _MOST_DROPPED and not (
                count + dropped > 0 and joins(near, ends, last, resumed) and _below(4) > 0
            ):
                dropped = _MOST_DROPPED if is_anchor[cells[resumed]] else dropped + 1
                resumed = after[resumed]
            if dropped == _MOST_DROPPED:
                continue
            change = _penalty(lengths[leg] + count - dropped, fewest[leg], most[leg]) - penalty
            change += outside(unused + dropped - count, course.fewest_unused, course.most_unused)
            change -= outside(unused, course.fewest_unused, course.most_unused)
            for at in range(count):
                change -= prizes[cells[part[at]]]
            square = following
            while square != resumed:
                change, square = change + prizes[cells[square]], after[square]
            if change > 0 and np.random.random() > math.exp(-change / temperature):
                continue
            while following != resumed:
                holders[cells[following]] = legs[following] = -1
                following = after[following]
            lengths[leg] -= dropped
            unused += dropped - count
        elif legs[target] < 0 or is_anchor[cells[target]]:
            continue
        elif kind == _REVERSE:
            beyond, square = after[target], following
            if legs[target] != leg or not joins(near, ends, following, beyond):
                continue
            while square != target and not is_anchor[cells[square]]:
                square = after[square]
            if square != target:
                continue
            last = origin
            while square != origin:
                earlier = before[square]
                after[last], before[square] = square, last
                last, square = square, earlier
            following, origin = beyond, last
        else:
            is_forward = kind == _TAKE_FORWARDS
            other, square, fits = legs[target], target, False
            behind = before[target] if is_forward else after[target]
            while not fits and count < _MOST_TAKEN and not is_anchor[cells[square]]:
                if square in (origin, following):
                    break
                part[count], count = square, count + 1
                fits = joins(near, ends, square, following)
                square = after[square] if is_forward else before[square]
                fits = fits and joins(near, ends, behind, square)
            if not fits:
                continue
            change = _penalty(lengths[leg] + count, fewest[leg], most[leg]) - penalty
            change += _penalty(lengths[other] - count, fewest[other], most[other])
            change -= _penalty(lengths[other], fewest[other], most[other])
            if other != leg and np.random.random() > math.exp(-change / temperature):
                continue
            early, late = (behind, square) if is_forward else (square, behind)
            after[early], before[late] = late, early
            lengths[other] -= count

        for at in range(count):
            square = part[at]
            after[origin], before[square] = square, origin
            legs[square], holders[cells[square]], origin = leg, square, square
        after[origin], before[following] = following, origin
        lengths[leg] += count

    walk = np.full(len(holders) - unused, head)
    for at in range(1, len(walk)):
        walk[at] = after[walk[at - 1]]
    return walk, cost_of(course, walk), step
