"""The squares and moves that a tour's rules name, as the numbers of a graph."""

from collections.abc import Iterable

import numpy as np

from tourwright.models.core.graph import NOWHERE, Graph
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.figure import Symmetric
from tourwright.models.problem.rules.moves import Move


def start_and_end(graph: Graph, tour: Tour) -> tuple[int | None, int | None]:
    start, end = (graph.number(square) if square else None for square in (tour.start, tour.end))
    return start, end


def given_ends(graph: Graph, tour: Tour) -> list[int]:
    """The start and the end, as far as they are given."""
    return [number for number in start_and_end(graph, tour) if number is not None]


def ends_of(graph: Graph, moves: Iterable[Move]) -> tuple[Ints, Ints]:
    """The numbers of the moves' origins, and of their targets."""
    pairs = [(move.origin, move.target) for move in moves]
    numbers = graph.numbers_of(pairs) if pairs else np.zeros((0, 2), dtype=np.int32)
    return numbers[:, 0], numbers[:, 1]


def ends_of_walls(graph: Graph, tour: Tour) -> tuple[Ints, Ints]:
    return ends_of(graph, [Move(*wall) for wall in tour.walls])


def walls_of(graph: Graph, tour: Tour) -> set[tuple[int, int]]:
    return {(graph.number(a), graph.number(b)) for a, b in tour.walls}


def without_walls(graph: Graph, tour: Tour) -> Graph:
    """Without the moves that are forbidden both ways."""
    walls = [Move(a, b) for a, b in tour.walls if (b, a) in tour.walls]
    return graph.without(*ends_of(graph, walls)) if walls else graph


def only_two_way(graph: Graph, tour: Tour) -> Graph:
    """Without the moves that are forbidden either way. It loses tours, so it is for guesses."""
    return graph.without(*ends_of_walls(graph, tour)) if tour.walls else graph


def turned_images(graph: Graph, tour: Tour) -> list[Ints]:
    """Each square after 0, 1, 2 ... of the turns of the tour's symmetry; NOWHERE after a hole."""
    images = [np.arange(graph.size)]
    if tour.symmetry:
        rule = Symmetric(tour.symmetry)
        turned = np.append(graph.numbers_of(rule.turned(tour.board, graph.squares)), NOWHERE)
        for _ in range(rule.order - 1):
            images.append(turned[images[-1]])
    return images


def from_start_to_end(graph: Graph, tour: Tour, order: Ints) -> Ints:
    """The squares of a path or a cycle, rotated or reversed to put the given ends in place."""
    start, end = start_and_end(graph, tour)
    for numbers in (order, order[::-1]):
        if tour.closed and end is not None:
            numbers = np.roll(numbers, -1 - (numbers == end).argmax())
        elif tour.closed and start is not None:
            numbers = np.roll(numbers, -(numbers == start).argmax())
        if start in (None, numbers[0]) and end in (None, numbers[-1]):
            break
    return graph.squares[numbers]
