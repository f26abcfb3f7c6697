"""The method `counting`: short arguments that refute a problem, or bound its objective.

They see a problem with only the rules that they know. Other rules only take routes away, so
whatever is impossible without them stays impossible.
"""

from collections.abc import Iterator
from dataclasses import replace

from tourwright.models.core.answer import Answer
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.graph import load_scipy
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.king.rectangles import is_king_on_rectangle, king_bounds
from tourwright.models.paths.reachability import least_moves, too_far, unreachable
from tourwright.models.problem.problems import Path, Problem, Tour
from tourwright.models.problem.rule import only
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.figure import Symmetric
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.problem.rules.parity import Parity, VisitedNeighbours
from tourwright.models.tours.bounds.obstacles import Bound, seeks_cuts
from tourwright.models.tours.bounds.reasons import distant_pins, graph_bounds, odd_sums, refuted_by
from tourwright.models.tours.bounds.snakes import snake_bounds
from tourwright.models.tours.constraints.conditions import OnEdges
from tourwright.models.tours.constraints.restating import unrolled
from tourwright.models.tours.constraints.terms import NEVER

_KNOWN = only(*ENDS, Parity, Clues, Symmetric, RequiredMoves, ForbiddenMoves)


def restated(problem: Problem) -> Problem:
    """The same tours under `parity`, of which more is known, where a list of numbers says "odd"."""
    if not isinstance(problem, Tour) or problem.parity or not problem.piece.is_king:
        return problem
    is_of_squares = problem.board.is_box and problem.board.dimension == 2
    if is_of_squares and problem.visited_neighbours == (1, 3, 5, 7):
        others = problem.with_only(lambda rule: type(rule) is not VisitedNeighbours)
        return replace(others, stated=(*others.stated, Parity("odd")))
    return problem


def refutation(problem: Problem) -> str | None:
    """A short reason why the problem has no answer."""
    if isinstance(problem, Tour):
        tour = unrolled(problem)
        return refuted_by(_bounds(tour), _as_known(tour))
    if isinstance(problem, Path):
        path = unrolled(problem).with_only(_KNOWN)
        return unreachable(path) or too_far(path)
    return None


def run(problem: Problem, task: Task) -> Answers:
    if isinstance(problem, Tour) and problem.fewest:
        bounds = list(_bounds(problem))
        reason = refuted_by(bounds, _as_known(problem))
        least = max((bound.missing for bound in bounds), default=0)
    else:
        reason = refutation(problem)
        least = task.bounds.least  # not 0, which is a claim where costs are negative
        if isinstance(problem, Path) and problem.moves is None and not task.kind:
            least = least_moves(problem)
    yield Answer("infeasible", reason=reason) if reason else task.none_below(least)


def _as_known(tour: Tour) -> Tour:
    known, listed = tour.with_only(_KNOWN), tour.visited_neighbours
    if listed and not tour.parity and all(number % 2 for number in listed):
        return replace(known, stated=(*known.stated, Parity("odd")))
    return known


def studies_the_graph(problem: Problem) -> bool:
    """With few rules, a king's rectangle has no obstacle worth the time to look for one."""
    if not isinstance(problem, Tour):
        return False
    may_not_close = problem.closed and problem.start and problem.end
    is_plain = problem.with_only(_KNOWN).has_only(*ENDS, Parity, Clues) and not may_not_close
    return not (is_king_on_rectangle(problem) and is_plain)


def _bounds(asked: Tour) -> Iterator[Bound]:
    if asked.value_of(OnEdges) == (NEVER,):
        every = max(asked.board.size, asked.missing.stop)
        yield Bound(every, "the constraints are false, whatever the tour")
    if any(type(rule) is VisitedNeighbours and rule.is_snake for rule in asked.stated):
        yield from snake_bounds(asked)
    tour = _as_known(asked)
    if is_king_on_rectangle(tour):
        yield from king_bounds(tour)
    if studies_the_graph(tour):
        yield from graph_bounds(tour)
        return
    if tour.clues:
        yield from distant_pins(tour, graph_of(tour.board, tour.piece))
    if tour.parity == "odd" and (tour.start or tour.end):
        yield from odd_sums(tour, graph_of(tour.board, tour.piece))


def _load_libraries(problem: Problem) -> None:
    if isinstance(problem, Tour) and studies_the_graph(problem) and seeks_cuts(problem):
        load_scipy()


METHOD = Method(
    "counting",
    "short arguments, such as parity and colours",
    lambda problem: None if isinstance(problem, Tour | Path) else "it is for tours and paths",
    takes=lambda rule: True,
    takes_graphs=True,
    solve=run,
    can_refute=True,
    preload=_load_libraries,
)
