"""The longest even king tours of a narrow strip, at every length, by a transfer matrix.

Squares are decided down each column in turn. A state lists, in the order of the tour, the visited
squares that still have an undecided neighbour, with a gap wherever undecided squares are to come.
The first square finds no visited neighbour and the second finds one, so a tour is even exactly if
at most one of its squares finds an odd number.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np

from tourwright.models.problem.board import Ints

# A square is 2 * age + parity: how many squares were decided after it, and whether it has so far
# found an odd number.
VisitingOrder: TypeAlias = tuple[int, ...]
_GAP = -1
_PERIOD = 2  # columns
GAINS = {1: 0, 2: 0, 3: 4, 4: 6}  # by rows: a guess at what two columns add, which `strip` proves
_UNREACHED = -(10**9)


class State(NamedTuple):
    order: VisitingOrder
    odd_squares: int  # among those that have left the order


def _placed(order: VisitingOrder, neighbours: set[int]) -> Iterator[VisitingOrder]:
    """A new square goes into a gap. On each side the gap stays, or a move or an end closes it."""
    is_near = [square >> 1 in neighbours for square in order]
    for at in (at for at, square in enumerate(order) if square == _GAP):
        before, parity = order[:at], sum(is_near[:at]) % 2
        after = tuple(square ^ near for square, near in zip(order, is_near, strict=True))[at + 1 :]
        lefts = [(_GAP,), ()] if not before or is_near[at - 1] else [(_GAP,)]
        rights = [(_GAP,), ()] if not after or is_near[at + 1] else [(_GAP,)]
        yield from ((*before, *left, parity, *right, *after) for left in lefts for right in rights)


def _retired(order: VisitingOrder, odd_squares: int, age: int) -> State | None:
    """A square of this age or more has no undecided neighbour, so it can have no gap beside it."""
    while max(order, default=_GAP) >= 2 * age:
        at = order.index(max(order))
        odd_squares += order[at] % 2
        if odd_squares > 1 or _GAP in order[max(at - 1, 0) : at + 2]:
            return None
        order = order[:at] + order[at + 1 :]
    return State(order, odd_squares)


def _successors(state: State, row: int, rows: int) -> Iterator[tuple[State, int]]:
    """Each with the number of squares that it adds to the tour."""
    older = tuple(square if square == _GAP else square + 2 for square in state.order)
    neighbours = {rows + row - left for left in (row - 1, row, row + 1) if 0 <= left < rows}
    neighbours |= {1} if row else set()
    age = rows if row == rows - 1 else rows + 1
    for added, orders in enumerate([[older], _placed(older, neighbours)]):
        for order in orders:
            if successor := _retired(order, state.odd_squares, age):
                yield successor, added


def _transfers(rows: int) -> tuple[list[dict[State, int]], list[Ints]]:
    """For each row, its states by number, and its (state, next row's state, squares added)."""
    numbers: list[dict[State, int]] = [{} for _ in range(rows)]
    arcs: list[list[tuple[int, int, int]]] = [[] for _ in range(rows)]
    empty = State((_GAP,), 0)
    numbers[0][empty], waiting = 0, [(0, empty)]
    while waiting:
        row, state = waiting.pop()
        below = (row + 1) % rows
        for successor, added in _successors(state, row, rows):
            if successor not in numbers[below]:
                numbers[below][successor] = len(numbers[below])
                waiting.append((below, successor))
            arcs[row].append((numbers[row][state], numbers[below][successor], added))
    return numbers, [np.array(table).T for table in arcs]


@dataclass(frozen=True)
class Strip:
    """The most squares for each number of columns from 1. After that, two more add `gain`."""

    first_values: tuple[int, ...]
    gain: int

    def longest(self, columns: int) -> int:
        """An upper bound, which is exact among the first values."""
        periods = max(-((len(self.first_values) - columns) // _PERIOD), 0)
        return self.first_values[columns - periods * _PERIOD - 1] + periods * self.gain


@cache
def strip(rows: int) -> Strip:
    """Once no state has gained more than `gain` in two columns, none ever will.

    Each column is the same monotone map of the states' best counts, and commutes with adding.
    """
    gain, (numbers, arcs) = GAINS[rows], _transfers(rows)
    is_tour = [_GAP not in order and bool(_retired(order, odd, 0)) for order, odd in numbers[0]]
    columns = [np.where(np.arange(len(numbers[0])) == 0, 0, _UNREACHED)]
    while len(columns) <= _PERIOD or (columns[-1] > columns[-1 - _PERIOD] + gain).any():
        best = columns[-1]
        for row, (origins, targets, added) in enumerate(arcs):
            following = np.full(len(numbers[(row + 1) % rows]), _UNREACHED)
            np.maximum.at(following, targets, best[origins] + added)
            best = following
        columns.append(best)
    return Strip(tuple(int(best[is_tour].max()) for best in columns[1:]), gain)
