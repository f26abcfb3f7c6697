"""Guesses at how a large board splits into blocks small enough to solve on the spot."""

from dataclasses import dataclass
from itertools import permutations, product

from tourwright.models.king.block import EXITS, BlockShape, Slab

_SOLVED_WHOLE = 100  # squares
_WIDEST_BLOCK = 19
_BAND_HEIGHTS = (6, 8)  # none exists with 2 or 4 rows, and an odd height fits only some widths
_LAYOUTS_TRIED = 12


@dataclass(frozen=True)
class Layout:
    """A first block and bands below it, solved `columns` wide and widened to `width`."""

    heights: tuple[int, ...]
    columns: int
    width: int
    transposed: bool

    @property
    def missing(self) -> int:
        return int(self.heights[0] % 2 == self.width % 2 == 0)

    def shape(self, index: int, exit_above: int | None) -> BlockShape:
        slab, exits = None, range(2, self.columns - 2)
        if self.columns < self.width:
            # One column can repeat only if it holds an odd number of rows, or is in a band.
            period = 2 if index == 0 and self.heights[0] % 2 == 0 else 1
            slab, exits = Slab((self.columns - period) // 2 - 1, period), EXITS
        return BlockShape(
            self.heights[index],
            self.columns,
            self.missing if index == 0 else 0,
            None if exit_above is None else range(exit_above - 1, exit_above + 2),
            exits if index + 1 < len(self.heights) else None,
            slab,
        )

    @property
    def difficulty(self) -> float:
        """A rough guess at the solver's work: height costs more than width."""
        first, *bands = self.heights
        widening = 1.5 if self.columns < self.width else 1
        work = 1.6**first * (1 + self.missing) + sum(1.6**band / 4 for band in set(bands))
        return float(work * self.columns**2 * widening)

    @property
    def is_promising(self) -> bool:
        """Below these widths such blocks are known to be rare or absent."""
        first, *bands = self.heights
        if self.columns < self.width:
            least = 17 if 6 in bands else {5: 16, 6: 16, 7: 15}.get(first, 14)
            fits_the_slab = first % 2 == 1 or (self.width - self.columns) % 2 == 0
            return self.columns >= least and fits_the_slab
        least = {5: 14, 6: 10, 7: 9}.get(first, 8)
        if 6 in bands:
            least = max(least, 10 if len(bands) == 1 else 11)
        return self.columns >= least and bool(bands)


def layouts(sides: tuple[int, ...]) -> list[Layout]:
    """The most promising first."""
    if sides[0] * sides[1] <= _SOLVED_WHOLE:
        return []
    orientations = {sides: False}
    orientations.setdefault(sides[::-1], True)
    found = [
        Layout(heights, columns, width, transposed)
        for (rows, width), transposed in orientations.items()
        for heights in _splits(rows)
        for columns in range(min(width, _WIDEST_BLOCK) + 1)
    ]
    promising = [layout for layout in found if layout.is_promising]
    return sorted(promising, key=lambda layout: layout.difficulty)[:_LAYOUTS_TRIED]


def _splits(rows: int) -> list[tuple[int, ...]]:
    """A first block, then bands of one height, and perhaps one of the other."""
    splits = set()
    for first, (band, other), others in product(range(5, 12), permutations(_BAND_HEIGHTS), (0, 1)):
        count, left_over = divmod(rows - first - others * other, band)
        if count >= 0 and not left_over:
            splits.add((first, *sorted([band] * count + [other] * others)))
    return sorted(splits)
