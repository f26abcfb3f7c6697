"""YAML as a tree of raw text with positions.

YAML's own typing is not used: it reads 0x8 as 8 and 010 as 8, and lets a repeated key win.
"""

import json
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Literal

import yaml

from tourwright.models.problem import limits
from tourwright.solver.formats.bad_lines import BadLine

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_BLOCK_OF_TEXT = re.compile(r"\|[^\n]*\n(?: [^\n]*\n|\n)*+")
COULD_BE_ROW = re.compile(r"#[#._\-xX0-9,;\s]*")  # of a drawing, that begins with a hole
_COMMENT = re.compile(rf" *(?!{COULD_BE_ROW.pattern}$)#")
_QUOTED = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
_JOINED = re.compile(r"(\w+) *:(\S.*)")
_ESCAPE = re.compile(r"\\\\|(?P<pair>\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})")


@dataclass(slots=True)
class Node:
    """A mapping's items are its keys and values in turn. Lines count from 1; 0 is no line."""

    kind: Literal["text", "list", "mapping", "graph"]
    text: str
    items: list["Node"]
    line: int = 0
    style: str = ""  # empty for unquoted text
    end: tuple[int, int] = (0, 0)  # line, column
    graph: Any = None  # NetworkX's, or one that has been read

    @property
    def pairs(self) -> list[tuple["Node", "Node"]]:
        return list(zip(self.items[0::2], self.items[1::2], strict=True))


def yaml_lines(text: str) -> list[str]:
    """The lines, without the tabs and the ragged indentation that YAML refuses."""
    lines = [line.rstrip(" \t") for line in text.split("\n")]
    if "\t" in text:
        lines = [re.sub(r"^[ \t-]+", lambda indent: indent[0].expandtabs(4), x) for x in lines]
    for index, line in enumerate(lines):
        if "|" in line and re.fullmatch(r"(?i)\W*board\W*:\s*\|[+-]?(\s+#.*)?", line):
            _state_margin(lines, index)
    return lines


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _state_margin(lines: list[str], key: int) -> None:
    """YAML takes a block's margin from its first row, which in a drawing may be indented more."""
    filled = (index for index in range(key + 1, len(lines)) if lines[index])
    rows = list(takewhile(lambda index: _indent(lines[index]) > _indent(lines[key]), filled))
    indents = [_indent(lines[row]) for row in rows if not _COMMENT.match(lines[row])]
    if indents and min(indents) < _indent(lines[rows[0]]):
        margin = min(min(indents) - _indent(lines[key]), 9)  # YAML allows one digit
        lines[key] = re.sub(r":\s*\|", rf"\g<0>{margin}", lines[key], count=1)


def _with_whole_characters(quoted: re.Match[str]) -> str:
    """JSON escapes an emoji as two surrogates, which YAML refuses."""

    def whole(escape: re.Match[str]) -> str:
        return str(json.loads(f'"{escape[0]}"')) if escape["pair"] else escape[0]

    return _ESCAPE.sub(whole, quoted[0])


def parse(lines: list[str]) -> Node | None:
    text = "\n".join(lines) + "\n"
    if "\\u" in text:
        text = _QUOTED.sub(_with_whole_characters, text)
    structure = _BLOCK_OF_TEXT.sub("", text)
    limits.VALUES.enforce(max(structure.count(","), structure.count("\n")))
    try:
        return _tree(yaml.parse(text, Loader=_Loader))
    except yaml.MarkedYAMLError as error:
        marks = [mark.line + 1 for mark in (error.context_mark, error.problem_mark) if mark]
        line = min(marks[0 if "mapping" not in (error.context or "") else -1], len(lines))
        if "nesting" in (error.problem or ""):  # the scanner, which reads ahead, saw it first
            raise limits.NESTING.error() from None
        cause = ", ".join(filter(None, (error.context, error.problem)))
        advice = "check its brackets, quotes and indentation; a drawing needs 'board: |'"
        raise BadLine(line, f"not valid YAML ({cause}); {advice}") from None
    except (yaml.YAMLError, UnicodeError):
        unprintable = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, unprintable.start()) + 1 if unprintable else 0
        raise BadLine(line, "holds a control character; remove it") from None


