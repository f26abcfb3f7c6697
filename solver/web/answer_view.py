"""What the page shows of a result, in its reader's words."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from tourwright.models.paths.distances import distances_from_start
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Bounce, Distances, Path
from tourwright.solver.result import Result
from tourwright.solver.views.pictures.composing import is_drawable
from tourwright.solver.views.pictures.replay import replay_data
from tourwright.solver.views.printing import move_list
from tourwright.solver.views.words import outcome, printable
from tourwright.solver.web.page_limits import is_clickable

_MOST_MOVES_LISTED, _MOST_COORDINATES_LISTED = 2_500, 200_000
_SAID_ABOVE = re.compile(r"^no such \w+ exists([;:] |$)")
_SQUARE_OR_CLUE = re.compile(r"\b[a-z]\d+\b|\[[\d, ]+\]|\bclue \d+")


def answer_view(result: Result) -> dict[str, Any]:
    problem, reason = result.problem, _SAID_ABOVE.sub("", printable(result.reason or ""))
    view = {
        "status": result.status,
        "text": str(result),
        "is_stopped": _is_stopped(result),
        "cost": None if result.square_array is None else result.cost,
        "headline": _headline(result),
        "reason": sentence(reason.replace("interrupted", "you stopped the search")),
        "method": _method(result),
        "replay": replay_data(result, caption="") if is_drawable(problem) else None,
        "blamed": _SQUARE_OR_CLUE.findall(reason) if result.status == "infeasible" else [],
        **_listing(result),
    }
    if not problem.board.has_coordinates or not is_clickable(problem.board.sides):
        return view
    if isinstance(problem, Distances) and problem.start and result.typed_facts.table:
        view["distances"] = list(distances_from_start(problem).items())
    if view["replay"] and view["replay"]["spots"]:
        view |= {"squares": result.squares, "moves": result.moves}
    return view


def sentence(text: str) -> str:
    """A square's name keeps its small letter."""
    return re.sub(r"^[a-z](?!\d)", lambda letter: letter[0].upper(), text) + "." if text else ""


def _is_stopped(result: Result) -> bool:
    """A count that ends at the limit that was asked for is not stopped."""
    if result.status != "feasible" or not (count := result.typed_facts.count):
        return not result.is_settled
    return not count.exact and (result.timed_out or result.died or result.reason == "interrupted")


def _headline(result: Result) -> str:
    noun = "path" if isinstance(result.problem, Path) else "tour"
    if result.status == "infeasible":
        return f"No such {noun} exists"
    if result.status == "unknown":
        return "Stopped: no answer yet"
    found = outcome(replace(result, reason=None)).removeprefix(f"{result.status}: ")
    if _is_stopped(result):
        return f"Stopped: {found}" if result.typed_facts.count else f"Stopped: best so far {found}"
    if result.typed_facts.count or isinstance(result.problem, Bounce | Distances):
        return found[0].upper() + found[1:]
    return f"A {noun} of {found}"


def _method(result: Result) -> str:
    checked = "" if result.square_array is None else " The route passed the checker."
    return f"Model {result.model}, {result.seconds:.2f} s.{checked}"


def _listing(result: Result) -> dict[str, Any]:
    """A `table` whose first row is its head, or a line of text."""
    problem, moves = result.problem, result.move_array
    if isinstance(problem, Distances) and (table := result.typed_facts.table):
        rows = [[distance, f"{pairs:,}"] for distance, pairs in table.pairs.items()]
        places = problem.board.words.squares
        head = ["Moves", places.capitalize() if problem.start else "Ordered pairs"]
        ends = " to ".join(problem.board.name_of(at) for at in table.farthest or ())
        rows.append(["no way", f"{table.unreachable:,}"])
        return {"table": [head, *rows], "listing": ends and f"As far as any: {ends}"}
    if result.square_array is None:
        return {}
    if len(result.track) > _MOST_MOVES_LISTED or result.track.size > _MOST_COORDINATES_LISTED:
        return {"listing": "The route is too long to list here. Download the result."}
    if moves is None or problem.board.dimension <= 2:
        return {"listing": f"In order: {move_list(result)}"}
    changes = np.abs(moves)
    if np.any((changes > 0) & (changes < changes.max(axis=1, keepdims=True))):
        # A move such as the knight's has no one length.
        rows = [[str(step), _numbers(at)] for step, at in enumerate(result.square_array, 1)]
        return {"table": [["Step", "Square"], *rows]}
    rows = [["1", "", "", "", _numbers(result.track[0])]]
    for step, (move, square) in enumerate(zip(moves, result.track[1:], strict=True), 1):
        up, down = (_numbers(np.flatnonzero(way)) for way in (move > 0, move < 0))
        number = step % len(result.square_array) + 1
        rows.append([str(number), str(np.abs(move).max()), up, down, _numbers(square)])
    return {"table": [["Step", "Length", "Axes up", "Axes down", "Square"], *rows]}


def _numbers(row: Ints) -> str:
    return ", ".join(map(str, row.tolist())) or "none"
