"""A sample is an exact count, which ends with routes drawn from those that it counts."""

from tourwright.models.core.answer import Answer
from tourwright.models.core.draws import Drawn
from tourwright.models.problem.errors import InternalError, LimitError, WillNotFit
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning.count_question import CountQuestion
from tourwright.solver.planning.plan import Plan, Step
from tourwright.solver.planning.question import Show
from tourwright.solver.result import Result, checked


class SampleQuestion(CountQuestion):
    """It adds its routes to the plan's sample, which the plans of several lengths share."""

    def __init__(self, plan: Plan, engine: LocalEngine, show: Show, earlier: int) -> None:
        super().__init__(plan, engine, show, earlier)
        self._failures: dict[str, LimitError | WillNotFit] = {}

    def _take_route(self, answer: Answer, step: Step) -> bool:
        if not isinstance(answer, Drawn):
            return super()._take_route(answer, step)
        problem, sample, name = self.plan.problem, self.plan.sample, self._name_of(step)
        assert sample and answer.count is not None
        if answer.count and len(answer.routes) != sample.draws.size:
            raise InternalError(f"model {name} drew {len(answer.routes):,} routes")

        def route_at(place: int) -> Result:
            self._engine.report("checking the sample")
            return checked(problem, Answer("feasible", answer.routes[place]), name)

        sample.add(answer.count, route_at)
        return bool(answer.count)

    def note_failure(self, failure: LimitError | WillNotFit, step: Step) -> None:
        super().note_failure(failure, step)
        if not step.relaxation:
            self._failures[step.name] = failure

    def result(self) -> Result:
        if not self.is_open:
            return super().result()
        causes = "; ".join(f"{name}: {failure}" for name, failure in self._failures.items())
        lacks_memory = any(isinstance(each, WillNotFit) for each in self._failures.values())
        raise (WillNotFit if lacks_memory else LimitError)(causes or self._reason())


def question_of_a_count(
    plan: Plan, engine: LocalEngine, show: Show, earlier: int = 0
) -> CountQuestion:
    return (SampleQuestion if plan.sample else CountQuestion)(plan, engine, show, earlier)
