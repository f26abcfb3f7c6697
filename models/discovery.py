"""Rules, their clauses and their checks are found by lying in a folder; no list names them."""

import pkgutil
from collections.abc import Iterable
from importlib import import_module


def import_all(package: str, folders: Iterable[str]) -> None:
    for module in pkgutil.iter_modules(folders):
        import_module(f"{package}.{module.name}")
