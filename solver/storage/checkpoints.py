"""How far a search that has no cases has come, in a file beside the store."""

import glob
import hashlib
import json
import time
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

import tourwright
from tourwright.models.core.engine import Arrays
from tourwright.models.problem.problems import Problem
from tourwright.solver.formats.files.output import whole_file
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.formats.instances.mapping import as_mapping

SECONDS_APART = 2.0  # at least; less work is not worth saving
WORK_TO_SAVING = 10  # so that saving takes at most a tenth of the time


def _checksum(arrays: Arrays) -> int:
    """The archive's own do not show that an array is missing, or has been read only in part."""
    checksum = 0
    for name, array in sorted(arrays.items()):
        checksum = zlib.crc32(repr((name, array.dtype.str, array.shape)).encode(), checksum)
        checksum = zlib.crc32(array.ravel().view(np.uint8).data, checksum)
    return checksum


class CheckpointFile:
    def __init__(self, path: Path) -> None:
        self.path, self._due = path, time.monotonic() + SECONDS_APART

    def load(self) -> Arrays | None:
        """A damaged file costs only the time to do its work again."""
        try:
            with open(self.path, "rb") as file, np.load(file) as archive:
                arrays = dict(archive)
            return arrays if arrays.pop("checksum") == _checksum(arrays) else None
        except Exception:  # zipfile and NumPy fail in a dozen ways, by the byte that is wrong
            return None

    def save(self, arrays: Callable[[], Arrays]) -> None:
        if (began := time.monotonic()) < self._due:
            return
        kept = arrays()
        with whole_file(self.path) as file:
            np.savez(file, allow_pickle=False, checksum=_checksum(kept), **kept)
        seconds = time.monotonic() - began
        self._due = time.monotonic() + max(WORK_TO_SAVING * seconds, SECONDS_APART)


class Checkpoints:
    """A count with a limit has its own: it ends early, and must not remove a whole count's."""

    def __init__(self, store: FilePath, limit: int | None = None) -> None:
        self._store, self._limit = Path(store), hex(limit or 0)
        self._opened: list[Path] = []

    def open(self, problem: Problem, name: str) -> CheckpointFile:
        question = [name, as_mapping(problem), self._limit]
        about = json.dumps([tourwright.__version__, question], sort_keys=True)
        digest = hashlib.sha256(about.encode()).hexdigest()[:16]
        path = self._store.with_name(f"{self._store.name}.{digest}.npz")
        for draft in path.parent.glob(f".{glob.escape(path.name)}.*.part"):  # left by a kill
            draft.unlink(missing_ok=True)
        self._opened.append(path)
        return CheckpointFile(path)

    def remove(self) -> None:
        for path in self._opened:
            path.unlink(missing_ok=True)
