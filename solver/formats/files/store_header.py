"""Telling a store from any other file."""

import os
import sqlite3
from contextlib import closing
from urllib.parse import quote

APPLICATION = int.from_bytes(b"Twrt")


def header(path: str | os.PathLike[str]) -> tuple[int, int]:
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


def is_store(path: str) -> bool:
    try:
        return header(path)[0] == APPLICATION
    except sqlite3.DatabaseError:
        return False
