"""The runs of a comparison, in a table of their own in a store."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property

import tourwright
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.mapping import as_mapping
from tourwright.solver.formats.numerals import json_text
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings
from tourwright.solver.storage.store import DAMAGE, Store, restored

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
        self.execute(_TABLE)
        self.execute("CREATE INDEX IF NOT EXISTS by_key ON runs (key)")

    def add_run(self, trial: Trial, result: Result) -> None:
        squares, settings = result.square_array, trial.settings
        limit = settings.time_limit and float(settings.time_limit)
        asked = trial.key, json.dumps(trial.entry.label), trial.model, settings.seed, limit
        route = json.dumps(None if squares is None else squares.tolist())
        facts, stats = json_text(result.typed_facts.flattened()), json.dumps(result.stats)
        answered = result.status, route, result.reason, result.backend, facts, stats
        self.insert("runs", *asked, *answered)

    def recall_run(self, trial: Trial) -> Result | None:
        """Checked again. A run under another time limit serves if it finished within this one."""
        query = """
            SELECT time_limit, status, squares, reason, model, backend, facts, stats FROM runs
            WHERE key = ? ORDER BY rowid"""
        limit = trial.settings.time_limit
        for its_limit, *row in self.execute(query, trial.key):
            with suppress(*DAMAGE):
                result = restored(trial.entry.problem, *row)
                is_in_time = result.is_settled and (limit is None or result.seconds <= limit)
                if is_in_time or its_limit == limit:
                    return result
        return None
