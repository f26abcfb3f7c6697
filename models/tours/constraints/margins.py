"""The values of terms on many tours at once, for a local search.

A truth's value is its margin: positive if it holds, and otherwise negative, by about how many
steps it is from holding.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from tourwright.models.problem.board import Bools, Ints
from tourwright.models.tours.constraints import terms as t

_FARTHEST = 10**6  # so that sums of margins cannot overflow


def squares_in(parts: Iterable[t.Term]) -> list[int]:
    """Those that these terms name themselves."""
    squares = set[int]()
    for part in parts:
        match part:
            case t.Visited(v) | t.First(v) | t.Last(v) | t.At(v) | t.Step(v):
                squares.add(v)
            case t.Joined(a, b) | t.Moves(a, b) | t.Before(a, b):
                squares |= {a, b}
    return sorted(squares)


def margins(
    truths: Iterable[t.Truth], steps: Mapping[int, Ints], length: int, is_closed: bool
) -> list[Ints]:
    """`steps` has each named square's step in each tour, from 1, or 0 where it is missed."""
    zero, values = np.zeros_like(next(iter(steps.values()))), dict[t.Term, Ints]()

    def unless_missed(amount: Ints, *squares: int) -> Ints:
        return np.where(np.all([steps[v] for v in squares], axis=0), amount, -1)

    def moves(a: int, b: int) -> Ints:
        gap = steps[b] - steps[a]
        return unless_missed(_either((gap % length if is_closed else gap) == 1), a, b)

    def number(term: t.Term) -> Ints:
        return (value(term) > 0).astype(np.int64) if isinstance(term, t.Truth) else value(term)

    def value(term: t.Term) -> Ints:
        if term not in values:
            values[term] = new_value(term)
        return values[term]

    def new_value(term: t.Term) -> Ints:
        match term:
            case t.Visited(v):
                return _either(steps[v] > 0)
            case t.First(v):
                return _at_least_zero(-abs(steps[v] - 1))
            case t.Last(v):
                return _at_least_zero(-abs(steps[v] - length))
            case t.At(v, step):
                return _at_least_zero(-abs(steps[v] - step))
            case t.Joined(a, b):
                return np.maximum(moves(a, b), moves(b, a))
            case t.Moves(a, b):
                return moves(a, b)
            case t.Before(a, b):
                return unless_missed(steps[b] - steps[a], a, b)
            case t.Not(part):
                return -value(part)
            case t.All(parts):
                each = np.array([zero + _FARTHEST, *map(value, parts)])
                shortfall = each.clip(max=0).sum(axis=0).clip(min=-_FARTHEST)
                return np.asarray(np.where(shortfall < 0, shortfall, each.min(axis=0)))
            case t.Odd(parts):
                each = np.array([zero - _FARTHEST, *map(value, parts)])
                return np.asarray(_either((each > 0).sum(axis=0) % 2 == 1) * abs(each).min(axis=0))
            case t.AtLeast(total, least):
                return _at_least_zero(value(total) - least)
            case t.Sum(weighted, constant):
                return sum((weight * number(part) for part, weight in weighted), zero + constant)
            case t.Step(v):
                return steps[v]
            case t.Length():
                return zero + length
            case t.Cases(cases):
                return sum((number(test) * value(own) for test, own in cases), zero)
            case t.Greatest(options):
                return np.asarray(np.max(list(map(value, options)), axis=0))
            case t.Product(left, right):
                return value(left) * value(right)
            case t.Quotient(dividend, divisor):
                return value(dividend) // divisor
        assert isinstance(term, t.Remainder)
        return value(term.dividend) % term.divisor

    return list(map(value, truths))


def _either(holds: Bools) -> Ints:
    return np.where(holds, 1, -1)


def _at_least_zero(amount: Ints) -> Ints:
    return np.asarray((amount + (amount >= 0)).clip(-_FARTHEST, _FARTHEST))
