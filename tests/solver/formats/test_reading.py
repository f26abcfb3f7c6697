import codecs
import json

import jsonschema
import numpy as np
import pytest
import yaml
from helpers import ROOT, king, run
from hypothesis import given, settings, strategies as st

import tourwright
from tourwright import InputError, LimitError, load
from tourwright.solver.formats.instances.instance import from_text
from tourwright.solver.formats.instances.mapping import as_mapping

CLEAN = "# café\nproblem: tour\nboard: 7x9\npiece: king\nparity: odd\nmissing: 1\n"
TOUR = "problem: tour\npiece: king\n"
PATH = "problem: path\nboard: 8x8\npiece: knight\n"


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        *(CLEAN.encode(name) for name in ("utf-16", "utf-32", "latin-1")),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        codecs.BOM_UTF8 + CLEAN.encode("latin-1"),
        CLEAN.replace("café", "für à la").encode("cp850"),
        CLEAN.replace("café", "Ö problème français").encode("mac_roman"),
        CLEAN.replace("café", "Jezdec ť Ź").encode("cp1250"),
        CLEAN.replace("café", "ナイト、ツアー。").encode("shift_jis"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\t \n").encode(),
        CLEAN.replace(": ", ":\t").encode(),
        CLEAN.replace(": ", ":\u00a0").encode(),
        CLEAN.upper().encode(),
        f"```yaml\n{CLEAN}```\n".replace("odd", "\uff4f\uff44\uff44").encode(),
        CLEAN.replace("7x9", "7 × 9").encode(),
        CLEAN.replace("7x9", "7 × 9").encode("latin-1"),
        CLEAN.replace("7x9", "['7', \"09\"]").encode(),
        CLEAN.replace(": 1", ": '1'").replace("odd", "\u201codd\u201d").encode(),
        f"---\n{CLEAN}start: null\nclosed: No\n---\n".encode(),
        b'{\n\t"problem":"tour",\n\t"board":[7,9],"piece":"king","parity":"odd","missing":1.0}',
    ],
)
def test_files_as_people_save_them(tmp_path, data):
    (tmp_path / "a.yaml").write_bytes(data)
    assert load(tmp_path / "a.yaml") == load(king([7, 9], missing=1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_drawing_is_no_prose_in_any_encoding(tmp_path, encoding):
    text = f"name: é\n{TOUR}board: |\n" + "  · # · · #\n" * 40
    (tmp_path / "a.yaml").write_text(text, encoding)
    assert load(tmp_path / "a.yaml") == from_text(text)


@pytest.mark.parametrize(
    ("name", "encoding"), [("桂馬 ♞", "utf-8"), ("桂馬 ♞", "utf-16"), ("Euler – 1759…", "cp1252")]
)
def test_a_name_keeps_its_letters(tmp_path, name, encoding):
    (tmp_path / "a.yaml").write_text(f"{CLEAN}name: {name}", encoding)
    assert load(tmp_path / "a.yaml").name == name


def test_bytes_are_never_dropped(tmp_path):
    (tmp_path / "a.yaml").write_bytes(CLEAN.replace("7x9", "1\x002x3").encode())
    with pytest.raises(InputError, match="save it as UTF-8"):
        load(tmp_path / "a.yaml")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_refused(tmp_path, encoding):
    (tmp_path / "a.yaml").write_bytes(f"{CLEAN}name: 桂馬".encode(encoding))
    with pytest.raises(InputError, match="save it as UTF-8"):
        load(tmp_path / "a.yaml")


@pytest.mark.parametrize("style", [{}, {"indent": "\t"}, {"separators": (",", ":")}])
def test_json_as_python_writes_it(style):
    instance = king(
        "1 . #\n. . 3", name='🐴 é "\\ud83d\\udc34" \u2028 /', clues={2: [1, 1]}, end=None
    )
    assert from_text(json.dumps(instance, **style)) == load(instance)


@pytest.mark.parametrize("name", ["S bishop", "s_bishop", "SBishop", "S\u2011Bishop"])
def test_spellings(name):
    typed = (
        f"Problem: Path\nboard: 8 ^ 3\npiece: {name}\nstart: 0, 0, 0\nend: (1,1,0)\nMax Moves: 010"
    )
    problem = from_text(typed)
    assert (problem.piece.name, problem.max_moves, problem.end) == ("s-bishop", 10, (1, 1, 0))


def test_chess_names_count_from_the_bottom_left():
    problem = from_text("problem: path\nboard: 3x5\npiece: king\nstart: A1\nend: e3")
    assert (problem.start, problem.end) == ((2, 0), (0, 4))


@pytest.mark.parametrize(
    "board",
    [
        "|\n  . # 12\n  3 . .",
        "|\n\n  _ x 12\n  3 _ _\n\n",
        "|\n  __, #, 12,\n   3, __, __",
        "|\n\t-\t#\t12\n\t3\t-\t-",
        "|\n  0 X 12\n  3 0 0\n# a remark",
        "|\n    . # 12\n  3 . .",
        "['. # 12', '3 . .']",
        "[[0, '#', 12], [3, 0, 0]]",
        "\n  - [null, x, 12.0]\n  - [3, ~, '']",
        "[[0, -1, 12], [3, 0, 0]]\nmarks: {hole: -1}",
        "|\n  __ . 12\n  3 __ __\nmarks: {square: __, hole: .}",
        "|\n  .#.\n  3..\nclues: {12: c2}",
        "|\n  . # 12\u2028  3 . .",
        "|\n  +--+--+--+\n  |  |##|12|\n  +--+--+--+\n  | 3|  |  |\n  +--+--+--+",
        "|\n  ┌──┬──┬──┐\n  │  │ #│12│\n  ├──┼──┼──┤\n  │ 3│  │  │\n  └──┴──┴──┘",
        "|\n  |   | x | 12 |\n  | --- | --- | --- |\n  | 3 |   |   |",
        "|\n     | # | 12\n  ---+---+---\n   3 |   |",
        "|\n  +--------+\n  | . # 12 |\n  | 3 .  . |\n  +--------+",
        "|\n  +---+\n  |.#.|\n  |3..|\n  +---+\nclues: {12: c2}",
        "|\n  | . |   | 12 |\n  | 3 | . | . |\nmarks: {square: ., hole: ' '}",
    ],
)
def test_drawings(board):
    tour = from_text(f"{TOUR}board: {board}\n")
    assert (tour.board.sides, tour.board.holes) == ((2, 3), {(0, 1)})
    assert tour.clues == ((3, (1, 0)), (12, (0, 2)))


@pytest.mark.parametrize("kind", [list, np.array, lambda rows: np.array(rows, dtype=float)])
@pytest.mark.parametrize("rows", [[[1, 0, 0], [0, 0, 6]], [[1, 0], [0, 0], [0, 6]], [[1, 0, 0]]])
def test_rows_of_numbers_are_a_drawing(rows, kind):
    instance = king(kind(rows))
    assert load(instance) == load(king([" ".join(map(str, row)) for row in rows]))
    schema = json.loads((ROOT / "docs/instance.schema.json").read_text())
    jsonschema.Draft202012Validator(schema).validate(king(rows))


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([[1, 2], [2, 3]], "edges or a drawing"),
        ([[1, 0], [0, 4]], "edges or a drawing"),
        ([["a", "b"], ["b", "c"]], "edges or a drawing"),
        ([[0, 1, 1], [1, 0, 1], [1, 1, 0]], "holes, squares or edges"),
        ([[1, 0, 0], [0, 0]], "row 2 from the top has 2 cells, and row 1 has 3"),
        ([[1], [0, 0, 0], [0, 0, 0]], "row 1 from the top has 1 cell, and row 2 has 3"),
        ([[1, 0, -1], [0, 0, 0]], "'-1' is not a square"),
        ([[1, 0, 0], "0 0 0"], "each row is a list"),
        ([[], []], "each row is a list"),
        (np.zeros((2, 2, 2)), "each row is a list"),
    ],
)
def test_rows_in_doubt_are_refused(rows, said):
    with pytest.raises(InputError, match=said):
        load(king(rows))


