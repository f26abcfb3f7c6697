"""Of a tour's images under the symmetries that keep every rule, only one need be sought."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from tourwright.models.core.formula import Formula
from tourwright.models.core.graph import Graph
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.formulas.variables.route import Route

_SYMMETRIES_BROKEN = 2_000  # any subset may be used; more would take longer than they save
_STABILISERS_BROKEN = 47


def instance_symmetries(tour: Tour, graph: Graph) -> Iterator[Ints]:
    """The board's symmetries, but for the identity, that every rule says it survives."""
    for image in islice(graph.symmetries(), 1, _SYMMETRIES_BROKEN):
        symmetry = graph.as_symmetry(image)
        if all(rule.image(tour.board, symmetry) == rule for rule in tour.stated):
            yield image


def may_start(tour: Tour, graph: Graph) -> Bools:
    """The squares that no symmetry of the instance takes to a lower one."""
    lowest = np.ones(graph.size, dtype=bool)
    for image in instance_symmetries(tour, graph):
        lowest &= image >= np.arange(graph.size)
    return lowest


def ends_are_lowest_of_their_kind(formula: Formula, route: Route, one: Ints, other: Ints) -> None:
    """Of a tour's images, some have one end lowest. Of those, one has the other end lowest.

    The two ends are `route.first` and `route.last`, in either order.
    """
    here = np.arange(route.graph.size)
    formula.add(-one[~may_start(route.tour, route.graph)])
    for image in islice(instance_symmetries(route.tour, route.graph), _STABILISERS_BROKEN):
        formula.add(-one[image == here, None], -other[image < here])
