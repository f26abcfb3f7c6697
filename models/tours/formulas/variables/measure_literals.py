"""A literal for each turn and each crossing that a tour could have."""

import numpy as np

from tourwright.models.core.formula import FALSE, Formula
from tourwright.models.problem.board import Ints
from tourwright.models.tours.formulas.variables.move_variables import MoveVariables
from tourwright.models.tours.geometry.segments import crossing_pairs, lines_through_squares


class Turns:
    """`sides[side, v, line]`: v has a move on that side of the line. `straight[v, line]`: both."""

    def __init__(self, formula: Formula, made: MoveVariables) -> None:
        graph, here = made.graph, np.arange(made.graph.size)[:, None]
        lines, sides = lines_through_squares(graph)
        moves = made.either_way(here, graph.neighbours)
        self.sides = np.full((2, graph.size, lines.max() + 1), FALSE, dtype=np.int32)
        for side, line in np.ndindex(2, lines.max() + 1):
            along = np.where((sides == side) & (lines == line), moves, FALSE)
            self.sides[side, :, line] = _any_of(formula, "side", along)
        self.straight = np.full(self.sides.shape[1:], FALSE, dtype=np.int32)
        is_through = (self.sides != FALSE).all(axis=0)
        self.straight[is_through] = _all_of(formula, "straight", self.sides[:, is_through].T)
        self.ends = np.full(graph.size, FALSE, dtype=np.int32)
        if not made.tour.closed:
            self.ends = formula.any_of("end", np.column_stack([made.first, made.last]))
        excuses = np.column_stack([self.straight, self.ends, made.out])
        self.literals = _all_of(formula, "turn", -excuses)


def _all_of(formula: Formula, name: str, rows: Ints) -> Ints:
    every = formula.variables(name, len(rows))
    formula.add(-every[:, None], rows)
    formula.add_rows(np.column_stack([every, -rows]))
    return every


def _any_of(formula: Formula, name: str, rows: Ints) -> Ints:
    """With no new variable for a row that has at most one literal, as all of a leaper's have."""
    has_several = (rows != FALSE).sum(axis=1) > 1
    literals = np.take_along_axis(rows, (rows != FALSE).argmax(axis=1)[:, None], axis=1)[:, 0]
    if has_several.any():
        literals[has_several] = formula.any_of(name, rows[has_several])
    return literals


class Crossings:
    def __init__(self, formula: Formula, made: MoveVariables) -> None:
        self.pairs = crossing_pairs(made.graph)
        self.literals = _all_of(formula, "cross", made.used_edges[self.pairs])
