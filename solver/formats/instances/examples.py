"""The instances that ship with the package."""

import difflib
import os
from pathlib import Path

from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.files.text import FilePath


def examples() -> dict[str, Path]:
    """The shipped instance files, by name."""
    folder = Path(__file__).parents[3] / "instances"
    return {path.stem: path for path in sorted(folder.glob("[!.]*.yaml"))}


def example(path: FilePath) -> Path:
    name = Path(path).as_posix().removeprefix("instances/").removesuffix(".yaml")
    shipped = examples()
    if name in shipped:
        return shipped[name]
    close = difflib.get_close_matches(name[:100], shipped, n=1)
    advice = f"did you mean the example {close[0]!r}?" if close else "see 'tourwright examples'"
    raise InputError(f"{os.fspath(path)}: no such file or shipped example; {advice}")


def resolve(path: FilePath) -> FilePath:
    """The path itself if there is such a file, or else the shipped example of that name."""
    return path if path == "-" or os.path.lexists(path) else example(path)
