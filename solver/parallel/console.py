"""How each system tells a command to stop, or that nobody reads it; and where printing goes."""

import errno
import faulthandler
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress


def raise_on_signals() -> None:
    """As exceptions, so that half-written files are removed on the way out."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)


@contextmanager
def printing_to_standard_error() -> Iterator[None]:
    """What native code and other programs print goes there too."""
    with ExitStack() as undo:
        with suppress(OSError):  # either stream may be closed
            _flush()
            undo.callback(os.close, kept := os.dup(1))
            os.dup2(2, 1)
            undo.callback(os.dup2, kept, 1)
        undo.callback(_flush)
        with redirect_stdout(sys.stderr):
            yield


@contextmanager
def showing_a_crash() -> Iterator[None]:
    """A crash in native code raises nothing, so Python prints its stack as the process dies."""
    with ExitStack() as undo:
        if not faulthandler.is_enabled():
            faulthandler.enable(2, all_threads=False)
            undo.callback(faulthandler.disable)
        yield


def _flush() -> None:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError, ValueError):
            stream.flush()


def is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return True
    return isinstance(error, BrokenPipeError)
