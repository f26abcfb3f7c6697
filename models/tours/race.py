"""Searches that pause after each slice of effort, so that several can share one core."""

from collections.abc import Generator
from typing import TypeAlias

import numpy as np

from tourwright.models.formula import Formula
from tourwright.models.model import Answer, SatSession
from tourwright.models.problem.board import Ints
from tourwright.models.tours.route import Route

# It returns its answer, or None to give up.
Attempt: TypeAlias = Generator[None, None, Answer | None]

SLICE = 10_000  # conflicts
_HEAD_START = 20  # slices for each attempt before another joins
_CORNER_SLICES_TO_ONE_FREE = 4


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


def in_corners(formula: Formula, route: Route, ends: list[Ints]) -> list[int]:
    """For each of `route.first` and `route.last` that is given, a literal: it is in a corner."""
    corners = route.graph.numbers[[0, 0, -1, -1], [0, -1, 0, -1]]
    rows = np.array([end[corners] for end in ends]).reshape(-1, 4)
    return [int(literal) for literal in formula.any_of("in_corner", rows)]


def guess_first(session: SatSession, guess: list[int]) -> Generator[None, None, Answer]:
    """Give the guess most of the effort until it is refuted. What is learnt serves both cases."""
    while True:
        for _ in range(_CORNER_SLICES_TO_ONE_FREE if guess else 0):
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
