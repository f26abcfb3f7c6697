"""The instances that a search has yet to answer, and what is known of each."""

import math
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from tourwright.models.problem.problems import Problem
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.family import Family, Place
from tourwright.solver.formats.results.study_results import SearchResults
from tourwright.solver.proofs import proof_folders
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings
from tourwright.solver.storage.images import Image, classes
from tourwright.solver.storage.inference import inferred
from tourwright.solver.storage.store import Store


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


def pending_in(family: Family) -> list[Pending]:
    return sorted(
        Pending(0, family.problems[place].board.size, place, family.problems[place], images)
        for place, images in classes(family)
    )


def proof_folder(proofs: FilePath, family: Family, place: Place) -> Path:
    name = family.name(place)
    if family.each and isinstance(family.sample.board.written(place), str):  # it could be any path
        return Path(proofs, f"{place[0] + 1}-{re.sub(r'[^0-9A-Za-z]+', '_', name)[:40]}")
    return Path(proofs, name.strip("[]").replace(", ", "-"))


class KnownResults:
    """Those of earlier tries: in the store, or else with each instance. Proofs are in folders."""

    def __init__(
        self,
        survey: SearchResults,
        settings: Settings,
        store: Store | None,
        proofs: FilePath | None,
    ) -> None:
        self._survey, self._settings, self._store, self._proofs = survey, settings, store, proofs

    def of(self, pending: Pending) -> list[Result]:
        if self._store is None:
            return pending.known
        recalled = self._store.recall(pending.problem, self._survey.counting)
        if recalled.damaged:
            self._survey.damaged.add(pending.place)
        return recalled.usable_with(self._settings)

    def add(self, tries: list[tuple[Pending, Result]]) -> None:
        if self._store is None:
            for pending, result in tries:
                pending.known.append(result)
            return
        with self._store.one_transaction():
            for _, result in tries:
                self._store.add(result, self._survey.counting)

    def best(self, pending: Pending, known: list[Result]) -> Result | None:
        if self._survey.counting is None:
            return inferred(pending.problem, known)

        def progress(result: Result) -> tuple[bool, int]:
            count = result.typed_facts.count
            return self._survey.is_settled(result), count.count if count else -1

        own = (result for result in known if result.problem == pending.problem)
        return max(own, key=progress, default=None)

    def is_done(self, pending: Pending, result: Result | None) -> bool:
        if result is None or not self._survey.is_settled(result):
            return False
        folder = self._folder(pending)
        if folder is None or result.status == "feasible":
            return True
        return proof_folders.holds(folder, pending.problem)

    def with_its_proof_saved(self, pending: Pending, result: Result) -> Result:
        folder = self._folder(pending)
        return proof_folders.saved(result, folder) if folder else result

    def final(
        self, pending: Pending, known: list[Result], latest: Result | None
    ) -> dict[Place, Result]:
        """The answer at its place, and at those of its images."""
        result = self.best(pending, known) or latest
        assert result
        stats = {key: value for key, value in result.stats.items() if key != "proof"}
        if (folder := self._folder(pending)) and proof_folders.holds(folder, pending.problem):
            stats["proof"] = str(folder)
        result = replace(result, stats=stats)
        if latest and not self._survey.is_settled(result):  # why this try ended, not an earlier
            if latest.timed_out and self._settings.time_limit:
                result = replace(result, reason=self._settings.time_ran_out)
            elif latest.died:
                result = replace(result, reason=latest.reason)
        name = self._survey.family.name(pending.place)
        images = {place: image.of(result, name) for place, image in pending.images.items()}
        return {
            place: replace(each, proof_failure=latest.proof_failure if latest else None)
            for place, each in {pending.place: result, **images}.items()
        }

    def _folder(self, pending: Pending) -> Path | None:
        if self._proofs is None:
            return None
        return proof_folder(self._proofs, self._survey.family, pending.place)
