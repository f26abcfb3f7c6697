"""The loop of a search: small instances first, and the slow ones again with more time."""

import heapq
import math
import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

from tourwright.models.problem.errors import ForeignFault, InputError
from tourwright.models.problem.problems import Problem
from tourwright.solver.api.count import count_with
from tourwright.solver.api.solve import attempt
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.family import Family, Place
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.formats.results.study_results import SearchResults
from tourwright.solver.parallel.memory import Allowance
from tourwright.solver.parallel.pools import LocalPool, cores, open_pool
from tourwright.solver.planning.supervisor import Watcher
from tourwright.solver.proofs import proof_folders
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings
from tourwright.solver.storage.images import Image, classes
from tourwright.solver.storage.inference import inferred
from tourwright.solver.storage.store import Store
from tourwright.solver.studies import quick_tries
from tourwright.solver.studies.shared_counts import shared_counts

Reporter: TypeAlias = Callable[[Place, Result | None], None]  # None if it is meaningless

NO_MODEL = "none"  # in place of its name, where none ran to the end
_FIRST_SECONDS, _GROWTH = 5.0, 4
_DEATHS_BEFORE_GIVING_UP = 3
_DEATHS_OF_A_COUNT = 2  # with its share of the memory, and then alone with all
_MOST_WAITING = 100  # of a stream; with so many put off, no more are read


@dataclass(order=True)
class Pending:
    """An instance, standing for its images too. Small and little-tried ones sort first."""

    round: int
    size: int
    place: Place
    problem: Problem = field(compare=False)
    images: dict[Place, Image] = field(compare=False)
    seconds_spent: float = field(default=0, compare=False)
    deaths: int = field(default=0, compare=False)
    known: list[Result] = field(default_factory=list, compare=False)  # from earlier tries
    most_in_a_batch: float = field(default=math.inf, compare=False)  # 0 if no quick try is left


def questions_of(family: Family) -> list[Pending]:
    return sorted(
        Pending(0, family.problems[place].board.size, place, family.problems[place], images)
        for place, images in classes(family)
    )


def proof_folder(proofs: FilePath, family: Family, place: Place) -> Path:
    name = family.name(place)
    if family.each and isinstance(family.sample.board.written(place), str):  # it could be any path
        return Path(proofs, f"{place[0] + 1}-{re.sub(r'[^0-9A-Za-z]+', '_', name)[:40]}")
    return Path(proofs, name.strip("[]").replace(", ", "-"))


