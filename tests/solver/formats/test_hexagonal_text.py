"""Hexagonal boards as text: drawings, what is printed, and answers."""

import random
import textwrap
from itertools import product

import pytest
from helpers import count_here, solve_here

from tourwright import InputError, check, load, search
from tourwright.solver.formats.instances.instance import from_text
from tourwright.solver.formats.instances.instance_text import as_yaml
from tourwright.solver.views.printing import result_text
from tourwright.solver.views.text_boards import numbered_board

WAZIR = {"problem": "tour", "piece": "wazir", "grid": "hex"}
HEAD = "problem: tour\npiece: wazir\ngrid: hex\n"


def drawn(rows, head=HEAD):
    return from_text(f"{head}board: |\n{textwrap.indent(rows.replace('/', chr(10)), '  ')}\n")


@pytest.mark.parametrize(
    "rows",
    [
        "  1 . ./ . . 12 ./19 . # . ./ . . . ./  . . 5",
        "    1 . ./  . . 12 ./19 . # . ./  . . . ./    . . 5",
        "  1 __ __/ __ __ 12 __/19 __ ## __ __/ __ __ __ __/  __ __ 5",
        "    1  .  ./  .  . 12  ./19  .  #  .  ./  .  .  .  ./    .  .  5",
        "     1  __  __/  __  __  12  __/19  __   #  __  __/  __  __  __  __/    __  __   5",
        "    1   .   ./  .   .   12  ./19  .   #   .   ./  .   .   .   ./    .   .   5",
        "  1, ., ./ ., ., 12, ./19, ., #, ., ./ ., ., ., ./  ., ., 5",
        "\t\t1\t\t.\t\t./\t.\t\t.\t\t12\t\t./19\t\t.\t\t#\t\t.\t\t./\t.\t\t.\t\t.\t\t./\t\t.\t\t.\t\t5",
        " # # # #/# 1 . . #/ . . 12 . #/19 . # . ./ . . . ./# . . 5",
    ],
)
def test_a_hexagon_as_people_type_it(rows):
    clues = {1: "c5", 12: "d4", 19: "a3", 5: "c1"}
    expected = load(WAZIR | {"board": {"hexagon": 3}, "holes": ["c3"], "clues": clues})
    assert drawn(rows) == expected
    assert load(WAZIR | {"board": rows.split("/")}) == expected
    assert load(WAZIR | {"board": rows.replace("/", "\n")}) == expected


@pytest.mark.parametrize(
    ("rows", "keys"),
    [
        ("   ./  . ./ . . ./. . . .", {"board": {"triangle": 4}}),
        (". . ./ . . .", {"board": "2x3"}),
        (". . .", {"board": "1x3"}),
        (". ./ . ./. .", {"board": "3x3", "holes": [[0, 0], [1, 0], [2, 2]]}),
        (" . ./# . ./ . .", {"board": {"hexagon": 2}, "holes": [[1, 0]]}),
        (". . ./   .", {"board": "2x3", "holes": [[1, 0], [1, 2]]}),
    ],
)
def test_other_shapes(rows, keys):
    assert drawn(rows) == load(WAZIR | keys)


def test_a_margin_may_be_stated_or_wide():
    expected = load(WAZIR | {"board": {"triangle": 2}})
    for text in ("|2\n   .\n  . .", "|-  # a remark\n" + " " * 13 + ".\n" + " " * 12 + ". ."):
        assert from_text(f"board: {text}\n# the rest\n{HEAD}") == expected


