"""The fewest or the most turns or crossings.

An aim is kept among the rules, so that code which does not know it declines it. A model is never
asked for more than a tour whose measure lies within some `amounts`.
"""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Self

from tourwright.models.problem.board import Board
from tourwright.models.problem.notation import counted
from tourwright.models.problem.rule import Detail, Entry, Rule, Setting, Spelling

OTHER_SPELLINGS = {"minimize": "minimise", "maximize": "maximise"}


class Measure(StrEnum):
    TURNS = "turns"  # squares that are left in another direction than they were entered in
    CROSSINGS = "crossings"  # pairs of moves that share no square, and have a point in common

    def objection(self, board: Board) -> str | None:
        if self is Measure.CROSSINGS and not board.is_flat:
            return "crossings need an unwrapped two-dimensional board"
        return "turns need an unwrapped board" if board.wrapped_axes else None

    def possible(self, squares: int) -> range:
        """Every amount that a tour so long could have, and more."""
        return range(1 + (squares if self is Measure.TURNS else math.comb(max(squares, 0), 2)))

    def counted(self, amount: int) -> str:
        return counted(amount, self.value.removesuffix("s"))


@dataclass(frozen=True)
class Aim(Rule[Measure]):
    amounts: range | None = None  # with these, any tour that has one of them will do

    sign: ClassVar[int]  # a tour's cost is its measure times this
    best: ClassVar[str]
    better: ClassVar[str]
    is_invariant = True
    looks_at = Detail.EDGES

    @classmethod
    def read(cls, entry: Entry) -> Measure:
        return Measure(entry.choice([measure.value for measure in Measure]))

    @classmethod
    def of(cls, value: Any) -> Self:
        return cls(Measure(value))

    def written(self, spell: Spelling = tuple) -> object:
        return self.value.value

    def objection(self, problem: Setting) -> str | None:
        if problem.value_of(Minimise) and problem.value_of(Maximise):
            return "'minimise' and 'maximise' do not go together; keep one"
        objection = self.value.objection(problem.board)
        return objection and f"{objection}; remove the key"

    def words(self, board: Board) -> str:
        return f"with the {self.best} {self.value}"

    def is_trivial(self, bound: int, squares: int) -> bool:
        """Whether a bound excludes nothing, as "no fewer than 0" does."""
        return self.sign * bound <= self.signed(self.value.possible(squares)).start

    def signed(self, numbers: range) -> range:
        """The costs of these amounts, and also the amounts of these costs."""
        return numbers if self.sign > 0 else range(1 - numbers.stop, 1 - numbers.start)


class Minimise(Aim):
    key = "minimise"
    sign, best, better = 1, "fewest", "fewer"


class Maximise(Aim):
    key = "maximise"
    sign, best, better = -1, "most", "more"
