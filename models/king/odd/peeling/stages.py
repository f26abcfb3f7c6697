"""The beam search, a few steps at a time. A search can go back to the end of any such stage."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from tourwright.models.core.kernel_types import Bytes2, Floats1
from tourwright.models.king.odd.peeling.costs import GAPS, ODD_DEGREE, WAITS, Costs, class_among
from tourwright.models.king.odd.peeling.grid import CODE, KIND, NEXT_WAYPOINT, STEP, Grid
from tourwright.models.king.odd.peeling.patterns import BITS, CLASS_OF
from tourwright.models.king.odd.peeling.timetable import Timetable
from tourwright.models.problem.board import Ints

STEPS = 8  # in a stage; the squares' costs are worked out once for each
_MOST_CLUES = 12  # of those to come, in the squares' costs
_MOST_FIRST_ENTRIES = 4_000_000  # last squares times squares; each hole adds last squares
_OF_THE_ODDS = 0.05  # more would leave ragged shapes, which no tour fills


@dataclass(frozen=True)
class Stage:
    """States with the king at one step. Each has a row in every array but the last."""

    step: int
    left: Bytes2  # the squares that are not yet taken, as bits
    kings: Ints
    keys: Ints  # from the codes of the squares taken
    costs: Floats1  # of the patterns, and of the squares left
    of_a_square: Floats1


class Peeler:
    def __init__(self, grid: Grid, costs: Costs) -> None:
        self.grid, self.costs = grid, costs
        self.gap_classes = lru_cache(lambda step: class_among(GAPS, grid.gaps(step)))
        self._of_a_pattern = np.ascontiguousarray(costs.of_a_pattern[:, CLASS_OF])
        self._timetable = Timetable(grid) if grid.clues else None
        # By step: each state's place among those of the step after, and its king.
        self._history: dict[int, Ints] = {}

    def first_stage(self) -> Stage:
        """The last square has all its neighbours before it, so it has an odd number."""
        grid, table, step = self.grid, self.grid.table, self.grid.length
        may_be_last = grid.is_square & (table[KIND] == ODD_DEGREE) & (table[NEXT_WAYPOINT] == 0)
        may_be_last &= np.isin(table[STEP], (0, step)) & (self._of_the_king(step) < np.inf)
        kings = np.flatnonzero(may_be_last)
        kings = kings[:: 1 + len(kings) * grid.length // _MOST_FIRST_ENTRIES]
        left = grid.is_square & (np.arange(len(grid.is_square)) != kings[:, None])
        costs = (left * self._of_a_pattern[table[KIND], grid.patterns(left)]).sum(axis=1)
        self._history[step] = np.array([np.zeros_like(kings), kings])
        bits = np.packbits(left, axis=1, bitorder="little")
        return Stage(step, bits, kings, table[CODE, kings], costs, np.zeros(left.shape[1]))

    def next_clues(self, step: int) -> list[int]:
        """Their steps, from that one down."""
        place = bisect_right(self.grid.clue_steps, step)
        return self.grid.clue_steps[max(place - _MOST_CLUES, 0) : place][::-1]

    def _of_a_square(self, step: int) -> Floats1:
        costs = np.zeros(len(self.grid.is_square))
        if self._timetable:
            costs -= _OF_THE_ODDS * self._timetable.log_odds_before(step)
        for clue in self.next_clues(step):
            costs += self.costs.of_a_square[class_among(WAITS, step - clue)][self.gap_classes(clue)]
        return costs

    def _of_the_king(self, step: int) -> Floats1:
        """Infinite where the next clue is out of reach."""
        if not (clues := self.next_clues(step)):
            return np.zeros(len(self.grid.is_square))
        wait = step - clues[0]
        costs = self.costs.of_the_king[class_among(WAITS, wait)][self.gap_classes(clues[0])]
        return np.where(self.grid.gaps(clues[0]) > wait, np.inf, costs)

    def after(self, stage: Stage, width: int, noise: Floats1) -> Stage | None:
        """None if every state is stuck. The noise is added to the squares' costs."""
        from tourwright.models.king.odd.peeling import peeling_kernel as kernel

        table, offsets, last = self.grid.table, self.grid.offsets, max(stage.step - STEPS, 1)
        of_a_square = self._of_a_square(last) + noise
        left, kings, keys = stage.left, stage.kings, stage.keys
        costs = stage.costs + _sums(left, of_a_square - stage.of_a_square)
        most = 8 * max(width, len(kings))
        seen = np.zeros(1 << most.bit_length(), dtype=np.int64)
        moves, prices = np.empty((2, most), dtype=np.int64), np.empty((2, most))
        for step in range(stage.step - 1, last - 1, -1):
            tables = self._of_a_pattern, of_a_square, self._of_the_king(step)
            count = kernel.list_moves(
                table, left, kings, keys, costs, step, offsets, *tables, seen, moves, prices
            )
            if not count:
                return None
            best = prices[1, :count].argpartition(min(width, count - 1))[:width]
            left, is_joined = left.take(moves[0, best], axis=0), np.empty(len(best), dtype=bool)
            kernel.take(left, moves[1, best], offsets, is_joined)
            best, left = best[is_joined], left.compress(is_joined, axis=0)
            parents, kings, costs = moves[0, best], moves[1, best], prices[0, best]
            keys = keys[parents] ^ table[CODE, kings]
            self._history[step] = np.array([parents, kings], dtype=np.int32)
        return Stage(last, left, kings, keys, costs, of_a_square) if len(kings) else None

    def ancestors(self, step: int, state: int) -> Iterator[tuple[int, int]]:
        """A state's place and its king, at that step and at each later one."""
        for later in range(step, self.grid.length + 1):
            parent, king = self._history[later][:, state].tolist()
            yield state, king
            state = parent

    def tour(self) -> Ints:
        return self.grid.squares_of(np.array([king for _, king in self.ancestors(1, 0)]))


def _sums(left: Bytes2, of_a_square: Floats1) -> Floats1:
    """Over each state's squares, but for the bytes that all the states share."""
    differ = np.flatnonzero((left != left[:1]).any(axis=0))
    of_a_byte = of_a_square.reshape(-1, 8)[differ] @ BITS.T
    return np.asarray(of_a_byte[np.arange(len(differ)), left[:, differ]].sum(axis=1))
