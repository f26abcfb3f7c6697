"""The fewest or the most turns or crossings, or the least or greatest value of an expression.

An aim is kept among the rules, so that code which does not know it declines it. A model is never
asked for more than a tour whose measure lies within some `amounts`.
"""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Self

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board
from tourwright.models.problem.expression import Expression
from tourwright.models.problem.notation import counted
from tourwright.models.problem.rule import Detail, Entry, Rule, Setting, Spelling

OTHER_SPELLINGS = {"minimize": "minimise", "maximize": "maximise"}


class Measure(StrEnum):
    TURNS = "turns"  # squares that are left in another direction than they were entered in
    CROSSINGS = "crossings"  # pairs of moves that share no square, and have a point in common

    def objection(self, board: Board) -> str | None:
        if not board.has_coordinates:
            return f"{self} need a board with coordinates"
        if self is Measure.CROSSINGS and not board.is_planar:
            return "crossings need an unwrapped two-dimensional board"
        return "turns need an unwrapped board" if board.wrapped_axes else None

    def possible(self, squares: int) -> range:
        """Every amount that a tour so long could have, and more."""
        return range(1 + (squares if self is Measure.TURNS else math.comb(max(squares, 0), 2)))

    def counted(self, amount: int) -> str:
        return counted(amount, self.value.removesuffix("s"))


@dataclass(frozen=True)
class Aim(Rule[Any]):
    """Its value is a `Measure`, or else an `Expression`, which models take once it is unrolled."""

    amounts: range | None = None  # with these, any tour that has one of them will do

    sign: ClassVar[int]  # a tour's cost is its measure times this

    @classmethod
    def read(cls, entry: Entry) -> str:
        words = [measure.value for measure in Measure]
        return entry.choice(words) if entry.is_one_of(words) else entry.source()

    @classmethod
    def of(cls, value: str | Expression) -> Self:
        if not isinstance(value, str | Expression):
            raise TypeError(value)
        text = str(value)
        return cls(Measure(text) if value in list(Measure) else Expression(text))

    @property
    def measure(self) -> Measure | None:
        return self.value if isinstance(self.value, Measure) else None

    @property
    def is_invariant(self) -> bool:  # type: ignore[override]
        return bool(self.measure)

    @property
    def is_for_graphs(self) -> bool:  # type: ignore[override]
        return not self.measure

    @property
    def looks_at(self) -> Detail:
        return Detail.EDGES if self.measure else Detail.STEPS

    def written(self, spell: Spelling = tuple) -> object:
        return str(self.value)

    def objection(self, problem: Setting) -> str | None:
        if problem.value_of(Minimise) and problem.value_of(Maximise):
            return "'minimise' and 'maximise' do not go together; keep one"
        if isinstance(self.value, Expression):
            self.value.squares_named(problem.board, also=list(map(str, Measure)))
        objection = self.measure and self.measure.objection(problem.board)
        return objection and f"{objection}; remove the key"

    @property
    def fact(self) -> str:
        """The name of the amount in a result."""
        return str(self.measure or "value")

    @property
    def best(self) -> str:
        if self.sign < 0:
            return "most" if self.measure else "greatest"
        return "fewest" if self.measure else "least"

    @property
    def better(self) -> str:
        if self.sign < 0:
            return "more"
        return "fewer" if self.measure else "less"

    def counted(self, amount: int) -> str:
        return self.measure.counted(amount) if self.measure else f"a value of {amount:,}"

    def words(self, board: Board) -> str:
        return f"with the {self.best} {self.fact}"

    def possible(self, squares: int) -> range:
        """Every amount that a tour so long could have, and more."""
        most = limits.NUMBER.most
        return self.measure.possible(squares) if self.measure else range(-most, most + 1)

    def is_trivial(self, bound: int, squares: int) -> bool:
        """Whether a bound excludes nothing, as "no fewer than 0" does."""
        return self.sign * bound <= self.signed(self.possible(squares)).start

    def signed(self, numbers: range) -> range:
        """The costs of these amounts, and also the amounts of these costs."""
        return numbers if self.sign > 0 else range(1 - numbers.stop, 1 - numbers.start)


class Minimise(Aim):
    key, sign = "minimise", 1


class Maximise(Aim):
    key, sign = "maximise", -1
