"""The marks that Make a puzzle added to an instance. The next puzzle has others in their place.

They are listed in a comment, which outlives a reload, a copied link and any other edit.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tourwright.models.problem.notation import counted
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats.instances.instance_text import as_yaml
from tourwright.solver.formats.yaml_tree import Node
from tourwright.solver.web.document import Document, node_of, one_line

_NOTE = re.compile(r"^# added with seed (\d{1,18}): (.*)\n?", re.MULTILINE)
_NOUNS = {
    "clues": "clue",
    "waypoints": "waypoint",
    "required_moves": "required move",
    "forbidden_moves": "forbidden move",
}
_ENDS = ("start", "end")
_KEYS = (*_NOUNS, *_ENDS)


def _marks(key: str, node: Node) -> list[list[Node]]:
    if key in _ENDS or node.kind == "text":
        return [[node]]
    if node.kind == "mapping":
        return [list(pair) for pair in node.pairs]
    return [[item] for item in node.items]


def _without(entries: Mapping[str, Node], unwanted: Mapping[str, Node]) -> dict[str, Node]:
    left = dict(entries)
    for key in entries.keys() & unwanted.keys() & set(_KEYS):
        texts = {tuple(map(one_line, mark)) for mark in _marks(key, unwanted[key])}
        marks = _marks(key, entries[key])
        kept = [mark for mark in marks if tuple(map(one_line, mark)) not in texts]
        if not kept:
            del left[key]
        elif len(kept) < len(marks):
            left[key] = replace(entries[key], items=[node for mark in kept for node in mark])
    return left


def _noted(text: str) -> dict[str, Node]:
    note = _NOTE.search(text)
    added = node_of(note[2]) if note else Node("mapping", "", [])
    return {key.text: marks for key, marks in added.pairs} if added.kind == "mapping" else {}


def without_added_marks(text: str) -> str:
    if not _NOTE.search(text):
        return text
    document = Document(_NOTE.sub("", text))
    return document.rewritten(_without(document.entries, _noted(text)), document.aside)


def puzzle_text(blank_text: str, blank: Problem, puzzle: Problem, seed: int) -> str:
    """With the blank's comments, and the note of what was added."""
    written = as_yaml(puzzle) + "\n"
    added = _without(Document(written).entries, Document(as_yaml(blank)).entries)
    listed = ", ".join(f"{key}: {one_line(added[key])}" for key in _KEYS if key in added)
    note = f"# added with seed {seed}: {{{listed}}}\n" if listed else ""
    return Document(blank_text).around(written + note)


def added_marks_view(text: str, entries: Mapping[str, Node]) -> dict[str, Any]:
    """The last puzzle's seed, and in words what the next will do with the marks that are there."""
    own = _without(entries, _noted(text))
    kept, replaced = [], []
    for key, noun in _NOUNS.items():
        every, mine = (len(_marks(key, each[key])) if key in each else 0 for each in (entries, own))
        kept += [counted(mine, noun)] if mine else []
        replaced += [counted(every - mine, noun)] if every > mine else []
    parts = [f"keeps your {' and '.join(kept)}"] if kept else []
    parts += [f"replaces the last one's {' and '.join(replaced)}"] if replaced else []
    note = _NOTE.search(text)
    return {
        "puzzle_seed": note and int(note[1]),
        "next_puzzle": f"A new puzzle {', and '.join(parts)}." if parts else "",
    }
