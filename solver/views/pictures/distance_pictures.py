"""Distances from one square: on the board if it is small, and otherwise as bars."""

from decimal import Decimal

from tourwright.models.core.facts import DistanceTable
from tourwright.models.paths.distances import distances_from_start
from tourwright.models.problem.problems import Distances
from tourwright.solver.views.pictures import marks
from tourwright.solver.views.pictures.boards import grid_for
from tourwright.solver.views.pictures.look import Look
from tourwright.solver.views.pictures.scene import Box, Caption, Scene

_SMALLEST_NUMBERED = 14
_MOST_BARS, _BAR_LENGTH, _BAR_HEIGHT = 40, 300, 16


def draw_distance_map(
    scene: Scene, problem: Distances, look: Look, left: float, top: float
) -> set[str]:
    """The further a square, the darker. Returns the names of the marks used."""
    grid = grid_for(problem.board)(problem.board, left, top, not look.bare, is_shaped=False)
    distances = distances_from_start(problem)
    scene.cell = cell = grid.cell
    farthest = max(distances.values())
    for square in sorted(grid.holes):
        scene.background += grid.key["hole"](*grid.at(square), cell)
    for square, moves in distances.items():
        x, y = grid.at(square)
        if not moves:
            scene.background += marks.start(x, y, cell)
            continue
        scene.background.append(grid.tile(x, y, cell, marks.distance_ink(moves, farthest)))
        if cell >= _SMALLEST_NUMBERED:
            scene.background.append(marks.number(x, y, cell, moves))
    scene.background += grid.frame()
    scene.width, scene.height = grid.extent
    return {"start", "hole"} if grid.holes else {"start"}


def draw_distance_bars(
    scene: Scene, table: DistanceTable | None, squares: str, left: float, top: float
) -> None:
    """A bar for the squares at each distance, or in each range of distances."""
    counts = list(table.pairs.values()) if table else []
    span = len(counts) // _MOST_BARS + 1
    bars = {}
    for first in range(0, len(counts), span):
        last = min(first + span, len(counts))
        name = f"{first + 1}-{last}" if last > first + 1 else str(last)
        bars[name] = sum(counts[first:last])
    if table and table.unreachable:
        bars["none"] = table.unreachable
    x, y = left + 70, top + 6
    scene.background.append(Caption(x - 8, y, "moves", 10, 0.3, "end"))
    scene.background.append(Caption(x, y, squares, 10, 0.3, "start"))
    for name, count in bars.items():
        y, length = y + _BAR_HEIGHT, max(_BAR_LENGTH * count / max(bars.values()), 0.5)
        amount = f"{count:,}" if count < 10**12 else f"{Decimal(count):.3e}"
        scene.background += [
            Caption(x - 8, y, name, 10, anchor="end"),
            Box(x, y - 6, length, 12, 0.55),
            Caption(x + length + 6, y, amount, 10, anchor="start"),
        ]
    scene.width, scene.height = x + _BAR_LENGTH + 90, y + 12
