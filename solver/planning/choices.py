"""Which methods suit which problems. Every threshold of the planner is here, with its reason.

A problem has one main method. Every other that takes the problem is a partner, with a share of its
own; or is known to be of no use there; or else is a reserve, which joins late with a small share.
`benchmarks/planner.py` measures the outcome against the best single method.

Methods go by name here, so that a solve imports only those that its plan comes to.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from tourwright.models.core.attempts import SLICE
from tourwright.models.core.geometries import graph_of
from tourwright.models.core.method import Options
from tourwright.models.king.rectangles import is_plain_odd_tour
from tourwright.models.problem import limits, pieces
from tourwright.models.problem.problems import Bounce, Distances, Path, Problem, Tour
from tourwright.models.problem.rule import Detail
from tourwright.models.registry import BUILT_IN, is_one_of
from tourwright.models.tours.constraints.conditions import (
    adds_up_steps,
    has_unrolled_rules,
    timing_truths,
)
from tourwright.solver.planning.plan import Step

# Sizes, in squares.
QUICK = 100  # any model settles such a board in about the time that a guess takes
QUICK_STRIP = 76  # beyond 4x19 the transfer matrix is quicker than the search
QUICK_WITH_WAYPOINTS = 144  # if the tour is open
QUICK_WITH_CLUES = 256  # `steps` is mostly done before Numba has loaded
BEFORE_ARGUMENTS = 150  # a tour is often found in less time than SciPy takes to load for them
SOLVED_WHOLE = 140  # beyond it an odd king tour is found by regions, or never
PEELED = 2_500  # beyond it, blocks and regions that repeat are quicker
SOLVED_BEFORE_PEELING = 60  # fewer squares seldom have an odd tour to find
UNTILED = 600  # `cycles` is as quick as a tile
ROUTED = 10_000  # beyond it the first walk of `routing` takes minutes
NO_RESERVES = 100_000  # their set-up alone would take minutes and gigabytes
SAT_BEFORE_COMPILING = 25  # a solver is done before Numba has loaded
LINEAR_BEFORE_ANNEALING = 49  # the same, for CP-SAT
LINEAR_BEFORE_PRICES = 64  # CP-SAT is done in a second
ANNEALED_WHOLE = 300  # a smaller board is all corners, and has no rim to repeat

# Shapes of instances.
STEPS_TO_A_RUN = 8  # with fewer free steps for each run of clues, `steps` has a small formula
FEW_WAYPOINTS = 20  # more are seldom put in order by rearranging a tour
SOON_REARRANGED = 6  # clues or waypoints; with more, `routing` is sooner than `tiling`
OFTEN_REARRANGED = 24  # up to so many, `tiling` is still worth a share
MANY_CLUES = 0.2  # of the squares; then `steps` is small, and the best even with a parity rule
PEELED_SIDE = 8  # a narrower board has too few odd tours for a beam
MUCH_MISSING = 0.1  # of the board; then a beam often finds a tour
DENSE = 5  # edges for each vertex
THIN = 4  # the longest side over the next; a slider's moves are then short and many
QUICK_MOVES = 1_000_000  # on a board whose paths are counted
SEARCHED_MOVES = 15_000_000  # listing so many takes as long as loading CP-SAT
FEW_TOURS, FEW_PATHS = 1_000, 20  # up to such a limit, listing is quicker than counting all
SHOWN_TOURS = 2  # a count that stops so soon is asked for the tours, and for where they differ

# Efforts, of which about 10,000 take a second.
RESERVE_SHARE = 0.25
RESERVE_START = 1_500  # most questions are settled by then, and pay nothing for the reserves
PLAYING_FIRST = 2_000  # so that a solve which is cut short has a tour to show
SOLVING_BEFORE_BLOCKS = 4_000  # a solver gives each seed a tour of its own
REFUTING_FIRST = 10_000  # a small board with no magic tour is done before the guesses
ANNEALING_START = 2_000  # on a small board, which CP-SAT settles before Numba has loaded
RIM_FIRST = 50  # for each square, before a method that works on all of them
PRICES_FIRST = 100_000  # they settle 12x12, which CP-SAT does not
LISTING_FIRST = 400  # so that a count which is cut short has a tour to show
LISTING_LENGTHS = 10_000  # so that a count of a second or two pays nothing for it
A_LAYOUT = 20 * SLICE  # before the next layout of bands joins; few take longer
JOINING_FIRST = 5_000  # a graph with many cycles is settled before the tables are loaded
PATCHING_FIRST = 10_000  # a random directed graph is done before a formula is stated
BEFORE_A_KERNEL = 8_000  # most puzzles are solved in the time that Numba takes to load
PAIRS_OF_EDGES = 30  # at a vertex, for each unit of effort in stating `cycles`
FIRST_IF_NAMED = 1_500  # with less, a solver states several formulas before it has any tour
CP_SAT_TURN = 30_000  # it begins each turn afresh, so short ones are wasted
WALLED_IN = 100_000  # for a path whose end may be walled off on a board too large to search
REFUTING_BY_FRONTIER = 100_000  # a wider frontier would take gigabytes for a side question

STORED = ("blocks", "even-blocks")  # they use stored blocks, and need no help
FOR_LISTING = ("cycles", "binary", "steps", "order")
# With no lazy cuts.
FOR_EXPORT = ("chinese-remainder", "binary", "steps", "order", "kinds", "axes")


def step(name: str, why: str, options: Options | None = None, **place: Any) -> Step:
    method = BUILT_IN[name]
    own = {key: value for key, value in (options or {}).items() if key in method.options}
    return Step(method.with_options(own), why, **place)


def preferred(problem: Problem) -> Iterator[Step]:
    """The first of these that takes the problem is its main method."""
    match problem:
        case Tour():
            yield from _preferred_for_a_tour(problem)
        case Path():
            yield from _preferred_for_a_path(problem)
        case Distances():
            if problem.board.dimension > 3:
                yield step("automaton", "it lists no square")
            yield step("all-pairs", "the board can be listed")
        case Bounce():
            yield step("reflection", "a bounce needs no search")


def _preferred_for_a_tour(tour: Tour) -> Iterator[Step]:
    size = tour.board.size
    if tour.aim and (tour.aim.measure or not why_tiling(tour) or BUILT_IN["fixing"].declines(tour)):
        if size > LINEAR_BEFORE_PRICES:
            why = "its bound needs only the squares near a corner"
            # On a larger board, its formula proves no tour best.
            share = 2 if size <= ANNEALED_WHOLE and _has_close_prices(tour) else 0.5
            yield step("prices", why, share=share, start=-2)
        yield _linear(tour)
    if not tour.board.has_coordinates:
        yield step("reductions", "a graph may have forced edges and narrow parts")
    if size > QUICK:
        yield step("blocks", "the board is too large for a quick solve")
    if size > QUICK or (size > QUICK_STRIP and tour.parity == "even" and _is_a_narrow_strip(tour)):
        yield step("even-blocks", "the board is too large to search out")
    if tour.parity == "odd":
        is_wide = size > QUICK and min(tour.board.sides) >= PEELED_SIDE
        peeling = [step("peeling", "the board is too large to solve whole")] if is_wide else []
        guesses = odd_king_guesses(tour)
        is_first = size <= PEELED and not is_plain_odd_tour(tour)
        yield from [*peeling, *guesses] if is_first else [*guesses, *peeling]
    if _has_much_to_route(tour):
        why = "the board is large, and the clues or waypoints leave much open"
        yield step("routing", why)
        yield step("fixing", why, {"guess": "routing"})
    if reason := why_tiling(tour):
        yield step("tiling", reason)
        yield step("fixing", "the board is large, and the constraints name few moves")
    is_even_king = tour.parity == "even" and tour.piece.is_king and tour.board.is_flat
    if is_even_king and not (tour.clues or tour.end) and _is_worth_compiling(tour):
        why = "the king's even tours soon get stuck, so a search can try them all"
        yield step("backtrack", why)
    yield from formulas(tour)


def _is_a_narrow_strip(tour: Tour) -> bool:
    from tourwright.models.king.even.even_blocks import is_narrow

    return is_narrow(tour)


def _has_close_prices(tour: Tour) -> bool:
    """They are chosen without regard to holes, and are weak if a move runs along a side."""
    piece = tour.piece
    runs_along_a_side = piece.king_steps or any(len(leap) == 1 for leap in piece.leaps)
    return not (tour.board.holes or runs_along_a_side or BUILT_IN["prices"].declines(tour))


def _linear(tour: Tour) -> Step:
    is_priced = tour.board.size > LINEAR_BEFORE_PRICES and _has_close_prices(tour)
    start = 1 + is_priced * PRICES_FIRST + _after_the_rim(tour)
    why = "its linear relaxation bounds the measure"
    return step("linear", why, start=start, first_effort=CP_SAT_TURN)


def _after_the_rim(tour: Tour) -> int:
    is_large = tour.board.size > ANNEALED_WHOLE
    return RIM_FIRST * tour.board.size if is_large and not BUILT_IN["rim"].declines(tour) else 0


def formulas(tour: Tour) -> Iterator[Step]:
    yield step("cycles", "no rule looks at the order of visits")
    if not tour.board.has_coordinates and tour.board.size > QUICK:
        yield step("chinese-remainder", "its formula stays small on a large graph")
    if adds_up_steps(tour.stated):
        yield step("binary", "the constraints do arithmetic on steps")
    if not tour.looking_at(Detail.ORDER) or _has_many_clues(tour):
        yield step("steps", "the rules put steps on squares")
    is_one_question = not tour.fewest or is_plain_odd_tour(tour)
    effort = SLICE if is_one_question and tour.board.size > SAT_BEFORE_COMPILING else 1_000
    yield step("order", "it is the fastest at parity rules", first_effort=effort)


def _has_many_clues(problem: Problem) -> bool:
    size = problem.board.size
    return isinstance(problem, Tour) and size > QUICK and len(problem.clues) >= MANY_CLUES * size


def odd_king_guesses(tour: Tour, options: Options | None = None) -> Iterator[Step]:
    from tourwright.models.king.odd import bands

    for place, layout in enumerate(bands.layouts_of(tour)):
        guess = step("bands", "a large board splits into blocks", options)
        yield replace(guess, run=partial(bands.in_blocks, layout), start=1 + place * A_LAYOUT)
    if tour.board.size > SOLVED_WHOLE and not is_plain_odd_tour(tour):
        yield step("regions", "the board is too large to solve whole", options)


def may_guess(chosen: Step, tour: Tour) -> bool:
    """Whether it is `order`, with options that call for the king's guesses."""
    if not is_one_of(chosen.variant.method, "order"):
        return False
    from tourwright.models.king import formulas

    return formulas.may_guess(tour, chosen.variant.options)


