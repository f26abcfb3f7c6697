import json
import random
from dataclasses import replace

import brute
import numpy as np
import pytest
from helpers import HOSTILE, batches, king, knight, run, saved

import tourwright
from tourwright.solver.formats.answers.partial_grids import read_partial
from tourwright.solver.puzzles.explaining import next_line, next_number
from tourwright.solver.puzzles.lines import lines_of

# Its one tour is 1 2 3 / 8 7 4 / 9 6 5.
SMALL = {"problem": "tour", "board": "1 . .\n. 7 .\n. . 5", "piece": "wazir", "clues": {9: "a1"}}


@pytest.mark.slow
def test_hints_fill_a_puzzle_in():
    written, levels = {}, set()
    while (hint := tourwright.hint("rikudo", written)).status == "deduced":
        written[hint.step] = hint.square
        levels.add(hint.level)
    squares = tourwright.solve("rikudo").squares
    assert hint.status == "complete" and levels == {"easy", "medium"}
    assert len(written) == 25 and all(squares[step - 1] == at for step, at in written.items())


def test_a_hint_says_why():
    assert str(tourwright.hint("hidato")) == (
        "22 goes on b9. It is the only empty square that is one move from 21 (a9)"
        " and 3 moves from 25 (e9)."
    )


@pytest.mark.parametrize("batch", batches(1, 20))
def test_a_deduced_number_is_on_that_square_in_every_tour(batch):
    deduced = 0
    for seed in range(100 * batch, 100 * batch + 100):
        chance = random.Random(seed)
        instance = brute.random_tour(chance)
        instance = {key: instance[key] for key in instance if key not in ("minimise", "maximise")}
        if not (routes := brute.tours(instance)):
            continue
        route = chance.choice(routes)
        steps = chance.sample(range(len(route)), chance.randint(0, len(route) // 2))
        clues = {**instance.get("clues", {}), **{step + 1: route[step] for step in steps}}
        tour = tourwright.load({**instance, "clues": clues})
        tour = tour.missing_exactly(tour.board.size - len(route))
        if found := next(filter(None, next_number(tour)), None):
            left = [r for r in routes if all(r[step] == route[step] for step in steps)]
            assert {r[found.step - 1] for r in left} == {found.square}, seed
            assert found.step not in clues and found.why.endswith("."), seed
            deduced += 1
    assert deduced > 5


@pytest.mark.parametrize("batch", batches(1, 20))
def test_a_partial_grid_is_valid_if_some_tour_completes_it(batch):
    for seed in range(25 * batch, 25 * batch + 25):
        chance = random.Random(seed)
        routes = brute.tours(instance := brute.random_tour(chance))
        if "minimise" in instance or "maximise" in instance or not routes:
            continue
        steps = [chance.randrange(len(routes[0])) for _ in range(2)]
        written = {step + 1: chance.choice(routes)[chance.choice([step, 0])] for step in steps}
        fits = any(all(r[step - 1] == at for step, at in written.items()) for r in routes)
        assert bool(tourwright.check(instance, written, partial=True)) == fits, seed


@pytest.mark.parametrize(
    ("instance", "partial", "cause", "steps"),
    [
        (SMALL, {2: "a2"}, "2 on a2 is wrong", [2]),
        (SMALL, {2: "b3", 6: "c2", 8: "b1"}, "6 on c2 and 8 on b1 are wrong", [6, 8]),
        (SMALL, {2: "c2"}, "1 on a3 cannot reach 2 on c2 in 1 move", [2]),
        (SMALL, {2: "b2"}, "b2 has 2, and the puzzle gives 7 there", [2]),
        (SMALL, [[0, 2, 0], [2, 0, 0], [0, 0, 0]], "2 is both on b3 and on a2", [2, 2]),
        (SMALL, {12: "b3"}, "the numbers run from 1 to 9", [12]),
        (knight("3x4", holes=["a3"]), [[1, 0, 0, 0], [0] * 4, [0] * 4], "no square here", [1]),
        (knight("3x3"), {1: "a1"}, "the puzzle itself has no tour", []),
        (knight("5x5"), {1: "a2"}, "colour", []),
    ],
)
def test_a_wrong_grid_is_told_what_is_wrong(instance, partial, cause, steps):
    hint = tourwright.hint(instance, partial)
    assert (hint.status, [one["step"] for one in hint.wrong]) == ("wrong", steps)
    verdict = tourwright.check(instance, partial, partial=True)
    assert cause in hint.message and cause in verdict.message and not verdict


def test_where_there_is_a_choice_the_hint_says_so():
    hint = tourwright.hint(instance := knight("5x5", start="a1"))
    assert (hint.status, hint.step) == ("choice", 2)
    assert tourwright.check(instance, {2: hint.square}, partial=True)


def test_only_a_longest_tour_completes_a_grid():
    instance = {"problem": "tour", "board": "1x3", "piece": "wazir", "missing": "fewest"}
    assert tourwright.check(instance, {1: "a1"}, partial=True)
    assert not tourwright.check(instance, {1: "b1"}, partial=True)


@pytest.mark.parametrize(
    "text",
    [
        "1 2 .\n. . .\n. 6 .",
        "1 2 0\n0 0 0\n0 6 0\n",
        "0 1 -1\n-1 -1 -1\n-1 5 -1",
        "1 2 -1\n-1 -1 -1\n-1 6 -1",
        "My try\n\n1 2 ?\n? ? ?\n_ 6 _",
        "1,2,\r\n,,\r\n,6,\r\n,,\r\n",
        "1\t2\t\n\t\t\n\t6\t",
        '"1";"2";""\n"";"";""\n"";"6";""',
        "+--+--+--+\n| 1| 2|  |\n+--+--+--+\n|  |  |  |\n+--+--+--+\n|  | 6|  |\n+--+--+--+",
        "Of 3x3\nNumber 1 to 9.\n\n3 | 1 2 .\n2 | . (1) E\n1 | . 6 .\n    a b c\n\nWaypoints: b2",
        "[[1, 2, null], [null, null, null], [null, 6, null]]",
        '{"1": [0, 0], "2": "b3", "6": [2, 1]}',
        "1:a3, 2:b3, 6:b1",
        "SQUARE,STEP,note\nb1,6,sure\na3,1,\nb3,2.0,",
        "My try\nstep;row;column\n1;0;0\n2;0;1\n6;2;1",
        "step,row,column\n0,0,0\n1,0,1\n5,2,1",
        "1: a3\n2: (0, 1)\n6 = b1",
        "step,square\n1,a3\n2,b3\n6,b1",
        "# so far\na3: 1\nB3:2\n(2, 1) = 6\n",
        "b1 6, a3 1, b3 2",
        "a3,1\r\nb3,2\r\nb1,6\r\n",
        '{"a3": 1, "b3": 2, "b1": 6}',
        "problem: tour\npiece: wazir\nboard: |\n  1 2 .\n  . . .\n  . 6 .",
    ],
)
def test_a_partial_grid_is_read_as_people_write_it(text, tmp_path):
    (path := tmp_path / "so-far.txt").write_bytes(text.encode())
    written = read_partial(path, tourwright.load(SMALL)).numbers
    assert sorted(written) == [(1, (0, 0)), (2, (0, 1)), (6, (2, 1))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y\n0,0\n0,1", "x for the row, or with y"),
        ("step,x,y\n2,0,1\n6,2,1", "x for the row, or with y"),
        ("2. b3 6. b1", "as in '12: c3"),
        ("move,to\n2,b3\n6,b1", "as in '12: c3"),
    ],
)
def test_a_partial_grid_that_could_mean_two_things_is_refused(tmp_path, text, cause):
    (path := tmp_path / "partial.csv").write_text(text)
    with pytest.raises(tourwright.InputError, match=cause):
        read_partial(path, tourwright.load(SMALL))


@pytest.mark.parametrize("text", ["b: 2\nc: 3", "2: b, 3: c", "2: b\nc = 3"])
def test_a_vertex_may_come_before_or_after_its_step(tmp_path, text):
    graph = tourwright.load({"problem": "tour", "board": {"edges": [[2, "b"], ["b", "c"]]}})
    (path := tmp_path / "so-far.txt").write_text(text)
    written = [(step, graph.board.written(at)) for step, at in read_partial(path, graph).numbers]
    assert written == [(2, "b"), (3, "c")]


def test_a_whole_answer_may_have_each_step_after_its_square(tmp_path):
    text = "a3: 1\nb3: 2\nc3: 3\na2: 8\nb2: 7\nc2: 4\na1: 9\nb1: 6\nc1: 5"
    (path := tmp_path / "a.txt").write_text(text)
    assert tourwright.read_result(SMALL, path).square_names[3:6] == ["c2", "c1", "b1"]


def test_moves_that_are_ruled_out_alike_are_named_together():
    board = ". . . . . .\n. 6 . 3 1 5\n. . . . 2 .\n. 7 . . . .\n10 8 9 . 4 .\n. . . . . ."
    zipped = {"problem": "tour", "board": board, "piece": "wazir"}
    tour = tourwright.load(zipped | {"waypoints": "drawing", "start": "e5", "end": "a2"})
    found = next(filter(None, next_number(tour, by_lines=True)))
    assert "the move to e6, d5 or f5 would take the waypoints out of order" in found.why


def test_a_program_gives_a_grid_or_an_opening():
    tour = tourwright.load(SMALL)
    grid, by_square = np.array([[1, 2, 0], [0] * 3, [0] * 3]), {"a3": 1, (0, 1): 2}
    for partial in (grid, by_square, ["a3", "b3"], [(0, 0), (0, 1)]):
        assert read_partial(partial, tour).numbers == ((1, (0, 0)), (2, (0, 1)))


@pytest.mark.parametrize("name", ["zip", "grand-tour"])
def test_deduced_lines_draw_the_whole_tour(name):
    tour = tourwright.load(name)
    lines = lines_of(tour, tourwright.solve(name).square_array)
    while found := next(filter(None, next_line(tour)), None):
        tour = replace(tour, required_moves=(*tour.required_moves, found.ends))
    assert tour.required_moves == lines
    assert tourwright.hint(name, {"lines": [line[:2] for line in lines]}).status == "complete"


def test_a_drawn_puzzle_is_given_a_line_to_go_on_from():
    first = tourwright.hint("grand-tour")
    assert str(first) == "Join a8 to b8, since a8 has no other way left."
    assert (first.status, first.line, first.step) == ("deduced", [[0, 0], [0, 1]], None)
    for drawn in ({"lines": [first.line]}, ["b8-a8"]):
        assert tourwright.hint("grand-tour", drawn).line == [[0, 0], [1, 0]]
    done = run("check", "grand-tour", "-", "--partial", stdin="b8-a8-a7, h1-h2\n")
    assert done.stdout == "valid: it can be completed; it lacks 42 lines\n"


def test_a_hint_is_a_line_only_where_lines_are_read():
    loop = knight("4x4", piece="wazir", closed=True, required_moves=[["b1", "b2"]])
    assert tourwright.hint(loop).line and not tourwright.hint(loop | {"missing": "fewest"}).line


def test_a_drawn_puzzle_lacks_lines_even_if_only_givens_are_drawn():
    loop = knight("4x4", piece="wazir", closed=True, required_moves=[["b1", "b2"]])
    assert tourwright.check(loop, ["b1-b2"], partial=True).message.endswith("it lacks 15 lines")


def test_steps_are_told_from_waypoints():
    assert str(tourwright.hint("zip", ["d3", "c3"])).startswith("Step 3 goes on b3.")


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("zip", "d3-e3", "d3-e3 is wrong"),
        ("zip", "d3-d2", "the move d2-d3 is forbidden"),
        ("grand-tour", "a1-c1", "a1-c1 is not a move"),
        ("grand-tour", "d1-d2", "d1-d2 is wrong"),
    ],
)
def test_a_wrong_line_is_named(name, line, cause):
    hint = tourwright.hint(name, ["a1-a2", line])
    assert hint.status == "wrong" and cause in hint.message and len(hint.wrong_lines) == 1


