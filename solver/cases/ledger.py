"""The outcomes of one formula's cases. Each is in the store before anything relies on it."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from tourwright.models.problem.board import Ints
from tourwright.solver.cases.case_tree import Tree
from tourwright.solver.cases.case_worker import CaseOutcome
from tourwright.solver.storage.case_store import CaseStore


class Ledger:
    def __init__(self, store: CaseStore, key: str) -> None:
        self._store, self._key, self._heard = store, key, Counter[str]()
        self.tree, self.tours = Tree(), list[Ints]()
        for outcome in self.outcomes():
            if not self.is_next(outcome):
                raise store.damaged("one of its cases is missing")
            self._learn(outcome)

    def __len__(self) -> int:
        return self._heard.total()

    def is_next(self, outcome: CaseOutcome) -> bool:
        """Whether all that its worker did before is here."""
        return outcome.serial == self._heard[outcome.worker] + 1

    def add(self, outcome: CaseOutcome) -> None:
        self._store.add_case(
            self._key, vars(outcome) | {"tours": [t.tolist() for t in outcome.tours]}
        )
        self._learn(outcome)

    def outcomes(self) -> Iterator[CaseOutcome]:
        """Oldest first."""
        for fields in self._store.cases(self._key):
            fields["case"], fields["left"] = (
                tuple(fields["case"]),
                tuple(map(tuple, fields["left"])),
            )
            fields["tours"] = [np.array(tour, dtype=np.int64) for tour in fields["tours"]]
            yield CaseOutcome(**fields)

    def _learn(self, outcome: CaseOutcome) -> None:
        self.tree.learn(outcome.case, outcome.left)
        self.tours += outcome.tours
        self._heard[outcome.worker] += 1
