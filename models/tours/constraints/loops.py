"""An expression's comprehensions: their rounds, and trials of what those will cost."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

from tourwright.models.problem.errors import ExpressionError
from tourwright.models.problem.expression import DECIDED, Comprehension, Expression
from tourwright.models.tours.constraints.budget import Budget
from tourwright.models.tours.constraints.operations import (
    Meaningless,
    Operations,
    Test,
    all_of,
    is_decided,
)

Variables: TypeAlias = Mapping[str, Any]

_FEWEST_FOR_TRIALS = 16  # rounds; trials of a shorter loop would cost as much as the loop
_MARGIN_OF_A_SEARCH = 10  # an all or an any of known values may stop at a round that no trial finds


class _For(NamedTuple):
    """One `for` of a comprehension. `function` is the all, any or sum that runs over it, if any."""

    node: Comprehension
    function: str = ""
    number: int = 0

    @property
    def clause(self) -> ast.comprehension:
        return self.node.generators[self.number]

    @property
    def inner(self) -> "_For | None":
        is_last = self.number + 1 == len(self.node.generators)
        return None if is_last else _For(self.node, self.function, self.number + 1)

    @property
    def nested(self) -> "_For | None":
        """In all(all(...) for ...), the inner loop, which is as good as one more `for`."""
        match self.node.elt:
            case ast.Call(ast.Name(self.function), [ast.ListComp() | ast.GeneratorExp() as node]):
                return _For(node, self.function)
        return None


@lru_cache(maxsize=256)
def _looks_at_the_tour(node: ast.expr) -> bool:
    return any(isinstance(part, ast.Name) and part.id in DECIDED for part in ast.walk(node))


class Loops:
    """`value` works out any other part of the expression."""

    def __init__(
        self,
        expression: Expression,
        value: Callable[[ast.expr, Variables], Any],
        ops: Operations,
        budget: Budget,
    ) -> None:
        self._expression, self._value, self._ops, self._budget = expression, value, ops, budget

    def listed(self, node: Comprehension, variables: Variables) -> list[Any]:
        return [item for _, item in self._rounds(_For(node), variables, True)]

    def conditional(
        self, function: str, node: ast.expr, variables: Variables
    ) -> Iterator[tuple[Test, Any]]:
        """Each item that all, any or sum is given, with the test for its being there."""
        if isinstance(node, ast.ListComp | ast.GeneratorExp):
            items = self._rounds(_For(node, function), variables, True)
            return items if isinstance(node, ast.GeneratorExp) else iter(list(items))
        self._budget.spend(len(listed := self._ops.items(self._value(node, variables))))
        return ((True, item) for item in listed)

    def _rounds(self, loop: _For, variables: Variables, so_far: Test) -> Iterator[tuple[Test, Any]]:
        items, inner = self._ops.items(self._value(loop.clause.iter, variables)), loop.inner
        rounds: Iterable[Any] = items
        if len(items) >= _FEWEST_FOR_TRIALS or inner or loop.nested:
            is_a_search = loop.function in ("all", "any") and not _looks_at_the_tour(loop.node)
            trial = partial(self._trial, loop, variables, items)
            rounds = self._budget.watched(items, trial, _MARGIN_OF_A_SEARCH if is_a_search else 1)
        for item in rounds:
            holds, own = self._entered(loop, variables, item)
            if is_decided(holds, False):
                continue
            if inner:
                yield from self._rounds(inner, own, all_of([so_far, holds]))
            else:
                yield all_of([so_far, holds]), self._value(loop.node.elt, own)

    def _entered(self, loop: _For, variables: Variables, item: Any) -> tuple[Test, Variables]:
        """Whether the tests let the item through, and the variables with it."""
        self._budget.spend(1)
        own = {**variables, **self._unpacked(loop.clause.target, item)}
        holds = all_of(self._ops.test(self._value(test, own)) for test in loop.clause.ifs)
        if not loop.function and not isinstance(holds, bool):
            advice = "only the 'if' of all, any or sum may depend on the tour"
            raise self._expression.error(
                loop.clause.ifs[0], f"this is not known before solving; {advice}"
            )
        return holds, own

    def _trial(self, loop: _For, variables: Variables, items: Sequence[Any]) -> None:
        """One random round of the loop, and of each within it, only for what that costs."""
        # A mistake is reported when the loop itself comes to it, which it may never do.
        mistakes = suppress(ExpressionError, Meaningless, RecursionError)
        with mistakes, self._budget.sampled(items) as item:
            holds, own = self._entered(loop, variables, item)
            if is_decided(holds, False):
                return
            if not (inner := loop.inner or loop.nested):
                self._value(loop.node.elt, own)
            elif items := self._ops.items(self._value(inner.clause.iter, own)):
                self._trial(inner, own, items)

    def _unpacked(self, target: ast.expr, item: Any) -> dict[str, Any]:
        if isinstance(target, ast.Name):
            return {target.id: item}
        assert isinstance(target, ast.Tuple | ast.List)
        if len(items := self._ops.items(item)) != len(target.elts):
            raise Meaningless(f"unpacks {len(items)} values into {len(target.elts)} variables")
        parts = map(self._unpacked, target.elts, items)
        return {name: value for part in parts for name, value in part.items()}
