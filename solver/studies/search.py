"""`search`: a question about parity king tours, asked of every board in two ranges."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal, get_args

from tourwright.models import registry
from tourwright.models.odd_king.plain import king_tour
from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.limits import require_count
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.parity import OddOrEven
from tourwright.solver.api.solve import attempt
from tourwright.solver.core.dispatch import pick
from tourwright.solver.core.result import Result
from tourwright.solver.core.settings import Settings
from tourwright.solver.core.supervisor import Watcher
from tourwright.solver.formats.output import prepare_folder
from tourwright.solver.formats.text import FilePath
from tourwright.solver.processes.pools import Pool, cores, open_pool
from tourwright.solver.proofs import certificate
from tourwright.solver.studies.inference import inferred
from tourwright.solver.studies.store import Store
from tourwright.solver.views.plots import heat_map
from tourwright.solver.views.survey import survey_text

Sides = tuple[int, ...]
Missing = int | Literal["fewest"]

_FIRST_SECONDS, _GROWTH = 5.0, 4
_DEATHS_BEFORE_GIVING_UP = 3


@dataclass(frozen=True)
class Survey:
    """The result for each board, by (rows, columns). `damaged` boards had a bad stored row."""

    results: dict[Sides, Result] = field(default_factory=dict)
    damaged: set[Sides] = field(default_factory=set)

    def __str__(self) -> str:
        return survey_text(self.results)

    def plot(self, path: FilePath) -> None:
        heat_map(self.results, path)


@dataclass(order=True)
class _Question:
    """A board, standing for its transpose too. Small and little-tried ones sort first."""

    round: int
    size: int
    tours: list[Tour] = field(compare=False)
    seconds_spent: float = field(default=0, compare=False)
    deaths: int = field(default=0, compare=False)


def search(
    rows: Iterable[int],
    columns: Iterable[int],
    *,
    missing: Missing = 1,
    parity: OddOrEven = "odd",
    store: FilePath | None = None,
    proof: FilePath | None = None,
    model: str | None = None,
    time_limit: float | None = None,
    seed: int = 0,
    workers: int = 1,
    from_scratch: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Watcher | None = None,
    on_result: Callable[[Result], None] | None = None,
) -> Survey:
    """Answer every board. `time_limit` is for one board, over all its tries."""
    settings = Settings(model, time_limit, seed, workers, from_scratch)
    questions = _questions(rows, columns, missing, parity)
    for question in questions if model else ():
        pick(question.tours[0], model, from_scratch)
    if proof is not None:
        for tour in (question.tours[0] for question in questions):
            certificate.require_provable(tour, registry.variant(model) if model else None)
            certificate.require_free(Path(proof, str(tour.board)), tour)
        prepare_folder(proof)
    local_jobs = max(cores() // workers, 1)
    with closing(Store(store)) as kept, open_pool(jobs, scheduler, local_jobs) as pool:
        sweep = _Sweep(questions, settings, kept, pool, proof, on_result)
        total = sum(len(question.tours) for question in questions)
        while sweep.step():
            if progress:
                now = ", ".join(str(question.tours[0].board) for question, _ in pool.running)
                progress(f"{len(sweep.survey.results)} of {total} boards; solving {now}")
    return sweep.survey


def _questions(
    rows: Iterable[int], columns: Iterable[int], missing: Missing, parity: OddOrEven
) -> list[_Question]:
    if missing != "fewest":
        require_count("'missing' is 'fewest' or else", missing, least=0, most=limits.NUMBER.most)
    if parity not in get_args(OddOrEven):
        raise InputError(f"the parity is odd or even; found {parity!r}")
    ranges = [
        sides if isinstance(sides, range) else sorted(set(sides)) for sides in (rows, columns)
    ]
    limits.SEARCHED_BOARDS.enforce(len(ranges[0]) * len(ranges[1]))
    alike = defaultdict(list)
    for m in ranges[0]:
        for n in ranges[1]:
            require_count("a side", m)
            require_count("a side", n)
            limits.LISTED_SQUARES.enforce(m * n)
            tour = king_tour(int(m), int(n), None if missing == "fewest" else int(missing), parity)
            alike[frozenset((m, n))].append(tour)
    return sorted(_Question(0, tours[0].board.size, tours) for tours in alike.values())


@dataclass
class _Sweep:
    waiting: list[_Question]
    settings: Settings
    store: Store
    pool: Pool[tuple[_Question, float], Result]
    proofs: FilePath | None
    on_result: Callable[[Result], None] | None
    survey: Survey = field(default_factory=Survey)

    def step(self) -> bool:
        while self.waiting and self.pool.has_room():
            self._start(heapq.heappop(self.waiting))
        if self.pool.running:
            for (question, seconds), result in self.pool.finished():
                self._finish(question, seconds, result)
        return bool(self.waiting or self.pool.running)

    def _known(self, tour: Tour) -> list[Result]:
        """What is stored, less what these settings would not have produced."""
        assert tour.parity
        recalled, settings = self.store.recall(tour.board.sides, tour.parity), self.settings
        if recalled.damaged:
            self.survey.damaged.add(tour.board.sides)
        return [
            result
            for result in recalled.results
            if settings.model is None or result.model == registry.variant(settings.model).name
            if not (settings.from_scratch and result.findings.stored_blocks)
        ]

    def _folder(self, tour: Tour) -> Path | None:
        return None if self.proofs is None else Path(self.proofs, str(tour.board))

    def _is_done(self, result: Result | None) -> bool:
        if result is None or not result.is_settled:
            return False
        assert isinstance(result.problem, Tour)
        folder = self._folder(result.problem)
        return (
            folder is None
            or result.status == "feasible"
            or certificate.holds(folder, result.problem)
        )

    def _start(self, question: _Question) -> None:
        tour = question.tours[0]
        known = self._known(tour)
        if self._is_done(inferred(tour, known)):
            self._report(question, known, None)
            return
        tries = sum(result.problem in question.tours and not result.is_settled for result in known)
        left = (self.settings.time_limit or math.inf) - question.seconds_spent
        seconds = _FIRST_SECONDS * _GROWTH**question.round
        if left < 3 * seconds:  # what would be left over is too little for a better try
            seconds = left
        settings = replace(self.settings, time_limit=seconds, seed=self.settings.seed + tries)
        variant, _ = pick(tour, settings.model, settings.from_scratch)
        task = partial(attempt, tour, variant, settings, self.proofs is not None)
        self.pool.submit((question, seconds), task)

    def _finish(self, question: _Question, seconds: float, result: Result | None) -> None:
        tour = question.tours[0]
        result = result or Result(tour, "unknown", "none", reason="the worker died")
        if (folder := self._folder(tour)) and result.proof_files:
            result = certificate.saved(result, folder)
        self.store.add(result)
        if result.timed_out:
            question.round += 1
            question.seconds_spent += seconds
        else:
            question.deaths += 1
        has_time = question.seconds_spent < (self.settings.time_limit or math.inf) - 1e-6
        has_hope = question.deaths < _DEATHS_BEFORE_GIVING_UP and not result.proof_failure
        if not self._is_done(result) and has_time and has_hope:
            heapq.heappush(self.waiting, question)
        else:
            self._report(question, self._known(tour), result)

    def _report(self, question: _Question, known: list[Result], latest: Result | None) -> None:
        for tour in question.tours:
            result = inferred(tour, known) or (latest and replace(latest, problem=tour))
            assert result
            folder = self._folder(question.tours[0])
            stats = {key: value for key, value in result.stats.items() if key != "proof"}
            if folder and certificate.holds(folder, question.tours[0]):
                stats["proof"] = str(folder)
            if latest and latest.timed_out and self.settings.time_limit and not result.is_settled:
                result = replace(result, reason=self.settings.time_ran_out)
            if latest and latest.proof_failure:
                result = replace(result, proof_failure=latest.proof_failure)
            self.survey.results[tour.board.sides] = result = replace(result, stats=stats)
            if self.on_result:
                self.on_result(result)


def recall(store: FilePath, rows: int, columns: int, *, parity: OddOrEven = "odd") -> Result:
    """The longest stored tour of a board, checked again; failing that, the latest result."""
    with closing(Store(store, create=False)) as kept:
        recalled = kept.recall((rows, columns), parity)
    if not recalled.results:
        what = "only damaged results" if recalled.damaged else "no result"
        raise InputError(f"{store}: it holds {what} for {parity} tours of {rows}x{columns}")
    longest = inferred(king_tour(rows, columns, None, parity), recalled.results)
    if longest is None or longest.square_array is None:
        return recalled.results[-1]
    if longest.status == "optimal":
        return longest
    missing = rows * columns - len(longest.square_array)
    return replace(longest, problem=king_tour(rows, columns, missing, parity), reason=None)
