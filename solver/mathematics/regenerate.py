"""Find the stored blocks and small boards again, from nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations_with_replacement
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from tourwright.models.king import stored
from tourwright.models.king.assembly import assembly_for
from tourwright.models.king.block import Block, BlockShape, RingPart
from tourwright.models.king.block_search import find_block
from tourwright.models.king.closed.ring_assembly import ring_assembly_for
from tourwright.models.king.closed.ring_search import find_closed_block
from tourwright.models.king.even.even_blocks import EVEN_BLOCKS_FILE
from tourwright.models.king.even.lap_search import find_even_block
from tourwright.models.king.even.shapes import EVEN_SHAPES
from tourwright.models.king.formulas import ORDER
from tourwright.models.king.rectangles import closed_tour, king_tour
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.problems import Tour
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.files.output import claim_folder, prepare_folder, write_whole
from tourwright.solver.formats.files.run_files import one_run
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.mathematics.closed_theorem import can_be_used, closed_rule
from tourwright.solver.mathematics.open_theorem import has_a_slab, meets_the_lemmas
from tourwright.solver.parallel.children import streamed
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.planning.running import answer
from tourwright.solver.planning.supervisor import Watcher
from tourwright.solver.settings import Settings

_FILES = (
    stored.BLOCKS_FILE,
    stored.SMALL_BOARDS_FILE,
    stored.CLOSED_BLOCKS_FILE,
    stored.CLOSED_BOARDS_FILE,
    EVEN_BLOCKS_FILE,
)


def regenerate_blocks(folder: FilePath, *, seed: int = 0, progress: Watcher | None = None) -> None:
    """Write the five files of stored tours into a folder. It takes many minutes."""
    with one_run():
        claim_folder(folder, _FILES, "blocks")
    prepare_folder(folder)
    files = defaultdict[str, list[Block]](list)
    searches = (_open_tours, _closed_tours, _even_tours)
    for name, block in streamed(lambda: chain(*(search(seed) for search in searches))):
        files[name].append(block)
        if progress:
            progress(f"found {stored.heading(block.shape)}")
    for name, blocks in files.items():
        write_whole(Path(folder, name), stored.as_text(blocks))


def _open_tours(seed: int) -> Iterator[tuple[str, Block]]:
    options, blocks = ORDER.with_options().options, []
    for shape in stored.SHAPES:
        found = find_block(shape, options, LocalEngine(seed))(None)
        blocks.append(_verified(shape, found.squares, meets_the_lemmas))
        yield stored.BLOCKS_FILE, blocks[-1]
    for m, n in _narrower_than(stored.SHAPES):
        if assembly_for(m, n, blocks) is None:
            squares = _solved(king_tour(m, n, None), seed)
            assert squares is not None
            yield stored.SMALL_BOARDS_FILE, Block(BlockShape(m, n, m * n - len(squares)), squares)


def _closed_tours(seed: int) -> Iterator[tuple[str, Block]]:
    options, blocks = ORDER.with_options().options, []
    for shape in stored.CLOSED_SHAPES:
        found = find_closed_block(shape, options, LocalEngine(seed))
        blocks.append(_verified(shape, found, can_be_used))
        yield stored.CLOSED_BLOCKS_FILE, blocks[-1]
    for m, n in _narrower_than(stored.CLOSED_SHAPES):
        is_left = closed_rule(m, n) and ring_assembly_for(m, n, blocks) is None
        if is_left and (squares := _solved(closed_tour(m, n), seed)) is not None:
            yield stored.CLOSED_BOARDS_FILE, Block(BlockShape(m, n, part=RingPart.WHOLE), squares)


def _even_tours(seed: int) -> Iterator[tuple[str, Block]]:
    options = ORDER.with_options().options
    for shape in EVEN_SHAPES:
        found = find_even_block(shape, options, LocalEngine(seed))
        yield EVEN_BLOCKS_FILE, _verified(shape, found.squares, has_a_slab)


def _narrower_than(shapes: Iterable[BlockShape]) -> Iterator[tuple[int, int]]:
    return combinations_with_replacement(range(1, max(shape.columns for shape in shapes)), 2)


def _verified(shape: BlockShape, squares: ArrayLike | None, test: Callable[[Block], bool]) -> Block:
    if squares is None or not test(block := Block(shape, np.asarray(squares))):
        raise InternalError(f"there is no {stored.heading(shape)}")
    return block


def _solved(tour: Tour, seed: int) -> Ints | None:
    return answer(plan_to_solve(tour, Settings(from_scratch=True)), LocalEngine(seed)).square_array
