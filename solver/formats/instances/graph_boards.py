"""A board that is a graph: `{graph: FILE}`, or `{edges: [...]}` with perhaps its `vertices`."""

from pathlib import Path

from tourwright.models.problem import limits
from tourwright.models.problem.graph_board import GraphBoard, Label
from tourwright.solver.formats import values
from tourwright.solver.formats.graphs.graph_files import GraphFile, read_graph
from tourwright.solver.formats.yaml_tree import Mistake, Node

_FORMS = "write {graph: FILE} or {edges: [[1, 2], [2, 3]]}"


def graph_in(node: Node, folder: Path | None) -> GraphFile:
    """A file's name is relative to the folder. Without a folder, no file is opened."""
    parts = {values.choice(key, ("graph", "edges", "vertices")): value for key, value in node.pairs}
    if len(parts) < len(node.pairs):
        raise Mistake(node.line, "a key is repeated; keep one")
    if parts.keys() == {"graph"}:
        return _from_file(parts["graph"], folder)
    if "graph" in parts or "edges" not in parts:
        raise Mistake(node.line, f"this mapping is not a board; {_FORMS}")
    return GraphFile(_in_place(parts["edges"], parts.get("vertices")), [])


def _from_file(node: Node, folder: Path | None) -> GraphFile:
    if not values.text(node, "the name of a file"):
        raise Mistake(node.line, f"the file's name is missing; {_FORMS}")
    if folder is None:
        advice = "state the graph in place, as {edges: [[1, 2], [2, 3]]}"
        raise Mistake(node.line, f"no file is read for this instance; {advice}")
    return read_graph(folder / node.text)


def _in_place(edges: Node, vertices: Node | None) -> GraphBoard:
    pairs = values.items(edges, "edges such as [[1, 2], [2, 3]]")
    for pair in pairs:
        if pair.kind != "list" or len(pair.items) != 2:
            raise Mistake(pair.line, "an edge is a list of two vertices, such as [1, 2]")
    ends = [end for pair in pairs for end in pair.items]
    named = list(map(values.label, ends))
    labels = set(named) if vertices is None else _vertices(vertices)
    if not labels:
        raise Mistake(edges.line, "the graph has no vertex; list an edge, or add 'vertices: 1'")
    limits.VERTICES.enforce(len(labels))
    ordered = sorted(labels, key=lambda label: (isinstance(label, str), label))
    places = {label: place for place, label in enumerate(ordered)}
    for end, label in zip(ends, named, strict=True):
        if label not in places:
            raise Mistake(end.line, f"{values.shown(end)} is not among the 'vertices'")
    return GraphBoard(ordered, [places[label] for label in named])


def _vertices(node: Node) -> set[Label]:
    """A list of them, or how many there are from 1 up."""
    if node.kind == "list":
        return set(map(values.label, node.items))
    size = values.whole(node, least=1)
    limits.VERTICES.enforce(size)
    return set(range(1, size + 1))
