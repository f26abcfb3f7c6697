"""Which stored blocks make a closed tour of a given board."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from tourwright.models.king.assembly import Assembly, fitting
from tourwright.models.king.block import Block, RingPart
from tourwright.models.problem.board import Ints


class RingAssembly(Assembly):
    def upright(self) -> Ints:
        top_of_foot = sum(part.shape.rows for part in self.blocks[:-1])
        rows = np.arange(top_of_foot, self.blocks[0].shape.rows - 1, -1)
        spine = np.column_stack([rows, np.zeros_like(rows)])
        return np.concatenate([spine, super().upright()])


def _upright_assembly(
    rows: int, width: int, stock: Sequence[Block], transposed: bool
) -> Assembly | None:
    blocks = fitting(stock, width)
    wholes, heads, middles, feet = (
        [b for b in blocks if b.shape.part is part] for part in RingPart
    )
    for whole in wholes:
        if whole.shape.rows == rows:
            return Assembly((whole,), width, transposed)
    for head, foot in product(heads, feet):
        between = rows - head.shape.rows - foot.shape.rows
        if between == 0:
            return RingAssembly((head, foot), width, transposed)
        for middle in middles:
            count, left_over = divmod(between, middle.shape.rows)
            if count > 0 and not left_over:
                return RingAssembly((head, *[middle] * count, foot), width, transposed)
    return None


def ring_assembly_for(rows: int, columns: int, stock: Sequence[Block]) -> Assembly | None:
    upright = _upright_assembly(rows, columns, stock, transposed=False)
    return upright or _upright_assembly(columns, rows, stock, transposed=True)
