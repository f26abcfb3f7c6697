"""Graphs in TSPLIB's HCP format and in DIMACS's edge format.

A file that was cut short would give a wrong answer, so each must agree with its own header.
"""

import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import TypeAlias

import numpy as np

from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints, Label
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.graph_board import Position
from tourwright.models.problem.notation import counted
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import quoted
from tourwright.solver.formats.graphs.vertices import (
    GraphFile,
    board_of,
    number_or_label,
    position_from,
)

NumberedLine: TypeAlias = tuple[int, str]  # its number, from 1, and its text
Point: TypeAlias = tuple[int, str, list[str]]  # a line's number, its vertex and its coordinates

_KEYWORD = re.compile(r"([A-Za-z_]+)\s*(?::\s*)?(.*)")
_FIXED = ("FIXED_EDGES", "FIXED_EDGES_SECTION")
_COORDINATES = ("NODE_COORD_SECTION", "DISPLAY_DATA_SECTION")  # the second is the one for drawing
_OTHER_SECTIONS = ("DEPOT_SECTION", "DEMAND_SECTION", "TOUR_SECTION", "EDGE_WEIGHT_SECTION")
_ADJACENCY = "for adjacency lists write 'EDGE_DATA_FORMAT : ADJ_LIST'"
_DIMACS_LINES = "a DIMACS graph has one line 'p edge VERTICES EDGES', then lines such as 'e 1 2'"


def read_dimacs_or_tsplib(text: str) -> Iterator[GraphFile]:
    stripped = ((number, line.strip()) for number, line in enumerate(io.StringIO(text), 1))
    lines = ((number, line) for number, line in stripped if line and line[0] not in "#%")
    if first := next(lines, None):
        is_tsplib = re.match(r"(?i)(name|type|comment|dimension|edge_\w+)\b", first[1])
        yield (_tsplib if is_tsplib else _dimacs)(chain([first], lines))


class _Ends:
    """The vertices that a file's edges name, two by two, each kept as a code for its word."""

    def __init__(self) -> None:
        self._codes: list[int] = []
        self._code_of: dict[str, int] = {}
        self._first_lines: list[int] = []

    def __len__(self) -> int:
        return len(self._codes) // 2

    def add(self, line: int, *words: str) -> None:
        for word in words:
            if word not in self._code_of:
                self._code_of[word] = len(self._first_lines)
                self._first_lines.append(line)
                limits.VERTICES.enforce(len(self._first_lines))
            self._codes.append(self._code_of[word])
        limits.EDGE_LINES.enforce(len(self))

    def placed(self, size: int) -> tuple[list[Label], Ints]:
        """The labels of so many vertices, and each edge as two places among them."""
        named = [number_or_label(word) for word in self._code_of]
        is_worded = bool(named) and all(isinstance(label, str) for label in named)
        labels = self._words(set(named), size) if is_worded else self._numbers(named, size)
        places = {label: place for place, label in enumerate(labels)}
        place_of_code = np.array([places[label] for label in named], int)
        return labels, place_of_code[self._codes].reshape(-1, 2)

    def _words(self, words: set[Label], size: int) -> list[Label]:
        if len(words) != size:
            named = f"the edges name {len(words):,} by words"
            raise InputError(f"the header says {size:,} vertices, but {named}; make them agree")
        return sorted(words)

    def _numbers(self, named: list[Label], size: int) -> list[Label]:
        first = 0 if 0 in named else 1
        for label, line in zip(named, self._first_lines, strict=True):
            if isinstance(label, str):
                raise BadLine(line, f"{quoted(label)} is not a number, as other vertices are")
            if not first <= label < first + size:
                span = f"the header says {size:,}, so they run from {first} to {first + size - 1}"
                raise BadLine(line, f"there is no vertex {label}; {span}")
        return [*range(first, first + size)]


