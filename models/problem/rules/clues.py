"""Steps whose squares are given, as in Hidato."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from tourwright.models.problem.board import Board, Square, as_square
from tourwright.models.problem.notation import counted
from tourwright.models.problem.rule import Entry, Pin, Rule, Setting, Spelling, Symmetry, images

_FORM = "steps and their squares, such as {12: [3, 4]}"


class Clues(Rule[tuple[Pin, ...]]):
    key = "clues"
    rank = 5
    absent = ()
    is_for_graphs = True

    @classmethod
    def read(cls, entry: Entry) -> tuple[Pin, ...]:
        mappings = [entry] if entry.is_mapping() else entry.items(_FORM)
        return tuple(clue for mapping in mappings for clue in _read_mapping(mapping).items())

    @classmethod
    def of(cls, value: Iterable[Pin] | Mapping[int, Square]) -> Self:
        pins = value.items() if isinstance(value, Mapping) else value
        return cls(tuple(sorted({(int(step), as_square(square)) for step, square in pins})))

    def written(self, spell: Spelling = tuple) -> object:
        """A drawing can show a step twice, which one mapping cannot hold."""
        by_step = {step: spell(square) for step, square in self.value}
        if len(by_step) == len(self.value):
            return by_step
        return [{step: spell(square)} for step, square in self.value]

    def objection(self, problem: Setting) -> str | None:
        if self.value[0][0] < 1:
            return "steps count from 1"
        return problem.board.why_not_on(square for _, square in self.value)

    def words(self, board: Board) -> str:
        return counted(len(self.value), "clue")

    def label(self, board: Board) -> str:
        return "; ".join(f"clue {step} at {board.name_of(at)}" for step, at in self.value)

    def parts(self) -> list[Self]:
        return [type(self)((clue,)) for clue in self.value]

    def pins(self, length: int | None) -> Sequence[Pin]:
        return self.value

    def image(self, board: Board, symmetry: Symmetry) -> Self:
        steps, squares = zip(*self.value, strict=True)
        return self.of(zip(steps, images(squares, symmetry), strict=True))


def _read_mapping(entry: Entry) -> dict[int, Square]:
    clues: dict[int, Square] = {}
    for key, value in entry.pairs(_FORM):
        if (step := key.whole(least=1)) in clues:
            key.refuse(f"step {step} is repeated; keep one")
        clues[step] = value.square()
    return clues
