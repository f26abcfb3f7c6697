"""The finite parts of the theorem in docs/mathematics/closed-odd-tours.md."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import lcm
from pathlib import Path

import numpy as np

from tourwright.models.king import stored
from tourwright.models.king.block import Block, RingPart
from tourwright.models.king.closed.ring_assembly import ring_assembly_for
from tourwright.models.king.closed.rings import frame_of
from tourwright.models.king.rectangles import closed_tour
from tourwright.solver.checker.judge import is_valid
from tourwright.solver.checker.signatures import is_odd_after
from tourwright.solver.mathematics.open_theorem import OpenTheorem, ProofStep, has_a_slab

_LEAST_ROWS = 5


def closed_rule(m: int, n: int) -> bool:
    """Whether m x n, m <= n, has a closed complete odd tour, on all but finitely many boards.

    Any other board is a single row, or has no complete odd tour by the theorem on open ones.
    """
    return m >= _LEAST_ROWS and (m % 2 == 1 or n % 2 == 1)


class ClosedTheorem:
    def __init__(self, open_tours: OpenTheorem, folder: Path = stored.FOLDER) -> None:
        self.blocks = stored.read(stored.CLOSED_BLOCKS_FILE, folder)
        self.small = stored.read(stored.CLOSED_BOARDS_FILE, folder)
        self.widest = max((block.shape.columns for block in self.blocks), default=0)
        self._open = open_tours

    def steps(self) -> Iterator[ProofStep]:
        for block in self.blocks:
            yield ProofStep(f"{stored.heading(block.shape)}: meets the lemmas", can_be_used(block))
        yield self.long_boards_are_covered()
        yield from self.other_boards_are_settled()

    def long_boards_are_covered(self) -> ProofStep:
        """A long side can grow by `growth` for ever, so so many lengths of it stand for all."""
        middles = [block.shape.rows for block in self.blocks if block.shape.part is RingPart.MIDDLE]
        growth = lcm(2, *middles)
        sides = range(_LEAST_ROWS, max(self.widest, _LEAST_ROWS) + growth)
        holds = all(
            self._can_grow(m, n)
            for m, n in combinations_with_replacement(sides, 2)
            if n >= self.widest and closed_rule(m, n)
        )
        boards = f"every board with a side of {self.widest} or more"
        return ProofStep(f"{boards} has a closed tour as the rule says", holds)

    def _can_grow(self, m: int, n: int) -> bool:
        """Slabs let any plan widen by two. Only a middle that fits lets one grow taller."""
        if not (plan := ring_assembly_for(m, n, self.blocks)):
            return False
        height = n if plan.transposed else m
        has_middle = any(block.shape.part is RingPart.MIDDLE for block in plan.blocks)
        return (height < self.widest or has_middle) and is_valid(closed_tour(m, n), plan.squares())

    def other_boards_are_settled(self) -> Iterator[ProofStep]:
        checked = []
        for m, n in combinations_with_replacement(range(1, self.widest), 2):
            if not closed_rule(m, n):
                continue
            if plan := ring_assembly_for(m, n, self.blocks + self.small):
                checked.append(is_valid(closed_tour(m, n), plan.squares()))
            elif (longest := self._open.plan(m, n)) and longest.missing:
                yield ProofStep(f"{m}x{n} has no closed tour: it has no complete one", True)
            else:
                holds = self._open.excludes(closed_tour(m, n))
                yield ProofStep(f"{m}x{n} has no closed tour: one is refuted", holds)
        statement = f"the rule's {len(checked)} other boards each have a checked closed tour"
        yield ProofStep(statement, all(checked))


def can_be_used(block: Block) -> bool:
    """Whether it is what its heading says, and stays so when it is widened."""
    shape, squares, slab = block.shape, block.squares, block.shape.slab
    if slab is None or shape.part is None or 2 % slab.period or not has_a_slab(block):
        return False
    first, last = squares[[0, -1], 1].tolist()
    after_slab = slab.cut + slab.period + 1
    if shape.part is RingPart.WHOLE:
        return (
            is_valid(closed_tour(shape.rows, shape.columns), squares)
            and 0 <= slab.cut < after_slab < shape.columns
            and (max(first, last) <= slab.cut or min(first, last) >= after_slab)
        )
    frame, framed = frame_of(shape), squares + np.array([1, 0])
    return bool(
        sorted(framed.tolist()) == np.argwhere(frame.own).tolist()
        and is_odd_after(frame.earlier, framed)
        and frame.entries[tuple(framed[0])]
        and frame.exits[tuple(framed[-1])]
        # The frame is alike all along the slab, and widening moves neither end.
        and max(first, last, 1) <= slab.cut
        and after_slab < shape.columns - 1
    )
