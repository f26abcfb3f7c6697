"""One step of a frontier, compiled. A state is one word, and its count follows it in limbs.

Each slot has a field in the word. Of a strand's two ends, only the higher slot names the other, so
low slots need few bits. An open end that no slot names leads to an end of the tour.

The states are shared out among several tables, by their hash. `post_successors` puts new states in
the mailbox of their table, and `deliver` adds them to it, so no two threads write to one place.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from tourwright.models.core.compiling import compiled, compiled_once, ones
from tourwright.models.core.kernel_types import (
    Ints1,
    Ints2,
    Ints3,
)

States: TypeAlias = Ints2  # [state, word or limb]; a free row of a table is all zeros
Mail: TypeAlias = Ints3  # [table, state, word or limb]

UNTOUCHED, PASSED, OPEN, PAIRED = 0, 1, 2, 3  # a field; PAIRED + s is an end whose mate is slot s
TOUR_END, OWN_STRAND, NOTHING = -1, -2, -3  # a side of a square that is no move to a later slot
LIMB_BITS = 62
_LIMB = 2**LIMB_BITS - 1
_IN_USE = -(2**63)  # the sign bit, so that no state is zero
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_BATCH = 256  # states whose rows are fetched together, so that the waits for memory overlap


class SquareStep(NamedTuple):
    """All that the kernel knows of the square that leaves the frontier. Sets of slots are bits."""

    shifts: Ints1  # where each field begins: the slots, the ends used, the missed, and the last bit
    slot: int
    choices: Ints2  # [choice, (side, side, their slots, ends used, missed)]
    first_choice: Ints1  # of an untouched square, of a passed one, of an open one; and their end
    no_move_left: int  # slots
    one_move_left: int
    hemmed_in: Ints2  # [later square, (its slot, its neighbours' slots, its other neighbours)]
    free_ends: int
    missing: int
    is_cycle: bool
    later_squares: int  # -1 if no tour may end here
    must_be_passed: int  # slots
    salt: int  # so that the order of one step's tables says nothing of the next's


@compiled
def _field(shifts: Ints1, state: int, slot: int) -> int:
    return int(state >> shifts[slot] & (1 << shifts[slot + 1] - shifts[slot]) - 1)


@compiled
def _with(shifts: Ints1, state: int, slot: int, value: int) -> int:
    return int(state ^ (_field(shifts, state, slot) ^ value) << shifts[slot])


@compiled
def _read_mates(shifts: Ints1, state: int, mates: Ints1) -> tuple[int, int]:
    """Fill in the other end of each open strand, and return the untouched and the passed slots.

    An untouched square is a strand by itself. The last entries take the writes that mean nothing,
    which is quicker than a branch.
    """
    untouched = passed = 0
    for slot in range(len(shifts) - 3):
        field = _field(shifts, state, slot)
        untouched |= (field == UNTOUCHED) << slot
        passed |= (field == PASSED) << slot
        mates[field - PAIRED] = slot
        mates[slot] = slot if field == UNTOUCHED else field - PAIRED
    return untouched, passed


@compiled
def _linked(shifts: Ints1, state: int, a: int, b: int) -> int:
    """Two slots, or a slot and an end of the tour, as the ends of one strand."""
    low, high = min(a, b), max(a, b)
    if low == TOUR_END:
        return _with(shifts, state, high, OPEN)
    return _with(shifts, _with(shifts, state, low, OPEN), high, PAIRED + low)


@compiled
def _hashed(state: int, salt: int, places: int) -> int:
    mixed = np.uint64(state + salt) * _SCRAMBLE
    mixed = (mixed ^ mixed >> _HALF) * _SCRAMBLE
    return int(np.int64((mixed >> _HALF) * np.uint64(places) >> _HALF))


@compiled
def _add(target: States, row: int, source: States, origin: int) -> None:
    carry = 0
    for limb in range(1, source.shape[1]):
        total = target[row, limb] + source[origin, limb] + carry
        target[row, limb], carry = total & _LIMB, total >> LIMB_BITS


@compiled
def _lacking(hemmed_in: Ints2, untouched: int, passed: int) -> int:
    """The moves that squares cannot have, because their neighbours are passed."""
    lacking = 0
    for square in range(len(hemmed_in)):
        own, near, others = hemmed_in[square, 0], hemmed_in[square, 1], hemmed_in[square, 2]
        needs = 2 - ((own & ~untouched) != 0) - ((own & passed) != 0)
        lacking += max(needs - ones(near & ~passed) - others, 0)
    return lacking


@compiled_once
def post_successors(
    step: SquareStep, states: States, mail: Mail, posted: Ints1, tours: States
) -> int:
    """Whole tours go to `tours`. Returns how many states it did before a mailbox was full."""
    shifts, own, choices, first_choice = step.shifts, step.slot, step.choices, step.first_choice
    hemmed_in, slots = step.hemmed_in, len(shifts) - 3
    mates = np.empty(slots + PAIRED, dtype=np.int64)
    fullest = posted.max()
    for origin in range(len(states)):
        if fullest + len(choices) > mail.shape[1]:
            return origin
        before = states[origin, 0]
        was_untouched, was_passed = _read_mates(shifts, before, mates)
        kind, far = min(_field(shifts, before, own), OPEN), mates[own]
        # A later square may take the slot at once.
        mates[own], before = own, _with(shifts, before, own, UNTOUCHED)
        was_untouched, was_passed = was_untouched | 1 << own, was_passed & ~(1 << own)
        had_ends, had_missed = _field(shifts, before, slots), _field(shifts, before, slots + 1)
        for choice in range(first_choice[kind], first_choice[kind + 1]):
            a, b, joined = choices[choice, 0], choices[choice, 1], choices[choice, 2]
            ends, missed = had_ends + choices[choice, 3], had_missed + choices[choice, 4]
            untouched, passed = was_untouched & ~joined, was_passed | joined & ~was_untouched
            excuses = step.free_ends - ends + 2 * (step.missing - missed)
            lacking = ones(step.no_move_left & ~passed)
            lacking += ones((step.no_move_left | step.one_move_left) & untouched)
            is_too_many = (ends > step.free_ends) | (missed > step.missing)
            if (was_passed & joined != 0) | is_too_many | (lacking > excuses):
                continue
            state = _with(shifts, _with(shifts, before, slots, ends), slots + 1, missed)
            if a != NOTHING:
                end_a = far if a == OWN_STRAND else mates[a]
                end_b = TOUR_END if b == TOUR_END else mates[b]
                closes = b >= 0 and end_a == b
                if closes or end_a == end_b == TOUR_END:
                    is_alone = (untouched | passed) + 1 == 1 << slots
                    is_long = missed + step.later_squares - ones(passed) == step.missing
                    may_end = step.later_squares >= 0 and not step.must_be_passed & ~passed
                    if closes == step.is_cycle and is_alone and is_long and may_end:
                        _add(tours, 0, states, origin)
                    continue
                for side in (a, b):
                    if side >= 0:
                        state = _with(shifts, state, side, PASSED)
                state = _linked(shifts, state, end_a, end_b)
            if _lacking(hemmed_in, untouched, passed) <= excuses:
                box = _hashed(state, ~step.salt, len(mail))
                mail[box, posted[box], 0] = state | _IN_USE
                for limb in range(1, states.shape[1]):
                    mail[box, posted[box], limb] = states[origin, limb]
                posted[box] += 1
                fullest = max(fullest, posted[box])
    return len(states)


@compiled_once
def deliver(states: States, table: States, salt: int) -> int:
    """Add them to a table that has room for all. Returns how many were new to it."""
    rows, fetched, new = len(table), np.empty((_BATCH, 2), dtype=np.int64), 0
    for first in range(0, len(states), _BATCH):
        count = min(_BATCH, len(states) - first)
        for index in range(count):
            fetched[index, 0] = row = _hashed(states[first + index, 0], salt, rows)
            fetched[index, 1] = table[row, 0]
        for index in range(count):
            state, row = states[first + index, 0], fetched[index, 0]
            while table[row, 0] != 0 and table[row, 0] != state:
                row = row + 1 if row + 1 < rows else 0
            new += table[row, 0] == 0
            table[row, 0] = state
            _add(table, row, states, first + index)
    return new


@compiled_once
def compact(table: States) -> int:
    """Move the rows in use to the front, and say how many they are."""
    kept = 0
    for row in range(len(table)):
        is_used = table[row, 0] != 0
        for word in range(table.shape[1]):
            table[kept, word] = table[row, word]
        kept += is_used
    return kept


@compiled_once
def mirror(shifts: Ints1, states: States, image: Ints1) -> None:
    """Write each state as the lower of itself and its image, which has as many ways to finish."""
    slots = len(shifts) - 3
    mates = np.empty(slots + PAIRED, dtype=np.int64)
    for row in range(len(states)):
        state = states[row, 0]
        _, passed = _read_mates(shifts, state, mates)
        moved = state >> shifts[slots] << shifts[slots]
        for slot in range(slots):
            if passed >> slot & 1:
                moved = _with(shifts, moved, image[slot], PASSED)
            elif mates[slot] < slot:
                other = TOUR_END if mates[slot] == TOUR_END else image[mates[slot]]
                moved = _linked(shifts, moved, image[slot], other)
        states[row, 0] = min(state, moved)