def _count(line: int, word: str, noun: str) -> int:
    count = number_or_label(word)
    if isinstance(count, str) or count < 0:
        raise BadLine(line, f"{quoted(word)} is not a number of {noun}")
    return count


def _size(line: int, word: str) -> int:
    size = _count(line, word, "vertices")
    if not size:
        raise BadLine(line, "the graph has no vertex")
    limits.VERTICES.enforce(size)
    return size


def _positions(points: list[Point], labels: list[Label]) -> dict[int, Position]:
    named = [number_or_label(word) for _, word, _ in points]
    places = {label: place for place, label in enumerate(labels)}
    for first in (0, 1):  # some files count these lines from 0, and their edges from 1
        if set(named) == set(run := range(first, first + len(labels))):
            places = {label: place for place, label in enumerate(run)}
    positions = {}
    for label, (number, word, coordinates) in zip(named, points, strict=True):
        if label not in places:
            raise BadLine(number, f"there is no vertex {quoted(word)} to have these coordinates")
        if places[label] in positions:
            raise BadLine(number, f"an earlier line has the coordinates of {quoted(word)}")
        if not (coordinates and (position := position_from([*coordinates, 0]))):
            raise BadLine(number, f"{quoted(' '.join(coordinates))} is not a pair of coordinates")
        positions[places[label]] = position
    return positions


def _dimacs(lines: Iterator[NumberedLine]) -> GraphFile:
    ends, header, dimension = _Ends(), None, 2
    are_arcs: list[bool] = []
    embedding: list[tuple[int, list[str]]] = []
    for number, line in lines:
        kind, *words = line.split(maxsplit=5)
        kind = kind.lower()
        if kind in ("e", "a") and header and len(words) in (2, 3):  # a third is a weight
            ends.add(number, *words[:2])
            are_arcs.append(kind == "a")
        elif kind == "p" and not header:
            header = _problem_line(number, words)
        elif kind == "d" and header and words:
            dimension = _count(number, words[0], "dimensions")
        elif kind == "v" and header and words:
            embedding.append((number, line.split()[1:]))
            limits.VERTICES.enforce(len(embedding))
        elif not (kind.startswith("c") or (kind in ("n", "x") and header)):  # weights, parameters
            raise BadLine(number, f"{quoted(line)} is not understood here; {_DIMACS_LINES}")
    if header is None:
        raise InputError(f"the header is missing; {_DIMACS_LINES}")
    number, size, promised = header
    labels, edges = ends.placed(size)
    points = [  # a line has its vertex first, or else they come in order
        (line, words[0], words[1:]) if len(words) > dimension else (line, str(place), words)
        for place, (line, words) in enumerate(embedding, int(labels[0] != 0))
    ]
    is_arc = np.array(are_arcs, bool)
    arcs = edges[is_arc] if is_arc.any() else None
    board = board_of(labels, edges[~is_arc], _positions(points, labels), arcs)
    # Published files count their lines, or their distinct edges, or each edge in both directions.
    if promised not in (len(edges), len(board.pairs), len(board.arcs)):
        cause = f"the header says {counted(promised, board.words.move)}"
        cause += f", but the file lists {len(edges):,}"
        raise BadLine(number, f"{cause}; if no line is lost, correct the header")
    return GraphFile(board)


def _problem_line(number: int, words: list[str]) -> tuple[int, int, int]:
    if len(words) == 3 and words[0].lower() in ("edge", "edges", "col", "hcp", "sp", "arc", "arcs"):
        words = words[1:]
    if len(words) != 2:
        raise BadLine(number, f"this is not the header of a graph; {_DIMACS_LINES}")
    return number, _size(number, words[0]), _count(number, words[1], "edges")


