"""Tours of other pieces: theorems, reasons and large boards."""

import random
from itertools import combinations_with_replacement, product

import pytest
from helpers import KNOWN, king, knight, solve_here

import tourwright
from tourwright.models.core.answer import Answer
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning.conflicts import explained


def test_schwenks_theorem():
    for m, n in combinations_with_replacement(range(1, 13), 2):
        excluded = m % 2 == n % 2 == 1 or m in (1, 2, 4) or (m == 3 and n in (4, 6, 8))
        status = solve_here(knight([m, n], closed=True)).status
        assert status == ("infeasible" if excluded else "feasible"), (m, n)


def test_open_knight_tours():
    for m, n in list(combinations_with_replacement(range(1, 10), 2))[1:]:
        excluded = m <= 2 or (m, n) in ((3, 3), (3, 5), (3, 6), (4, 4))
        assert solve_here(knight([m, n])).status == ("infeasible" if excluded else "feasible")


@pytest.mark.parametrize("side", [3, 4, 5, pytest.param(6, marks=pytest.mark.slow)])
def test_longest_uncrossed_knight_paths(side):
    known = KNOWN["published_counts"]["moves of the longest uncrossed knight path (OEIS A003192)"]
    result = solve_here(knight([side, side], uncrossed=True, missing="fewest"))
    assert (result.status, len(result.moves)) == ("optimal", known[f"{side}x{side}"])


def open_tour_from(side, start):
    status = solve_here(knight([side, side], start=start)).status
    assert status == ("infeasible" if side % 2 and sum(start) % 2 else "feasible"), (side, start)


@pytest.mark.parametrize("side", [5, 7, 24, 25, 41, 59, 63, 74])
def test_open_tours_from_a_given_square(side):
    chance = random.Random(side)
    for _ in range(6):
        open_tour_from(side, (chance.randrange(side), chance.randrange(side)))


@pytest.mark.slow
@pytest.mark.parametrize("side", range(5, 101))
def test_open_tours_from_many_squares(side):
    squares = list(product(range(side), repeat=2))
    for start in random.Random(side).sample(squares, 25):
        open_tour_from(side, start)


@pytest.mark.parametrize(
    "instance",
    [
        *(
            knight("60x70", piece=piece, closed=True)
            for piece in ("knight", "giraffe", "zebra", "wazir", "king")
        ),
        knight("45x45", closed=True, missing=1),
        knight("45x45", start=[0, 1], missing=1000),
        knight("45x45", closed=True, missing="fewest"),
        knight("40x40", closed=True, end=[17, 3]),
        knight("41x43", end=[20, 20], wrap=True),
        knight("40x40", holes=[[20, 20], [20, 21]], closed=True),
        knight("16x16x16", closed=True),
        knight("45x45", closed=True, missing=1001),
        knight("60x60", start=[0, 0], end=[59, 58]),
        knight("61x61", piece="antelope", holes=[[30, 30], [50, 7]], start=[0, 0]),
        knight("40x40", piece="wazir", closed=True, holes=[[3, 3], [36, 35]]),
        knight("40x40", piece="camel", missing=800, start="a1"),
        knight("40x40", required_moves=[["a1", "b3"], {"from": "t20", "to": "u22"}], end="c3"),
        knight("40x40", piece="wazir", forbidden_moves=[["c3", "c4"], ["t20", "u20"]]),
        knight("40x42", closed=True, symmetry="half-turn", end=[3, 3]),
        knight("42x42", closed=True, symmetry="quarter-turn"),
        knight("41x41", symmetry="half-turn", end=[4, 4]),
        knight("40x41", symmetry="half-turn", missing=10, required_moves=[["c3", "d5"]]),
        knight("30x32", piece="king", closed=True, symmetry="half-turn", missing=2),
        knight("40x41", piece="wazir", closed=True, symmetry="half-turn", missing=2),
        knight("25x18", symmetry="half-turn", clues={196: [20, 5]}),
        knight("85x83", start=[23, 27]),  # SciPy's bipartite matching stalls on it
        knight("20x20", clues={1: [10, 10]}),
        knight("20x20", closed=True, clues={7: [10, 10], 8: [11, 12], 9: [12, 14]}),
        knight("40x40", clues={300: [5, 6], 901: [30, 10], 1500: [20, 31]}),
    ],
    ids=str,
)
def test_large_boards_are_tiled(instance):
    result = solve_here(instance)
    assert result.model == "tiling"
    assert "tile_side" in result.facts


def test_the_whole_board_is_solved_where_tiles_fail():
    cycle = [["c3", "d5"], ["d5", "f6"], ["f6", "e4"], ["e4", "c3"]]
    assert solve_here(knight("26x26", required_moves=cycle), "tiles").status == "infeasible"
    assert "close a cycle" in solve_here(knight("26x26", required_moves=cycle)).reason


