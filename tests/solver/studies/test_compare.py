import csv
import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from helpers import all_gone, king, knight, model_that_says, run, saved, started
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Solver

import tourwright
from tourwright import InputError


def test_lines_table_csv_and_plot(tmp_path):
    found = saved(tmp_path, king("3x4", missing=1), "=found.yaml").name
    none = saved(tmp_path, king("4x4"), "none.yaml").name
    words = ["compare", found, none, "--models", "order:kissat,backtrack", "--seeds", 2]
    done = run(*words, "--json", "--csv", "out.csv", "--picture", "out.svg", cwd=tmp_path)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0
    assert sorted((x["instance"], x["model"], x["seed"], x["status"]) for x in lines) == [
        (instance, model, seed, status)
        for instance, status in ((found, "feasible"), (none, "infeasible"))
        for model in ("backtrack", "order:kissat")
        for seed in (0, 1)
    ]
    assert {"variables", "constraints", "peak_megabytes"} <= lines[0]["stats"].keys()
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert (len(rows), rows[0]["instance"]) == (8, "'=found.yaml")
    assert "<svg" in (tmp_path / "out.svg").read_text()
    assert "PAR-2" in run(*words, cwd=tmp_path).stdout


def test_a_folder_stands_for_its_instances(tmp_path):
    with pytest.raises(InputError, match="no instance in this folder"):
        tourwright.compare(tmp_path)
    saved(tmp_path, knight("3x4"), "board.yaml")
    (tmp_path / "graph10.col").write_text("p edge 3 2\ne 1 2\ne 2 3\n")
    (tmp_path / "graph9.col.gz").write_bytes(gzip.compress(b"p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n"))
    (tmp_path / "inner.yaml").mkdir()
    for other in ("README.md", ".hidden.yaml"):
        (tmp_path / other).write_text("no instance")
    assert [(one.instance, one.result.status) for one in compared(tmp_path).runs] == [
        (str(tmp_path / "board.yaml"), "feasible"),
        (str(tmp_path / "graph9.col.gz"), "feasible"),
        (str(tmp_path / "graph10.col"), "infeasible"),
    ]


def compared(instances, model="cycles", **options):
    return tourwright.compare(instances, model, **options)


def rows_in(store):
    with closing(sqlite3.connect(store)) as db:
        return db.execute("SELECT count(*) FROM runs").fetchone()[0]


def test_a_store_gives_back_the_runs_that_fit(tmp_path):
    store = tmp_path / "runs.sqlite"
    words = {"problem": "tour", "board": {"edges": [["a", "b"], ["b", "c"]]}}
    instances = [saved(tmp_path, knight("3x4")), knight("3x3"), words]
    first = [one.result.to_json() for one in compared(instances, store=store).runs]
    instances[0] = instances[0].rename(tmp_path / "renamed.yaml")
    again = compared(instances, store=store, time_limit=100)
    assert ([one.result.to_json() for one in again.runs], rows_in(store)) == (first, 3)
    compared(knight("3x4"), store=store, seeds=2)
    compared(knight("3x4", start="a1"), store=store)
    compared(knight("3x4"), "cycles:no-joins", store=store)
    assert rows_in(store) == 6


def test_a_stored_time_out_serves_only_its_own_limit(tmp_path):
    for limit, rows in ((0.01, 1), (0.01, 1), (0.02, 2)):
        (only,) = compared(king("9x9"), "steps", store=tmp_path / "s", time_limit=limit).runs
        assert (only.result.status, rows_in(tmp_path / "s")) == ("unknown", rows)


@pytest.mark.parametrize("damage", ["squares = '[[0, 0]]'", "squares = 'null'", "stats = '['"])
def test_a_damaged_run_is_made_again(tmp_path, damage):
    compared(knight("3x4"), store=tmp_path / "s")
    with closing(sqlite3.connect(tmp_path / "s")) as db, db:
        db.execute(f"UPDATE runs SET {damage}")
    (only,) = compared(knight("3x4"), store=tmp_path / "s").runs
    assert (len(only.result.squares), rows_in(tmp_path / "s")) == (12, 2)


@pytest.mark.slow
def test_a_killed_comparison_resumes(tmp_path):
    words = ["compare", saved(tmp_path, king("9x9")), "--models", "steps", "--seeds", 4, "--json"]
    words += ["--time-limit", 1, "--store", tmp_path / "s"]
    process, children = started(*words)
    before = [process.stdout.readline().strip() for _ in range(2)]
    process.kill()
    process.communicate()
    assert all_gone(children) and rows_in(tmp_path / "s") < 4
    after = run(*words).stdout.splitlines()
    assert (after[:2], len(after), rows_in(tmp_path / "s")) == (before, 4, 4)


def test_the_summary_says_when_its_means_are_of_different_instances():
    path = {"problem": "path", "board": "3x4", "piece": "knight", "start": "a1", "end": "b3"}
    assert "do not rank" in str(compared([knight("3x4"), path], "cycles,graph"))
    assert "do not rank" not in str(compared(knight("3x4"), "cycles,steps"))


def test_a_limit_that_no_run_came_near_is_not_shown(tmp_path):
    comparison = tourwright.compare(knight("3x4"), "cycles,steps")
    for figure in (comparison.cactus(), comparison.growth(), comparison.scatter("cycles", "steps")):
        assert figure.axes[0].get_ylim()[1] < 60
    for path in (tmp_path / "t.md", tmp_path / "t.tex"):
        comparison.write_table(path)
        assert "Key" not in path.read_text()


