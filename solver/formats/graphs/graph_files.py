"""A file of graphs, gzipped or not: which format it has, and which reader takes it."""

import gzip
import io
import json
import os
import re
import sys
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import islice
from typing import Any, TypeAlias

from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.bad_lines import located
from tourwright.solver.formats.files.run_files import claim_input
from tourwright.solver.formats.files.text import FilePath, decoded, label_of, unreadable
from tourwright.solver.formats.graphs.graph6 import begins_as_graph6, read_graph6
from tourwright.solver.formats.graphs.vertices import GraphFile

Reader: TypeAlias = Callable[[str], Iterator[GraphFile]]


def _reader(format_name: str) -> Reader:
    """They are imported here, since every instance file is tested for being a graph."""
    from tourwright.solver.formats.graphs.dimacs_tsplib import read_dimacs_or_tsplib
    from tourwright.solver.formats.graphs.dot import read_dot
    from tourwright.solver.formats.graphs.networkx_graphs import read_gml, read_graphml
    from tourwright.solver.formats.graphs.tables import read_table

    readers: dict[str, Reader] = {
        "dimacs or tsplib": read_dimacs_or_tsplib,
        "dot": read_dot,
        "edge list": lambda text: iter([read_table(text, may_be_a_matrix=False)]),
        "table": lambda text: iter([read_table(text, may_be_a_matrix=True)]),
        "graphml": read_graphml,
        "gml": read_gml,
    }
    return readers[format_name]


TABLES = (".csv", ".tsv")
_GRAPH6 = (".g6", ".s6", ".d6", ".graph6", ".sparse6", ".digraph6")
_BY_SUFFIX = {
    **dict.fromkeys((".hcp", ".col"), "dimacs or tsplib"),
    **dict.fromkeys((".dot", ".gv"), "dot"),
    **dict.fromkeys((".edges", ".edgelist"), "edge list"),
    **dict.fromkeys(TABLES, "table"),
    ".graphml": "graphml",
    ".gml": "gml",
}
_REMARKS = r"(?:\s++|(?://|#)[^\n]*+|/\*(?s:.*?)\*/)*+"
_BY_CONTENT = {
    r"\A\s*+<(?:\?xml|!|graphml)": "graphml",
    rf"(?i)\A{_REMARKS}(?:strict\s+)?(?:di)?graph(?:\s+(?:\w+|\"[^\"]*\"))?\s*+\{{": "dot",
    rf"\A(?:{_REMARKS}[A-Za-z]+[ \t]+(?:\"[^\"]*\"|[0-9.]+))*+{_REMARKS}graph\s*+\[": "gml",
    r"(?im)^(?:p[ \t]+(?:[a-z]+[ \t]+)?[0-9]+[ \t]+[0-9]+|EDGE_DATA_SECTION)[ \t]*$": (
        "dimacs or tsplib"
    ),
}
# A file that has lost its header must not be taken for an edge list.
_DIMACS_OR_TSPLIB_LINE = re.compile(r"(?im)^[ \t]*+(?:[ep] \w+ [0-9]+|DIMENSION *:|EDGE_DATA_)")
_GZIP_MARK = b"\x1f\x8b"
_HEAD = 200  # bytes that tell graph6


def _suffix(path: FilePath) -> str:
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]


def has_a_graph_suffix(path: FilePath) -> bool:
    return _suffix(path) in (*_GRAPH6, *_BY_SUFFIX)


def is_graph_file(path: FilePath) -> bool:
    """By its name; or by its first line, if it is graph6, which nauty's users save as anything."""
    if has_a_graph_suffix(path):
        return True
    if path == "-" or (os.path.isfile(path) and _suffix(path) not in (".yaml", ".yml", ".json")):
        with suppress(OSError, EOFError, zlib.error), ExitStack() as stack:
            return _is_graph6(_head(_opened(path, stack, only_peeks=True)))
    return False


def looks_like_a_graph(text: str) -> bool:
    return any(re.search(pattern, text) for pattern in _BY_CONTENT)


def read_graph(path: FilePath, if_several: str = "use 'search' to ask of each") -> GraphFile:
    with closing(graphs_in(path)) as graphs:
        first, *others = islice(graphs, 2)
    if others:
        cause = f"there are several graphs here; {if_several}"
        raise located(InputError(cause), label_of(path))
    return first


def graphs_in(path: FilePath) -> Generator[GraphFile, None, None]:
    """At least one. A pipe of graph6 is read no further than is asked for."""
    label, is_empty = label_of(path), True
    try:
        with ExitStack() as stack:
            file = _opened(path, stack)
            claim_input(path)
            for graph in _graphs(file, _suffix(path), stack):
                is_empty = False
                yield graph
    except InputError as error:
        raise located(error, label) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{label}: the gzip file is damaged or cut short ({error})") from None
    except (OSError, ValueError) as error:
        raise unreadable(label, error) from None
    if is_empty:
        raise located(InputError("the file is empty"), label)


def _opened(path: FilePath, stack: ExitStack, only_peeks: bool = False) -> Any:
    """A peek takes nothing from standard input."""
    file: Any
    if path != "-":
        file = stack.enter_context(open(path, "rb"))  # noqa: SIM115
    else:
        file = sys.stdin.buffer if sys.stdin else io.BufferedReader(io.BytesIO())
    if file.peek(2).startswith(_GZIP_MARK) and not (only_peeks and path == "-"):
        return stack.enter_context(gzip.GzipFile(fileobj=file))
    return file


def _head(file: Any) -> str:
    data = bytes(file.peek(_HEAD)[:_HEAD])
    return data.decode(json.detect_encoding(data), "replace")


def _graphs(file: Any, suffix: str, stack: ExitStack) -> Iterator[GraphFile]:
    if suffix in _GRAPH6 or (suffix not in _BY_SUFFIX and _is_graph6(_head(file))):
        lines = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace")
        stack.callback(lines.detach)  # or it would close standard input
        return read_graph6(lines)
    limits.GRAPH_BYTES.enforce(len(data := file.read(limits.GRAPH_BYTES.most + 1)))
    text = decoded(data)
    if not text.strip():
        return iter(())
    recognised = (reader for pattern, reader in _BY_CONTENT.items() if re.search(pattern, text))
    unnamed = "dimacs or tsplib" if _DIMACS_OR_TSPLIB_LINE.search(text) else "table"
    return _reader(next(recognised, _BY_SUFFIX.get(suffix, unnamed)))(text)


def _is_graph6(head: str) -> bool:
    """Other formats may begin with a word too, but soon have a digit or a space."""
    return begins_as_graph6(head) and (head[:1] == ">" or not re.search(r"[0-9,\"]|\S \S", head))
