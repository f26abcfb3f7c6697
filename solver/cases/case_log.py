"""The outcomes of one formula's cases. Each is in the store before anything relies on it."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator

import numpy as np

from tourwright.models.problem.board import Ints
from tourwright.solver.cases.case_tree import Tree
from tourwright.solver.cases.case_worker import CaseOutcome
from tourwright.solver.storage.store import Store

_TABLE = """CREATE TABLE IF NOT EXISTS cases (
    key TEXT NOT NULL,  -- a digest of the instance, the question and the formula
    outcome BLOB NOT NULL)  -- JSON, through zlib, whose checksum shows any damage"""
_FASTEST = 1  # of zlib's levels


class CaseLog:
    def __init__(self, store: Store, key: str) -> None:
        store.execute(_TABLE)
        self._store, self._key, self.tree = store, key, Tree()
        self.tours: list[Ints] = []
        self._outcomes_of: Counter[str] = Counter()  # each worker
        for outcome in self.outcomes():
            if not self.is_next(outcome):
                raise store.damaged("one of its cases is missing")
            self._learn(outcome)

    def __len__(self) -> int:
        return self._outcomes_of.total()

    def is_next(self, outcome: CaseOutcome) -> bool:
        """Whether all that its worker did before is here."""
        return outcome.serial == self._outcomes_of[outcome.worker] + 1

    def add(self, outcome: CaseOutcome) -> None:
        text = json.dumps(vars(outcome), default=np.ndarray.tolist)
        self._store.insert("cases", self._key, zlib.compress(text.encode(), _FASTEST))
        self._learn(outcome)

    def outcomes(self) -> Iterator[CaseOutcome]:
        """Oldest first."""
        query = "SELECT outcome FROM cases WHERE key = ? ORDER BY rowid"
        for (packed,) in self._store.execute(query, self._key):
            try:
                fields = json.loads(zlib.decompress(packed))
            except (zlib.error, TypeError, ValueError):
                raise self._store.damaged("one of its cases cannot be read") from None
            fields["case"] = tuple(fields["case"])
            fields["left"] = tuple(map(tuple, fields["left"]))
            fields["tours"] = [np.array(tour, dtype=np.int64) for tour in fields["tours"]]
            yield CaseOutcome(**fields)

    def _learn(self, outcome: CaseOutcome) -> None:
        self.tree.learn(outcome.case, outcome.left)
        self.tours += outcome.tours
        self._outcomes_of[outcome.worker] += 1