def test_the_plots_show_the_runs():
    comparison = tourwright.compare([knight("3x4"), knight("3x3")], "cycles,steps")
    cycles, steps = ([max(r.result.seconds, 0.001) for r in comparison.runs[n::2]] for n in (0, 1))
    assert list(comparison.cactus().axes[0].lines[1].get_ydata()) == sorted(steps)
    (points,) = comparison.scatter("cycles", "steps").axes[0].collections
    assert points.get_offsets().T.tolist() == [cycles, steps]
    with pytest.raises(InputError, match="the models are cycles, steps"):
        comparison.scatter("cycles", "order")


def test_a_time_out_is_charged_twice_the_limit():
    (only,) = tourwright.compare(king("9x9"), "steps", time_limit=0.5).runs
    assert (only.result.status, only.charged_seconds) == ("unknown", 1.0)


def test_every_model_that_applies_runs_by_default():
    path = {
        "problem": "path",
        "board": "8^3",
        "piece": "s-bishop",
        "start": [0] * 3,
        "end": [7, 1, 2],
    }
    runs = tourwright.compare(path).runs
    settled = [one.result for one in runs if one.result.status == "optimal"]
    assert {one.model for one in settled} == {"axes", "kinds", "totals", "graph", "products"}
    assert len({len(one.moves) for one in settled}) == 1


def test_a_disagreement_is_reported():
    tourwright.register(model_that_says("gloomy", None))
    (line,) = tourwright.compare(knight("3x4"), ["cycles", "gloomy"]).disagreements
    assert "gloomy says infeasible" in line


@pytest.mark.parametrize("model", ["order", "steps:lemma"])
def test_an_outside_solvers_assignment_decodes(tmp_path, model):
    instance, formula, output = (
        saved(tmp_path, king("4x4", missing=2)),
        tmp_path / "f.cnf",
        tmp_path / "out",
    )
    assert run("export", instance, "--model", model, "-o", formula).returncode == 0
    assert "c var 2 move([0,0],[0,1])" in formula.read_text()
    with Solver(name="minisat22", bootstrap_with=CNF(from_file=str(formula))) as solver:
        assert solver.solve()
        output.write_text(f"c hello\ns SATISFIABLE\nv {' '.join(map(str, solver.get_model()))} 0\n")
    assert (
        len(
            json.loads(run("decode", instance, output, "--model", model, "--json").stdout)[
                "squares"
            ]
        )
        == 14
    )
    with pytest.raises(InputError, match="does not satisfy"):
        tourwright.decode(king("4x4", missing=3), output, model=model)


def test_a_cp_sat_model_is_exported(tmp_path):
    tourwright.export("s-bishop-4d", tmp_path / "model.txt", model="axes")
    model = cp_model.CpModel()
    model.proto.parse_text_format((tmp_path / "model.txt").read_text())
    assert cp_model.CpSolver().solve(model) == cp_model.OPTIMAL


@pytest.mark.parametrize(
    ("instance", "model", "said"),
    [
        ("odd-king-7x7", "order:lazy", "while it solves"),
        ("odd-king-7x7", "backtrack", "no formula"),
        ("odd-king-8x8", None, "missing"),
        ("s-bishop-100d", None, "moves"),
    ],
)
def test_what_has_no_one_formula_is_refused(tmp_path, instance, model, said):
    with pytest.raises(InputError, match=said):
        tourwright.export(instance, tmp_path / "out", model=model)
    assert not list(tmp_path.iterdir())


def test_models_are_compared_over_sizes(tmp_path):
    instance = {"problem": "tour", "piece": "knight", "start": "d1"}
    comparison = tourwright.compare(instance, "cycles,steps", rows=[3], columns=range(3, 6))
    comparison.write_table(tmp_path / "times.csv")
    rows = [line.split(",")[:2] for line in (tmp_path / "times.csv").read_text().splitlines()]
    assert rows == [["instance", "verdict"], ["3x4", "feasible"], ["3x5", "infeasible"]]
    curves = {line.get_label(): line.get_xdata() for line in comparison.growth().axes[0].lines}
    assert list(curves["cycles"]) == list(curves["steps"]) == [12, 15]


@pytest.mark.parametrize(("model", "name"), [("steps", "f.cnf"), ("circuit", "f.txt")])
def test_a_seed_reorders_an_exported_formula(tmp_path, model, name):
    def lines(seed):
        instance = {"problem": "tour", "piece": "knight", "board": "3x4", "missing": 1}
        tourwright.export(instance, tmp_path / name, model=model, seed=seed)
        return [x for x in (tmp_path / name).read_text().splitlines() if not x.startswith("c ")]

    plain, first, second = map(lines, (0, 1, 2))
    assert lines(1) == first and plain != first != second
    assert sorted(plain) == sorted(first) == sorted(second)


@pytest.mark.parametrize("board", [["..", ".."], {"edges": [[1, 2]]}, {"hexagon": 2}])
def test_a_board_that_cannot_take_the_sizes_gets_advice_that_compare_can_follow(board):
    with pytest.raises(InputError, match=r", or leave out --rows and --columns$"):
        tourwright.compare({"problem": "tour", "board": board}, rows=[3], columns=[3])
