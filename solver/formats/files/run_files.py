"""No output of a run may be one of its inputs, another of its outputs, or a store.

Inside `one_run`, each file is claimed as it is read or named, in any order, and a clash raises
InputError. A command is one run. So is the part of a Python function that comes before its work.
"""

import os
import re
import shutil
import stat
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from tourwright.models.problem.errors import InputError

Access: TypeAlias = Literal["read", "replace", "append", "folder", "store"]

STANDARD_INPUT, STANDARD_OUTPUT = "/dev/stdin", "/dev/stdout"  # also where there are no such files
_DESCRIPTORS = {STANDARD_INPUT: 0, STANDARD_OUTPUT: 1}
_JOURNALS = ("-journal", "-wal", "-shm")
_BESIDE_A_STORE = re.compile(rf"({'|'.join(_JOURNALS)}|\.[0-9a-f]{{16}}\.npz)$")  # or a checkpoint


class ClaimedFile(NamedTuple):
    name: str  # as the user wrote it
    noun: str
    access: Access
    real_path: str

    @classmethod
    def of(cls, path: str | os.PathLike[str], noun: str, access: Access) -> "ClaimedFile":
        return cls(os.fspath(path), noun, access, os.path.realpath(path))

    def identities(self) -> list[Hashable]:
        """Two claims on one file share at least one. A device or a pipe has none."""
        place = os.path.normcase(self.real_path)
        try:
            status = os.stat(_DESCRIPTORS.get(self.name, self.real_path))
        except OSError:
            return [place]
        if not stat.S_ISREG(status.st_mode):
            return []
        return [place, (status.st_dev, status.st_ino)] if status.st_ino else [place]

    def __str__(self) -> str:
        return self.noun if self.name in _DESCRIPTORS else f"{self.noun} {self.name}"


@dataclass
class RunFiles:
    claims: set[ClaimedFile] = field(default_factory=set)
    _holders: dict[Hashable, ClaimedFile] = field(default_factory=dict)

    def add(self, claim: ClaimedFile) -> None:
        if claim in self.claims:
            return
        for identity in claim.identities():
            holder = self._holders.setdefault(identity, claim)
            if holder is not claim and not _can_share(holder, claim):
                raise _clash(holder, claim)
        self.claims.add(claim)


def _can_share(one: ClaimedFile, other: ClaimedFile) -> bool:
    return one.access == other.access != "replace"


def _clash(earlier: ClaimedFile, later: ClaimedFile) -> InputError:
    kept, output = sorted((earlier, later), key=lambda c: (c.access != "read", c.access != "store"))
    return InputError(f"{output} would overwrite {kept}; name another file")


_RUN: ContextVar[RunFiles | None] = ContextVar("run", default=None)
_PLUGINS: set[ClaimedFile] = set()  # once loaded, a plugin may serve any run of this process


@contextmanager
def one_run(earlier: RunFiles | None = None) -> Iterator[RunFiles]:
    """It joins a run that is under way. `earlier` is the run whose results are being written."""
    files = _RUN.get() or RunFiles()
    token = _RUN.set(files)
    try:
        claim_all([*_PLUGINS, *(earlier.claims if earlier else ())])
        yield files
    finally:
        _RUN.reset(token)


def claim_all(claims: Iterable[ClaimedFile]) -> None:
    if files := _RUN.get():
        for claim in claims:
            files.add(claim)


def claim_input(path: str | os.PathLike[str]) -> None:
    name, noun = (STANDARD_INPUT, "standard input") if path == "-" else (path, "the input")
    claim_all([ClaimedFile.of(name, noun, "read")])


def claim_plugin(paths: Iterable[str]) -> None:
    claims = [ClaimedFile.of(path, "the plugin", "read") for path in paths]
    _PLUGINS.update(claims)
    claim_all(claims)


def claim_command(words: Sequence[str] | None) -> None:
    """Its program, and the files among its arguments, such as a script."""
    if words:
        named = [shutil.which(words[0]) or "", *words, *(word.partition("=")[2] for word in words)]
        files = (name for name in named if os.path.isfile(name) and not name.startswith("/dev/std"))
        claim_all(ClaimedFile.of(file, "the SAT command's file", "read") for file in files)


def claim_store(path: str | os.PathLike[str] | None) -> None:
    if path is not None:
        store = ClaimedFile.of(path, "the store", "store")
        journals = (store.real_path + suffix for suffix in _JOURNALS)
        claim_all(
            [store, *(ClaimedFile.of(one, "the store's journal", "store") for one in journals)]
        )


def claim_output(path: str | os.PathLike[str], noun: str, access: Access = "replace") -> None:
    """The same path with the same noun is the same output, and may be claimed again."""
    noun = "standard output" if path == STANDARD_OUTPUT else f"the {noun}"
    output = ClaimedFile.of(path, noun, access)
    claim_all([output])
    if _is_store(output.real_path):
        raise InputError(f"{output} would overwrite a store; name another file")
    if _is_store(store := _BESIDE_A_STORE.sub("", output.real_path)):
        raise InputError(f"{output} would overwrite part of the store {store}; name another file")


def _is_store(path: str) -> bool:
    if not (os.path.isfile(path) and os.path.getsize(path)):
        return False
    from tourwright.solver.formats.files.store_header import is_store

    return is_store(path)
