"""Text from files as editors and systems really save them."""

import difflib
import os
import re
import sys
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

import charset_normalizer

from tourwright.models.problem.errors import InputError, LimitError
from tourwright.models.problem.limits import Limit
from tourwright.solver.formats.files.run_files import claim_input

FilePath: TypeAlias = str | os.PathLike[str]

_TYPOGRAPHY = {
    **dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\u200b\u2060\ufeff\x1a", ""),
    "ï»¿": "",  # UTF-8's mark, on a file that is not all UTF-8
    "\r\n": "\n",
    **dict.fromkeys("\r\u2028\u2029", "\n"),  # YAML breaks lines at each of these
}


def label_of(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read_text(path: FilePath, limit: Limit) -> str:
    return decoded(read_bytes(path, limit), label_of(path))


def read_bytes(path: FilePath, limit: Limit) -> bytes:
    label = label_of(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limit.most + 1) if sys.stdin else b""
        else:
            with open(path, "rb") as file:
                size = os.fstat(file.fileno()).st_size
                limit.enforce(size)
                data = file.read(size or limit.most + 1)  # a pipe has no size
        limit.enforce(len(data))
    except LimitError as error:
        raise LimitError(f"{label}: {error}") from None
    except (OSError, ValueError) as error:
        raise unreadable(label, error) from None
    claim_input(path)
    return data


def unreadable(label: FilePath, error: Exception) -> InputError:
    return InputError(f"{label}: cannot be read: {getattr(error, 'strerror', None) or error}")


def decoded(data: bytes, label: str = "") -> str:
    # The first encoding that fits. Weighing the text as prose misreads drawings and arrows.
    match = charset_normalizer.from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"],
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in (text := str(match)):
        cause = "this is not a text file; save it as UTF-8"
        raise InputError(f"{label}: {cause}" if label else cause)
    return tidied(text)


def tidied(text: str) -> str:
    for odd, plain in _TYPOGRAPHY.items():
        text = text.replace(odd, plain)
    if not text.isascii():  # letters of other code pages, which YAML refuses or breaks lines at
        text = re.sub("[\x80-\x9f]", "\ufffd", text)
    return re.sub(r"(?m)^```[a-z]* *$", "", text) if "```" in text else text  # pasted from a page


@lru_cache(maxsize=128)  # a search reads the same keys for each of its instances
def squashed(word: str) -> str:
    """A word without the case and punctuation in which people's spellings differ.

    >>> squashed("Half turn"), squashed("max_moves")
    ('halfturn', 'maxmoves')
    """
    plain = unicodedata.normalize("NFKC", word).lower()
    return re.sub(r"[\s_\-\u2010-\u2015\u2212'\"\u2018\u2019\u201c\u201d]", "", plain)


def quoted(text: str) -> str:
    """A user's text, safe and short enough for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def suggestion(word: str, choices: Iterable[str]) -> str:
    choices = list(dict.fromkeys(choices))
    close = difflib.get_close_matches(word.lower()[:100], choices, n=1, cutoff=0.65)
    return f"did you mean {close[0]!r}?" if close else f"the choices are {', '.join(choices)}"
