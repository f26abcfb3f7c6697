"""A board as lines of text, with a label on each square."""

from collections.abc import Mapping

from tourwright.models.problem.board import Board, Ints, Square
from tourwright.models.problem.hex_board import HexBoard

_MOST_ROWS, _MOST_COLUMNS = 100, 50


def fits(board: Board) -> bool:
    return board.dimension == 2 and board.sides[0] <= _MOST_ROWS and board.sides[1] <= _MOST_COLUMNS


def numbered_board(board: Board, squares: Ints, first_visit_only: bool = False) -> str:
    visits: dict[Square, list[str]] = {}
    for step, square in enumerate(squares.tolist(), 1):
        visits.setdefault(tuple(square), []).append(str(step))
    shown = 1 if first_visit_only else 3
    return labelled_board(board, {at: "/".join(steps[:shown]) for at, steps in visits.items()})


def labelled_board(board: Board, labels: Mapping[Square, object]) -> str:
    if isinstance(board, HexBoard):
        return _labelled_hexagons(board, labels)
    rows, columns = board.sides
    labels = {**labels, **dict.fromkeys(board.holes, "#")}
    cells = [[str(labels.get((r, c), ".")) for c in range(columns)] for r in range(rows)]
    ranks, files = board.edge_labels
    width, margin = max(len(cell) for row in [*cells, files] for cell in row), len(str(rows))
    lines = [
        f"{rank:>{margin}} | " + " ".join(cell.rjust(width) for cell in row)
        for rank, row in zip(ranks, cells, strict=True)
    ]
    return "\n".join([*lines, " " * (margin + 3) + " ".join(name.rjust(width) for name in files)])


def _labelled_hexagons(board: HexBoard, labels: Mapping[Square, object]) -> str:
    """Files slant, so each row stands between the names of its first and its last cell."""
    from tourwright.solver.formats.hexagons import row_ends, shifted_rows

    rows, ends = shifted_rows(board, labels), row_ends(board)
    width, margin = max(map(len, rows)), max(len(first) for first, _ in ends)
    return "\n".join(
        f"{first:>{margin}} | {row:{width}} | {last}"
        for row, (first, last) in zip(rows, ends, strict=True)
    )
