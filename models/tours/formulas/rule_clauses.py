"""The table of rules' clauses, through which an encoding states rules that it does not know."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from tourwright.models.core.formula import Formula
from tourwright.models.problem.rule import AnyRule, Detail
from tourwright.models.problem.rules.ends import ENDS

# It gets the formula, the rule, and what the rule looks at: `MoveVariables` for edges and arcs, a
# `VisitOrder` for the order, or a `Clock` for steps.
Statement = TypeVar("Statement", bound=Callable[[Formula, Any, Any], None])

CLAUSES: dict[type[AnyRule], Callable[[Formula, Any, Any], None]] = {}


def clauses_of(kind: type[AnyRule]) -> Callable[[Statement], Statement]:
    def register(statement: Statement) -> Statement:
        CLAUSES[kind] = statement
        return statement

    return register


def rules_up_to(most: Detail) -> Callable[[AnyRule], bool]:
    """The rules for an encoding that sees this much. Each states the ends in its own way."""
    return lambda rule: (
        type(rule) in ENDS or (type(rule) in CLAUSES and Detail.ENDS < rule.looks_at <= most)
    )


def state(formula: Formula, rules: Iterable[AnyRule], variables: object) -> None:
    for rule in rules:
        with formula.family(rule.key):
            CLAUSES[type(rule)](formula, rule, variables)