def test_marks_settle_what_rows_mean():
    assert load(king([[1, 0], [0, 4]], marks={"square": 0})).clues == ((1, (0, 0)), (4, (1, 1)))
    for mask in (np.eye(2, 3), np.eye(2, 3, dtype=int)):
        assert load(king(mask, marks={"square": 0, "hole": 1})).board.holes == {(0, 0), (1, 1)}


def drawn(drawing):
    return from_text(f"{TOUR}board: |\n" + "".join(f"  {row}\n" for row in drawing.split("/")))


@pytest.mark.parametrize(
    "drawing",
    [
        "+---+/|1--|/|---|/|--9|/+---+",
        "| 1 |   |   |/|   |   |   |/|   |   | 9 |",
        "| 1   |     |     |/| --- | --- | --- |/|     |     |     |/|     |     | 9   |",
        "|1|.|.|/|:-:|:-:|:-:|/|.|.|.|/|.|.|9|",
        "+----------+/|  1  .  . |/|  .  .  . |/|  .  .  9 |/+----------+",
    ],
)
def test_ruled_grids(drawing):
    tour = drawn(drawing)
    assert (tour.board.sides, tour.clues) == ((3, 3), ((1, (0, 0)), (9, (2, 2))))


@pytest.mark.parametrize(
    ("drawing", "said"),
    [
        ("+-------+/| 1     |/|       |/|     9 |/+-------+", "one square or several"),
        ("+-------+/| 1   3 |/| 7   9 |/+-------+", "one square or several"),
        ("+-----+-----+/| 1   |     |/|     |   4 |/+-----+-----+", "one square or several"),
        ("|1  |   |/|   |  4|", "one square or several"),
        ("   |   |/   | 1 |/   |   |", "one square or several"),
        ("   |   |/-----------/   | 1 |/-----------/   |   |", "does not fit"),
        ("+---+---+/| 1     |/+---+---+/|     3 |/+---+---+", "does not fit"),
        ("1 | 2 |/4 | 3 |", "no opening bar"),
        ("| 1 ||   ||   |", "two bars"),
        ("| 1 | |   | | 3 |", "two bars"),
        ("| 1 | 2 | 3 |/|-|-|-|/| 6 | 5 | 4 |", "a rule or a row"),
        ("+---+/|1#3|/|---|/|7#9|/+---+", "a rule or a row"),
        ("|   |   |/|---|---|/| 1 |   |/|   | 3 |", "a header or a row"),
        ("|123|/|...|", "one number or several"),
    ],
)
def test_a_ruled_grid_that_could_be_two_boards_is_refused(drawing, said):
    with pytest.raises(InputError, match=said):
        drawn(drawing)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", ["empty"]),
        ("# nothing\n", ["empty"]),
        ("- 1", ["keys and values"]),
        ("board: 3x3", ["key 'problem'", "missing"]),
        (TOUR + "bord: 3x3", ["line 3", "'bord'", "did you mean 'board'"]),
        (TOUR + "board: 3x3\nBoard: 4x4", ["line 4", "repeated"]),
        (TOUR + "board: 3x3\nmoves: 2", ["line 4", "key 'moves'", "path"]),
        (TOUR + "board: 0x8", ["line 3", "key 'board'", "'0x8'"]),
        (TOUR + "board: [0x8, 3]", ["line 3", "whole"]),
        (TOUR + "board: [3.5, 3]", ["line 3", "whole"]),
        (TOUR + "board: 8", ["8x8"]),
        (TOUR + "board: x9", ["rows are missing"]),
        (TOUR + "board: '× 9'", ["rows are missing"]),
        (TOUR + "board: 9x", ["columns are missing"]),
        (TOUR + "board: [null, 5]", ["a side is missing"]),
        (TOUR + "board: [5, '']", ["a side is missing"]),
        (TOUR + "board:\n  -\n  - 5", ["line 4", "a side is missing"]),
        (TOUR + "board: [5, five]", ["'five' is not a side"]),
        (TOUR + "board: 3x3\nmax_move: 2", ["the choices are", "missing"]),
        (PATH + "closd: true", ["the choices are", "max_moves"]),
        (TOUR + "board: |\n  | 1 |   |\n  | . | . |", ["ambiguous", "marks"]),
        (TOUR + "board: |\n  | 1 |   |\n  |   | 3", ["line 5", "closing bar"]),
        (TOUR + "board: |\n" + "  +---+\n  |   |\n  | 1 |\n" * 2, ["one row or several"]),
        (TOUR + "board: |\n  . .\u2028. .\n  . .", ["line"]),
        (TOUR + "board: 7x", ["not a board"]),
        (TOUR + "board: 3x3\nmissing: 0x8", ["line 4", "'0x8'"]),
        (TOUR + "board: 3x3\nmissing: -1", ["too small"]),
        (TOUR + "board: 3x3\nmissing:", ["line 4", "nothing"]),
        (TOUR + "board: 3x3\nparity: od", ["did you mean 'odd'"]),
        (TOUR + "board: 3x3\nclosed: maybe", ["true"]),
        (TOUR + "board: 3x3\nstart: [3, 0]", ["line 4", "key 'start'", "off the 3x3 board"]),
        (TOUR + "board: 3x3\nstart: d1", ["off the 3x3 board", "c3"]),
        (TOUR + "board: 3x3\nholes: [b2]\nend: b2", ["line 5", "hole"]),
        (TOUR + "board: 3x3\nholes: [1, 1]", ["[[1, 2]]"]),
        (TOUR + "board: 3x3\nclues: {1: a1, 01: a2}", ["repeated"]),
        (TOUR + "board: 3x3\nclues: {2: [5, 5]}", ["off the"]),
        (TOUR + "board: 3x3\nrapidly_filling: false", ["odd king tour"]),
        (TOUR + "board: 3x3\nwrap: true\nuncrossed: true", ["unwrapped"]),
        (TOUR + "board: 3x4\nsymmetry: quarter-turn", ["square board"]),
        (TOUR + "board: 3x3\nwrap: [true]", ["list of 2"]),
        (TOUR + "board: 3x3\n---\n" + TOUR, ["second document"]),
        (TOUR + "board: [3, 3", ["line 3", "YAML"]),
        (TOUR + "board: !!python/object/apply:os.getcwd []", ["tags"]),
        (TOUR + "board: |\n  . . .\n  . .", ["line 5", "ragged"]),
        (TOUR + "board: |\n  .12\n  ...", ["line 4", "'12'"]),
        (TOUR + "board: |\n  __ .\n  . __", ["ambiguous", "marks"]),
        (TOUR + "board: |\n  1,,3\n  4,,6", ["blank"]),
        (TOUR + "board:\n  ...\n  .#.", ["board: |"]),
        (TOUR + "board:\n  #..\n  ...", ["line 4", "comment"]),
        (TOUR + "board:\n  #..\n  #..", ["comment"]),
        (TOUR + "board: |\n  ...\n#..", ["line 5", "comment"]),
        (TOUR + "board:\n  - ...\n  - #..", ["line 5", "comment"]),
        (TOUR + "board:\n  - . # .\n  - . # .", ["line 4", "comment"]),
        (TOUR + "board: ['##']", ["every square is a hole"]),
        (PATH + "start: a1", ["key 'end'", "missing"]),
        (PATH + "start: a1\nend: a2\nmoves: 1\nmax_moves: 2", ["keep one"]),
        (PATH + "start: [0]\nend: a2", ["needs 2"]),
        (PATH.replace("knight", "nigth"), ["did you mean 'knight'"]),
        (PATH.replace("knight", "3-bishop"), ["3 axes"]),
        (PATH.replace("knight", "{leaper: [[0, 0]]}"), ["stays in place"]),
        ("problem: bounce\nboard: 1x5", ["at least 2"]),
        ("problem: bounce\nboard: 5x5\ndirection: [1, 0]", ["diagonal"]),
        ("problem: bounce\nboard: 5x5\npiece: rook", ["only the bishop"]),
    ],
)
def test_mistakes_are_named(text, said):
    with pytest.raises(InputError) as caught:
        from_text(text, "my.yaml")
    assert all(part in str(caught.value) for part in ["my.yaml", *said]), caught.value


