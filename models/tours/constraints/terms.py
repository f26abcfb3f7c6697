"""The few kinds of term into which every expression unrolls. Squares are their numbers.

`logic`, `arithmetic` and `Algebra` make them, so that those which say the same are mostly alike.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, TypeVar, dataclass_transform

_LONGEST_NAME = 60
Kind = TypeVar("Kind")


@dataclass_transform(frozen_default=True, eq_default=False)
def _term(kind: type[Kind]) -> type[Kind]:
    """Frozen for mypy alone: a frozen dataclass is slower to define, and to fill."""
    return dataclass(eq=False, repr=False)(kind)


class Term:
    """Its name says all that it is, and is short however often its parts share theirs."""

    name: str
    size: int  # of its tree, written out
    depth: int

    def __post_init__(self) -> None:
        name = f"{type(self).__name__}{tuple(vars(self).values())}"
        if len(name) > _LONGEST_NAME:
            import hashlib

            name = hashlib.sha256(name.encode()).hexdigest()[:40]
        size, depth = 1, 1
        for part in self.parts:
            size, depth = size + part.size, max(depth, part.depth + 1)
        vars(self).update(name=name, size=size, depth=depth)

    def __repr__(self) -> str:
        return self.name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __lt__(self, other: "Term") -> bool:
        return self.name < other.name

    @property
    def parts(self) -> Iterable["Term"]:
        return ()

    @property
    def bounds(self) -> tuple[int, int]:
        """No tour gives it a value outside them."""
        return 0, 1


class Truth(Term):
    """In a sum it counts as 0 or 1."""


@_term
class _OfASquare(Truth):
    square: int

    @property
    def squares(self) -> tuple[int]:
        return (self.square,)


class Visited(_OfASquare):
    pass


class First(_OfASquare):
    pass


class Last(_OfASquare):
    pass


@_term
class At(_OfASquare):
    step: int


@_term
class Joined(Truth):
    low: int
    high: int

    @property
    def squares(self) -> tuple[int, int]:
        return self.low, self.high


@_term
class Moves(Truth):
    origin: int
    target: int

    @property
    def squares(self) -> tuple[int, int]:
        return self.origin, self.target


@_term
class Before(Truth):
    early: int
    late: int


@_term
class Not(Truth):
    term: Truth

    @property
    def parts(self) -> Iterable[Term]:
        return (self.term,)


@_term
class _Connective(Truth):
    terms: tuple[Truth, ...]

    @property
    def parts(self) -> Iterable[Term]:
        return self.terms


class All(_Connective):
    pass


class Odd(_Connective):
    """An odd number of them hold."""


@_term
class AtLeast(Truth):
    total: "Sum"
    least: int

    @property
    def parts(self) -> Iterable[Term]:
        return (self.total,)


@_term
class Sum(Term):
    weighted: tuple[tuple[Term, int], ...]
    constant: int = 0

    @property
    def parts(self) -> Iterable[Term]:
        return (term for term, _ in self.weighted)

    @cached_property
    def bounds(self) -> tuple[int, int]:
        ends = [sorted(weight * end for end in term.bounds) for term, weight in self.weighted]
        return self.constant + sum(e[0] for e in ends), self.constant + sum(e[1] for e in ends)


@_term
class Step(Term):
    square: int
    least: int  # 0 if it may be missed
    most: int

    @property
    def bounds(self) -> tuple[int, int]:
        return self.least, self.most


@_term
class Length(Term):
    least: int
    most: int

    @property
    def bounds(self) -> tuple[int, int]:
        return self.least, self.most


@_term
class Cases(Term):
    """Exactly one of the truths holds, and gives the value."""

    cases: tuple[tuple[Truth, Sum], ...]

    @property
    def parts(self) -> Iterable[Term]:
        return (part for case in self.cases for part in case)

    @cached_property
    def bounds(self) -> tuple[int, int]:
        lows, highs = zip(*(value.bounds for _, value in self.cases), strict=True)
        return min(lows), max(highs)


@_term
class Greatest(Term):
    values: tuple[Sum, ...]

    @property
    def parts(self) -> Iterable[Term]:
        return self.values

    @cached_property
    def bounds(self) -> tuple[int, int]:
        lows, highs = zip(*(value.bounds for value in self.values), strict=True)
        return max(lows), max(highs)


@_term
class Product(Term):
    left: Sum
    right: Sum

    @property
    def parts(self) -> Iterable[Term]:
        return self.left, self.right

    @cached_property
    def bounds(self) -> tuple[int, int]:
        corners = [a * b for a in self.left.bounds for b in self.right.bounds]
        return min(corners), max(corners)


@_term
class _Division(Term):
    dividend: Sum
    divisor: int  # above 1

    @property
    def parts(self) -> Iterable[Term]:
        return (self.dividend,)


class Quotient(_Division):
    """Rounded down."""

    @property
    def bounds(self) -> tuple[int, int]:
        low, high = self.dividend.bounds
        return low // self.divisor, high // self.divisor


class Remainder(_Division):
    @property
    def bounds(self) -> tuple[int, int]:
        return 0, self.divisor - 1


Number: TypeAlias = Term | int

ALWAYS = All(())
NEVER = Not(ALWAYS)


def within(roots: Iterable[Term]) -> Iterator[Term]:
    """The terms, their parts, and so on down; each once."""
    stack = list(dict.fromkeys(roots))
    seen = set(stack)
    while stack:
        yield (term := stack.pop())
        for part in term.parts:
            if part not in seen:
                seen.add(part)
                stack.append(part)
