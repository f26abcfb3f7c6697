import json
import os
import shutil
import subprocess
from itertools import product
from xml.etree import ElementTree

import pytest
from helpers import HOSTILE, king, knight, run, saved, solve_here

import tourwright
from tourwright.solver.views.pictures.composing import scene_of
from tourwright.solver.views.unsolved import unsolved_text

KINDS = [
    king("4x4", missing=2),
    king("4x4"),
    king("1x5"),
    knight([5], piece="wazir"),
    knight("2x2x2x2", piece="wazir", closed=True),
    {"problem": "path", "board": "8x8", "piece": "rook", "start": "a1", "end": "a1"},
    {
        "problem": "path",
        "board": "999999x999999",
        "piece": "bishop",
        "start": [0, 0],
        "end": [0, 4],
        "wrap": True,
    },
    knight({"hexagon": 2}, piece="wazir", clues={1: "b2"}, required_moves=[["a1", "b1"]]),
    knight("3x4", wrap=[True, "twisted"]),
    {"problem": "tour", "board": {"arcs": [[1, 2], [2, 1], [2, 3]]}},
    *("hidato", "knight-torus", "knight-4x4x4", "bounce-10x15", "bounce-huge", "s-bishop-100d"),
]


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter() if node.tag.endswith("text")]


@pytest.mark.parametrize("instance", KINDS, ids=str)
def test_every_kind_in_every_format(tmp_path, instance):
    result = solve_here(instance)
    starts = {"svg": b"<svg", "png": b"\x89PNG", "tex": b"% Needs", "html": b"<!doctype"}
    for suffix, start in starts.items():
        tourwright.draw(result, tmp_path / f"out.{suffix}")
        assert (tmp_path / f"out.{suffix}").read_bytes().startswith(start)
    assert texts(result._repr_svg_())


@pytest.mark.parametrize("instance", KINDS, ids=str)
def test_every_kind_has_an_unsolved_sheet(tmp_path, instance):
    tourwright.draw(instance, tmp_path / "sheet.svg")
    assert texts((tmp_path / "sheet.svg").read_text("utf-8"))
    assert unsolved_text(tourwright.load(instance))


def test_a_pdf_keeps_text_as_text(tmp_path):
    pypdf = pytest.importorskip("pypdf")
    name = HOSTILE.replace("日", "\U000f0000")  # which no font has
    tourwright.draw(solve_here(knight("3x4", name=name)), tmp_path / "out.pdf")
    (page,) = pypdf.PdfReader(tmp_path / "out.pdf").pages
    assert name[:-1] + "[U+F0000]" in page.extract_text()


def test_a_tour_shows_its_numbers_and_marks():
    shown = texts(solve_here(king("4x4", missing=3, holes=["c2"], clues={1: "b3"}))._repr_svg_())
    assert {*map(str, range(1, 13)), "start", "end", "missed", "hole", "clue"} <= set(shown)


def test_a_wrapped_move_leaves_one_edge_and_enters_the_other():
    path = {
        "problem": "path",
        "board": "3x5",
        "wrap": True,
        "piece": "wazir",
        "start": "a2",
        "end": "e2",
    }
    scene = scene_of(solve_here(path))
    (leaving, entering), (start, end) = scene.legs[0], scene.spots
    assert leaving.points == [start, (start[0] - scene.cell / 2, start[1])]
    assert entering.points == [(end[0] + scene.cell / 2, end[1]), end]


def test_a_million_squares_make_a_small_picture():
    assert len(solve_here(king("1000x1000", missing=1))._repr_svg_()) < 500_000


LABELS = ["</script><img a>", r"\input{x} $^%&#_", "é日"]
WORDS = {"problem": "tour", "board": {"edges": [LABELS[:2], LABELS[1:]]}}


def test_a_vertex_stays_text(tmp_path):
    result = solve_here(WORDS)
    assert set(LABELS) <= set(texts(result._repr_svg_()))
    for suffix, command in (("tex", r"\input{x"), ("html", "<img")):
        tourwright.draw(result, tmp_path / f"out.{suffix}")
        assert command not in (tmp_path / f"out.{suffix}").read_text()


def test_a_name_stays_text(tmp_path):
    result = solve_here(knight("3x4", name=HOSTILE))
    assert HOSTILE in texts(result._repr_svg_())
    for suffix, command in (("tex", r"\input{x"), ("html", "<img")):
        tourwright.draw(result, tmp_path / f"out.{suffix}")
        assert command not in (tmp_path / f"out.{suffix}").read_text()


