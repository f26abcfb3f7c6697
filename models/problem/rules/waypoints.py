"""Squares to visit in a given order, at any steps, as in the Zip puzzle."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Self

from tourwright.models.problem.board import Board, Square, as_square
from tourwright.models.problem.notation import counted
from tourwright.models.problem.rule import Detail, Entry, Rule, Setting, Spelling, Symmetry, images
from tourwright.models.problem.rules.ends import Closed


@dataclass(frozen=True)
class Waypoints(Rule[tuple[Square, ...]]):
    key = "waypoints"
    absent = ()
    is_for_graphs = True

    of_a_closed_tour: bool = field(default=True, compare=False)

    @classmethod
    def read(cls, entry: Entry) -> tuple[Square, ...]:
        wanted = "squares in order, such as [a1, c3, d4], or 'drawing'"
        return tuple(item.square() for item in entry.items(wanted))

    @classmethod
    def of(cls, value: Iterable[Square]) -> Self:
        return cls(tuple(map(as_square, value)))

    def within(self, problem: Setting) -> Self:
        return replace(self, of_a_closed_tour=bool(problem.value_of(Closed)))

    @property
    def looks_at(self) -> Detail:
        """A closed tour's moves do not say where it starts."""
        if len(self.value) == 1:
            return Detail.EDGES
        return Detail.ORDER if self.of_a_closed_tour else Detail.ARCS

    def written(self, spell: Spelling = tuple) -> object:
        return list(map(spell, self.value))

    def objection(self, problem: Setting) -> str | None:
        if stray := problem.board.why_not_on(self.value):
            return stray
        ((square, times),) = Counter(self.value).most_common(1)
        if times > 1:
            return f"{problem.board.name_of(square)} is listed twice, and is visited only once"
        return None

    def words(self, board: Board) -> str:
        return counted(len(self.value), "waypoint")

    def label(self, board: Board) -> str:
        return "waypoint " + " before ".join(board.name_of(square) for square in self.value)

    def parts(self) -> Sequence[Self]:
        return [replace(self, value=pair) for pair in pairwise(self.value)] or [self]

    def image(self, board: Board, symmetry: Symmetry) -> Self:
        return replace(self, value=tuple(images(self.value, symmetry)))

    def reversal(self) -> Self:
        return replace(self, value=self.value[::-1])
