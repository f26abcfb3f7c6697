"""A guess that knows no rule: some image of a plainer instance's tour may keep them all."""

from dataclasses import replace

import numpy as np

from tourwright.models.core.geometries import graph_of
from tourwright.models.core.method import Answers
from tourwright.models.problem.problems import Tour
from tourwright.solver.checker.judge import is_valid


def fitting_image(answers: Answers, tour: Tour) -> Answers:
    """Only the first answer is tried, and only its route."""
    answer = next(answers, None)
    if answer is None or answer.squares is None:
        return
    graph, squares = graph_of(tour.board, tour.piece), np.asarray(answer.squares)
    for symmetry in map(graph.as_symmetry, graph.symmetries()):
        if is_valid(tour, image := symmetry(squares)):
            yield replace(answer.route_alone(), squares=image)
            return
