"""A script that runs another's program, and leaves nothing of it behind: `reaper.py`.

A solve is ended by a kill, so it can clean nothing up. This process outlives it. It makes a folder
and prints its name; then it runs each command that it reads, and prints how that ended. Each
message is a line of JSON. When its input closes, it kills what is running and removes the folder.
"""

import contextlib
import ctypes
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

import psutil

INPUT, OUTPUT, ERRORS = "formula.cnf", "output.txt", "errors.txt"
_TICK = 0.1
_PR_SET_CHILD_SUBREAPER = 36


def _say(message: object) -> None:
    with contextlib.suppress(OSError):
        os.write(1, json.dumps(message).encode() + b"\n")


def _kill_group(program: "subprocess.Popen[bytes]") -> None:
    program.kill()
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(program.pid, signal.SIGKILL)


def _kill_tree(program: "subprocess.Popen[bytes]") -> list[psutil.Process]:
    """Windows has no groups to kill, and elsewhere a child may leave its group."""
    descendants: list[psutil.Process] = psutil.Process().children(recursive=True)
    _kill_group(program)
    for member in descendants:
        with contextlib.suppress(psutil.Error):
            member.kill()
    return descendants


def _run(folder: Path, command: list[str], most_bytes: int, ended: threading.Event) -> None:
    with (
        open(folder / INPUT, "rb") as formula,
        open(folder / OUTPUT, "wb") as output,
        open(folder / ERRORS, "wb") as errors,
    ):
        try:
            program = subprocess.Popen(
                command, stdin=formula, stdout=output, stderr=errors, start_new_session=True
            )
        except OSError as error:
            _say({"fault": f"cannot be started: {error.strerror}"})
            return
    outcome: dict[str, Any] = {}

    def watch() -> None:
        while not ended.wait(_TICK):
            if sum((folder / name).stat().st_size for name in (OUTPUT, ERRORS)) > most_bytes:
                outcome["fault"] = f"printed over {most_bytes >> 20} MB, and was stopped"
                break
        if program.returncode is None:
            _kill_tree(program)

    watcher = threading.Thread(target=watch)
    watcher.start()
    outcome["code"] = program.wait()
    ended.set()
    watcher.join()
    psutil.wait_procs(_kill_tree(program), timeout=1)
    _say(outcome)


def main() -> None:
    if sys.platform == "linux":  # the program's orphans become our children, and so are found
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
    with tempfile.TemporaryDirectory(prefix="tourwright-", ignore_cleanup_errors=True) as folder:
        _say(folder)
        ended, runner = threading.Event(), None
        try:
            for line in sys.stdin:
                ended = threading.Event()
                runner = threading.Thread(
                    target=_run, args=(Path(folder), *json.loads(line), ended)
                )
                runner.start()
        finally:
            ended.set()
            if runner:
                runner.join()


if __name__ == "__main__":
    main()
