"""Plots of studies, by Matplotlib."""

import io
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

from tourwright.models.problem.errors import InputError
from tourwright.solver.files.output import require_writable, write_whole
from tourwright.solver.files.text import FilePath
from tourwright.solver.studies.compare import Comparison
from tourwright.solver.views.comparison import by_model

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def require_picture_path(
    path: FilePath | None, suffixes: Sequence[str] = (".svg", ".png", ".pdf")
) -> None:
    if path is not None and Path(path).suffix.lower() not in suffixes:
        raise InputError(f"{path}: this picture's name must end in one of {', '.join(suffixes)}")
    require_writable(path)


def _save(figure: "Figure", path: FilePath) -> None:
    content = io.BytesIO()
    figure.savefig(content, format=Path(path).suffix[1:].lower(), dpi=150, bbox_inches="tight")
    write_whole(path, content.getvalue())


def cactus_plot(comparison: Comparison, path: FilePath) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.5))
    axes = figure.subplots()
    for (model, runs), marker in zip(by_model(comparison.runs).items(), cycle("os^Dv*Px")):
        seconds = sorted(max(run.seconds, 0.001) for run in runs if run.finished)
        label = f"{model} ({len(seconds)}/{len(runs)})"
        axes.plot(range(1, len(seconds) + 1), seconds, marker=marker, label=label)
    if comparison.runs:
        axes.axhline(comparison.runs[0].time_limit, color="grey", linestyle=":", label="time limit")
        axes.set_yscale("log")
        axes.legend()
    axes.set(xlabel="runs finished", ylabel="seconds for a run")
    axes.locator_params(axis="x", integer=True)
    _save(figure, path)
