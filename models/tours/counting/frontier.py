"""The method `frontier`: from the cycles of a multigraph to the count that was asked for."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from tourwright.models.core.answer import Answer
from tourwright.models.core.engine import Engine
from tourwright.models.core.facts import CountKind
from tourwright.models.core.method import Answers, Method, Task
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import only
from tourwright.models.tours.counting import burnside
from tourwright.models.tours.counting.multigraph import (
    RULES_TAKEN,
    Multigraph,
    multigraph_of,
    single_squares,
)
from tourwright.models.tours.counting.orbits import directing_rule
from tourwright.models.tours.counting.simpath import count_cycles
from tourwright.models.tours.counting.steps import steps_of


def directions(tour: Tour, kind: CountKind | None) -> int:
    """How many of the tours that are counted make one cycle."""
    return 2 if kind == "directed" and not directing_rule(tour) else 1


def count_by_frontier(tour: Tour, kind: CountKind | None, engine: Engine) -> Iterator[int]:
    """Lower bounds, of which the last is the count. Raises LimitError if it is too wide."""
    multigraph, total = multigraph_of(tour), Fraction(0)
    terms: Iterable[tuple[Multigraph | int, Fraction]] = [
        (len(single_squares(tour)), Fraction(1)),
        (multigraph, Fraction(directions(tour, kind))),
    ]
    if kind == "up-to-symmetry":
        terms = burnside.terms(tour, multigraph)
    for number, (term, share) in enumerate(terms):
        cycles = term if isinstance(term, int) else 0
        if isinstance(term, Multigraph):
            checkpoint = engine.checkpoint(tour, f"frontier {kind} {number}")
            for cycles in count_cycles(list(steps_of(term)), engine, checkpoint):
                yield int(total + share * cycles)
        total += share * cycles
    assert total.denominator == 1
    yield int(total)


def count(tour: Tour, task: Task) -> Answers:
    for total in count_by_frontier(tour, task.kind, task.engine):
        yield Answer("unknown", count=total)
    yield Answer("unknown", count=total, is_exact=True)


def refute(tour: Tour, task: Task) -> Answers:
    """A length that has no tour is refuted. It finds no tour, so it ends where there is one."""
    for missing in _lengths_left(tour, task):
        if objection(exact := tour.missing_exactly(missing)):
            return
        for total in count_by_frontier(exact, None, task.engine):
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
    return None


METHOD = Method(
    "frontier",
    "counts tours without listing them, square by square",
    objection,
    answers=Tour,
    takes=only(*RULES_TAKEN),
    takes_graphs=True,
    solve=refute,
    count=count,
    can_refute=True,
)
