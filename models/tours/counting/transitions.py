"""One step of a frontier: from each state, by each choice at the vertex, to the next state.

A slot's byte is 0 if its vertex is untouched, and PASSED if that has two edges. At an open end of a
strand it is the slot's number XOR that of the other end. So `slot ^ byte` is always where a strand
that arrives at the slot will end.
"""

from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tourwright.models.problem.board import Bools, Ints
from tourwright.models.tours.counting.multigraph import ANY
from tourwright.models.tours.counting.steps import NO_SLOT, Choice, FrontierStep
from tourwright.models.tours.counting.tables import Bytes, hashes

Bits: TypeAlias = NDArray[np.unsignedinteger[Any]]  # a set of slots for each state

PASSED = 255


class Transitions(NamedTuple):
    rows: Ints  # of the states that they come from
    choices: Ints


class Successors(NamedTuple):
    states: Bytes
    came_by: Transitions
    mirrors: Ints  # for each state, the one that took it to its image, or -1
    closing: Transitions  # these make a whole cycle, and lead to no state


def tallies_of(states: Bytes) -> NDArray[np.uint16]:
    return states.view(np.uint16)[:, -1]


class VectorisedStep:
    """A step, ready for NumPy."""

    def __init__(self, step: FrontierStep) -> None:
        self._step, self._layout = step, step.layout
        columns = np.array(step.choices, dtype=np.int64).reshape(-1, len(Choice._fields)).T
        self._choice = choice = Choice(*columns)
        self._bits = np.min_scalar_type(2 ** min(step.layout.slots, 64) - 1)
        joined = [0 if c.a == NO_SLOT else 1 << c.a | 1 << c.b for c in step.choices]
        self._joined = np.array(joined, dtype=self._bits)
        # Two parallel edges give their other end both of its own.
        self._doubled = self._joined * ((columns[0] == 0) & np.equal(choice.a, choice.b))

    def successors(self, states: Bytes) -> Successors:
        step, before, own = self._step, states.copy(), np.zeros(len(states), dtype=np.uint8)
        own_ports = own
        if step.slot != NO_SLOT:  # a later vertex may take the slot at once
            own, before[:, step.slot] = states[:, step.slot].copy(), 0
            if self._layout.has_ports:
                column = self._layout.slots + step.slot
                own_ports, before[:, column] = states[:, column], ANY
        touched, passed = self._slots_where(before != 0), self._slots_where(before == PASSED)
        rows, choices = self._possible(before, own, own_ports, touched, passed)
        joined, touched = self._joined.take(choices), touched.take(rows)
        passed = passed.take(rows) | joined & touched | self._doubled.take(choices)
        touched |= joined
        tallies, is_kept = self._tallied(before, rows, choices, touched)
        is_kept &= self._can_be_served(touched, passed, tallies)
        a_ends, b_ends, closes = self._ends(before, own, rows, choices)
        closing = np.flatnonzero(closes & is_kept)
        closing = closing[self._is_whole(touched[closing], passed[closing], tallies[closing])]
        kept = np.flatnonzero(is_kept & ~closes)
        came_by = Transitions(rows.take(kept), choices.take(kept))
        after = self._joining(before, came_by, a_ends.take(kept), b_ends.take(kept))
        if self._layout.has_tally:
            tallies_of(after)[:] = tallies.take(kept)
        mirrors = self._take_least_images(after)
        return Successors(after, came_by, mirrors, Transitions(rows[closing], choices[closing]))

    def _slots_where(self, is_so: Bools) -> Bits:
        packed = np.packbits(is_so, bitorder="little").reshape(-1, self._layout.width // 8)
        bits = np.zeros(len(is_so), dtype=self._bits)
        for place in range(-(-self._layout.slots // 8)):
            bits |= packed[:, place].astype(self._bits) << 8 * place
        return np.asarray(bits & 2**self._layout.slots - 1)

    def _possible(
        self, before: Bytes, own: Bytes, own_ports: Bytes, touched: Bits, passed: Bits
    ) -> Transitions:
        """In the order of the choices."""
        choice, degrees = self._choice, (own != 0).view(np.int8) + (own == PASSED)
        fits = degrees == np.array(choice.degree, np.int8)[:, None]
        fits &= passed & self._joined[:, None] == 0
        if self._doubled.any():
            fits &= touched & self._doubled[:, None] == 0
        if self._layout.has_ports:
            ports = before[:, self._layout.slots :].T
            wanted = [(choice.own_port, own_ports)]
            wanted += [(choice.a_port, ports[choice.a]), (choice.b_port, ports[choice.b])]
            for port, used in wanted:
                fits &= (used != np.array(port, np.uint8)[:, None]) | (used == ANY)
        places = np.flatnonzero(fits)
        choices = places // len(before)
        return Transitions(places - choices * len(before), choices)

    def _tallied(
        self, before: Bytes, rows: Ints, choices: Ints, touched: Bits
    ) -> tuple[Ints, Bools]:
        """The new tallies, and whether they leave a way to miss what is allowed."""
        layout = self._layout
        if not layout.has_tally:
            return np.zeros(len(rows), dtype=np.int8), np.ones(len(rows), dtype=bool)
        missed, voltage = np.divmod(tallies_of(before).take(rows).astype(np.int32), layout.modulus)
        missed += np.take(self._choice.missed, choices)
        if layout.may_miss_more:
            missed = np.minimum(missed, layout.most_missed)
        voltage = (voltage + np.take(self._choice.voltage, choices)) % layout.modulus
        misses_enough = missed - self._weight(touched) >= self._step.slack.start
        return missed * layout.modulus + voltage, misses_enough & (missed <= layout.most_missed)

    def _weight(self, slots: Bits) -> Ints:
        weights = (w * np.bitwise_count(slots & own).astype(int) for w, own in self._step.weights)
        return sum(weights, np.zeros(len(slots), dtype=int))

    def _can_be_served(self, touched: Bits, passed: Bits, tallies: Ints) -> Bools:
        """Whether the hubs can give later vertices the edges that their neighbours cannot.

        An untouched vertex may be missed instead.
        """
        step, layout = self._step, self._layout
        if not step.hemmed_in:
            return np.ones(len(touched), dtype=bool)
        slot, neighbours, lacking = np.array(step.hemmed_in, dtype=self._bits).T[..., None]
        is_touched = touched & slot != 0
        free = ~passed & neighbours
        have = (free != 0).view(np.int8)
        for one_more in (free & free - 1 != 0, is_touched, passed & slot != 0):
            have += one_more.view(np.int8)
        lacks = lacking.astype(np.int8) - have
        lacks *= (lacks > 0).view(np.int8)
        spare = np.zeros(len(touched), dtype=np.int8)
        for hub, sure in step.hubs:
            spare += 2 - sure
            spare -= (touched & hub != 0).view(np.int8) + (passed & hub != 0)
        if not (layout.may_miss_more or layout.most_missed):
            return np.asarray(lacks.sum(axis=0, dtype=np.int8) <= spare)
        is_served = (lacks * is_touched).sum(axis=0, dtype=np.int8) <= spare
        if not layout.may_miss_more:
            may_miss = layout.most_missed - tallies // layout.modulus
            is_served &= lacks.sum(axis=0, dtype=np.int8) <= spare + 2 * may_miss
        return np.asarray(is_served)

    def _ends(
        self, before: Bytes, own: Bytes, rows: Ints, choices: Ints
    ) -> tuple[Bytes, Bytes, Bools]:
        """Of the strand that each transition makes, and whether it makes a cycle instead."""
        going_on, moving = choices.searchsorted(self._kinds)
        a, b = (np.uint8(slots).take(choices) for slots in (self._choice.a, self._choice.b))
        cells = rows[:moving] * before.shape[1]
        a_ends, b_ends = a.copy(), b.copy()
        a_ends[:going_on] = own.take(rows[:going_on]) ^ self._step.slot % 256
        a_ends[going_on:moving] ^= before.take(cells[going_on:] + a[going_on:moving])
        b_ends[:moving] ^= before.take(cells + b[:moving])
        closes = a_ends == b
        closes[moving:] = False
        return a_ends, b_ends, closes

    @cached_property
    def _kinds(self) -> tuple[int, int]:
        """How many choices go on with the vertex's strand, and how many add any edge."""
        choices = self._step.choices
        return sum(c.degree == 1 for c in choices), sum(c.a != NO_SLOT for c in choices)

    def _is_whole(self, touched: Bits, passed: Bits, tallies: Ints) -> Bools:
        """A cycle is one that is counted if no strand is left, and all else may be missed."""
        step = self._step
        if step.to_pass is None or not len(touched):
            return np.zeros(len(touched), dtype=bool)
        missed, voltage = np.divmod(tallies.astype(int), step.layout.modulus)
        slack = missed - self._weight(touched)
        is_whole = (touched == passed) & (passed & step.to_pass == step.to_pass)
        is_whole &= (step.slack.start <= slack) & (slack < step.slack.stop)
        return np.asarray(is_whole & (np.gcd(voltage, step.layout.modulus) == 1))

    def _joining(self, before: Bytes, came_by: Transitions, a_ends: Bytes, b_ends: Bytes) -> Bytes:
        """The two slots are passed, unless they were untouched: then they are the new ends."""
        after, choice = before.take(came_by.rows, axis=0), self._choice
        moving = came_by.choices.searchsorted(self._kinds[1])
        choices, a_ends, b_ends = came_by.choices[:moving], a_ends[:moving], b_ends[:moving]
        cells, rows = after.ravel(), np.arange(0, moving * after.shape[1], after.shape[1])
        a, b = (rows + np.take(slots, choices) for slots in (choice.a, choice.b))
        if self._layout.has_ports:  # only an open end's port matters
            for slots, ports in ((a, choice.a_port), (b, choice.b_port)):
                cells[slots + self._layout.slots] = np.take(ports, choices) * (cells[slots] == 0)
        cells[a] = cells[b] = PASSED
        cells[rows + a_ends] = cells[rows + b_ends] = a_ends ^ b_ends
        return after

    def _take_least_images(self, states: Bytes) -> Ints:
        """A state has as many ways on as its image has, so that of least hash stands for both."""
        used = np.full(len(states), -1, dtype=np.int8)
        if not self._step.mirrors:
            return used
        own, least = states.copy(), hashes(states)
        for number, mirror in enumerate(self._step.mirrors):
            image = self._image(own, mirror)
            lower = np.flatnonzero((its := hashes(image)) < least)
            states.view(f"V{states.shape[1]}")[lower] = image.view(f"V{states.shape[1]}")[lower]
            least, used[lower] = np.minimum(least, its), number
        return used

    def _image(self, states: Bytes, mirror: tuple[int, ...]) -> Bytes:
        image, slots, moved = states.copy(), self._layout.slots, np.full(256, PASSED, np.uint8)
        moved[:slots] = mirror
        for slot in range(slots):
            bytes_there = moved[np.arange(256) ^ slot] ^ mirror[slot]
            bytes_there[PASSED] = PASSED
            image[:, mirror[slot]] = bytes_there.take(states[:, slot])
            if self._layout.has_ports:
                image[:, slots + mirror[slot]] = states[:, slots + slot]
        return image
