"""The finite parts of the theorems on even king tours, in docs/even-king-tours.md."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from tourwright.models.even_king.blocks import FOLDER, even_blocks
from tourwright.models.even_king.plans import EvenPlan, even_plan_for, upright_plans
from tourwright.models.even_king.shapes import PERIOD
from tourwright.models.even_king.strips import GAINS, strip
from tourwright.models.odd_king.block import Block
from tourwright.models.odd_king.plain import king_tour
from tourwright.models.problem.board import Ints
from tourwright.solver.checker.faults import Fault
from tourwright.solver.checker.judge import judge
from tourwright.solver.checker.signatures import signature
from tourwright.solver.mathematics.open_theorem import Step

LEAST_ROWS, LEAST_COLUMNS = 5, 17
EXCESS = 1  # over three quarters of m + n
FORMULAS = {2: "2n - 4", 3: "n", 4: "n - 1"}
_FORMULA_HOLDS_FROM = 6  # columns
_COPIES = 3  # of the slabs; with so many, those of all the blocks have columns in common
_LAPS = 3


def by_the_formula(m: int, n: int) -> int:
    return {2: 2 * n - 4, 3: n, 4: n - 1}[m]


class EvenTheorem:
    def __init__(self, folder: Path = FOLDER) -> None:
        self.blocks = even_blocks(folder)

    def steps(self) -> Iterator[Step]:
        holds = all(map(has_a_slab, self.blocks))
        yield Step(f"each of the {len(self.blocks)} even blocks can be widened", holds)
        for m, formula in FORMULAS.items():
            statement = f"an even tour of {m} x n, n >= {_FORMULA_HOLDS_FROM}, misses {formula}"
            yield Step(f"{statement} at best", self.strip_is_settled(m))
        for n in range(LEAST_COLUMNS, LEAST_COLUMNS + PERIOD):
            boards = f"m >= {LEAST_ROWS} and n = {n}, {n + PERIOD}, ..."
            statement = f"some even tour misses at most 3(m + n)/4 + {EXCESS}, for {boards}"
            heights = range(LEAST_ROWS, LEAST_ROWS + PERIOD)
            yield Step(statement, all(self.stacks_grow(m, n) for m in heights))

    def strip_is_settled(self, m: int) -> bool:
        """The transfer matrix is exact at first, and a bound after that, which the blocks meet."""
        bound = strip(m)
        known = len(bound.first_values)
        lengths = range(_FORMULA_HOLDS_FROM, known + 3)
        plans = {n: even_plan_for(m, n, self.blocks) for n in lengths[-2:]}
        return (
            all(m * n - bound.longest(n) == by_the_formula(m, n) for n in lengths)
            and GAINS[m] == 2 * m - (by_the_formula(m, 2) - by_the_formula(m, 0))
            and all(
                plan
                and _is_even_tour(squares := plan.squares(), m, n)
                and len(squares) == bound.longest(n)
                and _widens(squares, n, 2, GAINS[m])
                for n, plan in plans.items()
            )
        )

    def stacks_grow(self, least_rows: int, narrowest: int) -> bool:
        """With none to three laps, every two blocks that can meet do so."""
        heights = range(least_rows, least_rows + (_LAPS + 1) * PERIOD, PERIOD)
        widths = range(narrowest, narrowest + (_COPIES + 1) * PERIOD, PERIOD)
        missing = {}
        for m, n in product(heights, widths):
            if not (blocks := next(upright_plans(m, n, self.blocks), None)):
                return False
            squares = EvenPlan(blocks, n, False).squares()
            missing[m, n] = m * n - len(squares)
            if not _is_even_tour(squares, m, n) or missing[m, n] > 3 * (m + n) / 4 + EXCESS:
                return False
            if n == widths[-1] and not _widens(squares, n, PERIOD, PERIOD * m - 3):
                return False
        two_laps = 2 * PERIOD
        return all(
            missing[m + two_laps, n] == missing[m, n] + 6 for m in heights[:2] for n in widths
        )


def has_a_slab(block: Block) -> bool:
    squares, slab = block.squares, block.shape.slab
    return bool(slab and signature(squares, slab.cut) == signature(squares, slab.cut + slab.period))


def _is_even_tour(squares: Ints, rows: int, columns: int) -> bool:
    return not isinstance(judge(king_tour(rows, columns, None, "even"), squares), Fault)


def _widens(squares: Ints, columns: int, period: int, gain: int) -> bool:
    """Whether Lemma 1 can repeat some `period` columns that have `gain` squares."""
    in_column = np.bincount(squares[:, 1], minlength=columns)
    return any(
        signature(squares, cut) == signature(squares, cut + period)
        and in_column[cut + 1 : cut + period + 1].sum() == gain
        and not cut < squares[1, 1] <= cut + period  # the second square is excused only once
        for cut in range(columns - period - 1)
    )
