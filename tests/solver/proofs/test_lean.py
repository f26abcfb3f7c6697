"""`check --proof --lean`. The tests that run Lean are slow, and skip without it."""

import os
import random
import shutil
import sys
from contextlib import suppress
from itertools import product

import psutil
import pytest
from helpers import king, knight

import tourwright
from tourwright import Formula, InputError
from tourwright.solver.proofs.encodings import whole_board
from tourwright.solver.proofs.lean import flaw_for_lean

needs_lean = pytest.mark.skipif(not shutil.which("lean"), reason="Lean is not installed")
needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script")
NO_TOUR = king("3x4")


@pytest.fixture(scope="module")
def proof(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proof")
    tourwright.solve(NO_TOUR, proof=folder)
    return folder


def stand_in(script, folder, monkeypatch):
    (folder / "lean").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "lean").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


def test_without_lean_one_line_says_how_to_install_it(proof, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(
        InputError, match=r"^Lean is not on the PATH; .*conda-forge lean4.*activate.*$"
    ):
        tourwright.check_proof(NO_TOUR, proof, lean=True)
    assert tourwright.check_proof(NO_TOUR, proof)


@needs_a_shell
@pytest.mark.parametrize("script", ["true", "echo confirmed; exit 1", "echo not confirmed"])
def test_a_lean_that_fails_confirms_nothing(script, proof, tmp_path, monkeypatch):
    stand_in(script, tmp_path, monkeypatch)
    with pytest.raises(InputError, match="Lean gave no verdict"):
        tourwright.check_proof(NO_TOUR, proof, lean=True)


@needs_a_shell
def test_a_lean_that_is_killed_is_not_blamed_on_its_version(proof, tmp_path, monkeypatch):
    stand_in("kill -9 $$", tmp_path, monkeypatch)
    with pytest.raises(InputError, match=r"died of SIGKILL, perhaps for want of memory$"):
        tourwright.check_proof(NO_TOUR, proof, lean=True)


@needs_a_shell
def test_the_time_limit_gives_no_verdict_and_stops_lean(proof, tmp_path, monkeypatch):
    stand_in(f"echo $$ >'{tmp_path}/pid'; exec sleep 600", tmp_path, monkeypatch)
    assert tourwright.check_proof(NO_TOUR, proof, time_limit=600)
    seconds = 0.25
    while not (tmp_path / "pid").exists():  # a busy machine takes longer to reach Lean
        with pytest.raises(TimeoutError):
            tourwright.check_proof(NO_TOUR, proof, lean=True, time_limit=(seconds := 2 * seconds))
    with suppress(psutil.NoSuchProcess):
        psutil.Process(int((tmp_path / "pid").read_text())).wait(60)


@needs_a_shell
def test_what_lean_rejects_is_rejected(proof, tmp_path, monkeypatch):
    stand_in("echo rejected", tmp_path, monkeypatch)
    verdict = tourwright.check_proof(NO_TOUR, proof, lean=True)
    assert not verdict and "Lean's checker rejects" in verdict.message


@needs_a_shell
def test_a_counting_argument_does_not_claim_leans_word(tmp_path, monkeypatch):
    stand_in("exit 1", tmp_path, monkeypatch)
    tourwright.solve(king("8x8"), proof=tmp_path / "proof")
    verdict = tourwright.check_proof(king("8x8"), tmp_path / "proof", lean=True)
    assert verdict and verdict.message.endswith("there is no formula for Lean to confirm")


@needs_lean
@pytest.mark.slow
@pytest.mark.parametrize(
    "instance", [king("7x7"), king("3x20", missing=2), knight("4x4", missing="fewest")]
)
def test_lean_confirms_a_stored_proof(instance, tmp_path):
    tourwright.solve(instance, proof=tmp_path)
    verdict = tourwright.check_proof(instance, tmp_path, lean=True)
    assert verdict and "Lean's verified checker confirms" in verdict.message


@needs_lean
@pytest.mark.slow
def test_lean_does_not_confirm_a_board_that_has_a_tour():
    assert "has a solution" in flaw_for_lean(whole_board(tourwright.load(king("3x4", missing=1))))


@needs_lean
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_lean_agrees_with_a_truth_table(seed):
    """With units, repeated literals and clauses that are always true."""
    chance, formula = random.Random(seed), Formula()
    variables = formula.variables("x", 4).tolist()
    literals = variables + [-x for x in variables]
    clauses = [chance.choices(literals, k=chance.randint(1, 3)) for _ in range(10)]
    for clause in clauses:
        formula.add_rows(clause)
    worlds = map(set, product(*((x, -x) for x in variables)))
    has_a_solution = any(all(world & set(clause) for clause in clauses) for world in worlds)
    flaw = flaw_for_lean(formula)
    assert "has a solution" in flaw if has_a_solution else flaw is None


@needs_lean
@pytest.mark.slow
def test_lean_confirms_a_formula_with_an_empty_clause():
    formula = Formula()
    formula.add_rows([])
    assert flaw_for_lean(formula) is None
