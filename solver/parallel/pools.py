"""Where solves and cases run: on this machine's cores, or on a Dask cluster."""

import math
import os
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar
from urllib.parse import urlsplit

from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError, InternalError, TourwrightError
from tourwright.models.problem.limits import require_count
from tourwright.solver.parallel import cgroups
from tourwright.solver.parallel.children import (
    TICK,
    Cancelled,
    Child,
    can_fork,
    is_cancelled,
    ready,
)
from tourwright.solver.parallel.jobs import Connection, Ended

Key = TypeVar("Key")
Returned = TypeVar("Returned")
Call: TypeAlias = Callable[[], Returned]  # it keeps its own time limit

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 120
_IDLE_SECONDS = 30  # on a cluster, where nobody says that a run is over
_SECONDS_TO_START = 10  # for a new interpreter, which imports the libraries
_of_this_thread = threading.local()


def _serve(task: Call[Any], connection: Connection, idle_seconds: float | None = None) -> None:
    connection.send(task())
    while connection.poll(idle_seconds):
        connection.send(connection.recv()())


def _send_task(child: Child, task: Call[Any]) -> None:
    import cloudpickle  # it carries a model that was defined in a script or notebook

    with suppress(OSError):  # a death shows when the answer is awaited
        child.connection.send_bytes(cloudpickle.dumps(task))


def _outcome(child: Child) -> Any:
    if isinstance(message := child.receive(), Ended):
        child.stop()
        return None
    return message


class LocalPool(Generic[Key, Returned]):
    def __init__(self, size: int, reuses_processes: bool) -> None:
        self.size = self.most_on_a_machine = size
        self._reuses = reuses_processes
        self._idle: list[Child] = []
        self._busy: dict[Child, Key] = {}
        self._deadlines: dict[Child, float] = {}  # of those that will be reused

    @property
    def running(self) -> list[Key]:
        return list(self._busy.values())

    def has_room(self) -> bool:
        return len(self._busy) < self.size

    def submit(self, key: Key, task: Call[Returned]) -> None:
        if self._reuses:
            self.submit_within(math.inf, key, task)
        else:
            if self._idle:  # it would hold memory that this task may need
                self._idle.pop().stop()
            self._busy[Child(partial(_serve, task))] = key

    def submit_within(self, seconds: float, key: Key, task: Call[Returned]) -> None:
        """To a process that is reused, and that is killed if the task takes longer."""
        if self._idle:
            _send_task(child := self._idle.pop(), task)
        else:
            seconds += 0 if can_fork() else _SECONDS_TO_START
            child = Child(partial(_serve, task))
        self._busy[child], self._deadlines[child] = key, time.monotonic() + seconds

    def finished(self) -> list[tuple[Key, Returned | None]]:
        """After a short wait, what has ended. None stands for a worker that died."""
        ended, readable, now = [], ready(list(self._busy), TICK), time.monotonic()
        late = [child for child, deadline in self._deadlines.items() if deadline < now]
        for child in dict.fromkeys([*readable, *late]):
            outcome = _outcome(child) if child in readable else None
            ended.append((self._busy.pop(child), outcome))
            if self._deadlines.pop(child, None) and outcome is not None:
                self._idle.append(child)
            else:
                child.stop()
        return ended

    def abandon(self) -> None:
        self._deadlines.clear()
        while self._busy:
            self._busy.popitem()[0].stop()

    def close(self) -> None:
        for child in (*self._busy, *self._idle):
            child.stop()


