"""Each helper is tested by listing the assignments that it allows."""

from itertools import product

import pytest
from pysat.solvers import Solver

from tourwright.models.core.formula import Formula


def allowed(width, constrain):
    formula = Formula()
    literals = formula.variables("x", width)
    constrain(formula, literals)
    with Solver(bootstrap_with=formula.clauses()) as solver:
        cases = product((1, -1), repeat=width)
        return [s.count(1) for s in cases if solver.solve((literals * s).tolist())]


def expected(width, rule):
    return [s.count(1) for s in product((1, -1), repeat=width) if rule(s.count(1))]


@pytest.mark.parametrize("width", range(1, 8))
def test_counts(width):
    for least, most in product(range(-1, width + 2), repeat=2):
        counts = range(least, most + 1)
        found = allowed(width, lambda formula, x, counts=counts: formula.count_within(x, counts))
        assert found == expected(width, counts.__contains__)


@pytest.mark.parametrize("width", [1, 2, 5, 6, 10])
@pytest.mark.parametrize("odd", [False, True])
def test_parity(width, odd):
    found = allowed(width, lambda formula, x: formula.parity(x, odd))
    assert found == expected(width, lambda count: count % 2 == odd)


@pytest.mark.parametrize("width", [1, 3, 13])
def test_exactly_one(width):
    assert allowed(width, Formula.exactly_one) == [1] * width
