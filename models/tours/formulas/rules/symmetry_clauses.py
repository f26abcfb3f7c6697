"""Symmetric tours: the image of each move that is made is made too."""

from tourwright.models.core.formula import Formula
from tourwright.models.problem.board import Ints
from tourwright.models.problem.rules.figure import Symmetric
from tourwright.models.tours.formulas.rule_clauses import clauses_of
from tourwright.models.tours.formulas.variables.move_variables import MoveVariables


@clauses_of(Symmetric)
def turn_keeps_the_moves(formula: Formula, rule: Symmetric, made: MoveVariables) -> None:
    turned = rule.turned(made.tour.board, made.graph.squares)
    moves_map_onto_themselves(formula, made, made.graph.numbers_of(turned))


def moves_map_onto_themselves(formula: Formula, made: MoveVariables, image: Ints) -> None:
    low, high = made.graph.edges
    formula.add(-made.used_edges, made.either_way(image[low], image[high]))
