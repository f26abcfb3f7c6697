"""A second judge of a formula: Lean's verified checker, on a new refutation by CaDiCaL."""

import shutil
from contextlib import closing
from pathlib import Path

from tourwright.models.core.formula import Formula
from tourwright.models.problem.errors import ForeignFault, InputError
from tourwright.solver.formats.results.dimacs import dimacs_lines, write_lines
from tourwright.solver.parallel.programs import Reaper

INSTALL = "micromamba install -c conda-forge lean4=4.33"
_PROGRAM = Path(__file__).with_name("Refute.lean")
_MOST_PRINTED = 2**20  # bytes
_FLAWS = {
    "confirmed": None,
    "satisfiable": "CaDiCaL finds that the formula has a solution",
    "rejected": "Lean's checker rejects CaDiCaL's refutation of the formula",
}


def find_lean() -> str:
    if (program := shutil.which("lean")) is None:
        raise InputError(
            f"Lean is not on the PATH; install it with '{INSTALL}', and activate that environment"
        )
    return program


def flaw_for_lean(formula: Formula) -> str | None:
    """Why Lean does not confirm that the formula has no solution, or None if it does."""
    with closing(Reaper()) as reaper:
        write_lines(reaper.input, dimacs_lines(formula, []))
        ended = reaper.run([find_lean(), "--run", str(_PROGRAM), str(reaper.input)], _MOST_PRINTED)
        printed, errors = (
            path.read_text("utf-8", "replace").strip() for path in (reaper.output, reaper.errors)
        )
    if ended.code == 0 and printed in _FLAWS:
        return _FLAWS[printed]
    if ended.signal_name and not ended.fault:
        raise ForeignFault(f"Lean gave no verdict: it {ended}, perhaps for want of memory")
    said = (errors or printed).partition("\n")[0][:200]
    raise ForeignFault(
        f"Lean gave no verdict: it {ended.fault or ended}, and said {said!r}; "
        f"'{INSTALL}' installs a version that is known to work"
    )
