"""Patterns of move lengths, and the coordinates that each can carry from where to where.

Once the lengths are fixed the axes are independent, but for how many are active in each move. An
axis then matters only through its kind (side, start, end) and its support: the set of moves that
it takes part in, as the bits of a number. Sets of coordinates are the bits of a 64-bit word.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tourwright.models.problem.board import Bools, Ints

Bitsets: TypeAlias = NDArray[np.unsignedinteger[Any]]

LONGEST_SIDE = 64
_PATTERNS_AT_ONCE = 1_000_000


def _moved(reach: Bitsets, length: Bitsets, side: int) -> Bitsets:
    return (reach << length | reach >> length) & np.uint64((1 << side) - 1)


def supports(patterns: Ints, kinds: Ints) -> Bools:
    """`[pattern, kind, support]`: whether exactly those moves can carry such an axis.

    >>> supports(np.array([[4, 2]]), np.array([[8, 0, 6], [8, 3, 3]])).astype(int)
    array([[[0, 0, 0, 1],
            [1, 0, 0, 0]]])
    """
    sides, starts, ends = kinds.astype(np.uint64).T[:, None, :, None]
    on_board = ~np.uint64(0) >> np.uint64(64) - sides
    reach = np.broadcast_to(np.uint64(1) << starts, (len(patterns), len(kinds), 1))
    for length in patterns.astype(np.uint64).T[:, :, None, None]:
        reach = np.concatenate([reach, (reach << length | reach >> length) & on_board], axis=2)
    return np.asarray(reach >> ends & np.uint64(1), dtype=bool)


def carrying_patterns(kinds: Ints, lengths: Sequence[int], moves: int) -> Iterator[Ints]:
    """In batches, the patterns of these lengths that carry every kind by some support."""
    targets: dict[tuple[int, int], int] = {}
    for side, start, end in kinds.tolist():
        targets[side, start] = targets.get((side, start), 0) | 1 << end
    # A start near an edge, with many ends, is the hardest to serve.
    (side, start), *others = sorted(
        targets, key=lambda key: (min(key[1], key[0] - 1 - key[1]) - targets[key].bit_count(), key)
    )
    choices = np.array(lengths, dtype=np.uint64)
    together = max(k for k in range(moves + 1) if len(lengths) ** k <= _PATTERNS_AT_ONCE)
    for prefix in product(range(len(lengths)), repeat=moves - together):
        columns = [choices[[index]] for index in prefix] + [choices] * together
        reach = np.array([1 << start], dtype=np.uint64)
        for column in columns:
            reach = (reach[:, None] | _moved(reach[:, None], column, side)).ravel()
        found = np.flatnonzero(~reach & np.uint64(targets[side, start]) == 0)
        places = np.unravel_index(found, [1, *map(len, columns)])[1:]
        patterns = np.array([c[at] for c, at in zip(columns, places, strict=True)], dtype=np.uint64)
        patterns = patterns.reshape(moves, len(found))
        for key in others:
            if not patterns.shape[1]:
                break
            reach = np.full(patterns.shape[1], 1 << key[1], dtype=np.uint64)
            for column in patterns:
                reach |= _moved(reach, column, key[0])
            patterns = patterns[:, ~reach & np.uint64(targets[key]) == 0]
        if patterns.shape[1]:
            yield patterns.T.astype(np.int64)


def track(pattern: Sequence[int], kind: Sequence[int], support: int) -> list[int]:
    """The coordinates that an axis passes through, given a support that carries it."""
    side, start, end = kind
    tracks = {start: [start]}
    for move, length in enumerate(pattern):
        changes = (length, -length) if support >> move & 1 else (0,)
        tracks = {
            at + change: [*way, at + change]
            for at, way in tracks.items()
            for change in changes
            if 0 <= at + change < side
        }
    return tracks[end]
