"""Beam search, which gives a long tour at once."""

import random

import pytest
from helpers import king, knight, solve_here

import tourwright
from tourwright.models.tours.searches import beam
from tourwright.models.tours.searches.beam import Beam


@pytest.mark.parametrize(
    ("instance", "known"),
    [
        (knight("10x10", uncrossed=True), 62),
        (king("7x8", parity="even"), 48),
        (knight("8x8", piece="camel", closed=True), 32),
    ],
    ids=str,
)
def test_the_beam_comes_near_the_longest(instance, known):
    tour = tourwright.load(instance | {"missing": "fewest"})
    squares = Beam(tour).longest(512, random.Random(0))
    assert tourwright.check(tour, {"squares": squares})
    assert len(squares) >= 0.9 * known


def test_a_board_too_large_to_encode_still_has_a_best_so_far(monkeypatch):
    monkeypatch.setattr(beam, "WIDEST", 1_000_000)
    result = solve_here(knight("70x70", parity="odd", missing="fewest", start=[60, 60]))
    assert (result.status, result.squares[0]) == ("feasible", [60, 60])
    assert "limit" in result.reason


@pytest.mark.parametrize(
    "instance",
    [
        knight("100x100", parity="odd", start=[0, 0], end=[20, 21]),
        knight("3x1000", uncrossed=True),
        king("120x120", parity="even", wrap=True),
        knight("50x50", piece="rook", parity="odd"),
    ],
    ids=str,
)
def test_the_beam_on_a_part_of_the_board(instance):
    tour = tourwright.load(instance | {"missing": "fewest"})
    squares = Beam(tour, 1_500).longest(256, random.Random(0))
    assert tourwright.check(tour, {"squares": squares})
    assert len(squares) > 5
