"""The blocks of long even tours: a cap, laps that cross the board in turn, and perhaps a foot."""

from dataclasses import dataclass

import numpy as np

from tourwright.models.king.block import BlockShape, Slab
from tourwright.models.problem.board import Bools, Square

PERIOD = 4  # of the columns that repeat, and the rows that a lap adds
_KINDS = {(False, False): "strip", (False, True): "cap", (True, True): "lap", (True, False): "foot"}


@dataclass(frozen=True)
class Front:
    """The last two rows of a block: # is visited, and the block ends on E."""

    upper: str
    lower: str

    @property
    def visited(self) -> Bools:
        return np.array([[mark != "." for mark in row] for row in (self.upper, self.lower)])

    @property
    def exit(self) -> Square:
        return (0, self.upper.index("E")) if "E" in self.upper else (1, self.lower.index("E"))

    def mirrored(self) -> "Front":
        return Front(self.upper[::-1], self.lower[::-1])


@dataclass(frozen=True)
class EvenShape(BlockShape):
    """Under a front, its top row is the front's last, and it may fill that row's notches."""

    above: Front | None = None
    below: Front | None = None

    @property
    def title(self) -> str:
        kind = _KINDS[bool(self.above), bool(self.below)]
        squares = self.rows * self.columns - self.missing
        return f"{kind} {self.rows}x{self.columns}, {squares} squares"


# A straight front is dear to make. These have a notch in every fourth column, and ends that let a
# lap turn while missing three squares. Laps of an even width take turns between two fronts.
_FRONTS = {
    15: (Front("#############E#", ".###.###.##..#."),),
    17: (Front("#################", ".##.###.###.#.E#."),),
    18: (
        Front("##################", ".###.###.###.#.E#."),
        Front("################E#", ".##.###.###.##..#."),
    ),
    20: (
        Front("####################", ".##.###.###.##.#.E#."),
        Front("####################", ".##.##.###.###.#.E#."),
    ),
}


def _cap(rows: int, columns: int, missing: int, cut: int) -> EvenShape:
    return EvenShape(rows, columns, missing, slab=Slab(cut, PERIOD, 3), below=_FRONTS[columns][-1])


def _lap(columns: int, front: int, missing: int, cut: int) -> EvenShape:
    """It leaves that front, and goes on from the other."""
    above, below = _FRONTS[columns][front - 1].mirrored(), _FRONTS[columns][front]
    slab = Slab(cut, PERIOD, PERIOD)
    return EvenShape(PERIOD + 1, columns, missing, slab=slab, above=above, below=below)


def _foot(columns: int, front: int, missing: int, cut: int) -> EvenShape:
    above = _FRONTS[columns][front].mirrored()
    return EvenShape(3, columns, missing, slab=Slab(cut, PERIOD, PERIOD), above=above)


# Each misses the fewest squares that the solver gave.
EVEN_SHAPES = (
    EvenShape(1, 5, 3, slab=Slab(2, 1, 1)),
    EvenShape(2, 6, 8, slab=Slab(3, 1, 2)),
    EvenShape(3, 8, 8, slab=Slab(3, 2, 2)),
    EvenShape(3, 9, 9, slab=Slab(3, 2, 2)),
    EvenShape(4, 10, 9, slab=Slab(3, 2, 2)),
    EvenShape(4, 11, 10, slab=Slab(3, 2, 2)),
    _cap(5, 15, missing=15, cut=4),
    _cap(6, 15, missing=16, cut=4),
    _lap(15, front=0, missing=18, cut=4),
    _foot(15, front=0, missing=16, cut=4),
    _cap(5, 17, missing=16, cut=4),
    _cap(6, 17, missing=17, cut=5),
    _lap(17, front=0, missing=20, cut=5),
    _foot(17, front=0, missing=19, cut=4),
    _cap(5, 18, missing=18, cut=4),
    _cap(6, 18, missing=19, cut=4),
    _lap(18, front=0, missing=20, cut=4),
    _lap(18, front=1, missing=22, cut=5),
    _foot(18, front=0, missing=20, cut=4),
    _foot(18, front=1, missing=19, cut=4),
    _cap(5, 20, missing=18, cut=5),
    _cap(6, 20, missing=20, cut=5),
    _lap(20, front=0, missing=23, cut=5),
    _lap(20, front=1, missing=23, cut=6),
    _foot(20, front=0, missing=22, cut=6),
    _foot(20, front=1, missing=22, cut=4),
)