def graph_partners(tour: Tour, options: Options | None = None) -> Iterator[Step]:
    """Vertices with very many edges swell the formula of `cycles`, and not a table."""
    degrees = graph_of(tour.board, tour.piece).degrees.astype(int)
    if degrees.sum() > 2 * DENSE * len(degrees):
        yield step("thinning", "the graph is dense")
    start = int((degrees**2).sum()) // PAIRS_OF_EDGES - JOINING_FIRST
    why = "where there are many cycles, it joins a few into one"
    yield step("cycles", why, options, share=0.4, start=start)


def _is_for_routing(tour: Tour) -> bool:
    return _has_much_to_route(tour) and not BUILT_IN["routing"].declines(tour)


def _has_much_to_route(tour: Tour) -> bool:
    is_large = (
        (QUICK_WITH_CLUES if tour.clues else QUICK_WITH_WAYPOINTS) < tour.board.size <= ROUTED
    )
    are_few = len(tour.clues) + len(tour.waypoints) <= SOON_REARRANGED
    if not is_large or (are_few and not (tour.symmetry and tour.waypoints[1:])):
        return False
    from tourwright.models.tours.formulas import dense_clues

    return not dense_clues.suits(tour)


def why_tiling(tour: Tour) -> str | None:
    size = tour.board.size
    if tour.clues:
        steps = {step for step, _ in tour.clues}
        runs = sum(step - 1 not in steps for step in steps)
        is_sparse = size > QUICK and STEPS_TO_A_RUN * runs <= size - len(steps)
        return "the clues are too few to narrow the steps down" if is_sparse else None
    if size > QUICK and timing_truths(tour):
        return "the board is large, and a tour can be rearranged to suit a few squares"
    if len(tour.waypoints) > 1:
        is_large = size > (QUICK if tour.closed else QUICK_WITH_WAYPOINTS)
        is_sparse = is_large and len(tour.waypoints) <= FEW_WAYPOINTS
        return "the board is large, and a few waypoints can be put in order" if is_sparse else None
    cycles_can_join = not (tour.symmetry or tour.looking_at(Detail.ARCS))
    is_large = size > (UNTILED if cycles_can_join else QUICK)
    return "the board is large, and no rule looks at the order of visits" if is_large else None


