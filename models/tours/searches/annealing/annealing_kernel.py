"""The annealer's steps, compiled.

An end of the path takes a move to some square, which gives up the move on that side. The stretch
between them is then walked backwards, and the path has a new end.
"""

import math

import numpy as np

from tourwright.models.core.compiling import compiled, compiled_once
from tourwright.models.core.kernel_types import Ints1
from tourwright.models.tours.searches.annealing.landscape import Landscape

_PULL = 0.05  # on an end, for each square's width from its goal; in units of the temperature


@compiled
def _edge(land: Landscape, a: int, b: int) -> int:
    slot = 0
    while land.neighbours[a, slot] != b:
        slot += 1
    return int(land.edges[a, slot])


@compiled
def _make(land: Landscape, made_partners: Ints1, edge: int, times: int) -> None:
    for at in range(land.firsts[edge], land.firsts[edge + 1]):
        made_partners[land.partners[at]] += times


@compiled
def _cost_of_a_swap(land: Landscape, made_partners: Ints1, added: int, removed: int) -> int:
    pairs = made_partners[added] - made_partners[removed]
    for at in range(land.firsts[added], land.firsts[added + 1]):
        pairs -= land.partners[at] == removed
    return int(land.cost_of_a_pair * pairs)


@compiled
def _distance(land: Landscape, a: int, b: int) -> float:
    squared = 0
    for axis in range(land.squares.shape[1]):
        squared += (land.squares[a, axis] - land.squares[b, axis]) ** 2
    return math.sqrt(squared)


@compiled
def _reverse(path: Ints1, places: Ints1, first: int, last: int) -> None:
    while first < last:
        path[first], path[last] = path[last], path[first]
        places[path[first]], places[path[last]] = first, last
        first, last = first + 1, last - 1


@compiled
def _copy(path: Ints1, best: Ints1) -> None:
    """Numba takes seconds to compile an assignment to a slice."""
    for place in range(len(path)):
        best[place] = path[place]


@compiled_once
def anneal(
    land: Landscape,
    path: Ints1,
    best: Ints1,
    to_beat: int,
    temperature: float,
    steps: int,
    seed: int,
) -> int:
    """Changes `path`. Returns the cost to beat, having copied any tour that beat it to `best`."""
    np.random.seed(seed)
    places, last = np.full(len(land.neighbours), -1, dtype=np.int32), len(path) - 1
    for place in range(len(path)):
        places[path[place]] = place
    made_partners, cost = land.fixed_partners.copy(), 0
    for place in range(last):
        edge = _edge(land, path[place], path[place + 1])
        cost += land.cost_of_a_pair * made_partners[edge]
        _make(land, made_partners, edge, 1)

    for _ in range(steps):
        if not land.closed and cost < to_beat and land.goal in (-1, path[last]):
            _copy(path, best)
            to_beat = cost
        at_the_head = land.head_is_free and np.random.random() < 0.5
        end, other_end = (path[0], path[last]) if at_the_head else (path[last], path[0])
        slot = int(np.random.random() * land.degrees[end])
        target, added = land.neighbours[end, slot], land.edges[end, slot]
        if places[target] < 0:
            continue
        closes = land.closed and target == other_end
        cost_if_closed = cost + land.cost_of_a_pair * made_partners[added]
        if closes and cost_if_closed < to_beat:
            _copy(path, best)
            to_beat = cost_if_closed

        # The path is cut between `cut` and the next place. A closed one may open anywhere.
        cut = int(np.random.random() * last) if closes else places[target] - at_the_head
        removed = _edge(land, path[cut], path[cut + 1])
        if removed == added:
            continue
        change = _cost_of_a_swap(land, made_partners, added, removed)
        penalty = 0.0
        goal = other_end if land.closed else land.goal
        if goal >= 0 and not closes:
            new_end = path[cut] if at_the_head else path[cut + 1]
            penalty = _PULL * (_distance(land, new_end, goal) - _distance(land, end, goal))
        if land.is_required[removed]:
            continue
        if np.random.random() > math.exp(-change / temperature - penalty):
            continue

        cost += change
        _make(land, made_partners, added, 1)
        _make(land, made_partners, removed, -1)
        if closes or at_the_head:
            _reverse(path, places, 0, cut)
        if closes or not at_the_head:
            _reverse(path, places, cut + 1, last)
    return to_beat
