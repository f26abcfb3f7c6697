"""Choose a way through each part of a trellis, by belief propagation with reinforcement.

A part is a Markov chain of moves that do not turn straight back. A cell tells each node how much
the others want it. Each sweep weighs a node by a power of its last probability; the power rises
until the chains agree on one walk.
"""

import math
from typing import NamedTuple

import numpy as np

from tourwright.models.core.compiling import compiled, compiled_once
from tourwright.models.core.kernel_types import Floats1, Floats2, Ints1
from tourwright.models.tours.searches.routing.course import UNBOUNDED, Course
from tourwright.models.tours.searches.routing.totals import look_ahead, totals_of, weigh_lengths
from tourwright.models.tours.searches.routing.trellis import Trellis
from tourwright.models.tours.searches.routing.walks import cost_of

_FIRST_POWER, _LAST_POWER, _LEAST_PROBABILITY = 0.1, 1.0, 1e-6
_OWN_SHARE = 0.95  # of a node's claim that its cell leaves out; at 1, beliefs freeze in a conflict
_TINY = 1e-200
_ROUNDING = 1 + 1e-12  # a difference of equal sums must not be negative
_SWEEPS_TO_A_READING = 4


class Beliefs(NamedTuple):
    demand: Floats1  # for each cell: the sum of its nodes' claims
    unused: Floats1  # the weight of its being unused
    shared: Floats1  # and of each further use
    claims: Floats1  # for each node
    bias: Floats1
    weights: Floats1
    arriving: Floats1  # the sums of the next two
    leaving: Floats1
    forward: Floats2  # for each node of one part, and the neighbour that it comes from
    backward: Floats2  # or goes to
    scales: Floats1  # for each layer
    finishing: Floats1  # the scaled weight of the ways that finish there
    likelihood: Floats1  # of that length, as far as the part knows
    length_bias: Floats1  # as a logarithm
    posterior: Floats1


@compiled
def _pass_forward(course: Course, trellis: Trellis, part: int, beliefs: Beliefs) -> None:
    squares, onward, layers = trellis.squares, trellis.onward, trellis.layers
    forward, weights, arriving = beliefs.forward, beliefs.weights, beliefs.arriving
    base, most, width = trellis.bases[part], trellis.most[part], onward.shape[1]
    offset = layers[base]
    for row in range(layers[base + most + 1] - offset):
        for slot in range(width):
            forward[row, slot] = 0.0
    logarithm, highest = 0.0, -np.inf
    for layer in range(base, base + most + 1):
        scale, finishing = _TINY + (layer == base), 1.0 * (layer == base)
        for node in range(layers[layer], layers[layer + 1]):
            cell, total = course.cells[squares[node]], 1.0 * (layer == base + 1)
            for slot in range(width):
                total += forward[node - offset, slot]
            others = max(beliefs.demand[cell] - _OWN_SHARE * beliefs.claims[node], 0.0)
            offer = 1 / (others + beliefs.unused[cell]) + beliefs.shared[cell]
            arriving[node], weights[node] = total, offer * beliefs.bias[node]
            scale += total * weights[node]
        inverse = 1 / scale
        for node in range(layers[layer], layers[layer + 1]):
            weights[node] *= inverse
            weight, total = weights[node], arriving[node] * _ROUNDING
            finishing += total * weight * trellis.may_finish[node]
            for slot in range(width):
                if onward[node, slot] >= 0:
                    back = course.slots_back[squares[node], slot]
                    message = (total - forward[node - offset, slot]) * weight
                    forward[onward[node, slot] - offset, back] = message
        logarithm += math.log(scale)
        beliefs.scales[layer], beliefs.finishing[layer] = scale, finishing
        beliefs.likelihood[layer] = -np.inf
        if layer - base >= trellis.fewest[part] and finishing > _TINY:
            beliefs.likelihood[layer] = logarithm + math.log(finishing) + beliefs.length_bias[layer]
            highest = max(highest, beliefs.likelihood[layer])
    for layer in range(base, base + most + 1):
        value = beliefs.likelihood[layer]
        beliefs.likelihood[layer] = math.exp(value - highest) + 1e-30 if value > -np.inf else 0.0


@compiled
def _pass_backward(
    course: Course, trellis: Trellis, part: int, beliefs: Beliefs, power: float
) -> float:
    """Renews the claims and the biases. Returns about how many steps are still in doubt."""
    squares, onward, layers = trellis.squares, trellis.onward, trellis.layers
    forward, backward, weights = beliefs.forward, beliefs.backward, beliefs.weights
    base, leaving, doubt = trellis.bases[part], beliefs.leaving, 0.0
    offset = layers[base]
    for layer in range(base + trellis.most[part], base - 1, -1):
        beliefs.length_bias[layer] = power * math.log(beliefs.posterior[layer] + _LEAST_PROBABILITY)
        finishing, highest = beliefs.posterior[layer] / (beliefs.finishing[layer] + _TINY), 0.0
        for node in range(layers[layer], layers[layer + 1]):
            total, turning_back = finishing * trellis.may_finish[node], 0.0
            for slot in range(onward.shape[1]):
                later, message = onward[node, slot], 0.0
                if later >= 0:
                    back = backward[later - offset, course.slots_back[squares[node], slot]]
                    message = (leaving[later] * _ROUNDING - back) * weights[later]
                backward[node - offset, slot] = message
                total += message
                turning_back += message * forward[node - offset, slot]
            leaving[node] = total
            through = total * beliefs.arriving[node] * _ROUNDING - turning_back
            probability = min(through * weights[node], 1)
            offer = weights[node] * beliefs.scales[layer]
            rest = offer * (1 - _OWN_SHARE * probability) + _TINY
            claim = probability * beliefs.bias[node] / rest
            change = (claim - beliefs.claims[node]) / 2
            beliefs.claims[node] += change
            beliefs.demand[course.cells[squares[node]]] += change
            beliefs.bias[node] = np.float32(probability + _LEAST_PROBABILITY) ** np.float32(power)
            doubt, highest = doubt + probability, max(highest, probability)
        doubt -= highest
    return doubt


