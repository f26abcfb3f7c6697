"""The `even-blocks` model: long even king tours of large rectangles, in linear time."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from tourwright.models.core.answer import Answer
from tourwright.models.core.engine import Engine
from tourwright.models.core.facts import Facts
from tourwright.models.core.method import Method, Task, in_one_turn
from tourwright.models.king import stored
from tourwright.models.king.block import Block
from tourwright.models.king.even.lap_assembly import LapAssembly, lap_assembly_for
from tourwright.models.king.even.shapes import EVEN_SHAPES
from tourwright.models.king.even.strips import GAINS, strip
from tourwright.models.king.rectangles import is_king_on_rectangle, king_bounds
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.parity import Parity

EVEN_BLOCKS_FILE = "even-blocks.txt"
_WORTH_A_SEARCH = 256  # squares; beyond, the beam search does worse than the blocks


def even_blocks(folder: Path = stored.FOLDER) -> tuple[Block, ...]:
    return stored.read(EVEN_BLOCKS_FILE, folder, EVEN_SHAPES)


def _assembly(tour: Tour) -> LapAssembly | None:
    rows, columns = tour.board.sides
    return lap_assembly_for(rows, columns, even_blocks())


def is_narrow(tour: Tour) -> bool:
    return tour.board.is_rectangle and min(tour.board.sides) in GAINS


def _by_tolls(tour: Tour) -> int:
    return max((bound.missing for bound in king_bounds(tour)), default=0)


def _by_transfer(tour: Tour, engine: Engine) -> int:
    """That no block does better proves nothing, so the bound is proved afresh each time."""
    rows, columns = sorted(tour.board.sides)
    engine.report(f"bounding all strips of {rows} rows")
    return tour.board.size - strip(rows).longest(columns)


def search(tour: Tour, task: Task) -> Answer:
    tour.board.require_listing()
    engine, assembly, least = task.engine, _assembly(tour), _by_tolls(tour)
    assert assembly
    missing = tour.board.size - assembly.length
    if missing >= tour.missing.stop:
        if least < tour.missing.stop and _by_transfer(tour, engine) < tour.missing.stop:
            raise InternalError(f"{tour.board} may have a tour that the stored blocks lack")
        return Answer("infeasible")
    used = Counter(stored.heading(block.shape) for block in assembly.blocks)
    squares = assembly.squares()[: tour.longest]
    found = Answer("feasible", squares, facts=Facts(stored_blocks=dict(used)))
    if not tour.fewest:
        return found
    bounded = replace(found, least=least)
    if is_narrow(tour):
        task.offer(bounded)
        least = _by_transfer(tour, engine)
    if least >= missing:
        return replace(found, status="optimal")
    reason = f"a better one cannot be excluded; no tour misses fewer than {least:,}"
    if tour.board.size <= _WORTH_A_SEARCH:
        reason += "; --from-scratch searches for one"
    return replace(bounded, reason=reason)


def objection(tour: Tour) -> str | None:
    if not (tour.parity == "even" and is_king_on_rectangle(tour) and tour.longest > 0):
        return "it is for even king tours of a plain rectangle"
    if not (assembly := _assembly(tour)):
        return "the board is smaller than its blocks"
    missing = tour.board.size - assembly.length
    if _by_tolls(tour) < tour.missing.stop <= missing and not is_narrow(tour):
        return f"its tour misses {missing:,} squares"
    return None


METHOD = Method(
    "even-blocks",
    "stored blocks of even tours, widened and stacked",
    objection,
    solve=in_one_turn(search),
    can_refute=True,
    answers=Tour,
    takes=only(Parity),
)
