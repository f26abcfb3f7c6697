"""The compiled search. It knows only tables, and can pause between any two positions.

A position is the visited set and the present square. The search leaves one out if it has been
there, or in its mirror image; if too few squares are in reach; or if those cannot pay their tolls
(see `bounds.tolls`).
"""

from typing import NamedTuple

import numpy as np

from tourwright.models.core.compiling import compiled, compiled_once, exchange, release
from tourwright.models.core.kernel_types import Bools2, Ints1, Ints2
from tourwright.models.tours.searches.backtrack.bitboards import (
    NONE,
    Bits,
    Words,
    both,
    either,
    is_empty,
    load,
    single,
    size,
    store,
    take_lowest,
    without,
)

_SCRAMBLE = (np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9))
_HALF = np.uint64(32)
_LOCKED = np.uint64(2**64 - 1)


class Tables(NamedTuple):
    around: Words  # [square]: its neighbours
    moves: Words  # [square]: where the piece may go from it
    may_stand: Words  # [step]
    may_find: Bools2  # [step, visited neighbours]
    most_found: int  # a square with so many is visited next or never; 0 if there is no such number
    may_end: Bits
    images: Ints2  # [symmetry, square], the identity first
    foursomes: Words  # [4 * square + corner]: the three other squares; no rows if there are none
    toll: int  # the least that a step pays, from the third on
    last_toll: int  # the least that the last one pays


class Stack(NamedTuple):
    """A row for each step so far. Row 0 is the empty board."""

    path: Ints1
    untried: Words  # the next squares
    visited: Words  # [step * symmetries + symmetry]
    in_reach: Words
    tolls_left: Ints1  # the tolls that the squares in reach would pay between them


@compiled
def _toll(around: Words, foursomes: Words, square: int, earlier: Bits) -> int:
    """dN - 2 dF."""
    toll = size(both(load(around, square), earlier))
    for corner in range(4 if len(foursomes) else 0):
        others = load(foursomes, 4 * square + corner)
        toll -= 2 * (size(both(others, earlier)) == 3)
    return toll


@compiled
def _flood(moves: Words, origins: Bits, free: Bits) -> Bits:
    reached = waiting = origins
    while not is_empty(waiting):
        near = NONE
        while not is_empty(waiting):
            square, waiting = take_lowest(waiting)
            near = either(near, load(moves, square))
        waiting = without(both(near, free), reached)
        reached = either(reached, waiting)
        if reached == free:
            break
    return reached


@compiled
def _hash(squares: Bits) -> int:
    mixed = squares[0] ^ squares[1] * _SCRAMBLE[1]
    for factor in _SCRAMBLE:
        mixed = (mixed ^ mixed >> _HALF) * factor
    return int(np.int64(mixed >> _HALF))


@compiled
def remember(seen: Words, visited: Bits, square: int) -> bool:
    """False if the position is there already. A newer one may push it out, and cost only time.

    One visited set has another row for each square, so the set alone says exactly what a row holds.
    Threads share the rows, so its second word locks a row: halves of two sets must never mix.
    """
    row = (_hash(visited) + square) & (len(seen) - 1)
    high = exchange(seen, row, 1, _LOCKED)
    if high == _LOCKED:
        return True
    is_new = (seen[row, 0], high) != visited
    seen[row, 0] = visited[0]
    release(seen, row, 1, visited[1])
    return is_new


@compiled_once
def copy_positions(seen: Words, larger: Words, share: int, shares: int) -> None:
    for row in range(len(seen) * share // shares, len(seen) * (share + 1) // shares):
        visited = load(seen, row)
        if not is_empty(visited):
            remember(larger, visited, (row - _hash(visited)) & (len(seen) - 1))


@compiled_once
def advance(
    tables: Tables, stack: Stack, seen: Words, step: int, wanted: int, positions: int
) -> tuple[int, int, int, bool]:
    """Search on from `step`, until a tour has `wanted` squares or so many positions are tried.

    Returns the step reached, which is -1 at the end; the positions tried and remembered; and
    whether the path so far is such a tour.
    """
    around, moves, may_stand, may_find, most_found, may_end, images, foursomes = tables[:-2]
    toll, last_toll = tables[-2:]
    path, untried, visited, in_reach, tolls_left = stack
    symmetries, tried, remembered = len(images), 0, 0
    while step >= 0 and tried < positions:
        if is_empty(load(untried, step)):
            step -= 1
            continue
        square, others = take_lowest(load(untried, step))
        store(untried, step, others)
        step, tried = step + 1, tried + 1
        path[step] = square
        here = either(load(visited, (step - 1) * symmetries), single(square))
        free = without(load(in_reach, step - 1), here)
        left = tolls_left[step - 1] - _toll(around, foursomes, square, here)

        onward, near = NONE, both(both(load(moves, square), free), load(may_stand, step + 1))
        while not is_empty(near):
            target, near = take_lowest(near)
            if may_find[step + 1, size(both(load(around, target), here))]:
                onward = either(onward, single(target))

        used_up = NONE
        near = both(load(around, square), free) if most_found else NONE
        while not is_empty(near):
            target, near = take_lowest(near)
            if size(both(load(around, target), here)) >= most_found:
                used_up = either(used_up, single(target))
        free = without(free, used_up)

        # Most steps are forced, and only a choice is worth the time of the tests.
        is_choice = size(onward) > 1
        if is_choice:
            lost = without(free, _flood(moves, onward, free))
            while not is_empty(lost):
                target, lost = take_lowest(lost)
                free = without(free, single(target))
                left -= _toll(around, foursomes, target, either(here, free))
            needed = wanted - step
            is_too_dear = step >= 2 and left < toll * (needed - 1) + last_toll
            in_all = size(free) + (not is_empty(both(onward, used_up)))
            if in_all < needed or is_too_dear or is_empty(both(either(free, onward), may_end)):
                onward = NONE

        if not is_empty(onward):
            lowest = (here, square)
            for symmetry in range(symmetries):
                image = images[symmetry, square]
                moved = either(load(visited, (step - 1) * symmetries + symmetry), single(image))
                store(visited, step * symmetries + symmetry, moved)
                if (moved, image) < lowest:
                    lowest = (moved, image)
            if is_choice and remember(seen, lowest[0], lowest[1]):
                remembered += 1
            elif is_choice:
                onward = NONE

        store(untried, step, onward)
        store(in_reach, step, free)
        tolls_left[step] = left
        if step >= wanted and not is_empty(both(single(square), may_end)):
            return step, tried, remembered, True
    return step, tried, remembered, False
