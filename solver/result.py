"""A checked answer."""

from dataclasses import replace
from typing import Any

import numpy as np

from tourwright.models.core.answer import Answer
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.problems import Distances, Problem, Tour
from tourwright.solver.checker.faults import Fault
from tourwright.solver.checker.judge import judge
from tourwright.solver.checker.measures import measured
from tourwright.solver.formats.results.record import Record


class Result(Record):
    """A record that shows itself, in a terminal and in a notebook."""

    def _repr_svg_(self) -> str | None:
        from tourwright.solver.views.pictures import composing, writers

        is_drawable = composing.is_drawable(self.problem)
        return writers.svg(composing.scene_of(self)) if is_drawable else None

    def __str__(self) -> str:
        from tourwright.solver.views.printing import result_text

        return result_text(self)


def checked(problem: Problem, answer: Answer, model: str, **details: Any) -> Result:
    """The only way from a model's answer to a result: through the checker."""
    squares = moves = None
    facts = answer.facts
    if answer.squares is not None and not isinstance(problem, Distances):
        squares = np.asarray(answer.squares, dtype=np.int64)
        verdict = judge(problem, squares)
        if isinstance(verdict, Fault):
            raise InternalError(f"the answer of model {model} fails the checker: {verdict.message}")
        moves = verdict if problem.board.has_coordinates else None  # edges are no vectors
        if isinstance(problem, Tour) and (aim := problem.aim):
            amount: dict[str, Any] = {aim.fact: measured(problem, aim.value, squares)}
            facts = replace(facts, **amount)
    return Result(
        problem,
        answer.status,
        model,
        reason=answer.reason,
        typed_facts=facts,
        square_array=squares,
        move_array=moves,
        **details,
    )