LAUGHS = "a0: &a0 [1, 1]\n" + "".join(
    f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}, *a{i}]\n" for i in range(18)
)


@pytest.mark.parametrize(
    ("text", "which"),
    [
        (TOUR + "board: 8^500001", "axes"),
        (TOUR + "board: " + "[" * 100_000, "nesting"),
        (LAUGHS, "aliases"),
        ("a: &a 1\nb: [" + "*a," * 1001 + "]", "aliases"),
        (TOUR + "board: 3x" + "9" * 5000, "number"),
        (TOUR + "board: [" + "1," * 3_000_001 + "]", "values"),
    ],
    ids=lambda text: text[-12:],
)
def test_limits_of_a_file(text, which):
    with pytest.raises(LimitError, match=f"limit.*{which}"):
        from_text(text)


def test_each_choice_of_key_is_named_once():
    with pytest.raises(InputError) as refusal:
        from_text("goal: tour", "file")
    choices = str(refusal.value).split("the choices are ")[1].split(", ")
    assert choices.count("minimise") == 1


def test_limits_of_size(tmp_path):
    with open(tmp_path / "big.yaml", "wb") as file:
        file.truncate(32_000_001)
    with pytest.raises(LimitError, match="bytes"):
        load(tmp_path / "big.yaml")
    for board in ("200x201", "100000x100001"):
        with pytest.raises(LimitError, match="limit"):
            tourwright.solve(king(board, clues={5: [0, 0]}))


