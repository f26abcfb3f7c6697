"""Which deductions a puzzle is graded by: those on numbers or, if it has no clue, on lines."""

from collections.abc import Iterable

from tourwright.models.problem.problems import Tour
from tourwright.solver.puzzles.deductions import Person, Written
from tourwright.solver.puzzles.difficulty import LEVELS, Difficulty
from tourwright.solver.puzzles.lines import LineDrawing, can_be_drawn


class LinePerson:
    """It answers as a `Person` does, for a puzzle to which no clue is added."""

    def __init__(self, tour: Tour) -> None:
        self._tour = tour

    def solves(self, level: Difficulty, clues: Written, steps: Iterable[int] = ()) -> bool:
        assert not clues
        drawing = LineDrawing(self._tour)
        return any(drawing.is_finished for _ in drawing.deducing(level))


def is_of_lines(tour: Tour) -> bool:
    return not tour.clues and can_be_drawn(tour)


def is_drawn(tour: Tour) -> bool:
    """Whether a person draws lines between its givens, as in a Zip or a Grand Tour."""
    has_givens = tour.waypoints or tour.required_moves or tour.forbidden_moves
    return bool(has_givens) and is_of_lines(tour)


def level_of(tour: Tour) -> Difficulty | None:
    """The lowest whose deductions solve it. It must have a tour."""
    person = LinePerson(tour) if is_of_lines(tour) else Person(tour)
    return next((level for level in LEVELS if person.solves(level, {})), None)
