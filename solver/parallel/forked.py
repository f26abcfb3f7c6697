"""The quick way to start a child, for Linux: a fork, which need not import everything again."""

import contextlib
import ctypes
import os
import signal
from multiprocessing.connection import Pipe

from tourwright.solver.parallel.jobs import Job, run

_PR_SET_PDEATHSIG = 1


class Forked:
    def __init__(self, job: Job, lifetime: float | None) -> None:
        self.connection, theirs = Pipe()
        parent = os.getpid()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                self.connection.close()
                _depend_on(parent, lifetime)
                run(job, theirs)
            finally:
                os._exit(0)
        theirs.close()

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError, ChildProcessError):
            os.kill(self.pid, signal.SIGKILL)
            os.waitpid(self.pid, 0)


def _depend_on(parent: int, lifetime: float | None) -> None:
    """Have the kernel end this process, since Python's handlers do not run during a solve."""
    os.setpgid(0, 0)  # Ctrl-C is for the parent alone: PySAT would catch it and fail
    for number in (signal.SIGALRM, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    # This follows the thread that forked, which is why only the main thread may.
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(0)
    if lifetime is not None:
        signal.setitimer(signal.ITIMER_REAL, lifetime)