def test_a_conflict_allows_for_the_closing_move():
    """With a start on c1, the closing move would be the required one."""
    rules = {"start": "a1", "end": "b1", "required_moves": [{"from": "b1", "to": "c1"}]}
    result = solve_here(knight("3x3", piece="wazir", closed=True, missing=1, **rules))
    assert result.facts["conflict"] == ["start: a1", "end: b1", "required move from b1 to c1"]
    assert not result.facts["conflict_is_minimal"]  # for an open tour, two of them conflict


@pytest.mark.parametrize(
    ("instance", "said"),
    [
        (knight("7x7", closed=True), "colour"),
        pytest.param(knight("1001x1001", start=[0, 1]), "colour", marks=pytest.mark.slow),
        (knight("101x101", start=[0, 1]), "colour"),
        (knight("8x8", start="a1", end="h8"), "colour"),
        (knight("8x8", closed=True, missing=1), "even number"),
        (knight("8x8", piece="camel"), "disconnected"),
        (knight(["..#..", ".....", "..#.."], piece="king", closed=True), "removing 1 square (c2)"),
        (
            knight([".#.#.", "..#..", "....."], piece="king", closed=True, holes=[[1, 1]]),
            "dead ends",
        ),
        (knight("4x100", closed=True), "removing 100 squares"),
        (knight("4x4", clues={2: "a1", 3: "a1"}), "conflict"),
        (knight("4x4", clues={17: "a1"}), "beyond"),
        (king("4x5", wrap=True), "parity"),
        (king("15x17", end="h8"), "the end has an even number"),
        (king("15x17", closed=True, start="h8"), "every neighbour of the start"),
        (knight("12x12", closed=True, symmetry="quarter-turn"), "swaps the colours"),
        (knight("40x40", symmetry="quarter-turn"), "more than two squares"),
        (knight("40x40", closed=True, required_moves=[["b3", "d4"], ["b3", "c5"]]), "dead ends"),
        (knight("40x40", closed=True, start="a1", end="b1"), "cannot close"),
        (knight("40x40", symmetry="half-turn"), "middle"),
        (knight("41x41", symmetry="half-turn", missing=1), "middle move"),
        (knight("31x31", piece="king", closed=True, symmetry="half-turn"), "cannot split"),
        (knight("40x41", piece="wazir", closed=True, symmetry="half-turn"), "swaps the colours"),
        (king("15x17", symmetry="half-turn", missing=2), "when read backwards"),
        (knight("20x20", clues={1: "a1", 40: "c3"}), "cannot both hold"),
        (knight("21x21", clues={40: "a1"}), "squares of their colour"),
        (knight("40x40", clues={1: "a1", 3: "z26"}), "too far"),
        (knight("40x40", start="c3", required_moves=[["c3", "d5"], ["c3", "e4"]]), "than two"),
    ],
)
def test_short_reasons(instance, said):
    result = solve_here(instance)
    assert (result.status, result.model) == ("infeasible", "counting")
    assert said in result.reason


def test_a_minimal_conflict():
    clues = {1: "a1", 5: "e1", 9: "e5", 11: "a5", 20: "c3"}
    result = tourwright.solve(knight("5x5", piece="king", clues=clues, closed=True))
    assert result.facts == {
        "conflict": ["clue 9 at e5", "clue 11 at a5"],
        "conflict_is_minimal": True,
    }
    assert "clue 9 at e5; clue 11 at a5" in result.reason


def test_fewest_does_not_take_a_prefix_for_a_tour():
    statuses = [solve_here(knight("3x4", closed=True, missing=k)).status for k in range(7)]
    fewest = solve_here(knight("3x4", closed=True, missing="fewest"))
    assert 12 - len(fewest.squares) == statuses.index("feasible")
    assert "infeasible" in statuses[statuses.index("feasible") :]


def test_one_component_of_a_board_is_toured():
    assert (
        len(solve_here(knight("8x8", piece="camel", closed=True, missing=32), "cycles").squares)
        == 32
    )


def test_a_conflict_that_is_not_narrowed_says_so():
    clues = {20: [2, 2], 24: [6, 6], 100: [2, 6], 104: [6, 2]}
    result = solve_here(knight("13x13", piece="king", clues=clues), "steps")
    assert result.reason == "no such tour exists"
    result = explained(result.problem, Answer("infeasible", reason="none"), LocalEngine())
    assert (result.facts.conflict.conflict_is_minimal, "may not be minimal" in result.reason) == (
        False,
        True,
    )


@pytest.mark.parametrize(
    "model",
    [
        "cycles",
        "cycles:glucose",
        "cycles:kissat",
        "tiles",
        "order",
        "steps",
        "circuit",
        "backtrack",
    ],
)
def test_seeds_give_different_tours_and_repeat(model):
    tour = knight("4x4", piece="king", closed=True)
    tours = [str(solve_here(tour, model, seed).squares) for seed in (0, 1, 2, 3, 4, 4)]
    assert (len(set(tours)) >= 4, tours[-1]) == (True, tours[-2])


def test_thirty_seeds_give_thirty_knights_tours():
    assert (
        len({str(solve_here("knight-closed-8x8", None, seed).squares) for seed in range(30)}) == 30
    )
