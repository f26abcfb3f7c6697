"""What a person sees from a rule. Each deduction rubs out marks. An unknown rule gives none."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from tourwright.models.problem.rules.ends import Start
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.solver.checker.judge import is_valid
from tourwright.solver.puzzles.pencil import (
    Contradiction,
    Destinations,
    Marks,
    Paper,
    is_single,
    members,
)
from tourwright.solver.views.words import listing

_REMEMBERED_OPENINGS = 2**14


class Deduction(NamedTuple):
    cause: str  # why a number cannot be where its mark is rubbed out, for a hint
    deduce: Callable[[Marks], None]


def easy_deductions(paper: Paper) -> list[Deduction]:
    return [*_required_moves(paper), *_opening(paper)]


def medium_deductions(paper: Paper) -> list[Deduction]:
    return [*_waypoints(paper), *_arrivals(paper)]


def _required_moves(paper: Paper) -> list[Deduction]:
    """One end is written, and only one of the steps beside it can be on the other."""
    partners: dict[int, list[tuple[int, list[list[int | None]]]]] = {}
    for origin, target, is_directed in paper.tour.value_of(RequiredMoves) or ():
        a, b = (1 << paper.graph.number(square) for square in (origin, target))
        either = [paper.earlier, paper.later]
        partners.setdefault(a, []).append((b, [paper.later] if is_directed else either))
        partners.setdefault(b, []).append((a, [paper.earlier] if is_directed else either))

    def deduce(marks: Marks) -> None:
        for step, squares in enumerate(marks):
            for partner, ways in partners.get(squares, ()):
                beside = (way[step] for way in ways)
                steps = [other for other in beside if other is not None and marks[other] & partner]
                if not steps:
                    raise Contradiction
                if len(steps) == 1:
                    marks[steps[0]] = partner

    return [Deduction("a required move could not be made", deduce)] if partners else []


def _opening(paper: Paper) -> list[Deduction]:
    """Where the steps from the first are written, the next must not break a rule there."""
    rules = paper.tour.with_only(
        lambda rule: rule.holds_for_prefixes and type(rule) not in (Start, ForbiddenMoves)
    ).missing_within(range(paper.graph.size))

    @lru_cache(_REMEMBERED_OPENINGS)
    def may_open(*squares: int) -> bool:
        return is_valid(rules, paper.graph.coordinates(list(squares)))

    def deduce(marks: Marks) -> None:
        unwritten = (step for step, squares in enumerate(marks) if not is_single(squares))
        step = next(unwritten, len(marks) - 1)
        opening = [squares.bit_length() - 1 for squares in marks[:step]]
        if opening:
            marks[step] = sum(1 << v for v in members(marks[step]) if may_open(*opening, v))

    keys = listing([f"'{key}'" for key in rules.rules] or [""], "or")
    return [Deduction(f"it would break the rule {keys}", deduce)] if rules.stated else []


def _waypoints(paper: Paper) -> list[Deduction]:
    """A waypoint comes after the first mark on the one before, and before the last on the next."""
    waypoints = [1 << paper.graph.number(square) for square in paper.tour.waypoints]
    steps = range(paper.length)

    def deduce(in_order: list[int], steps: range, marks: Marks) -> None:
        awaited, still_to_come = 0, sum(in_order[1:])
        for step in steps:
            marks[step] &= ~still_to_come
            if marks[step] & in_order[awaited]:
                if (awaited := awaited + 1) == len(in_order):
                    return
                still_to_come -= in_order[awaited]
        raise Contradiction

    both_ways = [partial(deduce, waypoints, steps), partial(deduce, waypoints[::-1], steps[::-1])]
    cause = "the waypoints could not come in their order"
    return [Deduction(cause, way) for way in both_ways] if waypoints else []


def _arrivals(paper: Paper) -> list[Deduction]:
    """A square finds the neighbours that must be earlier, and at most those that may be."""
    tour = paper.tour
    if not tour.on_arrival:
        return []
    neighbours = Destinations(
        paper.graph.size, zip(*(a.tolist() for a in paper.graph.arcs), strict=True)
    )

    @lru_cache(None)
    def may_find(step: int, least: int, most: int) -> bool:
        return any(tour.may_find(step + 1, found) for found in range(least, most + 1))

    def deduce(marks: Marks) -> None:
        before = list(accumulate(marks, or_, initial=0))
        from_here_on = list(accumulate(reversed(marks), or_))[::-1]
        visits_every_mark, written = before[-1].bit_count() == len(marks), 0
        for step, squares in enumerate(marks):
            surely_before = before[step] & ~from_here_on[step] if visits_every_mark else written
            for square in members(squares):
                around = neighbours.next[square]
                least, most = around & surely_before, around & before[step]
                if not may_find(step, least.bit_count(), most.bit_count()):
                    marks[step] ^= 1 << square
            if is_single(squares):
                written |= squares

    return [Deduction("it would have the wrong count of lower numbers a move away", deduce)]