def _answered(
    problem: Problem,
    settings: Settings,
    counting: Counting | None,
    proving: bool,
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

    questions: list[Pending]
    seconds: float
    is_quick: bool = False
    began: float = 0


@dataclass
class Sweep:
    so_far: SearchResults
    waiting: list[Pending]
    coming: Iterator[Pending | Place] | None  # of a stream; a bare place is meaningless
    settings: Settings
    store_path: FilePath | None
    proofs: FilePath | None
    _bad_input: InputError | None = None

    def run(
        self, jobs: int | None, scheduler: str | None, progress: Watcher | None, report: Reporter
    ) -> None:
        family, workers = self.so_far.family, self.settings.workers
        local_jobs, self.report = max(cores() // workers, 1), report
        self._done, self._was_quick, self._batch_size = 0, True, 1
        is_long = self.coming is not None or len(self.waiting) > quick_tries.LONG_SEARCH
        self._has_batches = is_long and scheduler is None
        total = f" of {len(family.problems)}" if self.coming is None else ""

        def say(activity: str) -> None:
            if progress:
                progress(f"{self._done}{total} done; {activity}")

        with (
            closing(Store(self.store_path)) as self.store,
            open_pool(jobs, scheduler, local_jobs) as self.pool,
        ):
            if scheduler is None:
                self._count_with_shared_work((jobs or local_jobs) * workers, say)
            while self._step():
                say("solving " + ", ".join(family.name(one.place) for one in self._running()))
        if self._bad_input:
            raise self._bad_input

    def _running(self) -> list[Pending]:
        return [question for each in self.pool.running for question in each.questions]

    def _step(self) -> bool:
        began = time.monotonic()
        self._read_on()
        while self.waiting and self.pool.has_room() and self._may_start(self.waiting[0]):
            if self._may_try_quickly(self.waiting[0]):
                self._start_a_batch(began)
            elif not self._is_recalled(question := heapq.heappop(self.waiting)):
                self._start(question)
        if self.pool.running and not self._wants_more():
            for ended, outcome in self.pool.finished():
                if ended.is_quick:
                    self._finish_a_batch(ended, outcome)
                else:
                    self._finish(ended.questions[0], ended.seconds, outcome)
        return bool(self.waiting or self.pool.running or self.coming)

    def _wants_more(self) -> bool:
        """Only for a free worker, since a pipe may keep its reader waiting."""
        if not self.coming or len(self.waiting) >= _MOST_WAITING:
            return False
        return not (self.waiting and self.waiting[0].round == 0) and self.pool.has_room()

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
                self.report(member, None)

    def _runs_alone(self, question: Pending) -> bool:
        return self.settings.memory is not None and question.deaths > 0

    def _may_start(self, question: Pending) -> bool:
        running = self._running()
        return not running or not any(map(self._runs_alone, [question, *running]))

    def _memory_for(self, question: Pending) -> Allowance | None:
        """The counts that run at once share it."""
        if self.settings.memory is None or self._runs_alone(question):
            return self.settings.memory
        unfinished = 1 + len(self.waiting) + len(self.pool.running)
        return replace(self.settings.memory, shared_by=min(self.pool.most_on_a_machine, unfinished))

    def _count_with_shared_work(self, workers: int, watcher: Watcher) -> None:
        """Take out the questions whose counts can share their work."""
        if (counting := self.so_far.counting) is None:
            return
        unsettled = {
            question.problem: question
            for question in self.waiting
            if not self._is_done(question, self._best(question, self._known(question)))
        }
        settings = replace(self.settings, workers=workers)
        for result in shared_counts(list(unsettled), counting, settings, watcher):
            self.waiting.remove(question := unsettled[result.problem])
            self._finish(question, 0, result)
        heapq.heapify(self.waiting)

    def _known(self, question: Pending) -> list[Result]:
        if self.store_path is None:
            return question.known
        recalled = self.store.recall(question.problem, self.so_far.counting)
        if recalled.damaged:
            self.so_far.damaged.add(question.place)
        return recalled.usable_with(self.settings)

    def _best(self, question: Pending, known: list[Result]) -> Result | None:
        if self.so_far.counting is None:
            return inferred(question.problem, known)

        def progress(result: Result) -> tuple[bool, int]:
            count = result.typed_facts.count
            return self.so_far.is_settled(result), count.count if count else -1

        own = (result for result in known if result.problem == question.problem)
        return max(own, key=progress, default=None)

    def _folder(self, question: Pending) -> Path | None:
        if self.proofs is None:
            return None
        return proof_folder(self.proofs, self.so_far.family, question.place)

    def _is_done(self, question: Pending, result: Result | None) -> bool:
        if result is None or not self.so_far.is_settled(result):
            return False
        folder = self._folder(question)
        if folder is None or result.status == "feasible":
            return True
        return proof_folders.holds(folder, question.problem)

    def _is_recalled(self, question: Pending) -> bool:
        """If so, it has been reported."""
        question.known = self._known(question)
        if is_done := self._is_done(question, self._best(question, question.known)):
            self._report(question, question.known, None)
        return is_done

    def _settings_for(self, question: Pending) -> Settings:
        tries = sum(r.problem == question.problem and not r.is_settled for r in question.known)
        seed, memory = self.settings.seed + tries, self._memory_for(question)
        return replace(self.settings, seed=seed, memory=memory)

    def _start(self, question: Pending) -> None:
        left = (self.settings.time_limit or math.inf) - question.seconds_spent
        seconds, counting = _FIRST_SECONDS * _GROWTH**question.round, self.so_far.counting
        # A count gains nothing from another seed; and a little time left over is no better try.
        if counting or left < 3 * seconds:
            seconds = left
        limit = None if seconds == math.inf else seconds
        settings = replace(self._settings_for(question), time_limit=limit)
        task = partial(_answered, question.problem, settings, counting, self.proofs is not None)
        question.most_in_a_batch = 0
        self.pool.submit(_Try([question], seconds), task)

    def _may_try_quickly(self, question: Pending) -> bool:
        is_small = question.size <= quick_tries.MOST_SQUARES
        return self._has_batches and self._was_quick and is_small and question.most_in_a_batch > 0

    def _start_a_batch(self, began: float) -> None:
        batch, size = list[Pending](), self._batch_size
        while self.waiting and self._may_try_quickly(question := self.waiting[0]):
            if len(batch) >= (size := int(min(size, question.most_in_a_batch))):
                break
            if not self._is_recalled(heapq.heappop(self.waiting)):
                batch.append(question)
        if batch and isinstance(self.pool, LocalPool):
            asked = [(question.problem, self._settings_for(question)) for question in batch]
            proving = self.proofs is not None
            task = partial(quick_tries.answered_in_turn, asked, self.so_far.counting, proving)
            seconds = min(quick_tries.SECONDS, self.settings.time_limit or math.inf)
            self.pool.submit_within(seconds, _Try(batch, seconds, True, began), task)

    def _finish_a_batch(self, ended: _Try, results: list[Result | None] | None) -> None:
        """If it was killed, nobody knows which was slow, so each is tried by itself."""
        batch = ended.questions
        self._batch_size = quick_tries.next_batch_size(len(batch), time.monotonic() - ended.began)
        pairs = zip(batch, results or [None] * len(batch), strict=True)
        outcomes = [(each, result and self._with_its_proof(each, result)) for each, result in pairs]
        with self.store.one_transaction():
            for question, result in outcomes:
                if result:
                    self._keep(question, result)
        for question, result in outcomes:
            if result:
                self._follow_up(question, 0, result)
            else:
                question.most_in_a_batch = 1 if results is None and len(batch) > 1 else 0
                heapq.heappush(self.waiting, question)

    def _finish(self, question: Pending, seconds: float, result: Result | None) -> None:
        if result is None:
            result = Result(
                question.problem, "unknown", NO_MODEL, reason="the worker died", died=True
            )
        self._keep(question, result := self._with_its_proof(question, result))
        self._follow_up(question, seconds, result)

    def _with_its_proof(self, question: Pending, result: Result) -> Result:
        folder = self._folder(question)
        return proof_folders.saved(result, folder) if folder else result

    def _keep(self, question: Pending, result: Result) -> None:
        if self.store_path is None:
            question.known.append(result)
        else:
            self.store.add(result, self.so_far.counting)

    def _follow_up(self, question: Pending, seconds: float, result: Result) -> None:
        """Report it, or let it wait for another try."""
        self._was_quick = result.seconds < quick_tries.SECONDS and not result.timed_out
        if result.timed_out:
            question.round += 1
            question.seconds_spent += seconds
        question.deaths += result.died
        if result.died and self._runs_alone(question):
            question.round += 1  # after those that can run side by side
        most_deaths = _DEATHS_OF_A_COUNT if self.so_far.counting else _DEATHS_BEFORE_GIVING_UP
        has_time = question.seconds_spent < (self.settings.time_limit or math.inf) - 1e-6
        was_cut_short = result.timed_out or result.died
        has_hope = was_cut_short and has_time and question.deaths < most_deaths
        if has_hope and not self._is_done(question, result):
            heapq.heappush(self.waiting, question)
        else:
            self._report(question, self._known(question), result)

    def _report(self, question: Pending, known: list[Result], latest: Result | None) -> None:
        result = self._best(question, known) or latest
        assert result
        stats = {key: value for key, value in result.stats.items() if key != "proof"}
        if (folder := self._folder(question)) and proof_folders.holds(folder, question.problem):
            stats["proof"] = str(folder)
        is_open = not self.so_far.is_settled(result)
        if latest and latest.timed_out and self.settings.time_limit and is_open:
            result = replace(result, reason=self.settings.time_ran_out)
        elif latest and latest.died and is_open:  # and not that of an earlier try
            result = replace(result, reason=latest.reason)
        result = replace(result, stats=stats)
        name = self.so_far.family.name(question.place)
        images = {place: image.of(result, name) for place, image in question.images.items()}
        for place, each in {question.place: result, **images}.items():
            each = replace(each, proof_failure=latest.proof_failure if latest else None)
            self.so_far.by_place[place] = each
            self._done += 1
            self.report(place, each)
