"""Answers as tables whose first row names the columns."""

from dataclasses import replace

from tourwright.models.problem.board import Board
from tourwright.models.problem.notation import file_letters
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats.move_lists import from_names, from_notation
from tourwright.solver.formats.number_tables import Rows, from_rows, is_whole
from tourwright.solver.formats.submission import Submission
from tourwright.solver.formats.text import quoted, squashed
from tourwright.solver.formats.tree import Mistake

_STEP = {"", "#", "step", "move", "moveno", "movenumber", "n", "no", "nr", "index", "order"}
_ROW, _COLUMN = {"row", "rows", "r"}, {"column", "columns", "col", "cols", "c"}
# Where a table has one of these sets of columns, any others are remarks.
_ROUTE_COLUMNS = ([_ROW, _COLUMN], [{"from"}, {"to"}], [{"file"}, {"rank"}], [{"square"}])


def without_labels(rows: Rows, board: Board) -> Rows:
    """A grid without the files and ranks of a diagram, or the index of a data frame."""
    if board.dimension != 2 or len(rows) <= board.sides[0]:
        return rows
    height, width = board.sides

    def is_margin(cells: list[str]) -> bool:
        labels = [cell.lower() for cell in cells if cell.strip()]
        return len(labels) == width and labels in (
            [file_letters(column) for column in range(width)],
            [str(column) for column in range(width)] if len(cells) > width else None,
        )

    inner = rows[1:] if is_margin(rows[0][1]) else rows
    if is_margin(inner[-1][1]):
        inner = inner[:-1]
    if len(inner) != height:
        return rows
    firsts = [cells[0] for _, cells in inner if len(cells) > width]
    if firsts in (list(map(str, range(height, 0, -1))), list(map(str, range(height)))):
        return [(line, cells[1:]) for line, cells in inner]
    return inner


def from_table(header: list[str], rows: Rows, problem: Problem) -> list[Submission]:
    names, board = [squashed(name).rstrip(".") for name in header], problem.board
    while names and not names[-1]:
        names.pop()
    for line, cells in rows:
        if len(cells) < len(names) or any(cell.strip() for cell in cells[len(names) :]):
            raise Mistake(line, f"this row has {len(cells)} cells, and the header {len(names)}")
    steps = [
        at
        for at, name in enumerate(names)
        if name in _STEP and any(is_whole(cells[at]) for _, cells in rows)
    ]
    kept = [at for at in range(len(names)) if at not in steps]
    if steps:
        rows = _in_order(rows, steps[-1])
    for wanted in _ROUTE_COLUMNS if board.dimension == 2 else ():
        places = [at for words in wanted for at in kept if names[at] in words]
        if len(places) == len(wanted):
            kept = places
            break
    names, rows = [names[at] for at in kept], [(n, [row[at] for at in kept]) for n, row in rows]
    if names == ["file", "rank"]:
        return from_names(["".join(cells) for _, cells in rows], problem)
    if readings := from_notation("\n".join("-".join(cells) for _, cells in rows), problem):
        return readings
    readings = from_rows(rows, board, may_be_grid=len(names) != board.dimension)
    if len(names) != 2 or board.dimension != 2 or names[0] in _ROW:
        return readings
    # Some call the row x, and some the column.
    (listed,) = readings
    assert listed.squares is not None
    return [
        replace(listed, reading=f"rows under {quoted(names[0])}"),
        Submission(listed.squares[:, ::-1], reading=f"rows under {quoted(names[1])}"),
    ]


def _in_order(rows: Rows, column: int) -> Rows:
    for line, cells in rows:
        if not is_whole(cells[column]):
            raise Mistake(line, f"{quoted(cells[column])} is not the number of a step")
    numbered = sorted((int(float(cells[column])), line, cells) for line, cells in rows)
    for expected, (step, line, _) in enumerate(numbered, numbered[0][0]):
        if step != expected:
            raise Mistake(line, f"step {expected} should come next, not {step}")
    return [(line, cells) for _, line, cells in numbered]
