"""The tours that a setter tries as a puzzle's solution, one after another."""

from collections.abc import Container
from dataclasses import replace
from random import Random

from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning import running
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.puzzles.shuffling import Figure, figure_of, shuffled
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings

_OWN_TOUR = 200_000  # conflicts, to find a tour in place of a stored one
_OWN_TOUR_SQUARES = 250  # on a larger board they are spent in vain
_TRIES_AT_A_NEW_FIGURE, _SHUFFLES_A_SOLVE = 20, 5


class Solutions:
    def __init__(
        self,
        tour: Tour,
        first: Result,
        taken: Container[Figure],
        engine: LocalEngine,
        chance: Random,
    ) -> None:
        assert first.square_array is not None
        self._tour, self._taken, self._engine, self._chance = tour, taken, engine, chance
        self._latest = first.square_array
        is_stored = bool(first.typed_facts.stored_blocks)
        self._avoids_stored = is_stored and tour.board.size <= _OWN_TOUR_SQUARES
        if self._avoids_stored and engine.seed:  # or else all seeds would have one answer
            self.solve_afresh()

    def another(self) -> Ints:
        """With a figure that is not taken, if one is found."""
        for tried in range(1, _TRIES_AT_A_NEW_FIGURE + 1):
            self._latest = shuffled(self._tour, self._latest, self._chance)
            if not self._taken or figure_of(self._tour, self._latest) not in self._taken:
                break
            if tried % _SHUFFLES_A_SOLVE == 0 and tried < _TRIES_AT_A_NEW_FIGURE:
                self.solve_afresh()
        return self._latest

    def solve_afresh(self) -> None:
        """Under some rules, shuffling only turns a tour about. Another seed may find a new one."""
        engine, seed = self._engine, self._engine.seed
        engine.goal, engine.seed = "looking for another tour", self._chance.randrange(1, 2**31)
        plan = plan_to_solve(self._tour, Settings(from_scratch=self._avoids_stored))
        if self._avoids_stored:
            steps = (replace(step, most_effort=_OWN_TOUR) for step in plan.steps if step.is_main)
            plan = replace(plan, steps=tuple(steps))
        found = running.answer(plan, engine)
        engine.seed = seed
        if found.square_array is not None:
            self._latest = found.square_array
