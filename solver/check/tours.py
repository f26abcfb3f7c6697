"""The rules of a tour."""

from collections.abc import Iterator

import numpy as np

from tourwright.models.problem.board import Ints
from tourwright.models.problem.kinds import Tour
from tourwright.models.problem.notation import counted, square_name
from tourwright.solver.check.moves import Rules
from tourwright.solver.check.neighbours import (
    completed_foursomes,
    fills_rapidly,
    visited_neighbours,
)
from tourwright.solver.check.route import (
    Fault,
    fault_at,
    first_fault,
    first_true,
    illegal_move,
    move_vectors,
    wrong_ends,
)


def check_tour(tour: Tour, squares: Ints) -> Fault | Ints:
    rules = Rules(tour.board, tour.piece)
    closes = tour.closed and len(squares) >= 3
    track = np.vstack([squares, squares[:1]]) if closes else squares
    vectors = move_vectors(rules, track)
    illegal = illegal_move(rules, track, vectors)
    if illegal and illegal.move == len(squares):
        illegal = Fault(illegal.move, "closed", f"the tour does not close: {illegal.message}")
    faults = [
        _repeat(tour, squares),
        illegal,
        *_parity(tour, rules, squares),
        *_clues(tour, squares),
        _crossing(tour, track) if tour.uncrossed else None,
        *wrong_ends(tour.board, squares, tour.start, tour.end),
        _length(tour, len(squares)),
        _asymmetry(tour, track) if tour.symmetry else None,
    ]
    return first_fault(faults) or vectors


def _repeat(tour: Tour, squares: Ints) -> Fault | None:
    if tour.board.can_be_listed:
        cells = np.ravel_multi_index(tuple(squares.T), tour.board.sides)
        if np.bincount(cells).max() == 1:
            return None
    seen = set()
    for step, square in enumerate(map(tuple, squares.tolist())):
        if square in seen:
            return fault_at(tour.board, squares, step, "repeat", "visits a square a second time")
        seen.add(square)
    return None


def _length(tour: Tour, length: int) -> Fault | None:
    if tour.closed and length < 3:
        return Fault(None, "closed", "a closed tour has at least three squares")
    missed = tour.board.size - length
    if missed in tour.missing:
        return None
    left_out = f"the tour leaves out {counted(missed, 'square')}"
    return Fault(None, "missing", f"{left_out}, not {tour.missing.stop - 1}")


def _parity(tour: Tour, rules: Rules, squares: Ints) -> Iterator[Fault]:
    if not tour.parity:
        return
    pairs = visited_neighbours(rules, squares)
    wrong = pairs % 2 != (tour.parity == "odd")
    wrong[: 1 if tour.parity == "odd" else 2] = False
    if (move := first_true(wrong)) is not None:
        found = counted(int(pairs[move]), "visited neighbour")
        problem = f"finds {found}, but the number must be {tour.parity}"
        yield fault_at(tour.board, squares, move, "parity", problem)
    if tour.rapidly_filling is not None:
        move = first_true(fills_rapidly(pairs, completed_foursomes(tour.board, squares)))
        if tour.rapidly_filling and move is None:
            yield Fault(None, "rapidly_filling", "no move is rapidly filling")
        if not tour.rapidly_filling and move is not None:
            yield fault_at(tour.board, squares, move, "rapidly_filling", "is rapidly filling")


def _clues(tour: Tour, squares: Ints) -> Iterator[Fault]:
    for step, square in tour.clues:
        clue = f"clue {step} at {square_name(tour.board, square)}"
        if step > len(squares):
            yield Fault(None, "clues", f"the tour ends before {clue}")
        elif tuple(squares[step - 1].tolist()) != square:
            yield fault_at(tour.board, squares, step - 1, "clues", f"misses {clue}")


def _asymmetry(tour: Tour, track: Ints) -> Fault | None:
    rows, columns = tour.board.sides
    r, c = track.T
    turned = (rows - 1 - r, columns - 1 - c) if tour.symmetry == "half-turn" else (c, rows - 1 - r)

    def undirected(cells: Ints) -> Ints:
        low, high = np.minimum(cells[:-1], cells[1:]), np.maximum(cells[:-1], cells[1:])
        return np.asarray(low * rows * columns + high)

    made, images = undirected(r * columns + c), undirected(turned[0] * columns + turned[1])
    index = first_true(~np.isin(images, made))
    if index is None:
        return None
    problem = f"has no image in the tour under a {tour.symmetry}"
    return Fault(None, "symmetry", fault_at(tour.board, track, index + 1, "", problem).message)


def _crossing(tour: Tour, track: Ints) -> Fault | None:
    def side(p: Ints, q: Ints, x: Ints) -> Ints:
        (a, b), (c, d) = (q - p).T, (x - p).T
        return np.asarray(np.sign(a * d - b * c))

    def strictly_inside(p: Ints, q: Ints, x: Ints) -> Ints:
        return np.asarray((side(p, q, x) == 0) & (((p - x) * (q - x)).sum(axis=-1) < 0))

    for move in range(2, len(track)):
        p, q, a, b = track[move - 1], track[move], track[: move - 1], track[1:move]
        crosses = (side(p, q, a) * side(p, q, b) < 0) & (side(a, b, p) * side(a, b, q) < 0)
        touches = strictly_inside(p, q, a) | strictly_inside(p, q, b) | strictly_inside(a, b, q)
        if (other := first_true(crosses | touches)) is not None:
            problem = f"crosses or touches move {other + 1}"
            return fault_at(tour.board, track, move, "uncrossed", problem)
    return None
