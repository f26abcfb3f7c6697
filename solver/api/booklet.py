"""`booklet`: puzzles as one PDF, with the answers at the back."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tourwright.models.problem.board import Board
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Tour
from tourwright.solver.api.count import count
from tourwright.solver.formats.files.output import require_suffix, write_whole
from tourwright.solver.formats.files.run_files import one_run
from tourwright.solver.formats.files.text import FilePath, label_of
from tourwright.solver.formats.instances.instance import Instance, is_instance, load
from tourwright.solver.puzzles.grading import level_of
from tourwright.solver.puzzles.puzzle import NEEDS_ONE_LENGTH, Puzzle
from tourwright.solver.puzzles.shuffling import Figure, figure_of
from tourwright.solver.puzzles.uniqueness import is_a_loop
from tourwright.solver.result import Result
from tourwright.solver.views.pictures.booklet_pages import booklet_pdf
from tourwright.solver.views.pictures.look import Look, PaperName, Style

_MOST_GRADED = 400  # squares; the time limit does not reach the deductions


def require_booklet_name(path: FilePath | None) -> None:
    require_suffix(path, (".pdf",), "booklet")


def booklet(
    puzzles: Iterable[Instance],
    path: FilePath,
    *,
    time_limit: float | None = None,
    style: Style | None = None,
    bare: bool = False,
    paper: PaperName | None = None,
) -> list[str]:
    """Each is what `generate` returns, or an instance, which must have exactly one tour.

    It returns a warning for each puzzle that has an earlier one's solution, even turned.
    """
    look = Look(style, bare, paper)
    listed = [puzzles] if is_instance(puzzles) else puzzles
    listed = list(listed)  # a caller's generator is no part of this run
    with one_run():
        require_booklet_name(path)
        read = [_read(puzzle, number) for number, puzzle in enumerate(listed, 1)]
    solutions = [_solution(puzzle, label, time_limit) for puzzle, label in read]
    if not solutions:
        raise InputError("a booklet needs at least one puzzle")
    write_whole(path, booklet_pdf(solutions, look))
    return list(_shared_solutions(solutions, [label for _, label in read]))


def _shared_solutions(solutions: list[Result], labels: list[str]) -> Iterator[str]:
    first_with: dict[tuple[Board, Figure], str] = {}
    for solution, label in zip(solutions, labels, strict=True):
        tour, squares = solution.problem, solution.square_array
        assert isinstance(tour, Tour) and squares is not None
        if (key := (tour.board, figure_of(tour, squares))) in first_with:
            yield f"{label} has the same solution as {first_with[key]}"
        first_with.setdefault(key, label)


def _read(puzzle: Instance, number: int) -> tuple[Puzzle | Tour, str]:
    label = label_of(puzzle) if isinstance(puzzle, str | os.PathLike) else f"puzzle {number}"
    read = puzzle if isinstance(puzzle, Puzzle) else load(puzzle)
    if not isinstance(read, Puzzle | Tour):
        raise InputError(f"{label}: only a tour can be a puzzle")
    if isinstance(read, Tour) and read.has_several_lengths and not read.fewest:
        raise InputError(f"{label}: {NEEDS_ONE_LENGTH}")
    return read, label


def _solution(tour: Puzzle | Tour, label: str, time_limit: float | None) -> Result:
    if isinstance(tour, Puzzle):
        return tour.solution
    result = count(tour, undirected=is_a_loop(tour), limit=2, time_limit=time_limit)
    found = result.typed_facts.count
    if result.status == "infeasible":
        raise InputError(f"{label}: it has no tour: {result.reason}")
    if found and found.count > 1:
        raise InputError(f"{label}: it has more than one tour; 'generate' adds the clues it needs")
    if not (found and found.exact):
        raise TimeoutError(f"{label}: it is not proved to have one tour: {result.reason}")
    assert result.square_array is not None
    level, missing = None, tour.board.size - len(result.square_array)
    if tour.board.size <= _MOST_GRADED:
        level = level_of(tour.missing_exactly(missing))
    return replace(result, problem=tour, typed_facts=replace(result.typed_facts, difficulty=level))
