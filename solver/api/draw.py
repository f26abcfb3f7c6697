"""`draw`: a result as a picture file."""

from pathlib import Path

from tourwright.solver.core.result import Result
from tourwright.solver.formats.output import require_suffix, write_whole
from tourwright.solver.formats.text import FilePath
from tourwright.solver.views.pictures import writers
from tourwright.solver.views.pictures.composing import scene_of
from tourwright.solver.views.pictures.replay import replay_page

SUFFIXES = (*writers.WRITERS, ".html")


def picture(result: Result, suffix: str) -> str | bytes:
    return replay_page(result) if suffix == ".html" else writers.WRITERS[suffix](scene_of(result))


def draw(result: Result, path: FilePath) -> None:
    """Write SVG, PNG, TikZ (.tex) or a step-by-step replay (.html), as the name's suffix says."""
    require_suffix(path, SUFFIXES)
    write_whole(path, picture(result, Path(path).suffix.lower()))
