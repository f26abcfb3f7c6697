"""An instance's text, read and changed key by key, even while it is no valid instance.

A change rewrites only the lines of its keys, and keeps every comment. A value that is set aside is
a comment too, so it goes wherever the text goes: into the address, Undo and a download.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise, starmap

from tourwright.models.problem.board import Board, Square
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.hex_board import HexBoard
from tourwright.solver.formats import yaml_tree
from tourwright.solver.formats.files.text import squashed, tidied
from tourwright.solver.formats.instances import boards
from tourwright.solver.formats.instances.drawing import read_drawing, read_hexagons
from tourwright.solver.formats.instances.fields import ALL_KEYS
from tourwright.solver.formats.yaml_tree import Node
from tourwright.solver.web.expressions import EXPRESSION_KEYS, source_of

_DRAWN = {"board", "marks", "holes", "clues", "waypoints"}  # the keys that a drawing speaks for
_ASIDE = "# set aside: "
_CHESS_NAME = re.compile(r"[a-z]\d+")
_UNQUOTED = re.compile(r"-?\w[\w^.+-]*")
_NEEDS_QUOTES = re.compile(r"(?i)^(?![a-z\d(])|^null$|[^ -~]|\\|: | #|:$")  # outside brackets


def one_line(node: Node) -> str:
    """As YAML."""
    if node.kind == "list":
        return f"[{', '.join(map(one_line, node.items))}]"
    if node.kind == "mapping":
        return "{" + ", ".join(f"{one_line(k)}: {one_line(v)}" for k, v in node.pairs) + "}"
    is_unquoted = (_CHESS_NAME if node.style else _UNQUOTED).fullmatch(node.text)
    return node.text if is_unquoted else _quoted(node.text)


def _quoted(text: str) -> str:
    """With escapes for what would not be read as it is, such as a control character."""
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in quoted)


def _expression(node: Node) -> str:
    if (source := source_of(node)) is None:
        return one_line(node)
    return _quoted(source) if _NEEDS_QUOTES.search(source) else source


def _after_colon(label: str, node: Node) -> str:
    """Constraints have a line each. Any other value has one line, and so has all that is aside."""
    if label == "constraints" and node.kind == "list" and node.items:
        return "".join(f"\n  - {_expression(item)}" for item in node.items)
    return " " + (_expression if label in EXPRESSION_KEYS else one_line)(node)


def as_typed(node: Node) -> str:
    """As in a field of the form, where text has no quotes."""
    return node.text or one_line(node)


def node_of(typed: str) -> Node:
    """What is no YAML value is taken as text, for the reader to refuse by its key."""
    with suppress(InputError):
        root = yaml_tree.parse([f"key: {typed}"])
        if root and len(root.pairs) == 1:
            return root.items[1]
    return Node("text", typed, [], style='"')


def _key(name: Node) -> str:
    return ALL_KEYS.get(squashed(name.text)) or one_line(name)


def is_null(node: Node) -> bool:
    return not node.style and node.text.lower() in ("null", "~")


def has_hex_grid(entries: Mapping[str, Node]) -> bool:
    with suppress(InputError):
        return "grid" in entries and boards.is_hexagonal(entries["grid"])
    return False


def _scalars(node: Node) -> Iterator[Node]:
    if node.kind == "text":
        yield node
    for item in node.items:
        yield from _scalars(item)


def _comments(root: Node, lines: list[str]) -> dict[int, str]:
    """By line, from 0. Any # that is in no scalar begins one."""
    ends = [0] * (len(lines) + 1)
    for scalar in _scalars(root):
        last, column = scalar.end[0] - 1, scalar.end[1]
        first = scalar.line if scalar.style in ("|", ">") else scalar.line - 1
        ends[first:last] = map(len, lines[first:last])
        ends[last] = max(ends[last], column)
    starts = (line.find("#", end) for line, end in zip(lines, ends, strict=False))
    return {index: lines[index][start:] for index, start in enumerate(starts) if start >= 0}


