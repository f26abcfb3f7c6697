"""The main method of a problem: the first that takes it, in an order of preference."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from tourwright.models.core.attempts import SLICE
from tourwright.models.core.method import Options
from tourwright.models.king.rectangles import is_plain_odd_tour
from tourwright.models.problem import pieces
from tourwright.models.problem.problems import Bounce, Distances, Path, Problem, Tour
from tourwright.models.problem.rule import Detail
from tourwright.models.registry import BUILT_IN, is_one_of
from tourwright.models.tours.constraints.conditions import (
    adds_up_steps,
    timing_truths,
)
from tourwright.solver.planning.choices.thresholds import (
    ANNEALED_WHOLE,
    CP_SAT_TURN,
    FEW_WAYPOINTS,
    LAYOUT_EFFORT,
    LINEAR_BEFORE_PRICES,
    MANY_CLUES,
    PEELED,
    PEELED_SIDE,
    PRICES_FIRST,
    QUICK,
    QUICK_STRIP,
    QUICK_WITH_CLUES,
    QUICK_WITH_WAYPOINTS,
    RIM_FIRST,
    ROUTED,
    SAT_BEFORE_COMPILING,
    SEARCHED_MOVES,
    SOLVED_WHOLE,
    SOON_REARRANGED,
    STEPS_TO_A_RUN,
    THIN,
    UNTILED,
)
from tourwright.solver.planning.plan import Step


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
        yield linear(tour)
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
    if has_much_to_route(tour):
        why = "the board is large, and the clues or waypoints leave much open"
        yield step("routing", why)
        yield step("fixing", why, {"guess": "routing"})
    if reason := why_tiling(tour):
        yield step("tiling", reason)
        yield step("fixing", "the board is large, and the constraints name few moves")
    is_even_king = tour.parity == "even" and tour.is_king_on_flat_board
    if is_even_king and not (tour.clues or tour.end) and is_worth_compiling(tour):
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


def linear(tour: Tour) -> Step:
    is_priced = tour.board.size > LINEAR_BEFORE_PRICES and _has_close_prices(tour)
    start = 1 + (PRICES_FIRST if is_priced else 0) + after_the_rim(tour)
    why = "its linear relaxation bounds the measure"
    return step("linear", why, start=start, first_effort=CP_SAT_TURN)


def after_the_rim(tour: Tour) -> int:
    is_large = tour.board.size > ANNEALED_WHOLE
    return RIM_FIRST * tour.board.size if is_large and not BUILT_IN["rim"].declines(tour) else 0


def formulas(tour: Tour) -> Iterator[Step]:
    yield step("cycles", "no rule looks at the order of visits")
    if not tour.board.has_coordinates and tour.board.size > QUICK:
        yield step("chinese-remainder", "its formula stays small on a large graph")
    if adds_up_steps(tour.stated):
        yield step("binary", "the constraints do arithmetic on steps")
    if not tour.looking_at(Detail.ORDER) or has_many_clues(tour):
        yield step("steps", "the rules put steps on squares")
    is_one_question = not tour.fewest or is_plain_odd_tour(tour)
    effort = SLICE if is_one_question and tour.board.size > SAT_BEFORE_COMPILING else 1_000
    yield step("order", "it is the fastest at parity rules", first_effort=effort)


def has_many_clues(problem: Problem) -> bool:
    size = problem.board.size
    return isinstance(problem, Tour) and size > QUICK and len(problem.clues) >= MANY_CLUES * size


def odd_king_guesses(tour: Tour, options: Options | None = None) -> Iterator[Step]:
    from tourwright.models.king.odd import bands

    for place, layout in enumerate(bands.layouts_of(tour)):
        guess = step("bands", "a large board splits into blocks", options)
        yield replace(guess, run=partial(bands.in_blocks, layout), start=1 + place * LAYOUT_EFFORT)
    if tour.board.size > SOLVED_WHOLE and not is_plain_odd_tour(tour):
        yield step("regions", "the board is too large to solve whole", options)


def may_guess(chosen: Step, tour: Tour) -> bool:
    """Whether it is `order`, with options that call for the king's guesses."""
    if not is_one_of(chosen.variant.method, "order"):
        return False
    from tourwright.models.king import formulas as king_formulas

    return king_formulas.may_guess(tour, chosen.variant.options)


def has_much_to_route(tour: Tour) -> bool:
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
        given = {number for number, _ in tour.clues}
        runs = sum(number - 1 not in given for number in given)
        is_sparse = size > QUICK and STEPS_TO_A_RUN * runs <= size - len(given)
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


def is_worth_compiling(tour: Tour) -> bool:
    from tourwright.models.tours.searches.backtrack.backtracking import is_compiled

    return is_compiled(tour) and tour.board.size > SAT_BEFORE_COMPILING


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
    if has_kinds and board.can_be_listed and moves_of(path) > SEARCHED_MOVES:
        yield by_kinds
    yield step("graph", "the board can be listed, and then a search is the fastest")
    if has_kinds:
        yield by_kinds
    yield step("totals", "the board cannot be listed, and the path may be long")
    yield step("axes", "the board cannot be listed")


def moves_of(path: Path) -> int:
    from tourwright.models.paths.move_sets import most_moves_from_a_square

    return path.board.size * most_moves_from_a_square(path)
