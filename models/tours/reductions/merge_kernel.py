"""The compiled loops that merge two tables of states.

A state says how paths meet up to 15 vertices, in four bits for each place: the place itself if no
edge is taken there, FULL if two are, and otherwise the place at the other end of its path.

Its degrees are a second word. Bit p is set if place p has an edge, and bit p + 16 if it has two.
"""

from tourwright.models.core.compiling import compiled, compiled_once
from tourwright.models.core.kernel_types import Ints1, Ints2

PLACES = FULL = 15
SECOND = 16  # from the bit for a place's first edge to the bit for its second
STATE, DEGREES, LEFT, RIGHT = range(4)  # the columns of a table; the last two are its halves' rows
OPEN, CLOSED, TOO_MANY = range(3)
_FIRSTS = (1 << SECOND) - 1
_UNTOUCHED = 0xEDCBA9876543210
_SCRAMBLE = 0x2545F4914F6CDD1D


@compiled
def _mate(state: int, place: int) -> int:
    return state >> 4 * place & 15


@compiled
def _with_mate(state: int, place: int, mate: int) -> int:
    return state & ~(15 << 4 * place) | mate << 4 * place


@compiled_once
def move(table: Ints2, places: Ints1, moved: Ints2) -> None:
    """Write each state and its degrees with new places. Those not listed are forgotten."""
    for row in range(len(table)):
        state, degrees = _UNTOUCHED, 0
        for old in range(len(places)):
            new, mate = places[old], _mate(table[row, STATE], old)
            if mate != old:
                state = _with_mate(state, new, FULL if mate == FULL else places[mate])
                degrees |= 1 << new | (mate == FULL) << new + SECOND
        moved[STATE, row], moved[DEGREES, row] = state, degrees


@compiled
def _overlaid(state: int, other: int, width: int) -> tuple[int, int]:
    """The paths of both, and the number of cycles that they close."""
    cycles = 0
    for p in range(width):
        q = _mate(other, p)
        if q == FULL:
            state |= FULL << 4 * p
        elif q > p:
            far_p, far_q = _mate(state, p), _mate(state, q)
            state |= FULL << 4 * p | FULL << 4 * q
            if far_p == q:
                cycles += 1
            else:
                state = _with_mate(_with_mate(state, far_p, far_q), far_q, far_p)
    return state, cycles


@compiled_once
def combine(
    left: Ints2,
    right: Ints2,
    width: int,
    needed: int,
    allowed: int,
    may_close: bool,
    table: Ints2,
    seen: Ints1,
) -> tuple[int, int]:
    """Fill the table with each state that two rows make, with degrees within the bounds.

    `seen` is an empty hash table, whose length is a power of two. Returns the outcome and the
    number of rows. If two rows close one cycle through every place, they are the only row.
    """
    rows, all_full = 0, ((1 << width) - 1) * (1 + (1 << SECOND))
    for i in range(left.shape[1]):
        a = left[DEGREES, i]
        overfills = a >> SECOND | (a & _FIRSTS) << SECOND
        for j in range(right.shape[1]):
            b = right[DEGREES, j]
            degrees = a | b | (a & b & _FIRSTS) << SECOND
            if b & overfills | needed & ~degrees | degrees & ~allowed:
                continue
            state, cycles = _overlaid(left[STATE, i], right[STATE, j], width)
            if cycles == 1 and may_close and degrees == all_full:
                table[0, LEFT], table[0, RIGHT] = i, j
                return CLOSED, 1
            if cycles:
                continue
            slot = (state ^ state >> 29) * _SCRAMBLE >> 40 & len(seen) - 1
            while seen[slot] and seen[slot] != state:
                slot = slot + 1 & len(seen) - 1
            if seen[slot]:
                continue
            if rows == len(table):
                return TOO_MANY, rows
            seen[slot] = table[rows, STATE] = state
            table[rows, DEGREES], table[rows, LEFT], table[rows, RIGHT] = degrees, i, j
            rows += 1
    return OPEN, rows


@compiled
def _completions(state: int, degrees: int) -> int:
    """A bit for each pairing in the basis: whether it closes the state's paths into one cycle.

    With the ends in groups as 0 | 1 2 | 3 4 | ... | last, the basis has the pairings that link
    each group to the next. A bit of its number says which of a group's two ends links backwards.
    """
    ends, count = 0, 0
    for place in range(PLACES):
        if (degrees & ~degrees >> SECOND) >> place & 1:
            ends, count = ends | place << 4 * count, count + 1
    first, last, bits = ends & 15, _mate(ends, count - 1), 0
    for number in range(1 << count // 2 - 1):
        pairing, loose = 0, first
        for group in range(count // 2 - 1):
            swapped = number >> group & 1
            back = _mate(ends, 2 * group + 1 + swapped)
            pairing |= back << 4 * loose | loose << 4 * back
            loose = _mate(ends, 2 * group + 2 - swapped)
        pairing |= last << 4 * loose | loose << 4 * last
        at, passed = _mate(pairing, _mate(state, first)), 2
        while at != first:
            at, passed = _mate(pairing, _mate(state, at)), passed + 2
        bits |= (passed == count) << number
    return bits


@compiled_once
def thin(table: Ints2, order: Ints1, basis: Ints1) -> tuple[int, int, int]:
    """Keep, of states with equal degrees, those whose completions are independent modulo 2.

    If a state is a sum of others, whatever completes it completes an odd number of those. So of
    the pairings of 2k ends 2^(k-1) are enough (Cygan, Kratsch and Nederlof, 2013).

    `order` lists the rows by their degrees, and those that are kept move to its front. Returns
    their number, the degrees that all have, and the degrees that some have.
    """
    kept, rank, in_all, in_some, previous = 0, 0, -1, 0, -1
    for at in range(len(order)):
        row = order[at]
        degrees = table[row, DEGREES]
        if degrees != previous:
            rank, previous = 0, degrees
            in_all, in_some = in_all & degrees, in_some | degrees
        if rank or (at + 2 < len(order) and table[order[at + 2], DEGREES] == degrees):
            bits = _completions(table[row, STATE], degrees)
            for earlier in range(rank):
                if bits & basis[earlier] & -basis[earlier]:
                    bits ^= basis[earlier]
            if not bits:
                continue
            basis[rank], rank = bits, rank + 1
        order[kept], kept = row, kept + 1
    return kept, in_all, in_some
