"""Where the solves of a study run: on this machine's cores, or on a Dask cluster."""

import math
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, Protocol, TypeAlias, TypeVar
from urllib.parse import urlsplit

from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError, InternalError, TourwrightError
from tourwright.models.problem.limits import require_count
from tourwright.solver.parallel import cgroups
from tourwright.solver.parallel.children import Cancelled, Child, is_cancelled, ready
from tourwright.solver.parallel.jobs import Ended

Key = TypeVar("Key")
Returned = TypeVar("Returned")
Call: TypeAlias = Callable[[], Returned]  # it keeps its own time limit

TICK = 0.1
_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 120


class Pool(Protocol[Key, Returned]):
    @property
    def running(self) -> list[Key]: ...
    @property
    def most_on_a_machine(self) -> int:
        """How many tasks may run at once on one machine."""

    def has_room(self) -> bool: ...
    def submit(self, key: Key, task: Call[Returned]) -> None: ...
    def finished(self) -> list[tuple[Key, Returned | None]]:
        """After a short wait, what has ended. None stands for a worker that died."""


class LocalPool(Generic[Key, Returned]):
    def __init__(self, jobs: int) -> None:
        self.most_on_a_machine = jobs
        self._children: dict[Child, Key] = {}

    @property
    def running(self) -> list[Key]:
        return list(self._children.values())

    def has_room(self) -> bool:
        return len(self._children) < self.most_on_a_machine

    def submit(self, key: Key, task: Call[Returned]) -> None:
        self._children[Child(lambda send: send(task()))] = key

    def finished(self) -> list[tuple[Key, Returned | None]]:
        ended = []
        for child in ready(list(self._children), TICK):
            with child:
                message = child.receive()
            ended.append(
                (self._children.pop(child), None if isinstance(message, Ended) else message)
            )
        return ended

    def close(self) -> None:
        for child in self._children:
            child.stop()


class ClusterPool(Generic[Key, Returned]):
    """The scheduler gives a dead worker's task to another."""

    def __init__(self, address: str, jobs: int | None) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--scheduler needs Dask: install the extra 'cluster'") from None
        try:
            self._client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {address!r}: {error}") from None
        self._jobs, self._futures = jobs, dict[Any, Key]()
        self._last_saw_worker, self.size, self.most_on_a_machine = time.monotonic(), 1, 1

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

    def submit(self, key: Key, task: Call[Returned | None]) -> None:
        self._futures[self._asking(lambda: self._client.submit(_on_a_worker, task, pure=False))] = (
            key
        )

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


def cores() -> int:
    """Those that this process may run on, or fewer under a container's or a job's quota."""
    own = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([own, *map(math.ceil, cgroups.cpu_quotas())])


@contextmanager
def open_pool(jobs: int | None, scheduler: str | None, local_jobs: int) -> Iterator[Pool[Any, Any]]:
    """`local_jobs` is the default here; on a cluster it is every thread."""
    if jobs is not None:
        require_count("the number of jobs", jobs)
        limits.WORKERS.enforce(jobs)
    pool: LocalPool[Any, Any] | ClusterPool[Any, Any]
    pool = ClusterPool(scheduler, jobs) if scheduler else LocalPool(jobs or local_jobs)
    try:
        yield pool
    finally:
        pool.close()
