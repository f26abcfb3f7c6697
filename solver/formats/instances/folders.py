"""A folder of instances."""

import os
import re

from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.files.suffixes import INSTANCES
from tourwright.solver.formats.files.text import FilePath, unreadable
from tourwright.solver.formats.graphs.graph_files import TABLES, has_a_graph_suffix


def instances_in(folder: FilePath) -> list[str]:
    """Its own instance files and graph files, with graph2 before graph10."""
    try:
        names = sorted(os.listdir(folder), key=_numbers_in_order)
    except OSError as error:
        raise unreadable(folder, error) from None
    paths = [
        os.path.join(folder, name)
        for name in names
        if not name.startswith(".") and not name.lower().endswith(TABLES)  # results are tables too
        if name.lower().endswith(INSTANCES) or has_a_graph_suffix(name)
    ]
    if not (files := [path for path in paths if not os.path.isdir(path)]):
        kinds = f"{', '.join(INSTANCES)} or graph"
        raise InputError(f"{folder}: there is no instance in this folder: no {kinds} file")
    return files


def _numbers_in_order(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name), name
