import json
import random
import re
from itertools import combinations

import brute
import jsonschema
import numpy as np
import pytest
import random_boards
from helpers import HOSTILE, ROOT, batches, count_here, king, knight, run, saved
from levels import level_of
from random_boards import as_users_write, directed, hexagonal, twisted
from random_graphs import random_graph_tour

import tourwright
from tourwright.models.core.geometries import graph_of
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.checker.judge import is_valid
from tourwright.solver.formats.instances.instance import from_text
from tourwright.solver.formats.instances.instance_text import as_yaml, keys_of
from tourwright.solver.formats.results.record import Unsolved
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.puzzles.deductions import Person
from tourwright.solver.puzzles.difficulty import LEVELS, Difficulty
from tourwright.solver.puzzles.givens import Design
from tourwright.solver.puzzles.setting import set_puzzle
from tourwright.solver.settings import Settings
from tourwright.solver.views.instructions import instructions
from tourwright.solver.views.pictures.composing import scene_of
from tourwright.solver.views.pictures.scene import Caption


def hidato(board, **rules):
    return {"problem": "tour", "board": board, "piece": "king", **rules}


def numbrix(board, **rules):
    return {"problem": "tour", "board": board, "piece": "wazir", **rules}


def generate_here(
    instance, difficulty=None, seed=0, links=0, givens="clues", ends=False, pattern=None
):
    tour, level = tourwright.load(instance), difficulty and Difficulty(difficulty)
    plan = plan_to_solve(tour, Settings())
    design = Design.of(givens, ends, pattern, links)
    return tourwright.Puzzle(set_puzzle(plan, level, LocalEngine(seed), lambda _: None, design))


def random_tour(chance):
    instance = brute.random_tour(chance)
    return {key: instance[key] for key in instance if key not in ("minimise", "maximise")}


def without(clues, step):
    return {other: square for other, square in clues.items() if other != step}


def fitting(routes, clues):
    return [r for r in routes if all(r[step - 1] == tuple(at) for step, at in clues.items())]


def number_of(instance, routes, clues):
    """As `count` has it: where nothing marks a closed tour's start, that does not matter."""
    marking = {"start", "end", "clues", "parity", "visited_neighbours"} & set(instance)
    if instance.get("closed") and not (clues or marking or len(instance.get("waypoints", "")) > 1):
        return len(routes) // len(routes[0])
    return len(fitting(routes, clues))


def is_only_tour(instance, clues, puzzle):
    """Whether these clues, in place of the instance's, leave just the puzzle's solution."""
    routes = brute.tours(instance := {**instance, "clues": clues})
    return number_of(instance, routes, clues) == 1 and len(routes[0]) == len(
        puzzle.solution.squares
    )


def test_a_puzzle_with_clues_to_spare_is_not_called_minimal():
    minimal = generate_here(knight("3x4"), "minimal", 0)
    again = generate_here(minimal, "minimal", 0)
    assert (again.difficulty, again.reason, again.problem) == ("minimal", None, minimal.problem)
    full = knight("3x4", clues=dict(enumerate(minimal.solution.squares, 1)))
    puzzle = generate_here(full, "minimal", 0)
    assert puzzle.difficulty == "easy" and "Note: it is not minimal" in str(puzzle)


@pytest.mark.parametrize("batch", batches(1, 60))
def test_a_puzzle_has_one_tour_and_a_minimal_one_needs_each_clue(batch):
    for seed in range(30 * batch, 30 * batch + 30):
        chance = random.Random(seed)
        instance, difficulty = random_tour(chance), chance.choice([None, *Difficulty])
        if not (routes := brute.tours(instance)):
            with pytest.raises(tourwright.InputError, match="infeasible"):
                generate_here(instance, difficulty, seed)
            continue
        for asked in {difficulty, "minimal"}:
            puzzle, given = generate_here(instance, asked, seed), instance.get("clues", {})
            clues = puzzle["clues"]
            assert given.items() <= clues.items(), seed
            assert puzzle.problem == tourwright.load({**instance, "clues": clues}), seed
            assert number_of(instance, routes, clues) == 1, seed
            assert tuple(map(tuple, puzzle.solution.squares)) in fitting(routes, clues), seed
            if asked == "minimal":
                spare = [s for s in given if is_only_tour(instance, without(clues, s), puzzle)]
                assert bool(spare) == bool(puzzle.reason), seed
                assert (puzzle.difficulty == asked) == (clues != given or not spare), seed
            elif asked:
                assert (puzzle.difficulty == asked) != bool(puzzle.reason), seed
            if asked == "minimal" or (asked is None and number_of(instance, routes, {}) == 1):
                for step in clues.keys() - given.keys():
                    assert number_of(instance, routes, without(clues, step)) > 1, seed