def test_a_wrapped_drawing_keeps_its_margin_of_holes():
    keys = {"board": "2x3", "holes": [[0, 2], [1, 2]], "wrap": True}
    assert drawn(". . #/ . . #", HEAD + "wrap: true\n") == load(WAZIR | keys)
    with pytest.raises(InputError, match="only a rhombus"):
        drawn(". ./ . ./. .", HEAD + "wrap: true\n")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (". . ./. . .", "line 6.*row 2 of the drawing could lie"),
        (" . ./. . ./  . .", "line 7.*row 3 of the drawing could lie"),
        (" 1  . 12/10  .  ./ .  .  .", "row 2 of the drawing could lie"),
        (" . ./.   ./ . .", "line 6.*row 2 of the drawing has a gap"),
        ("___ ___/ ___ ___/    ___ ___", "row 3 of the drawing could lie"),
        ("1   ..  8/   1   ..  ../    ..  ..  ..", "row 2 of the drawing could lie"),
        ("   __  15  40/__  __   1/  7   8  22", "of the drawing could lie"),
        (".../ .../  ...", "put spaces between"),
        (" # #/# # #", "every cell is a hole"),
        (" . ./. ? .", "'\\?' is not a square"),
    ],
)
def test_a_doubtful_drawing_is_refused(rows, cause):
    with pytest.raises(InputError, match=cause):
        drawn(rows)


def test_a_row_that_yaml_takes_for_a_comment_is_refused():
    with pytest.raises(InputError, match=r"line 7.*for a comment"):
        from_text(HEAD + "board: |\n  . .\n . . .\n# . .\n")


def random_puzzle(chance):
    rows, columns = chance.randint(2, 6), chance.randint(2, 6)
    keys = chance.choice([{"hexagon": rows}, {"triangle": rows}, [rows, columns], [rows, columns]])
    keys = WAZIR | {"board": keys, "wrap": isinstance(keys, list) and chance.random() < 0.2}
    board = load(keys).board
    cells = [at for at in product(*map(range, board.sides)) if at in board]
    chance.shuffle(cells)
    holes = chance.randrange(len(cells) // 2 + 1)
    steps = chance.sample(range(1, chance.choice([10, 100, 400])), 9)
    return load(
        keys | {"holes": cells[:holes], "clues": dict(zip(steps, cells[holes:], strict=False))}
    )


def test_a_written_puzzle_is_read_back():
    puzzles = [random_puzzle(random.Random(seed)) for seed in range(200)]
    texts = list(map(as_yaml, puzzles))
    assert list(map(from_text, texts)) == puzzles
    assert sum("board: |" in text for text in texts) > 160
    assert as_yaml(drawn(" 1 ./. # ./ . 6")).endswith("board: |2\n   1 .\n  . # .\n   . 6")


@pytest.mark.parametrize("align", [str.ljust, str.center, str.rjust, lambda mark, width: mark])
def test_any_alignment_gives_the_board_that_was_drawn(align):
    for seed in range(150):
        chance = random.Random(seed)
        widest, empty = chance.choice([(1, "."), (2, "."), (2, "__"), (3, "."), (3, "__")])
        width, steps = widest + chance.randrange(3), chance.sample(range(1, 10**widest), 9)
        first, rows, marks = 9, [], {}
        for r in range(chance.randint(2, 6)):
            first -= chance.randrange(2)
            row = [(r, first + i) for i in range(chance.randint(3, 6))]
            marks |= {at: steps.pop() if steps and chance.random() < 0.3 else empty for at in row}
            is_padded = align("", 1) == " "
            indent = (2 * first + r) * (width + 1 if is_padded else 2) // 2
            rows.append(" " * indent + " ".join(align(str(marks[at]), width) for at in row))
        tour = load(WAZIR | {"board": rows})
        found = {at: empty for at in product(*map(range, tour.board.sides)) if at in tour.board}
        found |= {at: step for step, at in tour.clues}
        assert {(r, c + first): mark for (r, c), mark in found.items()} == marks, rows


RING = WAZIR | {"board": {"hexagon": 2}, "holes": ["b2"], "start": "b3"}


def verdict_on(folder, instance, text):
    (path := folder / "answer.txt").write_text(text)
    return check(instance, path)


def test_a_printed_grid_has_shifted_rows_between_the_names_of_their_ends():
    text = result_text(solve_here(RING | {"end": "a2"}))
    assert "\n\nb3 |  1 2  | c3\na2 | 6 # 3 | c2\na1 |  5 4  | b1\n\n" in text


def test_what_is_printed_is_checked(tmp_path):
    for seed in range(25):
        board = random_puzzle(random.Random(seed)).board
        keys = {key: value for key, value in board.written_keys().items() if value}
        result = solve_here(WAZIR | keys | {"missing": max(board.size - 2 - seed % 9, 0)})
        if result.squares:
            grid = numbered_board(board, result.square_array)
            bare = "\n".join(row.split("|")[1].strip() for row in grid.split("\n"))
            for text in (result_text(result), grid, bare):
                assert verdict_on(tmp_path, result.problem, text), text


@pytest.mark.parametrize(
    "text",
    [
        " 1 2/6 # 3/ 5 4",
        "Solution:/  1   2/6       3/  5   4",
        "1 2/6 . 3/5 4",
        "0 1/5 -1 2/4 3",
        "# 1 2/6 # 3/5 4 #",
        "# # #/ # 1 2 #/# 6 # 3 #/ # 5 4 #",
        ",1,,2,/6,,,,3/,5,,4,",
        "\t1\t\t2/6\t\t#\t\t3/\t5\t\t4",
        "[[1, 2], [6, 0, 3], [5, 4]]",
        "b3 c3 c2 b1 a1 a2",
        "(0,1) (0,2) (1,2) (2,1) (2,0) (1,0)",
        "E SE SW W NW",
        "b3 east, south-east, south west, west, northwest",
        "ESESWWNW",
        "→↘↙←↖",
    ],
)
def test_an_answer_as_people_type_it(tmp_path, text):
    text = text.replace("/", "\n")
    assert verdict_on(tmp_path, RING | {"end": "a2"}, text)
    assert not verdict_on(tmp_path, RING | {"end": "c3"}, text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2\n6 # 3\n5", "line 3: row 3 has 1 cell, and that of the board 2"),
        ("E S SW W NW", "S is no direction on hexagons"),
        ("R DR DL L UL", "R is no direction on hexagons"),
    ],
)
def test_an_answer_that_does_not_fit_hexagons_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        verdict_on(tmp_path, RING, text)


