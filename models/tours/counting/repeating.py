"""The frontier's repeating layer on a strip, which bounds the order of its counts' recurrence.

A leaper has the same moves from each layer of a strip. So, away from the far end, one matrix M
takes the counts of the states before a layer to those after it, and the last layers have as many
ways to finish a state on every strip. The count on n layers is then u M^(n - n0) v.
"""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tourwright.models.core.box import MoveGraph
from tourwright.models.core.geometries import graph_of
from tourwright.models.problem.errors import LimitError
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.ends import Closed
from tourwright.models.tours.counting.multigraph import Edge, Multigraph
from tourwright.models.tours.counting.steps import Layout, onward_edges, steps_of
from tourwright.models.tours.counting.tables import Bytes
from tourwright.models.tours.counting.transitions import PASSED, VectorisedStep

_LOOKS_AHEAD = 3  # moves, when a step drops a state that cannot be finished
_GROWTH_WITHIN_A_LAYER = 100


class RepeatingLayer(NamedTuple):
    shortest: int  # n0, in layers
    states: int  # the size of M


def repeating_layer(tour: Tour, axis: int, most_states: int) -> RepeatingLayer | None:
    """Of the tour's board at every length along that axis. None if there is none so small."""
    if not _is_uniform(tour, axis):
        return None
    graph = graph_of(tour.board, tour.piece)
    assert isinstance(graph, MoveGraph)
    reach = max([1, *(abs(leap[axis]) for leap in graph.leaps)])
    width = tour.board.size // tour.board.sides[axis]
    # With so many layers left, no step sees the far end, and no tour is yet complete.
    last = _LOOKS_AHEAD * reach + (tour.missing.stop - 1) // width + 1
    if reach + last > tour.board.sides[axis]:
        return None
    seen = set[Hashable]()
    try:
        strip = _strip(tour, axis, reach + most_states + 1 + last)
        layers = _states_after_each_layer(strip, width, _GROWTH_WITHIN_A_LAYER * most_states)
        for passed, states in enumerate(layers, 1):
            if passed < reach:
                continue
            if states <= seen:  # so no later layer has any other
                return RepeatingLayer(reach + last, len(seen))
            seen |= states
            if len(seen) > most_states:
                break
    except LimitError:
        pass
    return None


def _is_uniform(tour: Tour, axis: int) -> bool:
    board = tour.board
    is_joined = axis in board.wrapped_axes or any(map(board.is_twisted, range(board.dimension)))
    # A range that reaches the board's size may have been cut to it.
    misses_a_fixed_number = not tour.fewest and tour.missing.stop < board.size
    is_plain = board.has_coordinates and not (board.holes or is_joined or tour.piece.slides)
    return is_plain and misses_a_fixed_number and tour.has_only(Closed)


def _strip(tour: Tour, axis: int, length: int) -> Multigraph:
    """Unlike `multigraph_of`, it uses no symmetry and no colouring, which depend on the length."""
    sides = (*tour.board.sides[:axis], length, *tour.board.sides[axis + 1 :])
    graph = graph_of(replace(tour.board, sides=sides), tour.piece)
    order = graph.squares[:, axis].argsort(kind="stable")
    pairs = np.sort(order.argsort()[np.column_stack(graph.edges)]).tolist()
    hubs = [] if tour.closed else [graph.size]
    pairs += [[vertex, hub] for hub in hubs for vertex in range(graph.size)]
    weights, edges = [1] * graph.size + [0] * len(hubs), [Edge(*pair) for pair in sorted(pairs)]
    return Multigraph(order.tolist(), weights, edges, frozenset(hubs), frozenset(), tour.missing)


def _states_after_each_layer(strip: Multigraph, width: int, most: int) -> Iterator[set[Hashable]]:
    """A state names vertices as seen from the next layer, since their slots need not repeat."""
    onward, hub, vertices = onward_edges(strip), len(strip.squares), dict[int, int]()
    for vertex, step in enumerate(steps_of(strip)):
        if vertex == 0:
            states = np.zeros((1, step.layout.width), dtype=np.uint8)
        if len(states := np.unique(VectorisedStep(step).successors(states).states, axis=0)) > most:
            return
        vertices.pop(step.slot, None)
        vertices |= {c.a: onward[vertex][c.a_edge].high for c in step.choices if c.degree == 1}
        if (vertex + 1) % width == 0:
            names = {slot: 0 if v == hub else v - vertex for slot, v in vertices.items()}
            yield {_named(state, names, step.layout) for state in states}


def _named(state: Bytes, names: dict[int, int], layout: Layout) -> Hashable:
    """Each touched vertex with the other end of its strand, and then the tally."""
    row = state.tolist()
    mates = frozenset(
        (name, None if row[slot] == PASSED else names[slot ^ row[slot]])
        for slot, name in names.items()
        if row[slot]
    )
    return mates, *row[layout.slots :]
