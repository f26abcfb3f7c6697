"""CSV files."""

import csv
import io
from collections.abc import Iterable, Sequence

from tourwright.solver.formats.output import write_whole
from tourwright.solver.formats.text import FilePath


def write_csv(path: FilePath, rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    write_whole(path, text.getvalue())


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
