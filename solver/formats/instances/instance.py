"""From an instance file, or a mapping, to a problem."""

import os
import pathlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from tourwright.models.problem import limits, pieces
from tourwright.models.problem.board import Board, Square
from tourwright.models.problem.errors import ExpressionError, InputError, RuleError
from tourwright.models.problem.hex_board import HexBoard
from tourwright.models.problem.problems import (
    HAS_NO_PIECE,
    NEEDS_GEOMETRY,
    Bounce,
    Distances,
    Path,
    Problem,
    Tour,
)
from tourwright.models.problem.rule import RULES, Pin
from tourwright.models.problem.rules.moves import Move
from tourwright.models.tours.constraints.restating import unrolled
from tourwright.solver.formats import values, yaml_tree
from tourwright.solver.formats.bad_lines import BadLine, located
from tourwright.solver.formats.files.text import FilePath, label_of, read_text, squashed, tidied
from tourwright.solver.formats.graphs.graph_files import (
    is_graph_file,
    looks_like_a_graph,
    read_graph,
)
from tourwright.solver.formats.graphs.vertices import GraphFile
from tourwright.solver.formats.instances import boards, examples
from tourwright.solver.formats.instances.fields import KEYS, PATH_RULES, Fields
from tourwright.solver.formats.instances.missing import read_missing
from tourwright.solver.formats.yaml_tree import Node

if TYPE_CHECKING:
    from typing_extensions import TypeIs


class NetworkXGraph(Protocol):
    def is_directed(self) -> bool: ...


@dataclass(frozen=True)
class Unparsed:
    """An instance whose reading is still to be done, and may take long."""

    size: float  # characters or items
    read: Callable[[], Problem]


Instance: TypeAlias = FilePath | Mapping[str, Any] | Problem | NetworkXGraph | Unparsed


class BoardWithRules(NamedTuple):
    """A board, and the rules that came with it: a drawing's clues, or a graph's fixed edges."""

    board: Board
    clues: tuple[Pin, ...] = ()
    required_moves: tuple[Move, ...] = ()


def is_instance(value: object) -> "TypeIs[Instance]":
    is_stated = isinstance(value, str | os.PathLike | Mapping | Problem)
    return is_stated or yaml_tree.is_networkx_graph(value)


def load(instance: Instance) -> Problem:
    """Read a path, the name of a shipped example, a mapping or a NetworkX graph."""
    if isinstance(instance, Problem):
        unrolled(instance)  # it refuses an expression that means nothing
        return instance
    if isinstance(instance, Unparsed):
        return instance.read()
    if isinstance(instance, str | os.PathLike) and is_graph_file(instance):
        board, _, fixed = _board_of_graph(read_graph(instance))
        return Tour(board, pieces.NO_PIECE, closed=True, required_moves=fixed)
    if yaml_tree.is_networkx_graph(instance):
        from tourwright.solver.formats.graphs.networkx_graphs import from_networkx

        return Tour(from_networkx(instance).board, pieces.NO_PIECE, closed=True)
    root, label, lines = parsed(instance)
    return problem_of(Fields(root, label, folder_of(instance)), lines)


def folder_of(instance: Instance) -> pathlib.Path:
    """Where the files that it names are."""
    if not isinstance(instance, str | os.PathLike):
        return pathlib.Path()
    return pathlib.Path(examples.resolve(instance)).parent


def from_text(text: str, label: str = "instance", folder: pathlib.Path | None = None) -> Problem:
    """Without a folder it opens no file, whatever the text says."""
    root, lines = parsed_text(text, label)
    return problem_of(Fields(root, label, folder), lines)


def parsed(instance: Instance) -> tuple[Node | None, str, list[str]]:
    """Its tree, its name in errors, and its lines."""
    if isinstance(instance, Mapping):
        return yaml_tree.from_python(instance), "instance", []
    if not isinstance(instance, str | os.PathLike):
        raise InputError(f"an instance is a path or a mapping, not a {type(instance).__name__}")
    text, label = read_text(examples.resolve(instance), limits.INSTANCE_BYTES), label_of(instance)
    root, lines = parsed_text(text, label)
    return root, label, lines


