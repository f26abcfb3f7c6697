"""`hint`: the next square or line that a person can deduce, and why."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints, Square, as_square
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Tour
from tourwright.solver.api.completion import Position, is_the_only
from tourwright.solver.formats.instances.instance import Instance
from tourwright.solver.planning.supervisor import Watcher
from tourwright.solver.puzzles.explaining import next_line, next_number, step_name
from tourwright.solver.puzzles.grading import is_of_lines
from tourwright.solver.puzzles.mistakes import Mistake
from tourwright.solver.puzzles.puzzle import NEEDS_ONE_LENGTH
from tourwright.solver.puzzles.uniqueness import is_a_loop
from tourwright.solver.views.words import printable

_Deduction = TypeVar("_Deduction")
_BY_SEARCH = "No short deduction shows it, but a search finds no other way to fill the grid."
_SEVERAL = "and the grid can be completed in more than one way"


@dataclass(frozen=True)
class Hint:
    """Squares are written as in a result's `squares`.

    With `deduced`, the `step` must go on the `square`; `level` is that of the deduction, or None
    if only a search shows it. With `choice` it may go there, and the grid has other completions.
    With `wrong`, at least one of the `wrong` numbers must go, if any is named.
    Where lines are drawn, `line` stands for `step` and `square`, and `wrong_lines` for `wrong`.
    """

    status: Literal["deduced", "choice", "wrong", "complete", "unknown"]
    message: str
    step: int | None = None
    square: Any = None
    level: str | None = None
    wrong: list[dict[str, Any]] = field(default_factory=list)  # each a `step` and its `square`
    line: list[Any] | None = None  # its two squares
    wrong_lines: list[list[Any]] = field(default_factory=list)

    def __str__(self) -> str:
        return self.message


def hint(
    instance: Instance,
    partial: Any = None,
    *,
    time_limit: float | None = None,
    progress: Watcher | None = None,
) -> Hint:
    """`partial` is a file, a grid, {step: square}, the first squares, or {"lines": pairs}."""
    try:
        position = Position(instance, partial, time_limit, progress)
        return hint_at(position, as_line=position.is_in_lines)
    except TimeoutError as error:
        return Hint("unknown", f"No hint was found: {error}.")


def hint_at(position: Position, as_line: bool) -> Hint:
    puzzle = position.puzzle
    if puzzle.has_several_lengths and not puzzle.fewest:
        raise InputError(NEEDS_ONE_LENGTH)
    limits.PUZZLE_SQUARES.enforce(puzzle.board.size)
    if isinstance(found := position.completed(), Mistake):
        wrong = [{"step": step, "square": _written(puzzle, at)} for step, at in found.suspects]
        words = printable(f"The grid cannot be completed: {found.cause}.")
        lines = [[_written(puzzle, at) for at in line[:2]] for line in found.lines]
        return Hint("wrong", words, wrong=wrong, wrong_lines=lines)
    assert found.square_array is not None
    next_hint = _line_hint if as_line else _number_hint
    complete = Hint("complete", "The grid is complete, and every rule holds.")
    return next_hint(position, found.square_array) or complete


def _line_hint(position: Position, completion: Ints) -> Hint | None:
    if not (left := position.lines_left(completion)):
        return None
    filled = position.filled
    deduced = _first_in_time(next_line(filled), position)
    ends = deduced.ends if deduced else left[0][:2]
    names = " to ".join(_named(filled, at) for at in ends)
    line = [_written(filled, at) for at in ends]
    if deduced:
        words = printable(f"Join {names}, since {deduced.since}.")
        return Hint("deduced", words, level=deduced.level.value, line=line)
    if _has_one_completion(position):
        return Hint("deduced", f"Join {names}. {_BY_SEARCH}", line=line)
    return Hint("choice", f"No line can be deduced, {_SEVERAL}. One joins {names}.", line=line)


def _number_hint(position: Position, completion: Ints) -> Hint | None:
    filled = position.filled
    if len(dict(filled.pins)) == len(completion):
        return None
    deductions = next_number(filled, by_lines=is_of_lines(position.puzzle))
    if not (deduced := _first_in_time(deductions, position)):
        return _from_a_search(position, completion)
    step, square, level, why = deduced
    words = printable(f"{_placing(filled, step, square)} {why}")
    return Hint("deduced", words, step, _written(filled, square), level.value)


def _first_in_time(found: Iterable[_Deduction | None], position: Position) -> _Deduction | None:
    for deduced in found:
        if deduced:
            return deduced
        if position.deadline is not None and time.monotonic() >= position.deadline:
            raise TimeoutError(position.settings.time_ran_out)
    return None


def _from_a_search(position: Position, completion: Ints) -> Hint:
    """The first number that follows a written one, or else the lowest that is missing."""
    filled = position.filled
    known = dict(filled.pins)
    steps = (step for step in range(1, len(completion) + 1) if step not in known)
    step = min(steps, key=lambda step: step - 1 not in known)
    square = as_square(completion[step - 1])
    has = f"has {step_name(filled, step)} on {_named(filled, square)}"
    written = _written(filled, square)
    if len(known) < 2 and is_a_loop(position.puzzle):
        why = "A loop may be numbered from anywhere, and either way round"
        return Hint("choice", f"{why}. One way {has}.", step, written)
    if (known or not filled.closed) and _has_one_completion(position):
        return Hint("deduced", f"{_placing(filled, step, square)} {_BY_SEARCH}", step, written)
    return Hint("choice", f"No number can be deduced, {_SEVERAL}. One {has}.", step, written)


def _has_one_completion(position: Position) -> bool:
    counted = position.two_tours(position.filled, position.deadline)
    if counted.facts["count"] < 2 and not is_the_only(counted):
        raise TimeoutError(counted.reason)
    return is_the_only(counted)


def _placing(tour: Tour, step: int, square: Square) -> str:
    return f"{step_name(tour, step).capitalize()} goes on {_named(tour, square)}."


def _named(tour: Tour, square: Square) -> str:
    """A vertex's name may be a number, as the step is."""
    name = printable(tour.board.name_of(square))
    return name if tour.board.has_coordinates else f"{tour.board.words.square} {name}"


def _written(tour: Tour, square: Square) -> object:
    written = tour.board.written(square)
    return list(written) if isinstance(written, tuple) else written
