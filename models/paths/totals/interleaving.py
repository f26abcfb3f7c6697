"""From counts to a path: give each axis its walk, and deal their steps out to the moves."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from tourwright.models.paths.totals.walks import Group, Walk, without
from tourwright.models.problem.board import Ints, Vector
from tourwright.models.problem.problems import Path


@dataclass(eq=False)
class Walker:
    axis: int
    group: Group
    bit: int  # of its place, in the group's sets
    left: Walk

    def changes(self, size: int) -> list[int]:
        """The steps of this size after which the rest of the walk can still be taken."""
        origins = self.group.origins.get(without(self.left, size), 0)
        return [by for by in (size, -size) if self.bit + by >= 0 and origins >> (self.bit + by) & 1]


def walkers_of(taking: dict[tuple[Group, Walk], int], chance: random.Random) -> list[Walker] | None:
    """The walks that fewest axes can take choose first, and take the axes that can do least."""
    walkers = []
    for group in dict.fromkeys(group for group, _ in taking):
        able = {walk: axes for walk, axes in group.walks().items() if (group, walk) in taking}
        free = list(group.start_bits)
        chance.shuffle(free)
        free.sort(key=lambda bit: sum(axes >> bit & 1 for axes in able.values()))
        for walk in sorted(able, key=lambda walk: able[walk].bit_count()):
            chosen = [bit for bit in free if able[walk] >> bit & 1][: taking[group, walk]]
            if len(chosen) < taking[group, walk]:
                return None
            walkers += [Walker(group.start_bits[bit], group, bit, walk) for bit in chosen]
            taken = set(chosen)
            free = [bit for bit in free if bit not in taken]
    return walkers


def interleaved(
    path: Path, walkers: list[Walker], made: dict[Vector, int], chance: random.Random
) -> Ints | None:
    """Greedily: each move takes the axes with most steps left. It is None if they get stuck."""
    ready: dict[int, dict[Walker, tuple[int, int, float]]] = defaultdict(dict)  # by size

    def offer(walker: Walker) -> None:
        for size in set(walker.left):
            if walker.changes(size):
                ready[size][walker] = walker.left.count(size), len(walker.left), chance.random()

    def movers(leap: Vector) -> dict[Walker, int]:
        chosen: dict[Walker, int] = {}
        for size in sorted(set(leap), key=lambda size: len(ready[size])):
            best = nlargest(len(leap), ready[size], key=ready[size].__getitem__)
            free = [walker for walker in best if walker not in chosen]
            chosen |= dict.fromkeys(free[: leap.count(size)], size)
        return chosen

    for walker in walkers:
        offer(walker)
    left = +Counter(made)
    squares = np.zeros((left.total() + 1, path.board.dimension), dtype=np.int64)
    squares[0] = path.start
    for square in squares[1:]:
        for leap in sorted(left, key=lambda leap: chance.random() / left[leap]):
            if len(chosen := movers(leap)) == len(leap):
                break
        else:
            return None
        left -= Counter([leap])
        for walker, size in chosen.items():
            square[walker.axis] = change = chance.choice(walker.changes(size))
            for each in set(walker.left):
                ready[each].pop(walker, None)
            walker.bit, walker.left = walker.bit + change, without(walker.left, size)
            offer(walker)
    return np.cumsum(squares, axis=0, out=squares)
