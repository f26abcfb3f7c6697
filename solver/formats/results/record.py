"""What is kept of a solve, and its JSON form."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from tourwright.models.core.answer import Status
from tourwright.models.core.encoding import Backend
from tourwright.models.core.facts import FACTS_OF_SQUARES, Facts
from tourwright.models.problem.board import Ints
from tourwright.models.problem.objectives import aim_of, asks_for_the_best
from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.formats.numerals import json_text

FORMAT = 1
NO_MODEL = "none"  # in place of its name, where none ran to the end
_ROWS_A_PIECE = 50_000


@dataclass(frozen=True, eq=False)
class Record:
    problem: Problem = field(repr=False)
    status: Status
    model: str
    backend: Backend | None = None
    reason: str | None = None
    typed_facts: Facts = field(default_factory=Facts)
    stats: Mapping[str, Any] = field(default_factory=dict, repr=False)
    # Arrays, since a million Python lists would cost more than finding the tour.
    square_array: Ints | None = field(default=None, repr=False)
    move_array: Ints | None = field(default=None, repr=False)
    proof_files: Mapping[str, str] | None = field(default=None, repr=False)  # until they are saved
    proof_failure: str | None = field(default=None, repr=False)  # why they could not be
    timed_out: bool = field(default=False, repr=False)
    died: bool = field(default=False, repr=False)  # its process was killed

    @cached_property
    def facts(self) -> Mapping[str, Any]:
        facts = self.typed_facts.flattened()
        for key in FACTS_OF_SQUARES:
            if facts.get(key):
                facts[key] = self.problem.board.written_all(np.array(facts[key]))
        return facts

    @property
    def cost(self) -> float:
        """Of the route, by the problem's objective; lower is better, and no route is the worst."""
        if self.square_array is None:
            return math.inf
        if aim := aim_of(self.problem):
            return int(aim.sign * self.facts[aim.fact])
        if not asks_for_the_best(self.problem):
            return 0
        visited = len(self.square_array)
        return self.problem.board.size - visited if isinstance(self.problem, Tour) else visited - 1

    @property
    def seconds(self) -> float:
        return float(self.stats.get("build_seconds", 0) + self.stats.get("solve_seconds", 0))

    @property
    def is_settled(self) -> bool:
        """Whether the question is answered in full: a route not proved best does not count."""
        return self.status in (
            "infeasible",
            "optimal" if asks_for_the_best(self.problem) else "feasible",
        )

    @property
    def lacks_proof(self) -> bool:
        return self.status in ("infeasible", "optimal") and "proof" not in self.stats

    @cached_property
    def squares(self) -> list[Any] | None:
        """Lists of coordinates or, on a graph, the labels of vertices."""
        if self.square_array is None:
            return None
        return self.problem.board.written_all(self.square_array)

    @property
    def square_names(self) -> list[str]:
        rows = [] if self.square_array is None else self.square_array.tolist()
        return [self.problem.board.name_of(square) for square in rows]

    @cached_property
    def moves(self) -> list[list[int]] | None:
        return None if self.move_array is None else self.move_array.tolist()

    @property
    def track(self) -> Ints:
        """The route's squares and, if it closes, its first again."""
        assert self.square_array is not None
        if isinstance(self.problem, Tour) and self.problem.closed:
            return np.vstack([self.square_array, self.square_array[:1]])
        return self.square_array

    def to_json(self) -> str:
        return "".join(self.json_pieces())

    def json_pieces(self, **extra: Any) -> Iterator[str]:
        head = {"format": FORMAT, **extra, "status": self.status, "model": self.model}
        yield json.dumps({**head, "backend": self.backend})[:-1]
        yield ', "squares": '
        if self.square_array is not None and not self.problem.board.has_coordinates:
            yield json.dumps(self.squares)
        else:
            yield from _json_rows(self.square_array)
        yield ', "moves": '
        yield from _json_rows(self.move_array)
        yield f', "reason": {json.dumps(self.reason)}, "facts": {json_text(self.facts)}'
        yield f', "stats": {json.dumps(self.stats)}}}'


class Unsolved(Record):
    """A problem that is shown with no attempt at it: a puzzle's sheet."""

    @classmethod
    def of(cls, problem: Problem) -> "Unsolved":
        return cls(problem, "unknown", NO_MODEL)

    @classmethod
    def answered_by(cls, solution: Record) -> "Unsolved":
        """It says how long the longest tour is, which no person's deductions would find."""
        problem, squares = solution.problem, solution.square_array
        if isinstance(problem, Tour) and problem.fewest and squares is not None:
            problem = problem.missing_exactly(problem.board.size - len(squares))
        return cls.of(problem)


def _json_rows(array: Ints | None) -> Iterator[str]:
    if array is None:
        yield "null"
        return
    row = f"[{', '.join(['%d'] * array.shape[1])}]"
    yield "["
    for first in range(0, len(array), _ROWS_A_PIECE):
        piece = array[first : first + _ROWS_A_PIECE]
        if first:
            yield ", "
        yield ", ".join([row] * len(piece)) % tuple(piece.ravel().tolist())
    yield "]"
