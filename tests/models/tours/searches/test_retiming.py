"""Rearranging a tour takes little memory, however many moves or clues there are."""

import tracemalloc

import numpy as np
import pytest
from helpers import knight, solve_here

import tourwright
from tourwright.models.core.geometries import graph_of
from tourwright.models.tours.searches.retiming import retimer


@pytest.mark.parametrize(("piece", "side", "clues"), [("queen", 24, 2), ("king", 40, 800)])
def test_a_round_keeps_to_its_entries(piece, side, clues, monkeypatch):
    monkeypatch.setattr(retimer, "_MOST_ENTRIES", 100_000)
    tour = tourwright.load(knight([side, side], piece=piece))
    graph = graph_of(tour.board, tour.piece)
    order = graph.numbers_of(solve_here(tour, "tiling").square_array)
    late = [(step + 1, order[step]) for step in range(0, 2 * clues, 2)]
    tracemalloc.start()
    rounds = retimer.Retimer(tour, graph, late, np.random.default_rng(0)).retimed(order, rounds=1)
    assert list(rounds) == [None]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20_000_000


def test_a_queen_s_large_tour_meets_its_clues():
    instance = knight("40x40", piece="queen", clues={50: [3, 4], 900: [20, 27]})
    assert solve_here(instance, "tiling").status == "feasible"
