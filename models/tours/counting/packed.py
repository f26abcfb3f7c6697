"""A frontier whose states are single words, in hash tables. `packed_kernel` does the work."""

from collections.abc import Iterable
from copy import copy
from itertools import accumulate, chain, combinations
from typing import NamedTuple

import numpy as np

from tourwright.models.core.engine import Arrays, Engine
from tourwright.models.tours.counting import packed_kernel as kernel
from tourwright.models.tours.counting.hash_tables import successors
from tourwright.models.tours.counting.packed_kernel import (
    NOTHING,
    OWN_STRAND,
    TOUR_END,
    SquareStep,
    States,
)
from tourwright.models.tours.counting.samples import commonest
from tourwright.models.tours.counting.scan import Scan
from tourwright.models.tours.counting.slots import Slots


class Passage(NamedTuple):
    """The two sides that a square joins, and what that spends."""

    sides: tuple[int, int]
    ends: int = 0
    missed: int = 0


class PackedFrontier:
    def __init__(self, scan: Scan, layout: Slots, engine: Engine) -> None:
        engine.compile(kernel)
        self.scan, self.layout, self.engine = scan, layout, engine
        self.parts: list[States] = [np.array([[np.iinfo(np.int64).min, 1]], dtype=np.int64)]
        self.total, self._growth = 0, 2.0
        self._mirrors = {square: image for image, at in scan.mirrors for square in at.tolist()}

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def commonest(self, most: int) -> "PackedFrontier":
        def of(states: States) -> States:
            weights = states[:, -1].astype(np.float32)
            if states.shape[1] > 2:
                weights += states[:, -2].astype(np.float32) / 2**kernel.LIMB_BITS
            spent = (states[:, 0] >> self.layout.shifts[-3]).astype(np.int16)
            return states[commonest(weights, spent, most // len(self.parts))]

        other = copy(self)
        other.parts = self.engine.in_threads(of, self.parts)
        return other

    def on(self, scan: Scan) -> "PackedFrontier":
        other = PackedFrontier(scan, Slots(scan, self.layout.width), self.engine)
        other.parts, other._growth = self.parts, self._growth
        return other

    def as_arrays(self, squares_done: int) -> Arrays:
        place = {"squares_done": np.array(squares_done), "total": np.array(hex(self.total))}
        return place | {f"part{number}": part for number, part in enumerate(self.parts)}

    def restore(self, kept: Arrays) -> int:
        """Returns how many squares are done."""
        self.parts = [part for name, part in kept.items() if name.startswith("part")]
        self.total = int(str(kept["total"]), 16)
        return int(kept["squares_done"])

    def advance(self, square: int) -> None:
        step, before, image = self._step(square), len(self), self._mirrors.get(square)
        self._make_room_in_the_counts(len(step.choices))
        self.parts, tours = successors(step, self.parts, int(before * self._growth), self.engine)
        self.total += tours
        self._growth = max(len(self) / max(before, 1), 1.0) * 1.15
        if image is not None:
            moved = self.layout.moved_slots(square, image)
            self.engine.in_threads(lambda part: kernel.mirror(step.shifts, part, moved), self.parts)

    def _make_room_in_the_counts(self, choices: int) -> None:
        """No count after a step exceeds the sum of those before it, once for each choice."""
        tops = self.engine.in_threads(lambda part: part[:, -1].sum(dtype=float), self.parts)
        if (sum(tops) + len(self)) * (choices + 1) >= 2**kernel.LIMB_BITS:
            self.engine.require_memory(sum(part.nbytes for part in self.parts) + 8 * len(self))
            self.parts = [np.pad(part, ((0, 0), (0, 1))) for part in self.parts]

    def _step(self, square: int) -> SquareStep:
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
        return SquareStep(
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

    def _choices(self, square: int) -> list[list[Passage]]:
        """For the square when it is untouched, passed and open."""
        scan, slots = self.scan, self.layout.slots_after[square]
        moves = [slots[later] for later in scan.onward(square)]
        is_named, nothing = square in scan.named, (NOTHING, NOTHING)
        untouched, passed, open_ = list[Passage](), list[Passage](), list[Passage]()
        if not is_named or scan.is_cycle:  # the tour may go through it
            untouched += [Passage(pair) for pair in combinations(moves, 2)]
            passed += [Passage(nothing)]
            open_ += [Passage((OWN_STRAND, move)) for move in moves]
        if not scan.is_cycle and (is_named or scan.free_ends) and scan.may_end[square]:
            untouched += [Passage((move, TOUR_END), ends=int(not is_named)) for move in moves]
            open_ += [Passage((OWN_STRAND, TOUR_END), ends=int(not is_named))]
        if scan.missing and not is_named:
            untouched += [Passage(nothing, missed=1)]
        required = {slots[later] for first, later in scan.required if first == square}
        return [
            [c for c in kind if required <= set(c.sides)] for kind in (untouched, passed, open_)
        ]
