"""Required and forbidden moves, beyond what brute force covers."""

import brute
import pytest
from helpers import king, knight, solve_here

import tourwright
from tourwright import InputError, check
from tourwright.solver.formats.instances.instance import from_text

ROOK = {"problem": "path", "board": "8x8", "piece": "rook", "start": "a1", "end": "a3"}
SNAKE = ["a2", "b2", "b1", "a1"]


def test_a_wall_leaves_only_the_symmetries_that_keep_it():
    for wall in ([[0, 0], [1, 1]], [[2, 3], [1, 2]], [[0, 1], [1, 0]]):
        instance = king([3, 4], missing=1, forbidden_moves=[wall])
        assert bool(solve_here(instance).squares) == bool(brute.tours(instance))
    assert solve_here(king("3x4", missing=1, forbidden_moves=[[[0, 0], [1, 1]]])).squares


@pytest.mark.parametrize(
    ("rules", "move", "rule"),
    [
        ({"forbidden_moves": [["b1", "b2"]]}, 2, "forbidden_moves"),
        ({"forbidden_moves": [{"from": "b1", "to": "b2"}]}, None, None),
        ({"forbidden_moves": [["a1", "a2"]]}, None, None),
        ({"forbidden_moves": [["a1", "a2"]], "closed": True}, 4, "forbidden_moves"),
        ({"required_moves": [["a1", "a2"]]}, None, "required_moves"),
        ({"required_moves": [{"from": "a1", "to": "a2"}], "closed": True}, None, None),
        ({"required_moves": [{"from": "a2", "to": "a1"}], "closed": True}, None, "required_moves"),
    ],
)
def test_the_checker(rules, move, rule):
    verdict = check(knight("2x2", piece="wazir", **rules), SNAKE)
    assert (verdict.valid, verdict.move, verdict.rule) == (rule is None, move, rule)


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ("[[a1, a2]]", "a1-a2 is not a move of the knight"),
        ("[[a1, a1]]", "not a move"),
        ("[a1, b3]", r"moves such as \[\[a1, b3\]"),
        ("[[a1, b3, c5]]", "two squares"),
        ("[{from: a1}]", "one 'from' and one 'to'"),
        ("[{from: a1, too: b3}]", "did you mean 'to'"),
        ("[[a1, z9]]", "off the"),
    ],
)
def test_bad_moves_are_named(value, said):
    with pytest.raises(InputError, match=f"line 4, key 'required_moves'.*{said}"):
        from_text(f"problem: tour\nboard: 5x5\npiece: knight\nrequired_moves: {value}")


def test_a_path_has_no_required_moves():
    with pytest.raises(InputError, match="for tour problems"):
        tourwright.load(ROOK | {"required_moves": [["a1", "a2"]]})


@pytest.mark.parametrize(
    "board", ["8x8", pytest.param("1000x1000", marks=pytest.mark.slow), "1000000x1000000"]
)
def test_a_wall_stops_one_slide_and_not_those_over_it(board):
    rook = ROOK | {"board": board}
    assert len(solve_here(rook | {"forbidden_moves": [["a1", "a2"]]}).moves) == 1
    assert len(solve_here(rook | {"forbidden_moves": [["a1", "a3"]]}).moves) == 2


def test_walls_round_the_end_of_a_path_on_a_huge_board():
    walls = [{"from": "b3", "to": "a1"}, {"from": "c2", "to": "a1"}]
    path = ROOK | {"board": "1000000x1000000", "piece": "knight", "forbidden_moves": walls}
    assert "walled in" in solve_here(path | {"start": "h8", "end": "a1"}).reason
    assert len(solve_here(path).moves) == 2


def test_a_move_both_required_and_forbidden():
    result = solve_here(
        knight("500x500", required_moves=[["a1", "b3"]], forbidden_moves=[["b3", "a1"]])
    )
    assert (result.status, "both required and forbidden" in result.reason) == ("infeasible", True)


def test_a_conflict_names_moves_and_has_a_proof(tmp_path):
    moves = [["c3", "a2"], ["a1", "b3"], {"from": "c3", "to": "b5"}, ["c3", "e4"]]
    instance = knight("5x5", required_moves=moves)
    assert (
        tourwright.solve(instance, proof=tmp_path).facts["conflict"][0].startswith("required move")
    )
    assert "required move a1-b3" not in solve_here(instance).facts["conflict"]
    assert tourwright.check_proof(tmp_path / "proved-instance.json", tmp_path)
    assert not tourwright.check_proof(knight("5x5", required_moves=moves[:1]), tmp_path)


@pytest.mark.parametrize("board", ["6x6", "200x200"])
def test_pictures_have_a_mark_for_each(board):
    walls = [["a1", "a2"], {"from": "c3", "to": "c5"}]
    assert (
        ">forbidden<" in solve_here(ROOK | {"board": board, "forbidden_moves": walls})._repr_svg_()
    )
    assert ">required<" in solve_here("grand-tour")._repr_svg_()


def test_the_grand_tour_has_one_solution():
    assert tourwright.count("grand-tour", undirected=True, limit=2).facts["count"] == 1


def test_the_same_moves_are_the_same_rule_however_they_are_written():
    there, back = {"from": "a1", "to": "b2"}, {"from": "b2", "to": "a1"}
    for key, plain, wordy in (
        ("forbidden_moves", [["b2", "a1"]], [there, back]),
        ("forbidden_moves", [["a1", "b2"]], [["a1", "b2"], back]),
        ("required_moves", [back], [["a1", "b2"], back]),
    ):
        assert tourwright.load(king("3x3", **{key: plain})) == tourwright.load(
            king("3x3", **{key: wordy})
        )


def test_a_long_path_past_a_one_way_wall():
    walls = [{"from": "a1", "to": "a2"}]
    path = ROOK | {"board": "100x100", "piece": "king", "moves": 20_001, "forbidden_moves": walls}
    assert len(solve_here(path).moves) == 20_001


def test_a_conflict_holds_of_the_closed_tours_that_were_asked_for():
    """No open tour makes all four moves of the ring, but that is not why no closed one will do."""
    ring = [["a1", "a2"], ["a2", "b2"], ["b2", "b1"], ["b1", "a1"]]
    instance = {"problem": "tour", "board": "2x2", "piece": "wazir", "closed": True}
    instance |= {"required_moves": ring, "clues": {1: "a1"}, "waypoints": ["a2", "b1", "b2"]}
    conflict = tourwright.solve(instance).facts["conflict"]
    assert any("waypoint" in label for label in conflict), conflict
