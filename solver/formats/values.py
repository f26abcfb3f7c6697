"""Numbers, words, squares and pieces, as people type them."""

import re
from collections.abc import Sequence
from typing import NamedTuple, NoReturn, TypeVar

from tourwright.models.problem import limits, pieces
from tourwright.models.problem.board import Board, Label, Square
from tourwright.models.problem.notation import abridged, counted
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import quoted, squashed, suggestion
from tourwright.solver.formats.graphs.vertices import label_from, place_of
from tourwright.solver.formats.yaml_tree import Node

Word = TypeVar("Word", bound=str)

QUOTES = "\"'\u2018\u2019\u201c\u201d"
_WHOLE = re.compile(r"([+-]?)([0-9]+(?:_[0-9]{3})*)(?:\.0{1,2})?")
_SPACED = re.compile(r"[(\[]?[+\-\u2212]?[0-9]+\s+\S")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def shown(node: Node) -> str:
    if node.kind != "text":
        return f"a {node.kind}"
    return quoted(node.text) if node.text else "nothing"


def text(node: Node, wanted: str) -> str:
    if node.kind != "text":
        raise BadLine(node.line, f"expected {wanted}, found {shown(node)}")
    return node.text.strip().strip(QUOTES).replace("\u2212", "-")


def items(node: Node, wanted: str) -> list[Node]:
    if node.kind != "list":
        raise BadLine(node.line, f"expected {wanted}, found {shown(node)}")
    return node.items


def is_whole(node: Node) -> bool:
    return node.kind == "text" and bool(_WHOLE.fullmatch(text(node, "")))


def whole(node: Node, least: int | None = None) -> int:
    if len(node.text) < 15 and node.text.isdecimal() and node.text.isascii():
        number = int(node.text)
    elif match := _WHOLE.fullmatch(text(node, "a whole number")):
        number = int(match[1] + (match[2].replace("_", "").lstrip("0")[:30] or "0"))
        limits.NUMBER.enforce(abs(number))
    else:
        raise BadLine(node.line, f"{shown(node)} is not a whole number; write one in digits")
    if least is not None and number < least:
        raise BadLine(node.line, f"{number} is too small; the least is {least}")
    return number


def flag(node: Node) -> bool:
    word = squashed(text(node, "true or false"))
    if word not in _FLAGS:
        raise BadLine(node.line, f"{shown(node)} is neither true nor false; write one of those")
    return _FLAGS[word]


def choice(node: Node, choices: Sequence[Word]) -> Word:
    word = text(node, " or ".join(choices))
    for candidate in choices:
        if squashed(candidate) == squashed(word):
            return candidate
    cause = f"{shown(node)} is not known" if word else "the value is empty"
    raise BadLine(node.line, f"{cause}; {suggestion(word, choices)}")


def numbers(node: Node, wanted: str) -> tuple[int, ...]:
    """A list of whole numbers, or the same typed as text: `3, 4`, `3 4` or `(3, 4)`."""
    if node.kind == "text" and ("," in node.text or _SPACED.match(node.text)):
        parts = text(node, wanted).strip("()[]").split("," if "," in node.text else None)
        return tuple(whole(Node("text", part, [], node.line)) for part in parts)
    return tuple(map(whole, items(node, wanted)))


def coordinates(node: Node, board: Board) -> Square:
    if node.kind == "text" and (named := board.named(text(node, ""))):
        if board.dimension != 2:
            raise BadLine(node.line, "chess names need two dimensions; write a list of coordinates")
        return named
    like = "[0, 2] or c1" if board.dimension == 2 else board.name_of((0,) * board.dimension)
    at = numbers(node, f"a {board.words.square} such as {like}")
    if len(at) != board.dimension:
        has = f"the {board.words.square} has {counted(len(at), 'coordinate')}"
        raise BadLine(node.line, f"{has}; {board.in_words} needs {board.dimension}")
    return at


def label(node: Node) -> Label:
    """A vertex: a whole number, or any other text."""
    text(node, "a vertex")
    if not node.text.strip() or (not node.style and node.text in ("null", "~")):
        raise BadLine(node.line, "a vertex is missing; write a number or a word")
    return label_from(node.text.strip())


def vertex(node: Node, board: Board) -> Square:
    is_a_tuple = node.kind == "list" and node.items  # as NetworkX names the nodes of a grid
    name = tuple(map(label, node.items)) if is_a_tuple else label(node)
    if (place := place_of(str(name), board)) is None:
        known = abridged(map(str, board.places), 6)
        raise BadLine(node.line, f"{shown(node)} is not a vertex; the graph has {known}")
    return (place,)


