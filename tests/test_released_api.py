"""The released public interface. A later release may add to it, and may take nothing away."""

import csv
import inspect
import json
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from functools import reduce
from operator import attrgetter

import numpy as np
import pytest
from helpers import ROOT, king, knight, run, saved

import tourwright

FORMAT_1 = ROOT / "tests/data/format-1"
RELEASES = [
    json.loads(path.read_text()) for path in sorted(FORMAT_1.parent.glob("*/interface.json"))
]
RESULT = "status model backend squares moves reason facts stats"
REPORT = "name backend summary options applies picked why"
PATH = {"problem": "path", "board": "4x4", "piece": "knight", "start": [0, 0], "end": [0, 3]}
# Each rule in the order of `Tour.rules`: its value when absent, and a value in use.
RULES = {
    "parity": (None, "odd"),
    "closed": (False, True),
    "start": (None, (0, 0)),
    "end": (None, (1, 1)),
    "clues": ((), ((2, (0, 1)), (5, (3, 3)))),
    "symmetry": (None, "half-turn"),
    "uncrossed": (False, True),
    "rapidly_filling": (None, False),
}


def released(part):
    """Each release's file has what that release added."""
    return [pytest.param(*entry, id=entry[0]) for each in RELEASES for entry in each[part].items()]


def lacking(found, wanted):
    return set(wanted.split()) - set(found)


def read(thing, names):
    return attrgetter(*names.split())(thing)


def printed(*words, code=0, **options):
    done = run(*words, "--json", **options)
    assert done.returncode == code, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_names_and_errors():
    names = " ".join(release["names"] for release in RELEASES)
    assert not lacking(tourwright.__all__, names)
    assert all(callable(getattr(tourwright, name)) for name in names.split())
    for error in read(tourwright, "InputError LimitError OutputError InternalError"):
        assert issubclass(error, tourwright.TourwrightError)
    assert issubclass(tourwright.TourwrightError, Exception)
    assert issubclass(tourwright.InputError, ValueError)
    assert issubclass(tourwright.LimitError, tourwright.InputError)
    assert issubclass(tourwright.Interrupted, KeyboardInterrupt)
    result = tourwright.solve("bounce-10x15")
    assert tourwright.Interrupted(result).result is result


@pytest.mark.parametrize(("name", "parameters"), released("parameters"))
def test_parameters(name, parameters):
    """Those after `*` are pinned by name alone, and `=...` stands for any default."""
    function = reduce(getattr, name.split("."), tourwright)
    now = list(inspect.signature(function).parameters.values())["." in name :]
    unmatched, by_position = {parameter.name: parameter for parameter in now}, True
    for position, text in enumerate(filter(None, parameters.split(", "))):
        if text == "*":
            by_position = False
            continue
        key, _, default = text.partition("=")
        parameter = unmatched.pop(key.lstrip("*"))
        if by_position:
            kind = parameter.VAR_POSITIONAL if "*" in key else parameter.POSITIONAL_OR_KEYWORD
            assert (now.index(parameter), parameter.kind) == (position, kind), key
        else:
            assert parameter.kind in (parameter.KEYWORD_ONLY, parameter.POSITIONAL_OR_KEYWORD), key
        if default:
            assert parameter.default is not parameter.empty, key
            assert default in ("...", repr(parameter.default)), key
    for added in unmatched.values():
        gathers = added.kind in (added.VAR_POSITIONAL, added.VAR_KEYWORD)
        assert gathers or added.default is not added.empty, added.name


def assert_same(problem, *others):
    for other in (*others, pickle.loads(pickle.dumps(problem)), tourwright.load(problem)):
        assert other == problem and hash(other) == hash(problem)


