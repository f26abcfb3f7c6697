import json
import math
import random
from collections import Counter
from itertools import chain, combinations, combinations_with_replacement, product

import brute
import pytest
from helpers import KNOWN, models_for, run, solve_here

from tourwright.models.paths.activity import pair_beyond
from tourwright.solver.mathematics.bishop_claims import bounce_claims
from tourwright.solver.mathematics.king_claims import lemma_claims


def path(board, piece, start, end, **rules):
    return {"problem": "path", "board": board, "piece": piece, "start": start, "end": end, **rules}


def random_ends(side, axes, seed=0):
    chance = random.Random(seed)
    return [chance.choices(range(side), k=axes) for _ in "ab"]


@pytest.mark.parametrize(
    ("instance", "moves"),
    [
        (path("1000000x1000000", "rook", [0, 0], [999_999, 5]), 2),
        (path("1000000x1000000", "rook", [0, 0], [0, 999_999], holes=[[0, 77]]), 3),
        (path("1000000x1000000", "bishop", [0, 0], [4, 999_998], wrap=True), 2),
        (path("1000000x1000000", "knight", [0, 0], [1, 1]), 4),
        (path("1000000x1000000", "knight", [0, 0], [30_000, 30_000]), 20_000),
        (path("1000000x1000000", "king", [0, 0], [5_000, 77]), 5_000),
        (path("8^50", "knight", [0] * 50, [6] * 50), 100),
        (path("8^50", "rook", [0] * 50, [5] * 49 + [0]), 49),
        (path("8^50", "queen", [0] * 50, [5] * 50), 25),
        (path("8^5000", "king", *random_ends(8, 5000)), 7),
        pytest.param(
            path("8^100000", "s-bishop", *random_ends(8, 100_000)), 3, marks=pytest.mark.slow
        ),
        (path("32^5000", "s-bishop", *random_ends(32, 5000)), 5),
    ],
    ids=lambda value: f"{value['piece']}-{value['board']}" if isinstance(value, dict) else None,
)
def test_boards_too_large_to_list(instance, moves):
    result = solve_here(instance)
    assert (result.status, len(result.moves), result.backend) == ("optimal", moves, "cp-sat")


@pytest.mark.parametrize(
    ("instance", "said"),
    [
        (path("8x8", "s-bishop", "a1", "a2"), "colour"),
        (path("8^40", "bishop", [0] * 40, [1] * 39 + [0]), "colour"),
        (path("8^40", "n-bishop", [0] * 40, [1] * 38 + [0, 0]), "colour"),
        (path("1000000x1000000", {"leaper": [[3, 6]]}, [0, 0], [3, 7]), "divisibility"),
        (
            path("1000000x1000000", "knight", [500, 500], [0, 0], holes=[[1, 2], [2, 1]]),
            "walled in",
        ),
        (path("3^50", "knight", [1] * 50, [0] * 50), "walled in"),
        (path("60x60", "wazir", [0, 0], [59, 59], holes=[[30, c] for c in range(60)]), "walled in"),
    ],
)
def test_unreachable_squares_get_a_reason(instance, said):
    result = solve_here(instance)
    assert result.status == "infeasible"
    assert said in result.reason


@pytest.mark.slow
def test_without_an_argument_a_board_that_cannot_be_listed_is_unknown():
    walled = path([2, 10**8], "rook", [0, 0], [0, 10**7], holes=[[0, 5000], [1, 5000]])
    assert solve_here(walled).status == "unknown"


@pytest.mark.parametrize("sides", [[2, 60], [3, 3, 40], [5, 17], [20, 20, 1], [2, 9, 30]])
def test_the_s_bishop_on_unequal_sides(sides):
    for end in ([side - 1 for side in sides], [0, 1, 0][: len(sides)]):
        instance = path(sides, "s-bishop", [0] * len(sides), end)
        result = solve_here(instance)
        assert ([len(result.moves)] if result.moves else []) == brute.path_lengths(instance)
        assert result.is_settled


def test_knuths_theorem_on_connected_leaper_graphs():
    boards = combinations_with_replacement(range(2, 9), 2)
    for (r, s), (m, n) in product(combinations(range(1, 5), 2), boards):
        facts = solve_here(
            {"problem": "distances", "board": [m, n], "piece": {"leaper": [[r, s]]}}
        ).facts
        assert (facts["unreachable"] == 0) == (
            math.gcd(r + s, r - s) == 1 and n >= 2 * s and m >= r + s
        )


@pytest.mark.parametrize(
    ("board", "table"),
    [
        pytest.param(board, table, marks=[pytest.mark.slow] * (int(board.split("^")[0]) > 7))
        for board, table in KNOWN["s_bishop_distances"]["boards"].items()
    ],
)
def test_known_distance_tables(board, table):
    instance = {"problem": "distances", "board": board, "piece": "s-bishop"}
    for model in models_for(instance):
        facts = solve_here(instance, model).facts
        assert facts.items() >= table.items()
        assert (
            len(solve_here(path(board, "s-bishop", *facts["farthest"])).moves) == facts["diameter"]
        )


def test_distances_match_brute_force():
    for seed in range(120):
        drawn = brute.random_path(random.Random(seed))
        instance = {key: drawn[key] for key in ("board", "piece", "holes", "wrap") if key in drawn}
        table = brute.moves(instance)
        pairs = Counter(d for start in table for d in brute.distances(table, start).values())
        facts = solve_here(instance | {"problem": "distances"}).facts
        assert facts["pairs"] == {str(d): count for d, count in pairs.items() if d}
        assert facts["unreachable"] == len(table) ** 2 - pairs.total()


def test_the_table_for_a_hundred_axes():
    facts = solve_here({"problem": "distances", "board": "8^100", "piece": "s-bishop"}).facts
    assert sum(facts["pairs"].values()) == 64**100 - 8**100
    # One move of length k: each axis stays (8 ways) or goes (2(8 - k) ways), and two at least go.
    one_move = sum((24 - 2 * k) ** 100 - 8**100 - 100 * (16 - 2 * k) * 8**99 for k in range(1, 8))
    assert (facts["diameter"], facts["pairs"]["1"]) == (3, one_move)


@pytest.mark.slow
def test_side_11_is_the_first_where_three_moves_are_not_enough():
    assert all(pair_beyond(3, side, 3, or_more=True) is None for side in range(2, 11))
    start, end = zip(*pair_beyond(3, 11, 7), strict=True)
    assert len(solve_here(path("11^7", "s-bishop", start, end), "axes").moves) == 4


@pytest.mark.slow
def test_claims():
    claims = [json.loads(line) for line in run("claims", "--json").stdout.splitlines()]
    others = {
        claim["claim"][:40]: claim["verdict"] for claim in claims if claim["verdict"] != "holds"
    }
    assert len(claims) == 21
    assert list(others.values()) == ["false", "false", "open"], others
    evidence = " ".join(claim["evidence"] for claim in claims)
    for figure in (
        "766,480",
        "4 x 64",
        "12,992",
        "10x25 has 66",
        "15x25 has 136",
        "7x9, 6x11, 5x13",
        "n >= 4",
    ):
        assert figure in evidence


def test_the_quick_claims():
    verdicts = [claim.verdict for claim in chain(bounce_claims(), lemma_claims())]
    assert verdicts == ["holds", "holds", "false", *["holds"] * 7]
