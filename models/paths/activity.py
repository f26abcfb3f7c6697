"""The S-bishop on s^N without listing it: read a pair of squares one axis at a time.

For each pattern of lengths, keep the set of activity counts that the axes read so far can give
its moves. Two active axes are enough, so a count is 0, 1 or 2, and a set of k counts is a number
of 3^k bits. An empty set means that the pattern cannot carry some axis.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tourwright.models.paths.patterns import supports
from tourwright.models.problem.board import Bools, Ints

Counts: TypeAlias = NDArray[Any]  # a set of counts for each pattern
Pair: TypeAlias = list[tuple[int, int]]  # (start, end) on each axis


def patterns_up_to(moves: int, side: int) -> Ints:
    """A shorter pattern is padded with moves of length 0, in which any axis may count as active."""
    shorter = (product(range(1, side), repeat=count) for count in range(moves + 1))
    return np.array([(*p, *[0] * (moves - len(p))) for patterns in shorter for p in patterns])


class Activity:
    def __init__(self, side: int, patterns: Ints, mirrored_too: bool = False) -> None:
        """An axis read from its other end behaves alike, so by default one of the two is kept."""
        self.patterns, self.moves = patterns, patterns.shape[1]
        kinds = [(start, end) for start in range(side) for end in range(side)]
        self.kinds = [k for k in kinds if mirrored_too or k <= (side - 1 - k[0], side - 1 - k[1])]
        self.able = supports(patterns, np.array([(side, *kind) for kind in self.kinds]))
        self.carries: Bools = np.asarray(self.able.any(axis=2))
        self.start = np.ones(len(patterns), dtype=np.uint32 if self.moves <= 3 else object)
        counts = np.arange(3**self.moves)
        self._full = [
            sum(1 << int(c) for c in counts[counts // 3**j % 3 == 2]) for j in range(self.moves)
        ]

    def after(self, states: Counts, kinds: Ints, patterns: Ints | slice = slice(None)) -> Counts:
        """`[kind, pattern]`: the states after one more axis, of each of these kinds."""
        by_support = [states]
        for move, full in enumerate(self._full):
            by_support += [((s ^ (s & full)) << 3**move) | (s & full) for s in by_support]
        able = self.able[patterns][:, kinds].transpose(1, 0, 2)
        return np.asarray(np.bitwise_or.reduce(able * np.column_stack(by_support), axis=2))

    def served(self, states: Counts) -> Bools:
        """Whether every move can have two active axes."""
        return np.asarray(states >> (3**self.moves - 1) != 0)

    def unserved_pair(self, axes: int, or_more: bool = False) -> Pair | None:
        """Two squares with so many axes that no pattern joins, or None if there are none.

        A pattern that serves the axes so far still serves after more, unless it cannot carry one
        of them. So it is enough to branch on the kinds that the hardiest such pattern fails on.
        That ends by itself, so with `or_more` None is a proof for every higher dimension too.
        """
        waiting = [(self.start, np.arange(len(self.start)), 0, list[int]())]
        while waiting:
            states, alive, lowest, chosen = waiting.pop()
            served = self.served(states)
            if not len(alive) or (len(chosen) >= axes and not served.any()):
                return [self.kinds[kind] for kind in chosen + [0] * (axes - len(chosen))]
            if len(chosen) == axes and not or_more:
                continue
            fails = ~self.carries[alive[served], lowest:]
            if len(chosen) + 1 == axes and not or_more:
                kinds = lowest + np.flatnonzero(fails.all(axis=0))
            elif served.any():
                kinds = lowest + np.flatnonzero(fails[fails.sum(axis=1).argmin()])
            else:
                kinds = np.arange(lowest, len(self.kinds))
            onward = self.after(states, kinds, alive)
            for index in np.argsort(-np.count_nonzero(onward, axis=1), kind="stable"):
                kind, live = int(kinds[index]), onward[index] != 0
                floor = lowest if served.any() else kind  # free choices are made in ascending order
                waiting.append((onward[index][live], alive[live], floor, [*chosen, kind]))
        return None

    def pairs_served(
        self, start: Sequence[int | None]
    ) -> Iterator[tuple[Counts, int, Iterator[int]]]:
        """Each state that the axes can end in, how many pairs of squares do, and the end of one.

        The pairs begin at `start`, in which None is any coordinate.
        """
        known = {self.start.tobytes(): self.start}

        @cache
        def onward(key: bytes, origin: int | None) -> list[tuple[bytes, int, int]]:
            """Each state after one more axis, how many kinds lead there, and the end of one."""
            kinds = np.flatnonzero([origin in (None, kind[0]) for kind in self.kinds])
            ends = defaultdict[bytes, list[int]](list)
            for kind, states in zip(kinds, self.after(known[key], kinds), strict=True):
                known[later := states.tobytes()] = states
                ends[later].append(self.kinds[kind][1])
            return [(later, len(own), own[0]) for later, own in ends.items()]

        counts = Counter({self.start.tobytes(): 1})
        examples: dict[bytes, Any] = {self.start.tobytes(): None}  # (last end, those before it)
        for origin in start:
            earlier, counts = counts, Counter()
            before, examples = examples, {}
            for key, count in earlier.items():
                for later, ways, end in onward(key, origin):
                    counts[later] += count * ways
                    if later not in examples:
                        examples[later] = end, before[key]
        for key, count in counts.items():
            yield known[key], count, _unlinked(examples[key])


def _unlinked(link: Any) -> Iterator[int]:
    ends = []
    while link:
        end, link = link
        ends.append(end)
    yield from reversed(ends)


def pair_beyond(moves: int, side: int, axes: int, or_more: bool = False) -> Pair | None:
    """Two squares that are more than so many moves apart."""
    return Activity(side, patterns_up_to(moves, side)).unserved_pair(axes, or_more)
