"""What `generate` returns."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.formats.instances import instance_text
from tourwright.solver.formats.results.record import Unsolved
from tourwright.solver.puzzles.difficulty import Difficulty
from tourwright.solver.puzzles.uniqueness import is_a_loop
from tourwright.solver.result import Result
from tourwright.solver.views.words import printable

NEEDS_ONE_LENGTH = (
    "a puzzle cannot have a range for 'missing', or 'any'; write a number or 'fewest'"
)


@dataclass(frozen=True, eq=False)
class Puzzle(Mapping[str, Any]):
    """An instance with exactly one tour. It is the mapping of its keys, so every verb takes it."""

    solution: Result

    @property
    def problem(self) -> Problem:
        return self.solution.problem

    @property
    def difficulty(self) -> Difficulty | None:
        """None if the deductions of no level solve it, and it is not known to be minimal."""
        word = self.solution.typed_facts.difficulty
        return None if word is None else Difficulty(word)

    @property
    def reason(self) -> str | None:
        """How it falls short of the difficulty that was asked for, or may do."""
        return self.solution.reason

    @cached_property
    def _keys(self) -> dict[str, Any]:
        keys = instance_text.keys_of(self.problem)
        return {**keys, "clues": keys.get("clues", {})}

    def __getitem__(self, key: str) -> Any:
        return self._keys[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def to_json(self) -> str:
        return json.dumps(self._keys)

    def __str__(self) -> str:
        """The instance file."""
        level = f" Difficulty: {self.difficulty}." if self.difficulty else ""
        assert isinstance(self.problem, Tour)
        way = ", either way round" if is_a_loop(self.problem) else ""
        notes = [f"It has exactly one tour{way}.{level}"]
        if self.reason:
            notes.append(f"Note: {printable(self.reason)}.")
        return "".join(f"# {note}\n" for note in notes) + instance_text.as_yaml(self.problem)

    def _repr_svg_(self) -> str:
        from tourwright.solver.views.pictures import composing, writers

        return writers.svg(composing.scene_of(Unsolved.answered_by(self.solution)))
