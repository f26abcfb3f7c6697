"""Where each square of a frontier lies in a packed state."""

from itertools import count

import numpy as np

from tourwright.models.problem.board import Ints
from tourwright.models.tours.counting.scan import Scan

_WORD_BITS = 63
_UNPAIRED_VALUES = 3  # untouched, passed and open


class Slots:
    """A square takes the lowest free slot when a move to it is first decided."""

    def __init__(self, scan: Scan, least_width: int = 0) -> None:
        self.slot_of: list[int] = []
        self.slots_after: list[dict[int, int]] = []
        slots, self.width = dict[int, int](), least_width
        for square in range(scan.size):
            self._enter(slots, square)
            self.slot_of.append(slots.pop(square))
            for later in scan.onward(square):
                self._enter(slots, later)
            self.slots_after.append(dict(slots))
        most = [slot + _UNPAIRED_VALUES - 1 for slot in range(self.width)]
        bits = [value.bit_length() for value in (*most, scan.free_ends, scan.missing)]
        self.shifts = np.cumsum([0, *bits], dtype=np.int64)

    def _enter(self, slots: dict[int, int], square: int) -> None:
        if square not in slots:
            taken = set(slots.values())
            slots[square] = next(slot for slot in count() if slot not in taken)
            self.width = max(self.width, slots[square] + 1)

    @property
    def fits_a_word(self) -> bool:
        return bool(self.shifts[-1] <= _WORD_BITS)

    def moved_slots(self, square: int, image: Ints) -> Ints:
        """After a square: where a symmetry takes each slot."""
        moved, slots = np.arange(self.width, dtype=np.int64), self.slots_after[square]
        for later, slot in slots.items():
            moved[slot] = slots[int(image[later])]
        return moved
