"""Cheap patterns that repeat along the top of a half-plane, whose inside is parallel lines.

With the direction (a, b), the square (r, c) lies on the line number ac - br. A strip takes in each
line and sends it back as another.
"""

import math
from dataclasses import dataclass

import numpy as np

from tourwright.models.core.engine import Engine
from tourwright.models.core.graph import NOWHERE
from tourwright.models.problem.board import Ints, Vector
from tourwright.models.tours.searches.annealing.annealer import STEPS_IN_AN_EFFORT
from tourwright.models.tours.searches.annealing.landscape import partner_lists
from tourwright.models.tours.searches.rim.cylinder import Cylinder
from tourwright.models.tours.searches.rim.pairs import Pairs

_TEMPERATURES = np.tile(np.geomspace(0.65, 0.2, 10), 4)  # times the root of a move's partners
_CURRENTS, _KEPT = 8, 40  # of each current
_NO_COST = 2**62


@dataclass(frozen=True)
class Strips:
    moves: Ints  # [strip, row, column, first or second, axis]
    shifts: Ints  # [strip, line]: it comes back so many lines further on
    costs: Ints  # of a period, but for a constant


def _edges(pairs: Pairs, rows: int, columns: range) -> tuple[Ints, Ints]:
    table = np.argwhere(np.ones((rows, len(columns), len(pairs.vectors))))
    return table[:, :2] + (0, columns.start), table[:, 2]


def _pairs_of_a_period(pairs: Pairs, direction: Vector, numbers: Ints) -> Ints:
    """`numbers[row, column, vector]` are the cylinder's edges. A line's move is NOWHERE."""
    (depth, period, _), margin = numbers.shape, 2 * pairs.reach
    origins, vectors = _edges(pairs, depth + margin, range(-margin, period + margin))
    is_free = origins[:, 0] + pairs.vectors[vectors, 0] < depth
    rows, columns = origins.T
    edges = np.where(is_free, numbers[rows.clip(max=depth - 1), columns % period, vectors], NOWHERE)
    is_kept = np.where(is_free, edges != NOWHERE, (pairs.vectors[vectors] == direction).all(axis=1))
    found = pairs.among(origins[is_kept], vectors[is_kept])
    return np.asarray(edges[is_kept][found[columns[is_kept][found[:, 0]] // period == 0]])


def _cylinder(pairs: Pairs, direction: Vector, depth: int, period: int) -> tuple[Cylinder, Ints]:
    """And the vector of each arc."""
    origins, numbers = _edges(pairs, depth, range(period))
    vectors = pairs.vectors[numbers]
    is_edge = (origins[:, 0] + vectors[:, 0] < depth) & (vectors % (depth, period)).any(axis=1)
    table = np.where(is_edge, is_edge.cumsum() - 1, NOWHERE).reshape(depth, period, -1)
    origins, vectors = origins[is_edge], vectors[is_edge]
    low, high = (np.dot(x % (depth, period), (period, 1)) for x in (origins, origins + vectors))
    arcs = np.full((depth * period, 2 * len(pairs.vectors)), NOWHERE)
    for back, squares in enumerate((low, high)):
        arcs[squares, 2 * numbers[is_edge] + back] = 2 * np.arange(len(low)) + back
    found = np.sort(_pairs_of_a_period(pairs, direction, table))
    found = found[found[:, 1] != NOWHERE]
    is_alone = (found[:, 0] == NOWHERE) | (found[:, 0] == found[:, 1])
    partners, firsts = partner_lists(found[~is_alone], len(low))
    moves, (a, b) = np.stack([vectors, -vectors], axis=1).reshape(-1, 2), direction
    cylinder = Cylinder(
        arcs=arcs,
        targets=np.column_stack([high, low]).ravel(),
        shifts=np.dot(moves, (-b, a) if a else (0, 1)),
        first_port=(depth - a) * period,
        costs=pairs.cost * np.bincount(found[is_alone, 1], minlength=len(low)),
        currents=(origins + vectors)[:, 1] // period * (-1) ** origins.sum(axis=1),
        partners=partners,
        firsts=firsts,
        cost_of_a_pair=pairs.cost,
    )
    return cylinder, moves


def cheap_strips(
    pairs: Pairs, direction: Vector, depth: int, period: int, steps: int, engine: Engine, seed: int
) -> Strips:
    """Each in all of its phases. It anneals for so many steps a square."""
    from tourwright.models.tours.searches.rim import rim_kernel as kernel

    cylinder, moves = _cylinder(pairs, direction, depth, period)
    (a, b), size = direction, depth * period
    costs = np.full((_CURRENTS, _KEPT), _NO_COST)
    kept = np.zeros((costs.size, 2 * size + a * period), dtype=np.int64)
    spread = math.sqrt(max(len(cylinder.partners) / max(len(cylinder.costs), 1), 1))
    temperatures = (1000 * spread * _TEMPERATURES).astype(np.int64)
    kernel.collect(cylinder, temperatures, size * steps // len(temperatures), seed, costs, kept)
    engine.spend(size * steps // STEPS_IN_AN_EFFORT)
    is_found = costs.ravel() < _NO_COST
    arcs, of_ports = np.split(kept[is_found], [2 * size], axis=1)
    found = np.vstack([moves, direction])[arcs.reshape(-1, depth, period, 2)]
    lines = np.argwhere(np.ones((depth, period)))[cylinder.first_port :] @ (-b, a)
    shifts = of_ports[:, (lines % max(a * period, 1)).argsort()]
    phases = Strips(
        np.concatenate([np.roll(found, phase, axis=2) for phase in range(period)]),
        np.concatenate([np.roll(shifts, a * phase, axis=1) for phase in range(period)]),
        np.tile(costs.ravel()[is_found], period),
    )
    pictures = np.sort(phases.moves @ (2 * pairs.reach + 1, 1))
    firsts = list({picture.tobytes(): at for at, picture in enumerate(pictures)}.values())
    return Strips(phases.moves[firsts], phases.shifts[firsts], phases.costs[firsts])
