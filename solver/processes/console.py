"""How each system tells a command to stop, or that nobody reads it."""

import errno
import signal
import sys


def raise_on_signals() -> None:
    """As exceptions, so that half-written files are removed on the way out."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)


def is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return True
    return isinstance(error, BrokenPipeError)
