"""A plan is data: the methods that may run, each with its share and its reason."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from tourwright.models.core.method import Run, Variant
from tourwright.models.problem.objectives import Objective
from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.result import Result

if TYPE_CHECKING:
    from tourwright.models.core.draws import Mixture
    from tourwright.solver.formats.results.counting import Counting


@dataclass(frozen=True, eq=False)
class Step:
    """One method's place in a plan. Effort is counted as `Engine.spend` counts it."""

    variant: Variant
    why: str
    is_main: bool = False
    share: float = 1  # of the effort, beside the other steps' shares
    # It joins when a step of share 1 would have spent so much. The counting arguments begin at 0.
    start: float = 1
    first_effort: int = 300
    most_effort: float = math.inf
    run: Run | None = None  # unless it is the method's `solve`
    # It only looks for a first route, of this problem, which has every route of the plan's.
    relaxation: Problem | None = None
    # It solves this tour, which lacks some of the rules. An image of its route may keep them all.
    plain: Tour | None = None
    needs_a_route: bool = False  # it waits for one
    worker: int = 0
    threads: int = 1
    seed_offset: int = 0

    @property
    def name(self) -> str:
        return self.variant.method.name

    @property
    def can_refute(self) -> bool:
        return self.variant.method.can_refute


class Later(NamedTuple):
    """The steps that follow a plan's, not yet worked out."""

    start: float  # none of them joins before it
    steps: Callable[[], tuple[Step, ...]]


@dataclass(frozen=True)
class Plan:
    problem: Problem  # as it was asked, which is what the checker sees
    objective: Objective  # its problem is what the methods see
    steps: tuple[Step, ...]
    named: Variant | None = None  # by the user; the result then has this name
    counting: "Counting | None" = None
    sample: "Mixture[Result] | None" = None  # that the count is to draw its routes into
    later: Later | None = None

    @cached_property
    def whole(self) -> "Plan":
        late = self.later.steps() if self.later else ()
        return replace(self, steps=(*self.steps, *late), later=None)

    def step(self, number: int) -> Step:
        return (self if number < len(self.steps) else self.whole).steps[number]

    @property
    def main(self) -> Step:
        return next(step for step in self.steps if step.is_main)

    @property
    def name(self) -> str:
        return self.named.name if self.named else self.main.name
