"""A worker's side: one solver for each formula, which keeps what it learns from case to case."""

import time
import uuid
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from tourwright.models.core.encoding import Encoding, SatEncoding
from tourwright.models.core.method import Method
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import InternalError
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.cases.case_tree import ALL_LEFT, NOTHING_LEFT, Case, Parts
from tourwright.solver.cases.splitting import Splitter
from tourwright.solver.plugins.proxies import blaming_its_plugin

EFFORT_OF_A_TOUR = 100  # conflicts that take as long as decoding and excluding it
_MOST_WORKERS = 4  # in one process; a search for the longest tour asks a few questions in turn


@dataclass(frozen=True)
class SplitFormula:
    """A formula, and what is wanted of it.

    With `images`, that is every tour, though a tour stands for all its images.
    """

    model: Method
    encode: Callable[[], Encoding]
    images: Callable[[Ints], Iterable[Ints]] | None = None
    proving: bool = False


@dataclass(frozen=True)
class CaseRequest:
    split: SplitFormula
    fingerprint: str  # of the formula
    run: str  # a worker serves one run only
    seed: int
    case: Case
    effort: int
    known: Sequence[Ints] = ()  # tours that need not be found again
    dismissed: frozenset[str] = frozenset()  # workers whose word is no longer taken


@dataclass(frozen=True)
class CaseOutcome:
    """It may rest on the tours and lemmas of its worker's earlier ones, so none may go missing."""

    case: Case
    left: Parts
    worker: str
    serial: int
    seconds: float
    effort: int
    tours: list[Ints] = field(default_factory=list)
    lemmas: str = ""  # in DRAT


class CaseWorker:
    def __init__(self, split: SplitFormula, encoding: SatEncoding, seed: int) -> None:
        self.name, self._done = uuid.uuid4().hex, 0
        self._split, self._formula, self._engine = split, encoding.formula, LocalEngine(seed)
        self._session = self._engine.session(encoding, split.proving)
        self._excluded: set[bytes] = set()

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self._formula)

    def work(self, request: CaseRequest) -> CaseOutcome:
        began, conflicts_before = time.perf_counter(), self._engine.conflicts
        for squares in request.known:
            self._exclude(squares)
        tours, spent, status = list[Ints](), 0, "feasible"
        while status == "feasible" and spent < request.effort:
            answer = self._session.solve(request.case, request.effort - spent)
            status = answer.status
            if answer.squares is not None:
                tours.append(np.asarray(answer.squares, dtype=np.int64))
                if self._split.images is None:
                    break
                self._exclude(tours[-1])
            spent = self._engine.conflicts - conflicts_before + EFFORT_OF_A_TOUR * len(tours)
        if status == "infeasible":
            left = NOTHING_LEFT
        else:
            is_answered = tours and self._split.images is None
            left = ALL_LEFT if is_answered else self._splitter.parts(request.case)
        lemmas = self._lemmas(request.case if status == "infeasible" else None)
        self._done += 1
        seconds = time.perf_counter() - began
        return CaseOutcome(request.case, left, self.name, self._done, seconds, spent, tours, lemmas)

    def _exclude(self, squares: Ints) -> None:
        assert self._split.images
        if squares.tobytes() not in self._excluded:
            self._excluded.add(squares.tobytes())
            for image in self._split.images(squares):
                self._session.exclude(image)

    def _lemmas(self, refuted: Case | None) -> str:
        if not self._split.proving:
            return ""
        lines = [line for line in self._session.proof() if line != "0"]
        if refuted is not None:
            lines.append(blocking_clause(refuted))
        return "".join(f"{line}\n" for line in lines)


def blocking_clause(case: Case) -> str:
    """The line of DRAT that says that the case is impossible."""
    return " ".join(map(str, [*(-literal for literal in case), 0]))


workers_by_run: dict[str, CaseWorker] = {}  # in this process, the latest used last


def carry_out(request: CaseRequest) -> CaseOutcome:
    with blaming_its_plugin(request.split.model):
        worker = workers_by_run.pop(request.run, None)
        if worker is None or worker.name in request.dismissed:
            encoding = request.split.encode()
            assert isinstance(encoding, SatEncoding)
            if encoding.formula.fingerprint() != request.fingerprint:
                advice = "does every worker have this version of Tourwright, and no random model?"
                raise InternalError(f"a worker has built another formula; {advice}")
            worker = CaseWorker(request.split, encoding, request.seed)
        workers_by_run[request.run] = worker
        if len(workers_by_run) > _MOST_WORKERS:
            del workers_by_run[next(iter(workers_by_run))]
        return worker.work(request)
