"""Work in child processes, the only true wall-clock limit: CaDiCaL and Kissat cannot be stopped.

`multiprocessing.Process` will not do. Its spawn re-runs a caller's unguarded script, its fork is
unsafe beside threads, and Dask's workers may not use it at all.
"""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextvars import ContextVar
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Any, TypeVar

from tourwright.models.problem.errors import WillNotFit
from tourwright.solver.parallel.forked import Forked
from tourwright.solver.parallel.jobs import Ended, Job, Send
from tourwright.solver.parallel.memory import Allowance, held_by

if TYPE_CHECKING:
    from tourwright.solver.parallel.spawned import Spawned

Item = TypeVar("Item")

TICK = 0.1  # seconds
# A child whose parent is not listening ends by itself, this long after its deadline.
_GRACE_SECONDS = 2
_LONGEST_LIFETIME = 4_000_000  # Windows counts a wait in milliseconds, in 32 bits
_MOST_AWAITED = 60  # and waits for few pipes at once
_SECONDS_BETWEEN_MEASURES = 0.2  # of the children's memory


def can_fork() -> bool:
    is_alone = threading.enumerate() == [threading.current_thread()]
    return sys.platform == "linux" and is_alone and not os.environ.get("TOURWRIGHT_NO_FORK")


def _lifetime(deadline: float | None) -> float | None:
    if deadline is None:
        return None
    seconds = max(deadline - time.monotonic(), 0) + _GRACE_SECONDS
    return seconds if seconds < _LONGEST_LIFETIME else None


def _started(job: Job, lifetime: float | None) -> "Forked | Spawned":
    if can_fork():
        return Forked(job, lifetime)
    from tourwright.solver.parallel.spawned import Spawned

    return Spawned(job, lifetime)


class Child:
    """A job in a process of its own, which ends with the `with` block or with this process."""

    def __init__(self, job: Job, deadline: float | None = None) -> None:
        self._process = _started(job, _lifetime(deadline))
        self.connection, self.pid = self._process.connection, self._process.pid

    def receive(self) -> Any:
        try:
            message = self.connection.recv()
        except (EOFError, OSError):
            self.stop()
            cause = "the solver's process crashed or was killed, perhaps for want of memory"
            return Ended(died=cause)
        if isinstance(message, Ended) and message.error:
            raise message.error
        return message

    def stop(self) -> None:
        if not self.connection.closed:
            self.connection.close()
            self._process.kill()

    def __enter__(self) -> "Child":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class Cancelled(BaseException):
    """Nobody waits for the work any longer. Like Ctrl-C, it stops the children on its way out."""


# Asked at each wait for a child, for a thread that Ctrl-C cannot reach.
is_cancelled = ContextVar[Callable[[], bool]]("is_cancelled", default=lambda: False)


def ready(children: list[Child], seconds: float) -> list[Child]:
    """The children that have a message, after waiting at most `seconds` for one."""
    if is_cancelled.get()():
        raise Cancelled
    pipes = [child.connection for child in children]
    groups = [pipes[first : first + _MOST_AWAITED] for first in range(0, len(pipes), _MOST_AWAITED)]
    readable: list[object] = []
    for group in groups:
        readable += wait(group, 0 if readable else max(seconds, 0) / len(groups))
    return [child for child in children if child.connection in readable]


def messages(
    job: Callable[[Send], None], deadline: float | None, memory: Allowance | None = None
) -> Generator[Any, None, None]:
    """Yield what the job sends until the deadline, and None at each idle tick.

    It is held to `memory` from outside: no library that it calls asks before it takes some.
    """
    measured = time.monotonic()
    with Child(lambda connection: job(connection.send), deadline) as child:
        while (left := TICK if deadline is None else deadline - time.monotonic()) > 0:
            message = child.receive() if ready([child], min(TICK, left)) else None
            yield message
            if isinstance(message, Ended):
                return
            if memory and time.monotonic() > measured + _SECONDS_BETWEEN_MEASURES:
                if held_by(child.pid) > memory.most_bytes:
                    child.stop()
                    yield Ended(died=f"it will not fit in memory: {memory.refusal()}")
                    return
                measured = time.monotonic()


def streamed(
    produce: Callable[[], Iterable[Item]],
    deadline: float | None = None,
    memory: Allowance | None = None,
) -> Iterator[Item]:
    """Produce items in a child, where Ctrl-C can stop even native code."""

    def job(send: Send) -> None:
        for item in produce():
            send(item)

    with contextlib.closing(messages(job, deadline, memory)) as stream:
        for message in stream:
            if isinstance(message, Ended) and message.died:
                raise WillNotFit(message.died)
            if isinstance(message, Ended):
                return
            if message is not None:
                yield message
    raise TimeoutError("the time limit ran out")
