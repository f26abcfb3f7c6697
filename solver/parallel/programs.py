"""Programs, run without a shell. Another's is under a reaper, so that it dies with this process."""

import json
import shlex
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from tourwright.models.problem.errors import ForeignFault, InputError, OutputError

Command: TypeAlias = str | PathLike[str] | Sequence[str | PathLike[str]]

if sys.platform == "win32":
    _DETACHED: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

    def _split(text: str) -> list[str]:
        return shlex.split(text.replace("\\", "\\\\"))  # a backslash is part of a path

else:
    _DETACHED: dict[str, Any] = {"start_new_session": True}
    _split = shlex.split


def words_of(command: Command) -> tuple[str, ...]:
    """A string is split at spaces, with quotes as in a shell. Nothing in it is expanded."""
    try:
        if isinstance(command, str):
            words = tuple(_split(command))
        else:
            given = [command] if isinstance(command, PathLike) else command
            words = tuple(fspath(word) for word in given)
    except (ValueError, TypeError) as error:
        raise InputError(f"the SAT command {command!r} cannot be read: {error}") from None
    if not words or not words[0] or any("\0" in word for word in words):
        raise InputError(f"the SAT command names no program, as 'cadical -q' does: {command!r}")
    return words


def run_to_its_end(command: Sequence[str]) -> None:
    """It goes on if this process is killed, and holds none of its pipes. It must end by itself."""
    nothing = subprocess.DEVNULL
    subprocess.run(command, stdin=nothing, stdout=nothing, stderr=nothing, **_DETACHED)


class Crash(ForeignFault):
    """A signal ended the program."""


class Exit(NamedTuple):
    code: int | None = None
    fault: str | None = None  # why it did not run to its end

    @property
    def signal_name(self) -> str | None:
        """A shell that ran the program reports a signal as 128 plus its number."""
        return next((one.name for one in signal.Signals if self.code in (-one, 128 + one)), None)

    def __str__(self) -> str:
        name = self.signal_name
        return f"died of {name}" if name else f"ended with exit code {self.code}"


class Reaper:
    """The program reads `input`, and what it prints is left in `output` and `errors`."""

    def __init__(self) -> None:
        from tourwright.solver.parallel import reaper

        self._process = subprocess.Popen(
            [sys.executable, "-P", reaper.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            **_DETACHED,
        )
        self.folder = Path(self._reply())
        self.input, self.output = self.folder / reaper.INPUT, self.folder / reaper.OUTPUT
        self.errors = self.folder / reaper.ERRORS

    def run(self, command: Sequence[str], most_bytes: int) -> Exit:
        assert self._process.stdin
        with suppress(OSError):  # its death shows in the reply
            self._process.stdin.write(json.dumps([command, most_bytes]).encode() + b"\n")
            self._process.stdin.flush()
        return Exit(**self._reply())

    def _reply(self) -> Any:
        assert self._process.stdout
        if not (line := self._process.stdout.readline()):
            raise OutputError("the process that keeps the outside solver and its files has ended")
        return json.loads(line)

    def close(self) -> None:
        self._process.communicate()
