"""From an instance file, or a mapping, to a problem."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeAlias, get_args

from tourwright.models.problem import limits, pieces
from tourwright.models.problem.board import Board, Square
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.kinds import Bounce, Distances, Parity, Path, Problem, Tour, Turn
from tourwright.solver.files import boards, examples, tree, values
from tourwright.solver.files.drawing import read_drawing
from tourwright.solver.files.fields import KEYS, Fields
from tourwright.solver.files.text import FilePath, label_of, read_text, squashed, tidied
from tourwright.solver.files.tree import Mistake, Node

Instance: TypeAlias = FilePath | Mapping[str, Any] | Problem
Clues: TypeAlias = tuple[tuple[int, Square], ...]


def load(instance: Instance) -> Problem:
    """Read a path, the name of a shipped example or a mapping. A problem is returned as it is."""
    if isinstance(instance, Problem):
        return instance
    if isinstance(instance, Mapping):
        return _problem(Fields(tree.from_python(instance), "instance"), [])
    if not isinstance(instance, str | os.PathLike):
        raise InputError(f"an instance is a path or a mapping, not a {type(instance).__name__}")
    return from_text(
        read_text(examples.resolve(instance), limits.INSTANCE_BYTES), label_of(instance)
    )


def from_text(text: str, label: str = "instance") -> Problem:
    lines = tree.yaml_lines(tidied(text))
    try:
        root = tree.parse(lines)
    except InputError as error:
        raise tree.located(error, label, 0) from None
    return _problem(Fields(root, label), lines)


def _problem(fields: Fields, lines: list[str]) -> Problem:
    kind = fields.need("problem", lambda node: values.choice(node, list(KEYS)), "tour")
    fields.keep_to(kind)
    name = fields.get("name", _name)
    board, clues = _board(fields, lines)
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
        return _tour(fields, Tour(board, piece, clues=clues, name=name))
    return Distances(board, piece, name)


def _name(node: Node) -> str:
    values.text(node, "a title in quotes")
    return node.text.strip()


def _board(fields: Fields, lines: list[str]) -> tuple[Board, Clues]:
    marks = fields.get("marks", boards.marks)

    def read(node: Node) -> tuple[Board, Clues]:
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
    if "moves" in fields and "max_moves" in fields:
        fields.refuse("max_moves", "'moves' and 'max_moves' do not go together; keep one")
    start, end = (
        fields.need(key, lambda node: values.square(node, board), "[0, 0]")
        for key in ("start", "end")
    )
    moves, max_moves = (
        fields.get(key, lambda n: values.whole(n, 0)) for key in ("moves", "max_moves")
    )
    return Path(board, piece, start, end, moves, max_moves, fields.get("lengths", _lengths), name)


def _lengths(node: Node) -> tuple[tuple[int, ...], ...]:
    wanted = "patterns such as [[4, 2, 1], [1, 2, 4]]"
    patterns = values.items(node, wanted)
    if not patterns:
        raise Mistake(node.line, f"no pattern is allowed; write {wanted}, or remove the key")
    return tuple(tuple(values.whole(x, 1) for x in values.items(p, wanted)) for p in patterns)


def _tour(fields: Fields, tour: Tour) -> Tour:
    board = tour.board
    limits.LISTED_AXES.enforce(board.dimension)
    missing = fields.get("missing", _missing) or 0
    clues = fields.get("clues", lambda node: _clues(node, board)) or ()
    tour = replace(
        tour,
        missing=range(board.size) if missing == "fewest" else range(int(missing), int(missing) + 1),
        fewest=missing == "fewest",
        parity=fields.get("parity", lambda node: values.choice(node, get_args(Parity))),
        rapidly_filling=fields.get("rapidly_filling", values.flag),
        closed=bool(fields.get("closed", values.flag)),
        start=fields.get("start", lambda node: values.square(node, board)),
        end=fields.get("end", lambda node: values.square(node, board)),
        clues=tuple(sorted({*tour.clues, *clues})),
        symmetry=fields.get("symmetry", lambda node: values.choice(node, get_args(Turn))),
        uncrossed=bool(fields.get("uncrossed", values.flag)),
    )
    is_odd_king = tour.parity == "odd" and tour.piece.is_king
    if tour.rapidly_filling is not None and not (is_odd_king and board.is_flat):
        needs = "an odd king tour on an unwrapped two-dimensional board"
        fields.refuse("rapidly_filling", f"it needs {needs}; remove the key")
    if tour.uncrossed and not board.is_flat:
        fields.refuse("uncrossed", "it needs an unwrapped two-dimensional board; remove the key")
    if tour.symmetry and board.dimension != 2:
        fields.refuse("symmetry", f"a {tour.symmetry} needs two dimensions; remove the key")
    if tour.symmetry == "quarter-turn" and board.sides[0] != board.sides[1]:
        fields.refuse("symmetry", "a quarter-turn needs a square board; try half-turn")
    return tour


def _missing(node: Node) -> int | str:
    if squashed(node.text) == "fewest":
        return "fewest"
    if not values.is_whole(node):
        raise Mistake(node.line, f"expected a whole number or 'fewest', found {values.shown(node)}")
    return values.whole(node, least=0)


def _clues(node: Node, board: Board) -> Clues:
    if node.kind != "mapping":
        raise Mistake(node.line, "expected steps and their squares, such as {12: [3, 4]}")
    clues: dict[int, Square] = {}
    for key, value in node.pairs:
        if (step := values.whole(key, least=1)) in clues:
            raise Mistake(key.line, f"step {step} is repeated; keep one")
        clues[step] = values.square(value, board)
    return tuple(clues.items())


def _bounce(fields: Fields, board: Board, name: str | None) -> Bounce:
    if not board.is_rectangle or min(board.sides) < 2:
        key = "wrap" if board.wrapped_axes else "holes" if "holes" in fields else "board"
        fields.refuse(key, "a bounce needs a plain two-dimensional board with sides of at least 2")
    if fields.get("piece", lambda node: values.piece(node, 2)) not in (
        None,
        pieces.named("bishop", 2),
    ):
        fields.refuse("piece", "only the bishop bounces; remove the key")
    direction = fields.get("direction", lambda node: values.numbers(node, "[1, 1] or [1, -1]"))
    if direction is not None and tuple(map(abs, direction)) != (1, 1):
        fields.refuse("direction", "write a diagonal: [1, 1], [1, -1], [-1, 1] or [-1, -1]")
    start = fields.get("start", lambda node: values.square(node, board))
    return Bounce(board, start or (0, 0), direction or (1, 1), name)
