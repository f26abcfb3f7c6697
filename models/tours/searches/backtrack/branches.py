"""What is left of a compiled search, in branches that threads share and a checkpoint keeps."""

from collections import deque
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass

import numpy as np

from tourwright.models.core.engine import Arrays, Engine
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import WillNotFit
from tourwright.models.tours.searches.backtrack.search_kernel import (
    Stack,
    Tables,
    advance,
    copy_positions,
)

POSITIONS_IN_A_SLICE = 500_000  # for each thread between two reports
_BRANCHES_A_THREAD = 4
FIRST_ROWS = 2**18  # of the positions remembered; a short search needs no more
MOST_ROWS = 2**27  # at 16 bytes each, that is 2 GB
_GROWTH = 4


@dataclass
class Branch:
    stack: Stack
    step: int

    def split_off(self) -> "Branch | None":
        """The untried squares of its earliest step that has any, which it then leaves alone."""
        steps = np.flatnonzero(self.stack.untried[: self.step].any(axis=1))
        if not len(steps):
            return None
        other = Branch(deepcopy(self.stack), int(steps[0]))
        self.stack.untried[other.step] = 0
        return other


@dataclass
class SliceOutcome:
    tried: int = 0
    remembered: int = 0
    path: Ints | None = None  # of a tour that is long enough


class Branches:
    def __init__(self, tables: Tables, whole: Stack) -> None:
        self._tables, self._waiting = tables, deque([Branch(whole, 0)])
        self._seen, self._filled = np.zeros((FIRST_ROWS, 2), dtype=np.uint64), 0

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def search_on(self, wanted: int, engine: Engine) -> list[SliceOutcome]:
        """A slice on each thread."""
        if engine.workers > 1 and len(self._waiting) < _BRANCHES_A_THREAD * engine.workers:
            self._waiting += filter(None, [branch.split_off() for branch in self._waiting])
        made = engine.in_threads(self._slice, [wanted] * engine.workers)
        self._filled += sum(progress.remembered for progress in made)
        if self._filled > len(self._seen) // 2 and len(self._seen) < MOST_ROWS:
            with suppress(WillNotFit):  # a full table only forgets
                self._grow(engine)
        return made

    def _grow(self, engine: Engine) -> None:
        seen, shares = self._seen, engine.workers
        rows = min(_GROWTH * len(seen), MOST_ROWS)
        engine.require_memory(rows * seen[0].nbytes)
        larger = np.zeros((rows, 2), dtype=np.uint64)
        engine.in_threads(lambda share: copy_positions(seen, larger, share, shares), range(shares))
        self._seen = larger

    def _slice(self, wanted: int) -> SliceOutcome:
        made = SliceOutcome()
        while made.tried < POSITIONS_IN_A_SLICE and made.path is None:
            try:
                branch = self._waiting.popleft()
            except IndexError:  # asking first would not do: another thread may take the last
                break
            branch.step, tried, remembered, has_tour = advance(
                self._tables,
                branch.stack,
                self._seen,
                branch.step,
                wanted,
                POSITIONS_IN_A_SLICE - made.tried,
            )
            made.tried, made.remembered = made.tried + tried, made.remembered + remembered
            if has_tour:
                made.path = branch.stack.path[1 : branch.step + 1].copy()
            if branch.step >= 0:
                self._waiting.appendleft(branch)
        return made

    def as_arrays(self) -> Arrays:
        stacks = [branch.stack for branch in self._waiting]
        rows = {name: np.array([getattr(each, name) for each in stacks]) for name in Stack._fields}
        return rows | {
            "steps": np.array([branch.step for branch in self._waiting]),
            "seen": self._seen,
            "filled": np.array(self._filled),
        }

    def restore(self, kept: Arrays) -> None:
        self._waiting = deque(
            Branch(Stack(*(kept[name][number] for name in Stack._fields)), step)
            for number, step in enumerate(kept["steps"].tolist())
        )
        self._seen, self._filled = kept["seen"], int(kept["filled"])