def connect(address: str) -> Any:
    """A client of Dask."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: install the extra 'cluster'") from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address!r}: {error}") from None


class ClusterPool(Generic[Key, Returned]):
    """The scheduler gives a dead worker's task to another."""

    def __init__(self, address: str, jobs: int | None, reuses_processes: bool) -> None:
        self._client = connect(address)
        self._jobs, self._reuses = jobs, reuses_processes
        self._futures: dict[Any, Key] = {}
        self._last_saw_worker = time.monotonic()
        self.size = self.most_on_a_machine = 1

    @property
    def running(self) -> list[Key]:
        return list(self._futures.values())

    def has_room(self) -> bool:
        by_machine = Counter[str | None]()
        for address, threads in self._asking(self._client.nthreads).items():
            by_machine[urlsplit(address).hostname] += threads
        if threads := by_machine.total():
            self._last_saw_worker = time.monotonic()
        elif time.monotonic() - self._last_saw_worker > _SECONDS_WITHOUT_WORKERS:
            raise InputError(f"the Dask cluster has had no worker for {_SECONDS_WITHOUT_WORKERS} s")
        self.size = self._jobs or max(threads, 1)
        self.most_on_a_machine = min(max(by_machine.values(), default=1), self.size)
        return len(self._futures) < self.size

    def submit(self, key: Key, task: Call[Returned]) -> None:
        call = partial(_in_a_reused_process, task) if self._reuses else task
        future = self._asking(lambda: self._client.submit(_on_a_worker, call, pure=False))
        self._futures[future] = key

    def finished(self) -> list[tuple[Key, Returned | None]]:
        from distributed import KilledWorker

        time.sleep(TICK / 4)
        self.has_room()
        ended: list[tuple[Key, Returned | None]] = []
        for future in [future for future in self._futures if future.done()]:
            try:
                outcome = future.result(timeout=_CONNECT_SECONDS)
            except (KilledWorker, TimeoutError):
                outcome = None
            except Exception as error:
                advice = "does every worker have this version of Tourwright?"
                raise InternalError(f"a task failed on the cluster: {error!r}; {advice}") from None
            if isinstance(outcome, TourwrightError):
                raise outcome
            ended.append((self._futures.pop(future), outcome))
        return ended

    def _asking(self, question: Callable[[], Any]) -> Any:
        try:
            return question()
        except Exception as error:
            raise InputError(f"the connection to the Dask scheduler was lost: {error}") from None

    def abandon(self) -> None:
        self._futures.clear()

    def close(self) -> None:
        self._client.close(timeout=_CONNECT_SECONDS)


def _on_a_worker(task: Call[Returned]) -> Returned | TourwrightError | None:
    """When its client has gone, Dask marks a running task as cancelled, but does not stop it."""
    from distributed import get_worker

    worker = get_worker()
    own = worker.state.tasks[worker.get_current_task()]
    before = is_cancelled.set(lambda: own.state == "cancelled")
    try:
        return task()
    except TourwrightError as error:
        return error
    except Cancelled:
        return None
    finally:
        is_cancelled.reset(before)


def _in_a_reused_process(task: Call[Any]) -> Any:
    """A solver in the thread itself would stop its Dask worker's heartbeat."""
    child: Child | None = getattr(_of_this_thread, "child", None)
    if child and not child.connection.closed and not child.connection.poll():
        _send_task(child, task)
    else:
        if child:
            child.stop()
        _of_this_thread.child = child = Child(partial(_serve, task, idle_seconds=_IDLE_SECONDS))
    try:
        while not ready([child], TICK):
            pass
    except Cancelled:
        child.stop()
        raise
    return _outcome(child)


def cores() -> int:
    """Those that this process may run on, or fewer under a container's or a job's quota."""
    own = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([own, *map(math.ceil, cgroups.cpu_quotas())])


Pool: TypeAlias = LocalPool[Key, Returned] | ClusterPool[Key, Returned]


def open_pool(
    jobs: int | None, scheduler: str | None, local_jobs: int, reuses_processes: bool = False
) -> "closing[Pool[Any, Any]]":
    """`local_jobs` is the default here; on a cluster it is every thread.

    A process that is reused outlives its task, so that the next can use what it has built.
    """
    if jobs is not None:
        require_count("the number of jobs", jobs)
        limits.WORKERS.enforce(jobs)
    if scheduler:
        return closing(ClusterPool(scheduler, jobs, reuses_processes))
    return closing(LocalPool(jobs or local_jobs, reuses_processes))
