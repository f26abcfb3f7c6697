import importlib
import json
import pickle
import re
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from helpers import ROOT, dask_cluster, knight, model_that_says, run, saved, solve_here

import tourwright
from tourwright import InputError, InternalError
from tourwright.models import registry
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.mathematics import claim
from tourwright.solver.origins import Origin
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.planning.running import solved
from tourwright.solver.settings import Settings

MANUAL = (ROOT / "docs/reference/your-own.md").read_text()
TEXTBOOK = re.search(r"(?s)```python\n(# textbook\.py.*?)```", MANUAL)[1]
CLAUSES = "formula.exactly_one(at.T)"
DECODING = "return graph.squares[true[at].argmax(axis=1)]"
EXCLUDING = "return [[-at[step"
ENCODING = "return tourwright.SatEncoding(formula, decode, exclude=exclude)"
NOISY = TEXTBOOK.replace(CLAUSES, f"{CLAUSES}; print('in encode'); os.write(1, b'raw')")
NOISY += "import os\nprint('on loading')\n"
OWN = ["--plugin", "textbook.py", "--model", "textbook"]


def written(folder, text=TEXTBOOK, name="textbook.py"):
    (path := folder / name).write_text(text)
    return path


def line_of(words):
    return TEXTBOOK[: TEXTBOOK.index(words)].count("\n") + 1


