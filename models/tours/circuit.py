"""CP-SAT's circuit constraint, through a dummy square that joins the tour's two ends.

Where a rule looks at the order of visits, each square also gets a rank.
"""

from typing import TYPE_CHECKING, Any

import numpy as np

from tourwright.models.formula import Formula
from tourwright.models.model import CpSatEncoding, Model, Options
from tourwright.models.problem import limits
from tourwright.models.problem.board import Ints
from tourwright.models.problem.kinds import Tour
from tourwright.models.tours.parity import visited_neighbours_have_parity
from tourwright.models.tours.route import Route
from tourwright.models.tours.shared_rules import (
    SHARED_OPTIONS,
    foursome_rules,
    route_with_its_rules,
    unless_tour,
)
from tourwright.models.tours.visit_order import (
    VisitOrder,
    ends_and_missing_squares_are_placed,
    moves_go_forward,
    nothing_lies_within_a_move,
    pairs_within,
)

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar


def encode(tour: Tour, options: Options) -> CpSatEncoding:
    from ortools.sat.python import cp_model

    formula, model, order = Formula(), cp_model.CpModel(), None
    route = route_with_its_rules(formula, tour, options)
    if tour.parity:
        order = VisitOrder(formula, route, pairs_within(route.graph, 1))
        moves_go_forward(formula, order)
        nothing_lies_within_a_move(formula, order)
        ends_and_missing_squares_are_placed(formula, order)
        visited_neighbours_have_parity(formula, order)
        foursome_rules(formula, order, options)
    literals = _as_booleans(model, formula)
    moves_form_a_circuit(model, route, literals)
    if tour.has_order_rules:
        ranks = ranks_follow_moves(model, route, literals)
        for step, square in tour.clues:
            model.add(ranks[route.graph.number(square)] == step - 1)
            model.add_bool_or(literals[-route.out[route.graph.number(square)]])
        if order:
            for u, v in zip(*route.graph.arcs, strict=True):
                both = literals[[order.before[u, v], -route.out[u]]]
                model.add(ranks[u] < ranks[v]).only_enforce_if(*both)

    def decode(values: Ints) -> Ints:
        true = np.append(False, values[: formula.variable_count].astype(bool))
        return route.decode(np.concatenate([true, ~true[:0:-1]]))

    return CpSatEncoding(model, decode, {"linearization_level": 0} if tour.parity else {})


def _as_booleans(model: "CpModel", formula: Formula) -> Any:
    """State the shared clauses to CP-SAT. A literal of either sign indexes the array returned."""
    limits.CP_SAT_VARIABLES.enforce(formula.variable_count)
    booleans = [model.new_bool_var(name) for _, name in formula.names()]
    literals = np.empty(2 * len(booleans) + 1, dtype=object)
    for variable, boolean in enumerate(booleans, 1):
        literals[variable], literals[-variable] = boolean, ~boolean
    for clause in formula.clauses():
        model.add_bool_or([literals[literal] for literal in clause])
    return literals


def moves_form_a_circuit(model: "CpModel", route: Route, literals: Any) -> None:
    dummy, (origins, targets) = route.graph.size, route.graph.arcs
    arcs = list(zip(origins.tolist(), targets.tolist(), literals[route.moves], strict=True))
    for v in range(route.graph.size):
        arcs.append((dummy, v, literals[route.first[v]]))
        arcs.append((v, dummy, literals[route.last[v]]))
        arcs.append((v, v, literals[route.out[v]]))  # a loop leaves its square out
    model.add_circuit(arcs)


def ranks_follow_moves(model: "CpModel", route: Route, literals: Any) -> list["IntVar"]:
    size = route.graph.size
    ranks = [model.new_int_var(0, size, f"rank({v})") for v in range(size)]
    for v, rank in enumerate(ranks):
        model.add(rank == 0).only_enforce_if(literals[route.first[v]])
        model.add(rank == size).only_enforce_if(literals[route.out[v]])
        model.add(rank < size).only_enforce_if(literals[-route.out[v]])
    for u, v, move in zip(*route.graph.arcs, literals[route.moves], strict=True):
        model.add(ranks[v] == ranks[u] + 1).only_enforce_if(move)
    return ranks


MODEL = Model(
    "circuit",
    "a circuit constraint, and a rank for each square",
    unless_tour,
    encode,
    backend="cp-sat",
    options=SHARED_OPTIONS,
)
