"""Edge lists, with or without a header.

NetworkX's `parse_edgelist` knows no quotes and no header, and drops a vertex that stands alone.
"""

import re
from itertools import chain

from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import quoted, squashed
from tourwright.solver.formats.graphs.table_rows import ROWS_SAMPLED, Row, columns_named, is_number
from tourwright.solver.formats.graphs.vertices import GraphFile, label_from, named_board

_WEIGHTS = ("weight", "cost", "length", "distance", "value", "w")
_BOTH_WAYS, _BACKWARDS = ("-", "--", "<->"), ("<-", "<--", "←")
_LINKS = ("->", "-->", "→", *_BOTH_WAYS, *_BACKWARDS)
_LINK_BY_WORD = {
    **dict.fromkeys(("directed", "true", "yes", "1"), "->"),
    **dict.fromkeys(("undirected", "mutual", "false", "no", "0"), "--"),
}
ADD_A_HEADER = "put a header above the edges, with the columns 'source' and 'target'"


def below_a_known_header(rows: list[Row]) -> list[Row] | None:
    """Only a title may be above it. Gephi's column `Type` becomes an arrow between the ends."""
    first = next((i for i, row in enumerate(rows) if len(row.cells) > 1), 0)
    header, body = rows[first], rows[first + 1 :]
    if not (columns := columns_named(header.cells)):
        return None
    ends = {header.cells[column] for column in columns}
    if not header.cells[0] and all(any(r.cells[0] == end for r in body) for end in ends):
        return None  # a matrix, two of whose vertices have such names
    kept, marked = [], _column_of_directions(header, body, columns)
    for row in body:
        if len(row.cells) > len(header.cells):
            cause = f"the row has {len(row.cells):,} columns, and the header {len(header.cells)}"
            raise BadLine(row.line, f"{cause}; head each, and quote a name that has a separator")
        if row.cells != header.cells:  # as where files were joined
            a, b = (row.cells[column] if column < len(row.cells) else "" for column in columns)
            link = _link(row, marked) if marked is not None else None
            kept.append(Row(row.line, (a, link, b) if link else (a, b)))
    return kept


def _column_of_directions(header: Row, body: list[Row], ends: tuple[int, int]) -> int | None:
    marked = (
        column
        for row in (header, *body)
        for column, cell in enumerate(row.cells)
        if column not in ends and cell.lower() == "directed"
    )
    return next(marked, None)


def _link(row: Row, column: int) -> str:
    cell = row.cells[column] if column < len(row.cells) else ""
    if cell.lower() not in _LINK_BY_WORD:
        cause = f"{quoted(cell)} does not say whether this edge is directed"
        raise BadLine(row.line, f"{cause}; write Directed or Undirected")
    return _LINK_BY_WORD[cell.lower()]


def without_another_header(rows: list[Row]) -> list[Row]:
    """Words above numbers are a header. Words that no other row has could be one, or an edge."""
    first, *body = rows
    shown = quoted(" ".join(first.cells[:ROWS_SAMPLED]))
    if len(first.cells) == 1:
        cause = f"{shown} could be a title or a vertex"
        raise BadLine(first.line, f"{cause}; begin a title with '# ', or {ADD_A_HEADER}")
    names = {cell for row in body for cell in _ends(row)}
    are_numbers, is_worded = all(map(is_number, names)), not any(map(is_number, first.cells))
    has_a_weight = len(first.cells) == 3 and squashed(first.cells[2]) in _WEIGHTS
    is_apart = bool(body) and names.isdisjoint(_ends(first))
    is_a_header = has_a_weight or (are_numbers and len(first.cells) == 2)
    if is_apart and is_worded and is_a_header and all(first.cells):
        return _of_known_columns(body)
    rows = _of_known_columns(rows)
    if is_apart and not (are_numbers and all(map(is_number, _ends(first)))):
        raise BadLine(first.line, f"{shown} could be a header or an edge; {ADD_A_HEADER}")
    if first.cells[1:] == (str(len(body)),) and _are_numbered_to(first.cells[0], names):
        cause = f"{shown} could be an edge, or the numbers of vertices and edges"
        raise BadLine(first.line, f"{cause}; remove the numbers, or {ADD_A_HEADER}")
    return rows


