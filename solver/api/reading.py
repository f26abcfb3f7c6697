"""Reading an instance within the time limit."""

import math
import os
import re
from collections.abc import Callable, Mapping, Sized
from functools import partial
from pathlib import Path

from tourwright.models.problem import limits
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats.files.run_files import (
    ClaimedFile,
    claim_all,
    claim_command,
    claim_store,
    one_run,
)
from tourwright.solver.formats.files.text import FilePath, label_of, read_text
from tourwright.solver.formats.graphs.graph_files import is_graph_file
from tourwright.solver.formats.instances.examples import resolve
from tourwright.solver.formats.instances.instance import (
    Instance,
    Unparsed,
    folder_of,
    from_text,
    load,
)
from tourwright.solver.formats.results.record import NO_MODEL
from tourwright.solver.parallel.children import streamed
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings

_READ_AT_ONCE = 50_000  # characters or items; more can take seconds, and are read in a child
# Its file may be of any size. Standard input is not among them, as a child may not inherit it.
_NAMES_A_GRAPH = re.compile(r"""(?i)\bgraph["']?\s*:(?!\s*["']?-["'\s,}])""")
_GZIP_RATIO = 10
_QUICKLY_READ = (".hcp", ".col")  # the others load NetworkX, and a small file may take seconds


class Unread(Result):
    """The time ran out before the problem was known, so `problem` is None."""

    @classmethod
    def of(cls, settings: Settings, error: TimeoutError) -> "Unread":
        stats = {"build_seconds": settings.time_limit, "solve_seconds": 0.0, "seed": settings.seed}
        return cls(None, "unknown", NO_MODEL, reason=str(error), stats=stats, timed_out=True)  # type: ignore[arg-type]

    def _repr_svg_(self) -> None:
        return None

    def __str__(self) -> str:
        return f"{self.status}: {self.reason}"


def read_in_time(instance: Instance, settings: Settings, deadline: float | None) -> Problem:
    """It raises TimeoutError at the deadline, and claims the files that the settings name."""
    with one_run():
        claim_store(settings.store)
        claim_command(settings.sat_words)
        if deadline is None:
            return load(instance)
        unparsed = _unparsed(instance)
        if unparsed.size <= _READ_AT_ONCE:
            return unparsed.read()
        try:
            ((problem, claims),) = streamed(lambda: [_with_its_files(unparsed.read)], deadline)
        except TimeoutError:
            cause = f"{settings.time_ran_out} while the instance was being read"
            raise TimeoutError(cause) from None
        claim_all(claims)
        return problem


def _unparsed(instance: Instance) -> Unparsed:
    if isinstance(instance, Unparsed):
        return instance
    if not isinstance(instance, str | os.PathLike):
        size = _items_in(instance) if isinstance(instance, Mapping) else 0
        return Unparsed(size, partial(load, instance))
    if is_graph_file(instance):
        return Unparsed(_characters_in(instance), partial(load, instance))
    text, label, folder = _source(instance)
    return Unparsed(_size_of(text), partial(from_text, text, label, folder))


def with_options(file: FilePath | None, options: Mapping[str, str]) -> Unparsed:
    """Each is written as its key's value, and takes that key's place. With no file it is a tour."""
    from tourwright.solver.formats.instances.template import Template

    if file is not None and is_graph_file(file):
        size, template = _characters_in(file), partial(Template.read, file)
    else:
        source = ("problem: tour", "the options", Path()) if file is None else _source(file)
        size, template = _size_of(source[0]), partial(Template.from_text, *source)
    size += sum(map(_size_of, options.values()))
    return Unparsed(size, lambda: template().with_options(options).problem())


def _source(file: FilePath) -> tuple[str, str, Path]:
    return read_text(resolve(file), limits.INSTANCE_BYTES), label_of(file), folder_of(file)


def _size_of(text: str) -> float:
    return math.inf if _NAMES_A_GRAPH.search(text) else len(text)


def _with_its_files(read: Callable[[], Problem]) -> tuple[Problem, set[ClaimedFile]]:
    with one_run() as files:
        return read(), files.claims


def _items_in(instance: Mapping[str, object]) -> float:
    values = list(instance.values())
    for board in [value for value in values if isinstance(value, Mapping)]:
        if board.get("graph", "-") != "-":
            return math.inf
        values += board.values()
    return sum(len(value) for value in values if isinstance(value, Sized))


def _characters_in(graph: FilePath) -> float:
    """A pipe has no size, and may keep its reader waiting."""
    if not os.path.isfile(graph):
        return 0 if graph == "-" else math.inf
    name = os.fspath(graph).lower()
    if not name.removesuffix(".gz").endswith(_QUICKLY_READ):
        return math.inf
    return os.path.getsize(graph) * (_GZIP_RATIO if name.endswith(".gz") else 1)
