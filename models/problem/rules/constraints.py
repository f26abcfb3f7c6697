"""Rules that users state for themselves, as expressions."""

from collections.abc import Iterable
from typing import Self

from tourwright.models.problem.board import Board
from tourwright.models.problem.expression import Expression
from tourwright.models.problem.notation import counted
from tourwright.models.problem.rule import Entry, Rule, Setting, Spelling


class Constraints(Rule[tuple[Expression, ...]]):
    """Each is true of the tour. Models take them only once they are unrolled."""

    key = "constraints"
    absent = ()
    is_for_graphs = True

    @classmethod
    def read(cls, entry: Entry) -> tuple[Expression, ...]:
        items = entry.items("constraints") if entry.is_list() else [entry]
        return tuple(Expression(item.source()) for item in items)

    @classmethod
    def of(cls, value: str | Iterable[str | Expression]) -> Self:
        given = [value] if isinstance(value, str | Expression) else list(value)
        if not all(isinstance(each, str | Expression) for each in given):
            raise TypeError(value)
        return cls(tuple(dict.fromkeys(Expression(str(each)) for each in given)))

    def written(self, spell: Spelling = tuple) -> object:
        return list(map(str, self.value))

    def objection(self, problem: Setting) -> None:
        for expression in self.value:
            expression.squares_named(problem.board)  # it raises, with the place

    def words(self, board: Board) -> str:
        return counted(len(self.value), "constraint")

    def label(self, board: Board) -> str:
        return "; ".join(f"constraint {expression}" for expression in self.value)

    def parts(self) -> list[Self]:
        return [type(self)((expression,)) for expression in self.value]
