"""Problems and results in a line."""

import re
from collections.abc import Sequence

from tourwright.models.core.facts import Count, Track
from tourwright.models.problem.board import Board, Ints
from tourwright.models.problem.notation import abridged, counted
from tourwright.models.problem.problems import Bounce, Distances, Path, Problem, Ruled, Tour
from tourwright.models.problem.rules.aims import Aim
from tourwright.solver.formats.results.record import Record

_CONTROL = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """A user's text on one line, with nothing in it that a terminal or an XML parser would obey."""
    return _CONTROL.sub(lambda match: " " if match[0] in "\t\n" else "\ufffd", text)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def listing(words: Sequence[str], joint: str = "and") -> str:
    """
    >>> listing("abc"), listing("a", "or")
    ('a, b and c', 'a')
    """
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def title(problem: Problem) -> str:
    return printable(problem.name) if problem.name else description(problem)


def missing_words(tour: Tour) -> str:
    if tour.fewest:
        return "missing the fewest"
    if not tour.has_several_lengths:
        return f"missing {tour.missing.start}"
    if tour.missing == range(tour.board.size):
        return "missing any number"
    return f"missing {tour.missing[0]} to {tour.missing[-1]}"


def description(problem: Problem) -> str:
    board, details = problem.board, list[str]()
    surface, piece = board.description, board.has_coordinates and getattr(problem, "piece", None)
    match problem:
        case Tour():
            kinds = sorted(rule.words(board) for rule in problem.stated if rule.is_adjective)
            subject = " ".join([*kinds, f"{piece.name} tour of" if piece else "tour of", surface])
            if problem.fewest or not problem.is_complete:
                details = [missing_words(problem)]
        case Path():
            subject = f"{piece.name if piece else 'path'} on {surface}"
            if board.dimension <= 12:
                start, end = board.name_of(problem.start), board.name_of(problem.end)
                details = [f"from {start} to {end}"]
            if problem.lengths:
                details.append(f"{counted(len(problem.lengths), 'pattern')} of lengths")
        case Bounce():
            subject = f"bouncing bishop on {surface}, from {board.name_of(problem.start)}"
        case Distances():
            subject = f"distances{f' of the {piece.name}' if piece else ''} on {surface}"
            if problem.start is not None:
                details = [f"from {board.name_of(problem.start)}"]
    if isinstance(problem, Ruled):
        details += [rule.words(board) for rule in problem.stated if not rule.is_adjective]
    return ", ".join([subject[0].upper() + subject[1:], *details])


def _track(board: Board, track: Track) -> str:
    share = "all" if track.covers_colour else "not all"
    steps = counted(track.steps, "step")
    squares = f"{counted(track.visited, 'square')} ({share} of its colour)"
    if track.end:
        return f"{steps}, {squares}, ends at {board.name_of(track.end)}"
    return f"{steps} to a cycle, {squares}, never reaches a corner"


def among_patterns(problem: Problem) -> str:
    """What to add to a claim that holds only for some lengths of moves."""
    if not isinstance(problem, Path) or not problem.lengths:
        return ""
    patterns = (f"[{abridged(map(str, pattern), 8)}]" for pattern in problem.lengths)
    return f" among the allowed patterns of lengths ({abridged(patterns, 6)})"


def _paths(path: Path, count: int, first: Ints | None) -> str:
    if path.most_moves is not None:
        bound = "at most " if path.moves is None else ""
        return f"{counted(count, 'path')} of {bound}{counted(path.most_moves, 'move')}"
    length = "" if first is None else f", of {counted(len(first) - 1, 'move')}"
    return counted(count, "shortest path") + length


def _count(count: Count, result: Record) -> str:
    extent = "exactly" if count.exact else "at least"
    if isinstance(result.problem, Path):
        paths = _paths(result.problem, count.count, result.square_array)
        return f"{extent} {paths}{among_patterns(result.problem)}"
    if count.kind == "up-to-symmetry":
        return f"{extent} {counted(count.count, 'tour')} up to symmetry"
    return f"{extent} {counted(count.count, f'{count.kind} tour')}"


def _measure(tour: Tour, aim: Aim, result: Record) -> str:
    amount, bound = result.facts[aim.fact], result.typed_facts.bound
    words = f", with {aim.counted(amount)}"
    if bound == amount:
        return f"{words}, proved the {aim.best}"
    if bound is None or aim.is_trivial(bound, tour.longest):
        return words
    return f"{words}; no tour has {aim.better} than {bound:,}"


def outcome(result: Record) -> str:
    problem, squares, facts, parts = result.problem, result.square_array, result.typed_facts, []
    place, places = problem.board.words.square, problem.board.words.squares
    if facts.track:
        parts.append(_track(problem.board, facts.track))
    elif facts.count:
        parts.append(_count(facts.count, result))
    elif facts.table and isinstance(problem, Distances) and problem.start is not None:
        farthest = f"the farthest {place} is {counted(facts.table.diameter, 'move')} away"
        parts.append(farthest if facts.table.pairs else f"no other {place} can be reached")
    elif facts.table:
        parts.append(f"the diameter is {counted(facts.table.diameter, 'move')}")
    elif isinstance(problem, Tour) and squares is not None:
        missed = problem.board.size - len(squares)
        extent = f"{missed:,} missing" if missed else "complete"
        parts.append(f"{len(squares):,} {place if len(squares) == 1 else places}, {extent}")
    elif isinstance(problem, Path) and squares is not None:
        parts.append(counted(len(squares) - 1, "move"))
    if isinstance(problem, Tour) and problem.aim and squares is not None:
        parts[0] += _measure(problem, problem.aim, result)
    elif result.status == "optimal" and parts:
        among = among_patterns(problem)
        parts[0] += f", the fewest{among}" if among else ", proved the fewest"
    parts += [printable(result.reason)] if result.reason else []
    return f"{result.status}: {'; '.join(parts)}" if parts else result.status