def _is_worth_compiling(tour: Tour) -> bool:
    from tourwright.models.tours.searches.backtrack.backtracking import is_compiled

    return is_compiled(tour) and tour.board.size > SAT_BEFORE_COMPILING


def _has_few_ways_on(tour: Tour) -> bool:
    """Odd tours of the king or of a slider have too many for a search."""
    return tour.parity == "even" or not (tour.piece.is_king or tour.piece.slides)


def _preferred_for_a_path(path: Path) -> Iterator[Step]:
    board, piece = path.board, path.piece
    second, longest = sorted((1, *board.sides))[-2:]
    is_s_bishop = piece == pieces.named("s-bishop", board.dimension)
    by_kinds = step("kinds", "its size does not grow with the dimension")
    if is_s_bishop and not board.holes and longest <= THIN * second:
        if longest == second or (board.dimension > 12 and longest <= 2 * second):
            yield by_kinds
        yield step("axes", "it lists no square, and few moves are needed")
    has_kinds = (piece.is_king and longest <= 9) or piece == pieces.named(
        "s-queen", board.dimension
    )
    if has_kinds and board.can_be_listed and _moves_of(path) > SEARCHED_MOVES:
        yield by_kinds
    yield step("graph", "the board can be listed, and then a search is the fastest")
    if has_kinds:
        yield by_kinds
    yield step("totals", "the board cannot be listed, and the path may be long")
    yield step("axes", "the board cannot be listed")


