"""Plots of a comparison, by Matplotlib, and how any plot is saved."""

import io
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

import numpy as np

from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.files.output import require_suffix, write_whole
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.results.study_results import ComparedRun
from tourwright.solver.views.comparison import SIZE_JOINT, by_model, mostly_finished
from tourwright.solver.views.pictures.look import PAGE_MARGIN, PAPERS, USUAL, Look
from tourwright.solver.views.pictures.plotted import own_settings
from tourwright.solver.views.words import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.transforms import Bbox

SUFFIXES = (".svg", ".png", ".pdf")
_HOLLOW: dict[str, Any] = {"linestyle": "", "markersize": 7, "markerfacecolor": "white"}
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
        axes.plot(sizes, seconds, markevery=lost, color=line.get_color(), **(pen | _HOLLOW))
    _with_the_limit(axes, every_run)
    axes.set(xlabel="squares on the board", ylabel="median seconds")
    return figure


def _with_the_limit(axes: "Axes", every_run: list[ComparedRun]) -> None:
    """A limit that is far above every run is left out, since it would flatten the curves."""
    if any(2 * _seconds(run) >= run.time_limit for run in every_run):
        axes.axhline(every_run[0].time_limit, color="grey", linestyle=":", label="time limit")
    if every_run:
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
    seconds = [*across.values(), *up.values()]
    ends = (min(seconds) / 2, 2 * max(seconds))
    figure = Figure(figsize=(5, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot(ends, ends, color="grey", linewidth=0.8)
    axes.axhline(limit, color="grey", linestyle=":")
    axes.axvline(limit, color="grey", linestyle=":")
    axes.scatter([across[case] for case in both], [up[case] for case in both], s=16, zorder=3)
    axes.set(xscale="log", yscale="log", xlim=ends, ylim=ends, aspect="equal")
    axes.set(xlabel=f"seconds for {first}", ylabel=f"seconds for {second}")
    return figure
