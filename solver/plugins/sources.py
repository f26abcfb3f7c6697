"""A plugin's Python files as text, so that it can run where there is no such disk."""

import ast
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.abc import MetaPathFinder, SourceLoader
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

from tourwright.models.problem.errors import InputError


@dataclass(frozen=True)
class Source(SourceLoader):
    path: str
    text: bytes

    def get_filename(self, fullname: str) -> str:
        return self.path

    def get_data(self, path: str) -> bytes:
        return self.text if path == self.path else Path(path).read_bytes()

    def spec(self, name: str) -> ModuleSpec:
        spec = spec_from_file_location(name, self.path, loader=self)
        assert spec
        return spec


def module_sources(name: str, folder: Path) -> dict[str, Source]:
    """The module of this name in the folder, or every module of the package."""
    files = [*folder.glob(f"{name}.py"), *sorted((folder / name).rglob("*.py"))]
    found = {}
    for file in filter(Path.is_file, files):
        dotted = ".".join(file.relative_to(folder).with_suffix("").parts)
        found[dotted.removesuffix(".__init__")] = Source(str(file), file.read_bytes())
    return found if name in found else {}


def imported_beside(script: Source) -> dict[str, Source]:
    """The modules of the script's folder that it imports, directly or through each other."""
    found: dict[str, Source] = {}
    unread, seen = [script], {"tourwright"}
    while unread:
        for name in set(_imports(unread.pop())) - seen:
            seen.add(name)
            modules = module_sources(name, Path(script.path).parent)
            found |= modules
            unread += modules.values()
    return found


def _imports(source: Source) -> Iterator[str]:
    try:
        tree = ast.parse(source.text)
    except (SyntaxError, ValueError):  # running it will say where
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _is_installed(name: str) -> bool:
    """Not merely in the working directory, or beside the main script."""
    package, local = name.partition(".")[0], {Path.cwd(), Path(sys.path[0]).resolve()}
    folders = [folder for folder in sys.path if Path(folder).resolve() not in local]
    spec = PathFinder.find_spec(package, folders)
    return package in sys.stdlib_module_names or bool(spec and spec.origin)


class _SourceFinder(MetaPathFinder):
    """Asked first, but it hides no installed module."""

    def __init__(self) -> None:
        self.sources: dict[str, Source] = {}

    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        if fullname not in self.sources or _is_installed(fullname):
            return None
        return self.sources[fullname].spec(fullname)


_FINDER = _SourceFinder()
_VERSION_OF: dict[str, str] = {}  # each name, and the plugin whose module now has it
_SET_ASIDE: dict[tuple[str, str], ModuleType] = {}  # by version and name


def make_importable(sources: Mapping[str, Source], version: str) -> None:
    """A Dask worker or a notebook outlives an edit, and two plugins may each have a `helpers`."""
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
    for name, source in sources.items():
        if name not in _VERSION_OF:
            _require_free(name, source)
        if (other := _VERSION_OF.get(name, version)) != version:
            if name in sys.modules:
                _SET_ASIDE[other, name] = sys.modules.pop(name)
            if (version, name) in _SET_ASIDE:
                sys.modules[name] = _SET_ASIDE.pop((version, name))
        _VERSION_OF[name] = version
    _FINDER.sources |= sources


def _require_free(name: str, source: Source) -> None:
    file = getattr(sys.modules.get(name), "__file__", None)
    if file and Path(file).resolve() != Path(source.path).resolve() and not _is_installed(name):
        raise InputError(f"its module {name} has the name of {file}, which is in use; rename one")
