"""The keys that describe a board."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, get_args

from tourwright.models.problem import limits
from tourwright.models.problem.board import Board, Square
from tourwright.models.problem.hex_board import HexBoard, Outline
from tourwright.models.problem.twisted_board import TwistedBoard
from tourwright.solver.formats import values
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import squashed
from tourwright.solver.formats.graphs.graph_files import has_a_graph_suffix
from tourwright.solver.formats.yaml_tree import Node

if TYPE_CHECKING:
    from tourwright.solver.formats.instances.drawing import Legend

_TIMES = r"\s*(?:[x×✕*]|by)\s*"
_FORMS = "write 7x9, [7, 9], 8^100 or a drawing"
_OUTLINES: tuple[Outline, ...] = get_args(Outline)
_TWISTED: tuple[Literal["twisted"]] = ("twisted",)
_MEANINGS: tuple[Literal["square", "hole"], ...] = ("square", "hole")


def sides(node: Node) -> tuple[int, ...] | None:
    """A board's sides, or None if it is drawn or is a graph."""
    if node.kind in ("mapping", "graph"):
        return None
    if node.kind == "list":
        if node.items and all(item.kind == "list" for item in node.items):
            return None
        limits.AXES.enforce(len(node.items))
        if not node.items or not all(map(values.is_whole, node.items)):
            _refuse_broken_sides(node)
            numeric = [
                re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+|[xe][0-9]+)?", i.text) for i in node.items
            ]
            if all(numeric) and any(item.style == "" for item in node.items):
                raise BadLine(node.line, f"sides are whole numbers; {_FORMS}")
            return None
        return tuple(values.whole(item, least=1) for item in node.items)
    text = values.text(node, "").lower()
    if "\n" in text or node.style == "|":
        return _product(node, text) if re.fullmatch(r"\d+x\d+", text) else None
    if has_a_graph_suffix(text):
        raise BadLine(node.line, "a file's name is not a board; write {graph: FILE}")
    if power := re.fullmatch(r"([0-9]+)\s*(?:\^|\*\*)\s*([0-9]+)", text):
        side, axes = (_number(node, part) for part in power.groups())
        limits.AXES.enforce(axes)
        return (side,) * axes
    if values.is_whole(node):
        number = values.whole(node)
        raise BadLine(node.line, f"one number is ambiguous; write {number}x{number} or [{number}]")
    if re.fullmatch(rf"(?:\?*{_TIMES}[0-9]+)+", text):
        raise BadLine(node.line, f"the rows are missing from {values.shown(node)}; {_FORMS}")
    if re.fullmatch(rf"[0-9]+{_TIMES}\?*", text):
        cause = f"{values.shown(node)} is not a board, since the columns are missing"
        raise BadLine(node.line, f"{cause}; {_FORMS}")
    if re.match(rf"[+-]?[0-9][0-9.,_]*(?:{_TIMES}|\s*\^)|[0-9]+\s*,\s*[0-9]+$|[a-wyz]", text):
        return _product(node, text)
    return None


def _refuse_broken_sides(node: Node) -> None:
    """A list of sides in which one is left out, or is a word, is not a drawing."""
    others = [item for item in node.items if not values.is_whole(item)]
    if all(item.text.lower() in ("null", "~", "none", "nan", "?") for item in others) and others:
        raise BadLine(others[0].line, f"a side is missing; {_FORMS}")
    if 0 < len(others) < len(node.items):
        if all(item.kind == "text" and not item.text for item in others):
            raise BadLine(others[0].line, f"a side is missing; {_FORMS}")
        if all(re.fullmatch(r"(?i)[a-wyz][a-z/]+", item.text) for item in others):
            raise BadLine(others[0].line, f"{values.shown(others[0])} is not a side; {_FORMS}")


def _product(node: Node, text: str) -> tuple[int, ...]:
    parts = re.split(_TIMES, text)
    limits.AXES.enforce(len(parts))
    if len(parts) < 2 or not all(re.fullmatch(r"-?[0-9][0-9_]*", part) for part in parts):
        raise BadLine(node.line, f"{values.shown(node)} is not a board; {_FORMS}")
    return tuple(_number(node, part) for part in parts)


def _number(node: Node, digits: str) -> int:
    number = values.whole(Node("text", digits, [], node.line))
    if number < 1:
        raise BadLine(node.line, f"{values.shown(node)} has no squares; each number is at least 1")
    return number


def marks(node: Node) -> "Legend":
    if node.kind != "mapping":
        raise BadLine(node.line, "expected a mapping such as {square: '__', hole: '.'}")
    named: dict[str, Literal["square", "hole"]] = {}
    for key, value in node.pairs:
        for item in value.items if value.kind == "list" else [value]:
            if item.kind != "text" or not item.text or item.text in named:
                raise BadLine(item.line, "each mark is some text, in quotes, with one meaning")
            named[item.text] = values.choice(key, _MEANINGS)
    return named


def holes(node: Node, board: Board) -> frozenset[Square]:
    wanted = f"a list of {board.words.squares}"
    listed = [node] if node.kind == "text" else values.items(node, wanted)
    if listed and all(map(values.is_whole, listed)):
        raise BadLine(node.line, f"expected {wanted}; write one hole as [[1, 2]]")
    return frozenset(values.square(item, board) for item in listed)


def is_hexagonal(node: Node) -> bool:
    return values.choice(node, ("square", "hex", "hexagonal")) != "square"


def has_an_outline(node: Node) -> bool:
    return node.kind == "mapping" and any(squashed(key.text) in _OUTLINES for key, _ in node.pairs)


def outline(node: Node) -> Outline:
    if len(node.pairs) > 1:
        raise BadLine(node.line, "a shape has one key, as in {hexagon: 3} or {triangle: 4}")
    return values.choice(node.items[0], _OUTLINES)


def outlined(node: Node) -> HexBoard:
    return HexBoard.shaped(outline(node), values.whole(node.items[1], least=1))


def wrapped(node: Node, board: Board) -> Board:
    if node.kind != "list" and squashed(node.text) == "twisted":
        forms = "[false, twisted] for a Möbius strip, or [true, twisted] for a Klein bottle"
        raise BadLine(node.line, f"say which axis is twisted: {forms}")
    if node.kind != "list":
        every = range(board.dimension) if values.flag(node) else ()
        return replace(board, wrapped_axes=frozenset(every))
    if len(node.items) != board.dimension:
        cause = f"write true, or a list of {board.dimension}: true or false for each axis"
        raise BadLine(node.line, cause)
    joins = list(map(_join, node.items))
    axes = frozenset(axis for axis, join in enumerate(joins) if join)
    twisted = frozenset(axis for axis, join in enumerate(joins) if join == "twisted")
    if not twisted:
        return replace(board, wrapped_axes=axes)
    if not board.is_flat:
        raise BadLine(node.line, "only a two-dimensional board of squares can be twisted")
    return TwistedBoard(board.sides, board.holes, axes, twisted)


def joins_an_axis(node: Node) -> bool:
    return any(map(_join, node.items if node.kind == "list" else [node]))


def _join(node: Node) -> bool | Literal["twisted"]:
    if squashed(node.text).startswith(("tw", "m", "k")):  # a slip, or a surface's name
        return values.choice(node, _TWISTED)
    return values.flag(node)
