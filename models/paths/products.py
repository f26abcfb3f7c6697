"""Counting, listing and drawing paths of the S-bishop, S-queen and king, with no square listed.

Once the lengths of the moves are fixed, a path is a track for each axis, such that every move has
enough active axes. Give an axis the polynomial that counts its tracks, with a variable for each
move that marks those active in it. The product over the axes counts all choices of tracks. For
each variable, the choices with two active axes or more are f(1) - f(0) - f'(0), so it is enough to
keep those three values: 3^k numbers for k moves. Axes with the same ends give a power.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property, reduce
from itertools import accumulate, islice, product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tourwright.models.core.draws import Drawn, Draws, weighted
from tourwright.models.core.method import Method
from tourwright.models.paths.counting import counting, first_listed, listing
from tourwright.models.paths.patterns import LONGEST_SIDE, carrying_patterns
from tourwright.models.problem import limits, pieces
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Path

Values: TypeAlias = NDArray[Any]  # [pattern, value], of Python integers
Kind: TypeAlias = tuple[int, int, int]  # an axis: side, start, end

_MOVES = limits.Limit(8, "moves in a path that is counted without listing the board")
_TERMS_AT_ONCE = 20_000
_TRACKS_AT_ONCE = 10_000  # that are drawn, of which some are rejected
_STEPS = (0, 1, -1)
_VALUES_OF_STEP = np.array([(1, 1, 0), (1, 0, 1), (1, 0, 1)])  # f(1), f(0), f'(0) of 1, x and x
_PRODUCT_RULE = np.array([(0, 0, 0), (1, 1, 1), (1, 2, 2), (2, 1, 2)])  # left, right, result


def _least_active(path: Path) -> int | None:
    """How many axes a move needs, for a piece that may use any number from there up."""
    piece, dimension = path.piece, path.board.dimension
    if piece == pieces.named("s-bishop", dimension):
        return 2
    return 1 if piece in (pieces.KING, pieces.named("s-queen", dimension)) else None


class Products:
    def __init__(self, path: Path) -> None:
        self.path, self.least = path, _least_active(path) or 0
        self.axes: list[Kind] = list(zip(path.board.sides, path.start, path.end, strict=True))
        # An axis read from its other end has as many tracks.
        self.kinds = Counter(min((s, a, b), (s, s - 1 - a, s - 1 - b)) for s, a, b in self.axes)
        self.lengths = range(1, max(path.board.sides) if path.piece.slides else 2)

    def totals(self) -> Iterator[int]:
        return accumulate((int(counts.sum()) for _, counts in self._counted()), initial=0)

    def drawn(self, draws: Draws) -> Drawn:
        counts = [
            (tuple(pattern), count)
            for patterns, own in self._counted()
            for pattern, count in zip(patterns.tolist(), own, strict=True)
            if count
        ]
        if not counts:
            return Drawn.among(0, [])
        patterns = list(islice(weighted(counts, draws.chance), draws.size))
        chance = np.random.default_rng(draws.chance.getrandbits(128))
        paths = {
            pattern: iter(list(islice(self._at_random(np.array(pattern, np.int64), chance), times)))
            for pattern, times in Counter(patterns).items()
        }
        return Drawn.among(sum(count for _, count in counts), [next(paths[p]) for p in patterns])

    def listed(self) -> Iterator[Ints]:
        found = False
        for moves in self._move_counts():
            for patterns in self._patterns(moves):
                for pattern in patterns:
                    for squares in self._paths(pattern):
                        found = True
                        yield squares
            if found and self.path.fewest:
                return

    def _counted(self) -> Iterator[tuple[Ints, Values]]:
        """Batches of patterns, with how many paths each has."""
        found = False
        for moves in self._move_counts():
            for patterns in self._patterns(moves):
                counts = self._counts(patterns)
                yield patterns, counts
                found = found or any(counts)
            if found and self.path.fewest:
                return

    def _move_counts(self) -> Iterator[int]:
        path = self.path
        beyond = _MOVES.most + 1 if path.most_moves is None else path.most_moves
        counts = range(beyond + 1) if path.lengths is None else path.pattern_sizes
        for moves in filter(path.allows, counts):
            _MOVES.enforce(moves, "there is no shorter one")
            yield moves

    def _patterns(self, moves: int) -> Iterator[Ints]:
        """In batches. No path has two patterns, as the board is not wrapped."""
        if (stated := self.path.patterns_of(moves)) is None:
            batches = carrying_patterns(np.array(list(self.kinds)), self.lengths, moves)
        else:
            possible = [p for p in stated if all(length in self.lengths for length in p)]
            batches = iter([np.array(possible, dtype=np.int64).reshape(len(possible), moves)])
        size = _TERMS_AT_ONCE // 4**moves + 1
        for batch in batches:
            yield from (batch[first : first + size] for first in range(0, len(batch), size))

    def _counts(self, patterns: Ints) -> Values:
        offsets = _offsets(patterns)
        powers = (_power(_values(_fits(offsets, kind)), n) for kind, n in self.kinds.items())
        signs = np.array([1, -1, -1 if self.least == 2 else 0])
        weights = reduce(np.kron, [signs] * patterns.shape[1], np.ones(1, dtype=np.int64))
        return np.asarray((reduce(_times, powers) * weights.astype(object)).sum(axis=1))

    def _at_random(self, pattern: Ints, chance: np.random.Generator) -> Iterator[Ints]:
        """Each axis takes any of its tracks. A choice that leaves a move short of active axes is
        rejected, and the others are still equally likely."""
        offsets, is_active = _offsets(pattern[None]), _tracks(len(pattern)) != 0
        kinds, kind_of = self._distinct_axes
        tracks = [np.flatnonzero(_fits(offsets, kind)) for kind in kinds]
        sizes, joined = np.array(list(map(len, tracks))), np.concatenate(tracks)
        firsts, shape = sizes.cumsum() - sizes, (_TRACKS_AT_ONCE // len(kind_of) + 1, len(kind_of))
        while True:
            choices = joined[firsts[kind_of] + chance.integers(sizes[kind_of], size=shape)]
            for chosen in choices[(is_active[choices].sum(axis=1) >= self.least).all(axis=1)]:
                yield self.path.start + offsets[0, chosen].T

    @cached_property
    def _distinct_axes(self) -> tuple[list[Kind], Ints]:
        """And the place of each axis among them."""
        places = {kind: place for place, kind in enumerate(dict.fromkeys(self.axes))}
        return list(places), np.array([places[kind] for kind in self.axes])

    def _paths(self, pattern: Ints) -> Iterator[Ints]:
        """Choose a track for each axis in turn, and only one that the later axes can complete.

        A state is how many active axes each move still needs, as the digits of a number.
        """
        offsets, after = _offsets(pattern[None]), _after(len(pattern), self.least)
        tracks = {kind: np.flatnonzero(_fits(offsets, kind)) for kind in set(self.axes)}
        supports = _supports(len(pattern))
        can_finish = [np.arange(len(after)) == 0]  # by state, from the last axis back
        for kind in reversed(self.axes):
            can_finish.append(can_finish[-1][after[:, supports[tracks[kind]]]].any(axis=1))
        can_finish.reverse()
        chosen = np.zeros(len(self.axes), dtype=np.int64)
        waiting = [(-1, 0, len(after) - 1)]
        while waiting:
            axis, track, state = waiting.pop()
            chosen[axis] = track
            if axis + 1 == len(self.axes):
                yield self.path.start + offsets[0, chosen].T
                continue
            options = tracks[self.axes[axis + 1]]
            states = after[state, supports[options]]
            kept = np.flatnonzero(can_finish[axis + 2][states])[::-1]
            waiting += [(axis + 1, int(options[i]), int(states[i])) for i in kept]


@cache
def _tracks(moves: int) -> Ints:
    """`[track, move]`: up, down or still."""
    return np.array(list(product(_STEPS, repeat=moves)), dtype=np.int64).reshape(3**moves, moves)


def _supports(moves: int) -> Ints:
    """For each track, the moves that it is active in, as bits."""
    return np.asarray(np.abs(_tracks(moves)) @ 2 ** np.arange(moves))


@cache
def _after(moves: int, least: int) -> Ints:
    """`[state, support]`: the state after one more axis."""
    places = (least + 1) ** np.arange(moves)
    needs = np.arange((least + 1) ** moves)[:, None, None] // places % (least + 1)
    active = np.arange(2**moves)[:, None] >> np.arange(moves) & 1
    return np.asarray(np.maximum(needs - active, 0) @ places)


def _offsets(patterns: Ints) -> Ints:
    """`[pattern, track, step]`: how far the track has come."""
    changes = patterns[:, None] * _tracks(patterns.shape[1])
    return np.pad(changes.cumsum(axis=2), ((0, 0), (0, 0), (1, 0)))


def _fits(offsets: Ints, kind: Kind) -> Bools:
    """`[pattern, track]`: whether it stays on the board, and arrives."""
    side, start, end = kind
    fits = offsets[..., -1] == end - start
    arriving = start + offsets[fits]
    fits[fits] = ((arriving >= 0) & (arriving < side)).all(axis=1)
    return np.asarray(fits)


def _values(fits: Bools) -> Values:
    """Of the polynomial that counts these tracks."""
    values, stride = fits.astype(np.int64), 1
    while stride < fits.shape[1]:
        values, stride = _VALUES_OF_STEP.T @ values.reshape(-1, 3, stride), 3 * stride
    return values.reshape(fits.shape).astype(object)


@cache
def _terms(size: int) -> tuple[Ints, Ints, Ints]:
    """The two factors of each term of a product, and where each result's terms begin."""
    terms = np.zeros((1, 3), dtype=np.int64)
    while terms.max() + 1 < size:
        terms = (3 * terms[:, None] + _PRODUCT_RULE).reshape(-1, 3)
    left, right, result = terms[terms[:, 2].argsort()].T
    return left, right, result.searchsorted(np.arange(size))


