"""A solver says only whether there is a route. A series of such questions finds the best one.

"Optimal" needs every lower cost refuted. Nothing here assumes that a prefix of a tour is a tour.
"""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import Any, TypeAlias

from tourwright.models.core.answer import Answer
from tourwright.models.core.encoding import Encoding, SatEncoding
from tourwright.models.core.engine import Engine, SatSession
from tourwright.models.core.method import Answers, Run, Task
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.problems import Problem

# Work on one problem that has no objective. Each call spends more effort, or any that it takes.
Attempt: TypeAlias = Callable[[int | None], Answer]

SLICE = 10_000  # conflicts
_GUESSED_SLICES_TO_ONE_FREE = 4


def closing_in(begin: Callable[[Any, Task], Attempt]) -> Run:
    """The run that asks whichever questions the bounds leave open, until one is answered."""
    return partial(_close_in, begin)  # no closure, since a user's model is pickled


def _close_in(begin: Callable[[Any, Task], Attempt], problem: Problem, task: Task) -> Answers:
    attempts: dict[int, Attempt] = {}  # by the lowest cost that each leaves out
    while asked := task.objective.worth_asking(task.bounds.least, task.bounds.found):
        attempts = {each.stop: attempts[each.stop] for each in asked if each.stop in attempts}
        effort = None if task.is_alone and len(asked) == 1 else task.effort
        for costs in asked:
            if costs.stop not in attempts:
                attempts[costs.stop] = begin(task.objective.within(costs), task)
            answer = attempts[costs.stop](effort)
            if answer.status != "unknown":
                break
        yield task.none_below(costs.stop) if answer.status == "infeasible" else answer
        if answer.squares is not None and task.bounds.found >= costs.stop:
            name = task.variant.name
            raise InternalError(f"model {name} gave a route that is not as good as was asked")
        is_ignored = answer.status == "infeasible" and task.bounds.least < costs.stop
        if is_ignored or (answer.status == "unknown" and (answer.reason or effort is None)):
            return


def attempt_at(encoding: Encoding, engine: Engine) -> Attempt:
    """A SAT solver goes on where it stopped. CP-SAT begins afresh."""
    if not isinstance(encoding, SatEncoding):
        return lambda effort: engine.solve(encoding, effort)
    session = engine.session(encoding)
    return lambda effort: session.solve(effort=effort)


def guess_first(session: SatSession, guess: list[int]) -> Attempt:
    """Assume the guess in most slices, until it is refuted. What is learnt serves both cases."""
    pattern = cycle([True] * _GUESSED_SLICES_TO_ONE_FREE + [False])

    def one_slice(effort: int) -> Answer:
        nonlocal guess
        is_guessed = effort == SLICE and next(pattern)  # a small effort is not worth sharing out
        if guess and is_guessed:
            if (answer := session.solve(guess, effort)).status != "infeasible":
                return answer
            session.add([[-literal for literal in guess]])
            guess = []
        return session.solve(effort=effort)

    def attempt(effort: int | None) -> Answer:
        """Unless it is alone, it pauses after each slice."""
        if effort:
            return one_slice(min(effort, SLICE))
        while (answer := one_slice(SLICE)).status == "unknown":
            pass
        return answer

    return attempt
