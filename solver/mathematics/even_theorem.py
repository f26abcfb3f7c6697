"""The finite parts of the theorems on even king tours, in docs/mathematics/even-king-tours.md."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from tourwright.models.king.even.even_blocks import even_blocks
from tourwright.models.king.even.lap_assembly import LapAssembly, lap_assembly_for, upright_plans
from tourwright.models.king.even.shapes import PERIOD
from tourwright.models.king.even.strips import GAINS, strip
from tourwright.models.king.rectangles import king_tour
from tourwright.models.king.stored import FOLDER
from tourwright.models.problem.board import Bools, Ints
from tourwright.solver.checker.judge import is_valid
from tourwright.solver.checker.signatures import signature
from tourwright.solver.mathematics.open_theorem import ProofStep, has_a_slab

LEAST_ROWS, LEAST_COLUMNS = 5, 17
EXCESS = 1  # over three quarters of m + n
FORMULAS = {2: (2, 4), 3: (1, 0), 4: (1, 1)}  # by rows: (a, b), where a n - b squares are missed
_FORMULA_HOLDS_FROM = 6  # columns
_COPIES = 3  # of the slabs; with so many, those of all the blocks have columns in common
_LAPS = 3


def _in_words(a: int, b: int) -> str:
    return ("n" if a == 1 else f"{a}n") + (f" - {b}" if b else "")


class EvenTheorem:
    def __init__(self, folder: Path = FOLDER) -> None:
        self.blocks = even_blocks(folder)

    def steps(self) -> Iterator[ProofStep]:
        holds = all(map(has_a_slab, self.blocks))
        yield ProofStep(f"each of the {len(self.blocks)} even blocks can be widened", holds)
        for m, formula in FORMULAS.items():
            statement = f"an even tour of {m} x n, n >= {_FORMULA_HOLDS_FROM}, misses"
            yield ProofStep(f"{statement} {_in_words(*formula)} at best", self.strip_is_settled(m))
        for n in range(LEAST_COLUMNS, LEAST_COLUMNS + PERIOD):
            boards = f"m >= {LEAST_ROWS} and n = {n}, {n + PERIOD}, ..."
            statement = f"some even tour misses at most 3(m + n)/4 + {EXCESS}, for {boards}"
            heights = range(LEAST_ROWS, LEAST_ROWS + PERIOD)
            yield ProofStep(statement, all(self.stacks_grow(m, n) for m in heights))

    def strip_is_settled(self, m: int) -> bool:
        """The transfer matrix is exact at first, and a bound after that, which the blocks meet."""
        bound, (a, b) = strip(m), FORMULAS[m]
        known = len(bound.first_values)
        lengths = range(_FORMULA_HOLDS_FROM, known + 3)
        plans = {n: lap_assembly_for(m, n, self.blocks) for n in lengths[-2:]}
        return (
            all(m * n - bound.longest(n) == a * n - b for n in lengths)
            and GAINS[m] == 2 * (m - a)
            and all(
                plan
                and _is_even_tour(squares := plan.squares(), m, n)
                and len(squares) == bound.longest(n)
                and any(slab.sum() == GAINS[m] for slab in _slabs(squares, m, n, 2))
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
            squares = LapAssembly(blocks, n, False).squares()
            missing[m, n] = m * n - len(squares)
            if not _is_even_tour(squares, m, n) or missing[m, n] > 3 * (m + n) / 4 + EXCESS:
                return False
            if n == widths[-1] and not any(
                map(_costs_the_cap_three, _slabs(squares, m, n, PERIOD))
            ):
                return False
            if m == heights[-1] and blocks[1] is not blocks[_LAPS]:
                return False
        two_laps = 2 * PERIOD
        return all(
            missing[m + two_laps, n] == missing[m, n] + 6 for m in heights[:2] for n in widths
        )


def _is_even_tour(squares: Ints, rows: int, columns: int) -> bool:
    return is_valid(king_tour(rows, columns, None, "even"), squares)


def _slabs(squares: Ints, rows: int, columns: int, period: int) -> Iterator[Bools]:
    """The visited squares of each run of `period` columns that Lemma 1 can repeat."""
    visited = np.zeros((rows, columns), dtype=bool)
    visited[tuple(squares.T)] = True
    for cut in range(columns - period - 1):
        holds_the_second = cut < squares[1, 1] <= cut + period  # which is excused only once
        if signature(squares, cut) == signature(squares, cut + period) and not holds_the_second:
            yield visited[:, cut + 1 : cut + period + 1]


def _costs_the_cap_three(slab: Bools) -> bool:
    """Two misses lie above the lowest cap's front, and one in the last row: none in a lap."""
    missed = (~slab).sum(axis=1)
    return bool(missed[: LEAST_ROWS - 1].sum() == 2 and missed[-1] == 1 and missed.sum() == 3)
