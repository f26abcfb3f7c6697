"""Grids with lines drawn between or around their cells, in ASCII or in box characters."""

import re
from itertools import groupby
from typing import TypeAlias

from tourwright.solver.formats.bad_lines import BadLine

Lines: TypeAlias = list[tuple[int, str]]  # each with its number
Rows: TypeAlias = list[tuple[int, list[str]]]  # of cells, each with its line

BLANK = " "
BARS = "|│┃║"
BAR = re.compile(f"[{BARS}]")
_MARKDOWN_RULE = re.compile(r"\|?(?: *(?::?-{3,}:?|:-+:?|-+:) *(?:\||$)){2,}")
_RULE = re.compile(r"(?=.*[+=\u2500-\u257f])(?=.*[^|│┃║])[-+=|:\u2500-\u257f]+|-{3,}|_{3,}")
_OPEN_RULE = re.compile(r"[-=─━═]+[+|┼╋╬].*[-=─━═]")  # of a grid that has no frame
_DASHES = re.compile(rf"[{BARS} ]*-[-{BARS} ]*")
_RULE_EACH = "rule off every row and column, as in +---+---+, or write . for each empty square"


def is_ruled(rows: Lines) -> bool:
    return any(bar in row for _, row in rows for bar in BARS)


def is_rule(row: str) -> bool:
    return bool(_RULE.fullmatch(row.strip()) or _MARKDOWN_RULE.fullmatch(row.strip()))


def _boxes(rows: Lines) -> Rows:
    """What stands between the bars of each row."""
    boxes = [(line, BAR.split(row.strip())) for line, row in rows if not is_rule(row)]
    if not boxes:
        raise BadLine(rows[0][0], "the grid has lines and no cells")
    if any(is_rule(row) and _OPEN_RULE.fullmatch(row.strip()) for _, row in rows):
        return boxes
    unframed = [line for line, parts in boxes if parts[0] or parts[-1]]
    if not unframed:
        return [(line, parts[1:-1]) for line, parts in boxes]
    for side, which in ((0, "closing"), (-1, "opening")):
        if not any(parts[side] for _, parts in boxes):
            raise BadLine(unframed[0], f"this row has no {which} bar; add one, or {_RULE_EACH}")
    return boxes


def ruled_cells(rows: Lines) -> Rows:
    """The cells of each row, with its line, for a caller who knows how many there must be.

    >>> ruled_cells([(1, "+---+---+"), (2, "| 1 |   |"), (3, "+---+---+")])
    [(2, ['1', ' '])]
    """
    return [
        (line, [cell for part in parts for cell in part.split() or [BLANK]])
        for line, parts in _boxes(rows)
    ]


def drawn_cells(rows: Lines) -> Rows:
    """As `ruled_cells`, where only the drawing says how many rows and columns there are."""
    boxes, cells = _boxes(rows), ruled_cells(rows)
    rules = [(line, row) for line, row in rows if is_rule(row)]
    is_markdown = bool(rules) and rules == rows[1:2] and bool(_MARKDOWN_RULE.fullmatch(rules[0][1]))
    bands = [list(band) for rule, band in groupby(rows, lambda row: is_rule(row[1])) if not rule]
    if len(bands) > 1 and min(map(len, bands)) > 1 and any({BLANK} == set(c) for _, c in cells):
        cause = "the lines between two rules could be one row or several"
        raise BadLine(bands[0][1][0], f"{cause}; write each row on one line, with a rule below it")
    if is_markdown and set(cells[0][1]) == {BLANK}:
        cause = "this blank line of cells could be a header or a row"
        raise BadLine(rows[0][0], f"{cause}; remove it, or {_RULE_EACH}")
    _refuse_doubtful_dashes(rows, has_rules=bool(rules))
    _refuse_doubtful_bars(boxes, rules, max(len(row) for band in bands for _, row in band))
    is_each_ruled_off = len(bands) == len(boxes) > 1
    if not is_markdown and not is_each_ruled_off:
        _refuse_room_for_more(boxes)
    return cells


def _refuse_doubtful_dashes(rows: Lines, has_rules: bool) -> None:
    """A dash is also a square, so a line of dashes between bars is a row or a rule."""
    others = "\n".join(row for _, row in rows if not is_rule(row) and not _DASHES.fullmatch(row))
    for index, (line, row) in enumerate(rows):
        if _DASHES.fullmatch(row) and BAR.search(row):
            may_be_rule = "-" not in others or (index == 1 and not has_rules)
            if "---" in others if is_rule(row) else may_be_rule:
                cause = "these dashes could be a rule or a row of squares"
                raise BadLine(line, f"{cause}; write |---|---| for a rule, and . for a square")


def _refuse_doubtful_bars(boxes: Rows, rules: Lines, longest_row: int) -> None:
    for line, parts in boxes:
        is_spaced = set(parts[1::2]) == {BLANK} and min(map(len, parts[::2])) > 1
        if "" in parts[1:-1] or (is_spaced and len(parts) > 2):
            cause = "two bars side by side could be one line or an empty square"
            raise BadLine(line, f"{cause}; put one bar between cells, and make them equally wide")
    columns = len(boxes[0][1])
    for line, rule in rules:
        stretches = len(re.findall("[-=─━═_]+", rule))
        if stretches not in (1, columns) or (stretches == 1 and len(rule) > longest_row + 1):
            raise BadLine(line, f"this rule does not fit the bars of the rows; {_RULE_EACH}")


def _refuse_room_for_more(boxes: Rows) -> None:
    """Spaces do not say how many empty squares they stand for."""
    parts = [(line, part) for line, row in boxes for part in row]
    marks = {mark for _, part in parts for mark in part.split()}
    if all(part.strip() for _, part in parts) and any(mark[0] in "._-·" for mark in marks):
        return  # the empty squares are written out
    width = max(map(len, marks), default=1) + 1
    is_one_each = len(boxes[0][1]) > 1 and all(len(part.split()) < 2 for _, part in parts)
    indents = {len(part) - len(part.lstrip()) for _, part in parts if part.strip()}
    is_staggered = bool(indents) and max(indents) - min(indents) >= width
    for line, part in parts:
        has_room = len(part) > width * (max(len(part.split()), 1) + 1)
        if has_room or is_staggered or not (part.strip() or is_one_each):
            raise BadLine(line, f"these spaces could be one square or several; {_RULE_EACH}")
