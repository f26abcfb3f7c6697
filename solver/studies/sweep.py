"""The loop of a search: small instances first, and the slow ones again with more time."""

import heapq
import math
import time
from collections.abc import Callable, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from tourwright.models.problem.errors import ForeignFault, InputError
from tourwright.models.problem.problems import Problem
from tourwright.solver.api.count import count_with
from tourwright.solver.api.solve import attempt
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.family import Place
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.formats.results.record import NO_MODEL
from tourwright.solver.formats.results.study_results import SearchResults
from tourwright.solver.parallel.memory import Allowance
from tourwright.solver.parallel.pools import LocalPool, cores, open_pool
from tourwright.solver.planning.supervisor import Watcher
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings
from tourwright.solver.storage.store import Store
from tourwright.solver.studies import quick_tries
from tourwright.solver.studies.pending import KnownResults, Pending
from tourwright.solver.studies.shared_counts import shared_counts

Reporter: TypeAlias = Callable[[Place, Result | None], None]  # None if it is meaningless

_FIRST_SECONDS, _GROWTH = 5.0, 4
_DEATHS_BEFORE_GIVING_UP = 3
_DEATHS_OF_A_COUNT = 2  # with its share of the memory, and then alone with all
_MOST_WAITING = 100  # of a stream; with so many put off, no more are read


def _answered(
    problem: Problem, settings: Settings, counting: Counting | None, proving: bool
) -> Result:
    """That no model takes one instance should not end the others."""
    try:
        if counting is None:
            return attempt(problem, settings, proving)
        return count_with(problem, settings, counting, settings.deadline())
    except ForeignFault:
        raise
    except InputError as error:
        return Result(problem, "unknown", NO_MODEL, reason=str(error))


@dataclass(frozen=True)
class _Try:
    """Of one instance, in a process of its own; or else a quick one, of a batch."""

    instances: list[Pending]
    seconds: float
    is_quick: bool = False
    began: float = 0


