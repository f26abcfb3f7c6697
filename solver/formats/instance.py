"""From an instance file, or a mapping, to a problem."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from tourwright.models.problem import limits, pieces
from tourwright.models.problem.board import Board
from tourwright.models.problem.errors import InputError, RuleError
from tourwright.models.problem.problems import Bounce, Distances, Path, Problem, Tour
from tourwright.models.problem.rule import RULES, Pin
from tourwright.solver.formats import boards, examples, tree, values
from tourwright.solver.formats.drawing import read_drawing
from tourwright.solver.formats.fields import KEYS, PATH_RULES, Fields
from tourwright.solver.formats.text import FilePath, label_of, read_text, squashed, tidied
from tourwright.solver.formats.tree import Mistake, Node

Instance: TypeAlias = FilePath | Mapping[str, Any] | Problem


def load(instance: Instance) -> Problem:
    """Read a path, the name of a shipped example or a mapping. A problem is returned as it is."""
    if isinstance(instance, Problem):
        return instance
    root, label, lines = parsed(instance)
    return problem_of(Fields(root, label), lines)


def from_text(text: str, label: str = "instance") -> Problem:
    root, lines = _parsed_text(text, label)
    return problem_of(Fields(root, label), lines)


def parsed(instance: FilePath | Mapping[str, Any]) -> tuple[Node | None, str, list[str]]:
    """Its tree, its name in errors, and its lines."""
    if isinstance(instance, Mapping):
        return tree.from_python(instance), "instance", []
    if not isinstance(instance, str | os.PathLike):
        raise InputError(f"an instance is a path or a mapping, not a {type(instance).__name__}")
    text, label = read_text(examples.resolve(instance), limits.INSTANCE_BYTES), label_of(instance)
    root, lines = _parsed_text(text, label)
    return root, label, lines


def _parsed_text(text: str, label: str) -> tuple[Node | None, list[str]]:
    lines = tree.yaml_lines(tidied(text))
    try:
        return tree.parse(lines), lines
    except InputError as error:
        raise tree.located(error, label, 0) from None


def problem_of(fields: Fields, lines: list[str]) -> Problem:
    try:
        return _built(fields, lines)
    except RuleError as error:
        fields.refuse(*error.args)


def _built(fields: Fields, lines: list[str]) -> Problem:
    kind = fields.need("problem", lambda node: values.choice(node, list(KEYS)), "tour")
    fields.keep_to(kind)
    name = fields.get("name", _name)
    board, clues = board_of(fields, lines)
    if clues and kind != "tour":
        fields.refuse(
            "board", f"numbers in a drawing are clues, which a {kind} problem cannot have"
        )
    if kind == "bounce":
        return _bounce(fields, board, name)
    piece = fields.need("piece", lambda node: values.piece(node, board.dimension), "king")
    if kind == "path":
        return _path(fields, board, piece, name)
    if kind == "tour":
        return _tour(fields, board, piece, clues, name)
    return Distances(board, piece, name, fields.get("start", lambda n: values.square(n, board)))


def _name(node: Node) -> str:
    values.text(node, "a title in quotes")
    return node.text.strip()


def board_of(fields: Fields, lines: list[str]) -> tuple[Board, tuple[Pin, ...]]:
    marks = fields.get("marks", boards.marks)

    def read(node: Node) -> tuple[Board, tuple[Pin, ...]]:
        if not marks and (sides := boards.sides(node)):
            return Board(sides), ()
        drawing = read_drawing(node, marks or {}, lines)
        return Board(drawing.sides, drawing.holes), drawing.clues

    if marks and fields.get("board", lambda node: node.kind == "text" and boards.sides(node)):
        fields.refuse("marks", "marks are for a drawn board; remove the key")
    drawn, clues = fields.need("board", read, "7x9")
    holes = fields.get("holes", lambda node: boards.holes(node, Board(drawn.sides))) or frozenset()
    wrapped = fields.get("wrap", lambda node: boards.wrapped_axes(node, drawn.dimension))
    board = Board(drawn.sides, drawn.holes | holes, wrapped or frozenset())
    if board.holes and not board.size:
        fields.refuse("board", "every square is a hole; leave at least one")
    if any(square in holes for _, square in clues):
        fields.refuse("holes", "a hole lies on a clue of the drawing; remove one of them")
    return board, clues


def _path(fields: Fields, board: Board, piece: pieces.Piece, name: str | None) -> Path:
    start, end = (
        fields.need(key, lambda node: values.square(node, board), "[0, 0]")
        for key in ("start", "end")
    )
    moves, max_moves = (
        fields.get(key, lambda n: values.whole(n, 0)) for key in ("moves", "max_moves")
    )
    lengths, rules = fields.get("lengths", _lengths), _rules(fields, board, PATH_RULES)
    return Path(board, piece, start, end, moves, max_moves, lengths, name, **rules)


def _lengths(node: Node) -> tuple[tuple[int, ...], ...]:
    wanted = "patterns such as [[4, 2, 1], [1, 2, 4]]"
    patterns = values.items(node, wanted)
    if not patterns:
        raise Mistake(node.line, f"no pattern is allowed; write {wanted}, or remove the key")
    return tuple(tuple(values.whole(x, 1) for x in values.items(p, wanted)) for p in patterns)


def _rules(fields: Fields, board: Board, keys: Iterable[str]) -> dict[str, Any]:
    def value(key: str) -> Any:
        return fields.get(key, lambda node: RULES[key].read(values.NodeEntry(node, board)))

    return {key: value(key) for key in keys}


def _tour(
    fields: Fields, board: Board, piece: pieces.Piece, drawn: tuple[Pin, ...], name: str | None
) -> Tour:
    limits.LISTED_AXES.enforce(board.dimension)
    missing, fewest = fields.get("missing", lambda node: _missing(node, board)) or (range(1), False)
    rules = _rules(fields, board, RULES)
    rules["clues"] = (*drawn, *(rules["clues"] or ()))
    return Tour(board, piece, missing, fewest, name=name, **rules)


def _missing(node: Node, board: Board) -> tuple[range, bool]:
    """The allowed counts, and whether the fewest is wanted."""
    if squashed(node.text) == "fewest":
        return range(board.size), True
    if not values.is_whole(node):
        raise Mistake(node.line, f"expected a whole number or 'fewest', found {values.shown(node)}")
    count = values.whole(node, least=0)
    return range(count, count + 1), False


def _bounce(fields: Fields, board: Board, name: str | None) -> Bounce:
    if board.holes and "holes" in fields:
        fields.refuse("holes", "a bounce needs a plain board; remove the key")
    bishop = pieces.named("bishop", 2)
    if fields.get("piece", lambda node: values.piece(node, 2)) not in (None, bishop):
        fields.refuse("piece", "only the bishop bounces; remove the key")
    direction = fields.get("direction", lambda node: values.numbers(node, "[1, 1] or [1, -1]"))
    start = fields.get("start", lambda node: values.square(node, board))
    return Bounce(board, start or (0, 0), (1, 1) if direction is None else direction, name)
