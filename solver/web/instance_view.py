"""What the form and the board show of an instance. A faulty one is shown as far as it reads."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, get_args

from tourwright.models.problem import pieces
from tourwright.models.problem.board import Board, Square
from tourwright.models.problem.errors import Complaint, InputError
from tourwright.models.problem.graph_board import GraphBoard
from tourwright.models.problem.hex_board import HexBoard
from tourwright.models.problem.problems import Distances, Problem
from tourwright.models.problem.rules.aims import Measure
from tourwright.models.problem.rules.figure import Rotation, Symmetric
from tourwright.solver.formats import values
from tourwright.solver.formats.files.text import squashed
from tourwright.solver.formats.instances import boards
from tourwright.solver.formats.instances.instance import from_text
from tourwright.solver.formats.instances.mapping import as_mapping
from tourwright.solver.formats.results.record import Unsolved
from tourwright.solver.formats.yaml_tree import Node
from tourwright.solver.puzzles.patterns import PATTERNS, orbits_of
from tourwright.solver.views.pictures.replay import replay_data
from tourwright.solver.views.words import title
from tourwright.solver.web import page_limits
from tourwright.solver.web.added_marks import added_marks_view
from tourwright.solver.web.document import Document, as_typed, has_hex_grid, node_of, one_line
from tourwright.solver.web.editing import keys_taken
from tourwright.solver.web.expressions import (
    EXPRESSION_KEYS,
    expressions_in,
    measure_of,
    place_in_field,
    source_of,
    unbroken,
)
from tourwright.solver.web.geometry import geometry
from tourwright.solver.web.playing import puzzle_view
from tourwright.solver.web.shapes import has_graph, size_of

_MOST_VERTICES_DRAWN = 200
_MARKS = ("holes", "start", "end", "clues", "waypoints", "required_moves", "forbidden_moves")


def identity(problem: Problem) -> str:
    """The same for all texts that state this instance, so that an answer outlives a rewording."""
    drawn_at = sorted(getattr(problem.board, "positions", {}).items())  # an answer has its picture
    return hashlib.sha256(ascii((as_mapping(problem), problem.name, drawn_at)).encode()).hexdigest()


def instance_view(text: str) -> dict[str, Any]:
    view: dict[str, Any] = {"yaml": text, "fields": None, "marks": {}}
    entries: dict[str, Node] = {}
    with suppress(InputError):
        document = Document(text)
        entries = document.entries
        view["fields"] = {key: _field(key, node) for key, node in entries.items()}
        view["fields"]["problem"] = squashed(view["fields"].get("problem", ""))
        view |= {"keys": keys_taken(entries), "aside": list(document.aside)}
        view["is_graph"] = has_graph(entries)
        view["size"] = size_of(document.sized)._asdict()
        view |= added_marks_view(text, entries)
        view["words"] = (GraphBoard if view["is_graph"] else Board).words._asdict()
        view |= _board(entries)
    try:
        problem = from_text(text)
    except InputError as error:
        fault = error.fault or Complaint(0, "", str(error))
        return view | {"fault": fault._asdict() | place_in_field(error, entries)}
    try:
        page_limits.require_within_limits(problem)
    except InputError as error:
        return view | {"fault": Complaint(0, "board", str(error))._asdict()}
    has_sheet = not isinstance(problem, Distances) and problem.board.dimension <= 3
    has_sheet = has_sheet and problem.board.size <= page_limits.SHEET_SQUARES.most
    view |= {"identity": identity(problem), "title": title(problem)}
    view["puzzle"] = puzzle_view(problem) if view.get("is_clickable") else None
    return view | {"has_sheet": has_sheet, "picture": _picture(problem)}


def _field(key: str, node: Node) -> str:
    if key not in EXPRESSION_KEYS:
        return as_typed(node)
    sources = (
        one_line(item) if (source := source_of(item)) is None else unbroken(source)
        for item in expressions_in(key, node)
    )
    return measure_of(key, node) or "\n".join(sources)


def _picture(problem: Problem) -> dict[str, Any] | None:
    board = problem.board
    is_drawn = not board.has_coordinates and board.size <= _MOST_VERTICES_DRAWN
    if not is_drawn or isinstance(problem, Distances):
        return None
    return replay_data(Unsolved.of(problem))


def _whole_board(entries: dict[str, Node]) -> Board | None:
    """Before its holes are cut and its edges joined."""
    if not (node := entries.get("board")):
        return None
    if boards.has_an_outline(node):
        return boards.outlined(node)
    if not (sides := boards.sides(node)) or len(sides) > page_limits.AXES.most:
        return None
    return HexBoard(sides) if has_hex_grid(entries) and len(sides) == 2 else Board(sides)


def _board(entries: dict[str, Node]) -> dict[str, Any]:
    if not (whole := _whole_board(entries)):
        return {}
    marks = {key: _marks(key, entries[key], whole) for key in _MARKS if key in entries}
    holes = {square for hole in marks.get("holes", ()) for square in hole["squares"]}
    board = replace(whole, holes=whole.holes | holes)
    if "wrap" in entries and not whole.holes:
        with suppress(InputError):
            board = boards.wrapped(entries["wrap"], board)
    is_clickable = page_limits.is_clickable(board.sides)
    view = {
        "sides": board.sides,
        "words": board.words._asdict(),
        "pieces": [name for name in pieces.NAMES if _can_move(name, whole)],
        "can_twist": whole.is_flat,
        "turns": _turns(board),
        "patterns": _patterns(board) if is_clickable else [],
        "measures": [measure for measure in Measure if not measure.objection(whole)],
        "is_clickable": is_clickable,
        "marks": marks,
    }
    return view | ({"geometry": geometry(whole, board)} if is_clickable else {})


def _can_move(piece: str, board: Board) -> bool:
    with suppress(InputError):
        return bool(values.piece(node_of(piece), board))
    return False


@lru_cache(maxsize=8)  # most edits leave the board as it is
def _patterns(board: Board) -> list[str]:
    """Those in which a puzzle's clues can lie."""
    fitting = []
    for name in PATTERNS if board.size else ():
        with suppress(InputError):
            orbits_of(board, name)
            fitting.append(name)
    return fitting


