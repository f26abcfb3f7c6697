"""A board that is a graph: `{graph: FILE}`, or its `edges` or `arcs`; and perhaps `positions`."""

from dataclasses import replace
from pathlib import Path

from tourwright.models.problem import limits
from tourwright.models.problem.board import Label
from tourwright.models.problem.graph_board import GraphBoard, Position
from tourwright.solver.formats import values
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.graphs.graph_files import read_graph
from tourwright.solver.formats.graphs.networkx_graphs import from_networkx
from tourwright.solver.formats.graphs.vertices import (
    GraphFile,
    board_of,
    position_from,
    sorted_labels,
)
from tourwright.solver.formats.yaml_tree import Node

_FORMS = "write {graph: FILE}, {edges: [[1, 2], [2, 3]]}, {arcs: [[1, 2]]} or {hexagon: 3}"
_KEYS = ("graph", "edges", "arcs", "vertices", "positions", "hexagon", "triangle")


def graph_in(node: Node, folder: Path | None) -> GraphFile:
    """A file's name is relative to the folder. Without a folder, no file is opened."""
    parts = _parts(node)
    if path := file_named_in(node, folder):
        graph = read_graph(path)
    elif "graph" in parts:
        given = parts["graph"].graph
        graph = given if isinstance(given, GraphFile) else from_networkx(given)
    else:
        graph = GraphFile(_in_place(parts))
    if "positions" not in parts:
        return graph
    board = graph.board
    positions = {**board.positions, **_positions(parts["positions"], board)}
    return replace(graph, board=type(board)(board.labels, board.pairs, positions))


def _parts(node: Node) -> dict[str, Node]:
    if node.kind == "graph":
        return {"graph": node}
    parts = {values.choice(key, _KEYS): value for key, value in node.pairs}
    if len(parts) < len(node.pairs):
        raise BadLine(node.line, "a key is repeated; keep one")
    keys = parts.keys() - {"positions"}
    if keys != {"graph"} and keys - {"vertices"} not in ({"edges"}, {"arcs"}, {"edges", "arcs"}):
        raise BadLine(node.line, f"this mapping is not a board; {_FORMS}")
    return parts


def file_named_in(board: Node, folder: Path | None) -> FilePath | None:
    node = _parts(board).get("graph")
    if node is None or node.kind == "graph":
        return None
    if not values.text(node, "the name of a file"):
        raise BadLine(node.line, f"the file's name is missing; {_FORMS}")
    if folder is None:
        advice = "state the graph in place, as {edges: [[1, 2], [2, 3]]}"
        raise BadLine(node.line, f"no file is read for this instance; {advice}")
    return "-" if node.text == "-" else folder / node.text


def _positions(node: Node, board: GraphBoard) -> dict[int, Position]:
    if node.kind != "mapping":
        raise BadLine(node.line, "the positions are vertices with x and y, such as {1: [0, 0.5]}")
    positions = {}
    for vertex, at in node.pairs:
        (place,), wanted = values.vertex(vertex, board), "x and y, such as [0, 0.5]"
        coordinates = [values.text(item, wanted) for item in values.items(at, wanted)]
        if place in positions:
            raise BadLine(vertex.line, f"{values.shown(vertex)} has two positions; keep one")
        if len(coordinates) != 2 or not (position := position_from(coordinates)):
            cause = f"the position of {values.shown(vertex)} is not two numbers"
            raise BadLine(at.line, f"{cause}; write {wanted}")
        positions[place] = position
    return positions


def _in_place(parts: dict[str, Node]) -> GraphBoard:
    edges, arcs = _pairs(parts.get("edges"), "edge"), _pairs(parts.get("arcs"), "arc")
    is_directed, vertices = "arcs" in parts, parts.get("vertices")
    ends = [end for pair in (*edges, *arcs) for end in pair]
    named = list(map(values.label, ends))
    labels = set(named) if vertices is None else _vertices(vertices)
    if not labels:
        line = parts["arcs" if is_directed else "edges"].line
        raise BadLine(line, "the graph has no vertex; list an edge, or add 'vertices: 1'")
    limits.VERTICES.enforce(len(labels))
    ordered = sorted_labels(labels)
    places = {label: place for place, label in enumerate(ordered)}
    for end, label in zip(ends, named, strict=True):
        if label not in places:
            raise BadLine(end.line, f"{values.shown(end)} is not among the 'vertices'")
    placed, split = [places[label] for label in named], 2 * len(edges)
    return board_of(ordered, placed[:split], {}, placed[split:] if is_directed else None)


def _pairs(node: Node | None, noun: str) -> list[list[Node]]:
    pairs = values.items(node, f"{noun}s such as [[1, 2], [2, 3]]") if node else []
    for pair in pairs:
        if pair.kind != "list" or len(pair.items) != 2:
            raise BadLine(pair.line, f"an {noun} is a list of two vertices, such as [1, 2]")
    return [pair.items for pair in pairs]


def _vertices(node: Node) -> set[Label]:
    """A list of them, or how many there are from 1 up."""
    if node.kind == "list":
        return set(map(values.label, node.items))
    size = values.whole(node, least=1)
    limits.VERTICES.enforce(size)
    return set(range(1, size + 1))