@dataclass
class Sweep:
    survey: SearchResults
    waiting: list[Pending]
    coming: Iterator[Pending | Place] | None  # of a stream; a bare place is meaningless
    settings: Settings
    store_path: FilePath | None
    proofs: FilePath | None
    _bad_input: InputError | None = None
    _done: int = 0
    _was_quick: bool = True  # the latest try
    _batch_size: int = 1

    def run(
        self, jobs: int | None, scheduler: str | None, progress: Watcher | None, report: Reporter
    ) -> None:
        family, workers = self.survey.family, self.settings.workers
        local_jobs = max(cores() // workers, 1)
        self._reporter = report
        is_long = self.coming is not None or len(self.waiting) > quick_tries.LONG_SEARCH
        self._has_batches = is_long and scheduler is None
        total = f" of {len(family.problems)}" if self.coming is None else ""

        def say(activity: str) -> None:
            if progress:
                progress(f"{self._done}{total} done; {activity}")

        with (
            nullcontext() if self.store_path is None else closing(Store(self.store_path)) as store,
            open_pool(jobs, scheduler, local_jobs) as self._pool,
        ):
            self._known = KnownResults(self.survey, self.settings, store, self.proofs)
            if scheduler is None:
                self._count_with_shared_work((jobs or local_jobs) * workers, say)
            while self._step():
                say("solving " + ", ".join(family.name(one.place) for one in self._running()))
        if self._bad_input:
            raise self._bad_input

    def _running(self) -> list[Pending]:
        return [pending for each in self._pool.running for pending in each.instances]

    def _step(self) -> bool:
        began = time.monotonic()
        self._read_on()
        while self.waiting and self._pool.has_room() and self._may_start(self.waiting[0]):
            if self._may_try_quickly(self.waiting[0]):
                self._start_a_batch(began)
            elif not self._is_recalled(pending := heapq.heappop(self.waiting)):
                self._start(pending)
        if self._pool.running and not self._wants_more():
            for ended, outcome in self._pool.finished():
                if ended.is_quick:
                    self._finish_a_batch(ended, outcome)
                else:
                    self._finish_alone(ended, outcome)
        return bool(self.waiting or self._pool.running or self.coming)

    def _wants_more(self) -> bool:
        """Only for a free worker, since a pipe may keep its reader waiting."""
        if not self.coming or len(self.waiting) >= _MOST_WAITING:
            return False
        return not (self.waiting and self.waiting[0].round == 0) and self._pool.has_room()

    def _read_on(self) -> None:
        for _ in range(self._batch_size if self._wants_more() else 0):
            try:
                member = next(self.coming or iter(()), None)
            except InputError as error:  # those before it are answered first
                member, self._bad_input = None, error
            if member is None:
                self.coming = None
            elif isinstance(member, Pending):
                heapq.heappush(self.waiting, member)
            else:
                self._reporter(member, None)

    def _runs_alone(self, pending: Pending) -> bool:
        return self.settings.memory is not None and pending.deaths > 0

    def _may_start(self, pending: Pending) -> bool:
        running = self._running()
        return not running or not any(map(self._runs_alone, [pending, *running]))

    def _memory_for(self, pending: Pending) -> Allowance | None:
        """The counts that run at once share it."""
        if self.settings.memory is None or self._runs_alone(pending):
            return self.settings.memory
        unfinished = 1 + len(self.waiting) + len(self._pool.running)
        return replace(
            self.settings.memory, shared_by=min(self._pool.most_on_a_machine, unfinished)
        )

    def _count_with_shared_work(self, workers: int, watcher: Watcher) -> None:
        """Take out the instances whose counts can share their work."""
        if (counting := self.survey.counting) is None:
            return
        unsettled = {
            pending.problem: pending
            for pending in self.waiting
            if not self._known.is_done(pending, self._known.best(pending, self._known.of(pending)))
        }
        settings = replace(self.settings, workers=workers)
        for result in shared_counts(list(unsettled), counting, settings, watcher):
            self.waiting.remove(pending := unsettled[result.problem])
            self._finish([(pending, result)], 0)
        heapq.heapify(self.waiting)

    def _is_recalled(self, pending: Pending) -> bool:
        """If so, it has been reported."""
        pending.known = self._known.of(pending)
        if is_done := self._known.is_done(pending, self._known.best(pending, pending.known)):
            self._report(pending, pending.known, None)
        return is_done

    def _settings_for(self, pending: Pending) -> Settings:
        tries = sum(r.problem == pending.problem and not r.is_settled for r in pending.known)
        seed, memory = self.settings.seed + tries, self._memory_for(pending)
        return replace(self.settings, seed=seed, memory=memory)

    def _start(self, pending: Pending) -> None:
        left = (self.settings.time_limit or math.inf) - pending.seconds_spent
        seconds, counting = _FIRST_SECONDS * _GROWTH**pending.round, self.survey.counting
        # A count gains nothing from another seed; and a little time left over is no better try.
        if counting or left < 3 * seconds:
            seconds = left
        limit = None if seconds == math.inf else seconds
        settings = replace(self._settings_for(pending), time_limit=limit)
        task = partial(_answered, pending.problem, settings, counting, self.proofs is not None)
        pending.most_in_a_batch = 0
        self._pool.submit(_Try([pending], seconds), task)

    def _may_try_quickly(self, pending: Pending) -> bool:
        is_small = pending.size <= quick_tries.MOST_SQUARES
        return self._has_batches and self._was_quick and is_small and pending.most_in_a_batch > 0

    def _start_a_batch(self, began: float) -> None:
        batch, size = list[Pending](), self._batch_size
        while self.waiting and self._may_try_quickly(pending := self.waiting[0]):
            if len(batch) >= (size := int(min(size, pending.most_in_a_batch))):
                break
            if not self._is_recalled(heapq.heappop(self.waiting)):
                batch.append(pending)
        if batch and isinstance(self._pool, LocalPool):
            asked = [(pending.problem, self._settings_for(pending)) for pending in batch]
            proving = self.proofs is not None
            task = partial(quick_tries.answered_in_turn, asked, self.survey.counting, proving)
            seconds = min(quick_tries.SECONDS, self.settings.time_limit or math.inf)
            self._pool.submit_within(seconds, _Try(batch, seconds, True, began), task)

    def _finish_a_batch(self, ended: _Try, results: list[Result | None] | None) -> None:
        """If it was killed, nobody knows which was slow, so each is tried by itself."""
        batch = ended.instances
        self._batch_size = quick_tries.next_batch_size(len(batch), time.monotonic() - ended.began)
        outcomes = list(zip(batch, results or [None] * len(batch), strict=True))
        self._finish([(pending, result) for pending, result in outcomes if result], 0)
        for pending, result in outcomes:
            if not result:
                pending.most_in_a_batch = 1 if results is None and len(batch) > 1 else 0
                heapq.heappush(self.waiting, pending)

    def _finish_alone(self, ended: _Try, result: Result | None) -> None:
        (pending,) = ended.instances
        lost = Result(pending.problem, "unknown", NO_MODEL, reason="the worker died", died=True)
        self._finish([(pending, result or lost)], ended.seconds)

    def _finish(self, tries: list[tuple[Pending, Result]], seconds: float) -> None:
        tries = [(each, self._known.with_its_proof_saved(each, result)) for each, result in tries]
        self._known.add(tries)
        for pending, result in tries:
            self._follow_up(pending, seconds, result)

    def _follow_up(self, pending: Pending, seconds: float, result: Result) -> None:
        """Report it, or let it wait for another try."""
        self._was_quick = result.seconds < quick_tries.SECONDS and not result.timed_out
        if result.timed_out:
            pending.round += 1
            pending.seconds_spent += seconds
        pending.deaths += result.died
        if result.died and self._runs_alone(pending):
            pending.round += 1  # after those that can run side by side
        most_deaths = _DEATHS_OF_A_COUNT if self.survey.counting else _DEATHS_BEFORE_GIVING_UP
        has_time = pending.seconds_spent < (self.settings.time_limit or math.inf) - 1e-6
        was_cut_short = result.timed_out or result.died
        has_hope = was_cut_short and has_time and pending.deaths < most_deaths
        if has_hope and not self._known.is_done(pending, result):
            heapq.heappush(self.waiting, pending)
        else:
            self._report(pending, self._known.of(pending), result)

    def _report(self, pending: Pending, known: list[Result], latest: Result | None) -> None:
        for place, result in self._known.final(pending, known, latest).items():
            self.survey.by_place[place] = result
            self._done += 1
            self._reporter(place, result)
