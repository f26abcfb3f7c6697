"""nauty's graph6, sparse6 and digraph6: a graph on each line, and any number of lines."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TextIO

import numpy as np

from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints
from tourwright.models.problem.notation import counted
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import quoted, tidied
from tourwright.solver.formats.graphs.vertices import GraphFile, board_of

_LINE = re.compile(r"(?:>>(?:graph|sparse|digraph)6<<)?([:;&]?)([?-~]*)")
_REMARKS = ("#", ">A ", ">Z ")  # the last two are geng's, on its standard error
_BITS_SET = bytes(max(code - 63, 0).bit_count() for code in range(256))


def begins_as_graph6(text: str) -> bool:
    """Of instances, only JSON has such a first line: a brace."""
    line = re.split("[\r\n]", text.lstrip("\ufeff \t\r\n"), maxsplit=1)[0].strip()
    return line not in ("", "{") and bool(_LINE.fullmatch(line) or line.startswith(">A "))


def read_graph6(file: TextIO) -> Iterator[GraphFile]:
    """Each graph as soon as its line has come."""
    lines, since_a_graph = iter(partial(file.readline, limits.GRAPH_BYTES.most + 1), ""), 0
    for number, written in enumerate(lines, 1):
        # A blank line counts for more, so that a zipped file of nothing else is soon refused.
        limits.GRAPH_BYTES.enforce(since_a_graph := since_a_graph + max(len(written), 100))
        line = written.strip()
        if not (line.isascii() and line.isprintable()):
            line = tidied(line).strip()
        if not line or line.startswith(_REMARKS):
            continue
        if not (match := _LINE.fullmatch(line)):
            raise BadLine(number, f"{quoted(line)} is neither graph6 nor sparse6")
        if any(match.groups()):
            yield _graph(number, *match.groups())
            since_a_graph = 0


def _graph(line: int, mark: str, code: str) -> GraphFile:
    import networkx
    from networkx.readwrite.graph6 import data_to_n

    if mark == ";":
        raise BadLine(line, "incremental sparse6 is not read; convert it with nauty's copyg")
    head = [byte - 63 for byte in code[:8].encode()]
    try:
        size, rest = data_to_n(head)
    except IndexError:
        raise BadLine(line, "the line is cut short within its number of vertices") from None
    if not size:
        raise BadLine(line, "the graph has no vertex")
    limits.VERTICES.enforce(size, f"line {line} has {size:,}")
    body = code[len(head) - len(rest) :].encode()
    if mark == ":":  # each entry of sparse6 is an edge, or else goes on to a later vertex
        limits.EDGE_LINES.enforce(6 * len(body) // (max(size - 1, 1).bit_length() + 1) - size)
        graph = networkx.from_sparse6_bytes(f":{code}".encode())
    else:
        name, bits = ("digraph6", size * size) if mark else ("graph6", size * (size - 1) // 2)
        if len(body) != (needed := (bits + 5) // 6):
            cause = f"{name} has {counted(needed, 'character')} for the edges of {size:,} vertices"
            raise BadLine(line, f"{cause}, and {quoted(code)} has {len(body):,}")
        limits.EDGE_LINES.enforce(sum(body.translate(_BITS_SET)))
        if mark:
            return GraphFile(board_of(range(size), [], {}, _arcs(body, size)), line=mark + code)
        graph = networkx.from_graph6_bytes(code.encode())
    return GraphFile(board_of(range(size), list(graph.edges()), {}), line=mark + code)


def _arcs(body: bytes, size: int) -> Ints:
    """NetworkX has no digraph6. It is the matrix row by row, six entries to a character."""
    entries = np.unpackbits((np.frombuffer(body, np.uint8) - 63)[:, None], axis=1)[:, 2:]
    return np.argwhere(entries.ravel()[: size * size].reshape(size, size))
