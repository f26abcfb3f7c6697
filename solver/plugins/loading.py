"""Finding plugins: the files that a user names, and the entry points of installed packages."""

import os
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from tourwright.models import registry
from tourwright.models.core.model import Model
from tourwright.models.problem.errors import ForeignFault, InputError
from tourwright.solver.formats.files.run_files import claim_plugin
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.plugins.plugin import SCRIPT, FilePlugin, InstalledPlugin, Plugin
from tourwright.solver.plugins.proxies import proxy_of
from tourwright.solver.plugins.sources import Source, imported_beside, module_sources

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "tourwright.models"


def load_plugin(path: FilePath) -> list[str]:
    """Run a Python file that registers models, and return their names."""
    try:
        script = Source(os.path.abspath(path), Path(path).read_bytes())
        plugin = FilePlugin(script.path, {SCRIPT: script, **imported_beside(script)})
    except OSError as error:
        cause = f"the plugin cannot be read: {error.strerror}"
        raise InputError(f"{error.filename or path}: {cause}") from None
    models = _proxies(plugin)
    registry.USERS_MODELS.update(models)
    return list(models)


def _proxies(plugin: Plugin) -> dict[str, Model]:
    claim_plugin(source.path for source in plugin.sources.values())
    return {name: proxy_of(plugin, model) for name, model in plugin.models().items()}


def load_if_unknown(variant: str) -> None:
    """Installed packages are searched only for a name that is not yet known."""
    name = variant.strip().lower().partition(":")[0]
    if name in registry.by_name():
        return
    for entry in _entry_points():
        if entry.name.lower() == name:
            _install(entry)
    faults = [] if name in registry.by_name() else load_installed()
    if faults and name not in registry.by_name():
        raise ForeignFault(f"there is no model {name!r}, perhaps because {faults[0]}")


def load_installed() -> list[str]:
    """Add the models of every entry point that works, and say what is wrong with the others."""
    faults = []
    for entry in _entry_points():
        try:
            _install(entry)
        except InputError as fault:
            faults.append(f"the installed plugin {entry.name!r} failed: {fault}")
    return faults


@cache
def _entry_points() -> "list[EntryPoint]":
    from importlib.metadata import entry_points  # late: it is slow, and reads every package

    return sorted(entry_points(group=GROUP), key=lambda entry: entry.name)


def _install(entry: "EntryPoint") -> None:
    module, _, attribute = (word.strip() for word in entry.value.partition("[")[0].partition(":"))
    sources = _package_sources(module.partition(".")[0])
    plugin = InstalledPlugin(f"entry point {entry.value}", sources, module, attribute or None)
    for name, model in _proxies(plugin).items():
        if name not in registry.by_name():  # installing a package must not change what a name means
            registry.USERS_MODELS[name] = model


def _package_sources(name: str) -> dict[str, Source]:
    with suppress(ImportError, ValueError, OSError):  # importing it will say what is wrong
        if (spec := find_spec(name)) and spec.origin and spec.has_location:
            depth = 1 if spec.submodule_search_locations else 0
            return module_sources(name, Path(spec.origin).parents[depth])
    return {}