def test_unreadable_files(tmp_path):
    (tmp_path / "binary").write_bytes(b"\x89PNG\0\0")
    for path, said in (
        (tmp_path, "directory"),
        (tmp_path / "binary", "text"),
        ("odd-king-7", "mean"),
    ):
        done = run("solve", path)
        assert (done.returncode, done.stdout) == (2, "")
        assert said in done.stderr


EXAMPLES = [path.read_text() for path in tourwright.examples().values()]
SCRAPS = st.sampled_from(
    [*"[]{}:,-#|>&*!'\"\n\t x^._0189", "  ", "a1", "true", "null", "\x07", "²", "٣"]
)


def is_read_back(problem):
    """What loads must be whole enough to be written and to load again."""
    return load(as_mapping(problem) | {"name": problem.name}) == problem


@settings(max_examples=400)
@given(
    st.sampled_from(EXAMPLES),
    st.lists(st.tuples(st.floats(0.3, 1), SCRAPS, st.integers(0, 4)), max_size=4),
)
def test_a_damaged_file_loads_or_is_refused(text, edits):
    for place, scrap, cut in edits:
        at = int(place * len(text))
        text = text[:at] + scrap + text[at + cut :]
    try:
        problem = from_text(text, "my.yaml")
    except InputError as error:
        assert str(error).startswith("my.yaml")
    else:
        assert is_read_back(problem)


ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.floats()
    | st.lists(SCRAPS, max_size=8).map("".join),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([1, "leaper", "hole"]), inner)
    ),
    max_leaves=6,
)
KEYS = [
    "board",
    "piece",
    "holes",
    "wrap",
    "start",
    "clues",
    "lengths",
    "marks",
    "name",
    "direction",
]


@settings(max_examples=400)
@given(
    st.sampled_from([yaml.safe_load(t) for t in EXAMPLES if len(t) < 600]),
    st.sampled_from(KEYS),
    ANYTHING,
)
def test_any_value_loads_or_is_refused(instance, key, value):
    try:
        problem = load(instance | {key: value})
    except LimitError as error:
        assert "past the limit of" in str(error)
    except InputError as error:
        # Another board or piece can make another key wrong; any other value is itself to blame.
        at_fault = {key, *instance} if key in ("board", "piece", "holes", "wrap") else {key}
        assert any(f"key '{name}'" in str(error) for name in at_fault), error
    else:
        assert is_read_back(problem)