def square(node: Node, board: Board) -> Square:
    if not board.has_coordinates:
        return vertex(node, board)
    at = coordinates(node, board)
    for axis, (x, side) in enumerate(zip(at, board.sides, strict=True)):
        if not 0 <= x < side:
            name = shown(node) if node.kind == "text" else board.name_of(at)
            corner = board.name_of((0, board.sides[-1] - 1))
            advice = f"coordinates count from 0, so axis {axis} runs from 0 to {side - 1}"
            advice += f", and cannot be {x}"
            if node.kind == "text" and board.named(text(node, "")):
                advice = f"it runs from a1 to {corner}"
            raise BadLine(node.line, f"{name} is off {board.in_words}; {advice}")
    if at in board.holes:
        where = "a hole" if at in board.inner_holes else f"off {board.in_words}"
        raise BadLine(node.line, f"{board.name_of(at)} is {where}; choose a {board.words.square}")
    return at


def piece(node: Node, board: Board) -> pieces.Piece:
    parts, dimension = _piece_parts(node, board), board.dimension
    if not parts:
        raise BadLine(node.line, "no piece is named; write one, such as knight")
    found = pieces.compound(parts)
    axes = [*map(len, found.leaps | found.rides), *found.slide_axes]
    if not found.king_steps and min(axes) > dimension:
        cause = f"the {found.name} moves along {min(axes)} axes"
        raise BadLine(node.line, f"{cause}, and the board has only {dimension}")
    return found


def _piece_parts(node: Node, board: Board) -> list[pieces.Piece]:
    if node.kind == "list":
        return [part for item in node.items for part in _piece_parts(item, board)]
    if node.kind == "mapping":
        kinds = [choice(key, ("leaper", "rider")) for key, _ in node.pairs]
        if len(set(kinds)) < len(kinds):
            raise BadLine(node.line, "a key is repeated; put all its vectors in one list")
        makers = {"leaper": pieces.leaper, "rider": pieces.rider}
        return [
            makers[kind](map(board.parts_of, _vectors(value)))
            for kind, (_, value) in zip(kinds, node.pairs, strict=True)
        ]
    name = re.sub(r"^(.+)(bishop|queen)$", r"\1-\2", squashed(node.text))
    if found := pieces.named(name, board.dimension):
        return [found]
    advice = suggestion(name, pieces.NAMES)
    if "choices" in advice:
        advice += ", {leaper: [[1, 2]]} and {rider: [[1, 2]]}"
    raise BadLine(node.line, f"{shown(node)} is not a piece; {advice}")


def _vectors(node: Node) -> list[tuple[int, ...]]:
    wanted = "vectors such as [[1, 2]]"
    listed = items(node, wanted)
    vectors = [numbers(item, wanted) for item in ([node] if all(map(is_whole, listed)) else listed)]
    if not all(map(any, vectors)):
        raise BadLine(node.line, f"a move never stays in place; write {wanted}")
    return vectors


def source(node: Node) -> str:
    """An expression. YAML takes a slice such as `rows[1: 3]` for a key and its value."""
    if node.kind == "mapping" and len(node.items) == 2 and node.items[0].text.count("["):
        return ": ".join(map(source, node.items))
    text(node, "an expression; put it in quotes if it begins with a bracket")
    return node.text.strip()


class NodeEntry(NamedTuple):
    """A node, as a rule reads it."""

    node: Node
    board: Board

    def flag(self) -> bool:
        return flag(self.node)

    def whole(self, least: int) -> int:
        return whole(self.node, least)

    def choice(self, words: Sequence[Word]) -> Word:
        return choice(self.node, words)

    def square(self) -> Square:
        return square(self.node, self.board)

    def source(self) -> str:
        return source(self.node)

    def is_one_of(self, words: Sequence[str]) -> bool:
        return squashed(self.node.text) in map(squashed, words)

    def is_list(self) -> bool:
        return self.node.kind == "list"

    def is_mapping(self) -> bool:
        return self.node.kind == "mapping"

    def items(self, wanted: str) -> list["NodeEntry"]:
        return [NodeEntry(item, self.board) for item in items(self.node, wanted)]

    def pairs(self, wanted: str) -> list[tuple["NodeEntry", "NodeEntry"]]:
        if not self.is_mapping():
            self.refuse(f"expected {wanted}")
        return [(NodeEntry(k, self.board), NodeEntry(v, self.board)) for k, v in self.node.pairs]

    def refuse(self, cause: str) -> NoReturn:
        raise BadLine(self.node.line, cause)