def _tsplib(lines: Iterator[NumberedLine]) -> GraphFile:
    """Lines of the form 'KEYWORD : VALUE', and sections of edges in any order."""
    ends, fixed = _Ends(), list[int]()
    size: int | None = None
    layout, has_edges = "EDGE_LIST", False
    points: dict[str, list[Point]] = {section: [] for section in _COORDINATES}
    section = None  # one that runs until the next keyword
    for number, line in lines:
        match = _KEYWORD.fullmatch(line)
        keyword, value = (match[1].upper(), match[2]) if match else ("", "")
        if section and not re.match(r"(?i)eof$|[a-z_]+\s*:|\w+_(section|edges)\b", line):
            if section in points and line != "-1":
                vertex, *coordinates = line.split(maxsplit=4)
                points[section].append((number, vertex, coordinates))
                limits.VERTICES.enforce(len(points[section]))
            continue
        section = keyword if keyword in (*_COORDINATES, *_OTHER_SECTIONS) else None
        if section or keyword in ("DISPLAY_DATA_TYPE", "NODE_COORD_TYPE", "COMMENT"):
            continue
        if keyword in ("EDGE_DATA_SECTION", *_FIXED) and value:
            raise BadLine(number, f"the edges go on the lines after {keyword}")
        if keyword in _FIXED:
            first = len(ends)
            _edge_list(lines, ends)
            fixed += range(first, len(ends))
        elif has_edges:
            if line.upper() not in ("-1", "EOF"):
                cause = f"{quoted(line)} comes after the end of the edges"
                raise BadLine(number, cause if layout == "ADJ_LIST" else f"{cause}; {_ADJACENCY}")
        elif keyword == "EDGE_DATA_SECTION":
            (_adjacency_lists if layout == "ADJ_LIST" else _edge_list)(lines, ends)
            has_edges = True
        elif keyword == "DIMENSION":
            earlier, size = size, _size(number, value)
            if earlier not in (None, size):
                raise BadLine(number, "an earlier line gives another DIMENSION; keep one")
        elif keyword == "EDGE_DATA_FORMAT":
            if (layout := value.upper()) not in ("EDGE_LIST", "ADJ_LIST"):
                raise BadLine(number, f"{quoted(value)} is neither EDGE_LIST nor ADJ_LIST")
        elif keyword == "TYPE" and value.upper() != "HCP":
            raise BadLine(number, f"its type is {quoted(value)}, and only HCP is read")
        elif not keyword:
            raise BadLine(number, f"{quoted(line)} comes before any line 'EDGE_DATA_SECTION'")
    if not has_edges:
        raise InputError("there is no line 'EDGE_DATA_SECTION', so the file lists no edges")
    if size is None:
        raise InputError("the number of vertices is missing; add a line 'DIMENSION : N'")
    labels, edges = ends.placed(size)
    positions = _positions(points[_COORDINATES[1]] or points[_COORDINATES[0]], labels)
    return GraphFile(board_of(labels, edges, positions), edges[fixed].tolist())


def _cut_short() -> InputError:
    return InputError("the edges do not end in -1 or EOF; if no line is lost, add one of those")


def _edge_list(lines: Iterator[NumberedLine], ends: _Ends) -> None:
    for number, line in lines:
        words = line.split()
        is_last = words[-1].upper() in ("-1", "EOF")
        if len(words) - is_last not in (0, 2):
            raise BadLine(number, f"{quoted(line)} is not an edge of two vertices; {_ADJACENCY}")
        ends.add(number, *words[: len(words) - is_last])
        if is_last:
            return
    raise _cut_short()


def _adjacency_lists(lines: Iterator[NumberedLine], ends: _Ends) -> None:
    """Each is a vertex, its neighbours and -1, on any number of lines."""
    vertex = None
    for number, line in lines:
        for word in (match[0] for match in re.finditer(r"\S+", line)):
            if vertex is None and word.upper() in ("-1", "EOF"):
                return
            if word.upper() == "EOF":
                raise BadLine(number, f"the list of vertex {vertex} does not end in -1")
            if word == "-1":
                vertex = None
            else:
                vertex = vertex or word
                ends.add(number, vertex, word)  # first a loop, so a lone vertex is named too
    raise _cut_short()
