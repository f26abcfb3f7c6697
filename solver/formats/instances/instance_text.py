"""From a problem to an instance file, as a person would write it."""

import math
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import yaml

from tourwright.models.problem import pieces
from tourwright.models.problem.board import Square
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.hex_board import HexBoard
from tourwright.models.problem.problems import Bounce, Problem, Ruled, Tour
from tourwright.solver.formats.files.text import tidied
from tourwright.solver.formats.hexagons import shifted_rows
from tourwright.solver.formats.instances.drawing import read_hexagons
from tourwright.solver.formats.instances.mapping import as_mapping
from tourwright.solver.formats.yaml_tree import from_python

_WIDTH = 100  # of a line
_LONGEST_DRAWN_SIDE = 100
_FILES = 26  # a to z


def keys_of(problem: Problem) -> dict[str, Any]:
    """In JSON's types, but that the steps of clues are numbers."""
    keys = {"problem": None, "name": problem.name, **as_mapping(problem)}
    keys |= problem.board.drawing_keys()
    if problem.board.has_coordinates and not isinstance(problem, Bounce):
        names = problem.piece.name.split(" + ")
        parts = [part for name in names if (part := pieces.named(name, problem.board.dimension))]
        if len(parts) == len(names) and pieces.compound(parts) == problem.piece:
            keys["piece"] = names if len(names) > 1 else names[0]
    if keys.get("missing") == 0:
        del keys["missing"]
    return {key: _plain(value) for key, value in keys.items() if value is not None}


def _plain(value: object) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple | list) else value


def as_yaml(problem: Problem) -> str:
    """A flat board is drawn, with its holes and clues, and its squares have their chess names."""
    keys, board, drawing = keys_of(problem), problem.board, ""
    is_flat = board.dimension == 2
    if is_flat and isinstance(problem, Ruled) and board.sides[1] <= _FILES:
        for rule in problem.stated:
            keys[rule.key] = _plain(rule.written(board.name_of))
    is_drawn = is_flat and all(2 <= side <= _LONGEST_DRAWN_SIDE for side in board.sides)
    if is_drawn and isinstance(problem, Tour) and (rows := _drawn_rows(problem)):
        keys = {key: keys[key] for key in keys if key not in ("board", "holes", "clues")}
        keys |= {"waypoints": "drawing"} if problem.waypoints and not problem.clues else {}
        drawing = "board: |2\n" + "\n".join(f"  {row}" for row in rows)
    return ("".join(_entry(key, value) for key, value in keys.items()) + drawing).rstrip("\n")


def _entry(key: str, value: object) -> str:
    """On one line, if it fits."""
    if key == "name" and isinstance(value, str):
        is_safe = tidied(value) == value  # or else it needs escapes to be read as it is
        quoted = yaml.safe_dump(value, default_style='"', allow_unicode=is_safe, width=math.inf)
        return f"{key}: {quoted}"
    if not isinstance(value, list | dict):
        return yaml.safe_dump({key: value})
    dump = partial(yaml.safe_dump, sort_keys=False)
    line = f"{key}: {dump(value, default_flow_style=True, width=math.inf)}"
    return line if len(line) <= _WIDTH else str(dump({key: value}, default_flow_style=None))


def _drawn_rows(tour: Tour) -> list[str] | None:
    """None if no drawing says the same."""
    numbers = tour.clues or list(enumerate(tour.waypoints, 1))
    board, marks = tour.board, {square: str(number) for number, square in numbers}
    if len(marks) < len(numbers):
        return None
    if isinstance(board, HexBoard):
        return _drawn_hexagons(board, marks)
    marks |= dict.fromkeys(board.holes, "#")
    (rows, columns), width = board.sides, max(map(len, marks.values()), default=1)
    return [
        " ".join(marks.get((r, c), ".").rjust(width) for c in range(columns)) for r in range(rows)
    ]


def _drawn_hexagons(board: HexBoard, marks: dict[Square, str]) -> list[str] | None:
    """A drawing has no margin of holes, and rows of one cell do not show how wide a cell is."""
    rows = shifted_rows(board, marks)
    with suppress(InputError):
        read = read_hexagons(from_python(rows), {}, [], bool(board.wrapped_axes))
        if (read.sides, read.holes) == (board.sides, board.holes):
            return rows
    return None
