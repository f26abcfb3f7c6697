"""Results for a terminal."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from tourwright.models.core.facts import Difference, DistanceTable
from tourwright.models.problem.board import Board, Ints
from tourwright.models.problem.notation import abridged, counted
from tourwright.models.problem.problems import Bounce, Distances
from tourwright.solver.formats.results.record import Record
from tourwright.solver.views.text_boards import fits, labelled_board, numbered_board
from tourwright.solver.views.words import description, outcome, printable, title

WIDTH = 100
_MOST_MOVES = 2_500
_RUNS_WIDTH = 24
_TABULATED_AXES, _LISTED_AXES, _MOST_COORDINATES = 12, 24, 1_000


def result_text(result: Record) -> str:
    problem = result.problem
    heading = dict.fromkeys([title(problem), description(problem)])
    parts = ["\n".join([*heading, wrapped(outcome(result))])]
    if result.square_array is not None:
        parts += _route(result, result.square_array)
    facts = result.typed_facts
    if facts.difference and facts.count and not facts.count.exact:
        parts += _second_tour(problem.board, facts.difference)
    if facts.table and isinstance(problem, Distances):
        parts += _distances(problem, facts.table)
    # Without a backend, a solver in the statistics is that of another method.
    solver = f" ({result.stats['solver']})" if result.backend and "solver" in result.stats else ""
    checked = "; the route passed the checker" if result.square_array is not None else ""
    parts.append(f"Model {result.model}{solver}, {result.seconds:.2f} s{checked}.")
    if "plugin" in result.stats:
        parts[-1] += " The run used a user's own model."
    if facts.stored_blocks:
        parts[-1] += " It is built from stored blocks."
    if "proof" in result.stats:
        parts[-1] += f" The proof is in {printable(result.stats['proof'])}."
    if len(methods := result.stats.get("methods", ())) > 1:
        parts[-1] += "\n" + wrapped(f"Methods that ran: {'; '.join(map(_cost_and_gain, methods))}.")
    return "\n\n".join(parts)


def _cost_and_gain(method: Mapping[str, Any]) -> str:
    gave = [counted(method[f"{noun}s"], noun) for noun in ("route", "bound") if method[f"{noun}s"]]
    return ", ".join([f"{method['name']} {method['seconds']:.2f} s", *gave])


def wrapped(text: str, break_long_words: bool = True) -> str:
    return textwrap.fill(
        text,
        WIDTH,
        subsequent_indent="  ",
        break_long_words=break_long_words,
        break_on_hyphens=False,
    )


def table(rows: Iterable[Sequence[object]], right: Iterable[int] = ()) -> str:
    """Columns of text; those in `right` are aligned right."""
    cells, right = [[str(cell) for cell in row] for row in rows], set(right)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell.rjust(width) if index in right else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    )


def _filled(words: list[str]) -> str:
    """Wrapped between words only, though a quoted one may hold spaces."""
    text = " ".join(word.replace(" ", "\0") for word in words)
    return wrapped(text, break_long_words=False).replace("\0", " ")


def move_list(result: Record) -> str:
    return " ".join(_move_words(result))


def _move_words(result: Record) -> list[str]:
    track, board = result.track.tolist(), result.problem.board
    if not board.has_coordinates:
        from tourwright.solver.formats.answers.vertex_lists import one_word

        return [one_word(board.name_of(square)) for square in track]
    if board.dimension > 2:  # a name leaves out the later axes, which may be all that differs
        return [f"[{','.join(map(str, square))}]" for square in track]
    return [board.name_of(square).replace(" ", "") for square in track]


def _second_tour(board: Board, difference: Difference) -> list[str]:
    """For a setter: where two solutions differ."""
    steps, second = np.array(difference.differing_steps), np.array(difference.second_tour)
    names = abridged((board.name_of(square) for square in second[steps - 1]), 12)
    where = f"steps {_runs(steps)}, on {names}"
    drawn = [numbered_board(board, second)] if fits(board) else []
    return [wrapped(f"A second tour differs at {where}"), *drawn]


def _route(result: Record, squares: Ints) -> list[str]:
    board, moves = result.problem.board, result.move_array
    if (count := len(result.track) - 1) > _MOST_MOVES:
        return [f"The {count:,} moves are too many to show: use --json or --picture."]
    if moves is not None and board.dimension != 2:
        return _route_by_axes(result, squares, moves)
    parts = [_filled(["Moves:", *_move_words(result)])]
    if fits(board):
        parts.insert(0, numbered_board(board, squares, isinstance(result.problem, Bounce)))
    return parts


def _route_by_axes(result: Record, squares: Ints, moves: Ints) -> list[str]:
    """A table of moves, and the squares after it unless it holds them."""
    board = result.problem.board
    parts = [_move_table(board, squares, moves)] if len(moves) else []
    if parts and board.dimension <= _TABULATED_AXES:
        return parts
    if board.dimension > _LISTED_AXES and squares.size > _MOST_COORDINATES:
        return [*parts, "The result's JSON has every axis."]
    # A long square may be broken after a comma.
    words = [part for word in _move_words(result) for part in re.findall(r".{1,90}[,\]]", word)]
    return [*parts, _filled(["Moves:", *words])]


def _distances(problem: Distances, facts: DistanceTable) -> list[str]:
    board, from_one = problem.board, problem.start is not None
    place, places = board.words.square, board.words.squares
    rows = [
        ("moves", places if from_one else "ordered pairs"),
        *((moves, f"{pairs:,}") for moves, pairs in facts.pairs.items()),
    ]
    parts = [table([*rows, ("none", f"{facts.unreachable:,}")], right=(0, 1))]
    if from_one and fits(board):
        from tourwright.models.paths.distances import distances_from_start

        parts.insert(0, labelled_board(board, distances_from_start(problem)))
    if from_one and not board.has_coordinates and board.size <= _MOST_MOVES:
        parts.insert(0, _vertices_by_distance(problem))
    if facts.farthest:
        a, b = (board.name_of(square) for square in facts.farthest)
        parts.append(f"A farthest {place}: {b}" if from_one else f"A farthest pair: {a} and {b}")
    return parts


def _vertices_by_distance(problem: Distances) -> str:
    from tourwright.models.paths.distances import distances_from_start
    from tourwright.solver.formats.answers.vertex_lists import one_word

    levels: dict[int, list[str]] = {}
    for square, moves in distances_from_start(problem).items():
        levels.setdefault(moves, []).append(one_word(problem.board.name_of(square)))
    return "\n".join(_filled([f"At {moves}:", *levels[moves]]) for moves in sorted(levels))


def _move_table(board: Board, squares: Ints, moves: Ints) -> str:
    rows: list[list[object]] = [["move", "length", "active", "axes up", "axes down", "arrives at"]]
    for index, move in enumerate(moves):
        up, down = (_runs(np.flatnonzero(way)) for way in (move > 0, move < 0))
        arrival = board.name_of(squares[(index + 1) % len(squares)])
        rows.append([index + 1, np.abs(move).max(), np.count_nonzero(move), up, down, arrival])
    if board.dimension > _TABULATED_AXES:
        return table((row[:-1] for row in rows), right=range(3))
    return f"From {board.name_of(squares[0])}\n" + table(rows, right=range(3))


def _runs(numbers: Ints) -> str:
    """
    >>> _runs(np.array([0, 1, 2, 5, 7, 8]))
    '0-2 5 7-8'
    """
    text, listed = "", 0
    for _, group in groupby(enumerate(numbers.tolist()), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in group]
        word = f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0])
        if len(text) + len(word) > _RUNS_WIDTH:
            return f"{text} +{len(numbers) - listed:,} more".strip()
        text, listed = f"{text} {word}".strip(), listed + len(run)
    return text or "-"
