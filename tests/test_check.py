import json
import re
from itertools import pairwise

import pytest
from helpers import king, knight, run, saved, solve_here
from hypothesis import given, settings, strategies as st

from tourwright import InputError, check, decode, read_result

TOUR = knight("3x4")
GRID = [[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]
SQUARES = [at for _, at in sorted((GRID[r][c], [r, c]) for r in range(3) for c in range(4))]
NAMES = ["abcd"[c] + str(3 - r) for r, c in SQUARES]


def rows(table, separator=" "):
    return "\n".join(separator.join(map(str, row)) for row in table) + "\n"


def numbered(items, separator=" "):
    return separator.join(f"{step}. {item}" for step, item in enumerate(items, 1))


FROM_ZERO = [[step - 1 for step in row] for row in GRID]
RULE = "+----+----+----+----+\n"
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
    rows(FROM_ZERO),
    json.dumps(FROM_ZERO),
    "→".join(NAMES),
    *(" ".join(map(link.join, pairwise(NAMES))) for link in ("-", "", "x", " -> ")),
    " ".join(f"N{a}-{b}" for a, b in pairwise(NAMES)),
    rows(pairwise(NAMES)),
    "from,to\n" + rows(pairwise(NAMES), ","),
    rows(pairwise(map(tuple, SQUARES)), " -> "),
    *(numbered(piece + name for name in NAMES) for piece in ("", "N", "S", "♘", "Nx")),
    numbered(map(tuple, SQUARES), "\n"),
    "square\n" + "\n".join(NAMES),
    "Step,Square\n" + rows(enumerate(NAMES, 1), ","),
    "step,square,note\n" + rows(((f"{n}.0", name, "ok") for n, name in enumerate(NAMES)), ","),
    "// by hand\n" + json.dumps({"squares": SQUARES}),
    "row col\n" + rows(SQUARES),
    "x,y\n" + rows(SQUARES, ","),
    "x,y\n" + rows((square[::-1] for square in SQUARES), ","),
    "My tour\n\nColumn;Row\n" + rows((square[::-1] for square in SQUARES), ";"),
    ",row,column\n" + rows(((step, *square) for step, square in enumerate(SQUARES)), ","),
    "step,r,c\n" + rows(((GRID[r][c], r, c) for r in range(3) for c in range(4)), ","),
    "| row | col |\n|---|---|\n" + "".join(f"| {r} | {c} |\n" for r, c in SQUARES),
    "A tour of 3x4:\n" + rows(GRID),
    ",0,1,2,3\n" + rows(([index, *row] for index, row in enumerate(GRID)), ","),
    rows([3 - index, "|", *row] for index, row in enumerate(GRID)) + "    a b c d\n",
    RULE + "".join(f"| {' | '.join(map(str, row))} |\n{RULE}" for row in GRID),
]


@pytest.mark.parametrize("text", FORMS)
def test_forms_of_answer(tmp_path, text):
    (tmp_path / "answer").write_text(text, "utf-8")
    assert check(TOUR, tmp_path / "answer").message == "11 moves, and every rule holds"
    assert read_result(TOUR, tmp_path / "answer").squares == SQUARES


LEAPS = {"problem": "path", "board": "8x8", "piece": "knight", "start": "g1", "end": "f7"}
WAZIR = knight("2x3", piece="wazir", missing="fewest")


@pytest.mark.parametrize(
    ("instance", "text", "said"),
    [
        (LEAPS, "1. Nf3 2. Ne5 3. Nxf7+", "3 moves"),
        (LEAPS, "1.Ng1-f3 2.Nf3-e5 3.Ne5xf7", "3 moves"),
        (LEAPS | {"board": "8x400"}, "Ng1 Nf3 Ne5 Nf7", "3 moves"),
        (WAZIR, "0 1 2\n-1 -1 3", "3 moves"),
        (WAZIR, "1 2 3\n. . 0", "2 moves"),
        (WAZIR | {"missing": 1}, "1 2 3\n0 5 4", "4 moves"),
        (WAZIR | {"missing": 0}, "1 2 3\n0 5 4", "5 moves"),
        (WAZIR | {"holes": ["a1"]}, "1 2 3\n0 5 4", "4 moves"),
        (WAZIR, "| 1 | 2 | 3 |\n|   | 5 | 4 |", "4 moves"),
        (LEAPS, "1. Nf3 2. Ne4 3. Nf7", "move 2, from f3 to e4"),
        (LEAPS, "f3 e5 f7", "start"),
        (LEAPS, "g1-f3 d3-e5 e5-f7", "move 2 starts on d3, but move 1 ended on f3"),
        (TOUR, "0 3 6 9\n7 10 1 4\n2 5 11 8", "move 8, .*read as a grid numbered from 0"),
    ],
)
def test_what_is_understood_is_judged(tmp_path, instance, text, said):
    (tmp_path / "answer").write_text(text)
    verdict = check(instance, tmp_path / "answer")
    assert re.search(said, verdict.message) and verdict.valid == said.endswith("moves")


@pytest.mark.parametrize(
    ("instance", "text", "said"),
    [
        (WAZIR, "1 2 3\n0 5 4", "two readings.*from 1.*from 0"),
        (LEAPS, "g1-f3 e5-f7", "only if read as a list of squares"),
        (TOUR, rows((r + 1, c + 1) for r, c in SQUARES), "count from 1"),
        (TOUR, numbered("N" + name for name in NAMES[1:]), "unnamed start"),
        (TOUR, "step,row,column\n1,0,0\n3,1,2", "line 3: step 2 should come next"),
        (TOUR, "row,column\nnan,0\n" + rows(SQUARES[1:], ","), "line 2: 'nan' is not"),
        (TOUR, "1 4 7 ten\n12 9 2 5\n3 6 11 8", "line 1: 'ten' is not a whole number"),
    ],
)
def test_what_is_in_doubt_is_refused(tmp_path, instance, text, said):
    (tmp_path / "answer").write_text(text)
    with pytest.raises(InputError, match=said):
        check(instance, tmp_path / "answer")


@pytest.mark.parametrize("text", ["c out of time\ns UNKNOWN", "INDET", "s INDETERMINATE"])
def test_a_solver_that_gave_up_is_not_decoded(tmp_path, text):
    (tmp_path / "out").write_text(text)
    with pytest.raises(InputError, match="stopped without an answer"):
        decode(TOUR, tmp_path / "out")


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
    assert run("check", instance, "-", stdin="").returncode == 2
    for nonsense in (
        "hello there",
        "1 2 3",
        '{"squares": [[0.5, 1]]}',
        '{"format": 2, "squares": []}',
    ):
        (tmp_path / "answer").write_text(nonsense)
        with pytest.raises(InputError):
            check(instance, tmp_path / "answer")


@settings(max_examples=800)
@given(
    st.sampled_from(FORMS),
    st.lists(
        st.tuples(
            st.floats(0, 1), st.text('[]{}(),:"\n\t-#.a019e |Nx', max_size=3), st.integers(0, 9)
        ),
        max_size=3,
    ),
)
def test_a_damaged_answer_is_judged_or_refused(tmp_path, text, edits):
    for place, scrap, cut in edits:
        at = int(place * len(text))
        text = text[:at] + scrap + text[at + cut :]
    (tmp_path / "answer").write_text(text, "utf-8")
    try:
        assert check(TOUR, tmp_path / "answer").message
    except InputError as error:
        assert "answer" in str(error)
