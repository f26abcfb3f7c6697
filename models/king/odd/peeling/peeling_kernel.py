"""One step of the beam search, compiled.

The squares that are left are those visited before the king's. So one of them may be taken when it
has an odd number of neighbours among the others.
"""

import numpy as np

from tourwright.models.core.compiling import compiled, compiled_once, ones
from tourwright.models.core.kernel_types import Bools1, Bytes2, Floats1, Floats2, Ints1, Ints2
from tourwright.models.king.odd.peeling.costs import KING
from tourwright.models.king.odd.peeling.grid import (
    CODE,
    ENTRANCES,
    KIND,
    NEXT_WAYPOINT,
    REQUIRED,
    STEP,
)
from tourwright.models.king.odd.peeling.patterns import DIRECTIONS, PART_OF

# A window is the 5x5 squares round one, as 25 bits.
_SHIFTS = DIRECTIONS @ (5, 1)
_RING = 0b00111_00101_00111
_PATTERN_OF_RING = (np.arange(_RING + 1)[:, None] >> (_SHIFTS + 6) & 1) @ (1 << np.arange(8))


@compiled
def _has(left: Bytes2, state: int, square: int) -> bool:
    return bool(left[state, square >> 3] >> (square & 7) & 1)


@compiled
def _window(left: Bytes2, state: int, square: int, stride: int) -> int:
    window = np.int64(0)
    for row in range(5):
        first = square + (row - 2) * stride - 2
        two_bytes = np.int64(left[state, first >> 3]) | np.int64(left[state, (first >> 3) + 1]) << 8
        window |= (two_bytes >> (first & 7) & 31) << 5 * row
    return int(window)


@compiled
def _pattern(window: int, shift: int) -> int:
    return int(_PATTERN_OF_RING[window >> (6 + shift) & _RING])


@compiled
def _stays_joined(left: Bytes2, state: int, taken: int, around: int, offsets: Ints1) -> bool:
    """Walk once along the outline that passes the square just taken. It must meet all round it."""
    direction = 0
    while not around >> direction & 1:
        direction += 1
    apart = around & ~PART_OF[around, direction]
    here, outside = taken + offsets[direction], direction + 4 + direction % 2
    first_move = (0, 0)
    while apart:
        turn = 1
        while turn < 8 and not _has(left, state, here + offsets[(outside + turn) % 8]):
            turn += 1
        onward = (outside + turn) % 8
        if turn == 8 or (here, onward) == first_move:
            return False
        first_move = first_move if first_move[0] else (here, onward)
        here, outside = here + offsets[onward], onward + 6 - onward % 2
        for direction in range(8):
            if here == taken + offsets[direction]:
                apart &= ~PART_OF[around, direction]
    return True


@compiled_once
def list_moves(
    grid: Ints2,
    left: Bytes2,
    kings: Ints1,
    keys: Ints1,
    costs: Floats1,
    step: int,
    offsets: Ints1,
    of_a_pattern: Floats2,
    of_a_square: Floats1,
    of_the_king: Floats1,
    seen: Ints1,
    moves: Ints2,
    prices: Floats2,
) -> int:
    """Each way to take the square of that step, and returns how many there are.

    `moves` gets the state and the square. `prices` gets the cost after it, without the king's part
    and with it. Of moves that lead to the same state, `seen` lets one through.
    """
    stride, count = offsets[4], 0
    for state, king in enumerate(kings):
        ways = _pattern(_window(left, state, king, stride), 0)
        required = ways & grid[REQUIRED, king]
        if required:
            ways = required if ones(required) == 1 else 0
        ways &= grid[ENTRANCES, king]
        for direction in range(8):
            square = king + offsets[direction]
            if not ways >> direction & 1 or of_the_king[square] == np.inf:
                continue
            if 0 < grid[STEP, square] < step or _has(left, state, grid[NEXT_WAYPOINT, square]):
                continue
            window = _window(left, state, square, stride)
            around = _pattern(window, 0)
            key = keys[state] ^ grid[CODE, square] ^ grid[CODE, square] >> 1
            if (step > 1 and ones(around) % 2 == 0) or seen[key & len(seen) - 1] == key:
                continue
            seen[key & len(seen) - 1] = key
            cost = costs[state] - of_a_square[square] - of_a_pattern[grid[KIND, square], around]
            for side in range(8):
                if around >> side & 1:
                    kind, before = (
                        grid[KIND, square + offsets[side]],
                        _pattern(window, _SHIFTS[side]),
                    )
                    after = before ^ 1 << (side + 4) % 8
                    cost += of_a_pattern[kind, after] - of_a_pattern[kind, before]
            moves[0, count], moves[1, count], prices[0, count] = state, square, cost
            prices[1, count] = cost + of_a_pattern[KING, around] + of_the_king[square]
            count += 1
    return count


@compiled_once
def take(left: Bytes2, squares: Ints1, offsets: Ints1, is_joined: Bools1) -> None:
    """Takes a square from each state, and says whether those left still hang together."""
    for state, square in enumerate(squares):
        left[state, square >> 3] ^= 1 << (square & 7)
        around = _pattern(_window(left, state, square, offsets[4]), 0)
        is_joined[state] = not around or _stays_joined(left, state, square, around, offsets)
