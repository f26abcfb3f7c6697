"""What a walk must do to be a tour. With a symmetry, it is only the part that gives the others."""

from typing import NamedTuple

from tourwright.models.core.kernel_types import Bools1, Bools2, Ints1, Ints2

UNBOUNDED = 2**40


class Course(NamedTuple):
    """A walk runs from the head to the tail, which are numbered after the squares."""

    neighbours: Ints2
    slots_back: Ints2  # where each square is in its neighbour's row
    beside_end: Bools2  # a row for the head, and one for the tail
    starts: Ints1  # the same, as lists
    finishes: Ints1
    cells: Ints1  # a square and its images share a cell, which is to be used once
    cell_neighbours: Ints2
    anchors: Ints1  # the head, the clues or waypoints, and the tail
    is_anchor: Bools1  # for each cell
    fewest: Ints1  # squares within each leg, which leads from one anchor to the next
    most: Ints1
    fewest_unused: int  # cells
    most_unused: int
    required: Ints2  # for each move: its origin and target, and those of the other way to make it
