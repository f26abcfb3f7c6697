"""Pools whose processes outlive a task, so that the next can use what it has built."""

import contextlib
import pickle
import threading
from collections.abc import Iterator
from functools import partial
from typing import Any, Generic

from tourwright.solver.parallel.children import Cancelled, Child, ready
from tourwright.solver.parallel.jobs import Channel, Ended
from tourwright.solver.parallel.pools import TICK, Call, ClusterPool, Key, Returned

_IDLE_SECONDS = 30  # on a cluster, where nobody says that a run is over


def _serve(line: Channel, idle_seconds: float | None = None) -> None:
    while line.poll(idle_seconds):
        line(pickle.loads(line.receive_bytes())())


def _hand(process: Child, task: Call[Any]) -> None:
    import cloudpickle  # it carries a model that was defined in a script or notebook

    with contextlib.suppress(OSError):  # a death shows when the answer is awaited
        process.connection.send_bytes(cloudpickle.dumps(task))


def _outcome(process: Child) -> Any:
    if isinstance(message := process.receive(), Ended):
        process.stop()
        return None
    return message


class LocalWorkerPool(Generic[Key, Returned]):
    def __init__(self, size: int) -> None:
        self.size, self._idle, self._busy = size, list[Child](), dict[Child, Key]()

    @property
    def running(self) -> list[Key]:
        return list(self._busy.values())

    def has_room(self) -> bool:
        return len(self._busy) < self.size

    def submit(self, key: Key, task: Call[Returned]) -> None:
        process = self._idle.pop() if self._idle else Child(_serve)
        self._busy[process] = key
        _hand(process, task)

    def finished(self) -> list[tuple[Key, Returned | None]]:
        ended = []
        for process in ready(list(self._busy), TICK):
            outcome = _outcome(process)
            ended.append((self._busy.pop(process), outcome))
            if outcome is not None:
                self._idle.append(process)
        return ended

    def abandon(self) -> None:
        while self._busy:
            self._busy.popitem()[0].stop()

    def close(self) -> None:
        self.abandon()
        for process in self._idle:
            process.stop()


_of_this_thread = threading.local()


def _in_a_lasting_process(task: Call[Returned]) -> Returned | None:
    """A solver in the thread itself would stop its Dask worker's heartbeat."""
    process: Child | None = getattr(_of_this_thread, "process", None)
    if process is None or process.connection.closed or process.connection.poll():
        if process:
            process.stop()
        _of_this_thread.process = process = Child(partial(_serve, idle_seconds=_IDLE_SECONDS))
    _hand(process, task)
    try:
        while not ready([process], TICK):
            pass
    except Cancelled:
        process.stop()
        raise
    outcome: Returned | None = _outcome(process)
    return outcome


class ClusterWorkerPool(ClusterPool[Key, Returned]):
    def submit(self, key: Key, task: Call[Returned | None]) -> None:
        super().submit(key, partial(_in_a_lasting_process, task))

    def abandon(self) -> None:
        self._futures.clear()


WorkerPool = LocalWorkerPool[Key, Returned] | ClusterWorkerPool[Key, Returned]


@contextlib.contextmanager
def open_worker_pool(workers: int, scheduler: str | None) -> Iterator["WorkerPool[Any, Any]"]:
    pool: WorkerPool[Any, Any]
    pool = ClusterWorkerPool(scheduler, None) if scheduler else LocalWorkerPool(workers)
    with contextlib.closing(pool):
        yield pool
