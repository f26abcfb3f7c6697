"""Counting, listing and drawing paths on a board that can be listed, one move at a time.

A path is its squares. On a wrapped board one move may have several lengths, and so one path may
fit several patterns. It is counted once, because each prefix goes with the whole set of patterns
that it fits.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tourwright.models.core.draws import Drawn, Draws, Mixture, weighted
from tourwright.models.paths.move_sets import Length, among, moves_of
from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Path

Counts: TypeAlias = tuple[Ints, NDArray[Any]]  # squares, and a Python integer for each
Fitting: TypeAlias = tuple[int, ...]  # the patterns that a prefix fits, by their places in a list
Layer: TypeAlias = dict[Fitting, Counts]  # the prefixes of one number of moves
State: TypeAlias = tuple[Fitting, int]  # of a prefix, with its last square

_COUNTED_APART = 3  # moves; patterns keep such short paths to a small part of the board


@dataclass(frozen=True)
class Pattern:
    """A pattern of lengths. After move i, from 0, the rest leads to the end from `stops[i]`.

    With no `stops`, its moves go anywhere, and a path may end after any of them.
    """

    lengths: Sequence[Length]
    stops: Sequence[Ints] | None


class Layers:
    def __init__(self, path: Path) -> None:
        self.path, self.moves = path, moves_of(path)
        self.start, self.end = (
            np.array([self.moves.graph.number(square)], dtype=np.int64)
            for square in (path.start, path.end)
        )
        self._earlier: dict[tuple[bytes, Length], Ints] = {}
        self._first_moves: dict[Length, Ints] = {}
        self._squares_kept = 0

    def totals(self) -> Iterator[int]:
        total = 0
        yield total
        for patterns in self._sweeps():
            for layer in self._layers(patterns):
                if patterns[0].stops is None:
                    total += sum(ways for _, ways in self._at_the_end(layer))
                    prefixes = 0
                else:  # each of them leads to the end
                    prefixes = sum(ways.sum() for _, ways in layer.values())
                yield total + prefixes
            total += prefixes

    def drawn(self, draws: Draws) -> Drawn:
        sample = Mixture[Ints](draws)
        for patterns in self._sweeps():
            layers = list(self._layers(patterns))
            endings = [
                ((made, state), ways)
                for made in range(0 if patterns[0].stops is None else len(layers) - 1, len(layers))
                for state, ways in self._at_the_end(layers[made])
            ]
            if endings:
                lasts = list(islice(weighted(endings, draws.chance), draws.size))
                paths = self._walked_back(patterns, layers, lasts, draws.chance)
                sample.add(sum(ways for _, ways in endings), paths.__getitem__)
        return Drawn.among(sample.total, list(sample.items.values()))

    def listed(self) -> Iterator[Ints]:
        for patterns in self._patterns():
            way: list[int] = []
            waiting = [(0, int(self.start[0]), tuple(range(len(patterns))))]
            while waiting:
                made, square, fitting = waiting.pop()
                way[made:] = [square]
                if made == len(patterns[0].lengths):
                    yield self.moves.graph.coordinates(way)
                    continue
                onward = self._onward(patterns, fitting, made, np.array([square]))
                choices = [(made + 1, to, fit) for fit, _, tos in onward for to in tos.tolist()]
                waiting += sorted(choices, reverse=True)

    def _sweeps(self) -> Iterable[list[Pattern]]:
        """As `_patterns`, unless one pass serves every number of moves."""
        most = self.path.max_moves or 0
        if most > _COUNTED_APART and self.path.lengths is None:
            return [[Pattern([None] * most, None)]]
        return self._patterns()

    def _patterns(self) -> Iterator[list[Pattern]]:
        """For each number of moves that has a path, ascending, the patterns that have one."""
        path = self.path
        if path.lengths is not None:
            for count in path.pattern_sizes:
                stated = path.patterns_of(count) or ()
                if patterns := list(filter(None, map(self._pattern, stated))):
                    yield patterns
                    if path.fewest:
                        return
        elif self.start[0] == self.end[0] and path.fewest:
            yield [Pattern([], [])]
        elif path.most_moves is None:
            yield from self._shortest()
        else:
            yield from self._of_any_lengths(path.most_moves)

    def _leads_to(self, stops: Ints, length: Length) -> bool:
        """From the start. Asked forwards, since the last set backwards is much the largest."""
        if length not in self._first_moves:
            self._first_moves[length] = self.moves.of(self.start, length)[1]
        return bool(among(self._first_moves[length], stops).any())

    def _of_any_lengths(self, most: int) -> Iterator[list[Pattern]]:
        if self.path.allows(0) and self.start[0] == self.end[0]:
            yield [Pattern([], [])]
        stops: list[Ints] = []
        for count in range(1, most + 1):
            stops.append(self._before(stops[-1], None) if stops else self.end)
            if self.path.allows(count) and self._leads_to(stops[-1], None):
                yield [Pattern([None] * count, stops[::-1])]

    def _pattern(self, lengths: Sequence[int]) -> Pattern | None:
        if not lengths:
            return Pattern([], []) if self.start[0] == self.end[0] else None
        stops = [self.end]
        for length in reversed(lengths[1:]):
            stops.append(self._before(stops[-1], length))
        return Pattern(lengths, stops[::-1]) if self._leads_to(stops[-1], lengths[0]) else None

    def _before(self, squares: Ints, length: Length) -> Ints:
        """These sets soon repeat, so a long path costs no more memory than a short one."""
        key = squares.tobytes(), length
        if key not in self._earlier:
            self._earlier[key] = self.moves.before(squares, length)
            self._squares_kept += len(self._earlier[key])
            limits.LISTED_MOVES.enforce(self._squares_kept)
        return self._earlier[key]

    def _shortest(self) -> Iterator[list[Pattern]]:
        stops, seen = [self.end], np.zeros(self.moves.graph.size, dtype=bool)
        seen[self.end] = True
        while len(stops[-1]) and not self._leads_to(stops[-1], None):
            earlier = self.moves.before(stops[-1], None)
            stops.append(earlier[~seen[earlier]])
            seen[earlier] = True
            limits.PATH_MOVES.enforce(len(stops))
        if len(stops[-1]):
            yield [Pattern([None] * len(stops), stops[::-1])]

    def _onward(
        self, patterns: list[Pattern], fitting: Fitting, made: int, squares: Ints
    ) -> Iterator[tuple[Fitting, Ints, Ints]]:
        """The moves after which some patterns still fit, as `Moves.of` gives them, by those."""
        size, found = self.moves.graph.size, []
        for pattern in (patterns[place] for place in fitting):
            places, targets = self.moves.of(squares, pattern.lengths[made])
            leads_on = slice(None) if pattern.stops is None else among(targets, pattern.stops[made])
            found.append(places[leads_on] * size + targets[leads_on])
        if len(fitting) == 1:
            yield fitting, found[0] // size, found[0] % size
            return
        keys = np.unique(np.concatenate(found))
        fits = np.column_stack([np.isin(keys, own) for own in found])
        sets, which = np.unique(fits, axis=0, return_inverse=True)
        for index, members in enumerate(sets):
            own = keys[which.ravel() == index]
            yield tuple(np.array(fitting)[members].tolist()), own // size, own % size

    def _layers(self, patterns: list[Pattern]) -> Iterator[Layer]:
        """The ways to begin a path with no move, with one, and so on to its end."""
        layer = {tuple(range(len(patterns))): (self.start, np.ones(1, dtype=object))}
        yield layer
        for made in range(len(patterns[0].lengths)):
            arrivals: dict[Fitting, list[Counts]] = defaultdict(list)
            for fitting, (squares, ways) in layer.items():
                for batch in self.moves.batches(len(squares)):
                    onward = self._onward(patterns, fitting, made, squares[batch])
                    for still_fitting, places, targets in onward:
                        arrivals[still_fitting].append(_summed([(targets, ways[batch][places])]))
            if not arrivals:
                return
            layer = {fitting: _summed(parts) for fitting, parts in arrivals.items()}
            yield layer

    def _at_the_end(self, layer: Layer) -> Iterator[tuple[State, int]]:
        end = int(self.end[0])
        for fitting, (squares, ways) in layer.items():
            yield from (((fitting, end), own) for own in ways[squares == end])

    def _walked_back(
        self,
        patterns: list[Pattern],
        layers: list[Layer],
        lasts: list[tuple[int, State]],
        chance: Random,
    ) -> list[Ints]:
        """From each last state, after so many moves. A state is as likely as the ways to it."""
        paths, at = [[state[1]] for _, state in lasts], [state for _, state in lasts]
        for made in reversed(range(max(moves for moves, _ in lasts))):
            going = [number for number, (moves, _) in enumerate(lasts) if moves > made]
            wanted = np.unique([at[number][1] for number in going])
            ways = self._ways_into(wanted, patterns, layers[made], made)
            earlier = {state: weighted(own, chance) for state, own in ways.items()}
            for number in going:
                at[number] = next(earlier[at[number]])
                paths[number].append(at[number][1])
        return [self.moves.graph.coordinates(path[::-1]) for path in paths]

    def _ways_into(
        self, wanted: Ints, patterns: list[Pattern], layer: Layer, made: int
    ) -> dict[State, list[tuple[State, int]]]:
        """The moves from this layer to those squares are made again, and not kept."""
        into = defaultdict(list)
        for fitting, (squares, ways) in layer.items():
            for batch in self.moves.batches(len(squares)):
                onward = self._onward(patterns, fitting, made, squares[batch])
                for still_fitting, places, targets in onward:
                    kept = among(targets, wanted)
                    origins, counts = (own[batch][places[kept]].tolist() for own in (squares, ways))
                    landings = targets[kept].tolist()
                    for to, origin, count in zip(landings, origins, counts, strict=True):
                        into[still_fitting, to].append(((fitting, origin), count))
        return into


def _summed(parts: Iterable[Counts]) -> Counts:
    """Each square once."""
    squares, ways = map(np.concatenate, zip(*parts, strict=True))
    order = squares.argsort()
    distinct, firsts = np.unique(squares[order], return_index=True)
    return distinct, np.add.reduceat(ways[order], firsts)
