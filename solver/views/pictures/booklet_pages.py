"""Puzzles on whole pages, with their answers at the back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.formats.results.record import Record, Unsolved
from tourwright.solver.views.instructions import heading_of, puzzle_name
from tourwright.solver.views.pictures.composing import scene_of
from tourwright.solver.views.pictures.look import PAGE_MARGIN, PAPERS, USUAL, Look
from tourwright.solver.views.pictures.pages import fit, place
from tourwright.solver.views.pictures.plotted import pdf_of_pages
from tourwright.solver.views.pictures.scene import Caption, Scene

_GAP, _LABEL_ROOM = 12, 18
# Pages are cut into rows and columns, as finely as leaves the scenes so much of their size.
_LAYOUTS = ((4, 3), (3, 2), (2, 2), (2, 1), (1, 1))
_SMALLEST_PUZZLE, _SMALLEST_ANSWER, _LARGEST = 0.75, 0.45, 1.4


def booklet_pdf(solutions: Sequence[Record], look: Look = USUAL) -> bytes:
    """Each keeps its heading, even if it is bare."""
    sheets, answers = [], []
    for number, solution in enumerate(solutions, 1):
        level = f" ({solution.typed_facts.difficulty})" if solution.typed_facts.difficulty else ""
        sheet = Unsolved.answered_by(solution)
        sheets.append(scene_of(sheet, f"{number}. {_heading(sheet.problem)}{level}", look=look))
        answers.append(scene_of(solution, look=_of_an_answer(solution, look)))
    size = PAPERS[look.paper or "a4"]
    pages = [
        *(("Puzzles", page) for page in _laid_out(sheets, size, _SMALLEST_PUZZLE)),
        *(("Answers", page) for page in _laid_out(answers, size, _SMALLEST_ANSWER, "Answer")),
    ]
    for number, (section, page) in enumerate(pages, 1):
        foot = page.height - PAGE_MARGIN / 2 - 6
        page.background.append(Caption(page.width / 2, foot, f"{section}, page {number}", 9, 0.4))
    return pdf_of_pages((page for _, page in pages), "Puzzles")


def _of_an_answer(solution: Record, look: Look) -> Look:
    """It is numbered if the puzzle is."""
    assert isinstance(solution.problem, Tour)
    style = look.style or ("numbers" if solution.problem.clues else "lines")
    return replace(look, style=style, bare=True)


def _heading(problem: Problem) -> str:
    """A board that takes many words is named alone, or the heading would be wider than it is."""
    if problem.name or problem.board.is_box or puzzle_name(problem):
        return heading_of(problem)
    words = problem.board.description
    return words[0].upper() + words[1:]


def _laid_out(
    scenes: list[Scene], size: tuple[float, float], smallest: float, label: str = ""
) -> Iterator[Scene]:
    """Page by page, in their order. A label and a number above each are not scaled with it."""
    done, above = 0, _LABEL_ROOM if label else 0
    while done < len(scenes):
        for rows, columns in _LAYOUTS:
            width = (size[0] - 2 * PAGE_MARGIN) / columns
            height = (size[1] - 2 * PAGE_MARGIN) / rows
            room = width - _GAP, height - _GAP - above
            shown = scenes[done : done + rows * columns]
            if all(fit(scene, room, _LARGEST) >= smallest for scene in shown):
                break
        page = Scene(*size)
        for index, scene in enumerate(shown):
            row, column = divmod(index, columns)
            x, y = PAGE_MARGIN + column * width + _GAP / 2, PAGE_MARGIN + row * height
            place(page, scene, (x, y + above), room, _LARGEST)
            if label:
                text = f"{label} {done + index + 1}"
                page.background.append(Caption(x + room[0] / 2, y + above / 2, text, 11, bold=True))
        yield page
        done += len(shown)
