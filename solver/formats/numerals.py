"""Whole numbers of any length as text. Python itself refuses over 4,300 digits, or even 640."""

import json
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

_ALWAYS_PRINTED = 10**640


class LongInteger(int):
    def __repr__(self) -> str:
        return str(Decimal(self))

    def __format__(self, spec: str) -> str:
        if spec.endswith(("b", "o", "x", "X")):
            return super().__format__(spec)
        return format(Decimal(self), spec.removesuffix("d"))


def printing_in_full(number: int) -> int:
    """
    >>> len(f"{printing_in_full(10**6000):,}")
    8001
    """
    return number if number < _ALWAYS_PRINTED else LongInteger(number)


def json_text(value: Any) -> str:
    """As `json.dumps`, for a mapping with text for keys and perhaps long numbers for values."""
    if isinstance(value, Mapping):
        pairs = (f"{json.dumps(key)}: {json_text(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    return repr(value) if isinstance(value, LongInteger) else json.dumps(value)


def from_json(text: str) -> Any:
    """As `json.loads`, with long numbers too."""
    return json.loads(text, parse_int=lambda digits: printing_in_full(int(Decimal(digits))))
