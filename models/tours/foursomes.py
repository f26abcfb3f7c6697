"""Foursomes, the 2x2 blocks of a king's flat board: dF, its tie to dN, and rapid filling."""

from functools import cached_property
from itertools import product

import numpy as np

from tourwright.models.formula import FALSE, Formula, padded
from tourwright.models.problem.board import Ints
from tourwright.models.tours.visit_order import VisitOrder

_CORNERS = list(product((1, -1), repeat=2))


class Foursomes:
    """`completes[v, corner]`: v is visited, after the three other squares of that block."""

    def __init__(self, formula: Formula, order: VisitOrder) -> None:
        self._formula, self.order = formula, order
        route, graph = order.route, order.route.graph
        self.completes = np.full((graph.size, 4), FALSE, dtype=np.int32)
        for corner, (r, c) in enumerate(_CORNERS):
            others = np.column_stack([graph.step(step) for step in ((r, 0), (0, c), (r, c))])
            whole = (others >= 0).all(axis=1)
            spoilers = np.column_stack([route.out, -order.earlier(others)])[whole]
            self.completes[whole, corner] = -formula.any_of("not_completing", spoilers)

    @cached_property
    def pairs_over(self) -> Ints:
        """`[v, k]`: dN > k."""
        earlier = self.order.earlier(self.order.route.graph.neighbours)
        wide = np.pad(earlier, ((0, 0), (0, 8 - earlier.shape[1])), constant_values=FALSE)
        return self._formula.tally(wide, 8)

    @cached_property
    def foursomes_over(self) -> Ints:
        """`[v, k]`: dF > k."""
        return self._formula.tally(self.completes, 4)

    def surplus_over(self, surplus: int, from_foursomes: int) -> Ints:
        """Whether dN > 2 dF + 1 + 2 surplus, where dF is at least `from_foursomes`."""
        cases = []
        for k in range(from_foursomes, 3 - surplus):
            spoilers = [self.foursomes_over[:, k], -self.pairs_over[:, 2 * (k + surplus) + 2]]
            spoilers += [-self.foursomes_over[:, k - 1]] if k else []
            spoilers.append(self.order.route.out)
            cases.append(-self._formula.any_of("no_surplus", np.column_stack(spoilers)))
        return self._formula.any_of("surplus", np.column_stack(cases))


def one_square_completes_each_foursome(formula: Formula, foursomes: Foursomes) -> None:
    route = foursomes.order.route
    blocks = np.column_stack([route.graph.step(s) for s in ((0, 0), (0, 1), (1, 0), (1, 1))])
    blocks = blocks[(blocks >= 0).all(axis=1)]
    completers = foursomes.completes[blocks, np.arange(4)]
    formula.add_rows(np.column_stack([completers, padded(route.out)[blocks]]))
    formula.at_most_one(completers)


def foursomes_bound_neighbours(formula: Formula, foursomes: Foursomes) -> None:
    """The lemma: for dF = 1, 2, 3 an odd move has dN >= 3, 5, 7, and an even move 4, 6, 8."""
    odd = foursomes.order.route.tour.parity == "odd"
    least_pairs = np.array([3, 5, 7] if odd else [4, 6, 8])
    formula.add(-foursomes.foursomes_over[:, :3], foursomes.pairs_over[:, least_pairs - 1])
    if odd:
        formula.add(-foursomes.foursomes_over[:, 3])


def count_t_ends_right(formula: Formula, foursomes: Foursomes) -> None:
    """A complete odd tour of m x n takes T from 4 to 6 - m - n.

    A move with dN = 2 dF + 1 + 2s changes T by 2s - 1, so the s add up to (m - 1)(n - 1) / 2.
    """
    rows, columns = foursomes.order.route.tour.board.sides
    total, remainder = divmod((rows - 1) * (columns - 1), 2)
    surpluses = np.concatenate([foursomes.surplus_over(s, from_foursomes=0) for s in range(3)])
    formula.count_within(surpluses, range(total + remainder, total + 1))


def filling_is_as_asked(formula: Formula, foursomes: Foursomes) -> None:
    rapid = foursomes.surplus_over(0, from_foursomes=1)
    if foursomes.order.route.tour.rapidly_filling:
        formula.add_rows(rapid)
    else:
        formula.add(-rapid)
