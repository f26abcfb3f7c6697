"""Blocks, and the two operations that make large tours of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from tourwright.models.problem.board import Ints

ENTRY = 3  # a stored band begins in this column of its top row
EXITS = range(ENTRY - 1, ENTRY + 2)  # so it can follow a block that ends in one of these


class RingPart(Enum):
    """How much of a closed tour a block is."""

    WHOLE = "closed"
    HEAD = "head"
    MIDDLE = "middle"
    FOOT = "foot"


@dataclass(frozen=True)
class Slab:
    """The `period` columns after column `cut`, which may be repeated. Each misses `missing`."""

    cut: int
    period: int
    missing: int = 0


@dataclass(frozen=True)
class BlockShape:
    """What is asked of a block. A band has `entries`, and lies under a row that is all visited."""

    rows: int
    columns: int
    missing: int = 0
    entries: range | None = None  # columns of the top row in which it may begin
    exits: range | None = None  # columns of the bottom row in which it may end
    slab: Slab | None = None
    part: RingPart | None = None  # None in an open tour

    @property
    def title(self) -> str:
        if self.part:
            return f"{self.part.value} {self.rows}x{self.columns}"
        kind = "band" if self.entries else "block" if self.slab else "board"
        return f"{kind} {self.rows}x{self.columns}, missing {self.missing}"

    def copies_for(self, width: int) -> int | None:
        """How many more copies of the slab make this width, if any number does."""
        if self.slab is None or width < self.columns:
            return 0 if width == self.columns else None
        copies, left_over = divmod(width - self.columns, self.slab.period)
        return None if left_over else copies

    def missing_at(self, width: int) -> int:
        if self.slab is None:
            return self.missing
        return self.missing + self.slab.missing * (self.copies_for(width) or 0)


@dataclass(frozen=True, eq=False)
class Block:
    shape: BlockShape
    squares: Ints

    def widened(self, width: int) -> Ints:
        """The tour with its slab repeated.

        The two cuts break the tour into runs. Every copy of the slab makes the slab's runs in
        their old order, and each run hands over to the left or to the right as it did before.
        """
        copies, slab = self.shape.copies_for(width), self.shape.slab
        assert copies is not None
        if not copies or not slab:
            return self.squares
        zones = np.digitize(self.squares[:, 1], [slab.cut + 1, slab.cut + slab.period + 1])
        firsts = np.flatnonzero(np.diff(zones, prepend=-1))
        hands_over = [*np.diff(zones[firsts]).tolist(), 0]
        left, middle, right = (np.flatnonzero(zones[firsts] == z).tolist() for z in range(3))
        waiting = [iter(runs) for runs in (left, *[middle] * (copies + 1), right)]
        place, runs, places = (0 if zones[0] == 0 else copies + 2), [], []
        while (run := next(waiting[place], None)) is not None:
            runs.append(run)
            places.append(place)
            place += hands_over[run]
        lengths = np.diff(firsts, append=len(zones))[runs]
        shifts = firsts[runs] - (lengths.cumsum() - lengths)
        squares: Ints = self.squares[np.arange(lengths.sum()) + np.repeat(shifts, lengths)]
        squares[:, 1] += np.repeat(np.clip(np.array(places) - 1, 0, copies) * slab.period, lengths)
        return squares


def stacked(blocks: Sequence[Block], width: int) -> Ints:
    """The blocks at one width, each below the one before."""
    wide = {block: block.widened(width) for block in set(blocks)}
    tops = np.cumsum([0, *(block.shape.rows for block in blocks[:-1])])
    squares: Ints = np.concatenate([wide[block] for block in blocks])
    squares[:, 0] += np.repeat(tops, [len(wide[block]) for block in blocks])
    return squares