def test_a_tour_without_rules():
    tour = tourwright.load(knight("3x4"))
    assert isinstance(tour, tourwright.Tour) and not isinstance(tour, tourwright.Path)
    assert read(tour, "missing is_complete rules") == (range(1), True, [])
    assert [getattr(tour, key) for key in RULES] == [absent for absent, _ in RULES.values()]
    built = tourwright.Tour(tour.board, tour.piece)
    assert_same(tour, built, replace(tour), tourwright.Tour(board=tour.board, piece=tour.piece))
    two = tourwright.load(knight("3x4", missing=2))
    assert read(two, "missing is_complete rules") == (range(2, 3), False, [])
    assert_same(two, replace(tour, missing=range(2, 3)))
    fewest = tourwright.Tour(tour.board, tour.piece, missing=range(12), fewest=True)
    assert_same(tourwright.load(knight("3x4", missing="fewest")), fewest)
    assert tourwright.solve(replace(built, start=(1, 0))).squares[0] == [1, 0]
    assert tourwright.solve(replace(built, closed=True)).status == "infeasible"
    with pytest.raises(AttributeError):
        tour.closed = True


def test_a_tour_with_rules():
    used = {key: value for key, (_, value) in RULES.items()}
    written = {**used, "start": "a4", "end": [1, 1], "clues": {5: [3, 3], 2: [0, 1]}}
    tour = tourwright.load(king("4x4", missing=1, name="all", **written))
    assert tour.rules == list(RULES) and {key: getattr(tour, key) for key in RULES} == used
    head = tour.board, tour.piece, range(1, 2)
    by_keyword = tourwright.Tour(*head, name="all", **dict(reversed(used.items())))
    assert_same(tour, by_keyword)
    assert by_keyword.rules == list(RULES)
    plain = tourwright.Tour(*head)
    # Rapid filling without a parity means nothing, and is refused.
    tour = replace(tour, rapidly_filling=None)
    alone = {key: values for key, values in RULES.items() if key != "rapidly_filling"}
    for key, (absent, value) in alone.items():
        one, rest = replace(plain, **{key: value}), replace(tour, **{key: absent})
        assert (one.rules, getattr(one, key)) == ([key], value) and one != plain
        assert rest.rules == [other for other in alone if other != key] and rest != tour
        assert getattr(rest, key) == absent
        assert_same(one, tourwright.Tour(*head, **{key: value}))
        assert_same(plain, replace(one, **{key: absent}))
        assert_same(tour, replace(rest, **{key: value}))
    assert replace(tour, start=(2, 2)).start == (2, 2)


def test_a_path():
    path = tourwright.load(PATH)
    assert isinstance(path, tourwright.Path) and not isinstance(path, tourwright.Tour)
    assert read(path, "start end moves lengths") == ((0, 0), (0, 3), None, None)
    head = {"board": path.board, "piece": path.piece, "start": (0, 0), "end": (0, 3)}
    assert_same(path, tourwright.Path(*head.values()), tourwright.Path(**head))
    exact = tourwright.load({**PATH, "moves": 7})
    assert_same(exact, replace(path, moves=7), tourwright.Path(*head.values(), 7))
    assert exact != path and len(tourwright.solve(replace(path, moves=7)).moves) == exact.moves
    rest = {"max_moves": 3, "lengths": ((2, 2),), "name": "short"}
    short = tourwright.load({**PATH, **rest, "lengths": [[2, 2]]})
    by_position = tourwright.Path(*head.values(), None, *rest.values())
    assert_same(short, by_position, tourwright.Path(**head, **rest), replace(path, **rest))
    assert short.lengths == ((2, 2),)


def test_a_board_and_its_graph():
    tour = tourwright.load(knight("2x3", piece="wazir", holes=[[0, 1]], wrap=[False, True]))
    assert read(tour.board, "sides holes wrapped_axes size") == ((2, 3), {(0, 1)}, {1}, 5)
    graph = tourwright.MoveGraph(tour.board, tour.piece)
    assert (graph.size, graph.number((1, 0))) == (5, 2)
    assert graph.squares.tolist() == [[0, 0], [0, 2], [1, 0], [1, 1], [1, 2]]
    assert graph.adjacency == [[1, 2], [0, 4], [0, 3, 4], [2, 4], [1, 2, 3]]
    arcs = [[a, b] for a, neighbours in enumerate(graph.adjacency) for b in neighbours]
    assert np.column_stack(graph.arcs).tolist() == arcs
    assert np.column_stack(graph.edges).tolist() == [[a, b] for a, b in arcs if a < b]


