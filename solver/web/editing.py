"""An edit in the form changes only what was edited, and going there and back undoes it.

So no value is made up, and none is dropped: one that does not apply is set aside until it does.
"""

from collections.abc import Mapping

from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.files.text import squashed
from tourwright.solver.formats.instances.fields import ALL_KEYS, KEYS
from tourwright.solver.formats.yaml_tree import Node
from tourwright.solver.web.document import Document, is_null, node_of
from tourwright.solver.web.expressions import (
    AIMS,
    EXPRESSION_KEYS,
    measure_of,
    source_of,
    typed_expressions,
)
from tourwright.solver.web.shapes import HEXAGONAL, OUTLINES, SHAPES, has_graph, reshape, size_of

_NOT_FOR_BOUNCES = {"piece", "wrap", "holes"}
_NEED_COORDINATES = {"grid", "marks", "lengths", "symmetry", "uncrossed", "rapidly_filling"}
_NOT_FOR_GRAPHS = _NOT_FOR_BOUNCES | _NEED_COORDINATES
_NOT_FOR_ARCS = {"parity", "visited_neighbours"}
_NO_VALUE = Node("text", "", [])


def keys_taken(entries: Mapping[str, Node]) -> list[str]:
    """Those that apply to this kind of problem, on this kind of board."""
    problem = squashed(entries.get("problem", _NO_VALUE).text)
    refused, shape = set(_NOT_FOR_BOUNCES if problem == "bounce" else ()), size_of(entries).shape
    if has_graph(entries):
        has_arcs = any(squashed(name.text) == "arcs" for name, _ in entries["board"].pairs)
        refused |= _NOT_FOR_GRAPHS | (_NOT_FOR_ARCS if has_arcs else set())
    if shape in HEXAGONAL:
        refused.add("rapidly_filling")
    if shape in OUTLINES:
        refused.add("wrap")
    return [key for key in KEYS.get(problem, KEYS["tour"]) if key not in refused]


def _applying(values: Mapping[str, Node], entries: Mapping[str, Node]) -> list[str]:
    """The keys of those values that apply to this instance. A graph has no turns or crossings."""
    keys, is_graph = [key for key in keys_taken(entries) if key in values], has_graph(entries)
    return [key for key in keys if not (is_graph and measure_of(key, values[key]))]


def edited(text: str, changes: Mapping[str, str | None]) -> str:
    """Each change is a key's value as YAML on one line, or None to remove the key.

    Expressions come as they were typed, and not as YAML. `shape` and `aim` are choices in a menu.
    """
    document = Document(text)
    entries = dict(document.sized if changes.keys() & {"board", "shape"} else document.entries)
    aside = dict(document.aside)
    for key, typed in changes.items():
        if key == "shape" and typed in SHAPES:
            reshape(entries, aside, typed)
        elif key == "aim":
            _aim_at(entries, aside, typed or "")
        elif key not in ALL_KEYS.values():
            raise InputError(f"{key!r:.40} is not a key of an instance")
        elif typed is not None and (node := _value(key, typed, entries.get(key))):
            entries[key] = node
        else:
            entries.pop(key, None)
    before, now = _applying(entries, document.entries), _applying(entries, entries)
    aside |= {key: entries.pop(key) for key in before if key not in now}
    before, now = _applying(aside, document.entries), _applying(aside, entries)
    for key in now:
        if key not in before and entries.keys().isdisjoint(AIMS if key in AIMS else [key]):
            entries[key] = aside.pop(key)
    return document.rewritten(entries, aside)


def _value(key: str, typed: str, before: Node | None) -> Node | None:
    if key in EXPRESSION_KEYS:
        return typed_expressions(key, typed, before)
    return None if is_null(node := node_of(typed)) else node


def _aim_at(entries: dict[str, Node], aside: dict[str, Node], choice: str) -> None:
    """The choice is a key and a measure, a key alone for an expression, or nothing."""
    for key in AIMS:
        if (old := entries.pop(key, None)) and not measure_of(key, old) and source_of(old):
            aside["objective"] = old
    key, _, measure = choice.partition(" ")
    if key in AIMS:
        entries[key] = node_of(measure) if measure else aside.pop("objective", _NO_VALUE)
