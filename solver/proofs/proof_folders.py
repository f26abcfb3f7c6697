"""Writing a proof into a folder, which may hold an earlier proof, and the user's own files."""

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from tourwright.models.problem.errors import InputError, OutputError
from tourwright.models.problem.objectives import asks_for_the_best
from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.formats.files.output import (
    claim_folder,
    naming_failures,
    prepare_folder,
    write_whole,
)
from tourwright.solver.formats.files.run_files import claim_input
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.proofs.certificate import (
    FORMULA,
    INSTANCE,
    MANIFEST,
    PROOF,
    name_of_best,
    stated,
)
from tourwright.solver.result import Result

# The manifest has this name until its files are written, so a folder with a manifest is whole,
# and what a killed run leaves is still known to be a proof's.
_UNFINISHED = ".unfinished-manifest.json"


def _json_in(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes()) if path.is_file() else None
    except (OSError, ValueError, RecursionError):
        return None


def _manifest(path: Path, problem: Problem) -> dict[str, Any] | None:
    """If it is about this problem."""
    found = _json_in(path)
    return found if isinstance(found, dict) and found.get("instance") == stated(problem) else None


def holds(folder: FilePath, problem: Problem) -> bool:
    return _manifest(Path(folder, MANIFEST), problem) is not None


def _earlier_files(folder: Path, tour: Tour) -> set[str]:
    """Those that an earlier proof of this tour wrote. It wrote no link."""
    names = set()
    for name in (MANIFEST, _UNFINISHED):
        if manifest := _manifest(folder / name, tour):
            names.add(name)
            if manifest.get("method") == "drat":
                names |= {FORMULA, PROOF}
            if manifest.get("claim") == "optimal":
                names.add(name_of_best(tour))
    return {name for name in names if not (folder / name).is_symlink()}


def _outputs(folder: Path, tour: Tour) -> list[str]:
    """What a proof may write. An instance file that is there already stays: it may be the input."""
    names = [MANIFEST, _UNFINISHED, FORMULA, PROOF]
    if asks_for_the_best(tour):
        names.append(name_of_best(tour))
    if _json_in(folder / INSTANCE) != stated(tour):
        names.append(INSTANCE)
    return names


def _obstacle(folder: Path, tour: Tour) -> str | None:
    earlier = _earlier_files(folder, tour)
    for name in _outputs(folder, tour):
        if name not in earlier and os.path.lexists(folder / name):
            cause = f"its {name} is not from a proof of this instance"
            return f"{folder}: {cause}; move that file, or choose another folder"
    return None


def require_free(folder: FilePath, tour: Problem) -> None:
    assert isinstance(tour, Tour)
    outputs = _outputs(Path(folder), tour)
    claim_folder(folder, outputs, "proof")
    if INSTANCE not in outputs:
        claim_input(Path(folder, INSTANCE))
    if obstacle := _obstacle(Path(folder), tour):
        raise InputError(obstacle)


def saved(result: Result, folder: FilePath) -> Result:
    """Write the files. If that fails the answer still stands, and its reason says what happened."""
    if result.proof_files is None:
        return result
    assert isinstance(result.problem, Tour)
    try:
        _write(result.proof_files, Path(folder), result.problem)
    except OutputError as error:
        reason = "; ".join(filter(None, (result.reason, str(error))))
        return replace(result, proof_files=None, proof_failure=str(error), reason=reason)
    return replace(result, proof_files=None, stats={**result.stats, "proof": str(folder)})


def _write(files: Mapping[str, str], folder: Path, tour: Tour) -> None:
    prepare_folder(folder)
    with naming_failures(folder):
        if obstacle := _obstacle(folder, tour):  # it came during the solve
            raise OutputError(obstacle)
        earlier, outputs = _earlier_files(folder, tour), _outputs(folder, tour)
        if MANIFEST in earlier:
            (folder / MANIFEST).replace(folder / _UNFINISHED)
        for name in earlier - {*files, _UNFINISHED}:
            (folder / name).unlink(missing_ok=True)
        write_whole(folder / _UNFINISHED, files[MANIFEST])
        for name, content in files.items():
            if name in outputs and name != MANIFEST:
                write_whole(folder / name, content)
        (folder / _UNFINISHED).replace(folder / MANIFEST)