def test_printing_reaches_standard_error_and_leaves_json_whole(tmp_path):
    written(tmp_path, NOISY)
    written(tmp_path, "", "empty.py")
    instance = saved(tmp_path, knight("3x4"))
    done = run("solve", instance, *OWN, "--plugin", "empty.py", "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["model"] == "textbook"
    for said in ("on loading", "in encode", "raw", "empty.py: the plugin registers no model"):
        assert said in done.stderr


def test_a_registered_model_is_heard_too(capfd):
    def encode(tour, options):
        print("thinking")
        return registry.BUILT_IN["cycles"].encode(tour, registry.variant("cycles").options)

    tourwright.register(tourwright.Model("talker", "", encode=encode))
    tourwright.solve(knight("3x4"), model="talker")
    assert capfd.readouterr() == ("", "thinking\n")


def test_the_manuals_model_agrees_with_ours(tmp_path):
    assert tourwright.load_plugin(written(tmp_path)) == ["textbook"]
    wheel = {"edges": [[1, 2], [2, 3], [3, 4], [4, 1], [5, 1], [5, 2], [5, 3], [5, 4]]}
    cycles = {"problem": "tour", "board": wheel, "closed": True}
    for instance, tours in ((knight("3x4"), 16), (knight("3x3"), 0), (cycles, 8)):
        assert tourwright.count(instance, model="textbook").facts["count"] == tours


@pytest.mark.parametrize(
    ("old", "new", "place", "said"),
    [
        (CLAUSES, "formula.exactly_one(att)", CLAUSES, "NameError: name 'att'"),
        (CLAUSES, "formula.exactly_one(at.T", CLAUSES, "SyntaxError"),
        (CLAUSES, "np.zeros(-1)", CLAUSES, "ValueError"),
        (CLAUSES, "raise SystemExit(0)", CLAUSES, "SystemExit"),
        (CLAUSES, "formula.add(9999)", "def encode", "9999 is no literal"),
        ("import numpy as np", "import nothing_such", "import numpy", "ModuleNotFoundError"),
        ("is_complete = ", "is_complete = 1 / 0 and ", "is_complete = ", "in objection"),
        (DECODING, "return 1 / 0", DECODING, "in decode"),
        (DECODING, "pass", "def decode", "found None"),
        (DECODING, "return true[at].argmax(axis=1)", "def decode", "found plain numbers"),
        (ENCODING, "return formula", "def encode", "found Formula"),
        (ENCODING, ENCODING.replace("decode", "None"), "def encode", "must be a function"),
        ("decode, exc", "decode, lambda true: [[1, -1]], exc", ENCODING, "satisfies every cut"),
        (EXCLUDING, "return [[1, -1]] or [[-at[step", "def exclude", "do not exclude it"),
        ("takes_graphs=True", "options={'width': ()}", "tourwright.register", "list of its values"),
        ("takes_graphs=True", "options={'width': 3}", "tourwright.register", "list of its values"),
        ("objection, encode,", "encode=3,", "tourwright.register", "needs an encode"),
        ("objection, encode,", "None, encode,", "tourwright.register", "must be a function"),
        ("tourwright.Model(", "slice(1) or dict(", "tourwright.register", "takes a Model"),
    ],
)
def test_a_fault_is_shown_with_its_file_and_line(tmp_path, old, new, place, said):
    path = written(tmp_path, TEXTBOOK.replace(old, new))
    with pytest.raises(InputError) as caught:
        tourwright.load_plugin(path)
        tourwright.count(knight("3x4"), model="textbook", time_limit=60)
    assert str(caught.value).startswith(f"{path}, line {line_of(place)}: ")
    assert said in str(caught.value)


@pytest.mark.parametrize("route", ["graph.squares", "[[0, 1, 2]]", "[]"])
def test_a_wrong_route_is_blamed_on_the_plugin(tmp_path, route):
    tourwright.load_plugin(written(tmp_path, TEXTBOOK.replace(DECODING, f"return {route}")))
    with pytest.raises(InternalError, match=r"textbook\.py: .* fails the checker"):
        tourwright.solve(knight("3x4"), model="textbook")


@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve", "compare"])
def test_a_crash_in_native_code_shows_its_line(tmp_path, command):
    crash = "import os, resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); os.abort()"
    path = written(tmp_path, TEXTBOOK.replace(CLAUSES, crash))
    done = run(command, saved(tmp_path, knight("3x4")), *OWN, cwd=tmp_path)
    assert f'"{path}", line {line_of(CLAUSES)} in encode' in done.stderr
    assert "crashed or was killed" in done.stdout


def test_a_name_means_what_its_sender_meant_whatever_else_a_worker_is_sent(tmp_path):
    tasks = [pickle.dumps(Settings("cycles"))]
    for clause in (CLAUSES, f"{CLAUSES}; formula.add(-at)"):
        text = TEXTBOOK.replace('"textbook"', '"cycles"').replace(CLAUSES, clause)
        tourwright.load_plugin(written(tmp_path, text))
        tasks.append(pickle.dumps(Settings("cycles")))
    registry.USERS_MODELS.clear()
    arrived = [replace(settings, seed=1) for settings in list(map(pickle.loads, tasks))]
    assert not registry.USERS_MODELS
    tourwright.register(model_that_says("cycles", None))
    plans = [plan_to_solve(tourwright.load(knight("3x4")), settings) for settings in arrived]
    results = map(solved, plans, arrived, [LocalEngine() for _ in plans])
    assert [result.status for result in results] == ["feasible", "feasible", "infeasible"]


@pytest.mark.slow
def test_a_cluster_does_not_answer_with_an_earlier_commands_plugin(tmp_path):
    text = TEXTBOOK.replace('"textbook"', '"cycles"').replace(CLAUSES, "formula.add(-at)")
    words = ["search", saved(tmp_path, knight("3x4", piece="king")), "--model", "cycles"]
    with dask_cluster(tmp_path) as (address, _):
        words += ["--rows", "3..4", "--columns", "4..6", "--scheduler", address]
        wrong, right = run(*words, "--plugin", written(tmp_path, text)), run(*words)
    assert (wrong.stdout.count("-  -  -"), right.stdout.count("+  +  +")) == (2, 2)


def test_a_model_may_be_registered_while_another_thread_runs_a_plugin():
    other = threading.Thread(target=tourwright.register, args=[model_that_says("other", None)])

    def plugin():
        tourwright.register(model_that_says("own", None))
        other.start()
        other.join(0.1)

    assert list(registry.registered_by(plugin)) == ["own"]
    other.join()
    assert list(registry.USERS_MODELS) == ["other"]


def test_each_plugin_keeps_its_own_module_of_a_shared_name(tmp_path):
    for name, clauses in (("right", CLAUSES), ("wrong", "formula.add(-at)")):
        plugin = with_a_module(tmp_path / name, "stating", clauses)
        plugin.write_text(plugin.read_text().replace('"textbook"', f'"{name}"'))
        tourwright.load_plugin(plugin)
    statuses = [solve_here(knight("3x4"), name).status for name in ("right", "wrong") * 2]
    assert statuses == ["feasible", "infeasible"] * 2


def with_a_module(folder, name, clauses):
    folder.mkdir()
    written(folder, f"def state(formula, at):\n    {clauses}\n", f"{name}.py")
    return written(folder, TEXTBOOK.replace(CLAUSES, f"import {name}; {name}.state(formula, at)"))


def test_the_working_directory_does_not_hide_a_plugins_module(tmp_path):
    with_a_module(here := tmp_path / "here", "stating", "formula.add(-at)")
    plugin = with_a_module(tmp_path / "there", "stating", CLAUSES)
    words = [saved(tmp_path, knight("3x4")), "--plugin", plugin, "--model", "textbook", "--json"]
    assert json.loads(run("solve", *words, cwd=here).stdout)["status"] == "feasible"


def test_a_plugin_shares_the_programs_module_only_if_it_is_the_same_file(tmp_path, monkeypatch):
    plugin = with_a_module(here := tmp_path / "here", "in_use", CLAUSES)
    monkeypatch.syspath_prepend(here)
    module = importlib.import_module("in_use")
    with pytest.raises(InputError, match=r"in_use has the name of .*here.in_use\.py"):
        tourwright.load_plugin(with_a_module(tmp_path / "there", "in_use", CLAUSES))
    for _ in range(2):
        tourwright.load_plugin(plugin)
    module.state = lambda formula, at: formula.add(-at)
    assert solve_here(knight("3x4"), "textbook").status == "infeasible"


def test_a_plugin_whose_module_registers_can_be_loaded_twice(tmp_path):
    written(tmp_path, name="registering.py")
    plugin = written(tmp_path, "import registering\n")
    assert [tourwright.load_plugin(plugin) for _ in range(2)] == [["textbook"]] * 2
    assert solve_here(knight("3x4"), "textbook").status == "feasible"


def test_a_subclass_of_model_can_be_registered():
    class Own(tourwright.Model):
        def __init__(self):
            super().__init__("own", "refutes all", encode=model_that_says("own", None).encode)

    tourwright.register(Own())
    assert solve_here(knight("3x4"), "own").status == "infeasible"


def test_the_claims_use_no_model_of_a_users():
    tourwright.register(model_that_says("cycles", None))
    assert claim.solved(tourwright.load(knight("3x4")), "cycles").status == "feasible"


@pytest.mark.parametrize("name", ["own", "cycles"])
def test_a_store_says_whose_word_a_refutation_is(tmp_path, name):
    def searched(model=None):
        survey = tourwright.search([3], [4], instance=knight("3x4"), model=model, store=store)
        return survey.results[3, 4]

    tourwright.register(model_that_says(name, None))
    store = tmp_path / "s.db"
    assert searched(name).status == "infeasible"
    assert "a user's own" in str(tourwright.recall(store, instance=knight("3x4")))
    assert searched().status == "feasible"
    assert "a user's own" not in str(tourwright.recall(store, instance=knight("3x4")))


def test_a_registered_models_result_is_known_without_its_stamp():
    refuted = tourwright.solve(knight("3x3"))
    assert Origin.of(refuted) == Origin() != Origin.of(replace(refuted, model="own:width=3"))


def test_a_missing_plugin_is_named(tmp_path):
    with pytest.raises(InputError, match=r"none\.py: the plugin cannot be read"):
        tourwright.load_plugin(tmp_path / "none.py")


def test_stores_forget_what_a_plugin_said_before_it_was_mended(tmp_path):
    def verdicts(model):
        options = {"store": tmp_path / "store"}
        found = tourwright.search([3], [4], instance=knight("3x4"), model=model, **options)
        (compared,) = tourwright.compare(knight("3x4"), "textbook", **options).runs
        return found.results[3, 4].status, compared.result.status

    tourwright.load_plugin(written(tmp_path, TEXTBOOK.replace(CLAUSES, "formula.add(-at)")))
    assert verdicts("textbook") == ("infeasible", "infeasible")
    assert verdicts(None) == ("feasible", "infeasible")
    tourwright.load_plugin(written(tmp_path))
    assert verdicts("textbook") == ("feasible", "feasible")


@pytest.mark.slow
@pytest.mark.parametrize("no_fork", ["", "1"])
def test_every_command_takes_a_plugin(tmp_path, monkeypatch, no_fork):
    monkeypatch.setenv("TOURWRIGHT_NO_FORK", no_fork)
    written(tmp_path, NOISY)
    instance = saved(tmp_path, knight("3x4"))
    for words in (["solve"], ["count"], ["compare"], ["search", "--square", "3..3"]):
        done = run(*words, instance, *OWN, "--json", cwd=tmp_path)
        assert json.loads(done.stdout)["model"] == "textbook"
        assert "in encode" in done.stderr
    assert len(run("count", instance, *OWN, "--list", cwd=tmp_path).stdout.splitlines()) == 16
    listed = json.loads(run("models", *OWN[:2], "--json", cwd=tmp_path).stdout)
    assert listed[-1]["name"] == "textbook"

    from pysat.formula import CNF
    from pysat.solvers import Solver

    formula = run("export", instance, *OWN, "-o", "-", cwd=tmp_path).stdout
    with Solver(bootstrap_with=CNF(from_string=formula)) as solver:
        assert solver.solve()
        printed = f"v {' '.join(map(str, solver.get_model()))} 0"
    done = run("decode", instance, "-", *OWN, "--json", stdin=printed, cwd=tmp_path)
    assert len(json.loads(done.stdout)["squares"]) == 12


@pytest.mark.slow
@pytest.mark.parametrize("target", ["own_models", "own_models:MODEL", "own_models:model"])
def test_an_entry_point_needs_no_option(tmp_path, monkeypatch, target):
    text = TEXTBOOK.replace("tourwright.register(", "MODEL = (") + "model = lambda: MODEL\n"
    written(tmp_path, NOISY if target == "own_models" else text, "own_models.py")
    written(tmp_path, "\n1 / 0\n", "broken.py")
    (record := tmp_path / "own-1.dist-info").mkdir()
    written(record, "Metadata-Version: 2.1\nName: own\nVersion: 1\n", "METADATA")
    entries = f"[tourwright.models]\ntextbook = {target}\nbad = broken\n"
    written(record, entries, "entry_points.txt")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    instance = saved(tmp_path, knight("3x4"))
    for command in ("solve", "compare"):
        done = run(command, instance, "--model", "textbook", "--json")
        assert json.loads(done.stdout)["status"] == "feasible"
        assert "broken" not in done.stderr
    for command in ("models", "compare"):
        done = run(command, instance)
        assert (done.returncode, "textbook" in done.stdout) == (0, True)
        assert "broken.py, line 2: ZeroDivisionError" in done.stderr
    done = run("solve", instance, "--model", "bad")
    assert (done.returncode, "broken.py, line 2" in done.stderr) == (2, True)


@pytest.mark.slow
def test_a_plugin_reaches_workers_that_cannot_read_it(tmp_path):
    distributed = pytest.importorskip("distributed")

    def load(clauses):
        text = TEXTBOOK.replace(CLAUSES, "import beside; beside.state(formula, at)")
        helper = written(tmp_path, f"def state(formula, at):\n    {clauses}\n", "beside.py")
        tourwright.load_plugin(plugin := written(tmp_path, text))
        helper.unlink()
        plugin.unlink()

    place = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **place) as cluster:
        there = {"scheduler": cluster.scheduler_address}
        load(CLAUSES)
        found = tourwright.search([3], [3, 4], instance=knight("3x4"), model="textbook", **there)
        assert {place: (one.model, one.status) for place, one in found.results.items()} == {
            (3, 3): ("textbook", "infeasible"),
            (3, 4): ("textbook", "feasible"),
        }
        refuter = [sys.executable, "-c", "print('s UNSATISFIABLE')"]
        models = "textbook,textbook:outside"
        comparison = tourwright.compare(knight("3x4"), models, sat_command=refuter, **there)
        assert "textbook:outside says infeasible" in comparison.disagreements[0]
        load(f"open({str(log := tmp_path / 'log')!r}, 'a').write('.'); {CLAUSES}")
        counted = tourwright.count(knight("3x7"), model="textbook", **there)
        assert counted.facts["count"] == 104
        assert len(log.read_text()) > 1  # the formula was built on a worker too
        load("1 / 0")
        with pytest.raises(InputError, match=r"beside\.py, line 2: ZeroDivisionError"):
            tourwright.compare(knight("3x4"), "textbook", **there)


@pytest.mark.slow
def test_a_plugin_may_be_a_script_too(tmp_path):
    solving = f"print(tourwright.solve({knight('3x4')}, model='textbook').status)"
    path = written(tmp_path, f"{TEXTBOOK}if __name__ == '__main__':\n    {solving}\n")
    assert subprocess.check_output([sys.executable, path], text=True) == "feasible\n"
    assert "feasible" not in run("models", "--plugin", path).stderr
