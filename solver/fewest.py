"""The fewest missing squares, or the fewest moves, from a series of bounded questions.

"Optimal" needs every smaller value refuted. Nothing here assumes that a prefix of a tour is a
tour, which fails with an end, closing, clues, symmetry or required rapid filling.
"""

from dataclasses import replace

from tourwright.models.model import Answer, Variant
from tourwright.models.paths import breadth_first
from tourwright.models.paths.arguments import SPARE_MOVES, gave_up, least_moves
from tourwright.models.problem import limits
from tourwright.models.problem.kinds import Path, Tour
from tourwright.models.problem.notation import counted
from tourwright.models.tours.arguments import least_missing
from tourwright.models.tours.backtrack import longest_in_a_moment
from tourwright.solver.backends.engine import LocalEngine

_WARM_UP_EFFORT = 1_500
_WARMED_UP_SQUARES = 400
_QUICK_TO_START = 120  # squares
_FIRST_LENGTH = 6
_SUSPECT_WALLS_AFTER = 3  # counts of moves refuted
_SUSPECT_EFFORT = 30_000  # for each count, where holes may wall a square off unseen


def fewest_missing(tour: Tour, variant: Variant, engine: LocalEngine, shortcuts: bool) -> Answer:
    """Close in from both sides: fewer than `least` is refuted, and `best` misses `found`."""
    least, size = least_missing(tour).missing if shortcuts else 0, tour.board.size
    is_slow_to_start = shortcuts and tour.has_order_rules and size > _QUICK_TO_START
    best = (
        longest_in_a_moment(tour)
        if is_slow_to_start and size <= limits.ORDERED_SQUARES.most
        else None
    )
    found = size if best is None or best.squares is None else size - len(best.squares)

    def offer() -> None:
        if best is not None and least < found:
            engine.offer(replace(best, facts={**best.facts, "missing_at_least": least}))

    def ask(counts: range, effort: int | None) -> bool:
        nonlocal least, found, best
        engine.goal = f"missing at least {least}" + f", at most {found}" * (best is not None)
        answer = variant.answer(tour.missing_within(counts), engine, effort)
        if answer.squares is not None:
            best, found = answer, size - len(answer.squares)
        elif answer.status == "infeasible":
            least = counts.stop
        offer()
        return answer.status != "unknown"

    # Easy questions first, so that there is a good tour to show if time runs out.
    offer()
    while least < found and size <= _WARMED_UP_SQUARES and not is_slow_to_start:
        twice_as_long = 2 * found - size - _FIRST_LENGTH
        if not ask(range(least, max(twice_as_long, (least + found + 1) // 2)), _WARM_UP_EFFORT):
            break
    first = least
    while least < found:
        width = max(1, (least - first) // 2)
        if not ask(range(least, min(least + width, found)), None):
            return best or Answer("unknown", reason=f"model {variant.name} gave up")
    if best is None:
        return Answer("infeasible")
    return replace(best, status="optimal", reason=None)


def fewest_moves(path: Path, variant: Variant, engine: LocalEngine, least: int) -> Answer:
    """Try each number of moves in turn. It serves "at most" too."""
    needed = least_moves(path)
    patience = needed + SPARE_MOVES + max(path.board.sides).bit_length()
    searchable = not breadth_first.objection(path)
    last = path.max_moves
    if path.lengths is None:
        counts = iter(range(least, path.board.size if last is None else last + 1))
    else:
        counts = iter(sorted({len(p) for p in path.lengths if path.allows(len(p))}))
    for count in counts:
        if path.lengths is None and count == needed + _SUSPECT_WALLS_AFTER and searchable:
            walk = breadth_first.search(replace(path, max_moves=None), {}, engine, None)
            if walk.status == "infeasible":
                return walk
        if path.lengths is None and count > patience and last is None and not searchable:
            return gave_up(count)
        engine.goal = f"at least {counted(count, 'move')}"
        may_be_walled_off = last is None and not searchable and path.board.holes
        effort = _SUSPECT_EFFORT if may_be_walled_off else None
        answer = variant.answer(replace(path, moves=count, max_moves=None), engine, effort)
        if answer.status == "unknown" and effort:
            return gave_up(count)
        if answer.status == "feasible" and path.fewest:
            return replace(answer, status="optimal")
        if answer.status != "infeasible":
            return answer
    return Answer("infeasible")
