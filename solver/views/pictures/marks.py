"""The marks on squares, each told apart by its shape and not by colour."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from tourwright.models.problem.board import Board
from tourwright.solver.views.pictures.scene import (
    BLACK,
    WHITE,
    Box,
    Caption,
    Disc,
    Line,
    Point,
    Polygon,
    Shape,
)

Mark: TypeAlias = Callable[[float, float, float], list[Shape]]  # of an x, a y and a cell's width

HOLE, GIVEN = 0.25, 0.78  # inks
SHORT_WALL = 0.12  # cells, to each side of the move


def hole(x: float, y: float, cell: float) -> list[Shape]:
    return [Box(x - cell / 2, y - cell / 2, cell, cell, HOLE)]


def clue(x: float, y: float, cell: float) -> list[Shape]:
    return [Box(x - cell / 2, y - cell / 2, cell, cell, GIVEN, cell / 40)]


def waypoint(x: float, y: float, cell: float) -> list[Shape]:
    return [Disc(x, y, 0.4 * cell, GIVEN, cell / 40)]


def missed(x: float, y: float, cell: float) -> list[Shape]:
    arm = 0.2 * cell
    return [Line([(x - arm, y - way), (x + arm, y + way)], cell / 16, 0.3) for way in (arm, -arm)]


def start(x: float, y: float, cell: float) -> list[Shape]:
    return [Disc(x, y, 0.36 * cell, BLACK)]


def end(x: float, y: float, cell: float) -> list[Shape]:
    return [Box(x - 0.33 * cell, y - 0.33 * cell, 0.66 * cell, 0.66 * cell, WHITE, cell / 14)]


def stop(x: float, y: float, cell: float) -> list[Shape]:
    return [Disc(x, y, 0.29 * cell, WHITE, cell / 50)]


def dot(x: float, y: float, cell: float) -> list[Shape]:
    return [Disc(x, y, 0.09 * cell, BLACK)]


def required(x: float, y: float, cell: float) -> list[Shape]:
    return required_move([(x - cell / 3, y), (x + cell / 3, y)], cell)


def forbidden(x: float, y: float, cell: float) -> list[Shape]:
    return forbidden_move([(x - cell / 2, y), (x + cell / 2, y)], cell)


def required_move(ends: list[Point], cell: float) -> list[Shape]:
    """A broad band, which shows on both sides of the route's own line."""
    return [Line(ends, cell / 4, 0.65)]


def forbidden_move(ends: list[Point], cell: float, reach: float | None = None) -> list[Shape]:
    """A wall across the middle of the move; a short one where a long one would look like a move."""
    (x, y), (to_x, to_y) = ends
    reach = reach or (0.4 if x == to_x or y == to_y else SHORT_WALL)
    return [Line(ends, cell / 40, 0.55, dashed=True), wall(ends, cell, reach)]


def wall(ends: list[Point], cell: float, reach: float) -> Line:
    return Line(_about_the_middle(ends, cell, [-1j * reach, 1j * reach]), cell / 9)


def link(x: float, y: float, cell: float) -> list[Shape]:
    return [border_link([(x - 1, y), (x + 1, y)], 2 * cell)]


def border_link(ends: list[Point], cell: float, is_directed: bool = False) -> Polygon:
    """A diamond between two touching cells, or a triangle that points the way."""
    corners = [0.17, -0.11 + 0.16j, -0.11 - 0.16j] if is_directed else [0.14, 0.14j, -0.14, -0.14j]
    return Polygon(_about_the_middle(ends, cell, corners), BLACK)


def _about_the_middle(ends: list[Point], cell: float, offsets: list[complex]) -> list[Point]:
    """Each offset is in cells: its real part along the move, and the other across it."""
    a, b = (complex(*end) for end in ends)
    return _points((a + b) / 2 + _heading(a, b) * offset * cell for offset in offsets)


def _points(places: Iterable[complex]) -> list[Point]:
    return [(at.real, at.imag) for at in places]


def _heading(a: complex, b: complex) -> complex:
    """Of length 1, though two vertices of a crowded graph may lie on one spot."""
    return (b - a) / abs(b - a) if a != b else 1


def arrowhead(ends: list[Point], cell: float) -> list[Line]:
    a, b = (complex(*end) for end in ends)
    back = _heading(b, a) * cell
    tip = b + 0.36 * back
    points = (tip + back * (0.15 + 0.17j), tip, tip + back * (0.15 - 0.17j))
    return [Line(_points(points), cell / 18, 0.2)]


def solid_arrowhead(ends: list[Point], size: float, ink: float, short_by: float = 0) -> Polygon:
    a, b = (complex(*end) for end in ends)
    back = _heading(b, a)
    tip = b + short_by * back
    return Polygon(_points(tip + back * size * at for at in (0, 1 + 0.4j, 1 - 0.4j)), ink)


def to_the_right(ends: list[Point], distance: float) -> list[Point]:
    a, b = (complex(*end) for end in ends)
    return _points(at + _heading(a, b) * 1j * distance for at in (a, b))


def twist_arrows(
    board: Board, corner: Point, opposite: Point, labels: Point = (0, 0)
) -> list[Shape]:
    """Beside the joined edges, if any is twisted: two edges meet so that their arrows agree.

    The labels take so much room on the left and below.
    """
    if not has_a_twist(board):
        return []
    (left, top), (right, bottom) = corner, opposite
    across, down = (right - left) / 2, (bottom - top) / 2
    reach = [min(0.6 * half, 60) for half in (across, down)]
    xs, ys = (left - 10 - labels[0], right + 10), (top - 10, bottom + 10 + labels[1])
    sides = [
        [[(left + across + way * reach[0], y) for way in (-1, 1)] for y in ys],
        [[(x, top + down + way * reach[1]) for way in (1, -1)] for x in xs],
    ]
    shapes: list[Shape] = []
    for axis in sorted(board.wrapped_axes):
        first, second = sides[axis]
        for ends in (first, second[::-1] if board.is_twisted(axis) else second):
            shapes += [Line(ends, 1, 0.3), solid_arrowhead(ends, 9, 0.3, -2)]
    return shapes


def has_a_twist(board: Board) -> bool:
    return any(map(board.is_twisted, board.wrapped_axes))


def distance_ink(moves: int, farthest: int) -> float:
    return round(0.95 - 0.4 * moves / max(farthest, 1), 3)


def number(
    x: float, y: float, cell: float, text: int | str, ink: float = BLACK, bold: bool = False
) -> Caption:
    return Caption(x, y, str(text), cell * min(0.34, 0.8 / len(str(text))), ink, bold=bold)


def large_number(x: float, y: float, cell: float, text: object, bold: bool) -> Caption:
    """Where no mark shares the square."""
    return Caption(x, y, str(text), cell * min(0.48, 1.25 / len(str(text))), bold=bold)


def badge(x: float, y: float, cell: float, place: int) -> list[Shape]:
    label = number(x, y, 0.6 * cell, place, bold=True)
    return [Disc(x, y, 0.15 * cell, WHITE, cell / 60), label]


KEY: dict[str, Mark] = {
    "start": start,
    "end": end,
    "missed": missed,
    "hole": hole,
    "clue": clue,
    "waypoint": waypoint,
    "required": required,
    "link": link,
    "forbidden": forbidden,
    "wall": lambda x, y, cell: [wall([(x - 1, y), (x + 1, y)], 1.4 * cell, 0.3)],
}
