"""One period of a side of the board, with its two ends joined."""

from typing import NamedTuple

from tourwright.models.core.kernel_types import Ints1, Ints2, SmallInts1


class Cylinder(NamedTuple):
    """Edge e has the arcs 2e and 2e + 1. Two squares may be joined by several edges."""

    arcs: Ints2  # a row for each square, padded with NOWHERE
    targets: Ints1  # for each arc
    shifts: Ints1  # for each arc, how many lines further on it ends
    first_port: int  # this square and the later ones each have a move along a line, to the inside
    costs: Ints1  # for each edge, alone
    currents: Ints1  # for each edge, what it carries from dark squares to light over the seam
    partners: SmallInts1  # as in a `Landscape`
    firsts: Ints1
    cost_of_a_pair: int
