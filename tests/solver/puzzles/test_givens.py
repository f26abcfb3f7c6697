import random
from dataclasses import replace
from itertools import pairwise

import brute
import numpy as np
import pytest
from helpers import batches, count_here, knight, run
from test_puzzles import generate_here, hidato, numbrix, random_tour

import tourwright
from tourwright.solver.checker.judge import is_valid
from tourwright.solver.formats.instances.instance import from_text
from tourwright.solver.puzzles.difficulty import LEVELS, Difficulty
from tourwright.solver.puzzles.explaining import next_number
from tourwright.solver.puzzles.grading import is_of_lines, level_of
from tourwright.solver.puzzles.lines import LineDrawing
from tourwright.solver.puzzles.pencil import members
from tourwright.solver.puzzles.uniqueness import is_a_loop


def lines_of(route, closed):
    return frozenset(map(frozenset, pairwise([*route, *route[:closed]])))


@pytest.mark.parametrize("batch", batches(1, 40))
def test_any_kinds_of_given_leave_one_tour(batch):
    for seed in range(30 * batch, 30 * batch + 30):
        chance = random.Random(seed)
        if not (routes := brute.tours(instance := random_tour(chance))):
            continue
        kinds = chance.sample(["clues", "waypoints", "walls", "moves"], chance.randint(1, 2))
        level, ends = chance.choice([None, *Difficulty]), chance.random() < 0.3
        puzzle = generate_here(instance, level, seed, givens=kinds, ends=ends)
        tour = puzzle.problem
        kept = [route for route in routes if is_valid(tour, np.array(route))]
        assert tuple(map(tuple, puzzle.solution.squares)) in kept, seed
        assert len(kept) == 1 or (tour.closed and not tour.pins), seed
        assert len({lines_of(route, tour.closed) for route in kept}) == 1, seed
        assert from_text(str(puzzle)) == tour, seed


@pytest.mark.parametrize("batch", batches(1, 20))
def test_no_deduction_draws_a_line_that_a_tour_lacks(batch):
    for seed in range(15 * batch, 15 * batch + 15):
        chance = random.Random(seed)
        blank = chance.choice([numbrix([4, 4]), hidato([2, 4]), numbrix([3, 4])])
        closed = chance.random() < 0.4
        routes = brute.tours(blank := blank | {"closed": closed})
        route = chance.choice(routes)
        rules = {"required_moves": chance.sample(list(pairwise(route)), chance.randint(0, 3))}
        if not closed or chance.random() < 0.5:
            waypoints = sorted(chance.sample(route, chance.randint(0, 4)), key=route.index)
            rules |= {"start": route[0], "end": route[-1], "waypoints": waypoints}
        tour = tourwright.load(blank | rules)
        kept = [r for r in routes if is_valid(tour, np.array(r))]
        for level in LEVELS:
            drawing = LineDrawing(tour)
            list(drawing.deducing(level))
            squares = list(map(tuple, drawing.graph.squares.tolist()))
            drawn, still_open = (
                {
                    frozenset((squares[a], squares[b]))
                    for a, to in enumerate(of)
                    for b in members(to)
                }
                for of in (drawing.drawn, drawing.open)
            )
            for other in kept:
                lines = lines_of(other, closed and not tour.pins)
                assert drawn <= lines <= drawn | still_open, seed
        steps = chance.sample(range(len(route)), 3)
        filled = replace(tour, clues={step + 1: route[step] for step in steps})
        if found := next(filter(None, next_number(filled, by_lines=True)), None):
            left = [r for r in kept if all(r[step] == route[step] for step in steps)]
            assert {r[found.step - 1] for r in left} == {found.square}, seed


@pytest.mark.parametrize("level", LEVELS)
def test_a_grand_tour_needs_each_of_its_moves(level):
    tour = generate_here(numbrix("8x8", closed=True), level, givens="moves").problem
    assert tour.rules == ["closed", "required_moves"] and is_a_loop(tour)
    assert level_of(tour) == level and count_here(tour, undirected=True) == 1
    for spare in tour.required_moves:
        fewer = replace(tour, required_moves=set(tour.required_moves) - {spare})
        assert level_of(fewer) not in LEVELS[: LEVELS.index(level) + 1]


