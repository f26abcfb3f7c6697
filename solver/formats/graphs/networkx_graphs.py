"""NetworkX's graphs: a caller's own, and those that it reads from GraphML and GML."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias
from xml.parsers import expat

from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.graph_board import Position
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.graphs.vertices import GraphFile, named_board, position_from

Link: TypeAlias = tuple[Any, Any, bool]  # two vertices, and whether it is an arc

_GML_TOKEN = re.compile(r'"[^"]*"|#.*|\bgraph\s*\[|\bdirected(?=\s+[0-9"])|[\[\]]')
_NAMESPACE = 'xmlns="http://graphml.graphdrawing.org/xmlns"'
_NEEDED = {"node": ("id",), "edge": ("source", "target")}
_DIRECTIONS = ("directed", "undirected")
_IS_ARC = {"true": True, "1": True, "false": False, "0": False}
_LONGEST_CAUSE = 150


def from_networkx(graph: Any) -> GraphFile:
    is_directed = graph.is_directed()
    return _mixed(graph, ((a, b, is_directed) for a, b in graph.edges()), is_directed)


def _mixed(
    graph: Any, links: Iterable[Link], is_directed: bool, names: Mapping[Any, str] | None = None
) -> GraphFile:
    """A file may mix edges and arcs, which no graph of NetworkX's does."""
    edges, arcs = list[tuple[Any, Any]](), list[tuple[Any, Any]]()
    for a, b, is_arc in links:
        (arcs if is_arc else edges).append((a, b))
    positions = {node: at for node, data in graph.nodes(data=True) if (at := _position(data))}
    names = names or {node: str(node) for node in graph}
    return GraphFile(named_board(names, edges, positions, arcs if arcs or is_directed else None))


def _position(data: Mapping[str, Any]) -> Position | None:
    """As NetworkX, Graphviz, Gephi, igraph or yEd keeps it."""
    if (at := data.get("pos")) is not None:
        return position_from(re.findall(r"[^\s,!\"()\[\]]+", at) if isinstance(at, str) else at)
    holder = data["graphics"] if isinstance(data.get("graphics"), Mapping) else data
    return position_from([holder.get("x"), holder.get("y")])


@contextmanager
def parsing(format_name: str) -> Iterator[None]:
    """The libraries meet a bad file with errors of every kind."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        cause = " ".join(str(error).split())
        if len(cause) > _LONGEST_CAUSE:  # its end has the line
            cause = f"{cause[: _LONGEST_CAUSE - 50]} ... {cause[-45:]}"
        if isinstance(error, KeyError):
            cause = f"{cause} is not known"
        raise InputError(f"not valid {format_name}: {cause}") from None


def read_graphml(text: str) -> Iterator[GraphFile]:
    from networkx.readwrite.graphml import GraphMLReader

    text = re.sub(
        r"<graphml(?=[\s>])(?![^<>]*\sxmlns\s*=)", f"<graphml {_NAMESPACE}", text, count=1
    )

    class Reader(GraphMLReader):  # type: ignore[misc]
        def add_edge(self, graph: Any, edge: Any, keys: Any) -> None:
            """NetworkX's own refuses an edge whose direction is not the default."""
            a, b = edge.get("source"), edge.get("target")
            is_arc = _IS_ARC.get(edge.get("directed"), graph.is_directed())
            graph.add_edge(a, b, link=(a, b, is_arc))

    with parsing("GraphML"):
        _require_plain_xml(text := text.lstrip())
        graphs = list(Reader(force_multigraph=True)(string=text))
    if not graphs:
        raise InputError("this XML holds no <graph> of GraphML")
    for graph in graphs:
        yield _mixed(graph, (link for *_, link in graph.edges(data="link")), graph.is_directed())


def _require_plain_xml(text: str) -> None:
    """Refuses what would swell in memory, and what NetworkX would pass over in silence."""
    parser, open_tags = expat.ParserCreate(), list[str]()

    def opened(name: str, attributes: dict[str, str]) -> None:
        tag, line = name.rpartition(":")[2], parser.CurrentLineNumber
        limits.NESTING.enforce(len(open_tags))
        if "data" not in open_tags:
            if tag == "graph" and "graph" in open_tags:
                raise BadLine(line, "a graph within a node or an edge is not read; ungroup it")
            if tag in _NEEDED and open_tags[-1:] != ["graph"]:
                raise BadLine(line, f"this <{tag}> is not directly within a <graph>")
            if tag == "graph" and attributes.get("edgedefault", "directed") not in _DIRECTIONS:
                raise BadLine(line, "the edgedefault is neither 'directed' nor 'undirected'")
            if tag == "edge" and attributes.get("directed", "true") not in _IS_ARC:
                raise BadLine(line, "this edge's 'directed' is neither 'true' nor 'false'")
            for needed in _NEEDED.get(tag, ()):
                if needed not in attributes:
                    raise BadLine(line, f"this <{tag}> has no '{needed}'")
        open_tags.append(tag)

    def declared(*_: object) -> None:
        raise BadLine(parser.CurrentLineNumber, "XML entities are not read; remove the DOCTYPE")

    parser.StartElementHandler, parser.EntityDeclHandler = opened, declared
    parser.EndElementHandler = lambda name: open_tags.pop()
    parser.Parse(text, True)


def read_gml(text: str) -> Iterator[GraphFile]:
    """Vertices are named by their labels if each has one of its own, and otherwise by their ids."""
    import networkx

    with parsing("GML"):
        graph = networkx.parse_gml(_as_a_multigraph(text), label=None)
    labels = {node: str(label).strip() for node, label in graph.nodes(data="label", default="")}
    are_names = len({label for label in labels.values() if label}) == len(graph)
    default = graph.graph.get("default_directed", 0)
    said = list(graph.edges(data="directed", default=default))  # Gephi marks each edge
    if any(word not in (0, 1) for word in (default, *(word for *_, word in said))):
        raise InputError("not valid GML: 'directed' is 0 or 1")
    yield _mixed(graph, said, bool(default), labels if are_names else None)


def _as_a_multigraph(text: str) -> str:
    """NetworkX refuses a repeated edge unless the file announces it, which few programs do.

    Only a directed one keeps the order of each edge's ends, so the file's own word is set aside.
    """
    depth = 0

    def announced(token: re.Match[str]) -> str:
        nonlocal depth
        if token[0][0] in '"#':
            return token[0]
        if token[0] == "directed":
            return "default_directed" if depth == 1 else token[0]
        limits.NESTING.enforce(depth := depth + (-1 if token[0] == "]" else 1))
        is_graph = depth == 1 and token[0][0] == "g"
        return f"{token[0]} multigraph 1 directed 1 " if is_graph else token[0]

    return _GML_TOKEN.sub(announced, text)
