"""The stored blocks and small boards: what they are, and the files that hold them.

A file has a paragraph for each: its shape in words, then its numbered grid.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from tourwright.models.king.block import ENTRY, EXITS, Block, BlockShape, RingPart, Slab
from tourwright.models.problem.errors import InternalError

FOLDER = Path(__file__).with_name("stored_blocks")
BLOCKS_FILE, SMALL_BOARDS_FILE = "blocks.txt", "small-boards.txt"
CLOSED_BLOCKS_FILE, CLOSED_BOARDS_FILE = "closed-blocks.txt", "closed-boards.txt"

_BAND = range(ENTRY, ENTRY + 1)
# The narrowest that the solver gave. An even height needs a slab of two columns, and so a block
# for each parity of width.
SHAPES = (
    BlockShape(1, 3, slab=Slab(0, 1)),
    BlockShape(2, 5, 3, slab=Slab(0, 1, missing=1)),
    BlockShape(3, 7, 3, slab=Slab(1, 1)),
    BlockShape(4, 17, 1, slab=Slab(6, 2)),
    BlockShape(4, 16, 2, slab=Slab(6, 2)),
    BlockShape(5, 19, exits=EXITS, slab=Slab(8, 1)),
    BlockShape(6, 19, exits=EXITS, slab=Slab(7, 2)),
    BlockShape(6, 16, 1, exits=EXITS, slab=Slab(5, 2)),
    BlockShape(7, 15, exits=EXITS, slab=Slab(6, 1)),
    BlockShape(8, 15, exits=EXITS, slab=Slab(5, 2)),
    BlockShape(8, 14, 1, exits=EXITS, slab=Slab(5, 2)),
    BlockShape(9, 12, exits=EXITS, slab=Slab(4, 1)),
    BlockShape(10, 15, exits=EXITS, slab=Slab(6, 2)),
    BlockShape(10, 14, 1, exits=EXITS, slab=Slab(5, 2)),
    BlockShape(6, 17, entries=_BAND, exits=EXITS, slab=Slab(7, 1)),
    BlockShape(8, 12, entries=_BAND, exits=EXITS, slab=Slab(5, 1)),
)
CLOSED_SHAPES = (
    BlockShape(5, 36, slab=Slab(16, 1), part=RingPart.WHOLE),
    BlockShape(6, 21, slab=Slab(8, 2), part=RingPart.WHOLE),
    BlockShape(7, 17, slab=Slab(7, 1), part=RingPart.WHOLE),
    BlockShape(8, 15, slab=Slab(5, 2), part=RingPart.WHOLE),
    BlockShape(9, 12, slab=Slab(4, 1), part=RingPart.WHOLE),
    BlockShape(10, 13, slab=Slab(4, 2), part=RingPart.WHOLE),
    BlockShape(11, 13, slab=Slab(5, 1), part=RingPart.WHOLE),
    # Rings of odd width have every height from 12.
    BlockShape(6, 17, slab=Slab(9, 2), part=RingPart.HEAD),
    BlockShape(7, 15, slab=Slab(5, 2), part=RingPart.HEAD),
    BlockShape(8, 13, slab=Slab(5, 2), part=RingPart.HEAD),
    BlockShape(9, 13, slab=Slab(4, 2), part=RingPart.HEAD),
    BlockShape(7, 19, slab=Slab(7, 2), part=RingPart.MIDDLE),
    BlockShape(6, 17, slab=Slab(6, 2), part=RingPart.FOOT),
    BlockShape(7, 13, slab=Slab(5, 2), part=RingPart.FOOT),
    BlockShape(9, 13, slab=Slab(4, 2), part=RingPart.FOOT),
    # Rings of even width are needed only with 13, 15 and 17 rows; taller ones lie on their side.
    BlockShape(6, 22, slab=Slab(9, 2), part=RingPart.HEAD),
    BlockShape(8, 14, slab=Slab(5, 2), part=RingPart.HEAD),
    BlockShape(7, 16, slab=Slab(6, 2), part=RingPart.FOOT),
    BlockShape(9, 14, slab=Slab(5, 2), part=RingPart.FOOT),
)


def heading(shape: BlockShape) -> str:
    """
    >>> heading(BlockShape(8, 14, 1, slab=Slab(5, 2)))
    'block 8x14, missing 1, repeats columns 6-7'
    """
    text = shape.title
    if not shape.slab:
        return text
    first, last = shape.slab.cut + 1, shape.slab.cut + shape.slab.period
    return f"{text}, repeats " + (f"column {first}" if first == last else f"columns {first}-{last}")


def as_text(blocks: Iterable[Block]) -> str:
    paragraphs = [
        "# Made by 'tourwright blocks --regenerate'. Columns count from 0; a dot is missed."
    ]
    for block in blocks:
        height = max(block.shape.rows, block.squares[:, 0].max() + 1)  # with a borrowed square
        grid = np.zeros((height, block.shape.columns), dtype=int)
        grid[tuple(block.squares.T)] = np.arange(1, len(block.squares) + 1)
        width = len(str(grid.max()))
        rows = (" ".join(f"{step or '.':>{width}}" for step in row) for row in grid.tolist())
        paragraphs.append("\n".join([heading(block.shape), *rows]))
    return "\n\n".join(paragraphs) + "\n"


@cache
def read(
    name: str, folder: Path = FOLDER, known: tuple[BlockShape, ...] = SHAPES + CLOSED_SHAPES
) -> tuple[Block, ...]:
    shapes, blocks = {heading(shape): shape for shape in known}, []
    for paragraph in (folder / name).read_text().strip().split("\n\n")[1:]:
        title, *rows = paragraph.split("\n")
        grid = np.array([row.replace(".", "0").split() for row in rows], dtype=int)
        squares = np.argwhere(grid)[grid[grid != 0].argsort()]
        part = RingPart.WHOLE if name == CLOSED_BOARDS_FILE else None
        board = BlockShape(len(grid), grid.shape[1], grid.size - len(squares), part=part)
        shape = shapes.get(title, board)
        if heading(shape) != title:
            raise InternalError(f"{name}: {title!r} is not a block that this version knows")
        blocks.append(Block(shape, squares))
    return tuple(blocks)
