"""Counting and listing paths on a board that can be listed, one move at a time.

A path is its squares. On a wrapped board one move may have several lengths, and so one path may
fit several patterns. It is counted once, because each prefix goes with the whole set of patterns
that it fits.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tourwright.models.core.box import MoveGraph, direction_count
from tourwright.models.core.graph import NOWHERE, packed
from tourwright.models.problem import limits
from tourwright.models.problem.board import Bools, Ints, Vector
from tourwright.models.problem.problems import Path

Length: TypeAlias = int | None  # None is any
Tally: TypeAlias = tuple[Ints, NDArray[Any]]  # squares, and a Python integer for each
Alive: TypeAlias = tuple[int, ...]  # places in a list of plans

_MOVES_AT_ONCE = 4_000_000
_MOVES_OF_A_SQUARE = limits.Limit(1_000_000, "moves from one square, in a count of paths")
_COUNTED_APART = 3  # moves; plans keep such short paths to a small part of the board


@dataclass(frozen=True)
class Plan:
    """A pattern of lengths. After move i, from 0, the rest leads to the end from `stops[i]`."""

    lengths: Sequence[Length]
    stops: Sequence[Ints]


class _KeptSteps(MoveGraph):
    """It keeps its single steps, since its landings are asked for a few origins at a time."""

    @cached_property
    def _steps(self) -> dict[tuple[Vector, bool], Ints]:
        return {}

    def step(self, vector: Vector, or_stay: bool = False) -> Ints:
        if (vector, or_stay) not in self._steps:
            self._steps[vector, or_stay] = super().step(vector, or_stay)
        return self._steps[vector, or_stay]


def most_moves_from_a_square(path: Path) -> int:
    board, piece = path.board, path.piece
    lap = math.lcm(*(board.sides[axis] for axis in board.wrapped_axes))
    repeats = max(*board.sides, lap) - 1 if piece.slides else 1
    return max(direction_count(piece, board.dimension) * repeats, 1)


class Moves:
    """The moves that are not forbidden, each pair of squares once."""

    def __init__(self, path: Path) -> None:
        self.graph = graph = _KeptSteps(path.board, path.piece)
        walls = [graph.number(a) * graph.size + graph.number(b) for a, b in path.walls]
        self._walls = np.array(sorted(walls), dtype=np.int64)
        self._width = most_moves_from_a_square(path)
        self._tables: dict[Length, Ints] = {}

    def pieces(self, count: int) -> Iterator[slice]:
        """Of so many squares, few enough at a time that their moves take little memory."""
        size = _MOVES_AT_ONCE // self._width + 1
        return (slice(first, first + size) for first in range(0, count, size))

    def _rows(self, squares: Ints, length: Length) -> Ints:
        """A large board's moves are not kept: a short path needs few of them."""
        if self.graph.size * self._width > _MOVES_AT_ONCE:
            return self._landings(squares, length)
        if length not in self._tables:
            self._tables[length] = self._landings(np.arange(self.graph.size), length)
        return self._tables[length][squares]

    def _landings(self, squares: Ints, length: Length) -> Ints:
        """A row for each square, with NOWHERE in place of a repeat."""
        landings = self.graph.landings(length or math.inf, squares)
        columns = []
        for tried, (own, to) in enumerate(landings, 1):
            _MOVES_OF_A_SQUARE.enforce(tried)
            if length in (None, own):
                columns.append(to)
        table = np.stack(columns or [np.full(len(squares), NOWHERE)], axis=1, dtype=np.int32)
        packed(table)
        table[:, 1:][table[:, 1:] == table[:, :-1]] = NOWHERE
        return table

    def of(self, squares: Ints, length: Length, backwards: bool = False) -> tuple[Ints, Ints]:
        """For each move from (or to) one of the squares: that one's place, and the other square."""
        table = self._rows(squares, length)
        places, slots = np.nonzero(table != NOWHERE)
        others = table[places, slots].astype(np.int64)
        if not len(self._walls):
            return places, others
        a, b = (others, squares[places]) if backwards else (squares[places], others)
        is_open = ~_among(a * self.graph.size + b, self._walls)
        return places[is_open], others[is_open]

    def before(self, squares: Ints, length: Length) -> Ints:
        """The squares with a move to one of these, ascending."""
        found = squares[:0]
        for piece in self.pieces(len(squares)):
            found = np.sort(np.append(found, self.of(squares[piece], length, backwards=True)[1]))
            found = found[np.diff(found, prepend=NOWHERE) != 0]
        return found


