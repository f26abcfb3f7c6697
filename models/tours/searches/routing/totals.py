"""Beliefs about the lengths of parts, which must add up to the length of their leg."""

from typing import NamedTuple

import numpy as np

from tourwright.models.core.compiling import compiled
from tourwright.models.core.kernel_types import Floats1, Floats2, Ints1
from tourwright.models.tours.searches.routing.course import UNBOUNDED, Course
from tourwright.models.tours.searches.routing.trellis import Trellis
from tourwright.models.tours.searches.routing.walks import measured, outside


class Totals(NamedTuple):
    """A column is for a change in the leg's length; the middle one is for none."""

    earlier: Floats2  # for each part: the weight of that change in the leg's parts before it
    later: Floats2  # and of what follows it, given the change so far
    prior: Floats1  # for each layer: the weight of that length, if the part depends on no other
    ties: Ints1  # whether each part's length depends on that of the one before
    chosen: Ints1  # a likely length, given those chosen before
    changes: Ints1  # the column that those come to


@compiled
def totals_of(course: Course, walk: Ints1, trellis: Trellis, reach: int, wrong: float) -> Totals:
    """`wrong` is the weight of each step by which a leg is too long or too short."""
    legs, leg_lengths, span = trellis.legs, measured(course, walk)[1], 2 * reach + 1
    earlier, later = np.ones((len(legs) + 1, span)), np.ones((len(legs), span))
    prior, counts = np.ones(len(trellis.layers)), np.zeros((3, len(legs) + 1), dtype=np.int64)
    ties, chosen, changes = counts[0], counts[1], counts[2]
    for part, leg in enumerate(legs):
        fewest, most, now = course.fewest[leg], course.most[leg], leg_lengths[leg]
        ties[part] = part > 0 and legs[part - 1] == leg and most < UNBOUNDED
        changes[part], error = reach, outside(now, fewest, most)
        for change in range(span):
            worse = outside(now + change - reach, fewest, most) - error
            earlier[part, change], later[part, change] = change == reach, wrong**worse
        for length in range(trellis.most[part] + 1):
            worse = outside(now + length - trellis.lengths[part], fewest, most) - error
            prior[trellis.bases[part] + length] = wrong ** max(worse, -reach)
    return Totals(earlier, later, prior, ties, chosen, changes)


@compiled
def _add_part(
    trellis: Trellis, part: int, likelihood: Floats1, way: int, sums: Floats1, out: Floats1
) -> None:
    """Weights of a leg's change in length, with one part more."""
    total = 1e-200
    for change in range(len(sums)):
        out[change] = 0.0
        for length in range(trellis.fewest[part], trellis.most[part] + 1):
            other = change + way * (length - trellis.lengths[part])
            if 0 <= other < len(sums):
                out[change] += likelihood[trellis.bases[part] + length] * sums[other]
        total += out[change]
    for change in range(len(sums)):
        out[change] /= total


@compiled
def look_ahead(trellis: Trellis, totals: Totals, likelihood: Floats1) -> None:
    for part in range(len(trellis.legs) - 1, 0, -1):
        if totals.ties[part]:
            _add_part(trellis, part, likelihood, 1, totals.later[part], totals.later[part - 1])


@compiled
def weigh_lengths(
    trellis: Trellis, part: int, totals: Totals, likelihood: Floats1, posterior: Floats1
) -> bool:
    """Fills in the part's posterior, and chooses its length. False if none will do."""
    earlier, later, span = totals.earlier, totals.later, totals.later.shape[1]
    base, now, so_far = trellis.bases[part], trellis.lengths[part], totals.changes[part]
    total, highest = 0.0, 0.0
    for length in range(trellis.most[part] + 1):
        weight = given_the_chosen = totals.prior[base + length]
        if totals.ties[part] or totals.ties[part + 1]:
            weight, shift = 0.0, length - now
            for change in range(max(-shift, 0), min(span - shift, span)):
                weight += earlier[part, change] * later[part, change + shift]
            given_the_chosen = later[part, so_far + shift] if 0 <= so_far + shift < span else 0.0
        posterior[base + length] = likelihood[base + length] * weight
        total += posterior[base + length]
        if likelihood[base + length] * given_the_chosen > highest:
            totals.chosen[part], highest = length, likelihood[base + length] * given_the_chosen
    if not (highest > 0 and 0 < total < np.inf):
        return False
    for length in range(trellis.most[part] + 1):
        posterior[base + length] /= total
    if totals.ties[part + 1]:
        totals.changes[part + 1] = so_far + totals.chosen[part] - now
        _add_part(trellis, part, likelihood, -1, earlier[part], earlier[part + 1])
    return True
