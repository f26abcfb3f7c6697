"""Guesses at the order in which an odd tour covers a large board: lanes, one after another.

The board is cut into cells, and a path through all the cells is split into its straight runs.
"""

import random
from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, product
from operator import itemgetter
from typing import TypeAlias

from tourwright.models.problem.problems import Tour

Cell: TypeAlias = tuple[int, int]

Window: TypeAlias = tuple[slice, slice]

_SIDES = range(6, 15)  # of a cell
_BEST_SIDES = (7.8, 11.0)  # along an edge of the board, a lane of 7 rarely has a tour
_END_MOVES = 400


@dataclass(frozen=True)
class Lane:
    """A rectangle that is covered along `axis`, in the order of `along`."""

    axis: int
    along: range
    across: range

    def part(self, first: int, beyond: int | None = None) -> Window:
        along = self.along[first:beyond]
        spans = [slice(min(span), max(span) + 1) for span in (along, self.across)]
        return spans[self.axis], spans[1 - self.axis]


def random_lanes(tour: Tour, chance: random.Random) -> list[Lane] | None:
    """The first holds the start, and the last the end. A closed tour's two meet at an edge."""
    cuts = [_random_cuts(side, chance) for side in tour.board.sides]
    shape = len(cuts[0]) - 1, len(cuts[1]) - 1
    start, end = (
        (bisect(cuts[0], square[0]) - 1, bisect(cuts[1], square[1]) - 1) if square else None
        for square in (tour.start, tour.end)
    )
    if tour.closed:
        path = _round_trip(shape, end or start, chance)
    else:
        path = _one_way(shape, start, end, chance)
    return None if path is None or len(path) < 2 else list(_straight_runs(path, cuts))


def _random_cuts(length: int, chance: random.Random) -> list[int]:
    """Most parts have one length, so that regions repeat; on a short side, any will do."""
    counts = [n for n in range(1, length) if n * _SIDES[0] <= length <= n * _SIDES[-1]] or [1]
    wanted = chance.uniform(*_BEST_SIDES)
    count = min(counts, key=lambda n: abs(length / n - wanted))
    short, longer = divmod(length, count)
    parts = [short] * (count - longer) + [short + 1] * longer
    if 1 < count <= 3 and short > _SIDES[0] and chance.random() < 0.4:
        parts[0], parts[-1] = parts[0] - 1, parts[-1] + 1
    return [0, *accumulate(parts if chance.random() < 0.5 else parts[::-1])]


def _images(shape: Cell, pattern: Callable[[int, int], list[Cell]]) -> Iterator[list[Cell]]:
    rows, columns = shape
    for path in (pattern(rows, columns), [(r, c) for c, r in pattern(columns, rows)]):
        for down, right in product((True, False), repeat=2) if path else ():
            yield [(r if down else rows - 1 - r, c if right else columns - 1 - c) for r, c in path]


def _snake(rows: int, columns: int) -> list[Cell]:
    return [(r, columns - 1 - c if r % 2 else c) for r in range(rows) for c in range(columns)]


def _comb(rows: int, columns: int) -> list[Cell]:
    """A snake beside the first column, and back up that column."""
    if rows % 2 or (columns == 1 and rows > 2):
        return []
    there = [(r, c + 1) for r, c in _snake(rows, columns - 1)]
    return there + [(r, 0) for r in reversed(range(rows))]


def _round_trip(shape: Cell, last: Cell | None, chance: random.Random) -> list[Cell] | None:
    if not (combs := list(_images(shape, _comb))):
        return None
    path = chance.choice(combs)
    turn = path.index(last) + 1 if last else chance.choice([0, -1] if 2 in shape else [0])
    return path[turn:] + path[:turn]


def _one_way(
    shape: Cell, start: Cell | None, end: Cell | None, chance: random.Random
) -> list[Cell] | None:
    snakes = list(_images(shape, _snake))
    chance.shuffle(snakes)
    path = min(snakes, key=lambda path: _apart(path[0], start) + _apart(path[-1], end))
    path = _with_last(_with_last(path[::-1], start, chance)[::-1], end, chance)
    return None if _apart(path[0], start) + _apart(path[-1], end) else path


def _apart(cell: Cell, other: Cell | None) -> int:
    return 0 if other is None else abs(cell[0] - other[0]) + abs(cell[1] - other[1])


def _with_last(path: list[Cell], wanted: Cell | None, chance: random.Random) -> list[Cell]:
    """Step from the last cell to an earlier one, and read what came after that one backwards."""
    for _ in range(_END_MOVES):
        pivots = [i + 1 for i, cell in enumerate(path[:-2]) if _apart(cell, path[-1]) == 1]
        if not pivots or not _apart(path[-1], wanted):
            break
        pivot = min([(_apart(path[i], wanted) + chance.uniform(0, 5), i) for i in pivots])[1]
        path = path[:pivot] + path[pivot:][::-1]
    return path


def _straight_runs(path: list[Cell], cuts: list[list[int]]) -> Iterator[Lane]:
    first = 0
    while first < len(path):
        a, b = path[first : first + 2] if first + 1 < len(path) else path[-2:]
        axis = 0 if a[0] != b[0] else 1
        run = list(next(groupby(path[first:], key=itemgetter(1 - axis)))[1])
        places, across = [cell[axis] for cell in run], run[0][1 - axis]
        along = range(cuts[axis][min(places)], cuts[axis][max(places) + 1])
        width = range(*cuts[1 - axis][across : across + 2])
        yield Lane(axis, along if a[axis] < b[axis] else along[::-1], width)
        first += len(run)
