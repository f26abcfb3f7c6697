"""A problem as the methods see it: with its expressions unrolled, and its arcs as edges.

What a built-in rule can say becomes that rule, so that every method which knows the rule takes it.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from tourwright.models.problem.problems import Problem, Ruled, Tour
from tourwright.models.problem.rule import AnyRule, Detail
from tourwright.models.problem.rules.constraints import Constraints
from tourwright.models.problem.rules.moves import Move
from tourwright.models.tours.constraints.algebra import Algebra
from tourwright.models.tours.constraints.conditions import CONDITIONS, Least, Most, detail_of
from tourwright.models.tours.constraints.logic import all_of, conjuncts
from tourwright.models.tours.constraints.terms import (
    At,
    Before,
    First,
    Joined,
    Last,
    Moves,
    Not,
    Truth,
)

AnyProblem = TypeVar("AnyProblem", bound=Problem)


def unrolled(problem: AnyProblem) -> AnyProblem:
    """It has the same routes, and so does each problem made from it by narrowing `missing`."""
    if isinstance(problem, Tour) and problem.expressions:
        return _unrolled(problem)  # type: ignore[return-value]
    if isinstance(problem, Ruled) and problem.board.is_directed:
        return _undirected(problem)  # type: ignore[no-any-return]
    return problem


_undirected = lru_cache(maxsize=4)(Ruled.undirected)


@lru_cache(maxsize=4)  # reading, planning and proving each ask
def _unrolled(tour: Tour) -> Tour:
    from tourwright.models.tours.constraints.unrolling import Unroller

    unroller = Unroller(tour)
    algebra, truths = unroller.algebra, conjuncts(all_of(map(unroller.truth, tour.constraints)))
    plain = tour.with_only(lambda rule: type(rule) is not Constraints).undirected()
    if (aim := tour.aim) and not aim.measure:
        kind = Least if aim.sign > 0 else Most
        aim = kind(unroller.number(aim.value), aim.amounts, algebra=algebra)
        plain = replace(plain, stated=(*plain.without_aim.stated, aim))
    built_in, others = _as_built_in_rules(truths, plain, algebra)
    seen = replace(plain, stated=(*plain.stated, *_as_conditions(others, algebra)), **built_in)
    depends_on_its_start = tour.closed and any(e.depends_on_the_start for e in tour.expressions)
    is_said = seen.start or seen.end or seen.looking_at(Detail.ORDER, Detail.STEPS)
    if depends_on_its_start and not is_said:  # or else a count would take its rotations for one
        return replace(seen, stated=(*seen.stated, CONDITIONS[Detail.ORDER]((), algebra=algebra)))
    return seen


def as_rules(rule: AnyRule, tour: Tour) -> list[AnyRule]:
    """One rule of the tour, as rules that have clauses."""
    if not isinstance(rule, Constraints):
        return [rule]
    from tourwright.models.tours.constraints.unrolling import Unroller

    unroller = Unroller(tour)
    return _as_conditions(conjuncts(all_of(map(unroller.truth, rule.value))), unroller.algebra)


def _as_conditions(truths: Iterable[Truth], algebra: Algebra) -> list[AnyRule]:
    """Each goes with those that look at as much, and so gets the cheapest variables."""
    by_detail = defaultdict[Detail, list[Truth]](list)
    for truth in truths:
        by_detail[detail_of(truth, algebra.is_closed)].append(truth)
    return [CONDITIONS[detail](tuple(own), algebra=algebra) for detail, own in by_detail.items()]


def _as_built_in_rules(
    truths: tuple[Truth, ...], tour: Tour, algebra: Algebra
) -> tuple[dict[str, Any], list[Truth]]:
    """The values of those rules by key, and the truths that they do not say."""

    def square(number: int) -> tuple[int, ...]:
        return tuple(algebra.graph.coordinates([number])[0].tolist())

    keys = ("clues", "required_moves", "forbidden_moves")
    rules: dict[str, Any] = {key: list(getattr(tour, key)) for key in keys}
    rules |= {"start": tour.start, "end": tour.end}
    others = []
    chain = [] if tour.waypoints else _one_chain(truths, tour.is_complete)
    if chain:
        rules["waypoints"] = list(map(square, chain))
    for truth in truths:
        match truth:
            case First(v) if rules["start"] in (None, square(v)):
                rules["start"] = square(v)
            case Last(v) if rules["end"] in (None, square(v)):
                rules["end"] = square(v)
            case At(v, step):
                rules["clues"].append((step, square(v)))
            case Joined(a, b) | Moves(a, b):
                rules["required_moves"].append(Move(square(a), square(b), type(truth) is Moves))
            case Not(Joined(a, b) | Moves(a, b) as made):
                rules["forbidden_moves"].append(Move(square(a), square(b), type(made) is Moves))
            case _ if not (chain and _in_order(truth, tour.is_complete)):
                others.append(truth)
    return rules, others


def _in_order(truth: Truth, is_complete: bool) -> tuple[int, int] | None:
    match truth:
        case Before(early, late):
            return early, late
        case Not(Before(late, early)) if is_complete:
            return early, late
    return None


def _one_chain(truths: Iterable[Truth], is_complete: bool) -> list[int]:
    """The squares in order, if all that is said of their order is that each precedes the next."""
    pairs = [pair for truth in truths if (pair := _in_order(truth, is_complete))]
    following = dict(pairs)
    chain = list(set(following) - set(following.values()))[:1]
    while chain and chain[-1] in following:
        chain.append(following.pop(chain[-1]))
    return chain if len(set(chain)) == len(chain) == len(pairs) + 1 else []
