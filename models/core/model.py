"""A model is a method that only states a problem. The solver, and the series of questions that
finds the best route, are supplied."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from tourwright.models.core.attempts import Attempt, attempt_at, closing_in
from tourwright.models.core.encoding import Backend, Encoding
from tourwright.models.core.method import Method, Options, Run, Task, Variant
from tourwright.models.problem.problems import Problem
from tourwright.models.problem.rule import AnyRule, only
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.problem.rules.figure import Symmetric, Uncrossed
from tourwright.models.problem.rules.parity import Parity, RapidlyFilling

# The manual promises a model that declares no `takes` these and no others, whatever is added.
DEFAULT_RULES = (Parity, *ENDS, Clues, Symmetric, Uncrossed, RapidlyFilling)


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
    takes: Callable[[AnyRule], bool] = field(default=only(*DEFAULT_RULES))
    solve: Run | None = field(default=closing_in(_solving_its_formula))
    can_refute: bool = True
    backend: Backend | None = "sat"


def has_a_sat_formula(method: Method) -> bool:
    return isinstance(method, Model) and method.backend == "sat"
