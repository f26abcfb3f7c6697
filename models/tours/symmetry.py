"""Symmetry as a rule of a tour, and symmetry as a way to search less."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from tourwright.models.formula import Formula, padded
from tourwright.models.graph import MoveGraph
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.kinds import Tour
from tourwright.models.symmetries import board_symmetries, turned
from tourwright.models.tours.route import Route

_SYMMETRIES_BROKEN = 2_000  # any subset may be used; more would take longer than they save


def moves_map_onto_themselves(formula: Formula, graph: MoveGraph, used: Ints, image: Ints) -> None:
    a, b = (image[squares] for squares in graph.edges)
    formula.add(-used, padded(used)[graph.find_edge(a, b)])


def keeping_the_turn(tour: Tour, graph: MoveGraph, images: Iterable[Ints]) -> Iterator[Ints]:
    """The symmetries that take tours with the asked symmetry to others with it."""
    if not tour.symmetry:
        yield from images
        return
    turn = turned(graph, tour.symmetry)
    for image in images:
        lands = np.append(image, -1)
        turned_first, turned_last = lands[turn], turn[image]
        undone = np.append(turn, -1)[turned_first]
        if np.array_equal(turned_first, turned_last) or np.array_equal(undone, image):
            yield image


def instance_symmetries(tour: Tour, graph: MoveGraph) -> Iterator[Ints]:
    """The board's symmetries that keep every rule of the instance."""
    named = [tour.start, tour.end, *(square for _, square in tour.clues)]
    fixed = [graph.number(square) for square in named if square]
    images = islice(board_symmetries(graph), _SYMMETRIES_BROKEN)
    return (
        image for image in keeping_the_turn(tour, graph, images) if (image[fixed] == fixed).all()
    )


def may_start(tour: Tour, graph: MoveGraph) -> Bools:
    """The squares that no symmetry of the instance takes to a lower one."""
    lowest = np.ones(graph.size, dtype=bool)
    for image in instance_symmetries(tour, graph):
        lowest &= image >= np.arange(graph.size)
    return lowest


def start_is_lowest_of_its_kind(formula: Formula, route: Route) -> None:
    """Of a tour's images one starts lowest and, among those that start there, ends lowest."""
    here = np.arange(route.graph.size)
    formula.add(-route.first[~may_start(route.tour, route.graph)])
    for image in islice(instance_symmetries(route.tour, route.graph), 1, 48):
        formula.add(-route.first[image == here, None], -route.last[image < here])