class Document:
    def __init__(self, text: str) -> None:
        """Raises InputError unless the text is YAML, with keys that come once each."""
        self._lines = yaml_tree.yaml_lines(tidied(text).rstrip("\n"))
        root = yaml_tree.parse(self._lines) or Node("mapping", "", [])
        firsts = {_key(name): name.line - 1 for name, _ in root.pairs}
        if root.kind != "mapping" or len(firsts) < len(root.pairs):
            raise InputError("the text is not a list of keys and values; mend it first")
        spans = starmap(range, pairwise([*firsts.values(), len(self._lines)]))
        self._spans = dict(zip(firsts, spans, strict=True))
        self._comments = _comments(root, self._lines)
        self.written = {_key(name): value for name, value in root.pairs if not is_null(value)}
        self.entries = self._without_drawing()
        self.aside: dict[str, Node] = {}
        for index, line in enumerate(self._lines):
            if line.startswith(_ASIDE):
                with suppress(InputError):
                    self._read_aside(index, [line.removeprefix(_ASIDE)])

    def _read_aside(self, index: int, lines: list[str]) -> None:
        root = yaml_tree.parse(lines)
        if root and root.kind == "mapping" and len(root.pairs) == 1:
            name, value = root.items
            self.aside[_key(name)] = value
            self._spans[_ASIDE + _key(name)] = range(index, index + 1)
            self._comments[index] = _comments(root, lines).get(0, "")

    def _without_drawing(self) -> dict[str, Node]:
        """The same instance, with a drawing's holes and numbers under their own keys."""
        entries = dict(self.written)
        board = entries.get("board")
        try:
            marks = boards.marks(entries.pop("marks")) if "marks" in entries else {}
            if not board or board.kind == "mapping" or (not marks and boards.sides(board)):
                return self.written
            if has_hex_grid(entries):
                is_wrapped = "wrap" in entries and boards.joins_an_axis(entries["wrap"])
                drawing = read_hexagons(board, marks, self._lines, is_wrapped)
                drawn: Board = HexBoard(drawing.sides, drawing.holes, frozenset([0] * is_wrapped))
            else:
                drawing = read_drawing(board, marks, self._lines)
                drawn = Board(drawing.sides, drawing.holes)
        except InputError:
            return self.written
        if "clues" in entries and entries["clues"].kind != "mapping":
            return self.written  # they cannot join the drawing's until they are mended

        def named(square: Square) -> Node:
            return node_of(drawn.name_of(square))

        def add(key: str, found: Node) -> None:
            if found.items:
                own = entries.get(key) or Node(found.kind, "", [])
                found.items += own.items if own.kind == found.kind else [own]
                entries[key] = found

        size = drawn.written_keys()["board"]  # its sides, or its outline
        is_outline = isinstance(size, dict)
        entries["board"] = node_of(
            str(size).replace("'", "") if is_outline else "{}x{}".format(*size)
        )
        add("holes", Node("list", "", list(map(named, sorted(drawn.inner_holes)))))
        numbers = [(node_of(str(step)), named(square)) for step, square in sorted(drawing.clues)]
        if "waypoints" in entries and squashed(entries["waypoints"].text) == "drawing":
            entries["waypoints"] = Node("list", "", [square for _, square in numbers])
        else:
            add("clues", Node("mapping", "", [node for pair in numbers for node in pair]))
        return entries

    @property
    def sized(self) -> dict[str, Node]:
        """The entries to resize. A size that is half typed, such as x, may read as a drawing."""
        board = self.written.get("board")
        is_one_line = board and board.kind == "text" and "\n" not in board.text
        return self.written if is_one_line else self.entries

    @property
    def _comment_lines(self) -> str:
        return "".join(f"{comment}\n" for comment in self._comments.values() if comment)

    def around(self, text: str) -> str:
        """Another text, with this one's comments above it and what is set aside below."""
        return self._comment_lines + text + _afresh(_values({}, self.aside))

    def rewritten(self, entries: Mapping[str, Node], aside: Mapping[str, Node]) -> str:
        """The text with these in place of its own. A drawing stays while it still says the same."""
        if (wanted := _values(_drawn(entries), {})) == _values(_drawn(self.entries), {}):
            kept = {key: node for key, node in entries.items() if key not in _DRAWN}
            kept |= _drawn(self.written)
            in_order = {key: kept[key] for key in (*self.written, *kept) if key in kept}
            text = self._stating(in_order, aside)
            # On another grid, or wrapped, the same drawing may be another board or none.
            if _values(_drawn(Document(text).entries), {}) == wanted:
                return text
        return self._stating(entries, aside)

    def _stating(self, entries: Mapping[str, Node], aside: Mapping[str, Node]) -> str:
        values = _values(entries, aside)
        with suppress(InputError):
            spliced = Document(text := self._spliced(values))
            if _values(spliced.written, spliced.aside) == values:
                return text
        # Keys that share a line, as in JSON, or that share an anchor, are all written afresh.
        return self._comment_lines + _afresh(values)

    def _spliced(self, values: dict[str, str]) -> str:
        lines: list[str | None] = list(self._lines)
        before = _values(self.written, self.aside)
        unplaced = {label: value for label, value in values.items() if label not in self._spans}
        for label, span in self._spans.items():
            if values.get(label) == before.get(label) or not span:
                continue
            for index in span[1:]:
                if self._lines[index][:1] not in ("", "#"):
                    lines[index] = self._comments.get(index)
            # A value keeps its place when it is set aside, and when it comes back.
            moved = label.removeprefix(_ASIDE) if label.startswith(_ASIDE) else _ASIDE + label
            if label in values:
                line = f"{label}:{values[label]}"
            else:
                line = f"{moved}:{unplaced.pop(moved)}" if moved in unplaced else ""
            first, *others = line.split("\n")
            first = f"{first}  {self._comments.get(span[0], '')}".strip()
            lines[span[0]] = "\n".join([first, *others]) or None
        kept = "".join(f"{line}\n" for line in lines if line is not None)
        return (kept + _afresh(unplaced)).strip("\n") + "\n"


def _drawn(entries: Mapping[str, Node]) -> dict[str, Node]:
    return {key: node for key, node in entries.items() if key in _DRAWN}


def _values(entries: Mapping[str, Node], aside: Mapping[str, Node]) -> dict[str, str]:
    """Each as YAML, by what stands before its colon."""
    labelled = {**entries, **{_ASIDE + name: node for name, node in aside.items()}}
    return {label: _after_colon(label, node) for label, node in labelled.items()}


def _afresh(values: Mapping[str, str]) -> str:
    return "".join(f"{label}:{value}\n" for label, value in values.items())
