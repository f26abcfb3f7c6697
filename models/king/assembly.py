"""Which stored blocks make a given board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from tourwright.models.king.block import Block, stacked
from tourwright.models.problem.board import Ints


@dataclass(frozen=True)
class Assembly:
    blocks: tuple[Block, ...]  # from the top down
    width: int
    transposed: bool = False

    @property
    def missing(self) -> int:
        return sum(block.shape.missing_at(self.width) for block in self.blocks)

    def upright(self) -> Ints:
        return stacked(self.blocks, self.width)

    def squares(self) -> Ints:
        return np.fliplr(self.upright()) if self.transposed else self.upright()


def fitting(stock: Sequence[Block], width: int) -> list[Block]:
    return [block for block in stock if block.shape.copies_for(width) is not None]


def upright_plans(rows: int, width: int, stock: Sequence[Block]) -> Iterator[Assembly]:
    """A first block, then bands: up to three of one height, and as many as it takes of one."""
    blocks = fitting(stock, width)
    bands = [block for block in blocks if block.shape.entries]
    for first in (block for block in blocks if not block.shape.entries):
        below = rows - first.shape.rows
        if below == 0:
            yield Assembly((first,), width)
        elif below > 0 and first.shape.exits:
            for band, other, others in product(bands, bands, range(4)):
                count, left_over = divmod(below - others * other.shape.rows, band.shape.rows)
                if count >= 0 and not left_over:
                    yield Assembly((first, *[band] * count, *[other] * others), width)
                    break


def assembly_for(rows: int, columns: int, stock: Sequence[Block]) -> Assembly | None:
    """The one that misses the fewest squares, with the shorter side upright if it can be."""
    upright = list(upright_plans(rows, columns, stock))
    turned = [replace(each, transposed=True) for each in upright_plans(columns, rows, stock)]
    both = turned + upright if rows > columns else upright + turned
    return min(both, key=lambda assembly: assembly.missing, default=None)
