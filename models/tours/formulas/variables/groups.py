"""Literals in groups of unequal size, as the tables that a formula takes."""

from collections.abc import Iterator

import numpy as np

from tourwright.models.problem.board import Ints


def grouped(keys: Ints, literals: Ints, size: int) -> Iterator[Ints]:
    """Tables with a row for each key below `size`: its literals. Rows of a length share a table."""
    counts = np.bincount(keys, minlength=size)
    in_order, firsts = literals[keys.argsort(kind="stable")], counts.cumsum() - counts
    for count in np.unique(counts):
        yield in_order[firsts[counts == count, None] + np.arange(count)]
