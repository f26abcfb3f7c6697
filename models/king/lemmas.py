"""What foursomes tell a solver about a king's parity tour. No tour is lost by any of it."""

import numpy as np

from tourwright.models.core.formula import Formula, padded
from tourwright.models.core.method import OFF, ON, Options
from tourwright.models.tours.formulas.variables.foursomes import Foursomes, foursomes_of
from tourwright.models.tours.formulas.variables.visit_order import VisitOrder

LEMMA_OPTIONS = {"foursomes": ON, "lemma": OFF, "count-t": OFF}


def foursome_lemmas(formula: Formula, order: VisitOrder, options: Options) -> None:
    tour = order.route.tour
    on = {name for name in LEMMA_OPTIONS if options[name] != "off"}
    if not (on and tour.parity and tour.is_king_on_flat_board):
        return
    with formula.family("foursomes"):
        foursomes = foursomes_of(formula, order)
        if "foursomes" in on:
            one_square_completes_each_foursome(formula, foursomes)
        if "lemma" in on:
            foursomes_bound_neighbours(formula, foursomes)
        if "count-t" in on and tour.parity == "odd" and tour.is_complete and not tour.board.holes:
            count_t_ends_right(formula, foursomes)


def one_square_completes_each_foursome(formula: Formula, foursomes: Foursomes) -> None:
    route = foursomes.order.route
    blocks = np.column_stack([foursomes.graph.step(s) for s in ((0, 0), (0, 1), (1, 0), (1, 1))])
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
