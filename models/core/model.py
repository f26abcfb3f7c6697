"""A model is a method that only states a problem. The solver, and the series of questions that
finds the best route, are supplied."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from tourwright.models.core.attempts import Attempt, attempt_at, closing_in
from tourwright.models.core.encoding import Backend, Encoding
from tourwright.models.core.method import Method, Options, Run, Task, Variant
from tourwright.models.problem.problems import FIRST_RELEASE, Problem
from tourwright.models.problem.rule import AnyRule, only


def encoded(problem: Problem, variant: Variant) -> Encoding:
    assert isinstance(variant.method, Model) and variant.method.encode
    return variant.method.encode(problem, variant.options)


def _solving_its_formula(problem: Problem, task: Task) -> Attempt:
    return attempt_at(encoded(problem, task.variant), task.engine)


@dataclass(frozen=True, eq=False)
class Model(Method):
    """`encode` is given a problem with no objective, and the options."""

    encode: Callable[[Any, Options], Encoding] | None = None
    _: KW_ONLY
    takes: Callable[[AnyRule], bool] = field(default=only(*FIRST_RELEASE))
    solve: Run | None = field(default=closing_in(_solving_its_formula))
    can_refute: bool = True
    backend: Backend | None = "sat"


def has_a_sat_formula(method: Method) -> bool:
    return isinstance(method, Model) and method.backend == "sat"
