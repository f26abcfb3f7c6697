"""Foursomes, the 2x2 blocks of a king's flat board: variables for dF and dN."""

from functools import cached_property, lru_cache
from itertools import product

import numpy as np

from tourwright.models.core.box import MoveGraph
from tourwright.models.core.formula import FALSE, Formula
from tourwright.models.problem.board import Ints
from tourwright.models.tours.formulas.variables.visit_order import VisitOrder

_CORNERS = list(product((1, -1), repeat=2))


class Foursomes:
    """`completes[v, corner]`: v is visited, after the three other squares of that block."""

    def __init__(self, formula: Formula, order: VisitOrder) -> None:
        self._formula, self.order = formula, order
        route = order.route
        self.graph = graph = MoveGraph(route.tour.board, route.tour.piece)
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


@lru_cache(maxsize=1)
def foursomes_of(formula: Formula, order: VisitOrder) -> Foursomes:
    """The rule on rapid filling and the lemmas share one set of variables."""
    return Foursomes(formula, order)
