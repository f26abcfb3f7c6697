"""How a child starts on any system and from any thread: a new interpreter, and its watchdog."""

import contextlib
import os
import pickle
import subprocess
import sys
from multiprocessing.connection import Pipe
from typing import Any, NoReturn

import cloudpickle  # unlike pickle, it carries a model defined in a script or notebook

from tourwright.models.problem.errors import InternalError
from tourwright.solver.parallel import watchdog
from tourwright.solver.parallel.jobs import Connection, Job, run

_BOOT = f"import sys; sys.path[:] = sys.argv[2:]; import {__name__} as m; m.serve(int(sys.argv[1]))"

# `_DETACHED` keeps Ctrl-C for the parent alone: PySAT would catch it and fail.
if sys.platform == "win32":
    _DETACHED: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

    def _inheriting(handle: int) -> dict[str, Any]:
        os.set_handle_inheritable(handle, True)
        return {"startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]})}

else:
    _DETACHED: dict[str, Any] = {"process_group": 0}

    def _inheriting(handle: int) -> dict[str, Any]:
        return {"pass_fds": [handle]}


class Spawned:
    def __init__(self, job: Job, lifetime: float | None) -> None:
        try:
            pickled = cloudpickle.dumps(job)
        except (TypeError, pickle.PicklingError) as error:
            raise InternalError(f"the job cannot be sent to another process: {error}") from error
        self.connection, theirs = Pipe()
        with theirs, contextlib.ExitStack() as started:
            arguments = ["-P", "-c", _BOOT, theirs.fileno(), *sys.path]
            self.pid = _python(
                started, arguments, stdin=subprocess.DEVNULL, **_inheriting(theirs.fileno())
            )
            theirs.close()
            arguments = ["-I", "-S", watchdog.__file__, self.pid, *([lifetime] if lifetime else [])]
            _python(started, arguments, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
            with contextlib.suppress(OSError):  # an early death shows when the parent listens
                self.connection.send_bytes(pickled)
            self._started = started.pop_all()

    def kill(self) -> None:
        self._started.close()  # the watchdog first, while the solver's number is still its own


def _python(started: contextlib.ExitStack, arguments: list[Any], **options: Any) -> int:
    """Start an interpreter, which is killed and awaited when `started` closes."""
    command = [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, **_DETACHED | options)
    started.enter_context(process)
    started.callback(process.kill)
    return process.pid


def serve(handle: int) -> NoReturn:
    try:
        connection = Connection(handle)
        pickled = connection.recv_bytes()
        run(lambda own: pickle.loads(pickled)(own), connection)
    finally:
        os._exit(0)
