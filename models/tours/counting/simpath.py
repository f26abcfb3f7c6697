"""Counting cycles without listing them, by dynamic programming over a frontier (Knuth's Simpath).

The edges of one vertex after another are decided. All that the rest of the graph needs to know is
the state of the vertices between the decided edges and the others: untouched, passed through, or
the end of a strand, and then where its other end is. Equal states are merged, adding their counts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from tourwright.models.core.engine import Arrays, Checkpoint, Engine
from tourwright.models.problem.notation import counted
from tourwright.models.tours.counting import keys, tables
from tourwright.models.tours.counting.steps import FrontierStep
from tourwright.models.tours.counting.tables import Table
from tourwright.models.tours.counting.transitions import PASSED, VectorisedStep, tallies_of

FIRST_SAMPLED_AT = 100_000  # states; a smaller count ends before a bound is of use
SAMPLED_ONE_IN = 100  # so that a sample costs little beside the count
STATES_IN_A_PART = 30_000  # for the processor's cache; threads do better with twice as many
LARGE = 200_000  # states; a step then takes longer than a cluster needs to share it out
_CHOICES_AT_ONCE = 800_000  # states times choices; with fewer, threads wait for one another
_GROWTH = 2  # a step seldom adds more than so many tables
_EFFORT_OF_A_STEP, _STATES_IN_AN_EFFORT = 4, 500


def blocks(table: Table, step: FrontierStep) -> Iterator[Table]:
    size = _CHOICES_AT_ONCE // max(len(step.choices), 1) + 1
    return (table.between(first, first + size) for first in range(0, max(table.size, 1), size))


def _advanced(step: FrontierStep, table: Table) -> tuple[Table, int]:
    """And how many cycles the step closes."""
    vectorised, made, cycles = VectorisedStep(step), [], 0
    for block in blocks(table, step):
        found = vectorised.successors(block.states)
        made.append(Table(found.states, block.counts.take(found.came_by.rows, axis=1)))
        if len(found.closing.rows):
            cycles += tables.total(block.counts.take(found.closing.rows, axis=1))
    return tables.merged(made), cycles


def _measured(table: Table) -> tuple[int, int]:
    return table.size, table.nbytes


def _commonest(one_in: int, step: FrontierStep, table: Table) -> Table:
    """The states that have the most ways to them.

    Each number of ends and missed squares has its share, or those that spent theirs too soon would
    crowd out the rest.
    """
    spent = tallies_of(table.states) * 3 if step.layout.has_tally else np.zeros(table.size, int)
    for hub in (table.states[:, slot.bit_length() - 1] for slot, _ in step.hubs[:1] if slot):
        spent = spent + (hub != 0) + (hub == PASSED)
    top = table.counts[-2:]
    weights = top.T @ 2.0 ** (tables.LIMB_BITS * np.arange(len(top)))
    kept, kinds = [np.zeros(0, dtype=np.int64)], np.flatnonzero(np.bincount(spent))
    share = table.size // one_in // max(len(kinds), 1) + 1
    for own in (np.flatnonzero(spent == kind) for kind in kinds):
        kept.append(own[np.argpartition(weights[own], -min(share, len(own)))[-share:]])
    return table.at(np.concatenate(kept))


@dataclass
class Frontier:
    """Its table is in parts, which the engine may keep on other machines."""

    engine: Engine
    parts: list[Any]
    size: int
    nbytes: int = 0
    cycles: int = 0  # that are whole so far
    steps_taken: int = 0
    was_large: bool = False
    key: keys.Key = frozenset()  # by which the table is split

    @classmethod
    def before(cls, step: FrontierStep, engine: Engine) -> "Frontier":
        return cls(engine, [Table.first(step.layout.width)], 1)

    def copy(self) -> "Frontier":
        return replace(self, parts=list(self.parts))

    def report(self, steps: int) -> None:
        size = counted(self.size, "state")
        self.engine.report(f"square {self.steps_taken + 1} of {steps}, {size}")

    def advance(self, step: FrontierStep, later: Sequence[FrontierStep] = ()) -> None:
        """Each part is given up as soon as the next is made. It helps to know the `later` steps."""
        self.was_large |= self.size > LARGE
        shuffle = self.engine.shuffle(self.was_large)
        shuffle.require_memory(_GROWTH * self.nbytes)
        wanted = self.size // (STATES_IN_A_PART * min(shuffle.workers, 2)) + 1
        count = min(shuffle.parts_for(wanted), keys.MOST_PARTS)
        is_kept = self.key and keys.key_after(self.key, step) == self.key
        if max(count, len(self.parts)) > 1 and not (is_kept and count < 2 * len(self.parts)):
            gather = tables.joined if self.key or len(self.parts) == 1 else tables.merged
            self.key = keys.lasting_key([step, *later])
            split = partial(keys.split, self.key, count)
            self.parts = shuffle.exchange(self.parts, split, gather, count)
        self.parts, cycles = shuffle.renew(self.parts, partial(_advanced, step))
        sizes, nbytes = zip(*shuffle.map(_measured, self.parts), strict=True)
        self.size, self.nbytes = sum(sizes), sum(nbytes)
        self.cycles += sum(cycles)
        self.steps_taken += 1
        self.engine.spend(_EFFORT_OF_A_STEP + self.size // _STATES_IN_AN_EFFORT // shuffle.workers)

    def sample(self, most: int, before: FrontierStep) -> "Frontier":
        """Some of its states, whose cycles are a lower bound on all."""
        few = partial(_commonest, max(self.size // most, 1), before)
        table = tables.joined(self.engine.shuffle(self.was_large).map(few, self.parts))
        return Frontier(self.engine, [table], table.size, table.nbytes, self.cycles)

    def as_arrays(self) -> Arrays:
        arrays = {"steps": np.array(self.steps_taken), "cycles": np.array(hex(self.cycles))}
        for number, (states, counts) in enumerate(self.parts):
            arrays |= {f"states{number}": states, f"counts{number}": counts}
        return arrays

    @classmethod
    def restored(cls, kept: Arrays, engine: Engine) -> "Frontier":
        parts = [Table(kept[f"states{n}"], kept[f"counts{n}"]) for n in range(len(kept) // 2 - 1)]
        sizes, nbytes = map(sum, zip(*map(_measured, parts), strict=True))
        return cls(engine, parts, sizes, nbytes, int(str(kept["cycles"]), 16), int(kept["steps"]))


def count_cycles(
    steps: Sequence[FrontierStep], engine: Engine, checkpoint: Checkpoint
) -> Iterator[int]:
    """After each step, a lower bound. The last is their number."""
    if not steps:
        yield 0
        return
    kept = checkpoint.load()
    frontier = Frontier.restored(kept, engine) if kept else Frontier.before(steps[0], engine)
    del kept  # or its states would stay in memory
    sampled_at = FIRST_SAMPLED_AT
    for taken in range(frontier.steps_taken, len(steps)):
        frontier.report(len(steps))
        if frontier.size >= sampled_at:
            sampled_at = 3 * frontier.size
            yield from _bounds_from_a_sample(frontier, steps[taken:])
        frontier.advance(steps[taken], steps[taken + 1 : taken + keys.LOOKED_AHEAD])
        if isinstance(frontier.parts[0], Table):
            checkpoint.save(frontier.as_arrays)
        if not frontier.size:
            break
        yield frontier.cycles
    yield frontier.cycles


def _bounds_from_a_sample(frontier: Frontier, steps: Sequence[FrontierStep]) -> Iterator[int]:
    """It gives something to show if time runs out."""
    most = frontier.size // SAMPLED_ONE_IN
    for step in steps:
        frontier = frontier.sample(most, step)
        frontier.advance(step)
        yield frontier.cycles
