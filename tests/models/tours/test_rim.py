"""Large tours from parallel lines, repeating strips and annealed corners."""

from itertools import islice

import pytest
from helpers import knight

import tourwright
from tourwright.models.core.answer import Answer
from tourwright.models.tours.searches.rim.rim import METHOD, Search
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.result import checked


def best_of(drafts, instance):
    """The measure by the checker, which must be what the search took it to be."""
    tour = tourwright.load(instance)
    assert not METHOD.declines(tour)
    search = Search(tour, LocalEngine())
    list(islice(search.rounds(), drafts))
    cost = checked(tour, Answer("feasible", search.squares(search.best)), "rim").cost
    may_turn = tour.board.size - 2 * (not tour.closed)
    assert cost == search.best.cost + may_turn * (tour.minimise == "turns")
    return cost


@pytest.mark.slow
@pytest.mark.parametrize(("side", "less"), [(48, 14), (50, 17), (52, 14), (54, 16), (302, 16)])
def test_it_equals_the_published_constructions(side, less):
    """Mamano's, for each residue of the side modulo 8."""
    instance = knight([side, side], closed=True, minimise="turns")
    assert best_of(70, instance) <= 8 * side - less


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "most"),
    [
        ({"minimise": "crossings"}, 9 * 40),
        ({"board": "14x75"}, 4 * 89),
        ({"board": "75x14"}, 4 * 89),
        ({"board": "41x41", "closed": False}, 8 * 41),
        ({"closed": False, "start": [0, 0], "end": [39, 0]}, 9 * 40),
        ({"closed": False, "start": [20, 15]}, 10 * 40),
        ({"closed": False, "end": [20, 15]}, 10 * 40),
        ({"start": [20, 20]}, 8 * 40),
        ({"start": [20, 20], "end": [21, 18]}, 9 * 40),
        ({"holes": [[20, 20], [20, 21], [0, 0], [39, 0]]}, 12 * 40),
        ({"holes": [[10, 10], [30, 21]]}, 14 * 40),
        ({"required_moves": [[[9, 20], [10, 18]]], "forbidden_moves": [[[25, 9], [26, 11]]]}, 400),
        ({"piece": "wazir"}, 2 * 40),
        ({"piece": "wazir", "minimise": "crossings"}, 0),
        ({"piece": "king", "board": "45x32"}, 2 * 32),
        ({"piece": "giraffe"}, 16 * 40),
        ({"piece": "zebra"}, 19 * 40),
        ({"piece": {"leaper": [[1, 1], [0, 3]]}, "minimise": "crossings"}, 40 * 40),
    ],
    ids=str,
)
def test_other_boards_pieces_and_rules_get_a_thin_rim(keys, most):
    assert best_of(16, knight("40x40", closed=True, minimise="turns") | keys) <= most


@pytest.mark.slow
def test_ends_that_cannot_close_give_no_tour():
    instance = knight("12x12", closed=True, minimise="turns", start=[0, 0], end=[5, 6])
    search = Search(tourwright.load(instance), LocalEngine())
    assert list(search.rounds()) and search.best is None


@pytest.mark.parametrize(
    "keys",
    [
        {"piece": "queen"},
        {"piece": {"leaper": [[1, 8]]}},
        {"piece": {"leaper": [[2, 2], [0, 3]]}},
        {"missing": 2},
        {"minimise": None, "maximise": "crossings"},
        {"minimise": None},
        {"board": "9x100"},
        {"board": "20x20x20"},
        {"symmetry": "half-turn"},
    ],
    ids=str,
)
def test_what_has_no_rim_is_declined(keys):
    assert METHOD.declines(tourwright.load(knight("40x40", closed=True, minimise="turns") | keys))
