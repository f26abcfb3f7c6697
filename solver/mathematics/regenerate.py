"""Find the stored blocks and small boards again, from nothing."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tourwright.models import registry
from tourwright.models.core.race import race
from tourwright.models.odd_king import stored
from tourwright.models.odd_king.block import Block, BlockShape
from tourwright.models.odd_king.finding import find_block
from tourwright.models.odd_king.plain import king_tour
from tourwright.models.odd_king.plans import plan_for
from tourwright.models.problem.errors import InternalError
from tourwright.solver.backends.engine import LocalEngine
from tourwright.solver.core.answering import answer
from tourwright.solver.core.supervisor import Watcher
from tourwright.solver.formats.output import prepare_folder, write_whole
from tourwright.solver.formats.text import FilePath
from tourwright.solver.mathematics.theorem import meets_the_lemmas
from tourwright.solver.processes.children import streamed


def regenerate_blocks(folder: FilePath, *, seed: int = 0, progress: Watcher | None = None) -> None:
    """Write the two files of stored tours into a folder. It takes some minutes."""
    prepare_folder(folder)
    found = []
    for block in streamed(lambda: _blocks_then_boards(seed)):
        found.append(block)
        if progress:
            progress(f"found {stored.heading(block.shape)}")
    count = len(stored.SHAPES)
    write_whole(Path(folder, stored.BLOCKS_FILE), stored.as_text(found[:count]))
    write_whole(Path(folder, stored.SMALL_BOARDS_FILE), stored.as_text(found[count:]))


def _blocks_then_boards(seed: int) -> Iterator[Block]:
    order, blocks = registry.variant("order"), []
    for shape in stored.SHAPES:
        found = race([find_block(shape, order.options, LocalEngine(seed))])
        if (
            not found
            or found.squares is None
            or not meets_the_lemmas(block := Block(shape, np.asarray(found.squares)))
        ):
            raise InternalError(f"there is no {stored.heading(shape)}")
        blocks.append(block)
        yield block
    widest = max(shape.columns for shape in stored.SHAPES)
    for m in range(1, widest):
        for n in range(m, widest):
            if plan_for(m, n, blocks) is None:
                engine = LocalEngine(seed)
                squares = answer(
                    king_tour(m, n, None), order, True, engine, lambda best: None
                ).square_array
                assert squares is not None
                yield Block(BlockShape(m, n, m * n - len(squares)), squares)