def _times(a: Values, b: Values) -> Values:
    left, right, firsts = _terms(a.shape[1])
    return np.add.reduceat(a[:, left] * b[:, right], firsts, axis=1)


def _power(values: Values, exponent: int) -> Values:
    if exponent == 1:
        return values
    half = _power(values, exponent // 2)
    return _times(_times(half, half), values) if exponent % 2 else _times(half, half)


def objection(path: Path) -> str | None:
    board = path.board
    if _least_active(path) is None:
        return "it is for the S-bishop, the S-queen and the king"
    if board.holes or board.wrapped_axes:
        return f"it does not take '{'holes' if board.holes else 'wrap'}'"
    if not 2 <= max(board.sides) <= LONGEST_SIDE:
        return f"it is for a longest side of 2 to {LONGEST_SIDE}"
    counts = [path.most_moves or 0]
    if path.lengths is not None and not path.fewest:
        counts = path.pattern_sizes
    if max(counts, default=0) > _MOVES.most:
        return f"it counts paths of up to {_MOVES.most} moves"
    return None


METHOD = Method(
    "products",
    "counts and lists paths axis by axis, and lists no square",
    objection,
    answers=Path,
    solve=first_listed(Products),
    count=counting(Products),
    listing=listing(Products),
    can_refute=True,
)
