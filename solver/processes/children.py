"""Work in child processes, the only true wall-clock limit: CaDiCaL and Kissat cannot be stopped.

`multiprocessing` will not do. Its spawn re-runs a caller's unguarded script, its fork is unsafe
beside threads, and Dask's workers may not use it at all.
"""

import contextlib
import ctypes
import gc
import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, NoReturn, TypeAlias, TypeVar

from tourwright.models.problem.errors import InternalError, TourwrightError

Item = TypeVar("Item")
Send: TypeAlias = Callable[[Any], None]
Job: TypeAlias = Callable[[Send], None]

_PR_SET_PDEATHSIG = 1
_LONGEST_ALARM = 10**8
_BOOT = (
    "import sys; sys.path[:] = sys.argv[3:]\n"
    f"from {__name__} import serve_spawned\n"
    "serve_spawned(int(sys.argv[1]), int(sys.argv[2]))"
)


@dataclass(frozen=True)
class Ended:
    """A child's last message. `died` says how, if its job did not finish."""

    died: str | None = None
    error: TourwrightError | None = None


def can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


class Child:
    """A job in a process of its own, which ends with the `with` block or with this process."""

    def __init__(self, job: Job, deadline: float | None = None) -> None:
        ours, theirs = (Connection(end.detach()) for end in socket.socketpair())
        self.connection, self._stopped = ours, False
        self._spawned: subprocess.Popen[bytes] | None = None
        parent = os.getpid()
        if can_fork():
            self._pid = os.fork()  # saves importing everything again
            if self._pid == 0:
                ours.close()
                _serve(job, deadline, theirs, parent)
            theirs.close()
            return
        import cloudpickle  # unlike pickle, it carries a model defined in a script or notebook

        try:
            order = cloudpickle.dumps((job, deadline))
        except (TypeError, pickle.PicklingError) as error:
            raise InternalError(f"the job cannot be sent to another process: {error}") from error
        command = [sys.executable, "-P", "-c", _BOOT, str(theirs.fileno()), str(parent), *sys.path]
        self._spawned = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()], process_group=0
        )
        self._pid = self._spawned.pid
        theirs.close()
        with contextlib.suppress(OSError):  # an early death is reported by receive()
            ours.send_bytes(order)

    def receive(self) -> Any:
        try:
            message = self.connection.recv()
        except (EOFError, OSError):
            self.stop()
            return Ended(died="the solver's process was killed, perhaps for want of memory")
        if isinstance(message, Ended) and message.error:
            raise message.error
        return message

    def stop(self) -> None:
        if self._stopped:
            return
        self._stopped = True
        with contextlib.suppress(ProcessLookupError, ChildProcessError):
            os.kill(self._pid, signal.SIGKILL)
            self._spawned.wait() if self._spawned else os.waitpid(self._pid, 0)
        self.connection.close()

    def __enter__(self) -> "Child":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def ready(children: list[Child], seconds: float) -> list[Child]:
    """The children that have a message, after waiting at most `seconds` for one."""
    speaking = wait([child.connection for child in children], max(seconds, 0))
    return [child for child in children if child.connection in speaking]


def messages(
    jobs: list[Job], deadline: float | None, tick: float = 0.1
) -> Generator[Any, None, None]:
    """Run the jobs at once, and yield what they send until the deadline; None at each idle tick."""
    with contextlib.ExitStack() as stack:
        running = [stack.enter_context(Child(job, deadline)) for job in jobs]
        while running and (deadline is None or time.monotonic() < deadline):
            left = tick if deadline is None else deadline - time.monotonic()
            speaking = ready(running, min(tick, left))
            if not speaking:
                yield None
            for child in speaking:
                message = child.receive()
                if isinstance(message, Ended):
                    running.remove(child)
                yield message


def streamed(
    produce: Callable[[], Iterable[Item]], deadline: float | None = None
) -> Iterator[Item]:
    """Produce items in a child, where Ctrl-C can stop even native code."""

    def job(send: Send) -> None:
        for item in produce():
            send(item)

    with contextlib.closing(messages([job], deadline)) as stream:
        for message in stream:
            if isinstance(message, Ended) and message.died:
                raise MemoryError(message.died)
            if isinstance(message, Ended):
                return
            if message is not None:
                yield message
    raise TimeoutError("the time limit ran out")


def serve_spawned(descriptor: int, parent: int) -> NoReturn:
    connection = Connection(descriptor)
    try:
        order = connection.recv_bytes()
    except EOFError:
        os._exit(0)
    job, deadline = pickle.loads(order)
    _serve(job, deadline, connection, parent)


def _serve(job: Job, deadline: float | None, connection: Connection, parent: int) -> NoReturn:
    try:
        _depend_on(parent, deadline)
        gc.freeze()  # collecting what was inherited would copy it, or run its finalisers
        try:
            job(connection.send)
            connection.send(Ended())
        except TourwrightError as error:
            connection.send(Ended(error=error))
        except MemoryError:
            connection.send(Ended(died="the memory limit of this machine or process was reached"))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            text = f"{error!r} in {os.path.basename(place.filename)}, line {place.lineno}"
            connection.send(Ended(error=InternalError(text)))
    finally:
        os._exit(0)


def _depend_on(parent: int, deadline: float | None) -> None:
    """Arrange to die with the parent. Python's own handlers do not run during a solve."""
    os.setpgid(0, 0)  # Ctrl-C is for the parent alone: PySAT would catch it and fail
    for number in (signal.SIGALRM, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(0)
    if deadline is not None:
        seconds = max(deadline - time.monotonic(), 0) + 2
        signal.setitimer(signal.ITIMER_REAL, min(seconds, _LONGEST_ALARM))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # some solvers print