def test_results_and_verdicts():
    instance = king("4x5", missing=2)
    result = tourwright.solve(instance, model="order", seed=3)
    assert isinstance(result, tourwright.Result) and result.problem == tourwright.load(instance)
    assert read(result, "status model backend reason") == ("feasible", "order", "sat", None)
    assert result.is_settled is True and isinstance(result.seconds, float)
    assert result.square_array.tolist() == result.squares and len(result.squares) == 18
    assert result.move_array.tolist() == result.moves == np.diff(result.squares, axis=0).tolist()
    as_json = json.loads(result.to_json())
    assert all(as_json[key] == getattr(result, key) for key in RESULT.split())
    assert as_json["format"] == 1 and result.stats["seed"] == 3
    stats = "build_seconds solve_seconds peak_megabytes solver variables constraints conflicts"
    assert not lacking(result.stats, stats)
    assert "feasible: 18 squares" in str(result) and "<svg" in result._repr_svg_()
    assert tourwright.read_result(instance, as_json).squares == result.squares
    good, bad = tourwright.check(instance, result), tourwright.check(PATH, [[0, 0], [0, 3]])
    assert isinstance(good, tourwright.Verdict) and good and not bad
    assert read(good, "valid move rule") == (True, None, None)
    assert read(bad, "valid move rule") == (False, 1, "piece") and "knight" in bad.message


def test_facts(tmp_path):
    for instance, keys in [
        ("bounce-10x15", "steps visited covers_colour end"),
        (knight("3x3", problem="distances"), "diameter pairs unreachable farthest"),
        (knight("3x4", clues={1: [0, 0], 2: [0, 1]}), "conflict conflict_is_minimal"),
        (king("11x11"), "stored_blocks"),
        (knight("26x26"), "tile_side"),
    ]:
        assert not lacking(tourwright.solve(instance).facts, keys)
    assert read(tourwright.solve(king("8x8")), "model backend") == ("counting", None)
    assert "proof" in tourwright.solve(king("3x4"), proof=tmp_path / "proof").stats
    assert tourwright.check_proof(king("3x4"), tmp_path / "proof").valid


def test_what_the_studies_return(tmp_path):
    survey = tourwright.search([3], [3, 4], store=tmp_path / "store", jobs=1)
    statuses = {sides: result.status for sides, result in survey.results.items()}
    assert statuses == {(3, 3): "infeasible", (3, 4): "feasible"}
    assert len(tourwright.recall(tmp_path / "store", 3, 4).squares) == 11
    comparison = tourwright.compare([knight("3x4", name="small")], ["cycles"], seed=4)
    (one,) = comparison.runs
    assert read(one, "instance seed charged_seconds") == ("small", 4, one.result.seconds)
    assert comparison.disagreements == [] and "cycles" in str(comparison)
    (picked,) = [model for model in tourwright.list_models(knight("3x4")) if model.picked]
    assert all(read(picked, REPORT)) and picked.backend == "sat"
    assert len(next(tourwright.tours(knight("3x4"))).squares) == 12
    assert tourwright.examples()["hidato"].is_file()
    step = next(tourwright.check_theorem())
    assert step.holds is True and isinstance(step.statement, str)


@pytest.mark.slow
def test_a_claim():
    claim = next(tourwright.claims())
    assert all(isinstance(text, str) for text in read(claim, "claim verdict evidence scope"))


@pytest.mark.parametrize(("command", "flags"), released("flags"))
def test_commands_and_flags(command, flags):
    done = run(*command.split(), "--help")
    listed = " ".join(re.findall(r"^ +(-[\w-]+(?:, -[\w-]+)*)", done.stdout, re.MULTILINE))
    assert done.returncode == 0
    assert not lacking(listed.replace(",", "").split(), flags)