class Layers:
    def __init__(self, path: Path) -> None:
        self.path, self.moves = path, Moves(path)
        self.start, self.end = (
            np.array([self.moves.graph.number(square)], dtype=np.int64)
            for square in (path.start, path.end)
        )
        self._earlier: dict[tuple[bytes, Length], Ints] = {}
        self._first_moves: dict[Length, Ints] = {}
        self._squares_kept = 0

    def totals(self) -> Iterator[int]:
        if (self.path.max_moves or 0) > _COUNTED_APART and self.path.lengths is None:
            yield from self._totals_within(self.path.max_moves or 0)
            return
        yield (total := 0)
        for plans in self._plans():
            for prefixes in self._prefixes(plans):
                yield total + prefixes
            total += prefixes

    def listed(self) -> Iterator[Ints]:
        for plans in self._plans():
            way: list[int] = []
            waiting = [(0, int(self.start[0]), tuple(range(len(plans))))]
            while waiting:
                made, square, alive = waiting.pop()
                way[made:] = [square]
                if made == len(plans[0].lengths):
                    yield self.moves.graph.coordinates(way)
                    continue
                onward = self._onward(plans, alive, made, np.array([square]))
                choices = [(made + 1, to, fit) for fit, _, tos in onward for to in tos.tolist()]
                waiting += sorted(choices, reverse=True)

    def _plans(self) -> Iterator[list[Plan]]:
        """For each number of moves that has a path, ascending, the plans that have one."""
        path = self.path
        if path.lengths is not None:
            for count in sorted(filter(path.allows, set(map(len, path.lengths)))):
                patterns = sorted({pattern for pattern in path.lengths if len(pattern) == count})
                if plans := list(filter(None, map(self._plan, patterns))):
                    yield plans
                    if path.fewest:
                        return
        elif self.start[0] == self.end[0] and path.fewest:
            yield [Plan([], [])]
        elif path.most_moves is None:
            yield from self._shortest()
        else:
            yield from self._of_any_lengths(path.most_moves)

    def _leads_to(self, stops: Ints, length: Length) -> bool:
        """From the start. Asked forwards, since the last set backwards is much the largest."""
        if length not in self._first_moves:
            self._first_moves[length] = self.moves.of(self.start, length)[1]
        return bool(_among(self._first_moves[length], stops).any())

    def _of_any_lengths(self, most: int) -> Iterator[list[Plan]]:
        if self.path.allows(0) and self.start[0] == self.end[0]:
            yield [Plan([], [])]
        stops: list[Ints] = []
        for count in range(1, most + 1):
            stops.append(self._before(stops[-1], None) if stops else self.end)
            if self.path.allows(count) and self._leads_to(stops[-1], None):
                yield [Plan([None] * count, stops[::-1])]

    def _plan(self, pattern: Sequence[int]) -> Plan | None:
        if not pattern:
            return Plan([], []) if self.start[0] == self.end[0] else None
        stops = [self.end]
        for length in reversed(pattern[1:]):
            stops.append(self._before(stops[-1], length))
        return Plan(pattern, stops[::-1]) if self._leads_to(stops[-1], pattern[0]) else None

    def _before(self, squares: Ints, length: Length) -> Ints:
        """These sets soon repeat, so a long path costs no more memory than a short one."""
        key = squares.tobytes(), length
        if key not in self._earlier:
            self._earlier[key] = self.moves.before(squares, length)
            self._squares_kept += len(self._earlier[key])
            limits.LISTED_MOVES.enforce(self._squares_kept)
        return self._earlier[key]

    def _shortest(self) -> Iterator[list[Plan]]:
        stops, seen = [self.end], np.zeros(self.moves.graph.size, dtype=bool)
        seen[self.end] = True
        while len(stops[-1]) and not self._leads_to(stops[-1], None):
            earlier = self.moves.before(stops[-1], None)
            stops.append(earlier[~seen[earlier]])
            seen[earlier] = True
            limits.PATH_MOVES.enforce(len(stops))
        if len(stops[-1]):
            yield [Plan([None] * len(stops), stops[::-1])]

    def _onward(
        self, plans: list[Plan], alive: Alive, made: int, squares: Ints
    ) -> Iterator[tuple[Alive, Ints, Ints]]:
        """The moves that some plan can go on from, as `Moves.of` gives them, by those plans."""
        size, found = self.moves.graph.size, []
        for plan in (plans[place] for place in alive):
            places, targets = self.moves.of(squares, plan.lengths[made])
            leads_on = _among(targets, plan.stops[made])
            found.append(places[leads_on] * size + targets[leads_on])
        if len(alive) == 1:
            yield alive, found[0] // size, found[0] % size
            return
        keys = np.unique(np.concatenate(found))
        fits = np.column_stack([np.isin(keys, own) for own in found])
        sets, which = np.unique(fits, axis=0, return_inverse=True)
        for index, members in enumerate(sets):
            own = keys[which.ravel() == index]
            yield tuple(np.array(alive)[members].tolist()), own // size, own % size

    def _prefixes(self, plans: list[Plan]) -> Iterator[int]:
        """How many ways there are to begin a path with no move, with one, and so on to its end."""
        layer = {tuple(range(len(plans))): (self.start, np.ones(1, dtype=object))}
        yield 1
        for made in range(len(plans[0].lengths)):
            arrivals: dict[Alive, list[Tally]] = defaultdict(list)
            for alive, (squares, ways) in layer.items():
                for piece in self.moves.pieces(len(squares)):
                    for fit, places, targets in self._onward(plans, alive, made, squares[piece]):
                        arrivals[fit].append(_summed([(targets, ways[piece][places])]))
            layer = {alive: _summed(parts) for alive, parts in arrivals.items()}
            yield sum(ways.sum() for _, ways in layer.values())

    def _totals_within(self, most: int) -> Iterator[int]:
        """One pass serves every number of moves."""
        squares, ways = self.start, np.ones(1, dtype=object)
        yield (total := int(self.start[0] == self.end[0]))
        for _ in range(most):
            parts = []
            for piece in self.moves.pieces(len(squares)):
                places, targets = self.moves.of(squares[piece], None)
                parts.append(_summed([(targets, ways[piece][places])]))
            if not parts:
                return
            squares, ways = _summed(parts)
            yield (total := total + sum(ways[squares == self.end[0]]))


def _among(numbers: Ints, ascending: Ints) -> Bools:
    if not len(ascending):
        return np.zeros(len(numbers), dtype=bool)
    return np.asarray(ascending.take(ascending.searchsorted(numbers), mode="clip") == numbers)


def _summed(parts: Iterable[Tally]) -> Tally:
    """Each square once."""
    squares, ways = map(np.concatenate, zip(*parts, strict=True))
    order = squares.argsort()
    distinct, firsts = np.unique(squares[order], return_index=True)
    return distinct, np.add.reduceat(ways[order], firsts)
