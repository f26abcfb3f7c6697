"""A search as a map, by Matplotlib."""

import math
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from tourwright.models.problem.board import Board, as_square
from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.family import Family, Place
from tourwright.solver.formats.results.study_results import SearchResults
from tourwright.solver.views.pictures.boards import grid_for
from tourwright.solver.views.pictures.look import USUAL, Look
from tourwright.solver.views.pictures.plotted import artist_of
from tourwright.solver.views.pictures.scene import Point
from tourwright.solver.views.plots import save
from tourwright.solver.views.survey import asks_for_a_value, caption, grid, mark, shown_value
from tourwright.solver.views.words import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Colouring: TypeAlias = Callable[[Place], tuple[float, ...]]

_LONG_NUMBER = re.compile(r"\d{7,}")
_MOST_LABELLED = 40  # rows or columns


def heat_map(survey: SearchResults, path: FilePath, look: Look = USUAL) -> None:
    require_a_plane(survey.family)
    if survey.by_place:
        save(lambda: _heat_map(survey), path, look)


def _heat_map(survey: SearchResults) -> "Figure":
    from matplotlib import colormaps
    from matplotlib.figure import Figure

    family, results = survey.family, survey.by_place
    rows, columns = require_a_plane(family)
    has_values = asks_for_a_value(survey)
    values = {place: shown_value(survey, result) or 0 for place, result in results.items()}
    least, most = min(0, *values.values()), max(values.values())

    def colour(place: Place) -> tuple[float, ...]:
        if place not in family.problems:
            return 1.0, 1.0, 1.0, 1.0
        if place not in results or not survey.is_settled(result := results[place]):
            return 1.0, 0.85, 0.4, 1.0
        if result.status == "infeasible":
            return 0.3, 0.3, 0.3, 1.0
        shade = math.log(1 + values[place] - least) / math.log(2 + most - least)
        return tuple(colormaps["Blues"](0.05 + 0.65 * (shade if has_values else 0.2)))

    figure, board = Figure(), family.sample.board
    if family.each and not board.is_box:
        axes, spots = _on_the_board(figure, board, colour)
    else:
        axes, spots = _as_a_table(figure, rows, columns, colour)
    if max(len(rows), len(columns)) > _MOST_LABELLED:
        spots = {}
    for place, (x, y) in spots.items():
        ink = "white" if place in results and results[place].status == "infeasible" else "black"
        size = 10 if len(text := _label(mark(survey, place))) < 4 else 6
        axes.text(x, y, text, ha="center", va="center", color=ink, size=size)
    question, key = caption(survey)
    axes.set_title(printable(question), parse_math=False)
    across, down = ("", "") if family.each else ("columns", "rows")
    axes.set(xlabel=f"{across}\n\n{key}", ylabel=down)
    return figure


def _label(text: str) -> str:
    """
    >>> _label("123456"), _label("1234567+"), _label("-1234567?")
    ('123456', '1.2e6+', '-1.2e6?')
    """
    return _LONG_NUMBER.sub(lambda n: f"{n[0][0]}.{n[0][1]}e{len(n[0]) - 1}", text)


def _as_a_table(
    figure: "Figure", rows: dict[int, str], columns: dict[int, str], colour: Colouring
) -> tuple["Axes", dict[Place, Point]]:
    figure.set_size_inches(min(2 + 0.45 * len(columns), 16), min(1.5 + 0.45 * len(rows), 16))
    axes = figure.subplots()
    axes.imshow([[colour((m, n)) for n in columns] for m in rows], interpolation="nearest")
    for set_ticks, labels in ((axes.set_xticks, columns), (axes.set_yticks, rows)):
        ticks = range(0, len(labels), len(labels) // 30 + 1)
        set_ticks(ticks, list(labels.values())[:: ticks.step])
    return axes, {(m, n): (x, y) for y, m in enumerate(rows) for x, n in enumerate(columns)}


def _on_the_board(
    figure: "Figure", board: Board, colour: Colouring
) -> tuple["Axes", dict[Place, Point]]:
    """With its own cells and edges. The axes are in points, as the board's drawing is."""
    from matplotlib.collections import PolyCollection

    cells = grid_for(board)(board, 30, 8)
    width, height = cells.extent[0] + 30, cells.extent[1]
    figure.set_size_inches(width / 72, height / 72)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0), frameon=False)
    axes.set(xticks=[], yticks=[])
    spots = {as_square(place): cells.at(place) for place in np.argwhere(board.mask()).tolist()}
    outlines = [spot + cells.cell * np.array(board.tiling.corners) for spot in spots.values()]
    axes.add_collection(PolyCollection(outlines, facecolors=list(map(colour, spots))))
    for shape in cells.frame():
        axes.add_artist(artist_of(shape)).set_clip_on(False)
    return axes, spots


def require_a_plane(family: Family) -> tuple[dict[int, str], dict[int, str]]:
    if (axes := grid(family)) is None:
        raise InputError("a map is of sizes, or of a two-dimensional board; use --table")
    return axes
