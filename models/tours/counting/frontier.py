"""The method `frontier`: from tours as sets of moves to the count that was asked for."""

from collections.abc import Iterator

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.core.facts import CountKind
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import AnyRule, Detail, only
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.tours.counting.listing import EVERY_TOUR
from tourwright.models.tours.counting.orbits import Orbits, directing_rule
from tourwright.models.tours.counting.simpath import count_by_frontier
from tourwright.models.tours.formulas import cycles

_MOST_MISSED = 120


def directions(tour: Tour, kind: CountKind | None) -> int:
    """How many of the tours that are counted make one set of moves."""
    return 2 if kind == "directed" and not directing_rule(tour) else 1


def can_count(tour: Tour, kind: CountKind | None) -> bool:
    return not (kind == "up-to-symmetry" and tour.pins)


def count(tour: Tour, task: Task) -> Answers:
    """By Burnside's lemma, the classes are the mean number of tours that a symmetry fixes."""
    if not can_count(tour, task.kind):
        cause = "up to symmetry, it counts only tours with free ends"
        raise InputError(f"model frontier does not cover this instance: {cause}")
    images = Orbits(tour, whole=True).images if task.kind == "up-to-symmetry" else []
    ways, symmetries = directions(tour, task.kind), max(len(images), 1)
    for total in count_by_frontier(tour, task.engine):
        yield Answer("unknown", count=ways * total // symmetries)
    options = cycles.MODEL.with_options(EVERY_TOUR).options
    for image in images[1:] if total else ():
        session = task.engine.session(cycles.encode(tour, options, image))
        while (fixed := session.solve(effort=task.effort)).status != "infeasible":
            if fixed.squares is not None:
                session.exclude(np.asarray(fixed.squares))
                session.exclude(np.asarray(fixed.squares)[::-1])
                total += 1
            yield Answer("unknown", count=total // symmetries)
    yield Answer("unknown", count=ways * total // symmetries, is_exact=True)


def refute(tour: Tour, task: Task) -> Answers:
    """A length that has no tour is refuted. It finds no tour, so it ends where there is one."""
    for missing in _lengths_left(tour, task):
        if objection(exact := tour.missing_exactly(missing)):
            return
        for total in count_by_frontier(exact, task.engine):
            if total:
                reason = f"some tour misses {missing:,}, but the frontier only counts; use 'count'"
                yield Answer("unknown", reason=reason)
                return
            yield None
        if tour.fewest:
            yield task.none_below(missing + 1)
    yield Answer("infeasible")


def _lengths_left(tour: Tour, task: Task) -> Iterator[int]:
    return (missing for missing in tour.missing if not tour.fewest or missing >= task.bounds.least)


def objection(tour: Tour) -> str | None:
    if tour.longest < 3 or (tour.start and tour.start == tour.end):
        return "it is for tours of three squares or more"
    return (
        f"it misses at most {_MOST_MISSED} squares" if tour.missing.start > _MOST_MISSED else None
    )


def takes(rule: AnyRule) -> bool:
    return only(*ENDS, RequiredMoves, ForbiddenMoves)(rule) and rule.looks_at <= Detail.EDGES


METHOD = Method(
    "frontier",
    "counts tours without listing them, square by square",
    objection,
    answers=Tour,
    takes=takes,
    takes_graphs=True,
    solve=refute,
    count=count,
    can_refute=True,
)