def _tree(events: Iterable[Any]) -> Node | None:
    root = Node("list", "", [])
    open_nodes: list[tuple[Node, str | None, int]] = [(root, None, 0)]
    anchors: dict[str | None, tuple[Node, int]] = {}
    siblings, values, aliases = root.items, 0, 0
    for event in events:
        kind, line = type(event), event.start_mark.line + 1
        if kind is yaml.ScalarEvent:
            end = (event.end_mark.line + 1, event.end_mark.column)
            siblings.append(Node("text", event.value, [], line, event.style or "", end))
            anchors[event.anchor] = siblings[-1], 1
            values += 1
        elif kind in (yaml.SequenceStartEvent, yaml.MappingStartEvent):
            limits.NESTING.enforce(len(open_nodes))
            node = Node("list" if kind is yaml.SequenceStartEvent else "mapping", "", [], line)
            siblings.append(node)
            open_nodes.append((node, event.anchor, values))
            siblings, values = node.items, values + 1
        elif kind in (yaml.SequenceEndEvent, yaml.MappingEndEvent):
            node, anchor, values_before = open_nodes.pop()
            anchors[anchor] = node, values - values_before
            if node.kind == "mapping":
                _part_at_colons(node.items)
            siblings = open_nodes[-1][0].items
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                raise BadLine(line, f"*{event.anchor} refers to nothing; quote text that has a *")
            limits.ALIASES.enforce(aliases := aliases + 1)
            siblings.append(anchors[event.anchor][0])
            values += anchors[event.anchor][1]
        if values > limits.VALUES.most:
            raise limits.VALUES.error()
        if getattr(event, "tag", None) and not re.search(r":(str|int|bool|seq|map)$", event.tag):
            raise BadLine(line, "YAML tags are not read; quote text that begins with !")
    documents = [node for node in root.items if node.kind != "text" or node.text]
    if len(documents) > 1:
        raise BadLine(documents[1].line, "a second document begins; keep one instance to a file")
    return documents[0] if documents else None


def _part_at_colons(items: list[Node]) -> None:
    """To YAML, {1:a1} has the key "1:a1" and no value, since no space follows the colon."""
    for index in range(0, len(items), 2):
        key, value = items[index : index + 2]
        is_bare = value.kind == "text" and not (value.text or value.style or key.style)
        if is_bare and (match := _JOINED.fullmatch(key.text)):
            items[index : index + 2] = (replace(key, text=part) for part in match.groups())


def is_networkx_graph(value: object) -> bool:
    """Whoever has one has imported the library."""
    return "networkx" in sys.modules and isinstance(value, sys.modules["networkx"].Graph)


def from_python(value: object, depth: int = 1) -> Node:
    limits.NESTING.enforce(depth)
    if isinstance(value, Node):
        return value
    if is_networkx_graph(value):
        return Node("graph", "", [], graph=value)
    if isinstance(value, Mapping):
        items = [from_python(part, depth + 1) for pair in value.items() for part in pair]
        return Node("mapping", "", items)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return Node("list", "", [from_python(item, depth + 1) for item in value])
    if isinstance(value, int):
        limits.NUMBER.enforce(abs(value))
    if value is None:
        return Node("text", "null", [])
    return Node("text", str(value), [], style='"')


def place_in_file(node: Node, rest: str, lines: list[str]) -> tuple[int, int]:
    """The line and the column, from 1, at which the rest of a scalar begins.

    YAML folds lines and drops their margins, so this counts back all but the white space.
    """
    last = node.items[-1] if node.items else node
    (line, column), is_quoted = last.end, last.style in ("'", '"')
    left = max(len("".join(rest.split())), 1) + is_quoted
    for number in range(min(line, len(lines)), node.line - 1, -1):
        marks = list(re.finditer(r"\S", lines[number - 1][: column if number == line else None]))
        if left <= len(marks):
            return number, marks[-left].start() + 1
        left -= len(marks)
    return node.line, 1
