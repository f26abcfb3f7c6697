from xml.etree import ElementTree

import pytest
from helpers import knight, run, saved, solve_here

import tourwright
from tourwright.solver.formats.results.record import Unsolved
from tourwright.solver.views.instructions import puzzle_name
from tourwright.solver.views.pictures.boards import grid_for
from tourwright.solver.views.pictures.composing import scene_of
from tourwright.solver.views.pictures.look import Look
from tourwright.solver.views.pictures.scene import BLACK, Box, Caption, Disc, Line


def words(scene):
    return [shape.text for shape in scene.shapes() if isinstance(shape, Caption)]


def words_in(path):
    return [node.text for node in ElementTree.parse(path).iter() if node.tag.endswith("text")]


def test_each_style_draws_only_its_own():
    result, steps = solve_here(knight("5x6", closed=True)), [str(n) for n in range(1, 31)]
    lines, numbers, both = (
        scene_of(result, look=Look(style, bare=True)) for style in ("lines", "numbers", "both")
    )
    assert (len(lines.legs), words(lines)) == (30, [])
    assert (any(numbers.legs), words(numbers)) == (False, steps)
    assert (len(both.legs), words(both)) == (30, steps)
    assert not any(isinstance(shape, Disc | Box) for shape in lines.shapes() + numbers.shapes())


@pytest.mark.parametrize(
    ("instance", "style", "legend"),
    [
        (knight("5x6", closed=True), "lines", set()),
        (knight("3x4"), "lines", {"start", "end"}),
        (knight("3x3", missing=1), "numbers", {"missed"}),
        (knight("3x3", holes=["b2"]), "numbers", {"hole"}),
        (knight("3x4", holes=["a1"]), "numbers", set()),
        ("zip", "lines", {"start", "end", "waypoint", "wall"}),
    ],
)
def test_a_legend_lists_what_is_drawn(instance, style, legend):
    scene = scene_of(solve_here(instance), look=Look(style))
    assert set(words(scene)) & set(grid_for(tourwright.load(instance).board).key) == legend


@pytest.mark.parametrize(
    "name", ["petersen", "rikudo", "knight-moebius", "knight-4x4x4", "s-bishop-4d", "bounce-huge"]
)
def test_a_bare_picture_holds_all_that_is_drawn(name):
    scene = scene_of(solve_here(name), look=Look("both", bare=True))
    for shape in scene.shapes():
        for x, y in getattr(shape, "points", None) or [(shape.x, shape.y)]:
            assert 0 < x < scene.width and 0 < y < scene.height


def test_an_outline_goes_round_a_shaped_board():
    board = tourwright.load(knight("# . #\n. . .\n# . #")).board
    grid = grid_for(board)(board, 0, 0)
    sides = [line.points for line in grid.frame() if isinstance(line, Line) and line.ink == BLACK]
    assert len(sides) == 12 and not grid.holes
    assert {abs(complex(*a) - complex(*b)) for a, b in sides} == {grid.cell}


def test_a_zips_ends_hold_their_numbers():
    shapes = scene_of(Unsolved.of(tourwright.load("zip")), look=Look(bare=True)).shapes()
    for mark, number in zip(shapes[-16::2], shapes[-15::2], strict=True):
        assert abs(mark.fill - number.ink) > 0.7  # and it is drawn after its mark
    assert sorted(number.text for number in shapes[-15::2]) == list("12345678")


def test_a_known_puzzle_is_called_by_its_name():
    names = {name: puzzle_name(tourwright.load(name)) for name in tourwright.examples()}
    assert {key: name for key, name in names.items() if name} == {
        name.lower().replace(" ", "-"): name
        for name in ("Hidato", "Numbrix", "Rikudo", "Zip", "Grand Tour")
    }


@pytest.mark.parametrize(
    ("options", "size"),
    [({}, (595, 842)), ({"paper": "letter"}, (612, 792)), ({"bare": True}, (224, 224))],
)
def test_a_sheets_pdf_is_a_whole_page(tmp_path, options, size):
    pypdf = pytest.importorskip("pypdf")
    tourwright.draw("zip", tmp_path / "zip.pdf", **options)
    (page,) = pypdf.PdfReader(tmp_path / "zip.pdf").pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size


def test_several_results_share_a_sheet(tmp_path):
    options = ("--list", "--limit", 3, "--picture", "three.svg", "--style", "lines")
    assert run("count", saved(tmp_path, knight("3x4")), *options, cwd=tmp_path).returncode == 0
    shown = words_in(tmp_path / "three.svg")
    assert shown == ["(1)", "(2)", "(3)", "start", "end", "Knight tour of 3x4"]
    tourwright.draw(["zip", "hidato"], tmp_path / "two.svg")
    assert {"Zip", "Hidato"} <= set(words_in(tmp_path / "two.svg"))


@pytest.mark.parametrize(
    ("subject", "name", "options", "cause"),
    [
        ("zip", "a.svg", {"style": "dots"}, "one of lines, numbers, both"),
        ("zip", "a.pdf", {"paper": "a3"}, "one of a4, letter"),
        (["zip"] * 2, "a.html", {}, "a replay"),
        (["zip"] * 101, "a.svg", {}, "at most 100"),
    ],
    ids=range(4),
)
def test_a_look_that_cannot_be_had_is_refused(tmp_path, subject, name, options, cause):
    with pytest.raises(tourwright.InputError, match=cause):
        tourwright.draw(subject, tmp_path / name, **options)


@pytest.mark.parametrize("style", ["lines", "numbers", "both"])
@pytest.mark.parametrize(
    "instance",
    [
        knight("5x6", closed=True),
        {**knight("3x3", start="a1", end="a1", moves=4), "problem": "path"},
        {"problem": "tour", "board": {"edges": [[1, 2], [2, 3], [3, 1]]}, "closed": True},
    ],
    ids=["tour", "path", "graph"],
)
def test_in_each_style_a_replay_has_a_leg_for_each_move_and_a_stop_for_each_step(instance, style):
    result = solve_here(instance)
    scene = scene_of(result, look=Look(style))
    assert (len(scene.legs), len(scene.stops)) == (len(result.track) - 1, len(result.squares))


def test_a_square_with_more_visits_than_fit_says_so():
    path = {"problem": "path", "board": "1x2", "piece": "wazir", "start": "a1", "end": "a1"}
    scene = scene_of(solve_here(path | {"moves": 6}), look=Look("numbers", bare=True))
    assert words(scene) == ["1/3/5/...", "2/4/6"]


@pytest.mark.parametrize(
    ("command", "is_noted"),
    [(["solve", "zip"], False), (["show", "zip"], True), (["blocks"], True)],
)
def test_a_style_that_changes_nothing_is_noted(tmp_path, command, is_noted):
    done = run(*command, "--picture", tmp_path / "a.svg", "--style", "numbers")
    assert (done.returncode, "changes nothing" in done.stderr) == (0, is_noted)