def parsed_text(text: str, label: str) -> tuple[Node | None, list[str]]:
    if looks_like_a_graph(text := tidied(text)):
        advice = "end its name as its format does, or name it in an instance, as {graph: FILE}"
        raise located(InputError(f"this is a graph, not an instance; {advice}"), label)
    lines = yaml_tree.yaml_lines(text)
    try:
        return yaml_tree.parse(lines), lines
    except InputError as error:
        raise located(error, label) from None


def problem_of(fields: Fields, lines: list[str]) -> Problem:
    try:
        unrolled(problem := _built(fields, lines))  # it refuses an expression that means nothing
        return problem
    except ExpressionError as error:
        fields.refuse_expression(error, lines)
    except RuleError as error:
        fields.refuse(*error.args)


def _built(fields: Fields, lines: list[str]) -> Problem:
    kind = fields.need("problem", lambda node: values.choice(node, list(KEYS)), "tour")
    fields.keep_to(kind)
    name = fields.get("name", _name)
    given = board_with_rules(fields, lines)
    board = given.board
    if given.clues and kind != "tour":
        cause = f"numbers in a drawing are clues, which a {kind} problem cannot have"
        fields.refuse("board", cause)
    if given.required_moves and kind != "tour":
        fields.refuse("board", f"the graph has fixed edges, which a {kind} problem cannot have")
    if kind == "bounce":
        return _bounce(fields, board, name)
    piece = _piece(fields, board)
    if kind == "path":
        return _path(fields, board, piece, name)
    if kind == "tour":
        return _tour(fields, given, piece, name)
    return Distances(board, piece, name, fields.get("start", lambda n: values.square(n, board)))


def _name(node: Node) -> str:
    values.text(node, "a title in quotes")
    return node.text.strip()


def _piece(fields: Fields, board: Board) -> pieces.Piece:
    if board.has_coordinates:
        return fields.need("piece", lambda node: values.piece(node, board), "king")
    if "piece" in fields:
        fields.refuse("piece", HAS_NO_PIECE)
    return pieces.NO_PIECE


def is_graph(fields: Fields) -> bool:
    is_listed = fields.get("board", lambda node: node.kind in ("mapping", "graph"))
    return bool(is_listed and not fields.get("board", boards.has_an_outline))


def board_with_rules(fields: Fields, lines: list[str]) -> BoardWithRules:
    if not is_graph(fields):
        return _grid(fields, lines)
    from tourwright.solver.formats.instances.graph_boards import graph_in

    for key in ("grid", "marks", "holes", "wrap"):
        if key in fields:
            fields.refuse(key, NEEDS_GEOMETRY)
    return _board_of_graph(fields.need("board", lambda node: graph_in(node, fields.folder), "7x9"))


def _board_of_graph(graph: GraphFile) -> BoardWithRules:
    return BoardWithRules(graph.board, (), tuple(Move((a,), (b,)) for a, b in graph.fixed_edges))


def _typed_sides(node: Node) -> tuple[int, ...] | None:
    return boards.sides(node) if node.kind == "text" else None


