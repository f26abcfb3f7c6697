"""Plots of studies, by Matplotlib."""

import io
import math
from collections.abc import Mapping
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

from tourwright.solver.formats.output import write_whole
from tourwright.solver.formats.record import Record, Run
from tourwright.solver.formats.text import FilePath
from tourwright.solver.views.comparison import by_model
from tourwright.solver.views.survey import asks_fewest, axes_of, caption, mark, missed

if TYPE_CHECKING:
    from matplotlib.figure import Figure


SUFFIXES = (".svg", ".png", ".pdf")


def _save(figure: "Figure", path: FilePath) -> None:
    content = io.BytesIO()
    figure.savefig(content, format=Path(path).suffix[1:].lower(), dpi=150, bbox_inches="tight")
    write_whole(path, content.getvalue())


def cactus_plot(every_run: list[Run], path: FilePath) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.5))
    axes = figure.subplots()
    for (model, runs), marker in zip(by_model(every_run).items(), cycle("os^Dv*Px")):
        seconds = sorted(max(run.result.seconds, 0.001) for run in runs if run.result.is_settled)
        label = f"{model} ({len(seconds)}/{len(runs)})"
        axes.plot(range(1, len(seconds) + 1), seconds, marker=marker, label=label)
    if every_run:
        axes.axhline(every_run[0].time_limit, color="grey", linestyle=":", label="time limit")
        axes.set_yscale("log")
        axes.legend()
    axes.set(xlabel="runs finished", ylabel="seconds for a run")
    axes.locator_params(axis="x", integer=True)
    _save(figure, path)


def heat_map(results: Mapping[tuple[int, ...], Record], path: FilePath) -> None:
    from matplotlib import colormaps
    from matplotlib.figure import Figure

    rows, columns = axes_of(results)
    if not rows:
        return
    most = max(missed(result) or 0 for result in results.values())

    def colour(result: Record | None) -> tuple[float, ...]:
        if result is None or not result.is_settled:
            return 1.0, 0.85, 0.4, 1.0
        if result.status == "infeasible":
            return 0.3, 0.3, 0.3, 1.0
        shade = math.log1p(missed(result) or 0) / math.log(2 + most) if asks_fewest(result) else 0.2
        return tuple(colormaps["Blues"](0.05 + 0.65 * shade))

    figure = Figure(figsize=(min(2 + 0.45 * len(columns), 16), min(1.5 + 0.45 * len(rows), 16)))
    axes = figure.subplots()
    grid = [[results.get((m, n)) for n in columns] for m in rows]
    axes.imshow([list(map(colour, line)) for line in grid], interpolation="nearest")
    for y, line in enumerate(grid if max(len(rows), len(columns)) <= 40 else []):
        for x, result in enumerate(line):
            ink = "white" if result and result.status == "infeasible" else "black"
            axes.text(x, y, mark(result), ha="center", va="center", color=ink)
    for set_ticks, sides in ((axes.set_xticks, columns), (axes.set_yticks, rows)):
        places = range(0, len(sides), len(sides) // 30 + 1)
        set_ticks(places, [str(sides[place]) for place in places])
    question, key = caption(results)
    axes.set(title=question, xlabel=f"columns\n\n{key}", ylabel="rows")
    _save(figure, path)
