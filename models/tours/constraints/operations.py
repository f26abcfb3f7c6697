"""Python's operations, on values of which some parts are terms.

A value that is known before solving is a plain Python value. Any other is a term, though perhaps a
constant one; or a `Place`; or a tuple or a list that holds one of these.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from tourwright.models.tours.constraints import arithmetic, logic
from tourwright.models.tours.constraints.algebra import Algebra
from tourwright.models.tours.constraints.budget import Budget, within_limits
from tourwright.models.tours.constraints.squares import Squares
from tourwright.models.tours.constraints.terms import ALWAYS, NEVER, Number, Term, Truth

Test: TypeAlias = bool | Truth


class Meaningless(Exception):
    """Its message goes on from a quotation of the part at fault."""


@dataclass(frozen=True)
class Place:
    """`at[step]`."""

    step: int


def are_known(values: Iterable[object]) -> bool:
    """It looks into no list, since lists that share their items can hold billions."""
    return not any(isinstance(value, Term | Place) for value in values)


def kind_of(value: object) -> str:
    kinds = {tuple: "a tuple", list: "a list", range: "a range", str: "a vertex", Place: "a square"}
    return "a slice" if isinstance(value, slice) else kinds.get(type(value), "a number")


def as_truth(test: Test) -> Truth:
    return logic.known(test) if isinstance(test, bool) else test


def negation(test: Test) -> Test:
    return not test if isinstance(test, bool) else logic.negation(test)


def all_of(tests: Iterable[Test]) -> Test:
    """Like Python, it looks no further than the first that is false."""
    terms: list[Truth] = []
    for test in tests:
        if test is False or test == NEVER:
            return NEVER if terms else test
        if test is not True:
            terms.append(as_truth(test))
    return logic.all_of(terms) if terms else True


def any_of(tests: Iterable[Test]) -> Test:
    return negation(all_of(map(negation, tests)))


def folded(combine: Callable[[Any, Any], Any], values: Sequence[Any]) -> Any:
    """By halves, so that the result is not deep."""
    if len(values) == 1:
        return values[0]
    half = len(values) // 2
    return combine(folded(combine, values[:half]), folded(combine, values[half:]))


class Operations:
    def __init__(self, algebra: Algebra, squares: Squares, budget: Budget) -> None:
        self._algebra, self._squares, self._spend = algebra, squares, budget.spend

    def opened(self, value: Any) -> Any:
        """A place as a tuple of coordinates, or as a vertex's number."""
        if not isinstance(value, Place):
            return value
        self._spend(4 * self._algebra.graph.size)
        squares = self._squares.all
        if any(isinstance(square, str) for square in squares):
            raise Meaningless("uses a vertex whose name is a word, which only == and 'in' can")
        tests = [self._algebra.at(v, value.step) for v in range(len(squares))]
        if isinstance(squares[0], int):
            return arithmetic.by_cases(zip(tests, squares, strict=True))
        axes = zip(*squares, strict=True)
        return tuple(arithmetic.by_cases(zip(tests, axis, strict=True)) for axis in axes)

    def number(self, value: Any) -> Number:
        if not isinstance(value := self.opened(value), int | Term):
            raise Meaningless(f"needs a number, and has {kind_of(value)}")
        if isinstance(value, Term):
            self._spend(value.size)
        return value

    def known_number(self, value: Any, role: str) -> int:
        if not isinstance(number := self.number(value), int):
            is_the_length = self._algebra.has_one_length and number == self._algebra.length
            advice = f"; write {self._algebra.longest} for 'length'" if is_the_length else ""
            raise Meaningless(f"has {role} that is not known before solving{advice}")
        return number

    def items(self, value: Any) -> Sequence[Any]:
        if not isinstance(value := self.opened(value), tuple | list | range):
            raise Meaningless(f"needs a list, and has {kind_of(value)}")
        return value

    def test(self, value: Any) -> Test:
        if isinstance(value, Truth):
            return value
        if isinstance(value := self.opened(value), Term):
            return logic.negation(self._algebra.equal(self.number(value), 0))
        return bool(value)

    def total(self, weighted: Iterable[tuple[Any, int]]) -> Number:
        numbers = [(self.number(value), weight) for value, weight in weighted]
        known = [number * weight for number, weight in numbers if isinstance(number, int)]
        return sum(known) if len(known) == len(numbers) else arithmetic.weighted_sum(numbers)

    def add(self, a: Any, b: Any) -> Any:
        a, b = self.opened(a), self.opened(b)
        if isinstance(a, tuple | list) and type(a) is type(b):
            self._spend(len(a) + len(b))
            return type(a)([*a, *b])
        return self.total([(a, 1), (b, 1)])

    def subtract(self, a: Any, b: Any) -> Number:
        return self.total([(a, 1), (b, -1)])

    def multiply(self, a: Any, b: Any) -> Any:
        a, b = self.opened(a), self.opened(b)
        for items, times in ((a, b), (b, a)):
            if isinstance(items, tuple | list):
                times = self.known_number(times, "a number of repeats")
                self._spend(len(items) * max(times, 0))
                return items * times
        a, b = self.number(a), self.number(b)
        return a * b if isinstance(a, int) and isinstance(b, int) else arithmetic.product(a, b)

    def _divisor(self, value: Any) -> int:
        if not (divisor := self.known_number(value, "a divisor")):
            raise Meaningless("divides by zero")
        return divisor

    def divide(self, a: Any, b: Any) -> Number:
        a, b = self.number(a), self._divisor(b)
        return a // b if isinstance(a, int) else arithmetic.quotient(a, b)

    def remainder(self, a: Any, b: Any) -> Number:
        a, b = self.number(a), self._divisor(b)
        return a % b if isinstance(a, int) else arithmetic.remainder(a, b)

    def power(self, a: Any, b: Any) -> Any:
        base, exponent = self.number(a), self.known_number(b, "an exponent")
        if exponent < 0:
            raise Meaningless("has a negative exponent, and so is not a whole number")
        if exponent < 2:
            return self.total([(base, exponent), (1, 1 - exponent)])
        half = self.power(base, exponent // 2)
        return within_limits(self.multiply(self.multiply(half, half), base if exponent % 2 else 1))

    def choice(self, test: Test, a: Any, b: Any) -> Any:
        """`a if test else b`."""
        if isinstance(test, bool):
            return a if test else b
        a, b = self.opened(a), self.opened(b)
        if isinstance(a, bool | Truth) and isinstance(b, bool | Truth):
            return as_truth(any_of([all_of([test, a]), all_of([negation(test), b])]))
        if isinstance(a, int | Term) and isinstance(b, int | Term):
            return arithmetic.choice(test, self.number(a), self.number(b))
        if isinstance(a, tuple | list) and type(a) is type(b) and len(a) == len(b):
            self._spend(len(a))
            return type(a)(self.choice(test, x, y) for x, y in zip(a, b, strict=True))
        raise Meaningless("lets the tour choose, but not between numbers, or lists of one length")

    def equal(self, a: Any, b: Any) -> Test:
        self._spend(1)
        if isinstance(a, Place) and isinstance(b, Place):
            return logic.known(a == b)
        for place, other in ((a, b), (b, a)):
            if isinstance(place, Place) and (isinstance(other, list) or self._is_flat(other)):
                square = self._squares.number(other)
                return NEVER if square is None else self._algebra.at(square, place.step)
        a, b = self.opened(a), self.opened(b)
        if isinstance(a, tuple | list) and type(a) is type(b):
            return len(a) == len(b) and all_of(map(self.equal, a, b))
        are_numbers = isinstance(a, int | Term) and isinstance(b, int | Term)
        if are_numbers and not are_known((a, b)):
            return self._algebra.equal(self.number(a), self.number(b))
        return bool(a == b)

    def _is_flat(self, value: Any) -> bool:
        parts = value if isinstance(value, tuple) else [value]
        self._spend(len(parts))
        return all(isinstance(part, int | str) for part in parts)

    def less(self, a: Any, b: Any) -> Test:
        self._spend(1)
        a, b = self.opened(a), self.opened(b)
        if isinstance(a, tuple | list) and type(a) is type(b):
            return self._comes_first(a, b)
        if any(isinstance(a, kind) and isinstance(b, kind) for kind in (int, str)):
            return bool(a < b)
        if isinstance(a, int | Term) and isinstance(b, int | Term):
            return self._algebra.less(self.number(a), self.number(b))
        raise Meaningless(f"orders {kind_of(a)} and {kind_of(b)}")

    def _comes_first(self, a: Sequence[Any], b: Sequence[Any]) -> Test:
        """As in a dictionary: by the first items that differ."""
        ways: list[Test] = []
        so_far: Test = True
        for x, y in zip(a, b, strict=False):
            if (same := self.equal(x, y)) is not True:
                ways.append(all_of([so_far, self.less(x, y)]))
                so_far = within_limits(all_of([so_far, same]))
                self._spend(as_truth(so_far).size)
            if so_far is False:
                break
        return any_of([*ways, all_of([so_far, len(a) < len(b)])])

    def is_in(self, item: Any, items: Any) -> Test:
        if isinstance(items, range) and isinstance(item, int):
            return item in items
        if isinstance(items, range) and isinstance(item, Term) and items.step == 1:
            return all_of([negation(self.less(item, items.start)), self.less(item, items.stop)])
        if self._squares.is_all(items) and self._is_flat(item):
            return self._squares.number(item) is not None
        return any_of(self.equal(item, each) for each in self.items(items))

    def extreme(self, sign: int, values: Sequence[Any]) -> Any:
        """The greatest or, with a negative sign, the least."""
        if not values:
            raise Meaningless("has nothing to choose from")
        values = list(map(self.opened, values))
        if all(isinstance(value, int | Term) for value in values) and not are_known(values):
            signed = (self.total([(value, sign)]) for value in values)
            return self.total([(arithmetic.greatest(signed), sign)])

        def better(a: Any, b: Any) -> Any:
            return self.choice(self.less(a, b) if sign > 0 else self.less(b, a), b, a)

        return folded(better, values)

    def either(self, a: Any, b: Any) -> Any:
        return self.choice(self.test(a), a, b)

    def both(self, a: Any, b: Any) -> Any:
        return self.choice(self.test(a), b, a)


def is_decided(test: Test, verdict: bool) -> bool:
    return test is verdict or test == (ALWAYS if verdict else NEVER)
