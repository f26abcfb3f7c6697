"""The manual's counts of odd king tours, by both of its methods."""

import importlib
import re

import brute
import pytest
from helpers import LONGEST, ROOT, count_here, king

PAGE = (ROOT / "docs/mathematics/counting.md").read_text()
ROW = r"(?m)^\| (\d+)x(\d+) \| ([01]) \| ([\d,]+) \| ([\d,]+) \|"
# (rows, columns, missing, directed, up to symmetry)
TABLE = [tuple(int(cell.replace(",", "")) for cell in row) for row in re.findall(ROW, PAGE)]
CASES = [
    pytest.param(*row, marks=[pytest.mark.slow] * (row[0] > 5 or row[1] > 9 or row[3] > 100))
    for row in TABLE
]


@pytest.fixture
def transfer(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module("odd_transfer").count


def test_no_row_of_the_table_escapes_these_tests():
    assert len(TABLE) == len(re.findall(r"(?m)^\| *\d", PAGE)) > 0


@pytest.mark.parametrize(("rows", "columns", "missing", "directed", "classes"), CASES)
def test_listing(rows, columns, missing, directed, classes):
    instance = king([rows, columns], missing=missing)
    assert count_here(instance, up_to_symmetry=True) == classes
    assert count_here(instance) == directed


@pytest.mark.parametrize(("rows", "columns", "missing", "directed", "classes"), CASES)
def test_the_transfer_matrix(transfer, rows, columns, missing, directed, classes):
    assert transfer(rows, columns, missing) == directed


@pytest.mark.parametrize("missing", [0, 1])
def test_the_transfer_matrix_matches_exhaustive_search(transfer, missing):
    for board in ([2, 2], [2, 3], [3, 2], [2, 4], [2, 5], [3, 3], [3, 4], [3, 5]):
        assert transfer(*board, missing) == len(brute.tours(king(board, missing=missing)))
    for instance, size, length, total in LONGEST:
        if instance == king(instance["board"]) and length <= size - missing and size < 36:
            sides = map(int, instance["board"].split("x"))
            assert transfer(*sides, missing) == (total if length == size - missing else 0)


@pytest.mark.parametrize("columns", [3, 4, 9])
def test_a_single_row(columns):
    for missing, directed, classes in ((0, 2, 1), (1, 4, 2)):
        instance = king([1, columns], missing=missing)
        assert count_here(instance) == directed
        assert count_here(instance, up_to_symmetry=True) == classes