def _grid(fields: Fields, lines: list[str]) -> BoardWithRules:
    marks, is_hexagonal = fields.get("marks", boards.marks), fields.get("grid", boards.is_hexagonal)
    has_an_outline = fields.get("board", boards.has_an_outline)
    if has_an_outline and is_hexagonal is False:
        fields.refuse("grid", "that board is made of hexagons; remove the key")
    is_wrapped = bool(fields.get("wrap", boards.joins_an_axis))

    def read(node: Node) -> tuple[Board, tuple[Pin, ...]]:
        kind = HexBoard if is_hexagonal else Board
        if has_an_outline:
            return boards.outlined(node), ()
        if not marks and (sides := boards.sides(node)):
            return kind(sides), ()
        from tourwright.solver.formats.instances.drawing import read_drawing, read_hexagons

        if is_hexagonal:
            drawing = read_hexagons(node, marks or {}, lines, is_wrapped)
        else:
            drawing = read_drawing(node, marks or {}, lines)
        return kind(drawing.sides, drawing.holes), drawing.clues

    if marks and (fields.get("board", _typed_sides) or has_an_outline):
        fields.refuse("marks", "marks are for a drawn board; remove the key")
    drawn, clues = fields.need("board", read, "7x9")
    if is_hexagonal and drawn.dimension != 2:
        fields.refuse("grid", "a hexagonal grid has two dimensions")
    if is_hexagonal:
        drawn.require_listing()
    whole = replace(drawn, holes=drawn.holes - drawn.inner_holes)
    holes = fields.get("holes", lambda node: boards.holes(node, whole)) or frozenset()
    plain = replace(drawn, holes=drawn.holes | holes)
    board = fields.get("wrap", lambda node: boards.wrapped(node, plain)) or plain
    if has_an_outline and board.wrapped_axes:
        fields.refuse("wrap", "of the hexagonal boards, only a rhombus such as 5x5 can be wrapped")
    if board.holes and not board.size:
        fields.refuse("board", f"every {board.words.square} is a hole; leave at least one")
    if any(square in holes for _, square in clues):
        fields.refuse("holes", "a hole lies on a clue of the drawing; remove one of them")
    return BoardWithRules(board, clues)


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
        raise BadLine(node.line, f"no pattern is allowed; write {wanted}, or remove the key")
    return tuple(tuple(values.whole(x, 1) for x in values.items(p, wanted)) for p in patterns)


def _rules(fields: Fields, board: Board, keys: Iterable[str]) -> dict[str, Any]:
    def value(key: str) -> Any:
        return fields.get(key, lambda node: RULES[key].read(values.NodeEntry(node, board)))

    return {key: value(key) for key in keys}


def _tour(fields: Fields, given: BoardWithRules, piece: pieces.Piece, name: str | None) -> Tour:
    board = given.board
    limits.LISTED_AXES.enforce(board.dimension)
    stated = fields.get("missing", lambda node: read_missing(node, board.size))
    missing, fewest = stated or (range(1), False)
    is_drawn = fields.get("waypoints", lambda node: squashed(node.text) == "drawing")
    rules = _rules(fields, board, (key for key in RULES if not (is_drawn and key == "waypoints")))
    if is_drawn:
        rules["waypoints"] = _drawn_waypoints(fields, given)
    else:
        rules["clues"] = (*given.clues, *(rules["clues"] or ()))
    rules["required_moves"] = (*given.required_moves, *(rules["required_moves"] or ()))
    return Tour(board, piece, missing, fewest, name=name, **rules)


def _drawn_waypoints(fields: Fields, given: BoardWithRules) -> list[Square]:
    if not given.clues:
        fields.refuse("waypoints", "the board is no drawing with numbers; list the squares")
    for (number, _), (following, _) in pairwise(in_order := sorted(given.clues)):
        if number == following:
            fields.refuse("board", f"waypoint {number} is drawn twice; keep one")
    return [square for _, square in in_order]


def _bounce(fields: Fields, board: Board, name: str | None) -> Bounce:
    if board.holes and "holes" in fields:
        fields.refuse("holes", "a bounce needs a plain board; remove the key")
    bishop = pieces.named("bishop", 2)
    if fields.get("piece", lambda node: values.piece(node, board)) not in (None, bishop):
        fields.refuse("piece", "only the bishop bounces; remove the key")
    direction = fields.get("direction", lambda node: values.numbers(node, "[1, 1] or [1, -1]"))
    start = fields.get("start", lambda node: values.square(node, board))
    return Bounce(board, start or (0, 0), (1, 1) if direction is None else direction, name)
