"""Whether a partly filled grid can still be completed, and if not, what is wrong."""

import time
from dataclasses import replace
from itertools import chain
from typing import Any

from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.objectives import asks_for_the_best
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.moves import Move, RequiredMoves
from tourwright.solver.api.count import count_with
from tourwright.solver.api.reading import read_in_time
from tourwright.solver.api.solve import run
from tourwright.solver.formats.answers.partial_grids import Partial, read_partial
from tourwright.solver.formats.instances.instance import Instance
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.planning.supervisor import Watcher
from tourwright.solver.puzzles.grading import is_drawn
from tourwright.solver.puzzles.lines import lines_of
from tourwright.solver.puzzles.mistakes import Mistake, plain_mistakes, stray_lines
from tourwright.solver.puzzles.uniqueness import is_a_loop
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings
from tourwright.solver.views.words import listing, printable

_BLAMING_SECONDS = 10  # the verdict is known by then, and only its words depend on this
_MOST_NAMED = 8


class Position:
    """A puzzle and a person's numbers or lines. What is not settled raises TimeoutError."""

    def __init__(
        self, instance: Instance, partial: Any, time_limit: float | None, progress: Watcher | None
    ) -> None:
        self.settings, self._progress = Settings(time_limit=time_limit), progress
        self.deadline = self.settings.deadline()
        puzzle = read_in_time(instance, self.settings, self.deadline)
        if not isinstance(puzzle, Tour):
            raise InputError("only a tour is filled in as a puzzle; write 'problem: tour'")
        if isinstance(partial, Result):
            partial = {"squares": partial.squares}
        takes_lines = is_drawn(puzzle)
        added = Partial() if partial is None else read_partial(partial, puzzle, takes_lines)
        self.puzzle = self._of_the_best(puzzle) if asks_for_the_best(puzzle) else puzzle
        self.written = sorted(set(added.numbers) - set(self.puzzle.pins))
        self.lines = sorted(set(RequiredMoves.of(added.lines).value) - set(puzzle.required_moves))
        self.is_in_lines = takes_lines and not self.written

    @property
    def filled(self) -> Tour:
        """With the person's numbers as clues, and the lines as required moves."""
        clues = (*self.puzzle.clues, *self.written)
        moves = (*self.puzzle.required_moves, *self.lines)
        return replace(self.puzzle, clues=clues, required_moves=moves)

    def completed(self) -> Result | Mistake:
        """A checked tour that has every number and line in its place, or why there is none."""
        plain = plain_mistakes(self.puzzle, self.written), stray_lines(self.puzzle, self.lines)
        if mistake := next(chain(*plain), None):
            return mistake
        result = self._solved(self.filled)
        return self._blamed(result) if result.status == "infeasible" else result

    def lines_left(self, completion: Ints) -> list[Move]:
        drawn = {*self.puzzle.required_moves, *self.lines}
        return [line for line in lines_of(self.puzzle, completion) if line not in drawn]

    def two_tours(self, tour: Tour, deadline: float | None) -> Result:
        """A loop that nobody has numbered is the same either way round."""
        is_undirected = not self.written and is_a_loop(tour)
        counting = Counting("undirected" if is_undirected else "directed", 2)
        return count_with(tour, self.settings, counting, deadline, self._progress)

    def _solved(self, tour: Tour) -> Result:
        plan = plan_to_solve(tour, self.settings)
        result = run(plan, self.settings, self.deadline, self._progress)
        if not result.is_settled:
            raise TimeoutError(result.reason)
        return result

    def _of_the_best(self, tour: Tour) -> Tour:
        """Only a best tour completes it."""
        if (best := self._solved(tour)).status == "infeasible":
            return tour
        if aim := tour.aim:
            return tour.measuring(range(best.facts[aim.fact], best.facts[aim.fact] + 1))
        return tour.missing_exactly(int(best.cost))

    def _blamed(self, refuted: Result) -> Mistake:
        """Where the puzzle has one tour, whatever differs from it is wrong."""
        soon = time.monotonic() + _BLAMING_SECONDS
        own = refuted
        if self.written or self.lines:
            own = self.two_tours(self.puzzle, min(self.deadline or soon, soon))
        if own.status == "infeasible":
            return Mistake(f"the puzzle itself has no tour: {printable(str(own.reason))}", [])
        has_a_start = not self.puzzle.closed or self.puzzle.pins
        if not (is_the_only(own) and (has_a_start or self.lines)):
            return Mistake(printable(str(refuted.reason)), [])
        assert own.square_array is not None
        right = set(enumerate(map(tuple, own.square_array.tolist()), 1))
        pins = [pin for pin in self.written if pin not in right]
        lines = sorted(set(self.lines) - set(lines_of(self.puzzle, own.square_array)))
        names = [f"{step} on {self.puzzle.board.name_of(at)}" for step, at in pins]
        names += [line.name(self.puzzle.board) for line in lines]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1:,} more"]
        return Mistake(f"{listing(names)} {'are' if len(names) > 1 else 'is'} wrong", pins, lines)


def is_the_only(counted: Result) -> bool:
    return bool(counted.facts["count"] == 1 and counted.facts["exact"])
