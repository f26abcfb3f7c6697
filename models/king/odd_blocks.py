"""The `blocks` model: odd king tours of any rectangle, from stored blocks, in linear time."""

from collections import Counter

from tourwright.models.core.answer import Answer
from tourwright.models.core.encoding import SatEncoding
from tourwright.models.core.engine import Engine
from tourwright.models.core.facts import Facts
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.king import stored
from tourwright.models.king.assembly import Assembly, assembly_for
from tourwright.models.king.closed.ring_assembly import ring_assembly_for
from tourwright.models.king.odd.strip_ends import ends_of_a_strip
from tourwright.models.king.rectangles import is_plain_odd_tour, king_bounds, opened
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.ends import Closed
from tourwright.models.problem.rules.parity import Parity
from tourwright.models.tours.bounds.reasons import refuted_by
from tourwright.models.tours.formulas.order import OPTIONS, encode

_PLAIN_ORDER = {key: values[0] for key, values in OPTIONS.items()}


def run(tour: Tour, task: Task) -> Answers:
    """Its first turn only builds, and so is quick. Any proof comes in the second."""
    engine = task.engine
    tour.board.require_listing()
    if tour.closed and _lacks_an_open_tour(tour):
        yield None
        yield Answer("infeasible", reason=_refuted(opened(tour), engine))
        return
    assembly = _closed_assembly(tour) if tour.closed else _open_assembly(tour)
    if assembly is None or assembly.missing >= tour.missing.stop:
        yield None
        yield Answer("infeasible", reason=_refuted(tour, engine))
        return
    used = Counter(stored.heading(block.shape) for block in assembly.blocks)
    squares = assembly.squares()[: tour.longest]
    for axis, side in enumerate(tour.board.sides):
        if engine.seed >> axis & 1:  # the blocks are fixed, so a seed can only choose a reflection
            squares = squares.copy()
            squares[:, axis] = side - 1 - squares[:, axis]
    yield Answer("feasible", squares, facts=Facts(stored_blocks=dict(used)))
    _refuted(tour.missing_within(range(assembly.missing)), engine)
    yield task.none_below(assembly.missing)


def _open_assembly(tour: Tour) -> Assembly:
    rows, columns = tour.board.sides
    assembly = assembly_for(rows, columns, stored.read(stored.BLOCKS_FILE))
    assembly = assembly or assembly_for(rows, columns, stored.read(stored.SMALL_BOARDS_FILE))
    if assembly is None:
        raise InternalError(f"the stored blocks do not cover {tour.board}")
    return assembly


def _lacks_an_open_tour(tour: Tour) -> bool:
    return _open_assembly(tour).missing >= tour.missing.stop


def _closed_assembly(tour: Tour) -> Assembly | None:
    rows, columns = tour.board.sides
    assembly = ring_assembly_for(rows, columns, stored.read(stored.CLOSED_BLOCKS_FILE))
    return assembly or ring_assembly_for(rows, columns, stored.read(stored.CLOSED_BOARDS_FILE))


def _refuted(tour: Tour, engine: Engine) -> str:
    """That no block does better proves nothing, so the bound is proved afresh each time."""
    if reason := refuted_by(king_bounds(tour), tour):
        return reason
    ends = ends_of_a_strip(tour)
    formula = ends or encode(tour, _PLAIN_ORDER).formula
    encoding = SatEncoding(formula, lambda true: [], solver="glucose")
    if engine.solve(encoding).status != "infeasible":
        raise InternalError(f"{tour.board} has a tour that the stored blocks lack")
    if ends:
        return "no such tour exists: the strip's two ends allow none, whatever lies between"
    return "no such tour exists"


def objection(tour: Tour) -> str | None:
    if not is_plain_odd_tour(opened(tour)):
        return "it is for odd king tours of a plain rectangle"
    if not tour.closed or tour.is_complete or _lacks_an_open_tour(tour):
        return None
    return (
        None
        if 0 in tour.missing and _closed_assembly(tour)
        else "its closed tours are all complete"
    )


METHOD = Method(
    "blocks",
    "stored blocks, widened and stacked",
    objection,
    solve=run,
    can_refute=True,
    answers=Tour,
    takes=only(Parity, Closed),
)
