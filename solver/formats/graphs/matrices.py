"""Adjacency matrices."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import quoted
from tourwright.solver.formats.graphs.table_rows import ROWS_SAMPLED, Row, is_number
from tourwright.solver.formats.graphs.vertices import GraphFile, named_board


class Matrix(NamedTuple):
    names: Sequence[str]
    entries: NDArray[np.float64]

    @property
    def is_of_ones(self) -> bool:
        return bool(np.isin(self.entries, (0, 1)).all())

    def graph(self, is_directed: bool) -> GraphFile:
        """An arc leads from its row to its column."""
        if (negative := self.entries < 0).any():
            a, b = (quoted(self.names[i]) for i in divmod(int(negative.argmax()), len(negative)))
            raise InputError(f"the matrix is negative at row {a}, column {b}; write 0 for no edge")
        joined = self.entries > 0
        is_directed = is_directed or bool((joined != joined.T).any())
        joined = joined if is_directed else np.triu(joined)
        limits.EDGE_LINES.enforce(int(np.count_nonzero(joined)))
        pairs = zip(*(ends.tolist() for ends in joined.nonzero()), strict=True)
        edges, arcs = ((), pairs) if is_directed else (pairs, None)
        return GraphFile(named_board(dict(enumerate(self.names)), edges, {}, arcs))


def matrix_of(rows: list[Row]) -> Matrix | None:
    """A square of numbers, perhaps with names above it, to its left, or both."""
    table = [row.cells for row in rows]
    while len(table) > 2 and len(table[0]) == 1 and not is_number(table[0][0]):  # a title
        table = table[1:] if len(rows) - len(table) < ROWS_SAMPLED else []
    if len(table) < 2 or abs(max(map(len, table)) - len(table)) > 1:
        return None
    top, *body = table
    left = [cells[0] for cells in body]
    is_distinct = len(set(left)) == len(left) and all(left)
    if is_distinct and set(left) in (set(top[1:]), set(top)) and len(top) >= len(left):
        across = top[-len(left) :]
        entries = _entries([cells[1:] for cells in body], is_blank_zero=True)
        if entries is not None and set(across) == set(left):
            if top[0] == "0" and len(top) > len(left) > 2:
                cause = "the first row and column could be names, or entries of the matrix"
                raise BadLine(rows[0].line, f"{cause}; if they are names, leave the corner empty")
            if len(top) == len(left) or not is_number(top[0]):
                column_of = {name: column for column, name in enumerate(across)}
                return Matrix(left, entries[:, [column_of[name] for name in left]])
    if (entries := _entries(table)) is not None:
        return Matrix(list(map(str, range(len(table)))), entries)
    if len(set(top)) == len(top) == len(body) and (entries := _entries(body)) is not None:
        return Matrix(top, entries)
    if is_distinct and (entries := _entries([cells[1:] for cells in table])) is not None:
        return Matrix([top[0], *left], entries)
    return None


def refuse_a_faulty_matrix(rows: list[Row]) -> None:
    """Of a table that is nearly square and too wide for edges, name the entry at fault."""
    width = max(len(row.cells) for row in rows)
    if width <= 3 or abs(width - len(rows)) > 1:
        return
    left = int(not any(is_number(row.cells[0]) for row in rows[1:]))  # names are no fault
    top = int(not any(map(is_number, rows[0].cells)))
    if not any(is_number(cell) for cell in rows[-1].cells[left:]):
        return
    for line, cells in rows[top:]:
        if len(cells) < width:
            raise BadLine(line, f"this row has {len(cells):,} columns, and another has {width:,}")
        for column, cell in enumerate(cells[left:], left + 1):
            if not is_number(cell):
                cause = f"{quoted(cell)}, in column {column:,}, is not a number"
                raise BadLine(line, f"{cause}; a matrix has 0 where there is no edge")
    shape = f"{len(rows) - top:,} rows of {width - left:,} numbers"
    raise InputError(f"a matrix is square, with the same names on both sides; this has {shape}")


def _entries(
    table: Sequence[tuple[str, ...]], is_blank_zero: bool = False
) -> NDArray[np.float64] | None:
    """Only a matrix with names on both sides shows its size if its zeros are left blank."""
    size = len(table)
    if any(len(cells) > size or (len(cells) < size and not is_blank_zero) for cells in table):
        return None
    written = set(chain.from_iterable(table))
    if not all(is_number(cell) or (is_blank_zero and not cell) for cell in written):
        return None
    limits.MATRIX_ROWS.enforce(size)
    value_of = {cell: float(cell.replace(",", ".") or 0) for cell in written}
    entries = np.zeros((size, size))
    for row, cells in zip(entries, table, strict=True):
        row[: len(cells)] = [value_of[cell] for cell in cells]
    return entries
