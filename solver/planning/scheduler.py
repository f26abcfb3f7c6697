"""The one loop that runs a plan.

Each step has a clock: its start, plus the effort that it has spent over its share. A free worker
gives a turn to the step whose clock is furthest behind. So a method that is slow on some input
costs a factor, and not a stall. No clock counts seconds, so with one worker a seed repeats.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from tourwright.models.core.answer import Answer
from tourwright.models.problem.errors import WillNotFit
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning.plan import Plan, Step
from tourwright.solver.planning.question import Question
from tourwright.solver.planning.turns import Outcome, Turn
from tourwright.solver.planning.workers import open_workers

_GROWTH = 2  # of a method's effort, after a turn that brings nothing
_USED_UP = 0.25  # a method that spends less of its effort has turns of its own length
_LONGEST_TURN = 10**9  # solvers count effort in 32 bits


@dataclass
class _Standing:
    """How far one step has come."""

    number: int
    step: Step
    effort: int  # of its next turn
    spent: int = 0
    has_ended: bool = False
    brought_news: bool = False  # in this turn

    @property
    def clock(self) -> float:
        return self.step.start + self.spent / self.step.share


class Scheduler:
    def __init__(self, question: Question, engine: LocalEngine) -> None:
        self._question, self._engine = question, engine
        self._standings: list[_Standing] = []
        self._take_in(question.plan)

    def _take_in(self, plan: Plan) -> None:
        self._later = plan.later
        for number in range(len(self._standings), len(plan.steps)):
            step = plan.steps[number]
            self._standings.append(_Standing(number, step, step.first_effort))

    def turns(self) -> Iterator[Answer]:
        """What each turn found, until the question is settled or no method has more to give."""
        with open_workers(self._question.plan, self._engine, self._take_offer) as workers:
            while self._question.is_open and (live := self._live()):
                for worker in workers.idle:
                    if standing := _next_on(worker, live):
                        workers.begin(worker, self._turn(standing, live))
                if outcome := workers.next_outcome():
                    self._end_turn(outcome)
                    if outcome.answer:
                        yield outcome.answer

    def _live(self) -> list[_Standing]:
        has_a_route = self._question.bounds.route is not None
        live = [
            standing
            for standing in self._standings
            if not standing.has_ended
            if not (standing.step.relaxation if has_a_route else standing.step.needs_a_route)
        ]
        if self._later and _is_time_for(self._later.start, live):
            self._take_in(self._question.plan.whole)
            return self._live()
        return live

    def _turn(self, standing: _Standing, live: list[_Standing]) -> Turn:
        step, standing.brought_news = standing.step, False
        has_no_limit = step.most_effort > _LONGEST_TURN
        is_alone = has_no_limit and all(other.step.name == step.name for other in live)
        self._engine.begin_turn(statistics := self._engine.method(step.name, step.worker))
        return Turn(
            standing.number, self._question.bounds, standing.effort, is_alone, statistics.cost
        )

    def _learn(self, number: int, answer: Answer) -> None:
        """The only way from a method to the bounds."""
        standing = self._standings[number]
        # A relaxation has costs of its own, so its bounds say nothing of the plan's.
        is_of_other_costs = standing.step.relaxation and answer.status != "infeasible"
        if is_of_other_costs or not standing.step.can_refute:
            answer = answer.route_alone()
        standing.brought_news |= self._question.learn(answer, standing.step)

    def _take_offer(self, number: int, answer: Answer) -> None:
        """The turn goes on, even if this settles the question, and it may be cut short."""
        self._learn(number, answer)
        self._question.show_if_settled()

    def _end_turn(self, outcome: Outcome) -> None:
        standing = self._standings[outcome.number]
        step = standing.step
        self._engine.method(step.name, step.worker).end_turn(outcome.cost)
        if isinstance(outcome.failure, WillNotFit) and step.is_main:
            raise outcome.failure
        if outcome.failure:
            self._question.note_failure(outcome.failure, step)
        if outcome.answer:
            self._learn(outcome.number, outcome.answer)
        keeps_count = outcome.cost.effort > 0
        spent = max(outcome.effort, 1) if keeps_count else standing.effort
        standing.spent += spent
        standing.has_ended = outcome.is_last or standing.spent >= step.most_effort
        if not standing.brought_news and spent >= _USED_UP * standing.effort:
            standing.effort = min(_GROWTH * standing.effort, _LONGEST_TURN)


def _is_time_for(start: float, live: list[_Standing]) -> bool:
    """A method that may be alone must know whether others are to come."""
    may_be_alone = len({standing.step.name for standing in live}) < 2
    return may_be_alone or min(standing.clock for standing in live) >= start


def _next_on(worker: int, live: list[_Standing]) -> _Standing | None:
    """A step waits for its start even if its worker is free: it may need much memory."""
    now = min(standing.clock for standing in live)
    own = (s for s in live if s.step.worker == worker and (s.spent or s.step.start <= now))
    return min(own, key=lambda standing: standing.clock, default=None)
