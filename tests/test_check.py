import json

import pytest
from helpers import king, knight, run, saved, solve_here
from hypothesis import given, settings, strategies as st

from tourwright import InputError, check

TOUR = knight("3x4")
GRID = [[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]
SQUARES = [at for _, at in sorted((GRID[r][c], [r, c]) for r in range(3) for c in range(4))]
NAMES = ["abcd"[c] + str(3 - r) for r, c in SQUARES]


def rows(table, separator=" "):
    return "\n".join(separator.join(map(str, row)) for row in table) + "\n"


FORMS = [
    *map(json.dumps, ({"squares": SQUARES}, SQUARES, GRID, NAMES)),
    *(rows(GRID, separator) for separator in (" ", ",", ";", "\t", " | ")),
    "# found by hand\n" + rows(GRID, ",").replace("\n", ",\r\n"),
    rows(SQUARES),
    rows(SQUARES, ", "),
    " ".join(NAMES),
    "-".join(NAMES).upper(),
    "".join(f"- {name}\n" for name in NAMES),
    " -> ".join(str(tuple(square)) for square in SQUARES),
    "squares:\n" + "".join(f"  - {square}\n" for square in SQUARES),
]


@pytest.mark.parametrize("text", FORMS)
def test_forms_of_answer(tmp_path, text):
    (tmp_path / "answer").write_text(text)
    assert check(TOUR, tmp_path / "answer").message == "11 moves, and every rule holds"


@pytest.mark.parametrize("instance", [TOUR, knight("5x6", closed=True), king("2x30", missing=28)])
def test_the_printed_result_can_be_checked(tmp_path, instance):
    (tmp_path / "answer").write_text(str(solve_here(instance)))
    assert check(instance, tmp_path / "answer")


PATH = {"problem": "path", "board": "8x8", "piece": "rook", "start": "a1", "end": "c3"}
BOUNCE = {"problem": "bounce", "board": "3x5"}


@pytest.mark.parametrize(
    ("instance", "route", "move", "rule"),
    [
        (TOUR, SQUARES[:-1], None, "missing"),
        (TOUR, [*SQUARES[:3], SQUARES[1]], 3, "repeat"),
        (TOUR, [*SQUARES[:3], [9, 9]], 3, "board"),
        (TOUR, [[0, 0], [0, 1], [-1, 9]], 1, "piece"),
        (TOUR | {"closed": True}, SQUARES, 12, "closed"),
        (TOUR | {"start": "a1"}, SQUARES, 0, "start"),
        (TOUR | {"end": "a1"}, SQUARES, 11, "end"),
        (TOUR | {"clues": {4: "a1"}}, SQUARES, 3, "clues"),
        (TOUR | {"holes": ["a1"]}, SQUARES, 2, "holes"),
        (TOUR | {"uncrossed": True}, SQUARES, 3, "uncrossed"),
        (TOUR | {"symmetry": "half-turn"}, SQUARES, None, "symmetry"),
        (TOUR, [[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 11]], None, "route"),
        (TOUR, {"status": "infeasible", "squares": None}, None, "route"),
        (TOUR, [], None, "board"),
        (king("3x3"), ["a1", "a2", "b1"], 2, "parity"),
        (PATH | {"holes": ["a2"]}, ["a1", "a3", "c3"], 1, "holes"),
        (PATH | {"moves": 3}, ["a1", "a3", "c3"], None, "moves"),
        (PATH | {"lengths": [[2, 1]]}, ["a1", "a3", "c3"], 2, "lengths"),
        (PATH, ["a1", "a1", "a3", "c3"], 1, "piece"),
        (BOUNCE, [[0, 0], [1, 1], [0, 2]], 2, "bounce"),
        (BOUNCE, [[0, 0], [1, 1]], None, "bounce"),
    ],
)
def test_the_first_bad_move_and_its_rule(instance, route, move, rule):
    verdict = check(instance, route)
    assert (verdict.valid, verdict.move, verdict.rule) == (False, move, rule)


def test_optimal_is_not_confirmed():
    verdict = check(PATH, {"status": "optimal", "squares": ["a1", "a2", "a3", "c3"]})
    assert verdict.valid
    assert "not confirmed" in verdict.message


def test_exit_codes(tmp_path):
    instance = saved(tmp_path, TOUR)
    assert run("check", instance, "-", stdin=rows(GRID)).returncode == 0
    rejected = run("check", instance, "-", "--json", stdin="a3 a2")
    assert (rejected.returncode, json.loads(rejected.stdout)["move"]) == (1, 1)
    for nonsense in (
        "",
        "hello there",
        "1 2 3",
        '{"squares": [[0.5, 1]]}',
        '{"format": 2, "squares": []}',
    ):
        assert run("check", instance, "-", stdin=nonsense).returncode == 2


@settings(max_examples=800)
@given(
    st.sampled_from(FORMS),
    st.lists(
        st.tuples(
            st.floats(0, 1), st.text('[]{}(),:"\n\t-#.a019e ', max_size=3), st.integers(0, 9)
        ),
        max_size=3,
    ),
)
def test_a_damaged_answer_is_judged_or_refused(tmp_path, text, edits):
    for place, scrap, cut in edits:
        at = int(place * len(text))
        text = text[:at] + scrap + text[at + cut :]
    (tmp_path / "answer").write_text(text)
    try:
        assert check(TOUR, tmp_path / "answer").message
    except InputError as error:
        assert "answer" in str(error)
