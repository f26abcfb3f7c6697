"""The rows of an edge list or a matrix, with any of the usual separators."""

import csv
import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from tourwright.solver.formats.bad_lines import BadLine
from tourwright.solver.formats.files.text import quoted, squashed

_HEADINGS = [
    *(("source", "target"), ("from", "to"), ("src", "dst"), ("source", "destination")),
    *(("origin", "destination"), ("start", "end"), ("tail", "head"), ("node1", "node2")),
    *(("vertex1", "vertex2"), ("nodea", "nodeb"), ("sourceid", "targetid")),
]
_NUMBER = re.compile(r"[+-]?(?:[0-9]++[.,]?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]{1,3})?")
_REMARK = re.compile(r"[#%](?:[\s#%]|$)")
_ARROW = re.compile(r'"[^"]*"|(<->|--?>|<--?|[→←])')
ROWS_SAMPLED = 20


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]  # without the empty ones at its end


def rows_of(text: str) -> list[Row]:
    numbered = ((number, line.strip(" ")) for number, line in enumerate(text.split("\n"), 1))
    lines = [
        (number, _without_attributes(line))
        for number, line in numbered
        if line.strip() and not _REMARK.match(line) and not re.fullmatch("(?i)sep=.", line)
    ]
    separator, rows = _separator([line for _, line in lines[:ROWS_SAMPLED]]), []
    for number, line in lines:
        if separator == " ":
            line = _ARROW.sub(lambda m: f" {m[1]} " if m[1] else m[0], line.replace("\t", " "))
            line = line if '"' in line else line.partition(" # ")[0]
        try:
            (written,) = csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True)
        except csv.Error as error:
            raise BadLine(number, f"{quoted(line)} cannot be split into columns: {error}") from None
        cells = [sys.intern(cell.strip()) for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if line[0] in "#%":
            if len(cells) > 1 and not columns_named(cells):
                advice = f"put a space after the {line[0]}, or the vertex in double quotes"
                raise BadLine(number, f"{quoted(line)} could be a comment or an edge; {advice}")
        elif cells:
            rows.append(Row(number, tuple(cells)))
    return _without_an_empty_margin(rows)


def _without_attributes(line: str) -> str:
    """NetworkX ends each edge with a dictionary."""
    return re.split(r"[\s,;]\{(?:\}$|')", line, maxsplit=1)[0] if line.endswith("}") else line


def _separator(lines: list[str]) -> str:
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]
    common = (mark for mark in "\t;,|" if 2 * sum(mark in line for line in bare) >= len(bare))
    return next(common, " ")


def _without_an_empty_margin(rows: list[Row]) -> list[Row]:
    """A matrix may leave its zeros blank, but then its rows do not all begin with one."""
    margin = min((next(i for i, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [Row(row.line, row.cells[margin:]) for row in rows] if margin else rows


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def columns_named(cells: Sequence[str]) -> tuple[int, int] | None:
    words = [squashed(cell).lstrip("#%") for cell in cells[:ROWS_SAMPLED]]
    found = ((words.index(a), words.index(b)) for a, b in _HEADINGS if a in words and b in words)
    return next(found, None)