@pytest.mark.parametrize("lines", [["a1-a2-z9"], ["a1 - z9"], {"lines": [["a1", "z9"]]}])
def test_a_line_that_leaves_the_board_is_refused_by_its_own_name(lines):
    with pytest.raises(tourwright.InputError, match="'z9' is off the"):
        tourwright.hint("zip", lines)


def test_where_no_line_is_forced_the_hint_offers_one():
    loose = knight("4x4", piece="king", closed=True, required_moves=[["a1", "a2"]])
    hint = tourwright.hint(loose)
    assert hint.status == "choice" and tourwright.check(loose, {"lines": [hint.line]}, partial=True)


def test_the_commands(tmp_path):
    instance, grid = saved(tmp_path, SMALL | {"name": HOSTILE}), "1 2 .\n. 7 .\n9 . 5"
    done = run("check", instance, "-", stdin=grid)
    assert done.returncode == 1 and "--partial" in done.stdout
    assert run("check", instance, "-", "--partial", stdin=grid).returncode == 0
    done = run("hint", instance, "-", "--json", stdin="1 . .\n2 7 .\n9 . 5")
    assert done.returncode == 1
    assert json.loads(done.stdout)["wrong"] == [{"step": 2, "square": [1, 0]}]


def test_a_time_out_is_unknown(tmp_path):
    instance = king("30x31", start="c3")
    assert tourwright.hint(instance, {9: "e5"}, time_limit=0.05).status == "unknown"
    words = ("-", "--partial", "--time-limit", 0.05)
    done = run("check", saved(tmp_path, instance), *words, stdin="9: [25, 4]")
    assert done.returncode == 3 and done.stdout.startswith("unknown: the time limit")