def _moves_of(path: Path) -> int:
    from tourwright.models.paths.move_sets import most_moves_from_a_square

    return path.board.size * most_moves_from_a_square(path)


def fitted(chosen: Step, problem: Problem) -> Step:
    """With the efforts that a method needs wherever it stands in a plan."""
    if isinstance(problem, Path) and chosen.variant.method.backend == "cp-sat":
        may_be_walled_in = is_endless(problem) and (problem.board.holes or problem.stated)
        most = min(chosen.most_effort, WALLED_IN if may_be_walled_in else math.inf)
        return replace(chosen, first_effort=CP_SAT_TURN, most_effort=most)
    return chosen


def is_endless(path: Path) -> bool:
    """Whether nothing but an argument could show that there is no path."""
    has_a_most = path.most_moves is not None or path.lengths is not None
    return not has_a_most and bool(BUILT_IN["graph"].declines(path))


def arguments_step(problem: Problem) -> Step:
    """It goes first, and the others wait for it, unless a first try takes less time."""
    is_small = isinstance(problem, Tour) and problem.board.size <= BEFORE_ARGUMENTS
    is_second = (
        isinstance(problem, Tour) and is_small and not (problem.fewest or problem.on_arrival)
    )
    why = "it takes no time to speak of"
    return step("counting", why, share=math.inf, start=2 if is_second else 0)


def partners(tour: Tour, main: str) -> Iterator[Step]:
    """Those that decline the tour are left out later, and so is a method's second mention."""
    size = tour.board.size
    if tour.aim:
        share, start = (1, -1) if size > LINEAR_BEFORE_ANNEALING else (0.5, ANNEALING_START)
        if wait := _after_the_rim(tour):
            yield step("rim", "a good tour of a large board has parallel lines", start=-1)
        why = "it finds good tours far sooner"
        yield step("annealing", why, share=share, start=start + wait)
        if main == "prices":
            yield _linear(tour)
        if not tour.aim.measure:
            why = "a solver of clauses is often sooner at a better tour, or at the last refutation"
            for formula in first_formula(tour):
                start = 1 + 2 * setting_up(formula.name, tour)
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
    if _has_much_to_route(tour) and len(tour.clues) + len(tour.waypoints) <= OFTEN_REARRANGED:
        why = "its first try is often done before Numba has loaded"
        yield step("tiling", why, share=0.3, start=-1)
    if main == "reductions":
        yield from graph_partners(tour)
    if main == "peeling":
        yield from (replace(each, start=each.start + A_LAYOUT) for each in odd_king_guesses(tour))
    if main == "bands":
        yield from list(odd_king_guesses(tour))[1:]
    if not BUILT_IN[main].can_refute or main in ("backtrack", "fixing"):
        yield from (whole_board(formula, tour, main) for formula in first_formula(tour))


