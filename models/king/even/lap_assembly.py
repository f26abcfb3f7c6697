"""Which stored blocks make an even tour of a given board."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from tourwright.models.king.assembly import Assembly, fitting
from tourwright.models.king.block import Block
from tourwright.models.king.even.shapes import EvenShape, Front
from tourwright.models.problem.board import Ints


class LapAssembly(Assembly):
    """A strip, or a cap and what goes under it."""

    @property
    def length(self) -> int:
        shapes = (block.shape for block in self.blocks)
        return sum(shape.rows * self.width - shape.missing_at(self.width) for shape in shapes)

    def upright(self) -> Ints:
        """Each block is stored ending on the right, so every other one is mirrored."""
        wide = {block: block.widened(self.width) for block in set(self.blocks)}
        parts, top = [], 0
        for index, block in enumerate(self.blocks):
            rows, columns = wide[block].T
            parts.append((top + rows, self.width - 1 - columns if index % 2 else columns))
            top += block.shape.rows - 1
        return np.concatenate(parts, axis=1).T


def _fronts(block: Block) -> tuple[Front | None, Front | None]:
    assert isinstance(block.shape, EvenShape)
    return block.shape.above, block.shape.below


def upright_plans(rows: int, width: int, stock: Sequence[Block]) -> Iterator[tuple[Block, ...]]:
    """Under each front goes the tallest block that fits there: a lap, or else a foot."""
    under = defaultdict[Front | None, list[Block]](list)
    for block in sorted(fitting(stock, width), key=lambda block: -block.shape.rows):
        above, _ = _fronts(block)
        under[above and above.mirrored()].append(block)
    for first in under.pop(None, []):
        blocks, left = [first], rows - first.shape.rows
        while left > 0:
            _, front = _fronts(blocks[-1])
            if not (choices := [block for block in under[front] if block.shape.rows - 1 <= left]):
                break
            blocks.append(choices[0])
            left -= choices[0].shape.rows - 1
        if left == 0:
            yield tuple(blocks)


def lap_assembly_for(rows: int, columns: int, stock: Sequence[Block]) -> LapAssembly | None:
    """The longest, upright or on its side."""
    assemblies = [
        LapAssembly(blocks, width, transposed)
        for height, width, transposed in ((rows, columns, False), (columns, rows, True))
        for blocks in upright_plans(height, width, stock)
    ]
    return max(assemblies, key=lambda assembly: assembly.length, default=None)
