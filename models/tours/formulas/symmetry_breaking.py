"""Of a tour's images under the symmetries that keep every rule, only one need be sought."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from tourwright.models.core.formula import TRUE, Formula
from tourwright.models.core.graph import Graph
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.formulas.variables.cover import Cover
from tourwright.models.tours.formulas.variables.route import Route

_SYMMETRIES_BROKEN = 2_000  # any subset may be used; more would take longer than they save
_STABILISERS_BROKEN = 47
_OPENINGS = 2_000


def instance_symmetries(tour: Tour, graph: Graph) -> Iterator[Ints]:
    """The board's symmetries, but for the identity, that every rule says it survives."""
    return _keeping_the_rules(tour, graph, islice(graph.symmetries(), 1, _SYMMETRIES_BROKEN))


def _keeping_the_rules(tour: Tour, graph: Graph, images: Iterable[Ints]) -> Iterator[Ints]:
    for image in images:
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


def opening_is_lowest_of_its_kind(formula: Formula, cover: Cover) -> None:
    """Of a tour's images, take the one whose list of squares comes first. No reflection that keeps
    its squares so far in place takes the next to a lower one.

    Each such opening has a variable, and leads to a longer one until no reflection keeps it.
    """
    graph, is_closed = cover.graph, cover.tour.closed
    mirrors = np.array([*_keeping_the_rules(cover.tour, graph, graph.reflections())])
    waiting, made = deque([(TRUE, list[int](), mirrors)] if len(mirrors) else []), 0
    while waiting and made < _OPENINGS:
        opens_so, path, mirrors = waiting.popleft()
        onward = np.setdiff1d(graph.around(path[-1]), path) if path else np.arange(graph.size)
        onward = onward[(mirrors[:, onward] >= onward).all(axis=0)]
        longer = formula.variables("opening", len(onward))
        if path:
            end = np.array(path[-1:])
            formula.add(-longer, cover.move(end, onward))
            stops = cover.move(end, np.array(path[:1])) if is_closed else cover.last[end]
            may_stop = len(path) > 2 or not is_closed
            formula.add_rows([-opens_so, *longer, *(stops if may_stop else ())])
        else:
            formula.add(-longer, -cover.out[onward] if is_closed else cover.first[onward])
            formula.add_rows(longer)
        for literal, square in zip(longer.tolist(), onward.tolist(), strict=True):
            if len(keeping := mirrors[mirrors[:, square] == square]):
                waiting.append((literal, [*path, square], keeping))
        made += len(onward)
