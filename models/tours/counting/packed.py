"""A frontier whose states are single words, in hash tables. `packed_kernel` does the work."""

from collections.abc import Iterable
from copy import copy
from itertools import accumulate, chain, combinations
from typing import NamedTuple

import numpy as np

from tourwright.models.core.model import Engine
from tourwright.models.tours.counting import packed_kernel as kernel
from tourwright.models.tours.counting.layout import Layout
from tourwright.models.tours.counting.packed_kernel import NOTHING, OWN_STRAND, TOUR_END, Rows, Step
from tourwright.models.tours.counting.samples import commonest
from tourwright.models.tours.counting.scan import Scan

_FULLEST = 0.85  # of a table
_MARGIN = 1.3  # rows for each state that is expected
_SPARE_ROWS = 2_000


class Choice(NamedTuple):
    """The two sides that a square joins, and what that spends."""

    sides: tuple[int, int]
    ends: int = 0
    missed: int = 0


class PackedFrontier:
    def __init__(self, scan: Scan, layout: Layout, engine: Engine) -> None:
        self.scan, self.layout, self.engine = scan, layout, engine
        self.states: Rows = np.array([[np.iinfo(np.int64).min, 1]], dtype=np.int64)
        self.total, self._growth = 0, 2.0
        self._mirrors = dict(scan.mirrors())

    def __len__(self) -> int:
        return len(self.states)

    def commonest(self, most: int) -> "PackedFrontier":
        other = copy(self)
        weights = self.states[:, -1].astype(np.float32)
        if self.states.shape[1] > 2:
            weights += self.states[:, -2].astype(np.float32) / 2**kernel.LIMB_BITS
        spent = (self.states[:, 0] >> self.layout.shifts[-3]).astype(np.int16)
        other.states = self.states[commonest(weights, spent, most)]
        return other

    def advance(self, square: int) -> None:
        step, before = self._step(square), len(self.states)
        expected = int(before * self._growth)
        while (after := self._successors(step, expected)) is None:
            expected = expected * 3 // 2 + _SPARE_ROWS
        self.states = after
        self._growth = max(len(after) / max(before, 1), 1.0) * 1.15
        if (image := self._mirrors.get(square)) is not None:
            kernel.mirror(self.layout.shifts, self.states, self.layout.moved_slots(square, image))

    def _successors(self, step: Step, expected: int) -> Rows | None:
        """None if they need a larger table, or longer counts."""
        shape = (int(expected * _MARGIN) + _SPARE_ROWS + len(step.choices), self.states.shape[1])
        self.engine.require_memory(8 * shape[0] * shape[1])
        table, tours = np.zeros(shape, dtype=np.int64), np.zeros((1, shape[1]), dtype=np.int64)
        done = kernel.advance(step, self.states, table, int(_FULLEST * len(table)), tours)
        if done < 0:
            del table
            self.states = np.pad(self.states, ((0, 0), (0, 1)))
        if done < len(self.states):
            return None
        limbs = enumerate(tours[0, 1:].tolist())
        self.total += sum(limb << kernel.LIMB_BITS * place for place, limb in limbs)
        table.resize((kernel.compact(table), shape[1]), refcheck=False)
        return table

    def _step(self, square: int) -> Step:
        scan, slots = self.scan, self.layout.slots_after[square]

        def bits(squares: Iterable[int]) -> int:
            return sum(1 << slots[v] for v in squares if v in slots)

        def onward(v: int) -> list[int]:
            return [w for w in scan.near[v] if w > square]

        nearby = {*slots, *(w for v in slots for w in onward(v))} - scan.named
        outside = {v: sum(w not in slots for w in onward(v)) for v in nearby}
        hemmed_in = [(bits([v]), bits(onward(v)), left) for v, left in outside.items() if left < 2]
        to_pass = [v for v in scan.named if scan.is_cycle and v > square]
        may_end = all(v in slots for v in to_pass) and all(a <= square for a, _ in scan.required)
        choices = self._choices(square)
        rows = [
            (*sides, sum(1 << s for s in sides if s >= 0), *costs)
            for sides, *costs in chain(*choices)
        ]
        return Step(
            self.layout.shifts,
            self.layout.slot_of[square],
            np.array(rows, dtype=np.int64).reshape(-1, 5),
            np.array([0, *accumulate(map(len, choices))], dtype=np.int64),
            bits(v for v in nearby if len(onward(v)) == 0),
            bits(v for v in nearby if len(onward(v)) == 1),
            np.array(hemmed_in, dtype=np.int64).reshape(-1, 3),
            scan.free_ends,
            scan.missing,
            scan.is_cycle,
            scan.size - square - 1 if may_end else -1,
            bits(to_pass),
            square,
        )

    def _choices(self, square: int) -> list[list[Choice]]:
        """For the square when it is untouched, passed and open."""
        scan, slots = self.scan, self.layout.slots_after[square]
        moves = [slots[later] for later in scan.onward(square)]
        is_named, nothing = square in scan.named, (NOTHING, NOTHING)
        untouched, passed, open_ = list[Choice](), list[Choice](), list[Choice]()
        if not is_named or scan.is_cycle:  # the tour may go through it
            untouched += [Choice(pair) for pair in combinations(moves, 2)]
            passed += [Choice(nothing)]
            open_ += [Choice((OWN_STRAND, move)) for move in moves]
        if not scan.is_cycle and (is_named or scan.free_ends) and scan.may_end[square]:
            untouched += [Choice((move, TOUR_END), ends=int(not is_named)) for move in moves]
            open_ += [Choice((OWN_STRAND, TOUR_END), ends=int(not is_named))]
        if scan.missing and not is_named:
            untouched += [Choice(nothing, missed=1)]
        required = {slots[later] for first, later in scan.required if first == square}
        return [
            [c for c in kind if required <= set(c.sides)] for kind in (untouched, passed, open_)
        ]
