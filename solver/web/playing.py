"""Playing a puzzle on the page: what it gives, a hint, and a check of the grid so far."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Problem, Tour
from tourwright.models.problem.rules.clues import Clues
from tourwright.solver.api.completion import Position
from tourwright.solver.api.hint import hint_at
from tourwright.solver.formats import values, yaml_tree
from tourwright.solver.planning.supervisor import Interrupted, Watcher
from tourwright.solver.puzzles.mistakes import Mistake
from tourwright.solver.views.instructions import heading_of, instructions
from tourwright.solver.views.words import printable
from tourwright.solver.web.answer_view import sentence

_SOLVED = {"status": "feasible", "headline": "Solved", "reason": "Every rule holds."}


def puzzle_view(problem: Problem) -> dict[str, Any] | None:
    """None unless it can be played. Where the fewest squares are missed, it has no `length` yet."""
    if not isinstance(problem, Tour) or problem.board.size > limits.PUZZLE_SQUARES.most:
        return None
    if problem.has_several_lengths and not problem.fewest:
        return None
    return {
        "title": heading_of(problem),
        "given": problem.pins,
        "length": None if problem.fewest else problem.longest,
        "is_closed": bool(problem.closed),
        "rules": printable(instructions(problem)),
    }


def filled_in(problem: Problem, written: object) -> Tour:
    """A copy whose clues are the player's numbers: a list such as [{12: [3, 4]}]."""
    if not isinstance(problem, Tour):
        raise InputError("only a tour can be played")
    numbers = Clues.read(values.NodeEntry(yaml_tree.from_python(written), problem.board))
    return replace(problem, clues=numbers)


def advice(
    task: str, puzzle: Problem, filled: Tour, seconds: float, watcher: Watcher
) -> dict[str, Any]:
    try:
        return (_hint if task == "hint" else _check)(puzzle, filled, seconds, watcher)
    except Interrupted:
        return _unknown("You stopped the search.")
    except TimeoutError as error:
        return _unknown(sentence(str(error)))


def _hint(puzzle: Problem, filled: Tour, seconds: float, watcher: Watcher) -> dict[str, Any]:
    """The player writes numbers, whatever the puzzle."""
    hint = hint_at(Position(puzzle, filled, seconds, watcher), as_line=False)
    match hint.status:
        case "complete":
            return _SOLVED
        case "wrong":
            return _wrong(hint.message, (number["square"] for number in hint.wrong))
    return {"headline": "Hint", "reason": hint.message, "step": hint.step, "square": hint.square}


def _check(puzzle: Problem, filled: Tour, seconds: float, watcher: Watcher) -> dict[str, Any]:
    position = Position(puzzle, filled, seconds, watcher)
    if isinstance(found := position.completed(), Mistake):
        return _wrong(sentence(printable(found.cause)), (square for _, square in found.suspects))
    if len(dict(position.filled.pins)) == len(found.squares or ()):
        return _SOLVED
    return {"status": "feasible", "headline": "Right so far", "reason": "It can be completed."}


def _wrong(reason: str, squares: Iterable[object]) -> dict[str, Any]:
    return {"status": "infeasible", "headline": "Not right", "reason": reason, "wrong": [*squares]}


def _unknown(reason: str) -> dict[str, Any]:
    return {"is_stopped": True, "headline": "Stopped: not known", "reason": reason}
