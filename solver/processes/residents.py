"""Pools whose processes outlive a task, so that the next can use what it has built."""

import contextlib
import pickle
import threading
from collections.abc import Iterator
from functools import partial
from typing import Any, Generic

from tourwright.solver.processes.children import Cancelled, Child, ready
from tourwright.solver.processes.jobs import Ended, Line
from tourwright.solver.processes.pools import TICK, ClusterPool, Key, Outcome, Task

_IDLE_SECONDS = 30  # on a cluster, where nobody says that a run is over


def _serve(line: Line, idle_seconds: float | None = None) -> None:
    while line.poll(idle_seconds):
        line(pickle.loads(line.receive_bytes())())


def _hand(resident: Child, task: Task[Any]) -> None:
    import cloudpickle  # it carries a model that was defined in a script or notebook

    with contextlib.suppress(OSError):  # a death shows when the answer is awaited
        resident.connection.send_bytes(cloudpickle.dumps(task))


def _outcome(resident: Child) -> Any:
    if isinstance(message := resident.receive(), Ended):
        resident.stop()
        return None
    return message


class LocalResidents(Generic[Key, Outcome]):
    def __init__(self, size: int) -> None:
        self.size, self._idle, self._busy = size, list[Child](), dict[Child, Key]()

    @property
    def running(self) -> list[Key]:
        return list(self._busy.values())

    def has_room(self) -> bool:
        return len(self._busy) < self.size

    def submit(self, key: Key, task: Task[Outcome]) -> None:
        resident = self._idle.pop() if self._idle else Child(_serve)
        self._busy[resident] = key
        _hand(resident, task)

    def finished(self) -> list[tuple[Key, Outcome | None]]:
        ended = []
        for resident in ready(list(self._busy), TICK):
            outcome = _outcome(resident)
            ended.append((self._busy.pop(resident), outcome))
            if outcome is not None:
                self._idle.append(resident)
        return ended

    def abandon(self) -> None:
        while self._busy:
            self._busy.popitem()[0].stop()

    def close(self) -> None:
        self.abandon()
        for resident in self._idle:
            resident.stop()


_of_this_thread = threading.local()


def _in_a_resident(task: Task[Outcome]) -> Outcome | None:
    """A solver in the thread itself would stop its Dask worker's heartbeat."""
    resident: Child | None = getattr(_of_this_thread, "resident", None)
    if resident is None or resident.connection.closed or resident.connection.poll():
        if resident:
            resident.stop()
        _of_this_thread.resident = resident = Child(partial(_serve, idle_seconds=_IDLE_SECONDS))
    _hand(resident, task)
    try:
        while not ready([resident], TICK):
            pass
    except Cancelled:
        resident.stop()
        raise
    outcome: Outcome | None = _outcome(resident)
    return outcome


class ClusterResidents(ClusterPool[Key, Outcome]):
    def submit(self, key: Key, task: Task[Outcome | None]) -> None:
        super().submit(key, partial(_in_a_resident, task))

    def abandon(self) -> None:
        self._futures.clear()


Residents = LocalResidents[Key, Outcome] | ClusterResidents[Key, Outcome]


@contextlib.contextmanager
def open_residents(workers: int, scheduler: str | None) -> Iterator["Residents[Any, Any]"]:
    pool: Residents[Any, Any]
    pool = ClusterResidents(scheduler, None) if scheduler else LocalResidents(workers)
    with contextlib.closing(pool):
        yield pool
