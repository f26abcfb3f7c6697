"""What is known of a plan's question: the best checked route, and the best proved bound."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from tourwright.models.core.answer import Answer
from tourwright.models.core.facts import Facts
from tourwright.models.core.method import Bounds
from tourwright.models.problem.errors import InternalError, LimitError, WillNotFit
from tourwright.models.problem.objectives import aim_of, asks_for_the_best
from tourwright.models.problem.problems import Path, Problem, Tour
from tourwright.models.problem.rules.ends import Closed
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning.plan import Plan, Step
from tourwright.solver.result import Result, checked

Show: TypeAlias = Callable[[Result], None]  # is given the best so far, in case the run is cut short

_CONTRADICTION = "a model refuted a route that the checker accepts"


def show_nothing(best: Result) -> None:
    pass


def without_any_tour(tour: Tour) -> str | None:
    """That the board has none, whatever the rules but `closed`, in the board's own words."""
    if not tour.fewest and len(tour.missing) != 1:
        return None
    return tour.board.has_no_tour(bool(tour.closed), None if tour.fewest else tour.longest)


def none_exists(problem: Problem) -> str:
    if isinstance(problem, Tour) and problem.has_only(Closed):
        return without_any_tour(problem) or "no such tour exists"
    return f"no such {'tour' if isinstance(problem, Tour) else 'path'} exists"


class Question:
    """Is there a route, or which is the best? It is settled when the bounds meet."""

    def __init__(self, plan: Plan, engine: LocalEngine, show: Show = show_nothing) -> None:
        self.plan, self._engine, self._show = plan, engine, show
        self.bounds = Bounds(plan.objective.costs.start, plan.objective.costs.stop)
        self.best: Result | None = None
        self._found_by = plan.main
        self._settled_by: Step | None = None
        self._reasons: dict[Step, str] = {}  # why each refuted, or stopped
        self._refusal: LimitError | None = None  # of the main method

    @property
    def is_open(self) -> bool:
        return self.bounds.least < self.bounds.found

    def learn(self, answer: Answer, step: Step) -> bool:
        """Whether it is news."""
        if answer.reason:
            self._reasons[step] = answer.reason
        was_open = self.is_open
        has_a_route, has_a_bound = self._take_route(answer, step), self._take_bound(answer)
        statistics = self._engine.method(step.name, step.worker)
        statistics.routes += has_a_route
        statistics.bounds += has_a_bound
        if was_open and not self.is_open:
            self._settled_by = step
        elif has_a_route or has_a_bound:
            self._report_progress()
        return has_a_route or has_a_bound

    def _take_route(self, answer: Answer, step: Step) -> bool:
        problem, name = self.plan.problem, self._name_of(step)
        claims_one = answer.status in ("feasible", "optimal")
        if isinstance(problem, Path | Tour) and claims_one != (answer.squares is not None):
            raise InternalError(f"model {name} says {answer.status}, and its route does not")
        if not claims_one:
            return False
        result = checked(problem, replace(answer, status="feasible"), name)
        cost = int(result.cost) if asks_for_the_best(problem) else self.bounds.least
        if cost < self.bounds.least:
            raise InternalError(_CONTRADICTION)
        if answer.status == "optimal" and cost > self.bounds.found:
            raise InternalError(f"model {name} calls a route optimal, and a better one is known")
        if self.best and cost >= self.bounds.found:
            return False
        self.best, self._found_by = result, step
        self.bounds = replace(self.bounds, found=cost, route=result.square_array)
        return True

    def _take_bound(self, answer: Answer) -> bool:
        objective, least = self.plan.objective, answer.least
        if answer.status == "infeasible":
            least = objective.costs.stop
        elif answer.status == "optimal":
            least = self.bounds.found
        if least is None or least <= self.bounds.least:
            return False
        self.bounds = replace(self.bounds, least=objective.lowest_from(least))
        if self.best and self.bounds.least > self.bounds.found:
            raise InternalError(_CONTRADICTION)
        return True

    def note_failure(self, failure: LimitError | WillNotFit, step: Step) -> None:
        """The other methods go on."""
        if step.is_main and isinstance(failure, LimitError):
            self._refusal = failure
        if step.can_refute:
            self._reasons[step] = str(failure)

    def _report_progress(self) -> None:
        self._show(self._result())
        found = self.bounds.found if self.best else None
        self._engine.set_goal(self.plan.objective.progress(self.bounds.least, found))

    def show_if_settled(self) -> None:
        if not self.is_open:
            self._show(self.result())

    def result(self) -> Result:
        """When the plan has run."""
        if self._refusal and self.is_open and not self.best:
            raise self._refusal
        return replace(self._result(), reason=self._reason())

    def _reason(self) -> str | None:
        if not self.is_open:
            own = self._reasons.get(self._settled_by or self.plan.main)
            return None if self.best else own or none_exists(self.plan.problem)
        if not self._refusal and (own := self._reasons.get(self.plan.main)):
            return own
        cause = self._refusal or next(iter(self._reasons.values()), None)
        if self.best:
            return "a better one cannot be excluded" + (f": {cause}" if cause else "")
        gave_up = self.plan.objective.gave_up(self.bounds.least)
        return f"{gave_up}: {cause}" if cause else gave_up

    def _result(self) -> Result:
        problem, least = self.plan.problem, self.bounds.least
        if not self.best:
            none = Result(problem, "unknown" if self.is_open else "infeasible", "")
            if self.is_open and isinstance(problem, Tour) and problem.fewest and least:
                none = replace(none, typed_facts=Facts(missing_at_least=least))
            return self._with_its_method(none)
        facts, finder = self.best.typed_facts, self._found_by
        if not finder.can_refute or finder.name != (self._settled_by or self.plan.main).name:
            facts = replace(facts, found_by=finder.name)
        if aim := aim_of(problem):
            facts = replace(facts, bound=aim.sign * least)
        elif isinstance(problem, Tour) and self.is_open:
            facts = replace(facts, missing_at_least=least)
        is_optimal = asks_for_the_best(problem) and not self.is_open
        return self._with_its_method(
            replace(self.best, status="optimal" if is_optimal else "feasible", typed_facts=facts)
        )

    def _name_of(self, step: Step) -> str:
        return self.plan.named.name if self.plan.named else step.name

    def _with_its_method(self, result: Result) -> Result:
        """With the name and the solver of the method that settled it, or else of the main one."""
        step = self._settled_by or self.plan.main
        cost = self._engine.method(step.name, step.worker).cost
        backend = cost.backend or step.variant.method.backend
        stats = self._engine.stats_with(cost)
        return replace(result, model=self._name_of(step), backend=backend, stats=stats)
