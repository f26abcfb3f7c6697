"""The marks on squares, each told apart by its shape and not by colour."""

from collections.abc import Callable

from tourwright.solver.views.pictures.scene import (
    BLACK,
    WHITE,
    Box,
    Caption,
    Disc,
    Line,
    Point,
    Shape,
)


def hole(x: float, y: float, cell: float) -> list[Shape]:
    return [Box(x - cell / 2, y - cell / 2, cell, cell, 0.25)]


def clue(x: float, y: float, cell: float) -> list[Shape]:
    return [Box(x - cell / 2, y - cell / 2, cell, cell, 0.78, cell / 40)]


def waypoint(x: float, y: float, cell: float) -> list[Shape]:
    return [Disc(x, y, 0.46 * cell, 0.78, cell / 40)]


def missed(x: float, y: float, cell: float) -> list[Shape]:
    arm = 0.2 * cell
    return [Line([(x - arm, y - way), (x + arm, y + way)], cell / 16, 0.3) for way in (arm, -arm)]


def start(x: float, y: float, cell: float) -> list[Shape]:
    return [Disc(x, y, 0.36 * cell, BLACK)]


def end(x: float, y: float, cell: float) -> list[Shape]:
    return [Box(x - 0.33 * cell, y - 0.33 * cell, 0.66 * cell, 0.66 * cell, WHITE, cell / 14)]


def stop(x: float, y: float, cell: float) -> list[Shape]:
    return [Disc(x, y, 0.29 * cell, WHITE, cell / 50)]


def required(x: float, y: float, cell: float) -> list[Shape]:
    return required_move([(x - cell / 3, y), (x + cell / 3, y)], cell)


def forbidden(x: float, y: float, cell: float) -> list[Shape]:
    return forbidden_move([(x - cell / 2, y), (x + cell / 2, y)], cell)


def required_move(ends: list[Point], cell: float) -> list[Shape]:
    """A broad band, which shows on both sides of the route's own line."""
    return [Line(ends, cell / 4, 0.65)]


def forbidden_move(ends: list[Point], cell: float) -> list[Shape]:
    """A wall across the middle of the move; a short one where a long one would look like a move."""
    a, b = (complex(*end) for end in ends)
    reach = 0.4 if a.real == b.real or a.imag == b.imag else 0.12
    middle, across = (a + b) / 2, _heading(a, b) * 1j * reach * cell
    wall = [(at.real, at.imag) for at in (middle - across, middle + across)]
    return [Line(ends, cell / 40, 0.55, dashed=True), Line(wall, cell / 9)]


def _heading(a: complex, b: complex) -> complex:
    """Of length 1, though two vertices of a crowded graph may lie on one spot."""
    return (b - a) / abs(b - a) if a != b else 1


def arrowhead(ends: list[Point], cell: float) -> list[Line]:
    a, b = (complex(*end) for end in ends)
    back = _heading(b, a) * cell
    tip = b + 0.36 * back
    points = (tip + back * (0.15 + 0.17j), tip, tip + back * (0.15 - 0.17j))
    return [Line([(at.real, at.imag) for at in points], cell / 18, 0.2)]


def number(
    x: float, y: float, cell: float, step: int, ink: float = BLACK, bold: bool = False
) -> Caption:
    return Caption(x, y, str(step), cell * min(0.34, 0.8 / len(str(step))), ink, bold=bold)


def given_number(x: float, y: float, cell: float, step: int) -> Caption:
    """On a sheet, where no route shares the square."""
    return Caption(x, y, str(step), cell * min(0.48, 1.25 / len(str(step))), bold=True)


def corner_number(x: float, y: float, cell: float, place: int, bold: bool = False) -> Caption:
    return number(x - 0.37 * cell, y - 0.38 * cell, 0.6 * cell, place, bold=bold)


KEY: dict[str, Callable[[float, float, float], list[Shape]]] = {
    "start": start,
    "end": end,
    "missed": missed,
    "hole": hole,
    "clue": clue,
    "waypoint": waypoint,
    "required": required,
    "forbidden": forbidden,
}
