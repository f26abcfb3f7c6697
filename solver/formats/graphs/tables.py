"""A table of a graph: whether it is an edge list or an adjacency matrix."""

import re

from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError, LimitError
from tourwright.solver.formats.graphs.edge_lists import (
    ADD_A_HEADER,
    below_a_known_header,
    from_edges,
    without_another_header,
)
from tourwright.solver.formats.graphs.matrices import matrix_of, refuse_a_faulty_matrix
from tourwright.solver.formats.graphs.table_rows import ROWS_SAMPLED, rows_of
from tourwright.solver.formats.graphs.vertices import GraphFile

# SNAP writes "Directed graph", and KONECT "asym".
_SAYS_DIRECTED = re.compile(r"(?im)^[#%] *(?:directed(?= graph| *$|\W+true)|digraph|asym)\b")


def read_table(text: str, may_be_a_matrix: bool) -> GraphFile:
    if text.startswith("%%MatrixMarket"):
        raise InputError("Matrix Market is not read; save the graph as an edge list")
    limits.EDGE_LINES.enforce(text.count("\n") - ROWS_SAMPLED)
    is_directed = bool(_SAYS_DIRECTED.search(text[:2_000]))
    if not (rows := rows_of(text)):
        raise InputError("the file is empty")
    if (body := below_a_known_header(rows)) is not None:
        return from_edges(body, is_directed)
    matrix = matrix_of(rows) if may_be_a_matrix else None
    if matrix and len(matrix.names) > 3:
        return matrix.graph(is_directed)
    if may_be_a_matrix and not matrix:
        refuse_a_faulty_matrix(rows)
    is_likely = matrix and (not matrix.entries.diagonal().any() or matrix.is_of_ones)
    try:
        edges = from_edges(without_another_header(rows), is_directed)
    except LimitError:
        raise
    except InputError:
        if matrix and is_likely:
            return matrix.graph(is_directed)
        raise
    if is_likely:
        advice = "or name the matrix's vertices in a first row and a first column"
        raise InputError(f"the table could be either edges or a matrix; {ADD_A_HEADER}, {advice}")
    return edges
