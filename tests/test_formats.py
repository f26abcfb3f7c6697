"""Files as the first release wrote them. Never regenerate these: later releases must open them."""

import json
import shutil

import jsonschema
import pytest
import yaml
from helpers import ROOT, solve_here

import tourwright
from tourwright.solver.formats.fields import KEYS

FORMAT_1 = ROOT / "tests/data/format-1"
SCHEMA = json.loads((ROOT / "docs/instance.schema.json").read_text())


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


def test_the_schema_knows_every_key_and_accepts_every_example():
    assert SCHEMA["properties"].keys() == {key for keys in KEYS.values() for key in keys}
    for path in FORMAT_1.glob("*.yaml"):
        jsonschema.validate(json.loads(json.dumps(yaml.safe_load(path.read_text()))), SCHEMA)
    for name in tourwright.examples():
        jsonschema.validate(yaml.safe_load(tourwright.examples()[name].read_text()), SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(
            {"problem": "tour", "board": "3x3", "piece": "king", "moves": 1}, SCHEMA
        )


def test_the_public_api_is_the_documented_one():
    manual = (ROOT / "docs/python.md").read_text()
    assert all(getattr(tourwright, name) and f"`{name}" in manual for name in tourwright.__all__)
