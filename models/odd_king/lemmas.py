"""What foursomes tell a solver about a king's parity tour. No tour is lost by any of it."""

from itertools import combinations

import numpy as np

from tourwright.models.core.formula import Formula, padded
from tourwright.models.core.model import OFF, ON, Options
from tourwright.models.tours.variables.foursomes import Foursomes, foursomes_of
from tourwright.models.tours.variables.visit_order import VisitOrder

LEMMA_OPTIONS = {"foursomes": ON, "lemma": OFF, "count-t": OFF}
RANK_OPTIONS = {"ranks": ON}


def whole_board_lemmas(formula: Formula, order: VisitOrder, options: Options) -> None:
    """Not for a part of a board, whose squares also count visited neighbours outside it."""
    foursome_lemmas(formula, order, options)
    tour = order.route.tour
    is_odd_king = tour.parity == "odd" and tour.piece.is_king and tour.board.is_flat
    if is_odd_king and options["ranks"] == "on":
        with formula.family("ranks"):
            foursomes = foursomes_of(formula, order)
            ranks_add_up_to_an_odd_count(formula, foursomes)
            ranks_alternate(formula, foursomes)
            no_three_moves_form_a_triangle(formula, foursomes)


def foursome_lemmas(formula: Formula, order: VisitOrder, options: Options) -> None:
    tour = order.route.tour
    on = {name for name in LEMMA_OPTIONS if options[name] == "on"}
    if not (on and tour.parity and tour.piece.is_king and tour.board.is_flat):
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
    route, blocks = foursomes.order.route, foursomes.blocks
    completers = foursomes.completes[blocks, np.arange(4)]
    formula.add_rows(np.column_stack([completers, padded(route.out)[blocks]]))
    formula.at_most_one(completers)


def ranks_add_up_to_an_odd_count(formula: Formula, foursomes: Foursomes) -> None:
    """A square's neighbours are those in two opposite blocks, and two diagonal ones besides."""
    order, route = foursomes.order, foursomes.order.route
    for opposite, rest in (([0, 3], [1, 2]), ([1, 2], [0, 3])):
        diagonal = np.column_stack([foursomes.others(corner)[:, -1] for corner in rest])
        counted = np.column_stack([foursomes.odd_rank[:, opposite], order.earlier(diagonal)])
        formula.parity(counted, odd=True, unless=[route.first, route.out])


def ranks_alternate(formula: Formula, foursomes: Foursomes) -> None:
    """A foursome's ranks are 0, 1, 2 and 3. So two are odd, and a move joins an odd to an even."""
    route, blocks = foursomes.order.route, foursomes.blocks
    odd = foursomes.odd_rank[blocks, np.arange(4)]
    for three in combinations(range(4), 3):
        formula.add_rows(odd[:, three])
        formula.add_rows(-odd[:, three])
    for a, b in combinations(range(4), 2):
        formula.equal(odd[:, a], -odd[:, b], unless=[-route.edge(blocks[:, a], blocks[:, b])])


def no_three_moves_form_a_triangle(formula: Formula, foursomes: Foursomes) -> None:
    """The move that closes a tour is not among the route's edges."""
    edge = foursomes.order.route.edge
    for a, b, c in combinations(foursomes.blocks.T, 3):
        formula.add(-edge(a, b), -edge(b, c), -edge(a, c))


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
