"""How unlikely a state is to lead to a tour: a sum of small costs, which are learnt from play.

They only rank the states. `benchmarks/peeling_costs.py` learns them, and writes `costs.json`.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tourwright.models.core.kernel_types import Floats2
from tourwright.models.problem.board import Ints

FILE = Path(__file__).with_name("costs.json")
EVEN_DEGREE, ODD_DEGREE, START, KING = range(4)  # the kinds of square
GAPS = np.array([1, 2, 3, 4, 6, 9, 14])  # moves from a clue; each begins a class
WAITS = np.array([2, 4, 7, 11, 17, 26, 40, 60, 90, 140, 220])  # steps until its turn


class Costs(NamedTuple):
    of_a_pattern: Floats2  # round each square that is left, and round the king; by kind and class
    of_a_square: Floats2  # that is left, for each clue to come; by the classes of wait and gap
    of_the_king: Floats2  # for the next clue; likewise


def class_among(bounds: Ints, values: Ints | int) -> Ints:
    return np.asarray(np.searchsorted(bounds, values, side="right"))


@cache
def stored_costs() -> Costs:
    tables = json.loads(FILE.read_text())
    return Costs(**{name: np.array(table, dtype=float) for name, table in tables.items()})