def test_json_of_single_answers(tmp_path):
    instance = saved(tmp_path, king("3x4", missing=1))
    (solved,) = printed("solve", instance, "--steps", "--model", "order:cadical:no-foursomes")
    assert not lacking(solved, f"format {RESULT}") and "arrivals" in solved["facts"]
    (verdict,) = printed("check", instance, "-", stdin="a1 c3", code=1)
    assert not lacking(verdict, "valid message move rule")
    (counted,) = printed("count", instance, "--limit", 2)
    assert not lacking(counted, f"format {RESULT}")
    assert not lacking(counted["facts"], "count exact kind second_tour differing_steps")
    (models,) = printed("models")
    assert models and not any(lacking(model, REPORT) for model in models)


def test_json_and_csv_of_studies(tmp_path):
    def header(name):
        return " ".join(next(csv.reader((tmp_path / name).read_text().splitlines()))) + " "

    (board,) = printed("search", "--rows", 3, "--columns", 4, "--csv", "s.csv", cwd=tmp_path)
    assert not lacking(board, f"format {RESULT}") and board["board"] == [3, 4]
    assert header("s.csv").startswith("rows columns status missing model seed seconds reason ")
    instance = saved(tmp_path, king("3x4", missing=1))
    (one,) = printed("compare", instance, "--models", "order", "--csv", "c.csv", cwd=tmp_path)
    assert not lacking(one, f"format instance seed {RESULT}")
    assert header("c.csv").startswith(
        "instance model seed status par2_seconds build_seconds solve_seconds variables "
        "constraints peak_megabytes conflicts decisions propagations solver "
    )


@pytest.mark.parametrize(("model", "options"), released("models"))
def test_model_names_and_option_spellings(model, options):
    """A name that is understood gets as far as its objection to a problem of the wrong kind."""
    names = [model]
    for option in options.split():
        key, values = option.split("=")
        for value in values.split("|"):
            short = {"on": key, "off": f"no-{key}"}.get(value, value)
            names += [f"{model}:{key}={value}", f"{model}:{short}"]
    wrong_kind = tourwright.load(PATH if model == "reflection" else "bounce-10x15")
    for name in names:
        with pytest.raises(tourwright.InputError, match="does not cover"):
            tourwright.solve(wrong_kind, model=name)
    with pytest.raises(tourwright.InputError, match="nonsense") as refusal:
        tourwright.solve(wrong_kind, model=f"{model}:nonsense")
    assert "does not cover" not in str(refusal.value)


def test_models_written_for_the_release(tmp_path):
    command = [sys.executable, FORMAT_1 / "own_model.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert report["found"] == {
        "sat": "own-sat sat feasible 12",
        "option": "own-sat:cadical sat feasible 12",
        "cuts": "own-cuts sat feasible 12",
        "ends": "own-cp cp-sat feasible 2",
        "fewest": "own-cp cp-sat optimal 8",
        "fewest closed": "own-cp cp-sat optimal 10",
        "fewest moves": "own-path sat optimal 6",
        "exact moves": "own-path sat feasible 8",
        "too few moves": "own-path sat infeasible 0",
        "every method": "own-methods sat feasible 3",
    }
    reasons = ["no further rule"] * 2 + ["no parity"] * 2 + ["no clues or shapes"] * 3
    reasons += ["for tours", "any lengths"]
    assert all(why in text for why, text in zip(reasons, report["refusals"], strict=True))
    assert sorted(report["runs"]) == [
        [instance, model, status]
        for instance, status in (("none", "infeasible"), ("some", "feasible"))
        for model in ("cycles", "own-cp", "own-cuts", "own-sat")
    ]
    assert report["disagreements"] == [] and "own-path" in report["applying"]
    dimacs = (tmp_path / "own.cnf").read_text()
    assert "\np cnf " in dimacs and re.search(r"^c var .*at\(11,11\)", dimacs, re.MULTILINE)
    assert "circuit" in (tmp_path / "own.txt").read_text()
