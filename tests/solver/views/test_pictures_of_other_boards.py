import io
import math
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import solve_here

import tourwright
from tourwright.solver.formats.results.record import Unsolved
from tourwright.solver.views import heat_map
from tourwright.solver.views.instructions import instructions
from tourwright.solver.views.pictures import writers
from tourwright.solver.views.pictures.boards import grid_for
from tourwright.solver.views.pictures.booklet_pages import booklet_pdf
from tourwright.solver.views.pictures.composing import scene_of
from tourwright.solver.views.pictures.replay import replay_data
from tourwright.solver.views.pictures.scene import BLACK, Caption, Line, Polygon
from tourwright.solver.views.unsolved import unsolved_text

MOBIUS, KLEIN = [False, "twisted"], [True, "twisted"]
ARCS = {"arcs": [[1, 2], [2, 1], [2, 3]], "positions": {1: [0, 0], 2: [1, 0], 3: [1, 2]}}


def tour(board, piece="wazir", **rules):
    return {"problem": "tour", "board": board, **({"piece": piece} if piece else {}), **rules}


def sheet(instance):
    return scene_of(Unsolved.of(tourwright.load(instance)), "One line")


def grid_of(instance):
    board = tourwright.load(instance).board
    return grid_for(board)(board, 30, 44)


def drawn(scene, kind):
    return [shape for shape in scene.background if isinstance(shape, kind)]


def middle(shape):
    return pytest.approx(np.mean(shape.points, axis=0).tolist(), abs=0.02)


def test_a_clue_is_a_regular_hexagon_with_its_point_up_and_its_number_inside():
    scene = sheet(tour({"hexagon": 2}, clues={5: "b3"}))
    clue, radius = drawn(scene, Polygon)[0], 36 / math.sqrt(3)
    x, y = 30 + 36, 44 + radius
    turns = np.radians(range(0, 360, 60))
    wanted = np.column_stack([x + radius * np.sin(turns), y - radius * np.cos(turns)])
    assert np.array(clue.points) == pytest.approx(wanted, abs=0.01)
    (five,) = (shape for shape in scene.background if getattr(shape, "text", "") == "5")
    assert [five.x, five.y] == middle(clue)
    polygon = ElementTree.fromstring(writers.svg(scene)).find("{*}polygon")
    assert polygon.get("points").startswith("66,44 84,54.39 84,75.17 66,85.56 ")
    assert "(48,75.17) -- (48,54.39) -- cycle;" in writers.tikz(scene)


@pytest.mark.parametrize(
    ("instance", "across", "sides", "holes"),
    [
        (tour({"hexagon": 3}), 5, 30, set()),
        (tour({"triangle": 4}), 4, 24, set()),
        (tour({"hexagon": 3}, holes=["c3", "a3"]), 4.5, 30, {(2, 2)}),
        (tour("2x3", grid="hex", holes=["a2"]), 3, 16, set()),
    ],
    ids=str,
)
def test_the_border_follows_the_cells_and_leaves_no_margin(instance, across, sides, holes):
    grid = grid_of(instance)
    lines = [shape for shape in grid.frame() if isinstance(shape, Line)]
    (border,) = (line.points for line in lines if line.ink == BLACK)
    assert (len(border), border[0], grid.holes) == (sides + 1, border[-1], holes)
    lengths = [math.dist(*side) for side in pairwise(border)]
    assert lengths == pytest.approx([36 / math.sqrt(3)] * sides, abs=0.02)
    assert np.min(border, axis=0).tolist() == [30, 44]
    assert np.max(border, axis=0)[0] == grid.right == 30 + 36 * across


def test_only_the_joined_edges_of_a_rhombus_are_dashed():
    grid = grid_of(tour("3x4", grid="hex", wrap=[False, True]))
    lines = [shape for shape in grid.frame() if isinstance(shape, Line) and shape.ink == BLACK]
    sides = [line.dashed for line in lines for _ in line.points[1:]]
    assert (sides.count(True), sides.count(False)) == (2 * 5, 2 * 8)


def test_a_cell_is_in_line_with_its_rank_and_its_file():
    grid = grid_of(tour({"hexagon": 3}))
    labels = {shape.text: shape for shape in grid.frame() if isinstance(shape, Caption)}
    for cell in np.argwhere(grid.board.mask()).tolist():
        (x, y), (file, rank) = grid.at(cell), map(labels.get, grid.board.name_of(cell))
        assert rank.y == y and rank.x < x
        assert math.degrees(math.atan2(file.y - y, file.x - x)) == pytest.approx(60, abs=0.1)


def test_links_and_walls_lie_on_the_shared_border():
    instance = tour(
        "3x3",
        grid="hex",
        wrap=[False, True],
        required_moves=[["b2", "b1"], ["a3", "c3"]],
        forbidden_moves=[["b2", "c3"]],
    )
    scene, at = sheet(instance), grid_of(instance).at
    links = drawn(scene, Polygon)[:3]
    assert [list(at(place)) for place in [(0, -0.5), (0, 2.5), (1.5, 1)]] == [*map(middle, links)]
    wall = next(line for line in drawn(scene, Line) if line.width == 4)
    corners = [at((1 / 3, 4 / 3)), at((2 / 3, 5 / 3))]
    assert np.array(sorted(wall.points)) == pytest.approx(np.array(corners), abs=0.02)


