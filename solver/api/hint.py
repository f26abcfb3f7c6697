"""`hint`: the next square that a person can deduce, and why."""

import time
from dataclasses import dataclass, field
from typing import Any, Literal

from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints, Square, as_square
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Tour
from tourwright.solver.api.completion import Position, is_the_only
from tourwright.solver.formats.instances.instance import Instance
from tourwright.solver.planning.supervisor import Watcher
from tourwright.solver.puzzles.explaining import next_number
from tourwright.solver.puzzles.grading import is_of_lines
from tourwright.solver.puzzles.mistakes import Mistake
from tourwright.solver.puzzles.puzzle import NEEDS_ONE_LENGTH
from tourwright.solver.puzzles.uniqueness import is_a_loop
from tourwright.solver.views.words import printable


@dataclass(frozen=True)
class Hint:
    """Squares are written as in a result's `squares`.

    With `deduced`, the `step` must go on the `square`; `level` is that of the deduction, or None
    if only a search shows it. With `choice` it may go there, and the grid has other completions.
    With `wrong`, at least one of the `wrong` numbers must go, if any is named.
    """

    status: Literal["deduced", "choice", "wrong", "complete", "unknown"]
    message: str
    step: int | None = None
    square: Any = None
    level: str | None = None
    wrong: list[dict[str, Any]] = field(default_factory=list)  # each a `step` and its `square`

    def __str__(self) -> str:
        return self.message


def hint(
    instance: Instance,
    partial: Any = None,
    *,
    time_limit: float | None = None,
    progress: Watcher | None = None,
) -> Hint:
    """`partial` is what is written so far: a file, a grid, {step: square}, or the first squares."""
    try:
        return _hint(Position(instance, partial, time_limit, progress))
    except TimeoutError as error:
        return Hint("unknown", f"No hint was found: {error}.")


def _hint(position: Position) -> Hint:
    puzzle = position.puzzle
    if puzzle.has_several_lengths and not puzzle.fewest:
        raise InputError(NEEDS_ONE_LENGTH)
    limits.PUZZLE_SQUARES.enforce(puzzle.board.size)
    if isinstance(found := position.completed(), Mistake):
        wrong = [{"step": step, "square": _written(puzzle, at)} for step, at in found.suspects]
        words = printable(f"The grid cannot be completed: {found.cause}.")
        return Hint("wrong", words, wrong=wrong)
    assert found.square_array is not None
    filled = position.filled
    if len(dict(filled.pins)) == len(found.square_array):
        return Hint("complete", "The grid is complete, and every rule holds.")
    for deduced in next_number(filled, by_lines=is_of_lines(puzzle)):
        if deduced:
            step, square, level, why = deduced
            words = printable(f"{step} goes on {_named(puzzle, square)}. {why}")
            return Hint("deduced", words, step, _written(puzzle, square), level.value)
        if position.deadline is not None and time.monotonic() >= position.deadline:
            raise TimeoutError(position.settings.time_ran_out)
    return _from_a_search(position, found.square_array)


def _from_a_search(position: Position, completion: Ints) -> Hint:
    """The first number that follows a written one, or else the lowest that is missing."""
    filled = position.filled
    known = dict(filled.pins)
    steps = (step for step in range(1, len(completion) + 1) if step not in known)
    step = min(steps, key=lambda step: step - 1 not in known)
    square = as_square(completion[step - 1])
    name, written = _named(filled, square), _written(filled, square)
    if len(known) < 2 and is_a_loop(position.puzzle):
        why = "A loop may be numbered from anywhere, and either way round"
        return Hint("choice", f"{why}. One way has {step} on {name}.", step, written)
    if known or not filled.closed:
        counted = position.two_tours(filled, position.deadline)
        if is_the_only(counted):
            why = "No short deduction shows it, but a search finds no other way to fill the grid."
            return Hint("deduced", f"{step} goes on {name}. {why}", step, written)
        if counted.facts["count"] < 2:
            raise TimeoutError(counted.reason)
    why = "No number can be deduced, and the grid can be completed in more than one way"
    return Hint("choice", f"{why}. One has {step} on {name}.", step, written)


def _named(tour: Tour, square: Square) -> str:
    """A vertex's name may be a number, as the step is."""
    name = printable(tour.board.name_of(square))
    return name if tour.board.has_coordinates else f"{tour.board.words.square} {name}"


def _written(tour: Tour, square: Square) -> object:
    written = tour.board.written(square)
    return list(written) if isinstance(written, tuple) else written
