"""The keys of one instance, and errors that say where they are."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NoReturn

import tourwright.models.problem.rules  # noqa: F401  (registers them)
from tourwright.models.problem.errors import ExpressionError, InputError, LimitError
from tourwright.models.problem.rule import RULES, Value
from tourwright.models.problem.rules.aims import OTHER_SPELLINGS
from tourwright.solver.formats import values
from tourwright.solver.formats.bad_lines import located
from tourwright.solver.formats.files.text import squashed, suggestion
from tourwright.solver.formats.yaml_tree import Node, place_in_file

_COMMON = ("problem", "name", "board", "grid", "marks", "holes", "wrap", "piece")
PATH_RULES = [key for key, kind in RULES.items() if kind.is_for_paths]
KEYS = {
    "path": (*_COMMON, "start", "end", "moves", "max_moves", "lengths", *PATH_RULES),
    "tour": (*_COMMON, "missing", *RULES, *OTHER_SPELLINGS),
    "bounce": (*_COMMON, "start", "direction"),
    "distances": (*_COMMON, "start"),
}
ALL_KEYS = {squashed(key): key for keys in KEYS.values() for key in keys} | OTHER_SPELLINGS


def _keys_taken(root: Node) -> Iterable[str]:
    """Those of the problem that is stated, or all if none is."""
    stated = {squashed(name.text): squashed(value.text) for name, value in root.pairs}
    return KEYS.get(stated.get("problem", ""), ALL_KEYS.values())


class Fields:
    def __init__(self, root: Node | None, label: str, folder: Path | None = None) -> None:
        """The files that it names lie in `folder`. Without one, it may name none."""
        self._label, self.folder = label, folder
        self._nodes: dict[str, Node] = {}
        self._lines: dict[str, int] = {}
        example = "an instance has lines such as 'problem: tour', 'board: 7x9' and 'piece: king'"
        if root is None:
            raise located(InputError(f"the file is empty; {example}"), label)
        if root.kind != "mapping":
            raise located(InputError(f"expected keys and values; {example}"), label, root.line)
        for name, value in root.pairs:
            key = ALL_KEYS.get(squashed(name.text))
            if key is None:
                advice = suggestion(name.text, _keys_taken(root))
                cause = f"unknown key {values.shown(name)}; {advice}"
                raise located(InputError(cause), label, name.line)
            if key in self._lines:
                first = f" (first on line {self._lines[key]})" if name.line else ""
                cause = f"the key is repeated{first}; keep one"
                raise located(InputError(cause), label, name.line, key)
            self._lines[key] = name.line
            if value.style or value.text.lower() not in ("null", "~"):
                self._nodes[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._nodes

    def refuse(self, key: str, cause: str) -> NoReturn:
        raise located(InputError(cause), self._label, self._lines.get(key, 0), key)

    def refuse_expression(self, error: ExpressionError, lines: list[str]) -> NoReturn:
        """With the line and the column of the mistake in the file."""
        text, offset, cause = error.args
        key, node = next(pair for pair in self._expressions() if values.source(pair[1]) == text)
        if not node.line:
            raise located(error, self._label, 0, key) from None
        line, column = place_in_file(node, text[offset:], lines)
        kind = LimitError if isinstance(error, LimitError) else InputError
        raise located(kind(f"column {column}: {cause}"), self._label, line, key) from None

    def _expressions(self) -> Iterator[tuple[str, Node]]:
        for key in ("constraints", *OTHER_SPELLINGS.values()):
            if node := self._nodes.get(key):
                yield from ((key, one) for one in (node.items if node.kind == "list" else [node]))

    def keep_to(self, problem: str) -> None:
        for key in self._nodes:
            if key not in KEYS[problem]:
                owners = " and ".join(name for name, keys in KEYS.items() if key in keys)
                self.refuse(key, f"the key is for {owners} problems, not {problem}; remove it")

    def get(self, key: str, read: Callable[[Node], Value]) -> Value | None:
        if key not in self._nodes:
            return None
        try:
            return read(self._nodes[key])
        except ExpressionError:
            raise  # `refuse_expression` knows its column
        except InputError as error:
            raise located(error, self._label, self._lines[key], key) from None

    def need(self, key: str, read: Callable[[Node], Value], example: str) -> Value:
        value = self.get(key, read)
        if value is None:
            self.refuse(key, f"the key is missing; add a line such as '{key}: {example}'")
        return value
