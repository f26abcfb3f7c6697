"""Attempts to prove false things. Each instance here has a tour that its forged proof denies."""

import json
import random
from contextlib import suppress

import brute
import pytest
from helpers import batches, king, knight
from pysat.solvers import Solver

import tourwright
from tourwright import Formula, InputError
from tourwright.solver.api.check_proof import replayed
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.results.dimacs import dimacs_lines
from tourwright.solver.proofs import certificate, rup
from tourwright.solver.proofs.drat import refute
from tourwright.solver.proofs.encodings import PROOF_ENCODINGS
from tourwright.solver.proofs.rup import flaw_in

METHODS = ["drat", "counting", "complete-tour", "extreme-tour", None]


def formula_of(clauses, variables):
    formula = Formula()
    formula.variables("x", variables - 1)
    for clause in clauses:
        formula.add_rows(clause)
    return formula


def random_clause(chance, variables, size):
    return [v * chance.choice((1, -1)) for v in chance.sample(range(2, variables + 1), size)]


def line(clause):
    return " ".join(map(str, [*clause, 0]))


def mutated(proof, chance, clauses, variables):
    lines = proof.splitlines()
    for _ in range(chance.randrange(6)):
        at = chance.randrange(len(lines))
        x, y = random_clause(chance, variables, 2)
        lines[at : at + chance.randrange(2)] = chance.choice(
            [
                [line([x])],
                [line([x, -x])],
                [line([x, 0, y])],
                [line([x, variables + 1]), line([-variables - 1])],
                [line([x + 2**32])],
                [line([x, -1]), f"d {line([x, -1])}", line([-x])],
                [f"d {line(clause)}" for clause in chance.sample(clauses, len(clauses) // 2)],
                [line([x]), f"d {line([x])}", line([-x])],
                ["d 1 0", "-1 0"],
                [lines[at].replace("-", "", 1)],
                [lines[at].partition(" ")[2]],
                [chance.choice(lines)],
            ]
        )
    return "\n".join([*lines, "0"])


@pytest.mark.parametrize("reloads_often", [False, True])
@pytest.mark.parametrize("batch", batches(1, 20))
def test_no_proof_of_a_satisfiable_formula_is_accepted(batch, reloads_often, monkeypatch):
    """The proof is a true one of the formula with one clause more, and so nearly right."""
    if reloads_often:
        monkeypatch.setattr(rup, "DELETIONS_TO_RELOAD", 0)
    for seed in range(10 * batch, 10 * batch + 10):
        chance = random.Random(seed)
        variables, clauses = chance.randint(5, 60), []
        with Solver() as solver:
            while solver.solve():
                size = chance.choice([1, 2, 2, *[3] * 30])
                clauses.append(random_clause(chance, variables, size))
                solver.add_clause(clauses[-1])
        refuted, satisfiable = formula_of(clauses, variables), formula_of(clauses[:-1], variables)
        proof = refute(refuted, LocalEngine(), chance.choice(["glucose", "cadical"]))
        assert flaw_in(proof, refuted) is None
        for start in [proof, "0"] * 15:
            forged = mutated(start, chance, clauses, variables)
            assert flaw_in(forged, satisfiable), (seed, forged)


def forge(folder, tour, claim, method, best=None, proof="0\n"):
    """Everything in the folder is as `check` expects, but for the truth of the claim."""
    manifest = {"format": 1, "instance": certificate.stated(tour), "encoding": "order-1"}
    manifest |= {"claim": claim, "method": method, "argument": "parity"}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    (folder / certificate.name_of_best(tour)).write_text(json.dumps(best))
    (folder / "proof.drat").write_text(proof)


def state(folder, question):
    lines = dimacs_lines(PROOF_ENCODINGS["order-1"](question), [])
    (folder / "formula.cnf").write_text("\n".join(lines) + "\n")


def is_accepted(tour, folder):
    with suppress(InputError):
        return replayed(tour, folder).valid
    return False


@pytest.mark.parametrize(("variable", "flaw"), [(510, "is not a clause"), (50, "does not follow")])
def test_a_lemma_that_is_deleted_and_then_denied(tmp_path, variable, flaw):
    tour = tourwright.load(knight("5x5"))
    proof = f"{variable} -1 0\nd {variable} -1 0\n-{variable} 0\n0\n"
    forge(tmp_path, tour, "infeasible", "drat", proof=proof)
    state(tmp_path, tour)
    assert f"line 1 {flaw}" in tourwright.check_proof(tour, tmp_path).message


@pytest.mark.parametrize("batch", batches(1, 10))
def test_no_manifest_proves_a_false_claim(batch, tmp_path):
    forged = 0
    for seed in range(40 * batch, 40 * batch + 40):
        chance = random.Random(seed)
        instance = brute.random_tour(chance)
        if seed % 2 and instance.get("missing") != "fewest":
            instance[chance.choice(["minimise", "maximise"])] = chance.choice(
                ["turns", "crossings"]
            )
        try:
            tour = tourwright.load(instance)
        except InputError:
            continue
        best = brute.best_tours(instance)[1] if tour.aim else brute.tours(instance)
        if not best:
            continue
        lengths = [{"missing": k} for k in range(3)] if tour.fewest else [{}]
        routes = [route for length in lengths for route in brute.tours(instance | length)]
        worse = [route for route in routes if route not in best]
        nonsense = [
            None,
            {"status": "optimal"},
            {"squares": []},
            {"squares": [*best[0], best[0][-1]]},
        ]
        answers = [{"squares": route} for route in worse[:1] + worse[-1:]] + nonsense
        state(tmp_path, tour.without_aim.missing_within(tour.missing))
        for method in METHODS:
            for claim, answer in [("infeasible", None), *(("optimal", a) for a in answers)]:
                forge(tmp_path, tour, claim, method, answer)
                assert not is_accepted(tour, tmp_path), (instance, claim, method, answer)
        forged += 1
    assert forged > 4


def test_a_true_proof_does_not_serve_a_worse_tour(tmp_path):
    instance = king("4x5", missing="fewest")
    tourwright.solve(instance, proof=tmp_path)
    tour = tourwright.load(instance)
    shorter = tourwright.solve(instance | {"missing": 3})
    (tmp_path / "longest-tour.json").write_text(shorter.to_json())
    state(tmp_path, tour.missing_within(range(3)))
    assert "does not follow" in tourwright.check_proof(tour, tmp_path).message
