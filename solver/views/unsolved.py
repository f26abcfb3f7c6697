"""An unsolved board for a terminal."""

from tourwright.models.problem.board import Square
from tourwright.models.problem.notation import abridged
from tourwright.models.problem.problems import Path, Problem, Ruled, Tour
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.moves import MoveList, RequiredMoves
from tourwright.models.problem.rules.waypoints import Waypoints
from tourwright.solver.views.instructions import has_links, heading_of, instructions
from tourwright.solver.views.printing import wrapped
from tourwright.solver.views.text_boards import fits, labelled_board
from tourwright.solver.views.words import description, printable

_MOST_LISTED = 500


def unsolved_text(problem: Problem) -> str:
    heading = dict.fromkeys([heading_of(problem), description(problem)])
    parts = ["\n".join([*heading, wrapped(printable(instructions(problem)))]).rstrip()]
    if is_drawn := fits(problem.board):
        parts.append(labelled_board(problem.board, _labels(problem)))
    for rule in problem.stated if isinstance(problem, Ruled) else ():
        if isinstance(rule, Waypoints):
            names = (problem.board.name_of(square) for square in rule.value)
            parts.append(_listed("Waypoints: " + abridged(names, _MOST_LISTED)))
        elif isinstance(rule, MoveList):
            names = (move.name(problem.board) for move in rule.value)
            are_links = isinstance(rule, RequiredMoves) and has_links(problem)
            noun = "Links" if are_links else f"{rule.noun.capitalize()}s"
            parts.append(_listed(f"{noun}: {abridged(names, _MOST_LISTED)}"))
        elif isinstance(rule, Clues) and not is_drawn:
            names = (f"{step} at {problem.board.name_of(at)}" for step, at in rule.value)
            parts.append(_listed("Clues: " + abridged(names, _MOST_LISTED)))
    return "\n\n".join(parts)


def _listed(text: str) -> str:
    return wrapped(printable(text))


def _labels(problem: Problem) -> dict[Square, str]:
    labels = {problem.start: "S"} if problem.start else {}
    if isinstance(problem, Tour | Path) and problem.end:
        labels[problem.end] = "E"
    if isinstance(problem, Tour):
        steps: dict[Square, list[str]] = {}
        for step, square in sorted(set(problem.pins)):
            steps.setdefault(square, []).append(str(step))
        labels |= {square: "/".join(clashing) for square, clashing in steps.items()}
        clued = {square for _, square in problem.clues}
        places = enumerate(problem.waypoints, 1)
        labels |= {square: f"({place})" for place, square in places if square not in clued}
    return labels
