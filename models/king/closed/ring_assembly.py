"""Which stored blocks make a closed tour of a given board."""

from collections.abc import Sequence
from itertools import product

from tourwright.models.king.assembly import Assembly, fitting
from tourwright.models.king.block import Block, RingPart
from tourwright.models.king.closed.rings import RingPlan


def upright_plan(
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
            return RingPlan((head, foot), width, transposed)
        for middle in middles:
            count, left_over = divmod(between, middle.shape.rows)
            if count > 0 and not left_over:
                return RingPlan((head, *[middle] * count, foot), width, transposed)
    return None


def ring_assembly_for(rows: int, columns: int, stock: Sequence[Block]) -> Assembly | None:
    return upright_plan(rows, columns, stock, False) or upright_plan(columns, rows, stock, True)
