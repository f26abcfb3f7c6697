"""CSV files."""

import csv
import io
from collections.abc import Iterable, Sequence

from tourwright.solver.formats.files.output import require_writable, write_whole
from tourwright.solver.formats.files.suffixes import CSV, require_fitting_suffix
from tourwright.solver.formats.files.text import FilePath


def require_csv_name(path: FilePath | None) -> None:
    if path is not None:
        require_writable(path, "CSV file")
        require_fitting_suffix(path, "a CSV file", CSV)


def write_csv(path: FilePath, rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    write_whole(path, text.getvalue())


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
