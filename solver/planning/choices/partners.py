"""The methods beside the main one, each with its share and its start."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tourwright.models.core.geometries import graph_of
from tourwright.models.core.method import Options
from tourwright.models.king.rectangles import is_plain_odd_tour
from tourwright.models.problem.problems import Path, Problem, Tour
from tourwright.models.problem.rule import Detail, only
from tourwright.models.problem.rules.ends import Closed
from tourwright.models.problem.rules.parity import Parity
from tourwright.models.registry import BUILT_IN
from tourwright.models.tours.constraints.conditions import (
    has_unrolled_rules,
)
from tourwright.solver.planning.choices.main_methods import (
    after_the_rim,
    formulas,
    has_many_clues,
    has_much_to_route,
    is_worth_compiling,
    linear,
    moves_of,
    odd_king_guesses,
    step,
)
from tourwright.solver.planning.choices.thresholds import (
    ANNEALING_START,
    BEFORE_ARGUMENTS,
    BEFORE_NUMBA,
    CP_SAT_TURN,
    DENSE,
    JOINING_FIRST,
    LAYOUT_EFFORT,
    LINEAR_BEFORE_ANNEALING,
    MOST_FOR_AN_ENDLESS_PATH,
    MUCH_MISSING,
    NO_RESERVES,
    OFTEN_REARRANGED,
    PAIRS_OF_EDGES,
    PATCHING_FIRST,
    PLAYING_FIRST,
    QUICK,
    REFUTING_BY_FRONTIER,
    REFUTING_FIRST,
    RESERVE_SHARE,
    RESERVE_START,
    ROUTED,
    SAT_BEFORE_COMPILING,
    SOLVED_BEFORE_PEELING,
    SOLVING_BEFORE_BLOCKS,
    STORED,
    UNTILED,
)
from tourwright.solver.planning.plan import Step


def with_own_efforts(chosen: Step, problem: Problem) -> Step:
    """With the efforts that a method needs wherever it stands in a plan."""
    if isinstance(problem, Path) and chosen.variant.method.backend == "cp-sat":
        may_be_walled_in = is_endless(problem) and (problem.board.holes or problem.stated)
        most = min(chosen.most_effort, MOST_FOR_AN_ENDLESS_PATH if may_be_walled_in else math.inf)
        return replace(chosen, first_effort=CP_SAT_TURN, most_effort=most)
    return chosen


def is_endless(path: Path) -> bool:
    """Whether nothing but an argument could show that there is no path."""
    has_a_most = path.most_moves is not None or path.lengths is not None
    return not has_a_most and bool(BUILT_IN["graph"].declines(path))


def arguments_step(problem: Problem) -> Step:
    """It goes first, and the others wait for it, unless a first try takes less time."""
    is_easy = isinstance(problem, Tour) and not (problem.fewest or problem.on_arrival)
    is_second = is_easy and problem.board.size <= BEFORE_ARGUMENTS
    why = "it takes no time to speak of"
    return step("counting", why, share=math.inf, start=2 if is_second else 0)


def partners(tour: Tour, main: str) -> Iterator[Step]:
    """Those that decline the tour are left out later, and so is a method's second mention."""
    size = tour.board.size
    if tour.aim:
        share, start = (1, -1) if size > LINEAR_BEFORE_ANNEALING else (0.5, ANNEALING_START)
        if wait := after_the_rim(tour):
            yield step("rim", "a good tour of a large board has parallel lines", start=-1)
        why = "it finds good tours far sooner"
        yield step("annealing", why, share=share, start=start + wait)
        if main == "prices":
            yield linear(tour)
        if not tour.aim.measure:
            why = "a solver of clauses is often sooner at a better tour, or at the last refutation"
            for formula in first_formula(tour):
                start = 1 + 2 * set_up_effort(formula.name, tour)
                yield replace(formula, why=why, share=0.5, start=start)
        return
    gets_stuck = bool(tour.on_arrival or tour.uncrossed)
    if tour.fewest:
        share = 0.02 if is_plain_odd_tour(tour) else 0.3 if gets_stuck else 0.1
        why = "it has a long tour at once, and longer ones as it widens"
        yield step("beam", why, share=share, start=-PLAYING_FIRST)
        if size > QUICK:
            yield step("tiling", "it leaves out few squares")
    elif gets_stuck and len(tour.missing) > max(MUCH_MISSING * size, 1):
        why = "many lengths will do, so play may find one at once"
        yield step("beam", why, share=0.5, start=-PLAYING_FIRST)
    elif gets_stuck and tour.missing.start >= MUCH_MISSING * size:
        yield step("beam", "much may be missed, so play may do", share=0.5)
    if size > QUICK:
        yield _patching(-PATCHING_FIRST)
    if has_much_to_route(tour) and len(tour.clues) + len(tour.waypoints) <= OFTEN_REARRANGED:
        why = "its first try is often done before Numba has loaded"
        yield step("tiling", why, share=0.5, start=-1)
    if main == "reductions":
        yield from graph_partners(tour)
    if main == "peeling":
        yield from (
            replace(each, start=each.start + LAYOUT_EFFORT) for each in odd_king_guesses(tour)
        )
    if main == "bands":
        yield from list(odd_king_guesses(tour))[1:]
    if not BUILT_IN[main].can_refute or main in ("backtrack", "fixing"):
        yield from (whole_board(formula, tour, main) for formula in first_formula(tour))


