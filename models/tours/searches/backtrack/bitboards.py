"""Sets of up to 128 squares, as two machine words, for compiled code."""

from collections.abc import Iterable
from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tourwright.models.core.compiling import compiled, ones

Bits: TypeAlias = tuple[np.uint64, np.uint64]
Words: TypeAlias = Annotated[NDArray[np.uint64], "uint64", 2]  # a row is the two words of a set

_ZERO, _ONE = np.uint64(0), np.uint64(1)
NONE: Bits = (_ZERO, _ZERO)


def words(sets: Iterable[Iterable[int]]) -> Words:
    """A row for each set."""
    numbers = (sum(1 << square for square in squares) for squares in sets)
    return np.array([(n % 2**64, n >> 64) for n in numbers], dtype=np.uint64).reshape(-1, 2)


@compiled
def load(table: Words, row: int) -> Bits:
    return table[row, 0], table[row, 1]


@compiled
def store(table: Words, row: int, squares: Bits) -> None:
    table[row, 0], table[row, 1] = squares


@compiled
def single(square: int) -> Bits:
    bit = _ONE << np.uint64(square & 63)
    return (bit, _ZERO) if square < 64 else (_ZERO, bit)


@compiled
def both(a: Bits, b: Bits) -> Bits:
    return a[0] & b[0], a[1] & b[1]


@compiled
def either(a: Bits, b: Bits) -> Bits:
    return a[0] | b[0], a[1] | b[1]


@compiled
def without(a: Bits, b: Bits) -> Bits:
    return a[0] & ~b[0], a[1] & ~b[1]


@compiled
def is_empty(squares: Bits) -> bool:
    return bool(squares[0] | squares[1] == _ZERO)


@compiled
def size(squares: Bits) -> int:
    return ones(squares[0]) + ones(squares[1])


@compiled
def take_lowest(squares: Bits) -> tuple[int, Bits]:
    """The lowest square, and the others."""
    low, high = squares
    if low:
        return ones(~low & (low - _ONE)), (low & (low - _ONE), high)
    return 64 + ones(~high & (high - _ONE)), (low, high & (high - _ONE))