@compiled
def _read_off(trellis: Trellis, part: int, beliefs: Beliefs, length: int, path: Ints1) -> bool:
    """A likely way of that length, from its end back."""
    base, node = trellis.bases[part], -1
    for step in range(length, 0, -1):
        later, node, highest = node, -1, 0.0
        for each in range(trellis.layers[base + step], trellis.layers[base + step + 1]):
            weight = beliefs.arriving[each] * beliefs.weights[each]
            fits = later < 0 and trellis.may_finish[each]
            for slot in range(trellis.onward.shape[1] if later >= 0 else 0):
                fits |= trellis.onward[each, slot] == later
            if step + 1 < length and trellis.squares[each] == path[step + 1]:
                weight *= _LEAST_PROBABILITY**2
            if fits and weight > highest:
                node, highest = each, weight
        if node < 0:
            return False
        path[step - 1] = trellis.squares[node]
    return True


@compiled
def _first_beliefs(course: Course, trellis: Trellis, unused: Floats1, shared: Floats1) -> Beliefs:
    layers, largest = trellis.layers, 0
    for part, base in enumerate(trellis.bases):
        largest = max(largest, layers[base + trellis.most[part] + 1] - layers[base])
    nodes, steps = np.ones((5, len(trellis.squares))), np.ones((5, len(layers)))
    messages, demand = np.ones((2, largest * trellis.onward.shape[1])), np.zeros(len(unused))
    claims, bias, shape = nodes[0], nodes[1], (largest, trellis.onward.shape[1])
    for layer in range(len(layers) - 1):
        for node in range(layers[layer], layers[layer + 1]):
            claims[node] = 1 / (layers[layer + 1] - layers[layer])
            demand[course.cells[trellis.squares[node]]] += claims[node]
            bias[node] = math.exp(np.random.random() - 0.5)
    return Beliefs(
        demand=demand,
        unused=unused,
        shared=shared,
        claims=claims,
        bias=bias,
        weights=nodes[2],
        arriving=nodes[3],
        leaving=nodes[4],
        forward=messages[0].reshape(shape),
        backward=messages[1].reshape(shape),
        scales=steps[0],
        finishing=steps[1],
        likelihood=steps[2],
        length_bias=steps[3],
        posterior=steps[4],
    )


@compiled
def _spliced(walk: Ints1, trellis: Trellis, lengths: Ints1, paths: Ints1) -> Ints1:
    renewed, taken = [walk[0]], 1
    for part, base in enumerate(trellis.bases):
        for place in range(taken, trellis.places[part] + 1):
            renewed.append(walk[place])
        for step in range(lengths[part]):
            renewed.append(paths[base + step])
        taken = trellis.places[part] + 1 + trellis.lengths[part]
    for place in range(taken, len(walk)):
        renewed.append(walk[place])
    return np.array(renewed)


@compiled_once
def settled(
    course: Course,
    walk: Ints1,
    trellis: Trellis,
    unused: Floats1,
    shared: Floats1,
    wrong: float,
    reach: int,
    sweeps: int,
    enough: int,
    seed: int,
) -> tuple[Ints1, int, int]:
    """The cheapest walk that it read off, that cost, and the sweeps made.

    It stops at a cost of `enough`. The parts of a leg together change its length by up to `reach`.
    """
    np.random.seed(seed)
    beliefs = _first_beliefs(course, trellis, unused, shared)
    totals = totals_of(course, walk, trellis, reach, wrong)
    paths = np.zeros(len(trellis.layers), dtype=np.int64)
    best, lowest = walk, UNBOUNDED
    for sweep in range(1, sweeps + 1):
        power = _FIRST_POWER * (_LAST_POWER / _FIRST_POWER) ** (sweep / sweeps)
        reads, doubt = sweep % _SWEEPS_TO_A_READING == 0, 0.0
        look_ahead(trellis, totals, beliefs.likelihood)
        for part, base in enumerate(trellis.bases):
            _pass_forward(course, trellis, part, beliefs)
            if not weigh_lengths(trellis, part, totals, beliefs.likelihood, beliefs.posterior):
                return best, lowest, sweep
            reads = reads and _read_off(trellis, part, beliefs, totals.chosen[part], paths[base:])
            doubt += _pass_backward(course, trellis, part, beliefs, power)
        if reads:
            renewed = _spliced(walk, trellis, totals.chosen, paths)
            cost = cost_of(course, renewed)
            if cost <= lowest:
                best, lowest = renewed, cost
            if lowest <= enough or doubt < 0.5:
                return best, lowest, sweep
    return best, lowest, sweeps
