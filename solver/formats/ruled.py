"""Grids with lines drawn between or around their cells, in ASCII or in box characters."""

import re
from itertools import groupby

from tourwright.solver.formats.tree import Mistake

BLANK = " "
_BARS = "|│┃║"
_BAR = re.compile(f"[{_BARS}]")
_RULE = re.compile(
    r"(?=.*[^|│┃║])(?=.*[+=\u2500-\u257f]|.*---)[-+=|:\u2500-\u257f]+"
    r"|\|?(?: *:?-{3,}:? *\|)+(?: *:?-{3,}:?)?"  # Markdown's
    r"|_{3,}"
)
_OPEN_RULE = re.compile(r"[-=─━═]+[+|┼╋╬].*")  # of a grid that has no frame


def is_ruled(rows: list[tuple[int, str]]) -> bool:
    return any(bar in row for _, row in rows for bar in _BARS)


def _is_rule(row: str) -> bool:
    return bool(_RULE.fullmatch(row.strip()))


def ruled_cells(rows: list[tuple[int, str]]) -> list[tuple[int, list[str]]]:
    """The cells of each row, with its line.

    >>> ruled_cells([(1, "+---+---+"), (2, "| 1 |   |"), (3, "+---+---+")])
    [(2, ['1', ' '])]
    """
    bands = [list(band) for rule, band in groupby(rows, lambda row: _is_rule(row[1])) if not rule]
    boxes = [(line, _BAR.split(row.strip())) for band in bands for line, row in band]
    if not boxes:
        raise Mistake(rows[0][0], "the grid has lines and no cells")
    rules = [row.strip() for _, row in rows if _is_rule(row)]
    unframed = [line for line, parts in boxes if parts[0] or parts[-1]]
    is_open = any(map(_OPEN_RULE.fullmatch, rules))
    if not is_open and not unframed:
        boxes = [(line, parts[1:-1]) for line, parts in boxes]
    elif not is_open and all(not parts[0] for _, parts in boxes):
        raise Mistake(unframed[0], "this row has no closing bar; add one")
    cells = [
        (line, [cell for part in parts for cell in part.split() or [BLANK]])
        for line, parts in boxes
    ]
    is_tall = len(bands) > 1 and all(len(band) > 1 for band in bands)
    if is_tall and any(set(row) == {BLANK} for _, row in cells):
        cause = "the lines between two rules could be one row or several"
        raise Mistake(bands[0][1][0], f"{cause}; write each row on one line, with a rule below it")
    return cells
