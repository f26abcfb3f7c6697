"""Files as each release wrote them. Never regenerate these: later releases must open them."""

import json
import shutil
import sqlite3
from contextlib import closing

import jsonschema
import pytest
import yaml
from helpers import ROOT, king, knight, solve_here

import tourwright
from tourwright.solver.cases.case_log import CaseLog
from tourwright.solver.formats.instances.fields import KEYS
from tourwright.solver.storage.store import Store

FORMAT_1 = ROOT / "tests/data/format-1"
RELEASE_1_1 = ROOT / "tests/data/release-1.1"
INSTANCES = sorted(FORMAT_1.parent.glob("release-*/*.yaml"))
PROOFS = sorted(FORMAT_1.parent.glob("release-*/proof-*"))
SCHEMA = json.loads((ROOT / "docs/instance.schema.json").read_text())


def with_its_release(path):
    return f"{path.parent.name}/{path.stem}"


@pytest.mark.parametrize("kind", KEYS)
def test_an_instance_and_its_result(kind):
    instance, old = FORMAT_1 / f"{kind}.yaml", json.loads((FORMAT_1 / f"{kind}.json").read_text())
    new = json.loads(solve_here(instance).to_json())
    assert new.keys() >= old.keys()
    assert new["facts"].keys() >= old["facts"].keys()
    assert (new["status"], len(new["moves"] or ())) == (old["status"], len(old["moves"] or ()))
    assert kind == "distances" or tourwright.check(instance, FORMAT_1 / f"{kind}.json")


def test_a_store(tmp_path):
    store = shutil.copy(FORMAT_1 / "store.sqlite", tmp_path)
    assert len(tourwright.recall(store, 4, 3).squares) == 11
    survey = tourwright.search([3], range(2, 6), missing="fewest", store=store)
    assert [len(survey.results[3, n].squares) for n in range(2, 6)] == [5, 7, 11, 13]
    assert not survey.damaged


@pytest.mark.parametrize("name", ["fewest", "counting", "strip"])
def test_a_proof(name):
    folder = FORMAT_1 / f"proof-{name}"
    assert tourwright.check_proof(folder / "proved-instance.json", folder)


@pytest.mark.parametrize(
    ("release", "model"),
    [(FORMAT_1, "order:no-by-last:foursomes"), (RELEASE_1_1, None), (RELEASE_1_1, "order")],
    ids=lambda value: getattr(value, "name", value),
)
def test_an_assignment_to_an_exported_formula(release, model):
    result = tourwright.decode(king("4x5", missing=2), release / "assignment.txt", model=model)
    assert len(result.squares) == 18


@pytest.mark.parametrize("instance", INSTANCES, ids=with_its_release)
def test_an_instance_and_its_result_in_a_file_and_a_store(instance, tmp_path):
    saved = instance.with_suffix(".json")
    old, new = json.loads(saved.read_text()), json.loads(solve_here(instance).to_json())
    assert new.keys() >= old.keys()
    assert new["status"] == old["status"]
    if old["status"] == "optimal":
        assert len(new["squares"]) == len(old["squares"])
    assert all(new["facts"][key] == old["facts"][key] for key in old["facts"].keys() - {"found_by"})
    assert not old["squares"] or tourwright.check(instance, saved)
    store = shutil.copy(instance.with_name("store.sqlite"), tmp_path)
    assert tourwright.recall(store, instance=instance).squares == old["squares"]


def test_counts_cases_and_runs_in_a_store_of_1_1(tmp_path):
    store = shutil.copy(RELEASE_1_1 / "store.sqlite", tmp_path)
    for board, count in (("3x10", 32), ("3x12", 352)):
        counted = tourwright.count(knight(board, closed=True), store=store)
        assert counted.stats["recalled"] and counted.facts["count"] == count
    with closing(sqlite3.connect(store)) as db:
        ((key,),), runs = db.execute("SELECT key FROM cases"), set(db.execute("SELECT * FROM runs"))
    with closing(Store(store)) as cases:
        tours = CaseLog(cases, key).tours
    assert tours and all(tourwright.check(knight("3x7"), tour.tolist()) for tour in tours)
    assert not tourwright.compare(RELEASE_1_1 / "snake.yaml", "steps", store=store).disagreements
    with closing(sqlite3.connect(store)) as db:
        assert runs < set(db.execute("SELECT * FROM runs"))


def test_a_count_over_lengths_in_a_store_of_1_2(tmp_path):
    release = FORMAT_1.with_name("release-1.2")
    store = shutil.copy(release / "store.sqlite", tmp_path)
    counted = tourwright.count(release / "moebius.yaml", store=store)
    assert counted.stats["recalled"] and counted.facts["count"] == 1248


@pytest.mark.parametrize("folder", PROOFS, ids=with_its_release)
def test_a_later_proof(folder):
    instance = folder.with_name(folder.name.removeprefix("proof-") + ".yaml")
    assert tourwright.check_proof(instance, folder)


def test_the_schema_knows_every_key_and_accepts_every_example():
    assert SCHEMA["properties"].keys() == {key for keys in KEYS.values() for key in keys}
    for path in [*FORMAT_1.glob("*.yaml"), *INSTANCES]:
        jsonschema.validate(json.loads(json.dumps(yaml.safe_load(path.read_text()))), SCHEMA)
    for name in tourwright.examples():
        jsonschema.validate(yaml.safe_load(tourwright.examples()[name].read_text()), SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(
            {"problem": "tour", "board": "3x3", "piece": "king", "moves": 1}, SCHEMA
        )


def test_the_public_api_is_the_documented_one():
    manual = (ROOT / "docs/reference/python.md").read_text()
    assert all(getattr(tourwright, name) and f"`{name}" in manual for name in tourwright.__all__)
