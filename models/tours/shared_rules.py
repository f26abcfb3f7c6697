"""The constraints that every model of a directed tour states in the same way."""

from tourwright.models.formula import Formula
from tourwright.models.graph import MoveGraph
from tourwright.models.model import Options
from tourwright.models.problem.board import Ints
from tourwright.models.problem.kinds import Problem, Tour
from tourwright.models.symmetries import turned
from tourwright.models.tours import foursomes as blocks
from tourwright.models.tours.crossings import moves_do_not_cross
from tourwright.models.tours.parity import parities_add_up
from tourwright.models.tours.route import (
    Route,
    edges_with_closing,
    ends_are_as_asked,
    enough_squares_are_missing,
    moves_form_one_path,
)
from tourwright.models.tours.symmetry import moves_map_onto_themselves, start_is_lowest_of_its_kind
from tourwright.models.tours.visit_order import VisitOrder

ON, OFF = ("on", "off"), ("off", "on")
SHARED_OPTIONS = {
    "symmetry-breaking": ON,
    "parity-sums": ON,
    "foursomes": ON,
    "lemma": OFF,
    "count-t": OFF,
}


def unless_tour(problem: Problem) -> str | None:
    return None if isinstance(problem, Tour) else "it is for tours"


def route_with_its_rules(formula: Formula, tour: Tour, options: Options) -> Route:
    route = Route(formula, tour)
    with formula.family("path"):
        moves_form_one_path(formula, route)
        enough_squares_are_missing(formula, route)
        ends_are_as_asked(formula, route)
    if tour.symmetry or tour.uncrossed:
        shape_rules(formula, tour, route.graph, edges_with_closing(formula, route))
    if options["symmetry-breaking"] == "on":
        with formula.family("symmetry breaking"):
            start_is_lowest_of_its_kind(formula, route)
    if options["parity-sums"] == "on" and tour.parity == "odd":
        with formula.family("parity sums"):
            parities_add_up(formula, route)
    return route


def shape_rules(formula: Formula, tour: Tour, graph: MoveGraph, used: Ints) -> None:
    """`used` says of each edge whether the tour has it, the closing move included."""
    if tour.symmetry:
        with formula.family("symmetry"):
            moves_map_onto_themselves(formula, graph, used, turned(graph, tour.symmetry))
    if tour.uncrossed:
        with formula.family("uncrossed"):
            moves_do_not_cross(formula, graph, used)


def foursome_rules(formula: Formula, order: VisitOrder, options: Options) -> None:
    """Rapid filling if the instance speaks of it, and the redundant families that are on."""
    tour = order.route.tour
    on = {name for name in ("foursomes", "lemma", "count-t") if options[name] == "on"}
    applies = tour.parity and tour.piece.is_king and tour.board.is_flat
    if not applies or (not on and tour.rapidly_filling is None):
        return
    with formula.family("foursomes"):
        foursomes = blocks.Foursomes(formula, order)
        if "foursomes" in on:
            blocks.one_square_completes_each_foursome(formula, foursomes)
        if "lemma" in on:
            blocks.foursomes_bound_neighbours(formula, foursomes)
        if "count-t" in on and tour.parity == "odd" and tour.is_complete and not tour.board.holes:
            blocks.count_t_ends_right(formula, foursomes)
        if tour.rapidly_filling is not None:
            blocks.filling_is_as_asked(formula, foursomes)
