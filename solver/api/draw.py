"""`draw`: a result, an unsolved instance or a study as a picture file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, Protocol, runtime_checkable

from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.files.output import require_suffix, write_whole
from tourwright.solver.formats.files.run_files import one_run
from tourwright.solver.formats.files.suffixes import suffix_of
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.instance import Instance, is_instance, load
from tourwright.solver.formats.results.record import Record, Unsolved
from tourwright.solver.puzzles.puzzle import Puzzle
from tourwright.solver.result import Result
from tourwright.solver.views import plots
from tourwright.solver.views.pictures import writers
from tourwright.solver.views.pictures.composing import scene_of, sheet_of
from tourwright.solver.views.pictures.look import MOST_ON_A_SHEET, USUAL, Look, PaperName, Style
from tourwright.solver.views.pictures.pages import on_a_page
from tourwright.solver.views.pictures.replay import replay_page
from tourwright.solver.views.pictures.scene import Scene

SUFFIXES = (*writers.WRITERS, ".html")


def picture(result: Record, suffix: str, look: Look = USUAL) -> str | bytes:
    return _picture_of([result], suffix, look)


def _picture_of(results: Sequence[Record], suffix: str, look: Look) -> str | bytes:
    if suffix == ".html":  # `require_picture` allows only one
        return replay_page(results[0], look)
    is_to_fill_in = all(isinstance(result, Unsolved) for result in results)
    if is_to_fill_in and suffix == ".pdf" and not look.bare:
        look = replace(look, paper=look.paper or "a4")
    scene = sheet_of(results, look) if len(results) > 1 else scene_of(results[0], look=look)
    return written(scene, suffix, look)


def written(scene: Scene, suffix: str, look: Look) -> str | bytes:
    return writers.WRITERS[suffix](on_a_page(scene, look.paper) if look.paper else scene)


def require_picture(path: FilePath | None, count: int = 1) -> None:
    """Called before the work, so that a bad option does not cost it."""
    require_suffix(path, SUFFIXES)
    if path is not None and suffix_of(path) == ".html" and count > 1:
        raise InputError(f"{path}: a replay is of one route; draw them as .svg, .png, .pdf or .tex")
    if path is not None and count > MOST_ON_A_SHEET:
        raise InputError(f"a sheet holds at most {MOST_ON_A_SHEET} pictures, and there are more")


@runtime_checkable
class Study(Protocol):
    """What `search` and `compare` return."""

    def plot(self, path: FilePath, look: Look = USUAL) -> None: ...


def _shown(subject: Result | Instance) -> Record:
    if isinstance(subject, Puzzle):
        return Unsolved.answered_by(subject.solution)
    return subject if isinstance(subject, Result) else Unsolved.of(load(subject))


def draw(
    result: Result | Instance | Study | Iterable[Result | Instance],
    path: FilePath,
    *,
    style: Style | None = None,
    bare: bool = False,
    paper: PaperName | None = None,
) -> None:
    """Write a picture, of the kind that the name's suffix says.

    A result, or an instance's unsolved sheet, is drawn as SVG, PNG, PDF, TikZ (.tex) or a replay
    (.html); several of them side by side; a study as SVG, PNG or PDF.
    """
    look = Look(style, bare, paper)
    if isinstance(result, Study):
        require_suffix(path, plots.SUFFIXES)
        result.plot(path, look)
        return
    subjects = _subjects(result)  # a caller's generator is no part of this run
    with one_run():
        require_picture(path, len(subjects))
        shown = list(map(_shown, subjects))
    write_whole(path, _picture_of(shown, suffix_of(path), look))


def _subjects(given: Any) -> list[Result | Instance]:
    def is_one(value: object) -> bool:
        return isinstance(value, Result) or is_instance(value)

    is_several = isinstance(given, Iterable) and not is_one(given)
    listed: list[Any] = list(islice(given, MOST_ON_A_SHEET + 1)) if is_several else [given]
    if not listed or not all(map(is_one, listed)):
        wanted = "instances, or what solve, count, read_result, search or compare returns"
        raise InputError(f"draw takes {wanted}; found {type(given).__name__}")
    return listed
