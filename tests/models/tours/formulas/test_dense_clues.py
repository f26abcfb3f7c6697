"""The small formula for many clues has just the tours that there are."""

import random

import brute
import pytest
from helpers import batches, knight, solve_here

import tourwright
from tourwright.models.core.geometries import graph_of
from tourwright.models.tours.formulas import dense_clues
from tourwright.models.tours.geometry.pins import too_far_apart
from tourwright.solver.backends.local_engine import LocalEngine

KEPT = ("problem", "board", "piece", "holes", "wrap", "closed", "start", "end", "forbidden_moves")


def listed(tour):
    session = LocalEngine(0).session(dense_clues.encode(tour, "cadical"))
    while (squares := session.solve().squares) is not None:
        yield tuple(map(tuple, squares.tolist()))
        session.exclude(squares)


@pytest.mark.parametrize("batch", batches(1, 10))
def test_its_solutions_are_the_tours(batch):
    counts = []
    for seed in range(batch * 250, batch * 250 + 250):
        chance = random.Random(seed)
        instance = {key: value for key, value in brute.random_tour(chance).items() if key in KEPT}
        instance["missing"] = chance.choice([0, 0, 1, 2])
        if not (tours := sorted(brute.tours(instance))):
            continue
        squares = list(chance.choice(tours))
        if seed % 3 == 0:  # a setter's slip
            squares.insert(chance.randrange(len(squares)), squares.pop())
        steps = chance.sample(range(len(squares)), 1 + len(squares) // 3)
        instance["clues"] = {step + 1: list(squares[step]) for step in steps}
        if dense_clues.suits(tour := tourwright.load(instance)):
            found = sorted(listed(tour))
            assert found == sorted(brute.tours(instance)), instance
            counts.append(min(len(found), 2))
    assert set(counts) == {0, 1, 2}


def test_it_grows_with_the_squares():
    def clauses(side):
        squares = solve_here(knight([side, side])).squares
        given = {step + 1: square for step, square in enumerate(squares) if step % 4 < 2}
        tour = tourwright.load(knight([side, side], clues=given))
        assert solve_here(tour, "steps").status == "feasible"
        return dense_clues.encode(tour, "cadical").formula.clause_count

    assert clauses(26) < 10 * 26**2 and clauses(52) < 10 * 52**2


def test_pins_are_too_far_apart_just_when_the_distance_says():
    tour = tourwright.load(knight("3x7", holes=[[0, 3], [2, 3]]))
    graph = graph_of(tour.board, tour.piece)
    squares = list(map(tuple, graph.squares.tolist()))
    for square, distance in zip(squares, graph.distances_from(0), strict=True):
        for moves in range(8):
            pins = [(1, squares[0]), (1 + moves, square)]
            assert bool(too_far_apart(pins, graph)) == (distance > moves)
