"""Answers to standard output; progress to standard error, and only on a terminal."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from shutil import get_terminal_size
from typing import Any

from tourwright.models.problem.errors import OutputError
from tourwright.solver.parallel.console import is_closed_pipe

# Exit codes
REJECTED, BAD_INPUT, NO_ANSWER, INTERNAL_ERROR = 1, 2, 3, 4
INTERRUPTED, PIPE_CLOSED = 130, 141

_QUIET_SECONDS = 0.5


def _on_terminal() -> bool:
    return bool(sys.stderr and sys.stderr.isatty())


def _redraw(line: str) -> None:
    """With spaces, since the older consoles of Windows print an escape sequence as it is."""
    width = get_terminal_size().columns - 1
    sys.stderr.write(f"\r{line[:width]:{width}}\r")
    sys.stderr.flush()


def say(pieces: str | Iterable[str]) -> None:
    if sys.stdout is None:
        raise OutputError("standard output is closed")
    if _on_terminal():
        _redraw("")
    try:
        sys.stdout.writelines([pieces] if isinstance(pieces, str) else pieces)
        print(flush=True)
    except OSError as error:
        if is_closed_pipe(error):
            raise SystemExit(PIPE_CLOSED) from None
        raise OutputError(f"standard output cannot be written: {error.strerror}") from None


def warn(message: str) -> None:
    escaped = "".join(c if c.isprintable() else repr(c)[1:-1] for c in message)
    if sys.stderr:
        with suppress(OSError):
            print(escaped, file=sys.stderr)


def say_json(value: Any) -> None:
    say(json.dumps(value))


@contextmanager
def progress_line() -> Iterator[Callable[[str], None] | None]:
    """One line, redrawn by its caller: a thread to do it would rule out the quick fork."""
    if not _on_terminal():
        yield None
        return
    began = time.monotonic()
    next_draw = began + _QUIET_SECONDS

    def draw(activity: str) -> None:
        nonlocal next_draw
        if (now := time.monotonic()) >= next_draw:
            next_draw = now + 0.08
            _redraw(f"{now - began:6.1f} s  {activity}")

    try:
        yield draw
    finally:
        _redraw("")
