"""A ring: a closed tour made of a head, any number of middles, and a foot, each below the last.

It starts in the foot's top left square and runs up column 0, the spine, into the head. Then it
comes down through the parts, and ends under its start. On an odd width, parity needs each part to
borrow the top right square of the next.
"""

from dataclasses import dataclass

import numpy as np

from tourwright.models.king.block import ENTRY, EXITS, BlockShape, RingPart
from tourwright.models.problem.board import Bools


@dataclass(frozen=True)
class Frame:
    """A part with the row above it and the row below it."""

    own: Bools
    earlier: Bools
    entries: Bools
    exits: Bools


def frame_of(shape: BlockShape) -> Frame:
    own, earlier, entries, exits = np.zeros((4, shape.rows + 2, shape.columns), dtype=bool)
    own[1:-1], borrows = True, shape.columns % 2 == 1
    if shape.part is RingPart.HEAD:
        entries[-2, 0] = True
    else:
        earlier[0], earlier[1, 0], earlier[1, -1] = True, True, borrows
        entries[1, ENTRY] = True
    if shape.part is RingPart.MIDDLE:
        earlier[:, 0] = True
    if shape.part is RingPart.FOOT:
        exits[2, 0] = True
    else:
        earlier[-1, 0], own[-1, -1] = True, borrows
        exits[-2, EXITS] = True
    return Frame(own & ~earlier, earlier, entries, exits)
