"""The finite parts of the theorem on the fewest squares that an odd king tour misses.

docs/mathematics/odd-king-tours.md proves the two lemmas, and the bound for two rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from tourwright.models.arguments import refutation
from tourwright.models.core.formula import Formula
from tourwright.models.king import stored
from tourwright.models.king.assembly import Assembly, assembly_for, upright_plans
from tourwright.models.king.block import ENTRY, EXITS, Block
from tourwright.models.king.odd.strip_ends import SHORTEST_STRIP, calm_strip_ends, ends_of_a_strip
from tourwright.models.king.rectangles import king_tour
from tourwright.models.problem.problems import Tour
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.checker.signatures import is_odd_tour, signature
from tourwright.solver.proofs.drat import refute
from tourwright.solver.proofs.encodings import whole_board
from tourwright.solver.proofs.rup import flaw_in

CALM_DEPTHS = {2: 2, 3: 2, 4: 3, 5: 3, 6: 3, 7: 4, 8: 5}  # by rows; 9 rows resist a depth of 7


@dataclass(frozen=True)
class ProofStep:
    statement: str
    holds: bool


def general_rule(m: int, n: int) -> int:
    """The fewest squares missing on m x n, m <= n, on all but finitely many boards."""
    return {1: 0, 2: n - 2, 3: 3, 4: 2 - n % 2}.get(m, int(m % 2 == n % 2 == 0))


class OpenTheorem:
    """With `replay`, each refutation is replayed; without, the solver is believed."""

    def __init__(self, folder: Path = stored.FOLDER, replay: bool = True) -> None:
        self.blocks = stored.read(stored.BLOCKS_FILE, folder)
        self.small = stored.read(stored.SMALL_BOARDS_FILE, folder)
        self.widest = max(block.shape.columns for block in self.blocks)
        self._replay = replay

    def steps(self) -> Iterator[ProofStep]:
        for block in self.blocks:
            yield ProofStep(
                f"{stored.heading(block.shape)}: meets the lemmas", meets_the_lemmas(block)
            )
        yield self.wide_boards_are_covered()
        yield from self.strips_miss_no_fewer()
        yield from self.other_boards_are_settled()

    def plan(self, m: int, n: int) -> Assembly | None:
        return assembly_for(m, n, self.blocks) or assembly_for(m, n, self.small)

    def wide_boards_are_covered(self) -> ProofStep:
        """From the widest block on, a block fits a width exactly if it fits one two less, and what
        it misses grows evenly. So four widths stand for all. A band then adds its rows for ever."""
        widths = range(self.widest, self.widest + 4)
        statement = f"every board with a side of {self.widest} or more has a tour as the rule says"
        shapes = [block.shape for block in self.blocks]
        if not (bands := [shape for shape in shapes if shape.entries and shape.exits]):
            return ProofStep(statement, False)
        band = min(bands, key=lambda shape: shape.rows)
        tall = 2 * max(shape.rows for shape in shapes)
        holds = all(shape.slab and 2 % shape.slab.period == 0 for shape in shapes)
        holds &= band.rows % 2 == 0 and all(band.copies_for(n) is not None for n in widths)
        holds &= all(band.missing_at(n) == 0 for n in widths)
        for m in range(1, tall + band.rows):
            for n in widths:
                holds &= any(
                    plan.missing == general_rule(m, n) and (m < tall or plan.blocks[-1].shape.exits)
                    for plan in upright_plans(m, n, self.blocks)
                )
        return ProofStep(statement, holds)

    def strips_miss_no_fewer(self) -> Iterator[ProofStep]:
        """The formulas do not depend on the length, beyond its parity."""
        for m, n, which in ((3, 0, "every"), (4, 1, "odd"), (4, 0, "even")):
            most = general_rule(m, n) - 1
            formula = ends_of_a_strip(
                king_tour(m, SHORTEST_STRIP + n, most).missing_within(range(most + 1))
            )
            statement = f"{m} x n misses at least {most + 1}, for {which} n >= {SHORTEST_STRIP}"
            yield ProofStep(f"{statement}: its two ends are refuted", self.refutes(formula))

    def other_boards_are_settled(self) -> Iterator[ProofStep]:
        boards = [(m, n) for n in range(1, self.widest) for m in range(1, n + 1)]
        plans = {(m, n): self.plan(m, n) for m, n in boards}
        valid = all(
            plan
            and is_odd_tour(squares := plan.squares(), m, n, False)
            and len(squares) == m * n - plan.missing
            for (m, n), plan in plans.items()
        )
        yield ProofStep(
            f"the {len(boards)} other boards, up to transposing, each have a checked tour", valid
        )
        for (m, n), plan in plans.items():
            if not plan:
                continue
            rule, longer = general_rule(m, n), king_tour(m, n).missing_within(range(plan.missing))
            settled = not plan.missing or refutation(longer) or ends_of_a_strip(longer)
            if plan.missing != rule or not settled:
                statement = f"{m}x{n} misses {plan.missing}"
                if plan.missing != rule:
                    statement += f", not {rule}"
                if plan.missing:
                    statement += ": fewer is excluded above" if settled else ": fewer is refuted"
                yield ProofStep(statement, bool(settled) or self.refutes(whole_board(longer)))

    def rapid_filling_steps(self) -> Iterator[ProofStep]:
        for m, depth in CALM_DEPTHS.items():
            short = [
                replace(king_tour(m, n), rapidly_filling=False) for n in range(m, 2 * depth + 2)
            ]
            holds = self.refutes(calm_strip_ends(m, depth)) and all(map(self.excludes, short))
            yield ProofStep(
                f"every complete odd tour of {m} x n, n >= {m}, is rapidly filling", holds
            )

    def excludes(self, tour: Tour) -> bool:
        return bool(refutation(tour)) or self.refutes(whole_board(tour))

    def refutes(self, formula: Formula | None) -> bool:
        if formula is None or (proof := refute(formula, LocalEngine())) is None:
            return False
        return not self._replay or flaw_in(proof, formula) is None


def has_a_slab(block: Block) -> bool:
    squares, slab = block.squares, block.shape.slab
    return bool(slab and signature(squares, slab.cut) == signature(squares, slab.cut + slab.period))


def meets_the_lemmas(block: Block) -> bool:
    shape, squares, slab = block.shape, block.squares, block.shape.slab
    if slab is None or not is_odd_tour(squares, shape.rows, shape.columns, bool(shape.entries)):
        return False
    rows, columns = squares.T
    in_slab = int(((columns > slab.cut) & (columns <= slab.cut + slab.period)).sum())
    conditions = [
        len(squares) == shape.rows * shape.columns - shape.missing,
        0 <= slab.cut < shape.columns - slab.period - 1,
        has_a_slab(block),
        in_slab == shape.rows * slab.period - slab.missing,
    ]
    # Entry and exit lie left of the slab, so that widening does not move them.
    if shape.entries:
        conditions.append(squares[0].tolist() == [0, ENTRY] and slab.cut >= ENTRY)
    if shape.exits:
        conditions.append(
            rows[-1] == shape.rows - 1 and columns[-1] in EXITS and columns[-1] <= slab.cut
        )
        conditions.append(int((rows == shape.rows - 1).sum()) == shape.columns)
    return all(conditions)
