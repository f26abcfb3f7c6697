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
class _StepState:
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
        self._states: list[_StepState] = []
        self._add_steps_of(question.plan)

    def _add_steps_of(self, plan: Plan) -> None:
        self._later = plan.later
        for number in range(len(self._states), len(plan.steps)):
            step = plan.steps[number]
            self._states.append(_StepState(number, step, step.first_effort))

    def turns(self) -> Iterator[Answer]:
        """What each turn found, until the question is settled or no method has more to give."""
        with open_workers(self._question.plan, self._engine, self._take_offer) as workers:
            while self._question.is_open and (live := self._live()):
                for worker in workers.idle:
                    if state := _next_on(worker, live):
                        workers.begin(worker, self._turn(state, live))
                if outcome := workers.next_outcome():
                    self._end_turn(outcome)
                    if outcome.answer:
                        yield outcome.answer

    def _live(self) -> list[_StepState]:
        has_a_route = self._question.bounds.route is not None
        live = [
            state
            for state in self._states
            if not state.has_ended
            if not (state.step.relaxation if has_a_route else state.step.needs_a_route)
        ]
        if self._later and _is_time_for(self._later.start, live):
            self._add_steps_of(self._question.plan.whole)
            return self._live()
        return live

    def _turn(self, state: _StepState, live: list[_StepState]) -> Turn:
        step, state.brought_news = state.step, False
        has_no_limit = step.most_effort > _LONGEST_TURN
        is_alone = has_no_limit and all(other.step.name == step.name for other in live)
        self._engine.begin_turn(statistics := self._engine.method(step.name, step.worker))
        return Turn(state.number, self._question.bounds, state.effort, is_alone, statistics.cost)

    def _learn(self, number: int, answer: Answer) -> None:
        """The only way from a method to the bounds."""
        state = self._states[number]
        # A relaxation has costs of its own, so its bounds say nothing of the plan's.
        is_of_other_costs = state.step.relaxation and answer.status != "infeasible"
        if is_of_other_costs or not state.step.can_refute:
            answer = answer.route_alone()
        state.brought_news |= self._question.learn(answer, state.step)

    def _take_offer(self, number: int, answer: Answer) -> None:
        """The turn goes on, even if this settles the question, and it may be cut short."""
        self._learn(number, answer)
        self._question.show_if_settled()

    def _end_turn(self, outcome: Outcome) -> None:
        state = self._states[outcome.number]
        step = state.step
        self._engine.method(step.name, step.worker).end_turn(outcome.cost)
        if isinstance(outcome.failure, WillNotFit) and step.is_main:
            raise outcome.failure
        if outcome.failure:
            self._question.note_failure(outcome.failure, step)
        if outcome.answer:
            self._learn(outcome.number, outcome.answer)
        keeps_count = outcome.cost.effort > 0
        spent = max(outcome.effort, 1) if keeps_count else state.effort
        state.spent += spent
        state.has_ended = outcome.is_last or state.spent >= step.most_effort
        if not state.brought_news and spent >= _USED_UP * state.effort:
            state.effort = min(_GROWTH * state.effort, _LONGEST_TURN)


def _is_time_for(start: float, live: list[_StepState]) -> bool:
    """A method that may be alone must know whether others are to come."""
    may_be_alone = len({state.step.name for state in live}) < 2
    return may_be_alone or min(state.clock for state in live) >= start


def _next_on(worker: int, live: list[_StepState]) -> _StepState | None:
    """A step waits for its start even if its worker is free: it may need much memory."""
    now = min(state.clock for state in live)
    own = (s for s in live if s.step.worker == worker and (s.spent or s.step.start <= now))
    return min(own, key=lambda state: state.clock, default=None)
