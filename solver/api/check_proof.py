"""`check --proof`: believe nothing in the folder that the instance does not confirm."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from tourwright.models.arguments import refutation
from tourwright.models.core.formula import Formula
from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.objectives import asks_for_the_best
from tourwright.models.problem.problems import Tour
from tourwright.solver.api.check import Verdict, check, submission_of
from tourwright.solver.api.reading import read_in_time
from tourwright.solver.checker.measures import measured
from tourwright.solver.formats.files.text import FilePath, read_text
from tourwright.solver.formats.instances.instance import Instance
from tourwright.solver.parallel.children import streamed
from tourwright.solver.proofs import certificate
from tourwright.solver.proofs.encodings import PROOF_ENCODINGS
from tourwright.solver.proofs.lean import find_lean, flaw_for_lean
from tourwright.solver.proofs.rup import flaw_in
from tourwright.solver.settings import Settings


def check_proof(
    instance: Instance, folder: FilePath, *, lean: bool = False, time_limit: float | None = None
) -> Verdict:
    """Confirm that an instance has no tour, or no better tour than the one in the folder.

    With `lean`, Lean's verified checker must also confirm that the formula has no solution.
    It raises TimeoutError if there is no verdict at the time limit.
    """
    settings = Settings(time_limit=time_limit)
    deadline = settings.deadline()
    tour = read_in_time(instance, settings, deadline)
    certificate.require_provable(tour, None)
    assert isinstance(tour, Tour)
    if lean:
        find_lean()
    (verdict,) = streamed(lambda: [replayed(tour, Path(folder), lean)], deadline)
    return verdict


def _rejected(why: str) -> Verdict:
    return Verdict(False, why, rule="proof")


def _manifest(folder: Path) -> dict[str, Any]:
    path = folder / certificate.MANIFEST
    try:
        manifest = json.loads(read_text(path, limits.INSTANCE_BYTES))
    except (json.JSONDecodeError, RecursionError):
        manifest = None
    if not isinstance(manifest, dict) or "format" not in manifest:
        raise InputError(f"{path}: this is not the manifest of a proof")
    if manifest["format"] != certificate.FORMAT:
        raise InputError(f"{path}: format {manifest['format']!r} is not known; upgrade Tourwright")
    return manifest


def replayed(tour: Tour, folder: Path, lean: bool = False) -> Verdict:
    manifest = _manifest(folder)
    # Up to 1.1.0 a manifest held one clue a step. What follows reads the instance, and not this.
    names = (tour, replace(tour, clues=tuple(dict(tour.clues).items())))
    if manifest.get("instance") not in map(certificate.stated, names):
        return _rejected("the proof is about another instance")
    best, theorem = None, "no such tour exists"
    if manifest.get("claim") == "optimal" and asks_for_the_best(tour):
        path = folder / certificate.name_of_best(tour)
        verdict = check(tour, path) if path.exists() else _rejected("it is missing")
        if not verdict:
            return _rejected(f"{path.name}: {verdict.message}")
        best = submission_of(tour, path).squares
        assert best is not None
        theorem = f"the fewest missing is {tour.board.size - len(best)}"
        if aim := tour.aim:
            verb = "are" if aim.measure else "is"
            theorem = f"the {aim.best} {aim.fact} {verb} {measured(tour, aim.value, best)}"
    question = certificate.question_refuted(tour, best)
    aside = "; there is no formula for Lean to confirm" if lean else ""
    if question is None:
        extreme = "complete"
        if tour.aim and best is not None:
            extreme = f"nothing so long has {tour.aim.better}"
        return Verdict(True, f"{theorem}: the tour is valid and {extreme}{aside}")
    if manifest.get("method") != "drat":
        if argument := refutation(question):
            return Verdict(True, f"{theorem}: {argument}{aside}")
        return _rejected("no counting argument applies")
    name = str(manifest.get("encoding"))
    if name not in PROOF_ENCODINGS:
        raise InputError(f"{folder}: the encoding {name!r} is not known; upgrade Tourwright")
    flaw = _flaw(folder, name, question, lean)
    how = f"the formula is the instance's in encoding {name}, and each step of the proof follows"
    if lean:
        how += "; Lean's verified checker confirms that the formula has no solution"
    return _rejected(flaw) if flaw else Verdict(True, f"{theorem}: {how}")


def _flaw(folder: Path, encoding: str, question: Tour, lean: bool) -> str | None:
    for name in (certificate.FORMULA, certificate.PROOF):
        if not (folder / name).is_file():
            return f"{name} is missing"
    formula = PROOF_ENCODINGS[encoding](question)
    stored = read_text(folder / certificate.FORMULA, limits.PROOF_BYTES)
    if formula is None or not _states(stored, formula):
        return f"{certificate.FORMULA} is not the formula of this instance"
    if flaw := flaw_in(read_text(folder / certificate.PROOF, limits.PROOF_BYTES), formula):
        return f"{certificate.PROOF} does not refute the formula: {flaw}"
    return flaw_for_lean(formula) if lean else None


def _states(dimacs: str, formula: Formula) -> bool:
    lines = (line.split() for line in dimacs.split("\n") if not line.startswith(("c", "p")))
    rebuilt = {frozenset(map(str, [*clause, 0])) for clause in formula.clauses()}
    return set(map(frozenset, filter(None, lines))) == rebuilt
