"""A worker's side of the scheduler: it keeps the runs of its steps, and resumes one at a time."""

from collections.abc import Callable, Generator
from functools import partial
from typing import NamedTuple, TypeAlias

from tourwright.models.core.answer import Answer
from tourwright.models.core.method import Answers, Bounds, Task
from tourwright.models.problem.errors import LimitError, WillNotFit
from tourwright.models.problem.objectives import Objective
from tourwright.models.problem.problems import Tour
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.backends.statistics import Cost
from tourwright.solver.planning.plan import Plan

Offer: TypeAlias = Callable[[int, Answer], None]  # from the step of that number, within its turn


class Turn(NamedTuple):
    number: int  # of the step
    bounds: Bounds
    effort: int
    is_alone: bool
    cost: Cost  # the method's, so far


class Outcome(NamedTuple):
    number: int
    cost: Cost
    effort: int  # spent in this turn
    answer: Answer | None = None
    is_last: bool = False
    failure: LimitError | WillNotFit | None = None


class Runs:
    def __init__(self, plan: Plan, engine: LocalEngine, offer: Offer) -> None:
        self._plan, self._engine, self._offer = plan, engine, offer
        self._begun: dict[int, tuple[Task, Answers]] = {}

    def take(self, turn: Turn) -> Outcome:
        step = self._plan.step(turn.number)
        if turn.number not in self._begun:
            self._begun[turn.number] = self._begin(turn)
        task, run = self._begun[turn.number]
        task.bounds = Bounds(0, 1) if step.relaxation else turn.bounds
        task.effort, task.is_alone = turn.effort, turn.is_alone
        answer, is_last, failure, effort_before = None, True, None, turn.cost.effort
        with self._engine.working_for(turn.cost, step.threads, step.seed_offset):
            try:
                answer, is_last = next(run), False
            except StopIteration:
                pass
            except (LimitError, WillNotFit) as error:
                failure = error.with_traceback(None)  # or its frames would keep their memory
        effort = turn.cost.effort - effort_before
        return Outcome(turn.number, turn.cost, effort, answer, is_last, failure)

    def _begin(self, turn: Turn) -> tuple[Task, Answers]:
        plan, step = self._plan, self._plan.step(turn.number)
        objective = Objective(step.relaxation) if step.relaxation else plan.objective
        task = Task(
            step.variant,
            objective,
            plan.counting.kind if plan.counting else None,
            self._engine,
            partial(self._offer, turn.number),
            turn.bounds,
            turn.effort,
            turn.is_alone,
        )
        run = step.run or step.variant.method.solve
        assert run
        if step.plain and isinstance(plan.problem, Tour):
            from tourwright.solver.planning.plain_routes import fitting_image

            return task, fitting_image(run(step.plain, task), plan.problem)
        return task, run(objective.problem, task)

    def close(self) -> None:
        """A run may hold processes or a store."""
        for _, run in self._begun.values():
            if isinstance(run, Generator):
                run.close()