def late_partners(tour: Tour) -> Iterator[Step]:
    """Those that start at `RESERVE_START` or later, in a plan with no aim."""
    size = tour.board.size
    why = "its tour is there at once, if the solver's is slow to come"
    yield step("blocks", why, start=SOLVING_BEFORE_BLOCKS, most_effort=1)
    why = "a magic tour with more order than is asked for comes far sooner"
    yield step("streamlining", why, share=3, start=REFUTING_FIRST)
    if size <= QUICK:
        yield _patching(RESERVE_START)
    if tour.parity == "odd" and size > SOLVED_BEFORE_PEELING:
        why = "it often finds what a solver is slow to"
        yield step("peeling", why, share=0.5, start=BEFORE_A_KERNEL + 10 * size)
    if QUICK < size <= ROUTED:
        why = "it meets any number of clues or waypoints"
        yield step("routing", why, share=3, start=BEFORE_A_KERNEL + size)
    if _is_worth_compiling(tour) and _has_few_ways_on(tour):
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
        "peeling": 4 if _has_many_clues(tour) else 0.1,
        "bands": 1,
    }.get(beside, 0.1)
    start = 1 + setting_up(formula.name, tour) / share
    if beside == "routing" and tour.clues:  # a gap has about its cube in variables
        steps = [0, *(number for number, _ in tour.clues), tour.longest]
        places = sum((late - early) ** 3 for early, late in pairwise(steps))
        start = min(start, (places // 2 + 10 * tour.board.size) / share)
    if beside == "bands":
        start += 2 * A_LAYOUT  # where a layout fits, a tour is all but certain
    why = "it sees a contradiction anywhere on the board"
    return replace(formula, why=why, share=share, start=start, first_effort=1_000)


def setting_up(method: str, problem: Problem) -> int:
    """About how much effort a method's first turn takes, whatever it is given."""
    size = problem.board.size
    if isinstance(problem, Path):
        return _moves_of(problem) // 4_000 if BUILT_IN[method].backend is None else 0
    is_quadratic = method == "order" or (method == "steps" and not _has_many_clues(problem))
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
    start = RESERVE_START + setting_up(method, problem) / RESERVE_SHARE
    most = REFUTING_BY_FRONTIER if method == "frontier" else math.inf
    if isinstance(problem, Path):
        most = WALLED_IN
    why = "a reserve, in case the others are slow"
    return step(method, why, share=RESERVE_SHARE, start=start, most_effort=most)


def path_counters(path: Path) -> list[Step]:
    """Patterns of lengths multiply with each move, so a long path is counted on the board."""
    board = path.board
    counters = [
        step("products", "it lists no square"),
        step("graph", "the board can be listed"),
    ]
    if not board.can_be_listed:
        return counters
    is_short = (path.most_moves or 0) <= 3 and max(board.sides) <= 2 * min(board.sides)
    most = QUICK_MOVES if is_short and path.piece.slides else limits.LISTED_MOVES.most
    return counters[::-1] if _moves_of(path) <= most else counters


def frontier_counter() -> Step:
    why = "it counts without listing"
    return step("frontier", why, run=BUILT_IN["frontier"].count, start=LISTING_FIRST)


def counts_lengths_at_once(tour: Tour, limit: int | None) -> bool:
    """Short tours, or a few, are sooner listed: a frontier also holds moves that never join."""
    is_long = 2 * tour.longest >= tour.board.size and not tour.fewest
    wants_all = limit is None or limit > FEW_TOURS
    return (
        tour.has_several_lengths
        and is_long
        and wants_all
        and not BUILT_IN["frontier"].declines(tour)
    )


def tour_counters(lister: Step, wants_all: bool) -> list[Step]:
    """The main one first."""
    if not wants_all:
        return [lister, replace(frontier_counter(), share=RESERVE_SHARE, start=RESERVE_START)]
    lister = replace(lister, why="it shows a tour, and is quick where there are few", share=0.5)
    return [frontier_counter(), lister]
