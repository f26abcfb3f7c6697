"""A plugin: code that registers models, run once in each process that needs them."""

import hashlib
import sys
import threading
import traceback
import uuid
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from importlib.util import module_from_spec
from operator import attrgetter
from pathlib import Path

from tourwright.models import registry
from tourwright.models.core.model import Model
from tourwright.models.problem.errors import (
    ForeignFault,
    LimitError,
    SolverStopped,
    TourwrightError,
)
from tourwright.solver.parallel.console import printing_to_standard_error, showing_a_crash
from tourwright.solver.plugins.sources import Source, make_importable

_ONE_AT_A_TIME = threading.RLock()  # modules and standard output are shared by all threads
_MODELS: dict[str, dict[str, Model]] = {}  # of each loading that has run here
_LATEST_MODELS: dict[str, dict[str, Model]] = {}  # by version


@dataclass(frozen=True)
class Plugin(ABC):
    label: str
    sources: Mapping[str, Source]  # its own modules, by name
    # Each loading runs it afresh, on a worker too, as it may read files that have changed.
    loading: str = field(default_factory=lambda: uuid.uuid4().hex, kw_only=True)

    @abstractmethod
    def run(self) -> None: ...

    @property
    def version(self) -> str:
        """Plugins of one version share their modules."""
        return self.digest

    @cached_property
    def digest(self) -> str:
        """It changes with the code, and not with where that lies."""
        texts = sorted((name, source.text) for name, source in self.sources.items())
        return hashlib.sha256(repr(texts).encode()).hexdigest()[:16]

    def models(self) -> dict[str, Model]:
        """What it registers, which is kept out of the registry."""
        with _ONE_AT_A_TIME:
            if self.loading not in _MODELS:
                with self.blamed("while it was loaded"):
                    registered = registry.registered_by(self.run)
                # A module that is imported already does not register its models again.
                models = _LATEST_MODELS.get(self.version, {}) | registered
                _MODELS[self.loading] = _LATEST_MODELS[self.version] = models
            return _MODELS[self.loading]

    @contextmanager
    def blamed(self, when: str, place: str | None = None) -> Iterator[None]:
        """For its code. `place` is named where a fault has no line of the plugin's own."""
        try:
            with _ONE_AT_A_TIME, printing_to_standard_error(), showing_a_crash():
                make_importable(self.sources, self.version)
                yield
        except (ForeignFault, SolverStopped, LimitError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            place = self._place_of(error) or place or self.label
            raise ForeignFault(f"{place}: {_described(error)} ({when})") from error

    def _place_of(self, error: BaseException) -> str | None:
        places = [(at.filename, at.lineno) for at in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            places.append((error.filename, error.lineno))
        own = [f"{file}, line {line}" for file, line in places if self.owns(file)]
        return own[-1] if own else None

    def owns(self, file: str) -> bool:
        return any(file == source.path for source in self.sources.values())


def _described(error: BaseException) -> str:
    if isinstance(error, TourwrightError):
        return str(error)
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return ": ".join(filter(None, (type(error).__name__, text)))


SCRIPT = ""  # among a file's sources, the name of the file itself


class FilePlugin(Plugin):
    @property
    def version(self) -> str:
        return f"{self.label} {self.digest}"

    def run(self) -> None:
        source, name = self.sources[SCRIPT], f"tourwright_plugin_{self.digest}"
        sys.modules[name] = module = module_from_spec(source.spec(name))
        source.exec_module(module)


@dataclass(frozen=True)
class InstalledPlugin(Plugin):
    """An entry point names a model, a module that registers some, or a function for either."""

    module: str
    attribute: str | None

    def run(self) -> None:
        found: object = import_module(self.module)
        if self.attribute:
            found = attrgetter(self.attribute)(found)
        if callable(found):
            found = found()
        if isinstance(found, Model):
            registry.register(found)

    def owns(self, file: str) -> bool:
        """A worker may have the package in another place."""
        package = self.module.partition(".")[0]
        return package in Path(file).with_suffix("").parts[-2:] or super().owns(file)
