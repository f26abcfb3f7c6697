"""Plots of studies, by Matplotlib."""

import io
import math
import re
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from tourwright.models.problem.board import Board, as_square
from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.files.output import require_suffix, write_whole
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.family import Family, Place
from tourwright.solver.formats.results.study_results import ComparedRun, SearchResults
from tourwright.solver.views.comparison import SIZE_JOINT, by_model, mostly_finished
from tourwright.solver.views.pictures.boards import grid_for
from tourwright.solver.views.pictures.look import PAGE_MARGIN, PAPERS, USUAL, Look
from tourwright.solver.views.pictures.plotted import artist_of, own_settings
from tourwright.solver.views.pictures.scene import Point
from tourwright.solver.views.survey import asks_for_a_value, caption, grid, mark, shown_value
from tourwright.solver.views.words import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.transforms import Bbox

Colouring: TypeAlias = Callable[[Place], tuple[float, ...]]

SUFFIXES = (".svg", ".png", ".pdf")
_LONG_NUMBER = re.compile(r"\d{7,}")
_LEAST_SECONDS = 0.001  # a logarithmic axis has no zero


def save(make: Callable[[], "Figure"], path: FilePath, look: Look = USUAL) -> None:
    require_suffix(path, SUFFIXES)
    content = io.BytesIO()
    with own_settings():
        figure = make()
        for axes in figure.axes if look.bare else ():
            axes.set(title="", xlabel=axes.get_xlabel().partition("\n")[0])  # the key is below it
            if legend := axes.get_legend():
                legend.remove()
        box = _page_round(figure, look.paper) if look.paper else "tight"
        figure.savefig(content, format=Path(path).suffix[1:].lower(), dpi=150, bbox_inches=box)
    write_whole(path, content.getvalue())


def _page_round(figure: "Figure", paper: str) -> "Bbox":
    """In inches. The figure and its text are shrunk to fit, and stand at the top."""
    from matplotlib.text import Text
    from matplotlib.transforms import Bbox

    (width, height), margin = np.array(PAPERS[paper]) / 72, PAGE_MARGIN / 72
    figure.draw_without_rendering()
    own = figure.get_tightbbox()
    scale = min((width - 2 * margin) / own.width, (height - 2 * margin) / own.height, 1)
    figure.set_size_inches(*(figure.get_size_inches() * scale))
    for text in set(figure.findobj(Text)):
        text.set_fontsize(text.get_fontproperties().get_size_in_points() * scale)
    figure.draw_without_rendering()
    own = figure.get_tightbbox()
    return Bbox.from_bounds((own.x0 + own.x1 - width) / 2, own.y1 + margin - height, width, height)


def _seconds(run: ComparedRun) -> float:
    return max(run.result.seconds, _LEAST_SECONDS) if run.result.is_settled else run.time_limit


def _pens() -> Iterator[dict[str, Any]]:
    """They differ in black and white too."""
    for marker, dashes in zip(cycle("os^Dv*Px"), cycle(("-", "--", "-."))):
        yield {"marker": marker, "markersize": 4, "linestyle": dashes}


def growth(every_run: list[ComparedRun]) -> "Figure":
    """Where most runs did not finish, the mark is hollow, and lies on the time limit."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    curves: dict[str, dict[int, list[ComparedRun]]] = {}
    for run in every_run:
        family = run.instance.rpartition(SIZE_JOINT)[0]
        label = printable(", ".join(filter(None, [run.result.model, family])))
        curves.setdefault(label, {}).setdefault(run.result.problem.board.size, []).append(run)
    for (label, by_size), pen in zip(curves.items(), _pens(), strict=False):
        sizes = sorted(by_size)
        seconds = [median(map(_seconds, by_size[size])) for size in sizes]
        (line,) = axes.plot(sizes, seconds, label=label.replace("$", r"\$"), **pen)
        lost = [at for at, size in enumerate(sizes) if not mostly_finished(by_size[size])]
        hollow: dict[str, Any] = pen | {
            "linestyle": "",
            "markersize": 7,
            "markerfacecolor": "white",
        }
        axes.plot(sizes, seconds, markevery=lost, color=line.get_color(), **hollow)
    _with_the_limit(axes, every_run)
    axes.set(xlabel="squares on the board", ylabel="median seconds")
    return figure


def _with_the_limit(axes: "Axes", every_run: list[ComparedRun]) -> None:
    if every_run:
        axes.axhline(every_run[0].time_limit, color="grey", linestyle=":", label="time limit")
        axes.set_yscale("log")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))  # inside, it would hide curves
    axes.locator_params(axis="x", integer=True)


def cactus(every_run: list[ComparedRun]) -> "Figure":
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for (model, runs), pen in zip(by_model(every_run).items(), _pens(), strict=False):
        seconds = sorted(_seconds(run) for run in runs if run.result.is_settled)
        label = f"{model} ({len(seconds)}/{len(runs)})"
        axes.plot(range(1, len(seconds) + 1), seconds, label=label, **pen)
    _with_the_limit(axes, every_run)
    axes.set(xlabel="runs finished", ylabel="seconds for a run")
    return figure


def scatter(every_run: list[ComparedRun], first: str, second: str) -> "Figure":
    """A run that did not finish lies on the line of the time limit."""
    from matplotlib.figure import Figure

    runs = by_model(every_run)
    for model in (first, second):
        if model not in runs:
            raise InputError(f"{model!r} has no run; the models are {', '.join(runs)}")
    across, up = (
        {(run.instance, run.seed): _seconds(run) for run in runs[model]}
        for model in (first, second)
    )
    both, limit = [case for case in across if case in up], every_run[0].time_limit
    ends = (min(*across.values(), *up.values()) / 2, 2 * limit)
    figure = Figure(figsize=(5, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot(ends, ends, color="grey", linewidth=0.8)
    axes.axhline(limit, color="grey", linestyle=":")
    axes.axvline(limit, color="grey", linestyle=":")
    axes.scatter([across[case] for case in both], [up[case] for case in both], s=16, zorder=3)
    axes.set(xscale="log", yscale="log", xlim=ends, ylim=ends, aspect="equal")
    axes.set(xlabel=f"seconds for {first}", ylabel=f"seconds for {second}")
    return figure


def heat_map(findings: SearchResults, path: FilePath, look: Look = USUAL) -> None:
    require_a_plane(findings.family)
    if findings.by_place:
        save(lambda: _heat_map(findings), path, look)


def _heat_map(findings: SearchResults) -> "Figure":
    from matplotlib import colormaps
    from matplotlib.figure import Figure

    family, results = findings.family, findings.by_place
    rows, columns = require_a_plane(family)
    has_values = asks_for_a_value(findings)
    values = {place: shown_value(findings, result) or 0 for place, result in results.items()}
    least, most = min(0, *values.values()), max(values.values())

    def colour(place: Place) -> tuple[float, ...]:
        if place not in family.problems:
            return 1.0, 1.0, 1.0, 1.0
        if place not in results or not findings.is_settled(result := results[place]):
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
    for place, (x, y) in spots.items() if max(len(rows), len(columns)) <= 40 else []:
        ink = "white" if place in results and results[place].status == "infeasible" else "black"
        size = 10 if len(text := _label(mark(findings, place))) < 4 else 6
        axes.text(x, y, text, ha="center", va="center", color=ink, size=size)
    question, key = caption(findings)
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
