import csv
import json

import pytest
from helpers import king, knight, run, saved
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Solver

import tourwright
from tourwright import InputError
from tourwright.models import registry
from tourwright.models.core.model import Answer


@pytest.fixture
def own_models(monkeypatch):
    monkeypatch.setattr(registry, "MODELS", dict(registry.MODELS))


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
    assert {one.result.model for one in runs} == {"axes", "kinds", "totals", "graph"}
    assert len({len(one.result.moves) for one in runs}) == 1


def test_a_disagreement_is_reported(own_models):
    tourwright.register(
        tourwright.Model("gloomy", "", lambda p: None, search=lambda *_: Answer("infeasible"))
    )
    (line,) = tourwright.compare(knight("3x4"), ["cycles", "gloomy"]).disagreements
    assert "gloomy says infeasible" in line
    with pytest.raises(InputError, match="built-in"):
        tourwright.register(registry.MODELS["order"])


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
