"""The SQLite store of a search. Rows are only ever added, each in a transaction of its own."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from urllib.parse import quote

import numpy as np

import tourwright
from tourwright.models.core.facts import Facts
from tourwright.models.core.model import Answer
from tourwright.models.odd_king.plain import king_tour
from tourwright.models.problem.errors import InputError, InternalError, OutputError
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.parity import OddOrEven
from tourwright.solver.core.result import Result, checked
from tourwright.solver.formats.output import require_writable
from tourwright.solver.formats.text import FilePath
from tourwright.solver.studies.inference import is_searched

FORMAT = 1
_APPLICATION = int.from_bytes(b"Twrt")
_WAIT_SECONDS = 60
_STORED_FACTS = ("found_by", "missing_at_least", "stored_blocks")
_TABLE = """CREATE TABLE results (
    rows INTEGER NOT NULL, columns INTEGER NOT NULL, parity TEXT NOT NULL,
    missing INTEGER,  -- NULL where the fewest was asked for
    status TEXT NOT NULL, squares TEXT, reason TEXT, model TEXT NOT NULL, backend TEXT,
    seed INTEGER NOT NULL, version TEXT NOT NULL, facts TEXT NOT NULL, stats TEXT NOT NULL)"""


@dataclass(frozen=True)
class Recalled:
    results: list[Result]
    damaged: int  # rows that could not be read, or whose tour fails the checker


class Store:
    def __init__(self, path: FilePath | None, create: bool = True) -> None:
        self._label = ":memory:" if path is None else os.fspath(path)
        if path is not None:
            _require_store(path, create)
        with self._guarded():
            target = ":memory:" if path is None else os.path.abspath(path)
            self._db = sqlite3.connect(target, timeout=_WAIT_SECONDS, isolation_level=None)
            if create and not self._db.execute("PRAGMA user_version").fetchone()[0]:
                self._create()

    def _create(self) -> None:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            if not self._db.execute("PRAGMA user_version").fetchone()[0]:  # or a rival was first
                self._db.execute(_TABLE)
                self._db.execute("CREATE INDEX by_board ON results (rows, columns, parity)")
                self._db.execute(f"PRAGMA application_id = {_APPLICATION}")
                self._db.execute(f"PRAGMA user_version = {FORMAT}")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            advice = "what was finished is kept, and the same command will go on from there"
            raise OutputError(
                f"{self._label}: the store cannot be used: {error}; {advice}"
            ) from None
        except sqlite3.DatabaseError as error:
            raise InputError(f"{self._label}: the store is damaged: {error}") from None

    def add(self, result: Result) -> None:
        tour = result.problem
        if not (isinstance(tour, Tour) and tour.parity and is_searched(tour)):
            raise InternalError("a store has columns only for the parity tours of a king")
        row = (
            *(*tour.board.sides, tour.parity, None if tour.fewest else tour.missing.start),
            result.status,
            None
            if result.square_array is None
            else json.dumps(result.square_array.tolist(), separators=(",", ":")),
            *(result.reason, result.model, result.backend, result.stats.get("seed", 0)),
            *(tourwright.__version__, json.dumps(result.facts), json.dumps(result.stats)),
        )
        with self._guarded():
            self._db.execute(f"INSERT INTO results VALUES ({','.join('?' * len(row))})", row)

    def recall(self, sides: tuple[int, ...], parity: OddOrEven) -> Recalled:
        """All that is stored about a board or its transpose, oldest first, checked again."""
        query = """
            SELECT rows, columns, missing, status, squares, reason, model, backend, facts, stats
            FROM results
            WHERE (rows = :m AND columns = :n OR rows = :n AND columns = :m) AND parity = :parity
            ORDER BY rowid"""
        with self._guarded():
            rows = self._db.execute(
                query, {"m": sides[0], "n": sides[1], "parity": parity}
            ).fetchall()
        results = []
        for m, n, missing, status, squares, reason, model, backend, facts, stats in rows:
            try:
                route = None if squares is None else np.array(json.loads(squares), dtype=np.int64)
                routeless = ("infeasible", "unknown")
                if status in (routeless if route is None else ("feasible", "optimal")):
                    answer = Answer(status, route, reason, _read_facts(facts))
                    details = {"backend": backend, "stats": dict(json.loads(stats))}
                    results.append(
                        checked(king_tour(m, n, missing, parity), answer, model, **details)
                    )
            except (ValueError, TypeError, OverflowError, InternalError):
                continue
        return Recalled(results, len(rows) - len(results))

    def close(self) -> None:
        self._db.close()


def _read_facts(text: str) -> Facts:
    stored = dict(json.loads(text))
    return Facts(**{key: stored.get(key) for key in _STORED_FACTS})


def _require_store(path: FilePath, create: bool) -> None:
    if create and not os.path.exists(path):
        require_writable(path)
        return
    try:
        if create and os.path.isfile(path) and not os.path.getsize(path):
            return
        os.stat(path)  # it names the cause better than SQLite does
        application, version = _header(path)
    except (OSError, sqlite3.OperationalError) as error:
        cause = "it is a folder" if os.path.isdir(path) else getattr(error, "strerror", error)
        raise InputError(f"{path}: cannot be read: {cause}") from None
    except sqlite3.DatabaseError:
        application, version = None, 0
    if application != _APPLICATION:
        raise InputError(f"{path}: this is not a Tourwright store; it was left untouched")
    if version > FORMAT:
        cause = f"the store has format {version}, which is newer than this version's {FORMAT}"
        raise InputError(f"{path}: {cause}; it was left untouched, so upgrade Tourwright")


def _header(path: FilePath) -> tuple[int, int]:
    """Whose file it is, and its format.

    Only SQLite may open the file: closing it any other way drops this process's locks on it.
    `immutable` stops SQLite from recovering a stranger's database, or leaving files beside it.
    """
    name = quote(os.fsencode(os.path.abspath(path)), safe="")
    with closing(sqlite3.connect(f"file:{name}?mode=ro&immutable=1", uri=True)) as db:
        db.execute("PRAGMA writable_schema = ON")  # or a file caught in mid-write seems corrupt
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
    return application, version
