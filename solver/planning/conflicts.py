"""Where no short argument applies: a small set of the user's clues and rules that conflict.

The verdict is already known, so all of this has a bounded effort.
"""

from dataclasses import replace

from tourwright.models.core.answer import Answer
from tourwright.models.core.facts import Conflict, Facts
from tourwright.models.core.geometries import graph_of
from tourwright.models.king.formulas import ORDER
from tourwright.models.problem.errors import LimitError
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import AnyRule, Detail
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.ends import Closed
from tourwright.models.problem.rules.parity import Parity, RapidlyFilling
from tourwright.models.tours.constraints.restating import unrolled
from tourwright.models.tours.formulas.selectors import with_selectors
from tourwright.models.tours.geometry.pins import too_far_apart
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning.question import without_any_tour

_EFFORT = 20_000  # conflicts, for the whole search
_EFFORT_FOR_A_SET = 4_000
_MOST_SQUARES = 900
_MOST_SQUARES_IN_ORDER = 150  # with a rule on order or on steps, whose formula grows as the square
_MOST_NAMED = 30


def explained(tour: Tour, refuted: Answer, engine: LocalEngine) -> Answer:
    of_the_board = without_any_tour(tour)
    if tour.has_only(Parity) or (of_the_board and refuted.reason == of_the_board):
        return refuted
    engine.goal = "no such tour exists; looking for the cause"
    parts = [part for rule in tour.stated for part in rule.parts()]
    needed, is_minimal = _narrowed(tour, _clashing_clues(tour) or parts, engine)
    labels = [rule.label(tour.board) for rule in needed]
    if of_the_board and all(type(rule) is Closed for rule in needed):
        cause = of_the_board
    elif not labels:
        cause = "there is none even without the clues and rules"
    elif len(labels) == 1:
        cause = f"this rule alone leaves none: {labels[0]}"
    elif is_minimal:
        cause = f"a minimal set of rules that conflict: {'; '.join(labels)}"
    elif len(labels) <= _MOST_NAMED:
        cause = f"these rules conflict, but the set may not be minimal: {'; '.join(labels)}"
    else:
        cause = f"the conflict was not narrowed to fewer than {len(labels):,} clues and rules"
    facts = Facts(conflict=Conflict(labels, is_minimal))
    return replace(refuted, reason=f"{refuted.reason}; {cause}", facts=facts)


def _clashing_clues(tour: Tour) -> list[AnyRule]:
    """Two clues that are too far apart: a setter's commonest mistake, found at any size."""
    graph = graph_of(tour.board, tour.piece)
    pair = too_far_apart(tour.clues, graph)
    return [Clues((clue,)) for clue in pair or ()]


def _narrowed(tour: Tour, parts: list[AnyRule], engine: LocalEngine) -> tuple[list[AnyRule], bool]:
    """Keep what a refutation uses, then try to do without each part in turn."""
    kinds = {type(part) for part in parts}
    tour = tour.with_only(lambda rule: type(rule) in kinds)
    has_order = unrolled(tour).looking_at(Detail.ORDER, Detail.STEPS)
    if tour.board.size > (_MOST_SQUARES_IN_ORDER if has_order else _MOST_SQUARES):
        return parts, False
    try:
        encoding, selectors = with_selectors(tour, parts, ORDER.with_options().options)
    except LimitError:
        return parts, False
    session, budget = engine.session(encoding), engine.conflicts + _EFFORT
    needed, is_minimal = selectors, True
    selector_of = {type(part): selector for part, selector in zip(parts, selectors, strict=True)}

    def meaningful(chosen: list[int]) -> list[int]:
        """Rapid filling is defined only for odd tours."""
        is_rapid = selector_of.get(RapidlyFilling) in chosen
        return [s for s in selectors if s in chosen or (is_rapid and s == selector_of[Parity])]

    closes, parity = selector_of.get(Closed), selector_of.get(Parity)
    in_turn = sorted(selectors, key=lambda selector: (selector != closes, selector == parity))
    for dropped in [None, *in_turn] if len(parts) > 1 else in_turn:
        rest = meaningful([selector for selector in needed if selector != dropped])
        if dropped is not None and rest == needed:
            continue
        effort = min(budget - engine.conflicts, _EFFORT_FOR_A_SET)
        status = session.solve(rest, effort).status if effort > 0 else "unknown"
        if status == "infeasible":
            needed = meaningful(session.core(rest))
        elif status != "unknown" and closes and closes not in rest:
            # The closing move may be what keeps another rule, and then no open tour keeps the rest.
            is_minimal &= session.solve([*rest, -closes], effort).squares is not None
        is_minimal &= dropped is None or status != "unknown"
    return [part for part, s in zip(parts, selectors, strict=True) if s in needed], is_minimal
