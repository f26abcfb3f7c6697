"""The loops of the method `rim`, compiled."""

import math

import numpy as np

from tourwright.models.core.compiling import compiled, compiled_once
from tourwright.models.core.kernel_types import Bools1, Bools2, Ints1, Ints2, SmallInts2
from tourwright.models.tours.searches.rim.cylinder import Cylinder

_REMEMBERED = 1 << 14  # covers that were traced lately


@compiled
def _trace(cylinder: Cylinder, held: Ints2, shifts: Ints1) -> bool:
    """Fills in how far on each line comes back. False if a cycle does not go round the cylinder."""
    is_seen = np.zeros(len(held), dtype=np.bool_)
    for first in range(len(held) - 1, -1, -1):  # the ports come first, and cycles are left
        if is_seen[first]:
            continue
        arc, shift = max(held[first, 0], held[first, 1]), 0
        at = first
        while arc >= 0 and not is_seen[at]:
            is_seen[at] = True
            at, shift = cylinder.targets[arc], shift + cylinder.shifts[arc]
            arc = held[at, 0] + held[at, 1] - (arc ^ 1)
        is_seen[at] = True
        if first >= cylinder.first_port:
            shifts[first - cylinder.first_port], shifts[at - cylinder.first_port] = shift, -shift
        elif shift == 0:
            return False
    return True


@compiled
def _toggle(cylinder: Cylinder, held: Ints2, costs: Ints1, arc: int, times: int) -> None:
    """Makes an edge, once or minus once. `costs` has what each edge adds to those that are made."""
    for each in (arc, arc ^ 1):
        at = cylinder.targets[each ^ 1]
        old, new = (-1, each) if times > 0 else (each, -1)
        held[at, 0 if held[at, 0] == old else 1] = new
    for place in range(cylinder.firsts[arc >> 1], cylinder.firsts[(arc >> 1) + 1]):
        costs[cylinder.partners[place]] += times * cylinder.cost_of_a_pair


@compiled
def _place_for(keys: Ints1, costs: Ints1, key: int) -> int:
    """That of the same key, or else the dearest."""
    dearest = 0
    for place in range(len(keys)):
        if keys[place] == key:
            return place
        if costs[place] > costs[dearest]:
            dearest = place
    return dearest


@compiled_once
def collect(
    cylinder: Cylinder, temperatures: Ints1, steps: int, seed: int, costs: Ints2, kept: Ints2
) -> None:
    """Anneals covers of the cylinder. A square that lacks a move takes one, and its new partner
    gives one up, until two such squares meet. The temperatures are in thousandths.

    `costs` has a row for each current. It gets the cheapest covers that pair the lines differently,
    and `kept` gets a row for each of them: the two arcs of every square, and then the shifts.
    """
    np.random.seed(seed)
    size, width = cylinder.arcs.shape
    held, adds = np.full((size, 2), -1), cylinder.costs.copy()
    shifts, keys = np.zeros(size - cylinder.first_port, dtype=np.int64), np.zeros_like(costs)
    marks, traced = np.empty_like(adds), np.zeros(_REMEMBERED, dtype=np.int64)
    for edge in range(len(marks)):
        marks[edge] = np.random.randint(1 << 62)
    lacking, lacks = np.empty(2 * size, dtype=np.int64), size + cylinder.first_port
    for place in range(lacks):
        lacking[place] = place % size
    cost = current = mark = 0
    has_covered = False  # until then costs would only hinder it
    for step in range(steps * len(temperatures)):
        made = dropped = -1
        if lacks == 0:
            row, has_covered = current % len(costs), True
            if traced[mark % _REMEMBERED] != mark:
                traced[mark % _REMEMBERED] = mark
                if _trace(cylinder, held, shifts):
                    key = 1
                    for shift in shifts:
                        key = key * 1_000_003 + shift
                    place = _place_for(keys[row], costs[row], key)
                    if cost < costs[row, place]:
                        keys[row, place], costs[row, place] = key, cost
                        for at in range(size):
                            for slot in range(2):
                                kept[row * costs.shape[1] + place, 2 * at + slot] = held[at, slot]
                        for at in range(len(shifts)):
                            kept[row * costs.shape[1] + place, 2 * size + at] = shifts[at]
            slot = int(np.random.random() * 2 * size)
            dropped = held[slot >> 1, slot & 1]
            if dropped < 0:
                continue
            lacking[0], lacking[1], lacks = slot >> 1, cylinder.targets[dropped], 2
        else:
            place = int(np.random.random() * lacks)
            at = lacking[place]
            made = cylinder.arcs[at, int(np.random.random() * width)]
            if made < 0 or made == held[at, 0] or made == held[at, 1]:
                continue
            target, other = cylinder.targets[made], 0
            while other < lacks and lacking[other] != target:
                other += 1
            if other < lacks:
                lacking[max(place, other)] = lacking[lacks - 1]
                lacking[min(place, other)] = lacking[lacks - 2]
                lacks -= 2
            else:
                dropped = held[target, int(np.random.random() * 2)]
                if dropped < 0:
                    continue
                change = adds[made >> 1] - adds[dropped >> 1]
                for pair in range(cylinder.firsts[made >> 1], cylinder.firsts[(made >> 1) + 1]):
                    change -= cylinder.cost_of_a_pair * (cylinder.partners[pair] == dropped >> 1)
                temperature = temperatures[step // steps] / 1000
                is_worse = has_covered and change > 0
                if is_worse and np.random.random() > math.exp(-change / temperature):
                    continue
                lacking[place] = cylinder.targets[dropped]
        for arc, times in ((dropped, -1), (made, 1)):
            if arc >= 0:
                _toggle(cylinder, held, adds, arc, times)
                cost += times * adds[arc >> 1]
                current += times * cylinder.currents[arc >> 1]
                mark ^= marks[arc >> 1]


@compiled_once
def mark_endless(ones: Ints2, others: Ints2, is_endless: Bools2) -> None:
    """For each two strips that face each other: whether the lines between them close no cycle."""
    lines = ones.shape[1]
    for one in range(len(ones)):
        for other in range(len(others)):
            is_endless[one, other] = True
            for first in range(lines):
                line = first
                for _ in range(lines):
                    line += ones[one, line % lines]
                    line += others[other, line % lines]
                    if (line - first) % lines == 0:
                        break
                if line == first:
                    is_endless[one, other] = False
                    break


@compiled_once
def follow(partners: SmallInts2, is_free: Bools1, stubs: Ints2, order: Ints1, paths: Ints2) -> int:
    """From each stub, a free square and a fixed one, along the fixed squares to a free one.

    Lists those in `order`, and returns the number of paths. Each has a row of `paths`: its two free
    squares, and where it ends in `order`.
    """
    is_seen, count, length = np.zeros(len(is_free), dtype=np.bool_), 0, 0
    for stub in range(len(stubs)):
        before, at = stubs[stub, 0], stubs[stub, 1]
        if is_seen[at]:
            continue
        while not is_free[at]:
            is_seen[at], order[length] = True, at
            before, at, length = at, partners[0, at] + partners[1, at] - before, length + 1
        paths[count, 0], paths[count, 1], paths[count, 2] = stubs[stub, 0], at, length
        count += 1
    return count