def _are_numbered_to(size: str, names: set[str]) -> bool:
    if not all(re.fullmatch("[0-9]{1,9}", name) for name in (size, *names)):
        return False
    return 0 < len(names) <= int(size) and max(map(int, names)) <= int(size)


def _ends(row: Row) -> tuple[str, ...]:
    cells = row.cells
    return (cells[0], cells[2]) if len(cells) == 3 and cells[1] in _LINKS else cells[:2]


def _of_known_columns(rows: list[Row]) -> list[Row]:
    """Each is two vertices, and perhaps a weight."""
    for line, cells in rows:
        if len(cells) > 3 or (len(cells) == 3 and not (is_number(cells[2]) or cells[1] in _LINKS)):
            cause = f"{quoted(' '.join(cells[:ROWS_SAMPLED]))} is not two vertices and a weight"
            raise BadLine(line, f"{cause}, nor a row of a square matrix; {ADD_A_HEADER}")
    return rows


def from_edges(rows: list[Row], is_directed: bool) -> GraphFile:
    """`is_directed` is for the rows that have no link between their ends."""
    edges: list[tuple[str, str]] = []
    arcs: list[tuple[str, str]] = []
    alone: dict[str, int] = {}  # each vertex with no edge, and its line
    first_lines: dict[str, int] = {}  # of the others
    for row in rows:
        ends = tuple(filter(None, _ends(row)))
        if len(ends) == 2:
            has_a_link = len(row.cells) == 3 and row.cells[1] in _LINKS
            link = row.cells[1] if has_a_link else "->" if is_directed else "--"
            a, b = ends[::-1] if link in _BACKWARDS else ends
            (edges if link in _BOTH_WAYS else arcs).append((a, b))
        elif not ends:
            raise BadLine(row.line, "the row names no vertex")
        for end in ends:
            (first_lines if len(ends) == 2 else alone).setdefault(end, row.line)
        limits.VERTICES.enforce(len(first_lines))
    if alone and not first_lines:
        raise InputError("no row has both ends of an edge")
    _require_like_the_others(alone, first_lines)
    _refuse_two_spellings(first_lines | alone)
    labels = {name: _label(name, line) for name, line in (first_lines | alone).items()}
    both_ways, one_way = ([(labels[a], labels[b]) for a, b in pairs] for pairs in (edges, arcs))
    names = {label: label for label in labels.values()}
    return GraphFile(named_board(names, both_ways, {}, one_way or None))


def _label(name: str, line: int) -> str:
    is_whole = all(name.count(a) == name.count(b) for a, b in ("()", "[]", "{}"))
    if not is_whole or name.endswith(":"):
        cause = f"{quoted(name)} seems to be a piece of a list, and not a vertex"
        raise BadLine(line, f"{cause}; write just two vertices on each line")
    return str(label_from(name))


def _refuse_two_spellings(lines: dict[str, int]) -> None:
    """pandas writes 7 as 7.0 in a column that has a blank."""
    for name, line in lines.items():
        if (whole := re.fullmatch(r"(-?[0-9]+)\.0+", name)) and whole[1] in lines:
            cause = f"{quoted(name)} and {quoted(whole[1])} could be one vertex or two"
            raise BadLine(line, f"{cause}; write them alike, or rename one")


def _require_like_the_others(alone: dict[str, int], joined: dict[str, int]) -> None:
    """A name by itself is a vertex with no edge, unless it may be a note or half of an edge."""
    are_numbers = bool(joined) and all(map(is_number, joined))
    marks = set(chain.from_iterable(joined))
    for name, line in alone.items():
        if name in joined:
            raise BadLine(line, f"the edge from {quoted(name)} has no other end")
        if (are_numbers and not is_number(name)) or set(name) & set(" \t,;:") - marks:
            cause = f"{quoted(name)} is no edge, and is unlike the vertices"
            raise BadLine(line, f"{cause}; remove it, or begin the line with '# '")
