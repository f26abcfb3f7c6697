"""Where the parts of a large table are kept and worked on: here, or on Dask's workers."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, TypeAlias

from tourwright.models.problem.errors import InputError, WillNotFit
from tourwright.solver.parallel.pools import connect

Renew: TypeAlias = Callable[[Any], tuple[Any, Any]]
Split: TypeAlias = Callable[[Any], list[Any]]
Gather: TypeAlias = Callable[[list[Any]], Any]
Threads: TypeAlias = Callable[[Callable[[Any], Any], Sequence[Any]], list[Any]]

_PARTS_FOR_A_THREAD = 8


class LocalShuffle:
    def __init__(self, workers: int, in_threads: Threads, ask: Callable[[int], None]) -> None:
        self.workers, self.map, self.require_memory = workers, in_threads, ask

    def parts_for(self, wanted: int) -> int:
        return wanted if wanted == 1 else -(-wanted // self.workers) * self.workers

    def _taking(self, function: Callable[[Any], Any], items: list[Any]) -> list[Any]:
        def take(number: int) -> Any:
            item, items[number] = items[number], None
            return function(item)

        return self.map(take, range(len(items)))

    def renew(self, parts: list[Any], function: Renew) -> tuple[list[Any], list[Any]]:
        new, summaries = zip(*self._taking(function, parts), strict=True)
        return list(new), list(summaries)

    def exchange(self, parts: list[Any], split: Split, gather: Gather, count: int) -> list[Any]:
        return self._taking(gather, list(map(list, zip(*self._taking(split, parts), strict=True))))


class ClusterShuffle:
    """A part stays on its worker, and only pieces travel. So the workers' memory adds up."""

    def __init__(self, address: str) -> None:
        self._client = connect(address)
        threads = self._client.nthreads()
        self._addresses = [worker for worker in sorted(threads) for _ in range(threads[worker])]
        if not self._addresses:
            raise InputError("the Dask cluster has no worker")
        self.workers = len(self._addresses)

    def close(self) -> None:
        self._client.close()

    def parts_for(self, wanted: int) -> int:
        """Each piece is a task, and a task takes a millisecond."""
        return min(-(-wanted // self.workers), _PARTS_FOR_A_THREAD) * self.workers

    def require_memory(self, more_bytes: int) -> None:
        """Dask keeps its workers to their own limits."""

    def _submit(self, function: Callable[..., Any], argument: Any, **place: Any) -> Any:
        return self._client.submit(function, argument, pure=False, **place)

    def _handles(self, parts: Sequence[Any]) -> list[Any]:
        from distributed import Future

        scatter = partial(self._client.scatter, hash=False)
        return [part if isinstance(part, Future) else scatter([part])[0] for part in parts]

    def map(self, function: Callable[[Any], Any], parts: Sequence[Any]) -> list[Any]:
        return self._gathered([self._submit(function, part) for part in self._handles(parts)])

    def _taking(self, function: Callable[[Any], Any], parts: list[Any]) -> list[Any]:
        made = [self._submit(function, part) for part in self._handles(parts)]
        parts.clear()
        return made

    def renew(self, parts: list[Any], function: Renew) -> tuple[list[Any], list[Any]]:
        both = self._taking(function, parts)
        new, summaries = ([self._submit(itemgetter(i), each) for each in both] for i in (0, 1))
        return new, self._gathered(summaries)

    def exchange(self, parts: list[Any], split: Split, gather: Gather, count: int) -> list[Any]:
        sent = self._taking(split, parts)
        return [
            self._submit(
                gather,
                [self._submit(itemgetter(number), pieces) for pieces in sent],
                workers=self._addresses[number % self.workers],
                allow_other_workers=True,  # if that one has died
            )
            for number in range(count)
        ]

    def _gathered(self, futures: list[Any]) -> list[Any]:
        try:
            return list(self._client.gather(futures))
        except Exception as error:
            raise WillNotFit(f"the cluster lost a part of the table: {error!r}") from None