@pytest.mark.parametrize(
    ("wrap", "origin", "move", "stretches"),
    [
        (MOBIUS, (0, 4), (0, 1), [[(0, 4), (0, 4.5)], [(3, -0.5), (3, 0)]]),
        (MOBIUS, (0, 0), (1, -2), [[(0, 0), (0.25, -0.5)], [(2.75, 4.5), (2, 3)]]),
        (["twisted", False], (3, 0), (2, 1), [[(3, 0), (3.5, 0.25)], [(-0.5, 3.75), (1, 3)]]),
        (
            KLEIN,
            (1, 4),
            (3, 3),
            [[(1, 4), (1.5, 4.5)], [(1.5, -0.5), (-0.5, 1.5)], [(3.5, 1.5), (3, 2)]],
        ),
    ],
)
def test_a_move_over_a_twisted_edge_enters_in_the_mirrored_row(wrap, origin, move, stretches):
    grid = grid_of(tour("4x5", wrap=wrap))
    lines = grid.leg(np.array(origin), np.array(move))
    assert [line.points for line in lines] == [list(map(grid.at, ends)) for ends in stretches]


@pytest.mark.parametrize("wrap", [MOBIUS, KLEIN, ["twisted", "twisted"]], ids=str)
@pytest.mark.parametrize("piece", ["knight", "queen"])
def test_each_leg_on_a_twisted_board_joins_its_two_squares(wrap, piece):
    scene = scene_of(solve_here(tour("4x5", piece, wrap=wrap)))
    assert any(len(leg) > 1 for leg in scene.legs)
    ends = [(leg[0].points[0], leg[-1].points[-1]) for leg in scene.legs]
    assert ends == list(pairwise(scene.spots))


@pytest.mark.parametrize(
    ("wrap", "headings"),
    [(True, []), (MOBIUS, [(0, -1), (0, 1)]), (KLEIN, [(1, 0), (1, 0), (0, -1), (0, 1)])],
)
def test_the_arrows_of_twisted_edges_are_opposed(wrap, headings):
    heads = [np.array(head.points) for head in drawn(sheet(tour("4x5", wrap=wrap)), Polygon)]
    assert [tuple(np.sign((head[0] - head[1:].mean(0)).round())) for head in heads] == headings


def test_each_arc_has_a_line_and_a_head_of_its_own_between_the_given_positions():
    scene = scene_of(solve_here(tour(ARCS, None)))
    one, two, three = (complex(*spot) for spot in scene.spots)
    assert (two - one).imag == 0 < (two - one).real and three - two == -2j * (two - one)
    there, back, up = (line.points for line in drawn(scene, Line))
    assert back[0][1] == back[1][1] < one.imag < there[0][1] == there[1][1]
    assert up == scene.spots[1:] and [leg[0].points for leg in scene.legs] == [there, up]
    for head, (origin, target) in zip(drawn(scene, Polygon), (there, back, up), strict=True):
        tip, *barbs = (math.dist(point, target) for point in head.points)
        assert 0.36 * scene.cell < tip < min(barbs) < math.dist(origin, target) / 2


@pytest.mark.parametrize(
    ("instance", "words"),
    [
        (tour({"hexagon": 2}), "Number the cells from 1 to 7, each touching the one before."),
        (tour({"hexagon": 2}, "king"), "each a king's move from"),
        (tour({"hexagon": 2}, required_moves=[["b2", "b1"]]), "Cross each link"),
        (tour("3x4", wrap=KLEIN), "bottom edges are joined. The left and right edges are joined w"),
        (tour("3x4", wrap=MOBIUS, start="a1", end="b1") | {"problem": "path"}, "with a twist"),
        (tour(ARCS, None, closed=True), "An arrow leads from the last to the first."),
    ],
)
def test_a_sheet_speaks_in_the_words_of_its_board(instance, words):
    problem = tourwright.load(instance)
    assert words in instructions(problem) and words in " ".join(unsolved_text(problem).split())


def test_two_rikudos_share_a_page_of_a_booklet():
    pypdf = pytest.importorskip("pypdf")
    rules = {"holes": ["e5"], "clues": {1: "a1"}, "required_moves": [["a1", "b1"]], "end": "i9"}
    content = booklet_pdf([solve_here(tour({"hexagon": 5}, **rules))] * 2)
    puzzles, _ = pypdf.PdfReader(io.BytesIO(content)).pages
    assert "2. A hexagon of side 5" in puzzles.extract_text()


def test_a_replay_lights_hexagons_and_counts_no_neighbours_along_arcs():
    hexagons = replay_data(solve_here(tour({"triangle": 2})))
    assert (len(hexagons["corners"]), hexagons["figures"]) == (6, {"dN": [0, 1, 2]})
    assert replay_data(solve_here(tour(ARCS, None)))["figures"] == {}


def test_a_map_of_distances_has_a_hexagon_for_each_cell():
    instance = tour({"triangle": 3}, start="a1") | {"problem": "distances"}
    at, cells = grid_of(instance).at, [(0, 2), (1, 1), (1, 2), (2, 1), (2, 2)]
    tiles = drawn(scene_of(solve_here(instance), "One line"), Polygon)
    assert [list(at(cell)) for cell in cells] == list(map(middle, tiles))


def test_a_map_of_each_start_has_the_shape_of_the_board():
    findings = tourwright.search(instance=tour({"hexagon": 2}), each="start", jobs=1)
    (axes,) = heat_map._heat_map(findings).axes
    assert [len(path.vertices) - 1 for path in axes.collections[0].get_paths()] == [6] * 7
    (x, y), *_ = spots = [text.get_position() for text in axes.texts if text.get_text() == "+"]
    assert len(spots) == 7 and spots[2] == pytest.approx((x - 18, y + 31.18), abs=0.02)


def test_a_large_hexagon_keeps_its_shape():
    (frame,) = drawn(sheet(tour({"hexagon": 70})), Line)
    assert [math.dist(*side) for side in pairwise(frame.points)] == pytest.approx([218.4] * 6, 0.01)
