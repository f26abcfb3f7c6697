"""The store of a search. Rows are only ever added, and are committed as they come."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

import tourwright
from tourwright.models.arguments import refutation
from tourwright.models.core.answer import Answer
from tourwright.models.core.facts import Facts
from tourwright.models.problem.errors import InputError, InternalError, OutputError
from tourwright.models.problem.problems import Path, Problem, Tour
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.mapping import as_mapping
from tourwright.solver.formats.numerals import from_json, json_text, printing_in_full
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.origins import Origin
from tourwright.solver.result import Result, checked
from tourwright.solver.settings import Settings
from tourwright.solver.storage.images import Image, transposed
from tourwright.solver.storage.store_file import opened

DAMAGE = (ValueError, TypeError, OverflowError, InternalError)  # what a bad row can raise
_ALL_CLUES = "key_has_all_clues"  # among a row's statistics; see `_may_be_of_other_clues`


@dataclass(frozen=True)
class Recalled:
    results: list[Result]
    damaged: int  # rows that could not be read, or whose route fails the checker

    def usable_with(self, settings: Settings) -> list[Result]:
        """Less what these settings would not have produced."""
        named, origin = settings.variant, settings.origin
        return [
            result
            for result in self.results
            if not named or result.model == named.name
            if Origin.of(result) == origin
            if not (settings.from_scratch and result.typed_facts.stored_blocks)
        ]


class Store:
    def __init__(self, path: FilePath | None, create: bool = True) -> None:
        self._label = ":memory:" if path is None else os.fspath(path)
        with self._naming_failures():
            self._db = opened(path, to_write=create)

    @contextmanager
    def _naming_failures(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            advice = "what was finished is kept, and the same command will go on from there"
            raise OutputError(
                f"{self._label}: the store cannot be used: {error}; {advice}"
            ) from None
        except sqlite3.DatabaseError as error:
            raise self.damaged(str(error)) from None

    def damaged(self, how: str) -> InputError:
        return InputError(f"{self._label}: the store is damaged: {how}")

    def execute(self, statement: str, *values: object) -> list[Any]:
        with self._naming_failures():
            return self._db.execute(statement, values).fetchall()

    @contextmanager
    def one_transaction(self) -> Iterator[None]:
        """For many quick results: a commit waits for the disk longer than each of them took."""
        with self._naming_failures(), self._db:
            self._db.execute("BEGIN")
            yield

    def insert(self, table: str, *row: object) -> None:
        self.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", *row)

    def add(self, result: Result, counting: Counting | None = None) -> None:
        problem, squares = result.problem, result.square_array
        missing = None
        if isinstance(problem, Tour) and not (problem.fewest or problem.has_several_lengths):
            missing = problem.missing.start
        stats = {**result.stats, _ALL_CLUES: True} if _has_clues(problem) else result.stats
        route = None if squares is None else _compact(squares.tolist())
        asked = _instance(problem), missing, _question(counting)
        answer = result.status, route, result.reason
        origin = result.model, result.backend, stats.get("seed", 0), tourwright.__version__
        figures = json_text(result.typed_facts.flattened()), json.dumps(stats)
        self.insert("results", *asked, *answer, *origin, *figures)

    def recall(self, problem: Problem, counting: Counting | None = None) -> Recalled:
        """What is stored of the instance, or of its transpose, with any one number missing too."""
        return self._answers(problem, _question(counting))

    def counts(self, problem: Problem) -> list[Result]:
        """Of every kind, and to any limit."""
        results = self._answers(problem, "count *").results
        return [result for result in results if result.problem == problem]

    def _answers(self, problem: Problem, questions: str) -> Recalled:
        own = self._rows(problem, questions)
        if not (other := transposed(problem)):
            return own
        theirs = self._rows(other.problem, questions)
        images = [
            Image(replace(result.problem, board=problem.board), np.fliplr).of(
                result, str(other.problem.board)
            )
            for result in theirs.results
        ]
        return Recalled(images + own.results, own.damaged + theirs.damaged)

    def _rows(self, problem: Problem, questions: str) -> Recalled:
        """Oldest first, and checked again. In `questions`, a star stands for any text."""
        query = """
            SELECT instance = ?, missing, status, squares, reason, model, backend, facts, stats
            FROM results WHERE instance IN (?, ?) AND question GLOB ? ORDER BY rowid"""
        results, damaged, shared = [], 0, _without_missing(problem)
        rows = self.execute(query, shared, shared, _instance(problem), questions)
        for is_shared, missing, *row in rows:
            try:
                result = restored(_missing(problem, missing) if is_shared else problem, *row)
            except DAMAGE:
                damaged += 1
                continue
            stats = dict(result.stats)
            if stats.pop(_ALL_CLUES, False) or not _may_be_of_other_clues(result):
                results.append(replace(result, stats=stats))
        return Recalled(results, damaged)

    def close(self) -> None:
        self._db.close()


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


def _has_a_range(problem: Problem) -> bool:
    return isinstance(problem, Tour) and problem.has_several_lengths and not problem.fewest


def _instance(problem: Problem) -> str:
    """A range is part of the key, so that no release takes its row for that of one number."""
    return _compact(as_mapping(problem)) if _has_a_range(problem) else _without_missing(problem)


def _without_missing(problem: Problem) -> str:
    return _compact({key: value for key, value in as_mapping(problem).items() if key != "missing"})


def _has_clues(problem: Problem) -> bool:
    return isinstance(problem, Tour) and bool(problem.clues)


def _may_be_of_other_clues(result: Result) -> bool:
    """Release 1.1.0 kept one clue a step in a key, so a drawing with a step twice took another's.

    Its row has no route, no set of rules that conflict, and no argument that holds for this tour.
    """
    problem, reason = result.problem, result.reason
    if not _has_clues(problem) or result.square_array is not None or result.typed_facts.conflict:
        return False
    return not reason or reason != refutation(problem)


def _question(counting: Counting | None) -> str:
    if counting is None:
        return "solve"
    limit = f" to {printing_in_full(counting.limit)}" if counting.limit else ""
    return f"count {counting.kind}{limit}"


def _missing(problem: Problem, count: int | None) -> Problem:
    if not isinstance(problem, Tour):
        return problem
    if count is None:
        return replace(problem, missing=range(problem.board.size), fewest=True)
    return problem.missing_exactly(count)


def restored(problem: Problem, *row: Any) -> Result:
    """It is checked again, and must have what its status promises. If not, it raises `DAMAGE`."""
    status, squares, reason, model, backend, facts, stats = row
    listed = None if squares is None else json.loads(squares)
    route = None if listed is None else np.array(listed, dtype=np.int64)
    answer = Answer(status, route, reason, Facts.unflattened(dict(from_json(facts))))
    has_figures = not isinstance(problem, Tour | Path) or answer.facts.count is not None
    is_found = status in ("feasible", "optimal") and (route is not None or has_figures)
    if not (is_found or (status in ("infeasible", "unknown") and route is None)):
        raise ValueError(f"the row does not fit its status, {status}")
    return checked(problem, answer, model, backend=backend, stats=dict(json.loads(stats)))
