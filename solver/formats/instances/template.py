"""An instance in which a search fills in the board, or one square."""

import os
import pathlib
from collections.abc import Mapping
from dataclasses import dataclass, replace

from tourwright.models.problem.board import Board
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.hex_board import Outline
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats import yaml_tree
from tourwright.solver.formats.files.text import FilePath, squashed
from tourwright.solver.formats.graphs.graph_files import is_graph_file
from tourwright.solver.formats.graphs.vertices import GraphFile
from tourwright.solver.formats.instances import boards
from tourwright.solver.formats.instances.fields import Fields
from tourwright.solver.formats.instances.graph_boards import file_named_in
from tourwright.solver.formats.instances.instance import (
    Instance,
    board_with_rules,
    folder_of,
    is_graph,
    parsed,
    parsed_text,
    problem_of,
)
from tourwright.solver.formats.instances.instance_text import keys_of
from tourwright.solver.formats.yaml_tree import Node

_HAMILTONIAN = {"problem": "tour", "closed": True}


def _option(key: str, text: str) -> object:
    def plain(node: Node) -> Node:  # its line is not one of the file's
        return replace(node, line=0, items=list(map(plain, node.items)))

    try:
        node = yaml_tree.parse([text]) if text.lstrip().startswith(("[", "{")) else None
    except InputError as error:
        raise InputError(f"--{key}: {error}") from None
    return plain(node) if node else text


@dataclass(frozen=True)
class Template:
    """It is read again for each board, since a name such as a1 depends on the number of rows."""

    root: Node
    label: str
    lines: list[str]
    folder: pathlib.Path

    @classmethod
    def read(cls, instance: Instance) -> "Template":
        if isinstance(instance, str | os.PathLike) and is_graph_file(instance):
            keys = {**_HAMILTONIAN, "board": {"graph": os.fspath(instance)}}
            return cls(yaml_tree.from_python(keys), "", [], pathlib.Path())
        if yaml_tree.is_networkx_graph(instance):
            instance = {**_HAMILTONIAN, "board": instance}
        source = keys_of(instance) if isinstance(instance, Problem) else instance
        return cls._of(*parsed(source), folder_of(source))

    @classmethod
    def from_text(cls, text: str, label: str, folder: pathlib.Path) -> "Template":
        root, lines = parsed_text(text, label)
        return cls._of(root, label, lines, folder)

    @classmethod
    def _of(
        cls, root: Node | None, label: str, lines: list[str], folder: pathlib.Path
    ) -> "Template":
        Fields(root, label)  # it refuses all but a mapping of known keys
        assert root
        return cls(root, label, lines, folder)

    @property
    def fields(self) -> Fields:
        return Fields(self.root, self.label, self.folder)

    def with_keys(self, keys: Mapping[str, object]) -> "Template":
        kept = (pair for pair in self.root.pairs if squashed(pair[0].text) not in keys)
        items = [*(node for pair in kept for node in pair), *yaml_tree.from_python(keys).items]
        return replace(self, root=replace(self.root, items=items))

    def with_options(self, options: Mapping[str, str]) -> "Template":
        """As `with_keys`, for text that may be a list or a mapping in YAML."""
        # A graph file that an option names is not sought beside the instance.
        here = replace(self, folder=pathlib.Path()) if "board" in options else self
        return here.with_keys({key: _option(key, text) for key, text in options.items()})

    def graph_file(self) -> FilePath | None:
        """The one that its board names, if any."""
        fields = self.fields
        if not is_graph(fields):
            return None
        return fields.get("board", lambda node: file_named_in(node, self.folder))

    def with_graph(self, graph: GraphFile) -> "Template":
        """In place of the file that it names."""
        board = self.fields.need("board", lambda node: node, "")
        others = {key.text: value for key, value in board.pairs if squashed(key.text) != "graph"}
        return self.with_keys({"board": {"graph": Node("graph", "", [], graph=graph), **others}})

    @property
    def outline(self) -> Outline | None:
        """The shape that its board is said to have, at whatever side."""
        fields = self.fields
        has_one = fields.get("board", boards.has_an_outline)
        return fields.get("board", boards.outline) if has_one else None

    def resized(self, sides: tuple[int, ...]) -> "Template":
        outline = self.outline
        return self.with_keys({"board": {outline: sides[0]} if outline else sides})

    def own_sides(self, advice: str) -> tuple[int, ...] | None:
        """Those of a board that can be resized, if it states one."""
        fields = self.fields
        if "board" not in fields:
            return None
        sides = None if "marks" in fields else fields.get("board", boards.sides)
        if sides is None:
            kind = "a graph" if is_graph(fields) else "a drawing"
            fields.refuse("board", f"{kind} cannot be resized; remove it, or {advice}")
        return sides

    def board(self) -> Board:
        return board_with_rules(self.fields, self.lines).board

    def problem(self) -> Problem:
        return problem_of(self.fields, self.lines)