@pytest.mark.slow
@pytest.mark.skipif(
    not shutil.which("pdflatex") and "CI" not in os.environ, reason="needs pdflatex"
)
@pytest.mark.parametrize(
    "instance", [knight("3x4", name=HOSTILE), king("201x200"), WORDS, *KINDS], ids=str
)
def test_tikz_compiles(tmp_path, instance):
    tourwright.draw(solve_here(instance), tmp_path / "tour.tex")
    paper = r"\documentclass{article}\usepackage{tikz}\begin{document}\input{tour}\end{document}"
    (tmp_path / "paper.tex").write_text(paper)
    subprocess.run(
        ["pdflatex", "-halt-on-error", "paper"], cwd=tmp_path, check=True, capture_output=True
    )
    assert (tmp_path / "paper.pdf").read_bytes().startswith(b"%PDF")


def test_a_study_is_drawn_and_anything_else_is_refused(tmp_path):
    for study in (tourwright.compare(knight("3x4"), "cycles"), tourwright.search([2], [3])):
        tourwright.draw(study, tmp_path / "study.svg")
        assert "<svg" in (tmp_path / "study.svg").read_text("utf-8")
        with pytest.raises(tourwright.InputError, match="must end in"):
            tourwright.draw(study, tmp_path / "study.tex")
    with pytest.raises(tourwright.InputError, match="found list"):
        tourwright.draw([[0, 0]], tmp_path / "list.svg")


def test_a_saved_result_is_drawn_without_solving(tmp_path):
    instance, result = saved(tmp_path, king("3x4", missing=1)), tmp_path / "result.json"
    result.write_text(run("solve", instance, "--json").stdout)
    for command in ("show", "check"):
        assert (
            run(command, instance, result, "--picture", tmp_path / f"{command}.svg").returncode == 0
        )
        assert "11" in texts((tmp_path / f"{command}.svg").read_text())
    assert run("show", "odd-king-7x9", result).returncode == 2


def test_the_figures_of_each_step(tmp_path):
    instance = saved(tmp_path, king("11x12"))
    figures = json.loads(run("solve", instance, "--steps", "--json").stdout)["facts"]["arrivals"]
    assert (figures["T"][0], figures["T"][-1], sum(figures["dF"])) == (4, 6 - 11 - 12, 10 * 11)
    assert (
        run("solve", instance, "--steps").stdout.count("rapidly filling")
        == sum(figures["rapid"])
        > 0
    )


@pytest.mark.parametrize("output", ["no/such/folder.svg", "picture.gif", "."])
def test_a_bad_output_is_refused_before_the_solve(tmp_path, output):
    done = run(
        "solve",
        saved(tmp_path, king("11x11")),
        "--model",
        "steps",
        "--picture",
        output,
        cwd=tmp_path,
    )
    assert (done.returncode, done.stdout) == (2, "")


def test_a_path_that_is_shortest_only_among_patterns_says_so():
    free = {"problem": "path", "board": "8^4", "piece": "s-bishop"}
    free |= {"start": [0, 0, 0, 0], "end": [1, 1, 0, 0]}
    assert "1 move, proved the fewest" in str(solve_here(free))
    result = solve_here(free | {"lengths": [[4, 2, 1], [4, 1, 3], [1, 2, 4], [3, 1, 4]]})
    for words in (str(result), result._repr_svg_()):
        assert "3 moves, the fewest among the allowed patterns" in words
        assert "[4, 2, 1]" in words and "4 patterns of lengths" in words
        assert "proved the fewest" not in words


@pytest.mark.parametrize("board", ["4x6", "3x3x3"])
def test_boards_that_wrap_differently_have_different_titles(board):
    wraps = list(product((False, True), repeat=board.count("x") + 1))
    problems = [tourwright.load(knight(board, wrap=list(wrap))) for wrap in wraps]
    assert len({unsolved_text(problem).splitlines()[0] for problem in problems}) == len(wraps)


@pytest.mark.parametrize("problem", ["tour", "distances"])
def test_a_search_says_how_its_boards_wrap(problem):
    for wrap, words in ((True, "as a torus"), ([False, True], "left to right")):
        instance = {"problem": problem, "piece": "king", "wrap": wrap}
        assert f"wrapped {words}" in str(tourwright.search([3], [3], instance=instance, jobs=1))


def test_pictures_do_not_depend_on_the_users_matplotlib_settings(tmp_path):
    from matplotlib import rcParams, style

    result, survey = solve_here(knight("3x4")), tourwright.search([3], [3], jobs=1)
    comparison = tourwright.compare(knight("3x4"), "order")
    subjects = {"a.png": result, "b.pdf": result, "c.png": survey, "d.png": comparison}

    def pictures():
        for name, subject in subjects.items():
            tourwright.draw(subject, tmp_path / name)
        return [(tmp_path / name).read_bytes() for name in subjects]

    plain = pictures()
    with style.context(["dark_background", {"font.size": 30, "lines.marker": "x"}]):
        assert pictures() == plain
        assert rcParams["font.size"] == 30
