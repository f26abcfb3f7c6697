"""A check of the theorems on king tours themselves, for all boards, and not of samples."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from tourwright.models.king import stored
from tourwright.models.problem.errors import InputError, InternalError
from tourwright.solver.formats.files.text import FilePath
from tourwright.solver.mathematics.closed_theorem import ClosedTheorem
from tourwright.solver.mathematics.even_theorem import EvenTheorem
from tourwright.solver.mathematics.open_theorem import OpenTheorem, ProofStep
from tourwright.solver.parallel.children import streamed


def check_theorem(blocks: FilePath | None = None) -> Iterator[ProofStep]:
    """Each step of the proofs as it is checked. `blocks` is a folder of regenerated blocks."""
    folder = Path(blocks or stored.FOLDER)
    try:
        theorem = OpenTheorem(folder)
        closed = ClosedTheorem(theorem, folder)
        even_tours = EvenTheorem(folder)
    except (OSError, ValueError, InternalError) as error:
        raise InputError(f"{blocks}: the blocks cannot be read: {error}") from None
    return streamed(
        lambda: chain(
            theorem.steps(), theorem.rapid_filling_steps(), closed.steps(), even_tours.steps()
        )
    )
