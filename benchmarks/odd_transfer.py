"""Odd king tours counted by a transfer matrix, with no solver and no code of Tourwright's.

The squares are added one at a time, column by column. The frontier is those that still have a
neighbour to come. A state says all that the rest of the board needs to know:

- the order in which the tour visits the frontier's squares;
- for each of them, whether it has so far an odd number of neighbours before it;
- for each gap in that order, and before and after it, whether it is open. Squares yet to come
  fill an open gap. A closed gap is empty, or holds only squares behind the frontier;
- whether a square has been left out.

A new square is left out, or goes into an open gap and splits it in two. Either part may close, by
a move to the square beside it or by an end of the tour. A tour determines each of these choices,
so it is counted once.

The states multiply with each column, so two halves that share a column, the seam, are counted
apart. No move jumps the seam, so each of its gaps is filled from one side, or is empty. The left
half closes the empty ones.
"""

import numpy as np
from numba import njit

# A state is an integer. From its lowest bit: "a square is left out", "the first gap is open", and
# then a field for each square in order: "the gap after it is open", "odd", and its age. The newest
# square has age 1, and age 0 stands for an end of the tour.
LEFT_OUT, FIRST_GAP, HEAD = 1, 2, 2
OPEN, ODD, AGE = 1, 2, 4
WIDTH, FIELD = 6, 63
MOST_ROWS = 8  # more would take too much memory


def count(rows, columns, missing):
    """The directed odd tours that miss exactly `missing` squares, which is 0 or 1."""
    rows, columns = sorted((rows, columns))
    if not (2 <= rows <= MOST_ROWS and missing in (0, 1)):
        raise ValueError(f"it takes a shorter side of 2 to {MOST_ROWS}, and 0 or 1 missing")
    left = np.array([FIRST_GAP]), np.array([1])
    for column in range(columns // 2 + 1):
        if column == (columns - 1) // 2:  # seen in a mirror, the right half begins as the left does
            right = with_a_column(*left, rows, column, missing, is_right_seam=True)
        left = with_a_column(*left, rows, column, missing)
    _, i, j = np.intersect1d(left[0], partners(right[0], rows, missing), return_indices=True)
    return sum(a * b for a, b in zip(left[1][i].tolist(), right[1][j].tolist(), strict=True))


def with_a_column(states, ways, rows, column, missing, is_right_seam=False):
    squares = [(r, c) for c in range(column + 2) for r in range(rows)]
    for index in range(column * rows, (column + 1) * rows):
        # For each age: is it beside the new square, may the two be joined, what is still to come?
        touches, joins, to_come = np.zeros((3, rows + 3), dtype=np.int64)
        joins[0] = not is_right_seam
        for age, old in enumerate(squares[index::-1][: rows + 2], 1):
            touches[age] = are_neighbours(old, squares[index])
            joins[age] = touches[age] and not (is_right_seam and old[1] == column)
            to_come[age] = sum(are_neighbours(old, later) for later in squares[index + 1 :])
        states, ways = merged(*with_a_square(states, ways, missing, touches, joins, to_come))
    return states, ways


def are_neighbours(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


def merged(states, ways):
    if ways.sum(dtype=float) > 2**62:
        raise OverflowError("the count may not fit 64 bits")
    order = states.argsort()
    states = states[order]
    starts = np.flatnonzero(np.diff(states, prepend=-1))
    return states[starts], np.add.reduceat(ways[order], starts)


@njit
def with_a_square(states, ways, missing, touches, joins, to_come):
    """Every successor of each state, and its number of ways."""
    found, found_ways = [], []
    old, new = np.zeros(MOST_ROWS + 3, np.int64), np.zeros(MOST_ROWS + 3, np.int64)
    for index, state in enumerate(states):
        size, left_out = unpack(state, old), state & LEFT_OUT
        for i in range(1, size + 1):
            old[i] += AGE
        successor = packed(old, size, to_come) if missing and not left_out else -1
        if successor >= 0:
            found.append(successor | LEFT_OUT)
            found_ways.append(ways[index])
        for gap in range(size + 1):
            if not old[gap] & OPEN:
                continue
            odd = 0
            for i in range(size + 1):
                flip = ODD * touches[old[i] // AGE]
                if i <= gap:
                    new[i], odd = old[i], odd ^ flip
                else:
                    new[i + 1] = old[i] ^ flip
            for before, after in ((0, 0), (0, OPEN), (OPEN, 0), (OPEN, OPEN)):
                if not (before or joins[old[gap] // AGE]):
                    continue
                if not (after or joins[old[gap + 1] // AGE]):
                    continue
                is_first = gap == 0 and not before  # the rule excuses it, so it passes for odd
                new[gap] = old[gap] & ~OPEN | before
                new[gap + 1] = AGE | (ODD if is_first else odd) | after
                successor = packed(new, size + 1, to_come)
                if successor >= 0:
                    found.append(successor | left_out)
                    found_ways.append(ways[index])
    return np.array(found), np.array(found_ways)


@njit
def unpack(state, fields):
    """Write the squares' fields between the two ends', and return how many there are."""
    fields[0], size, rest = OPEN if state & FIRST_GAP else 0, 0, state >> HEAD
    while rest:
        size += 1
        fields[size], rest = rest & FIELD, rest >> WIDTH
    fields[size + 1] = 0
    return size


@njit
def packed(fields, size, to_come):
    """The state, without the squares that leave the frontier; or -1 if no tour can follow."""
    state, shift = FIRST_GAP if fields[0] & OPEN else 0, HEAD
    may_gain = 0  # whether a square to come can be visited before this one
    for i in range(1, size + 1):
        neighbours = to_come[fields[i] // AGE]
        may_gain |= fields[i - 1] & OPEN
        if (fields[i - 1] & OPEN) + (fields[i] & OPEN) > neighbours:
            return -1
        if not (fields[i] & ODD or (may_gain and neighbours)):
            return -1
        if neighbours:
            state, shift = state | fields[i] << shift, shift + WIDTH
    return state


@njit
def partners(states, rows, missing):
    """For each state of the right half, the one state of the left half that completes it.

    That has the same order and the opposite gaps. Both halves have counted the seam's own
    neighbour pairs, and a square left out of the seam.
    """
    found, fields = np.empty_like(states), np.zeros(MOST_ROWS + 3, np.int64)
    for index, state in enumerate(states):
        size = unpack(state, fields)
        partner = ~state & FIRST_GAP | missing - (state & LEFT_OUT) + (rows - size)
        for i in range(1, size + 1):
            field = fields[i] ^ OPEN ^ ODD
            for earlier in fields[1:i]:
                if abs(earlier // AGE - field // AGE) == 1:
                    field ^= ODD
            partner |= field << HEAD + WIDTH * (i - 1)
        found[index] = partner
    return found
