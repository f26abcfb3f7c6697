"""What `lean/check` proves of its definitions is what the brute force and the manual say."""

import re

import brute
from helpers import ROOT, king

EXAMPLES = (ROOT / "lean/OddKing/Examples.lean").read_text("utf-8")


def numbers(text):
    return [int(word) for word in re.findall(r"\d+", text)]


def test_the_counts_are_those_of_brute_force():
    counts = [numbers(line) for line in re.findall(r"NumberOfOddTours([ \d]+)", EXAMPLES)]
    assert len(counts) == 4
    for rows, columns, missing, count in counts:
        assert len(brute.tours(king([rows, columns], missing=missing))) == count


def test_the_table_is_that_of_the_manual():
    page = (ROOT / "docs/mathematics/odd-king-tours.md").read_text("utf-8")
    lines = re.search(r"(?s)rows \\ columns.*?\n(.*?)```", page)[1].splitlines()
    table = re.search(r"(?s)\[\[.*\]\]", EXAMPLES)[0].splitlines()
    assert len(lines) == 12
    assert [numbers(row) for row in table] == [numbers(line)[1:] for line in lines]
