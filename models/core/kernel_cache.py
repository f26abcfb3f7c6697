"""A kernel's machine code on disk, in the folder that Numba would use.

Numba's own cache raises if a file is damaged or cannot be written, runs damaged code that still
unpickles, and misses an edit in another file. Here a file begins with a digest of its contents and
of the sources, so that all these are only a miss.
"""

import ast
import hashlib
import inspect
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching, serialize

_DIGEST_BYTES = hashlib.sha256().digest_size
_numba: Any = caching  # it has no annotations


class KernelCache(caching.NullCache):
    """Raises RuntimeError if there is no folder that may be written to."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._storage = _numba.CompileResultCacheImpl(function)
        self._name, self._sources = function.__qualname__, _digest_of_sources(function.__module__)
        self._module = function.__module__.rpartition(".")[2]
        self.folder = Path(self._storage.locator.get_cache_path())

    def read(self, signature: Any, context: Any) -> bytes | None:
        with suppress(OSError):
            kept = self._file(signature, context.codegen()).read_bytes()
            if kept[:_DIGEST_BYTES] == self._digest(code := kept[_DIGEST_BYTES:]):
                return code
        return None

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        code = self.read(signature, context)
        return code and self._storage.rebuild(context, pickle.loads(code))

    def save_overload(self, signature: Any, result: Any) -> None:
        if not self._storage.check_cachable(result):
            return
        code = serialize.dumps(self._storage.reduce(result))  # type: ignore[no-untyped-call]
        draft = self.folder / f"{uuid.uuid4().hex}.tmp"
        with suppress(OSError):  # as on a full disk; the next run compiles again
            try:
                draft.write_bytes(self._digest(code) + code)
                draft.replace(self._file(signature, result.codegen))
            finally:
                draft.unlink(missing_ok=True)

    def _file(self, signature: Any, codegen: Any) -> Path:
        versions = sys.implementation.cache_tag, numba.__version__, np.__version__
        target = repr((str(tuple(signature)), codegen.magic_tuple(), versions))
        key = hashlib.sha256(target.encode()).hexdigest()[:16]
        return self.folder / f"{self._module}.{self._name}.{key}.nbc"

    def _digest(self, code: bytes) -> bytes:
        return hashlib.sha256(self._sources + code).digest()


@cache
def _digest_of_sources(module: str) -> bytes:
    """Of the module, and of all in its package that it imports, however indirectly."""
    package, sources, waiting = module.partition(".")[0], dict[str, bytes](), [module]
    while waiting:
        name = waiting.pop()
        is_ours = name.partition(".")[0] == package and hasattr(sys.modules.get(name), "__file__")
        if is_ours and name not in sources:
            sources[name] = Path(inspect.getfile(sys.modules[name])).read_bytes()
            for statement in ast.parse(sources[name]).body:
                if isinstance(statement, ast.Import):
                    waiting += [alias.name for alias in statement.names]
                elif isinstance(statement, ast.ImportFrom) and (origin := statement.module):
                    waiting += [origin, *(f"{origin}.{alias.name}" for alias in statement.names)]
    return hashlib.sha256(repr(sources).encode()).digest()