@pytest.mark.parametrize("kind", [hexagonal, twisted, directed])
@pytest.mark.parametrize("batch", batches(1, 15))
def test_a_puzzle_with_links_has_one_tour_on_any_board(kind, batch):
    for seed in range(12 * batch, 12 * batch + 12):
        chance = random.Random(seed)
        instance = random_boards.random_tour(chance, kind)
        instance.pop("symmetry", None)
        if routes := brute.tours(instance):
            level, links = chance.choice(list(Difficulty)), chance.randrange(4)
            tour = generate_here(as_users_write(instance), level, seed, links).problem
            kept = [route for route in routes if is_valid(tour, np.array(route))]
            assert number_of(instance, kept, dict(tour.clues)) == 1, (seed, instance)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "minimal"])
def test_a_rikudo_of_each_level_has_its_links(level):
    puzzle = generate_here(numbrix({"hexagon": 5}), level, 1, links=12)
    assert puzzle.difficulty == level and len(puzzle["required_moves"]) == 12
    unlinked = {key: puzzle[key] for key in puzzle if key != "required_moves"}
    assert tourwright.count(unlinked, limit=2).facts["count"] == 2


@pytest.mark.parametrize("batch", batches(1, 20))
def test_no_deduction_rubs_out_a_tour(batch):
    for seed in range(150 * batch, 150 * batch + 150):
        chance = random.Random(seed)
        instance = random_tour(chance)
        if not (routes := brute.tours(instance)):
            continue
        tour, route = tourwright.load(instance), chance.choice(routes)
        tour = tour.missing_exactly(tour.board.size - len(route))
        number, person = graph_of(tour.board, tour.piece).number, Person(tour)
        steps = chance.sample(range(len(route)), chance.randint(0, len(route) // 2))
        left = fitting(routes, {step + 1: route[step] for step in steps})
        needed = [sum({1 << number(at) for at in squares}) for squares in zip(*left, strict=True)]
        for level in LEVELS:
            *_, (_, marks) = person.stages(level, {step: number(route[step]) for step in steps})
            assert all(need & ~kept == 0 for need, kept in zip(needed, marks, strict=True)), seed


@pytest.mark.parametrize("batch", batches(1, 8))
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_level_is_solved_by_its_deductions_and_not_by_those_below(level, batch):
    for instance in (
        hidato([5, 5]),
        hidato([4, 5], missing=2, start=[0, 0]),
        numbrix([6, 6], closed=True, forbidden_moves=[{"from": [2, 2], "to": [2, 3]}]),
        knight([5, 6], holes=[[0, 0], [0, 1]]),
    ):
        puzzle = generate_here(instance, level, batch)
        assert (puzzle.difficulty, puzzle.reason, level_of(puzzle)) == (level, None, level)
        assert count_here(puzzle) == 1
        spare = random.Random(batch).choice(list(puzzle["clues"]))
        fewer = {**puzzle, "clues": without(puzzle["clues"], spare)}
        assert level_of(fewer) not in LEVELS[: LEVELS.index(level) + 1]


@pytest.mark.parametrize(
    "rule",
    [
        {"parity": "odd", "missing": 3},
        pytest.param({"visited_neighbours": [1, 2], "missing": 6}, marks=pytest.mark.slow),
        {"waypoints": ["a1", "d4", "a4", "c2", "d1"]},
        {"required_moves": [["a1", "b2"], ["c3", "c4"], ["d2", "c1"]]},
    ],
    ids=str,
)
def test_the_deductions_use_the_rules(rule):
    plain = hidato([4, 4], missing=rule.get("missing", 0))
    puzzles = [generate_here(plain | rule, "medium", seed) for seed in range(3)]
    assert all(puzzle.difficulty == level_of(puzzle) == "medium" for puzzle in puzzles)
    assert any(level_of(plain | {"clues": p["clues"]}) in ("hard", None) for p in puzzles)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(
    "rule",
    [
        {"parity": "odd", "missing": 4},
        {"parity": "even", "missing": 9},
        {"visited_neighbours": [1, 2, 3], "missing": 2},
        {"waypoints": ["a1", "d4", "a4", "c2", "e1"]},
        {"waypoints": ["a1", "d4", "a4"], "closed": True, "missing": 1},
        {"required_moves": [["a1", "b2"], {"from": "c3", "to": "c4"}, ["d2", "c1"]]},
        {"uncrossed": True},
    ],
    ids=str,
)
def test_a_level_under_a_rule_is_what_the_manual_says(rule, level):
    for seed in range(3):
        puzzle = generate_here(hidato([4, 5], **rule), level, seed)
        assert level_of(puzzle) == puzzle.difficulty and count_here(puzzle) == 1
        for spare in puzzle["clues"] if puzzle.difficulty == level else ():
            fewer = {**puzzle, "clues": without(puzzle["clues"], spare)}
            assert level_of(fewer) not in LEVELS[: LEVELS.index(level) + 1]


@pytest.mark.parametrize(
    "instance",
    [
        hidato("5x5", waypoints=["a1", "e5", "c3", "a5", "e1", "b2"]),
        pytest.param(king("7x7", missing=1), marks=pytest.mark.slow),
        pytest.param(king("9x13"), marks=pytest.mark.slow),  # `solve` gives a stored tour
    ],
    ids=str,
)
def test_under_a_rule_seeds_give_more_than_reflections(instance):
    tours = [generate_here(instance, "easy", seed).solution.square_array for seed in range(4)]
    middle = (np.array(tourwright.load(instance).board.sides) - 1) / 2
    assert (
        len({np.sort(abs(squares - middle)).tobytes() for squares in tours}) >= 3
    )  # two may agree


@pytest.mark.parametrize(
    "instance", [hidato("6x6"), numbrix("6x6", start="a1", end="f1"), "knight-holes"], ids=str
)
def test_a_seed_repeats_and_others_differ(instance):
    puzzles = [generate_here(instance, seed=seed) for seed in (0, 1, 2, 3)]
    assert str(generate_here(instance, seed=3)) == str(puzzles[3])
    for a, b in combinations(puzzles, 2):
        shared = (a.solution.square_array == b.solution.square_array).all(axis=1)
        assert shared.mean() < 0.5


@pytest.mark.slow
def test_a_large_board_keeps_its_stored_tour():
    puzzle = generate_here(instance := king("15x17"), "easy", seed=1)
    stored, middle = tourwright.solve(instance).square_array, (7, 8)
    assert (abs(puzzle.solution.square_array - middle) == abs(stored - middle)).all()


def test_a_puzzle_stays_as_it_is_unless_it_must_be_easier():
    assert generate_here("numbrix").problem == tourwright.load("numbrix")
    easier = generate_here("hidato", "easy")
    assert set(easier.problem.clues) > set(tourwright.load("hidato").clues)


def test_a_level_that_cannot_be_met_is_said(tmp_path):
    done = run("generate", saved(tmp_path, numbrix("1x3")), "--difficulty", "hard")
    assert done.returncode == 0 and "no hard puzzle was found" in done.stderr
    assert "no hard puzzle" in done.stdout and count_here(from_text(done.stdout)) == 1
    assert "medium with no clue added" in generate_here("hidato", "hard").reason


def test_an_instance_is_read_back_as_it_was_written():
    words = {"problem": "tour", "board": {"edges": [["no", "1"], ["1", "é “日”"], [7, "no"]]}}
    instances = [words, *tourwright.examples(), hidato("3x30", clues={1: [0, 0]}, end=[1, 29])]
    instances += [hidato("2x2", name=name) for name in (HOSTILE, "“a” – b", "1:30", "a\n```\nb")]
    for seed in range(60):
        makers = (brute.random_tour, brute.random_path, random_graph_tour)
        instance = makers[seed % 3](random.Random(seed))
        instances.append({key: instance[key] for key in instance if key != "clues"})
    for problem in map(tourwright.load, instances):
        assert from_text(as_yaml(problem)) == problem
        assert from_text(json.dumps(keys_of(problem))) == problem


def test_the_command_prints_writes_and_draws(tmp_path):
    instance = saved(tmp_path, hidato("4x5", holes=["a4"], name=HOSTILE))
    words = ("--seed", 5, "--difficulty", "minimal", "-o", "p.yaml", "--picture", "p.svg")
    printed = json.loads(run("generate", instance, "--json", *words, cwd=tmp_path).stdout)
    jsonschema.validate(printed, json.loads((ROOT / "docs/instance.schema.json").read_text()))
    assert (printed["board"], printed["piece"], printed["name"]) == ([4, 5], "king", HOSTILE)
    puzzle = tourwright.generate(instance, difficulty="minimal", seed=5)
    assert tourwright.load(tmp_path / "p.yaml") == tourwright.load(printed) == puzzle.problem
    bold = re.findall(r'bold">(\d+)<', (tmp_path / "p.svg").read_text("utf-8"))
    assert sorted(bold) == sorted(printed["clues"])


def test_the_unsolved_board_is_shown(tmp_path):
    shown = run("show", "hidato", "--picture", tmp_path / "sheet.svg").stdout
    assert "9 | 21  .  .  . 25 26 27  .  ." in shown and "from 1 to 81" in shown
    assert ">21<" in (sheet := (tmp_path / "sheet.svg").read_text()) and ">22<" not in sheet
    assert "unknown" not in shown + sheet


def test_a_sheet_says_how_long_the_longest_tour_is(tmp_path):
    puzzle = generate_here(knight("3x3", missing="fewest"))
    tourwright.draw(puzzle, tmp_path / "sheet.svg")
    assert puzzle["missing"] == "fewest" and "from 1 to 8," in (tmp_path / "sheet.svg").read_text()


def test_a_sheet_says_which_edges_are_joined():
    words = instructions(tourwright.load(numbrix("3x4", wrap=[False, True])))
    assert "left and right edges are joined" in words and "top" not in words


def test_among_clues_a_waypoint_leaves_room_for_its_step():
    def label_of_the_waypoint(**rules):
        sheet = Unsolved.of(tourwright.load(numbrix("3x3", waypoints=["b2"], **rules)))
        labels = (
            shape for shape in scene_of(sheet, "Title").background if isinstance(shape, Caption)
        )
        return next(label for label in labels if label.text == "1" and label.bold)

    alone, among_clues = label_of_the_waypoint(), label_of_the_waypoint(clues={3: "a1"})
    assert among_clues.x < alone.x and among_clues.y < alone.y


def test_the_answers_headings_have_one_size(tmp_path):
    pypdf, sizes = pytest.importorskip("pypdf"), []

    def note(text, _matrix, _text_matrix, _font, size):
        if "Answer " in text:
            sizes.append(size)

    tourwright.booklet(["zip", "grand-tour"], tmp_path / "b.pdf")
    pypdf.PdfReader(tmp_path / "b.pdf").pages[-1].extract_text(visitor_text=note)
    assert len(sizes) == 2 and sizes[0] == sizes[1]


def test_a_booklet_has_the_answers_at_the_back(tmp_path):
    pypdf = pytest.importorskip("pypdf")
    instance = saved(tmp_path, hidato("9x9", name=(name := r"$x^2$ \b (é) <i>")))
    words = ("--count", 3, "--booklet", "b.pdf", "-o", "p.yaml")
    assert run("generate", instance, *words, cwd=tmp_path).returncode == 0
    pages = [page.extract_text() for page in pypdf.PdfReader(tmp_path / "b.pdf").pages]
    assert [page.count(name) for page in pages] == [2, 1, 0]
    assert re.findall(r"Answer \d", "".join(pages)) == re.findall(r"Answer \d", pages[-1])
    assert "Answer 3" in pages[-1]
    assert len({tourwright.load(tmp_path / f"p-{n}.yaml") for n in (1, 2, 3)}) == 3


@pytest.mark.slow
def test_a_booklet_gives_the_level_of_a_file(tmp_path):
    pypdf = pytest.importorskip("pypdf")
    files = [tmp_path / f"{number}.yaml" for number in range(len(LEVELS))]
    for file, level in zip(files, LEVELS, strict=True):
        file.write_text(str(generate_here(hidato("5x5"), level)))
    tourwright.booklet(files, tmp_path / "b.pdf")
    text = "".join(page.extract_text() for page in pypdf.PdfReader(tmp_path / "b.pdf").pages)
    assert re.findall(r"Hidato \((\w+)\)", text) == ["easy", "medium", "hard"]


def test_an_instance_is_not_written_under_the_name_of_a_picture(tmp_path):
    done = run("generate", "numbrix", "-o", "sheet.PDF", cwd=tmp_path)
    assert done.returncode == 2 and "--picture" in done.stderr and not list(tmp_path.iterdir())


def test_a_booklet_says_which_puzzles_share_a_solution(tmp_path):
    grids = ["1 2 3\n. . .\n7 . 9", "1 2 3\n8 9 .\n. . .", "1 . 7\n2 . .\n3 . 9"]
    for name, grid in zip("abc", grids, strict=True):
        keys = {"problem": "tour", "piece": "wazir", "board": grid}
        (tmp_path / name).write_text(json.dumps(keys))
    done = run("booklet", "a", "b", "c", "-o", "b.pdf", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "c has the same solution as a\n")


def test_a_booklet_takes_only_puzzles(tmp_path):
    for instance, cause in ((hidato("3x3"), "more than one"), (knight("3x3"), "no tour")):
        with pytest.raises(tourwright.InputError, match=f"puzzle 2: it has {cause}"):
            tourwright.booklet(["grand-tour", instance], tmp_path / "b.pdf")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("instance", "options", "cause"),
    [
        ("bishop-maze", {}, "only a tour"),
        (knight("3x3"), {}, "infeasible"),
        (hidato("60x60"), {}, "2,500 squares"),
        ("hidato", {"difficulty": "evil"}, "one of easy, medium, hard, minimal"),
    ],
)
def test_refusals(instance, options, cause):
    with pytest.raises(tourwright.InputError, match=cause):
        tourwright.generate(instance, **options)


def test_no_puzzle_in_time_is_an_error():
    with pytest.raises(TimeoutError, match="no puzzle was made: the time limit"):
        tourwright.generate(king("30x31"), time_limit=0.05)


def test_each_puzzle_offered_on_the_way_has_one_tour():
    tour, offered = tourwright.load(hidato("6x6")), []
    set_puzzle(plan_to_solve(tour, Settings()), Difficulty.MINIMAL, LocalEngine(), offered.append)
    assert len(offered) > 1
    assert all(
        count_here(r.problem) == 1 and r.facts.get("difficulty") != "minimal" for r in offered
    )


def test_a_large_puzzle_is_offered_before_it_is_finished():
    tour, offered = tourwright.load(numbrix("14x15")), []
    plan = plan_to_solve(tour, Settings())
    finished = set_puzzle(plan, Difficulty.EASY, LocalEngine(), offered.append)
    (draft,) = offered
    assert draft.facts["difficulty"] == "easy" and count_here(draft.problem) == 1
    assert set(finished.problem.clues) < set(draft.problem.clues)
