"""What one axis does along a path: it walks from its start to its end, and stays on the board.

A walk is known only by the sizes of its steps, in ascending order. A set of places is an integer
with a block of bits for each axis, so one shift moves them all.
"""

from collections import defaultdict
from typing import TypeAlias

from tourwright.models.problem.problems import Path

Walk: TypeAlias = tuple[int, ...]


def without(walk: Walk, size: int) -> Walk:
    at = walk.index(size)
    return walk[:at] + walk[at + 1 :]


class Group:
    """The axes whose ends are `gap` apart, with all their walks of up to `depth` steps."""

    def __init__(self, path: Path, gap: int, axes: list[int], sizes: list[int]) -> None:
        self.gap, self.axes, self.depth = gap, axes, 0
        sides = [path.board.sides[axis] for axis in axes]
        self.sizes = [size for size in sizes if size < max(sides)]
        block = 2 * max(sides)  # so that no step reaches the next axis
        self.start_bits: dict[int, int] = {}  # with the axis of each
        self._board = self._starts = self._ends = 0
        for place, (axis, side) in enumerate(zip(axes, sides, strict=True)):
            first = place * block
            self._board |= ((1 << side) - 1) << first
            self._starts |= 1 << (first + path.start[axis])
            self._ends |= 1 << (first + path.end[axis])
            self.start_bits[first + path.start[axis]] = axis
        # The places from which these steps, in some order and directions, lead to the end.
        self.origins: dict[Walk, int] = {(): self._ends}
        self._longest = dict(self.origins)

    def least_steps(self) -> int | None:
        """That serve every axis. It is None if some axis cannot reach its end."""
        reached, steps = self._ends, 0
        while self._starts & ~reached:
            before, steps = reached, steps + 1
            for size in self.sizes:
                reached |= self._stepped(before, size)
            if reached == before:
                return None
        return steps

    def least_uses(self, size: int) -> int:
        """No walk of any of its axes has fewer steps of this size."""
        reached, uses = self._ends, 0
        while True:
            before = reached
            for other in self.sizes:
                if reached & self._starts:
                    return uses
                if other != size:
                    reached |= self._stepped(reached, other)
            if reached == before:
                if size not in self.sizes or not self._stepped(reached, size) & ~reached:
                    return uses
                reached, uses = reached | self._stepped(reached, size), uses + 1

    def deepen(self) -> None:
        longer: dict[Walk, int] = defaultdict(int)
        for walk, places in self._longest.items():
            for size in self.sizes:
                if origins := self._stepped(places, size):
                    longer[tuple(sorted((*walk, size)))] |= origins
        self.origins |= longer
        self._longest, self.depth = longer, self.depth + 1

    def cost_of_deepening(self) -> int:
        return len(self._longest) * len(self.sizes)

    def walks(self) -> dict[Walk, int]:
        """Each with a bit for every axis that can take it."""
        return {walk: able for walk, at in self.origins.items() if (able := at & self._starts)}

    def _stepped(self, places: int, size: int) -> int:
        return (places << size | places >> size) & self._board


def groups_of(path: Path, sizes: list[int]) -> list[Group]:
    by_gap = defaultdict(list)
    for axis, (start, end) in enumerate(zip(path.start, path.end, strict=True)):
        by_gap[abs(end - start)].append(axis)
    return [Group(path, gap, axes, sizes) for gap, axes in sorted(by_gap.items())]
