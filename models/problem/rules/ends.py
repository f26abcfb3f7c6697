"""Where a tour begins and ends, and whether it closes."""

from collections.abc import Iterable
from typing import Self

from tourwright.models.problem.board import Board, Square, as_square
from tourwright.models.problem.rule import (
    Detail,
    Entry,
    Flag,
    Pin,
    Rule,
    Setting,
    Spelling,
    Symmetry,
    images,
)


class Closed(Flag):
    """A move leads from the last square to the first, and there are at least three."""

    key = "closed"
    rank = 2
    is_for_graphs = True
    is_invariant = True
    is_adjective = True
    looks_at = Detail.ENDS

    def words(self, board: Board) -> str:
        return "closed"

    def reversal(self) -> Self:
        return self


class _OnSquare(Rule[Square]):
    is_for_graphs = True
    looks_at = Detail.ENDS

    @classmethod
    def read(cls, entry: Entry) -> Square:
        return entry.square()

    @classmethod
    def of(cls, value: Iterable[int]) -> Self:
        return cls(as_square(value))

    def written(self, spell: Spelling = tuple) -> object:
        return spell(self.value)

    def objection(self, problem: Setting) -> str | None:
        return problem.board.why_not_on([self.value])

    def label(self, board: Board) -> str:
        return f"{self.key}: {board.name_of(self.value)}"

    def image(self, board: Board, symmetry: Symmetry) -> Self:
        return self.of(*images([self.value], symmetry))


class Start(_OnSquare):
    key = "start"
    rank = 3
    holds_for_prefixes = True

    def words(self, board: Board) -> str:
        return f"from {board.name_of(self.value)}"

    def pins(self, length: int | None) -> list[Pin]:
        return [(1, self.value)]


class End(_OnSquare):
    key = "end"
    rank = 4

    def words(self, board: Board) -> str:
        return f"to {board.name_of(self.value)}"

    def pins(self, length: int | None) -> list[Pin]:
        return [] if length is None else [(length, self.value)]


ENDS = (Closed, Start, End)