def _turns(board: Board) -> list[str]:
    """Those that `symmetry` takes on it."""
    if not (board.can_be_listed and 0 < board.size <= page_limits.SQUARES.most):
        return []
    return [name for name in get_args(Rotation) if not board.why_no_turn(Symmetric(name).order)]


def _marks(key: str, node: Node, board: Board) -> list[dict[str, Any]]:
    """Each with its text, so that the page can write back those that it does not touch."""

    def mark(text: str, *ends: Node, **more: object) -> dict[str, Any]:
        squares = [_square(end, board) for end in ends]
        return {"text": text, "squares": squares if all(squares) else [], **more}

    def move(item: Node) -> dict[str, Any]:
        pairs = item.pairs if item.kind == "mapping" else []
        ends = {squashed(name.text): end for name, end in pairs}
        if ends.keys() == {"from", "to"}:
            return mark(one_line(item), ends["from"], ends["to"], is_directed=True)
        return mark(one_line(item), *(item.items if len(item.items) == 2 else []))

    items = node.items if node.kind == "list" and key not in ("start", "end") else [node]
    if key == "clues" and all(item.kind == "mapping" for item in items):
        pairs = (pair for item in items for pair in item.pairs)
        return [mark(f"{one_line(k)}: {one_line(at)}", at, step=k.text) for k, at in pairs]
    if key == "clues":
        return [mark(one_line(node))]
    return [move(item) if key.endswith("moves") else mark(one_line(item), item) for item in items]


def _square(node: Node, board: Board) -> Square | None:
    try:
        return values.square(node, board)
    except InputError:
        return None
