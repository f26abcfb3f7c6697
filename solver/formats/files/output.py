"""Files are written whole or not at all."""

import contextlib
import os
import shutil
import sys
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from tourwright.models.problem.errors import InputError, OutputError
from tourwright.solver.formats.files.run_files import STANDARD_OUTPUT, claim_output
from tourwright.solver.formats.files.suffixes import suffix_of
from tourwright.solver.formats.files.text import FilePath


@contextlib.contextmanager
def naming_failures(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror or error}") from error


def require_writable(path: FilePath | None, noun: str) -> None:
    """For each of a user's outputs. Called before a solve, so that a bad path does not cost it."""
    if path is not None:
        claim_output(path, noun, "append" if _is_device(path) else "replace")
        try_writing(path)


def require_suffix(path: FilePath | None, suffixes: tuple[str, ...], noun: str = "picture") -> None:
    if path is not None and suffix_of(path) not in suffixes:
        raise InputError(f"{path}: this {noun}'s name must end in one of {', '.join(suffixes)}")
    require_writable(path, noun)


def claim_folder(folder: FilePath, names: Iterable[str], noun: str) -> None:
    """With the files that it will get, and the folders above it that are yet to be made."""
    for path in (Path(folder), *Path(folder).parents):
        if not os.path.isdir(path):
            claim_output(path, f"{noun} folder", "folder")
    for name in names:
        claim_output(Path(folder, name), f"{noun} file")


def prepare_folder(folder: FilePath) -> None:
    with naming_failures(folder):
        Path(folder).mkdir(parents=True, exist_ok=True)
        _try_a_draft(Path(folder, "trial"))


def try_writing(path: FilePath) -> None:
    if path == STANDARD_OUTPUT:
        return
    target = Path(os.path.realpath(path))
    with naming_failures(path):
        if target.is_dir():
            raise IsADirectoryError("it is a folder")
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("it is read-only")
        if not _is_device(path):
            _try_a_draft(target)


def _draft_of(target: Path) -> Path:
    return target.with_name(f".{target.name[:100]}.{os.getpid()}.{threading.get_native_id()}.part")


def _try_a_draft(target: Path) -> None:
    """Not by `tempfile`, which on Windows goes on trying names in a folder that forbids them."""
    draft = _draft_of(target)
    draft.touch()
    draft.unlink()


def _copy_permissions(target: Path, draft: Path) -> None:
    """As far as the file system, and this user's rights, allow."""
    if sys.platform != "win32":
        status = target.stat()
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(draft, owner, group)
    with contextlib.suppress(OSError):
        shutil.copystat(target, draft)  # unlike copymode, it takes the access control list
        os.utime(draft)


def _is_device(path: FilePath) -> bool:
    is_stream = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/"))  # even if redirected
    return (
        path == STANDARD_OUTPUT or is_stream or (os.path.exists(path) and not os.path.isfile(path))
    )


@contextlib.contextmanager
def whole_file(path: FilePath) -> Iterator[BinaryIO]:
    with naming_failures(path):
        if _is_device(path):
            with open(os.dup(1), "wb") if path == STANDARD_OUTPUT else open(path, "ab") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        draft = _draft_of(target)
        try:
            with open(draft, "wb") as file:
                if target.exists():
                    _copy_permissions(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()


def write_whole(path: FilePath, content: str | bytes) -> None:
    with whole_file(path) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)
