"""The `blocks` model: odd king tours of any rectangle, from stored blocks, in linear time."""

from collections import Counter

from tourwright.models.model import Answer, Engine, Model, Options, SatEncoding
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.kinds import Problem, Tour
from tourwright.models.tours.arguments import refutation
from tourwright.models.tours.blocks import stored
from tourwright.models.tours.blocks.layouts import is_plain_odd_tour
from tourwright.models.tours.blocks.plans import plan_for
from tourwright.models.tours.proof_encodings import ends_of_a_strip, whole_board


def search(tour: Tour, options: Options, engine: Engine, effort: int | None) -> Answer:
    tour.board.require_listing()
    rows, columns = tour.board.sides
    plan = plan_for(rows, columns, stored.read(stored.BLOCKS_FILE))
    plan = plan or plan_for(rows, columns, stored.read(stored.SMALL_BOARDS_FILE))
    if plan is None:
        raise InternalError(f"the stored blocks do not cover {tour.board}")
    if plan.missing >= tour.missing.stop:
        return Answer("infeasible", reason=_refuted(tour, engine))
    used = Counter(stored.heading(block.shape) for block in plan.blocks)
    squares = plan.squares()[: tour.board.size - tour.missing.start]
    if tour.fewest and plan.missing:
        _refuted(tour.missing_within(range(plan.missing)), engine)
    return Answer(
        "optimal" if tour.fewest else "feasible", squares, facts={"stored_blocks": dict(used)}
    )


def _refuted(tour: Tour, engine: Engine) -> str:
    """That no block does better proves nothing, so the bound is proved afresh each time."""
    if reason := refutation(tour):
        return reason
    ends = ends_of_a_strip(tour)
    encoding = SatEncoding(ends or whole_board(tour), lambda true: [], solver="glucose")
    if engine.solve(encoding).status != "infeasible":
        raise InternalError(f"the stored tour of {tour.board} is not the longest")
    return "SAT refuted " + (
        "the strip's two ends, whatever lies between" if ends else "every case"
    )


def objection(problem: Problem) -> str | None:
    if isinstance(problem, Tour) and is_plain_odd_tour(problem):
        return None
    return "it is for odd king tours of a plain rectangle, with no further rule"


MODEL = Model(
    "blocks",
    "stored blocks, widened and stacked",
    objection,
    search=search,
    backend=None,
    minimises=True,
    stored=True,
)
