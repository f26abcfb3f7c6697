"""Sets of up to 128 squares, as two machine words, for compiled code."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numba import njit, types
from numba.extending import intrinsic
from numpy.typing import NDArray

Bits: TypeAlias = tuple[np.uint64, np.uint64]
Words: TypeAlias = NDArray[np.uint64]  # its last axis has the two words of a set

_ZERO, _ONE = np.uint64(0), np.uint64(1)
NONE: Bits = (_ZERO, _ZERO)


def words(sets: Iterable[Iterable[int]]) -> Words:
    """A row for each set."""
    numbers = (sum(1 << square for square in squares) for squares in sets)
    return np.array([(n % 2**64, n >> 64) for n in numbers], dtype=np.uint64).reshape(-1, 2)


@intrinsic
def _ones(context: Any, word: Any) -> Any:
    """The processor's own count of bits, which Numba does not offer."""
    return types.int64(word), lambda context, builder, signature, values: builder.ctpop(values[0])


@njit
def load(table: Words, row: int) -> Bits:
    return table[row, 0], table[row, 1]


@njit
def store(table: Words, row: int, squares: Bits) -> None:
    table[row, 0], table[row, 1] = squares


@njit
def single(square: int) -> Bits:
    bit = _ONE << np.uint64(square & 63)
    return (bit, _ZERO) if square < 64 else (_ZERO, bit)


@njit
def both(a: Bits, b: Bits) -> Bits:
    return a[0] & b[0], a[1] & b[1]


@njit
def either(a: Bits, b: Bits) -> Bits:
    return a[0] | b[0], a[1] | b[1]


@njit
def without(a: Bits, b: Bits) -> Bits:
    return a[0] & ~b[0], a[1] & ~b[1]


@njit
def is_empty(squares: Bits) -> bool:
    return bool(squares[0] | squares[1] == _ZERO)


@njit
def size(squares: Bits) -> int:
    return int(_ones(squares[0]) + _ones(squares[1]))


@njit
def take_lowest(squares: Bits) -> tuple[int, Bits]:
    """The lowest square, and the others."""
    low, high = squares
    if low:
        return int(_ones(~low & (low - _ONE))), (low & (low - _ONE), high)
    return 64 + int(_ones(~high & (high - _ONE))), (low, high & (high - _ONE))
