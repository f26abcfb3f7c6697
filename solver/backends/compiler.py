"""Compile a module's kernels in a process of their own, which a time limit does not stop.

Otherwise a solve with a short limit would be killed while it compiles, every time.
"""

import faulthandler
import importlib
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import ModuleType

from tourwright.models.core.compiling import Kernel, uncached_kernels
from tourwright.solver.parallel.programs import run_to_its_end

_LONGEST_SECONDS = 300
_BOOT = f"import sys; sys.path[:] = sys.argv[2:]; import {__name__} as m; m.main(sys.argv[1])"


def fill_cache(module: ModuleType) -> None:
    """If that fails, each kernel is still compiled when it is first called."""
    if kernels := uncached_kernels(module):
        with _only_compiler(kernels):  # wait here, so that solves cut short leave no queue
            pass
    if kernels and uncached_kernels(module):
        run_to_its_end([sys.executable, "-P", "-c", _BOOT, module.__name__, *map(str, sys.path)])


@contextmanager
def _only_compiler(kernels: list[Kernel]) -> Iterator[None]:
    from filelock import FileLock

    lock = FileLock(kernels[0].cache.folder / "compiler.lock", timeout=_LONGEST_SECONDS)
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # a disk without locks only repeats work
            held.enter_context(lock)
        yield


def main(name: str) -> None:
    faulthandler.dump_traceback_later(_LONGEST_SECONDS, exit=True)
    if kernels := uncached_kernels(importlib.import_module(name)):
        with _only_compiler(kernels):
            for kernel in kernels:
                kernel.compile()