def late_partners(tour: Tour) -> Iterator[Step]:
    """Those that start at `RESERVE_START` or later, in a plan with no aim."""
    size = tour.board.size
    why = "its tour is there at once, and may keep any other rules"
    plain = tour.with_only(only(Parity, Closed))
    yield step("blocks", why, start=SOLVING_BEFORE_BLOCKS + size // 10, plain=plain)
    why = "a magic tour with more order than is asked for comes far sooner"
    yield step("streamlining", why, share=3, start=REFUTING_FIRST)
    if size <= QUICK:
        yield _patching(RESERVE_START)
    if tour.parity == "odd" and size > SOLVED_BEFORE_PEELING and not is_plain_odd_tour(tour):
        why = "it often finds what a solver is slow to"
        yield step("peeling", why, share=0.5, start=BEFORE_NUMBA + 10 * size)
    if QUICK < size <= ROUTED:
        why = "it meets any number of clues or waypoints"
        yield step("routing", why, share=3, start=BEFORE_NUMBA + size)
    if is_worth_compiling(tour) and _has_few_ways_on(tour):
        why = "such tours soon get stuck, so a search may try them all"
        yield step("backtrack", why, start=RESERVE_START)


def _patching(start: int) -> Step:
    return step(
        "patching", "where there are many cycles along the arcs, it soon has one", start=start
    )


def first_formula(tour: Tour) -> list[Step]:
    return [each for each in formulas(tour) if not each.variant.method.declines(tour)][:1]


def whole_board(formula: Step, tour: Tour, beside: str) -> Step:
    """It joins once the guess has cost about as much as stating the formula will."""
    share = {
        "tiling": 1,
        "routing": 0.5,
        "fixing": 1,
        "regions": 0.3,
        "peeling": 4 if has_many_clues(tour) else 0.1,
        "bands": 1,
    }.get(beside, 0.1)
    start = 1 + set_up_effort(formula.name, tour) / share
    if beside == "routing" and tour.clues:  # a gap has about its cube in variables
        steps = [0, *(number for number, _ in tour.clues), tour.longest]
        places = sum((late - early) ** 3 for early, late in pairwise(steps))
        start = min(start, (places // 2 + 10 * tour.board.size) / share)
    if beside == "bands":
        start += 2 * LAYOUT_EFFORT  # where a layout fits, a tour is all but certain
    why = "it sees a contradiction anywhere on the board"
    return replace(formula, why=why, share=share, start=start, first_effort=1_000)


def set_up_effort(method: str, problem: Problem) -> int:
    """About how much effort a method's first turn takes, whatever it is given."""
    size = problem.board.size
    if isinstance(problem, Path):
        return moves_of(problem) // 4_000 if BUILT_IN[method].backend is None else 0
    is_quadratic = method == "order" or (method == "steps" and not has_many_clues(problem))
    if method == "tiles":
        is_quadratic = bool(BUILT_IN["cycles"].declines(problem))
    waypoints = len(problem.waypoints) if isinstance(problem, Tour) else 0
    return size**2 // 4 if is_quadratic else (2 + waypoints) * size


def is_of_no_use(method: str, problem: Problem) -> bool:
    """Even as a reserve."""
    if not isinstance(problem, Tour):
        return method in ("totals", "products", "automaton")  # they cannot pause
    if method in ("bands", "regions", "peeling", "thinning", "routing", *STORED) or problem.aim:
        return True  # their places are given above
    if method in ("tiling", "backtrack") and _is_for_routing(problem):
        return problem.board.has_coordinates  # a sparse graph may still be searched out
    if method == "binary":
        return not (has_unrolled_rules(problem) and problem.looking_at(Detail.STEPS))
    if method in ("steps", "order") and not BUILT_IN["streamlining"].declines(problem):
        return True  # they took over ten times as long as `binary` on magic sums
    if method == "steps":
        return not problem.looking_at(Detail.STEPS)
    if method == "backtrack" and problem.parity:
        return problem.board.size > SAT_BEFORE_COMPILING and not _has_few_ways_on(problem)
    if method == "beam":
        return problem.board.size > UNTILED or (problem.parity == "odd" and problem.piece.is_king)
    return problem.board.size > NO_RESERVES


def reserve(method: str, problem: Problem) -> Step:
    start = RESERVE_START + set_up_effort(method, problem) / RESERVE_SHARE
    most = REFUTING_BY_FRONTIER if method == "frontier" else math.inf
    if isinstance(problem, Path):
        most = MOST_FOR_AN_ENDLESS_PATH
    why = "a reserve, in case the others are slow"
    return step(method, why, share=RESERVE_SHARE, start=start, most_effort=most)


def graph_partners(tour: Tour, options: Options | None = None) -> Iterator[Step]:
    """Vertices with very many edges swell the formula of `cycles`, and not a table."""
    degrees = graph_of(tour.board, tour.piece).degrees.astype(int)
    if degrees.sum() > 2 * DENSE * len(degrees):
        yield step("thinning", "the graph is dense")
    start = int((degrees**2).sum()) // PAIRS_OF_EDGES - JOINING_FIRST
    why = "where there are many cycles, it joins a few into one"
    yield step("cycles", why, options, share=0.4, start=start)


def _is_for_routing(tour: Tour) -> bool:
    return has_much_to_route(tour) and not BUILT_IN["routing"].declines(tour)


def _has_few_ways_on(tour: Tour) -> bool:
    """Odd tours of the king or of a slider have too many for a search."""
    return tour.parity == "even" or not (tour.piece.is_king or tour.piece.slides)
