"""A checked answer, and its JSON form."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from tourwright.models.model import Answer, Backend, Status
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.kinds import Distances, Path, Problem, Tour
from tourwright.solver.check.checker import judge
from tourwright.solver.check.route import Fault

FORMAT = 1
_ROWS_A_PIECE = 50_000


@dataclass(frozen=True, eq=False)
class Result:
    problem: Problem = field(repr=False)
    status: Status
    model: str
    backend: Backend | None = None
    reason: str | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)
    stats: Mapping[str, Any] = field(default_factory=dict, repr=False)
    # Arrays, since a million Python lists would cost more than finding the tour.
    square_array: Ints | None = field(default=None, repr=False)
    move_array: Ints | None = field(default=None, repr=False)
    proof_files: Mapping[str, str] | None = field(default=None, repr=False)  # until they are saved

    @property
    def seconds(self) -> float:
        return float(self.stats.get("build_seconds", 0) + self.stats.get("solve_seconds", 0))

    @property
    def is_settled(self) -> bool:
        """Whether the question is answered in full: a route not proved fewest does not count."""
        fewest = isinstance(self.problem, Path | Tour) and self.problem.fewest
        return self.status in ("infeasible", "optimal" if fewest else "feasible")

    @property
    def lacks_proof(self) -> bool:
        return self.status in ("infeasible", "optimal") and "proof" not in self.stats

    @cached_property
    def squares(self) -> list[list[int]] | None:
        return None if self.square_array is None else self.square_array.tolist()

    @cached_property
    def moves(self) -> list[list[int]] | None:
        return None if self.move_array is None else self.move_array.tolist()

    def to_json(self) -> str:
        return "".join(self.json_pieces())

    def json_pieces(self, **extra: Any) -> Iterator[str]:
        head = {"format": FORMAT, **extra, "status": self.status, "model": self.model}
        yield json.dumps({**head, "backend": self.backend})[:-1]
        for key, array in (("squares", self.square_array), ("moves", self.move_array)):
            yield f', "{key}": '
            yield from ["null"] if array is None else _json_rows(array)
        yield (
            ", " + json.dumps({"reason": self.reason, "facts": self.facts, "stats": self.stats})[1:]
        )

    def _repr_svg_(self) -> str | None:
        from tourwright.solver.views.pictures import composing, formats

        return (
            None if isinstance(self.problem, Distances) else formats.svg(composing.scene_of(self))
        )

    def __str__(self) -> str:
        from tourwright.solver.views.text import result_text

        return result_text(self)


def _json_rows(array: Ints) -> Iterator[str]:
    row = f"[{', '.join(['%d'] * array.shape[1])}]"
    yield "["
    for first in range(0, len(array), _ROWS_A_PIECE):
        piece = array[first : first + _ROWS_A_PIECE]
        yield ", " * (first > 0) + ", ".join([row] * len(piece)) % tuple(piece.ravel().tolist())
    yield "]"


def checked(problem: Problem, answer: Answer, model: str, **details: Any) -> Result:
    """The only way from a model's answer to a result: through the checker."""
    squares = moves = None
    if answer.squares is not None and not isinstance(problem, Distances):
        squares = np.asarray(answer.squares, dtype=np.int64)
        verdict = judge(problem, squares)
        if isinstance(verdict, Fault):
            raise InternalError(f"the answer of model {model} fails the checker: {verdict.message}")
        moves = verdict
    return Result(
        problem,
        answer.status,
        model,
        reason=answer.reason,
        facts=answer.facts,
        square_array=squares,
        move_array=moves,
        **details,
    )