def test_a_minimal_zip_needs_each_wall_and_inner_waypoint():
    tour = generate_here(numbrix("5x5"), "minimal", 3, givens="waypoints,walls").problem
    assert (tour.start, tour.end) == (tour.waypoints[0], tour.waypoints[-1])
    assert is_of_lines(tour) and tour.forbidden_moves and count_here(tour) == 1
    for key, spares in (("waypoints", tour.waypoints[1:-1]), ("forbidden_moves", None)):
        for spare in spares or tour.forbidden_moves:
            rest = [other for other in getattr(tour, key) if other != spare]
            assert count_here(replace(tour, **{key: rest})) > 1


@pytest.mark.parametrize(
    ("board", "pattern", "image"),
    [
        ("5x6", "half-turn", lambda r, c: (4 - r, 5 - c)),
        ("5x5", "quarter-turn", lambda r, c: (c, 4 - r)),
        ("5x6", "mirror", lambda r, c: (r, 5 - c)),
        ("5x6", "two-mirrors", lambda r, c: (4 - r, c)),
        ({"hexagon": 3}, "sixth-turn", lambda r, c: (r + c - 2, 4 - r)),
        ({"hexagon": 3}, "mirror", lambda r, c: (r, 6 - r - c)),
    ],
)
def test_clues_lie_in_a_pattern_with_both_ends(board, pattern, image):
    puzzle = generate_here(numbrix(board, clues={5: [2, 2]}), ends=True, pattern=pattern)
    clues = dict(puzzle.problem.clues)
    assert {1, puzzle.problem.longest} <= clues.keys() and count_here(puzzle) == 1
    assert {image(*at) for at in clues.values()} == set(clues.values())


@pytest.mark.parametrize(
    ("instance", "options", "cause"),
    [
        (hidato("4x5"), {"pattern": "quarter-turn"}, "the 4x5 board has no such symmetry"),
        (hidato("4x4", holes=["a1"]), {"pattern": "mirror"}, "with its holes"),
        (hidato("4x4", missing=1), {"pattern": "mirror"}, "misses no square"),
        (hidato("4x4"), {"pattern": "spiral"}, "one of half-turn"),
        (hidato("4x4"), {"pattern": "mirror", "givens": "walls"}, "clues or waypoints"),
        ("petersen", {"pattern": "mirror"}, "two dimensions"),
        (hidato("4x4"), {"givens": "ends"}, "among clues, waypoints, walls, moves"),
    ],
)
def test_a_design_that_cannot_be_met_is_refused(instance, options, cause):
    with pytest.raises(tourwright.InputError, match=cause):
        tourwright.generate(instance, **options)


def test_no_two_puzzles_of_a_set_share_a_solution():
    assert len(tourwright.generate_many(knight("3x4"), 5)) == 3  # it has no more, up to symmetry


def test_solutions_differ_by_more_than_a_turn_that_the_rules_do_not_keep():
    loop = {"problem": "tour", "board": "3x4", "piece": "wazir", "closed": True, "start": "a1"}
    assert len(tourwright.generate_many(loop, 2)) == 1  # its two loops are mirror images


@pytest.mark.slow
def test_a_graded_booklet_is_one_command(tmp_path):
    pypdf = pytest.importorskip("pypdf")
    words = "--board 5x5 --piece king --difficulty easy,medium --count 2 --booklet b.pdf -o p.yaml"
    assert run("generate", *words.split(), cwd=tmp_path).returncode == 0
    files = sorted(tmp_path.glob("p-*.yaml"))
    assert [level_of(tourwright.load(f)) for f in files] == ["easy", "easy", "medium", "medium"]
    assert len({str(tourwright.solve(file).squares) for file in files}) == 4
    assert "medium" in "".join(p.extract_text() for p in pypdf.PdfReader(tmp_path / "b.pdf").pages)