def test_a_number_on_a_hole_is_rejected(tmp_path):
    assert not verdict_on(tmp_path, RING | {"missing": "any"}, "1 .\n. 2 .\n. .")


def test_a_group_of_directions_is_one_move_of_a_hexagonal_knight(tmp_path):
    path = WAZIR | {"problem": "path", "board": "4x4", "piece": "knight", "moves": 2}
    assert verdict_on(tmp_path, path | {"start": [0, 0], "end": [3, 3]}, "EESE SESEE")


def test_each_direction_on_a_twisted_board_starts_from_its_own_square(tmp_path):
    strip = {"problem": "tour", "piece": "wazir", "board": "2x3", "wrap": [False, "twisted"]}
    assert verdict_on(tmp_path, strip, "a2 RRRRR")
    assert verdict_on(tmp_path, strip | {"missing": 2, "end": "a2"}, "b2 RRU")
    assert not verdict_on(tmp_path, strip | {"missing": 2}, "b2 RRD")


def test_a_search_varies_the_side_of_a_shape(tmp_path):
    cycles = WAZIR | {"board": {"triangle": "N"}, "closed": True}
    survey = search(instance=cycles, square=range(2, 7), count=True, undirected=True, jobs=1)
    survey.write_b_file(path := tmp_path / "b.txt")
    assert path.read_text() == "2 1\n3 1\n4 3\n5 26\n6 474\n"  # OEIS A112676
    assert survey.family.json_keys((5, 5)) == {"board": {"triangle": 5}}
    with pytest.raises(InputError, match="--square for the side of the triangle"):
        search([3], [4], instance=cycles)


@pytest.mark.parametrize("keys", [{}, {"grid": "square", "wrap": [False, "twisted"]}])
def test_a_search_of_rows_and_columns_keeps_the_grid_and_the_twist(keys):
    tour = WAZIR | keys | {"piece": "knight"}
    survey = search([2, 3], [2, 3], instance=tour, count=True, jobs=1)
    for sides, result in survey.results.items():
        assert result.facts["count"] == count_here(tour | {"board": sides})


def test_a_search_of_each_start_is_shown_as_hexagons():
    survey = search(instance=RING | {"holes": ["b2", "c2"]}, each="start", jobs=1)
    assert "  b3     -     +     c3\n  a2  -     #     #  c2\n  a1     -     +     b1" in str(
        survey
    )
