"""What an unsolved sheet asks of its reader."""

from tourwright.models.problem.board import Board
from tourwright.models.problem.notation import counted
from tourwright.models.problem.problems import Path, Problem, Ruled, Tour
from tourwright.models.problem.rule import AnyRule
from tourwright.models.problem.rules.aims import Aim
from tourwright.models.problem.rules.clues import Clues
from tourwright.models.problem.rules.constraints import Constraints
from tourwright.models.problem.rules.ends import Closed, End, Start
from tourwright.models.problem.rules.figure import Symmetric, Uncrossed
from tourwright.models.problem.rules.moves import ForbiddenMoves, RequiredMoves
from tourwright.models.problem.rules.parity import Parity, VisitedNeighbours
from tourwright.models.problem.rules.waypoints import Waypoints
from tourwright.solver.views.words import title

_NEIGHBOURS = {"king": "sharing a side or a corner with", "wazir": "sharing a side with"}
_EDGES = ("top and bottom", "left and right")
_TWISTS = (
    " with a twist: the first column goes on as the last",
    " with a twist: the top row goes on as the bottom row",
)


def has_links(problem: Problem) -> bool:
    """Whether it moves as a Rikudo does, between touching cells, so a required move is a link."""
    is_a_wazir = isinstance(problem, Ruled) and problem.piece.name == "wazir"
    return is_a_wazir and not problem.board.has_diagonals


def has_walls(problem: Problem) -> bool:
    """Whether every move crosses a side of a cell, so that a forbidden move is a wall."""
    is_a_wazir = isinstance(problem, Ruled) and problem.piece.name == "wazir"
    return is_a_wazir and problem.board.dimension == 2


def puzzle_name(problem: Problem) -> str | None:
    """What setters call it, if its rules are those of a known puzzle."""
    if not (isinstance(problem, Tour) and problem.is_complete and problem.board.is_planar):
        return None
    piece, is_square = problem.piece.name, problem.board.has_diagonals
    if len(problem.clues) > 1 and problem.has_only(Clues, Start, End, RequiredMoves):
        if not is_square:
            return "Rikudo" if piece == "wazir" else None
        return None if problem.required_moves else {"king": "Hidato", "wazir": "Numbrix"}.get(piece)
    if piece != "wazir":
        return None
    if problem.closed and problem.required_moves and problem.has_only(Closed, RequiredMoves):
        return "Grand Tour" if is_square else None
    ends = problem.waypoints[:1] + problem.waypoints[1:][-1:]
    is_a_zip = ends == (problem.start, problem.end)
    return "Zip" if is_a_zip and problem.has_only(Start, End, Waypoints, ForbiddenMoves) else None


def heading_of(problem: Problem) -> str:
    return (None if problem.name else puzzle_name(problem)) or title(problem)


def _line_task(tour: Tour, name: str) -> str:
    """These puzzles are drawn, and not numbered."""
    place = tour.board.words.square
    task = f"that passes once through every {place}, going between {place}s that share a side."
    if name == "Grand Tour":
        return f"Draw one loop {task} It must include every line that is given."
    walls = " Cross no wall." if tour.forbidden_moves else ""
    order = f"Take the numbers in their order.{walls}"
    return f"Draw one line from 1 to {len(tour.waypoints)} {task} {order}"


def instructions(problem: Problem) -> str:
    if isinstance(problem, Path):
        return _path_task(problem)
    if not isinstance(problem, Tour):
        return ""
    name = puzzle_name(problem)
    if name in ("Zip", "Grand Tour") and not _is_one_way(problem):
        return _line_task(problem, name)
    rules = (_sentence(problem, rule) for rule in problem.stated)
    return " ".join(filter(None, [_numbering_task(problem), *rules]))


def _is_one_way(tour: Tour) -> bool:
    return any(move.is_directed for move in (*tour.required_moves, *tour.forbidden_moves))


def _path_task(path: Path) -> str:
    board, extent = path.board, "the fewest moves"
    if (most := path.most_moves) is not None:
        extent = f"{'at most' if path.moves is None else 'exactly'} {counted(most, 'move')}"
    way = ", along the arrows" if board.is_directed else ""
    task = f"Go from {board.name_of(path.start)} to {board.name_of(path.end)} in {extent}{way}."
    return " ".join([task, *([] if board.is_box else _wrapping(board))])


def _relation(tour: Tour) -> str:
    """Of each number to the one before."""
    board, any_move = tour.board, f"a {tour.piece.name}'s move from"
    if not board.has_coordinates:
        return "reached by an arrow from" if board.is_directed else "joined to"
    if has_links(tour):
        return "touching"
    is_squared = board.dimension == 2 and board.has_diagonals
    return _NEIGHBOURS.get(tour.piece.name, any_move) if is_squared else any_move


def _numbering_task(tour: Tour) -> str:
    places = tour.board.words.squares
    if tour.fewest:
        extent = f"as many {places} as you can, from 1"
    elif tour.has_several_lengths:
        extent = f"between {tour.lengths.start:,} and {tour.longest:,} {places}, from 1"
    else:
        extent = f"{'the ' if tour.is_complete else ''}{places} from 1 to {tour.longest:,}"
    task = f"Number {extent}, each {_relation(tour)} the one before."
    if tour.missing.start and not tour.has_several_lengths:
        task += f" Leave {tour.missing.start:,} empty."
    return " ".join([task, *_wrapping(tour.board)])


def _wrapping(board: Board) -> list[str]:
    if board.dimension == 2:
        return [
            f"The {_EDGES[axis]} edges are joined{_TWISTS[axis] if board.is_twisted(axis) else ''}."
            for axis in board.wrapped_axes
        ]
    return [f"Axis {axis} wraps round." for axis in board.wrapped_axes]


def _sentence(tour: Tour, rule: AnyRule) -> str | None:
    lower = "lower numbers a move away"
    match rule:
        case Clues():
            return None
        case Closed() if tour.board.is_directed:
            return "An arrow leads from the last to the first."
        case Closed() if has_links(tour):
            return "The last touches the first."
        case Closed():
            return "The last is a move from the first."
        case Start() | End():
            return f"{rule.key.capitalize()} at {tour.board.name_of(rule.value)}."
        case Parity():
            first = 2 if rule.value == "odd" else 3
            return f"From {first} on, each has an {rule.value} count of {lower}."
        case VisitedNeighbours():
            return f"From 2 on, the count of {lower} is {' or '.join(map(str, rule.value))}."
        case Waypoints():
            return "Visit the waypoints in their order."
        case RequiredMoves() if has_links(tour):
            is_one_way = any(move.is_directed for move in rule.value)
            way = ", the way that it points if it is a triangle" if is_one_way else ""
            return f"Cross each link, from one number to the next{way}."
        case RequiredMoves():
            return "Make every required move."
        case ForbiddenMoves() if has_walls(tour):
            is_one_way = any(move.is_directed for move in rule.value)
            way = ", or if it has an arrow, not that way" if is_one_way else ""
            return f"Cross no wall{way}."
        case ForbiddenMoves():
            return "Make no forbidden move."
        case Uncrossed():
            return "No two moves cross."
        case Aim():
            what = rule.measure or f"value of {rule.value}"
            return f"Make the {rule.best} {what}."
        case Constraints():
            return f"Make each of these true: {'; '.join(map(str, rule.value))}."
        case Symmetric():
            return f"The moves look the same after a {rule.value}."
    return f"The tour is also: {rule.words(tour.board)}."
