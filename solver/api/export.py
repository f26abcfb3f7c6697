"""`export` and `decode`: to an outside solver and back."""

import json
import pathlib
import random
import tempfile
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

import tourwright
from tourwright.models.core.answer import Answer
from tourwright.models.core.encoding import CpSatEncoding, Encoding
from tourwright.models.core.method import Variant
from tourwright.models.core.model import encoded
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.objectives import aim_of
from tourwright.models.problem.problems import Path, Problem, Tour
from tourwright.models.tours.constraints.restating import unrolled
from tourwright.solver.backends.sat import truth_table
from tourwright.solver.formats.files import suffixes
from tourwright.solver.formats.files.output import require_writable, write_whole
from tourwright.solver.formats.files.run_files import one_run
from tourwright.solver.formats.files.suffixes import require_fitting_suffix
from tourwright.solver.formats.files.text import FilePath, label_of
from tourwright.solver.formats.instances.instance import Instance, load
from tourwright.solver.formats.instances.mapping import as_mapping
from tourwright.solver.formats.results.dimacs import dimacs_lines, read_assignment, write_lines
from tourwright.solver.planning.planner import model_to_export
from tourwright.solver.plugins.proxies import blaming_its_plugin
from tourwright.solver.result import Result, checked
from tourwright.solver.settings import Settings

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel


def _encoded(problem: Problem, variant: Variant) -> Encoding:
    if isinstance(problem, Tour) and problem.fewest:
        raise InputError("one formula states one question; write a number or a range for 'missing'")
    if aim := aim_of(problem):
        raise InputError(f"one formula states one question, and '{aim.key}' asks many; remove it")
    if isinstance(problem, Path):
        problem = replace(problem, moves=problem.move_count(), max_moves=None)
    encoding = encoded(unrolled(problem), variant)
    if not isinstance(encoding, CpSatEncoding) and encoding.cuts:
        raise InputError(
            f"model {variant.name} adds clauses while it solves, so it has no one formula"
        )
    return encoding


def _shuffled(model: "CpModel", seed: int) -> "CpModel":
    if not seed:
        return model
    own, shuffled = model.proto.constraints, model.clone()
    places = [at for at, one in enumerate(own) if not one.has_interval()]  # those go by place
    for place, source in zip(places, random.Random(seed).sample(places, len(places)), strict=True):
        shuffled.proto.constraints[place].copy_from(own[source])
    return shuffled


def export(
    instance: Instance, output: FilePath, *, model: str | None = None, seed: int = 0
) -> None:
    """Write DIMACS with named variables, or a CP-SAT model: as text, or binary for `.pb`.

    A seed but 0 shuffles the clauses or constraints. The variables stay, so `decode` needs no seed.
    """
    with one_run():
        problem = load(instance)
        require_writable(output, "export")
    variant = model_to_export(problem, Settings(model, seed=seed))
    encoding = _encoded(problem, variant)
    if isinstance(encoding, CpSatEncoding):
        fitting = (*suffixes.CP_SAT_TEXT, *suffixes.CP_SAT_BINARY)
        require_fitting_suffix(output, f"a CP-SAT model, from model {variant.name}", fitting)
        is_binary = suffixes.suffix_of(output) in suffixes.CP_SAT_BINARY
        with tempfile.TemporaryDirectory() as folder:
            draft = pathlib.Path(folder, "model.pb" if is_binary else "model.txt")
            _shuffled(encoding.model, seed).export_to_file(str(draft))
            write_whole(output, draft.read_bytes())
        return
    require_fitting_suffix(output, f"DIMACS CNF, from model {variant.name}", suffixes.DIMACS)
    origin = f"tourwright {tourwright.__version__}, model {variant.name}"
    remarks = [
        f"{origin}, seed {seed}" if seed else origin,
        f"instance {json.dumps(as_mapping(problem))}",
        f"read a solver's output with: tourwright decode FILE OUTPUT --model {variant.name}",
    ]
    write_lines(output, dimacs_lines(encoding.formula, remarks, problem.board, seed))


def decode(instance: Instance, assignment: FilePath, *, model: str | None = None) -> Result:
    """Turn a SAT solver's assignment to an exported formula into a checked route."""
    problem = load(instance)
    literals = read_assignment(assignment)
    variant = model_to_export(problem, Settings(model))
    encoding = _encoded(problem, variant)
    if isinstance(encoding, CpSatEncoding):
        raise InputError(f"model {variant.name} is not a SAT model; decode reads SAT assignments")
    formula = encoding.formula
    true = truth_table(literals, formula.variable_count)
    fits = max(map(abs, literals)) <= formula.variable_count
    if fits and all(np.all(true[block].any(axis=1)) for block in formula.blocks):
        with blaming_its_plugin(variant.method):
            found = Answer("feasible", encoding.decode(true))
            return checked(problem, found, variant.name, backend="sat")
    advice = "give the instance and the --model that it was exported with"
    raise InputError(f"{label_of(assignment)}: it does not satisfy the formula; {advice}")
