"""What a tour finds at each step: dN, and for a king dF, T and rapid filling."""

from typing import Any

import numpy as np

from tourwright.models.problem.errors import InputError
from tourwright.models.problem.movement.kinds import movement_of
from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.checker.neighbours import (
    completed_foursomes,
    fills_rapidly,
    visited_neighbours,
)
from tourwright.solver.formats.results.record import Record
from tourwright.solver.views.printing import table


def require_figures(problem: Problem) -> None:
    if not (isinstance(problem, Tour) and problem.on_arrival):
        needs = "a tour with 'parity' or 'visited_neighbours'"
        raise InputError(f"--steps shows dN, dF and T, which only {needs} has")


def arrivals(result: Record) -> dict[str, list[Any]]:
    """A list for each figure, with an entry for each square."""
    tour, squares = result.problem, result.square_array
    if not isinstance(tour, Tour) or not tour.on_arrival or squares is None:
        return {}
    pairs = visited_neighbours(movement_of(tour.board, tour.piece), squares).astype(int)
    if not (tour.parity and tour.is_king_on_flat_board):
        return {"dN": pairs.tolist()}
    foursomes = completed_foursomes(tour.board, squares).astype(int)
    count_t = (pairs - 2 * foursomes).cumsum() - 2 * np.arange(len(squares)) + 4
    figures = {"dN": pairs.tolist(), "dF": foursomes.tolist(), "T": count_t.tolist()}
    if tour.parity == "odd":
        figures["rapid"] = fills_rapidly(pairs, foursomes).tolist()
    return figures


def arrivals_text(result: Record) -> str:
    figures = arrivals(result)
    if "rapid" in figures:
        figures[""] = ["rapidly filling" if rapid else "" for rapid in figures.pop("rapid")]
    names = result.square_names
    rows = [[step, *row] for step, row in enumerate(zip(names, *figures.values(), strict=True), 1)]
    return table([["step", "square", *figures], *rows], right=(0, 2, 3, 4))
