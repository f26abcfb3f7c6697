import hashlib
import json
import random
import shutil

import brute
import numpy as np
import pytest
from helpers import ROOT, king, knight, run, saved

import tourwright
from tourwright import InputError, check_proof
from tourwright.models.tours.constraints import terms
from tourwright.models.tours.constraints.conditions import unrolled_parts
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.proofs.certificate import question_refuted
from tourwright.solver.proofs.drat import refute
from tourwright.solver.proofs.encodings import PROOF_ENCODINGS
from tourwright.solver.proofs.rup import flaw_in

NONE = king("5x5")
PINNED = json.loads((ROOT / "tests/data/proof-encodings.json").read_text())


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proof")
    assert tourwright.solve(NONE, proof=folder).stats["proof"] == str(folder)
    return folder


@pytest.fixture
def proof(written, tmp_path):
    return shutil.copytree(written, tmp_path / "proof")


def test_a_proof_is_replayed(proof, tmp_path):
    done = run("check", saved(tmp_path, NONE | {"name": "any title"}), "--proof", proof)
    assert (done.returncode, "each step of the proof follows" in done.stdout) == (0, True)


@pytest.mark.parametrize("keep", [0, 0.5])
@pytest.mark.parametrize("ending", ["", "0\n"])
def test_a_cut_proof_is_rejected(proof, keep, ending):
    lines = (proof / "proof.drat").read_text().splitlines(keepends=True)
    (proof / "proof.drat").write_text("".join(lines[: int(keep * len(lines))]) + ending)
    assert "does not refute" in check_proof(NONE, proof).message


def test_another_instances_proof_is_rejected_even_with_a_forged_manifest(proof):
    other = king("5x5", missing=2)
    assert "another instance" in check_proof(other, proof).message
    manifest = json.loads((proof / "manifest.json").read_text())
    manifest["instance"]["missing"] = 2
    (proof / "manifest.json").write_text(json.dumps(manifest))
    assert "not the formula" in check_proof(other, proof).message
    (proof / "manifest.json").write_text(json.dumps(manifest | {"method": "counting"}))
    assert not check_proof(other, proof)


def test_a_doctored_formula_is_rejected(proof):
    with open(proof / "formula.cnf", "a") as file:
        file.write("-1 0\n")
    assert not check_proof(NONE, proof)


def test_a_folder_with_another_proof_is_left_alone(proof):
    with pytest.raises(InputError, match="is not from a proof of this instance"):
        tourwright.solve(king("4x5"), proof=proof)
    assert check_proof(NONE, proof)


@pytest.mark.parametrize(
    ("instance", "method", "said"),
    [
        (king("8x8"), "counting", "parity"),
        (king("4x5", missing="fewest"), "drat", "fewest missing is 2"),
        (king("4x500", missing="fewest"), "drat", "strip-ends-1"),
        (king("50x50", missing="fewest"), "counting", "fewest missing is 1"),
        (knight("3x4", missing="fewest"), "complete-tour", "fewest missing is 0"),
        (knight("3x4", uncrossed=True), "drat", "no such tour"),
        (knight("4x4", piece="king", clues={1: "a1", 3: "d4"}), "drat", "no such tour"),
    ],
)
def test_each_kind_of_proof(tmp_path, instance, method, said):
    tourwright.solve(instance, proof=tmp_path)
    assert json.loads((tmp_path / "manifest.json").read_text())["method"] == method
    verdict = check_proof(tmp_path / "proved-instance.json", tmp_path)
    assert verdict.valid
    assert said in verdict.message


def test_a_shortened_tour_is_not_proved_longest(tmp_path):
    instance = king("4x5", missing="fewest")
    squares = tourwright.solve(instance, proof=tmp_path).squares
    (tmp_path / "longest-tour.json").write_text(json.dumps({"squares": squares[:-1]}))
    assert not check_proof(instance, tmp_path)


def test_a_full_disk_costs_the_proof_but_not_the_answer(tmp_path, monkeypatch):
    resource = pytest.importorskip("resource", reason="Windows cannot limit a file's size")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would keep what is cut short

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5_000, 5_000))

    done = run("solve", saved(tmp_path, NONE), "--proof", tmp_path / "p", preexec_fn=small_disk)
    assert (done.returncode, "infeasible" in done.stdout) == (2, True)
    left = {path.name for path in (tmp_path / "p").iterdir()}
    assert left == {"proved-instance.json", ".unfinished-manifest.json"}
    assert "proof" in tourwright.solve(NONE, proof=tmp_path / "p").stats
    assert check_proof(NONE, tmp_path / "p") and len(list((tmp_path / "p").iterdir())) == 4


def test_cadical_gives_proofs_too(tmp_path):
    tourwright.solve(NONE, model="order:cadical", proof=tmp_path)
    assert check_proof(NONE, tmp_path)


@pytest.mark.parametrize("model", ["circuit", "backtrack", "order:lazy", "order:kissat"])
def test_a_model_that_cannot_give_a_proof_says_so(tmp_path, model):
    with pytest.raises(InputError, match="cannot give a proof"):
        tourwright.solve(NONE, model=model, proof=tmp_path)


@pytest.mark.parametrize("seeds", [60, pytest.param(200, marks=pytest.mark.slow)])
def test_the_proof_encoding_refutes_exactly_what_has_no_tour(seeds):
    for seed in range(seeds):
        instance = brute.random_tour(random.Random(seed))
        formula = PROOF_ENCODINGS["order-1"](tourwright.load(instance))
        proof = refute(formula, LocalEngine())
        assert (proof is None) == bool(brute.tours(instance)), instance
        assert proof is None or flaw_in(proof, formula) is None, instance


def test_the_proof_encodings_never_change():
    """If this fails, stored proofs no longer check: keep the old clauses under the old name."""
    for case in PINNED:
        formula = PROOF_ENCODINGS[case["encoding"]](question_of(case))
        assert fingerprint(formula) == case["fingerprint"], case
    assert {case["encoding"] for case in PINNED} == PROOF_ENCODINGS.keys()


def test_every_kind_of_term_is_pinned():
    public = (value for name, value in vars(terms).items() if not name.startswith("_"))
    kinds = {kind for kind in public if isinstance(kind, type) and issubclass(kind, terms.Term)}
    kinds -= {terms.Term, terms.Truth}
    assert {type(term) for case in PINNED for term in unrolled_parts(question_of(case))} == kinds


def question_of(case):
    best = np.array(case["best"]) if "best" in case else None
    return question_refuted(tourwright.load(case["instance"]), best)


def fingerprint(formula):
    clauses = sorted({tuple(sorted(set(clause))) for clause in formula.clauses()})
    return hashlib.sha256(repr(clauses).encode()).hexdigest()[:16]
