"""What is known of a count: a lower bound, and the first routes."""

from dataclasses import replace

import numpy as np

from tourwright.models.core.answer import Answer, Status
from tourwright.models.core.facts import Count, Difference
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.notation import counted
from tourwright.models.problem.problems import Tour
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.numerals import printing_in_full
from tourwright.solver.planning.plan import Plan, Step
from tourwright.solver.planning.question import Question, Show, none_exists, show_nothing
from tourwright.solver.result import Result, checked


class CountQuestion(Question):
    """How many routes are there? It is settled by an exact count, or at the limit."""

    def __init__(
        self, plan: Plan, engine: LocalEngine, show: Show = show_nothing, earlier: int = 0
    ) -> None:
        """The progress line adds the `earlier` tours, of other lengths."""
        super().__init__(plan, engine, show)
        assert plan.counting
        self._earlier = earlier
        self._counting = plan.counting
        self._is_exact = False
        self._last_reported = 0
        self._firsts: dict[Step, Result] = {}
        self._difference: Difference | None = None

    @property
    def _is_at_the_limit(self) -> bool:
        return self._counting.limit is not None and self.bounds.count >= self._counting.limit

    @property
    def is_open(self) -> bool:
        return not (self._is_exact or self._is_at_the_limit)

    def _take_route(self, answer: Answer, step: Step) -> bool:
        if answer.squares is None:
            return False
        self._latest = checked(
            self.plan.problem, Answer("feasible", answer.squares), self._name_of(step)
        )
        # Two methods may each show one tour in its own way, so only one method's are compared.
        first = self._firsts.setdefault(step, self._latest)
        if answer.count == 2 and isinstance(self.plan.problem, Tour) and not self._difference:
            self.best, second = sorted((first, self._latest), key=lambda each: len(each.track))
            self._difference = difference(self.best, second)
        self.best = self.best or first
        self.bounds = replace(self.bounds, route=self.best.square_array)
        return True

    def latest_route(self) -> Result:
        facts = replace(self._latest.typed_facts, bound=self._measure)
        return self._with_its_method(replace(self._latest, typed_facts=facts))

    @property
    def _measure(self) -> int | None:
        """Of the tours that are counted, if they are the best."""
        aim = self.plan.problem.aim if isinstance(self.plan.problem, Tour) else None
        return aim.amounts.start if aim and aim.amounts else None

    def _take_bound(self, answer: Answer) -> bool:
        total = answer.count or int(answer.squares is not None)
        is_exact = answer.is_exact or answer.status == "infeasible"
        if is_exact and total < self.bounds.count:
            raise InternalError(f"a model counted {total:,} routes, and another has found more")
        is_better = total > self.bounds.count
        self._is_exact |= is_exact
        self.bounds = replace(self.bounds, count=max(total, self.bounds.count))
        return is_exact or (is_better and answer.squares is None)

    def _report_progress(self) -> None:
        total = self._earlier + self.bounds.count
        if 100 * total >= 101 * self._last_reported:  # it has grown by 1%
            self._last_reported = total
            self._show(self._result())
            noun = "tour" if isinstance(self.plan.problem, Tour) else "path"
            if total < 10**18:
                self._engine.set_goal(f"at least {counted(total, noun)}")
            else:
                self._engine.set_goal(f"at least 2^{total.bit_length() - 1:,} {noun}s")

    def result(self) -> Result:
        counters = {step for step in self._firsts if not step.relaxation}
        if self._refusal and self.is_open and counters <= {self.plan.main}:
            raise self._refusal  # no other counter has anything to show
        return super().result()

    def _reason(self) -> str | None:
        if self._is_at_the_limit:
            return at_the_limit(self._counting.limit or 0)
        if self._is_exact:
            own = self._reasons.get(self._settled_by or self.plan.main)
            return None if self.bounds.count else own or none_exists(self.plan.problem)
        return str(self._refusal or "no method could finish the count")

    def _result(self) -> Result:
        problem, kind = self.plan.problem, self._counting.kind
        total = min(self.bounds.count, self._counting.limit or self.bounds.count)
        count = Count(printing_in_full(total), self._is_exact and not self._is_at_the_limit, kind)
        result = self.best or Result(problem, "unknown", self.plan.name)
        facts = replace(
            result.typed_facts, count=count, difference=self._difference, bound=self._measure
        )
        status = status_of(total, self._is_exact)
        return self._with_its_method(replace(result, status=status, typed_facts=facts))


def status_of(total: int, is_exact: bool) -> Status:
    return "feasible" if total else "infeasible" if is_exact else "unknown"


def at_the_limit(limit: int) -> str:
    return f"stopped at the limit of {printing_in_full(limit):,}"


def difference(first: Result, second: Result) -> Difference:
    """The second tour may be the longer, and then it differs at each of its further steps."""
    one, other = first.square_array, second.square_array
    assert one is not None and other is not None
    differs = np.ones(len(other), dtype=bool)
    differs[: len(one)] = (one != other[: len(one)]).any(axis=1)
    return Difference(other.tolist(), (np.flatnonzero(differs) + 1).tolist())
