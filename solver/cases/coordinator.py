"""The coordinator's side: hand out the open cases, and take in what is left of each."""

import math
import uuid
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tourwright.models.core.encoding import SatEncoding
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import WillNotFit
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.cases.case_log import CaseLog
from tourwright.solver.cases.case_tree import WHOLE, Case
from tourwright.solver.cases.case_worker import (
    CaseOutcome,
    CaseRequest,
    CaseWorker,
    SplitFormula,
    carry_out,
)
from tourwright.solver.parallel.pools import Pool

SHORT_EFFORT = 2_000  # conflicts, while workers are short of cases
FULL_EFFORT = 30_000  # otherwise; it doubles with each split, as splitting has not helped
_MOST_DOUBLINGS = 2
_DEATHS_BEFORE_GIVING_UP = 3


class OpenCase(NamedTuple):
    case: Case
    splits: int
    deaths: int = 0


class Coordinator:
    def __init__(
        self,
        split: SplitFormula,
        log: CaseLog,
        pool: Pool[OpenCase, CaseOutcome],
        engine: LocalEngine,
    ) -> None:
        self.log, self._split, self._pool, self._engine = log, split, pool, engine
        self._run = uuid.uuid4().hex
        self._waiting = deque(OpenCase(*each) for each in log.tree.open_cases())
        self._dismissed: set[str] = set()
        self._spent = self._started = 0
        if len(log):
            engine.count({"cases_recalled": len(log)})

    @property
    def is_over(self) -> bool:
        return not any(self.log.tree.open_cases())

    def tours(self, encoding: SatEncoding, effort: int | None = None) -> Iterator[Ints]:
        """Until every case is closed or the effort is spent. A tour may come more than once."""
        yield from self.log.tours
        fingerprint, seed = encoding.formula.fingerprint(), self._engine.seed
        request = CaseRequest(self._split, fingerprint, self._run, seed, WHOLE, SHORT_EFFORT)
        enough = math.inf if effort is None else self._spent + effort
        if not len(self.log):  # an easy formula starts no process
            with self._engine.solving():
                first = CaseWorker(self._split, encoding, seed).work(request)
            yield from self._take(self._waiting.pop(), first)
        while self._pool.running or (self._waiting and self._spent < enough):
            with self._engine.solving():
                while self._waiting and self._spent < enough and self._pool.has_room():
                    self._start(request)
                ended = self._pool.finished()
            for each, outcome in sorted(ended, key=lambda pair: pair[1].serial if pair[1] else 0):
                yield from self._take(each, outcome)

    def _start(self, request: CaseRequest) -> None:
        is_short = len(self._waiting) + len(self._pool.running) < self._pool.size
        effort = SHORT_EFFORT if is_short else FULL_EFFORT
        # In turn the newest and the oldest: a likely case is followed up, and none waits for ever.
        self._started += 1
        each = self._waiting.popleft() if self._started % 2 else self._waiting.pop()
        request = replace(
            request,
            case=each.case,
            effort=effort << min(max(each.splits - 1, 0), _MOST_DOUBLINGS),
            known=self.log.tours,
            dismissed=frozenset(self._dismissed),
        )
        self._pool.submit(each, partial(carry_out, request))

    def _take(self, each: OpenCase, outcome: CaseOutcome | None) -> list[Ints]:
        if outcome is None:
            if each.deaths + 1 == _DEATHS_BEFORE_GIVING_UP:
                raise WillNotFit("workers keep dying on one case, perhaps for want of memory")
            self._waiting.appendleft(each._replace(deaths=each.deaths + 1))
            return []
        if not self.log.is_next(outcome):
            self._dismissed.add(outcome.worker)
            self._waiting.appendleft(each)
            return []
        self.log.add(outcome)
        parts = [OpenCase(each.case + part, each.splits + 1) for part in outcome.left]
        self._waiting.extendleft(reversed(parts))
        self._spent += outcome.effort
        self._engine.spend(outcome.effort // self._pool.size)
        self._engine.count({"cases": 1, "conflicts": outcome.effort})
        left = len(self._waiting) + len(self._pool.running)
        self._engine.report(f"{len(self.log):,} cases done, {left:,} open")
        return outcome.tours
