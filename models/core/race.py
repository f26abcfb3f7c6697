"""Searches that pause after each slice of effort, so that several can share one core."""

from collections.abc import Generator
from typing import TypeAlias

from tourwright.models.core.model import Answer, SatSession

# It returns its answer, or None to give up.
Attempt: TypeAlias = Generator[None, None, Answer | None]

SLICE = 10_000  # conflicts
_HEAD_START = 20  # slices for each attempt before another joins
_GUESSED_SLICES_TO_ONE_FREE = 4


def race(waiting: list[Attempt], effort: int | None = None) -> Answer | None:
    racing: list[Attempt] = []
    slices, next_start = 0, 0
    while (racing or waiting) and (effort is None or slices * SLICE < effort):
        if waiting and (not racing or slices >= next_start):
            racing.insert(0, waiting.pop(0))
            next_start = slices + _HEAD_START * len(racing)
        attempt, slices = racing.pop(0), slices + 1
        try:
            next(attempt)
            racing.append(attempt)
        except StopIteration as stop:
            if isinstance(stop.value, Answer):
                return stop.value
    return None


def guess_first(session: SatSession, guess: list[int]) -> Generator[None, None, Answer]:
    """Give the guess most of the effort until it is refuted. What is learnt serves both cases."""
    while True:
        for _ in range(_GUESSED_SLICES_TO_ONE_FREE if guess else 0):
            answer = session.solve(guess, SLICE)
            if answer.status == "feasible":
                return answer
            if answer.status == "infeasible":
                session.add([[-literal for literal in guess]])
                guess = []
                break
            yield
        if (answer := session.solve(effort=SLICE)).status != "unknown":
            return answer
        yield
