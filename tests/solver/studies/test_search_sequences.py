"""Searches of cubes and of dimensions, and the longest tour's length."""

import pytest
from helpers import knight, run, saved

from tourwright import InputError, LimitError, search
from tourwright.solver.views import heat_map

SNAKE = {"problem": "tour", "piece": "wazir", "visited_neighbours": [1], "missing": "fewest"}
BOUNCE = {"problem": "bounce"}


def b_file(tmp_path, **asked):
    search(**asked, jobs=1).write_b_file(tmp_path / "b")
    return [tuple(map(int, line.split())) for line in (tmp_path / "b").read_text().splitlines()]


@pytest.mark.parametrize(
    ("board", "asked", "boards"),
    [
        (None, {"cube": [2, 3]}, [(2, 2, 2), (3, 3, 3)]),
        ("4x5", {"cube": [2]}, [(2, 2, 2)]),
        ("4x5x6", {"square": [2]}, [(2, 2, 2)]),
        ("3^4", {"cube": [2]}, [(2, 2, 2, 2)]),
        ("3^4", {"axes": [2, 3]}, [(3, 3), (3, 3, 3)]),
    ],
)
def test_the_boards_that_are_searched(board, asked, boards):
    instance = {"problem": "distances", "piece": "wazir"} | ({"board": board} if board else {})
    results = search(instance=instance, **asked, jobs=1).results
    diameters = {sides: result.typed_facts.table.diameter for sides, result in results.items()}
    assert diameters == {sides: sum(sides) - len(sides) for sides in boards}


@pytest.mark.slow
def test_snakes_in_squares(tmp_path):
    """OEIS A331968."""
    lengths = b_file(tmp_path, instance=SNAKE, square=range(1, 5), length="squares")
    assert lengths == [(1, 1), (2, 3), (3, 7), (4, 11)]


def test_snakes_in_a_box_in_moves(tmp_path):
    words = ["--square", 2, "--axes", "1..4", "--length", "moves", "--b-file", "b", "--csv", "c"]
    done = run("search", saved(tmp_path, SNAKE), *words, cwd=tmp_path)
    assert "Most moves" in done.stdout and "2^4       7" in done.stdout
    assert (tmp_path / "b").read_text() == "1 1\n2 2\n3 4\n4 7\n"
    assert (tmp_path / "c").read_text().splitlines()[-1].endswith(",7,2^4")


def test_a_closing_move_counts_and_no_tour_is_minus_one(tmp_path):
    cycle = knight("3x3", closed=True, missing="fewest")
    assert b_file(tmp_path, instance=cycle, square=[2, 3], length="moves") == [(2, -1), (3, 8)]


@pytest.mark.parametrize(("aim", "values"), [("minimise", [-5, -5]), ("maximise", [-2, 3])])
def test_a_value_keeps_its_sign(tmp_path, aim, values):
    instance = {"problem": "tour", "piece": "king", aim: "step[a1] - 6"}
    survey = search(square=[2, 3], instance=instance, jobs=1)
    survey.write_b_file(tmp_path / "b")
    survey.write_table(tmp_path / "t.csv")
    assert (tmp_path / "b").read_text() == "2 {}\n3 {}\n".format(*values)
    assert (tmp_path / "t.csv").read_text().split()[1:] == [f"2x2,{values[0]}", f"3x3,{values[1]}"]
    (axes,) = heat_map._heat_map(survey).axes
    assert [int(label) for text in axes.texts if (label := text.get_text())] == values


def test_a_map_is_darker_where_the_tour_is_longer():
    survey = search([2], [2, 5], instance=SNAKE, length="squares", jobs=1)
    (axes,) = heat_map._heat_map(survey).axes
    ((short, long),) = axes.images[0].get_array().sum(axis=2)
    assert [text.get_text() for text in axes.texts] == ["3", "8"] and long < short


def test_a_length_that_is_not_proved_is_not_written(tmp_path):
    survey = search([17], [17], missing="fewest", parity="even", length="squares")
    survey.write_b_file(tmp_path / "b")
    assert f"{len(survey.results[17, 17].squares)}?" in str(survey)
    assert (tmp_path / "b").read_text() == ""


@pytest.mark.parametrize(
    ("instance", "asked", "cause"),
    [
        (SNAKE, {"square": [2], "cube": [2]}, "not both"),
        (SNAKE, {"rows": [2], "axes": [2]}, "not both"),
        (SNAKE, {"axes": [2]}, "needs a side"),
        (SNAKE | {"board": "2x3"}, {"axes": [2]}, "needs a side"),
        (SNAKE, {"square": [2], "axes": [0]}, "number of axes"),
        (SNAKE | {"board": {"hexagon": 2}}, {"cube": [2]}, "side of the hexagon"),
        (SNAKE, {"square": [2], "length": "edges"}, "squares or in moves"),
        (SNAKE, {"square": [2], "length": "moves", "count": True}, "without --count"),
        (SNAKE, {"square": [2], "length": "moves", "missing": 1}, "fewest"),
        (BOUNCE, {"square": [2], "length": "moves"}, "fewest"),
    ],
)
def test_bad_requests_name_their_cause(instance, asked, cause):
    with pytest.raises(InputError, match=cause):
        search(instance=instance, **asked)


def test_too_many_axes_are_refused_at_once():
    with pytest.raises(LimitError, match="axes"):
        search(instance=SNAKE, square=[2], axes=range(1, 90_000))


def test_a_best_value_is_not_written_as_no_route(tmp_path):
    instance = {"problem": "tour", "piece": "wazir", "minimise": "step[a1] - 2"}
    with pytest.raises(InputError, match=r"a\(2\) is -1"):
        b_file(tmp_path, instance=instance, square=[2, 3])
