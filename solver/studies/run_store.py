"""The runs of a comparison, in a table of their own in a store."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property

import numpy as np

import tourwright
from tourwright.models.core.answer import Answer
from tourwright.models.core.facts import Facts
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.mapping import as_mapping, require_a_mapping
from tourwright.solver.formats.numerals import from_json, json_text
from tourwright.solver.result import Result, checked
from tourwright.solver.settings import Settings
from tourwright.solver.storage.store import Store, is_whole

_TABLE = """CREATE TABLE IF NOT EXISTS runs (
    key TEXT NOT NULL,  -- a digest of all that decides the run, but for its time limit
    instance TEXT NOT NULL,  -- its label, as JSON
    model TEXT NOT NULL, seed INTEGER NOT NULL, time_limit REAL,
    status TEXT NOT NULL, squares TEXT, reason TEXT, backend TEXT,
    facts TEXT NOT NULL, stats TEXT NOT NULL)"""


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class NamedInstance:
    """An instance in a comparison. A store knows it by what it states, and not by its label."""

    label: str
    problem: Problem

    @cached_property
    def digest(self) -> str:
        require_a_mapping(self.problem)
        return _digest(as_mapping(self.problem))


@dataclass(frozen=True)
class Trial:
    """A run that is yet to be made, or to be found in a store."""

    entry: NamedInstance
    model: str
    settings: Settings

    @property
    def key(self) -> str:
        settings = self.settings
        options = [self.model, settings.seed, int(settings.workers), bool(settings.from_scratch)]
        code = [tourwright.__version__, asdict(settings.origin)]
        return _digest([self.entry.digest, options, code])


class RunStore(Store):
    def __init__(self, path: FilePath) -> None:
        super().__init__(path)
        with self._guarded():
            self._db.execute(_TABLE)
            self._db.execute("CREATE INDEX IF NOT EXISTS by_key ON runs (key)")

    def keep(self, trial: Trial, result: Result) -> None:
        squares, settings = result.square_array, trial.settings
        row = (
            *(trial.key, json.dumps(trial.entry.label), trial.model, settings.seed),
            *(settings.time_limit and float(settings.time_limit), result.status),
            *(json.dumps(None if squares is None else squares.tolist()), result.reason),
            *(result.backend, json_text(result.typed_facts.flattened()), json.dumps(result.stats)),
        )
        with self._guarded():
            self._db.execute(f"INSERT INTO runs VALUES ({','.join('?' * len(row))})", row)

    def kept(self, trial: Trial) -> Result | None:
        """Checked again. A run under another time limit serves if it finished within this one."""
        query = """
            SELECT time_limit, status, squares, reason, backend, facts, stats FROM runs
            WHERE key = ? ORDER BY rowid"""
        with self._guarded():
            rows = self._db.execute(query, (trial.key,)).fetchall()
        problem, limit = trial.entry.problem, trial.settings.time_limit
        for its_limit, status, squares, reason, backend, facts, stats in rows:
            with suppress(ValueError, TypeError, OverflowError, InternalError):  # a damaged row
                listed = json.loads(squares)
                route = None if listed is None else np.array(listed, dtype=np.int64)
                answer = Answer(status, route, reason, Facts.unflattened(dict(from_json(facts))))
                details = {"backend": backend, "stats": dict(json.loads(stats))}
                result = checked(problem, answer, trial.model, **details)
                is_in_time = result.is_settled and (limit is None or result.seconds <= limit)
                if is_whole(answer, problem) and (is_in_time or its_limit == limit):
                    return result
        return None
