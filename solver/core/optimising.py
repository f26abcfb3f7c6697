"""The best route, from a series of bounded questions that close in from both sides.

"Optimal" needs every smaller cost refuted. Nothing here assumes that a prefix of a tour is a tour.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from tourwright.models.core.model import Answer, Variant
from tourwright.models.paths import breadth_first
from tourwright.models.paths.reachability import SPARE_MOVES, gave_up, least_moves
from tourwright.models.problem import limits
from tourwright.models.problem.objectives import FewestMissing, FewestMoves, Objective
from tourwright.models.problem.problems import Path, Tour
from tourwright.models.problem.rule import Sight
from tourwright.models.shortcuts import least_missing
from tourwright.models.tours.searches import backtrack
from tourwright.solver.backends.engine import LocalEngine

Question: TypeAlias = tuple[range, int | None]  # is there a route of these costs, at this effort?

_WARM_UP_EFFORT = 1_500
_WARMED_UP_SQUARES = 400
_QUICK_TO_START = 120  # squares
_FIRST_LENGTH = 6
_SUSPECT_WALLS_AFTER = 3  # counts of moves refuted
_SUSPECT_EFFORT = 30_000  # for each count, where a square may be walled off unseen


@dataclass
class Bracket:
    """Every cost below `least` is refuted. `best` costs `found`; without it, none costs so much."""

    objective: Objective
    least: int
    found: int
    best: Answer | None = None
    reason: str | None = None  # why there is no route, or why the questions stopped

    @property
    def is_open(self) -> bool:
        return self.least < self.found

    def learn(self, costs: range, answer: Answer) -> None:
        if answer.squares is not None and self.objective.cost(answer.squares) < self.found:
            self.best, self.found = answer, self.objective.cost(answer.squares)
        elif answer.status == "infeasible" and costs.start <= self.least:
            self.least = max(self.least, costs.stop)


def close_in(
    bracket: Bracket, questions: Iterator[Question], variant: Variant, engine: LocalEngine
) -> Answer:
    """The questions may look at the bracket, which learns each answer before the next is asked."""
    for costs, effort in questions:
        engine.goal = f"{bracket.objective.noun} at least {bracket.least}"
        if bracket.best:
            engine.goal += f", at most {bracket.found}"
            facts = replace(bracket.best.facts, missing_at_least=bracket.least)
            engine.offer(replace(bracket.best, facts=facts))
        answer = variant.answer(bracket.objective.within(costs), engine, effort)
        bracket.learn(costs, answer)
        if answer.status == "unknown" and effort is None:
            bracket.reason = answer.reason or f"model {variant.name} gave up"
            break
    if bracket.is_open:
        return bracket.best or Answer("unknown", reason=bracket.reason)
    if bracket.best is None:
        return Answer("infeasible", reason=bracket.reason)
    return replace(bracket.best, status="optimal", reason=None)


def fewest_missing(tour: Tour, variant: Variant, engine: LocalEngine, shortcuts: bool) -> Answer:
    size = tour.board.size
    bracket = Bracket(FewestMissing(tour), least_missing(tour) if shortcuts else 0, size)
    has_order = bool(tour.looking_at(Sight.ORDER, Sight.STEPS))
    is_slow_to_start = shortcuts and has_order and size > _QUICK_TO_START
    can_backtrack = size <= limits.ORDERED_SQUARES.most and not backtrack.MODEL.declines(tour)
    if is_slow_to_start and can_backtrack and (first := backtrack.longest_in_a_moment(tour)):
        bracket.learn(tour.missing, first)

    def questions() -> Iterator[Question]:
        # Easy ones first, so that there is a good tour to show if time runs out.
        while bracket.is_open and size <= _WARMED_UP_SQUARES and not is_slow_to_start:
            least, found = bracket.least, bracket.found
            twice_as_long = 2 * found - size - _FIRST_LENGTH
            yield range(least, max(twice_as_long, (least + found + 1) // 2)), _WARM_UP_EFFORT
            if (least, found) == (bracket.least, bracket.found):
                break
        first = bracket.least
        while bracket.is_open:
            width = max(1, (bracket.least - first) // 2)
            yield range(bracket.least, min(bracket.least + width, bracket.found)), None

    return close_in(bracket, questions(), variant, engine)


def fewest_moves(path: Path, variant: Variant, engine: LocalEngine, shortcuts: bool) -> Answer:
    """Try each number of moves in turn. It serves "at most" too."""
    needed, patterns = least_moves(path), {len(pattern) for pattern in path.lengths or ()}
    beyond = max(patterns, default=path.board.size - 1) + 1
    if path.max_moves is not None:
        beyond = min(beyond, path.max_moves + 1)
    bracket = Bracket(FewestMoves(path), needed if shortcuts else 0, beyond)
    searchable = not breadth_first.MODEL.declines(path)
    is_endless = path.max_moves is None and not searchable
    effort = _SUSPECT_EFFORT if is_endless and (path.board.holes or path.stated) else None
    patience = needed + SPARE_MOVES + max(path.board.sides).bit_length()

    def questions() -> Iterator[Question]:
        while bracket.is_open:
            moves = bracket.least
            if patterns and moves not in patterns:
                bracket.least += 1
                continue
            if not patterns and searchable and moves == needed + _SUSPECT_WALLS_AFTER:
                walk = breadth_first.search(replace(path, max_moves=None), {}, engine, None)
                if walk.status == "infeasible":
                    bracket.least, bracket.reason = beyond, walk.reason
                    return
            if patterns or not is_endless or moves <= patience:
                yield range(moves, moves + 1), effort
            if bracket.is_open and bracket.least == moves:
                bracket.reason = gave_up(moves).reason
                return

    answer = close_in(bracket, questions(), variant, engine)
    return replace(answer, status="feasible") if bracket.best and not path.fewest else answer
