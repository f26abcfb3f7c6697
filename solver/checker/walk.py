"""A route as a rule's check sees it, and the table of those checks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from tourwright.models.problem.board import Board, Ints
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.movement.movement import Movement
from tourwright.models.problem.rule import AnyRule
from tourwright.solver.checker.faults import Fault, fault_at


@dataclass(frozen=True)
class Walk:
    board: Board
    movement: Movement
    squares: Ints
    track: Ints  # the squares and, if the route closes, its first again
    is_a_tour: bool = True  # its moves are legal, no square repeats, and its length is allowed

    def fault(self, move: int, rule: AnyRule, cause: str) -> Fault:
        return fault_at(self.board, self.track, move, rule.key, cause)


# It yields the first move that breaks the rule, or nothing. It may yield later ones too.
Check = TypeVar("Check", bound=Callable[[Any, Walk], Iterator[Fault]])

CHECKS: dict[type[AnyRule], Callable[[Any, Walk], Iterator[Fault]]] = {}


def check_of(kind: type[AnyRule]) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        CHECKS[kind] = check
        return check

    return register


def require_checks(rules: Iterable[AnyRule]) -> None:
    for rule in rules:
        if type(rule) not in CHECKS:
            raise InternalError(f"the rule '{rule.key}' has no check")


def broken(rules: Sequence[AnyRule], walk: Walk) -> Iterator[Fault]:
    require_checks(rules)
    for rule in rules:
        yield from CHECKS[type(rule)](rule, walk)
