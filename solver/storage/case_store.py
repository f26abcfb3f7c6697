"""A store that also has the finished cases of hard instances."""

import json
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.storage.store import Store

_TABLE = """CREATE TABLE IF NOT EXISTS cases (
    key TEXT NOT NULL,  -- a digest of the instance, the question and the formula
    outcome BLOB NOT NULL)  -- JSON, through zlib, whose checksum shows any damage"""
_QUICKLY = 1


class CaseStore(Store):
    def __init__(self, path: FilePath | None) -> None:
        super().__init__(path)
        with self._guarded():
            self._db.execute(_TABLE)

    def add_case(self, key: str, outcome: Mapping[str, Any]) -> None:
        packed = zlib.compress(json.dumps(outcome).encode(), _QUICKLY)
        with self._guarded():
            self._db.execute("INSERT INTO cases VALUES (?, ?)", (key, packed))

    def cases(self, key: str) -> Iterator[dict[str, Any]]:
        query = "SELECT outcome FROM cases WHERE key = ? ORDER BY rowid"
        with self._guarded():
            rows = self._db.execute(query, (key,)).fetchall()
        for (packed,) in rows:
            try:
                yield json.loads(zlib.decompress(packed))
            except (zlib.error, TypeError, ValueError):
                raise self.damaged("one of its cases cannot be read") from None
