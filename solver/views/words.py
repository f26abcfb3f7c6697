"""Problems and results in a line."""

import re

from tourwright.models.problem.kinds import Bounce, Distances, Path, Problem, Tour
from tourwright.models.problem.notation import counted, square_name
from tourwright.solver.result import Result

_CONTROL = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """A user's text on one line, with nothing in it that a terminal or an XML parser would obey."""
    return _CONTROL.sub(lambda match: " " if match[0] in "\t\n" else "\ufffd", text)


def title(problem: Problem) -> str:
    return printable(problem.name) if problem.name else description(problem)


def description(problem: Problem) -> str:
    board = problem.board
    surface = f"{board}" + " wrapped" * bool(board.wrapped_axes)
    surface += f" with {counted(len(board.holes), 'hole')}" * bool(board.holes)
    match problem:
        case Tour():
            filling = {True: "rapidly filling", False: "not rapidly filling", None: ""}
            kinds = ("closed" * problem.closed, "uncrossed" * problem.uncrossed, problem.parity)
            text = " ".join(filter(None, (*kinds, problem.piece.name, "tour of", surface)))
            missing = "the fewest" if problem.fewest else problem.missing.start
            details = (
                f"missing {missing}" * bool(missing),
                filling[problem.rapidly_filling],
                problem.symmetry and f"{problem.symmetry} symmetry",
                counted(len(problem.clues), "clue") * bool(problem.clues),
                f"from {square_name(board, problem.start)}" if problem.start else "",
                f"to {square_name(board, problem.end)}" if problem.end else "",
            )
            text = ", ".join(filter(None, (text, *details)))
        case Path():
            start, end = square_name(board, problem.start), square_name(board, problem.end)
            ends = f", from {start} to {end}" * (board.dimension <= 12)
            text = f"{problem.piece.name} on {surface}{ends}"
        case Bounce():
            text = f"bouncing bishop on {surface}, from {square_name(board, problem.start)}"
        case Distances():
            text = f"distances of the {problem.piece.name} on {surface}"
    return text[0].upper() + text[1:]


def outcome(result: Result) -> str:
    problem, squares, parts = result.problem, result.square_array, []
    if isinstance(problem, Bounce) and result.facts:
        facts = result.facts
        end = "never reaches a corner"
        if facts["end"]:
            end = f"ends at {square_name(problem.board, facts['end'])}"
        share = "all" if facts["covers_colour"] else "not all"
        steps = counted(facts["steps"], "step") + " to a cycle" * (not facts["end"])
        parts.append(
            f"{steps}, {counted(facts['visited'], 'square')} ({share} of its colour), {end}"
        )
    elif "count" in result.facts:
        kind, tours = result.facts["kind"], result.facts["count"]
        noun = (
            f"{counted(tours, 'tour')} up to symmetry"
            if "-" in kind
            else counted(tours, f"{kind} tour")
        )
        parts.append(f"{'exactly' if result.facts['exact'] else 'at least'} {noun}")
    elif "diameter" in result.facts:
        parts.append(f"the diameter is {counted(result.facts['diameter'], 'move')}")
    elif isinstance(problem, Tour) and squares is not None:
        missed = problem.board.size - len(squares)
        extent = f"{missed:,} missing" if missed else "complete"
        parts.append(f"{counted(len(squares), 'square')}, {extent}")
    elif isinstance(problem, Path) and squares is not None:
        parts.append(counted(len(squares) - 1, "move"))
    if result.status == "optimal" and parts:
        parts[0] += ", proved the fewest"
    parts += [printable(result.reason)] if result.reason else []
    return f"{result.status}: {'; '.join(parts)}" if parts else result.status
