"""DIMACS formulas, and the assignments that SAT solvers print."""

import random
import re
from collections.abc import Iterable, Iterator

from tourwright.models.core.formula import Formula
from tourwright.models.problem import limits
from tourwright.models.problem.board import Board
from tourwright.models.problem.errors import InputError
from tourwright.solver.formats.files.output import whole_file
from tourwright.solver.formats.files.text import FilePath, label_of, quoted, read_text


def dimacs_lines(
    formula: Formula, remarks: Iterable[str], board: Board | None = None, seed: int = 0
) -> Iterator[str]:
    """A seed but 0 shuffles the clauses."""
    yield from (f"c {remark}" for remark in remarks)
    yield from (f"c family {name}: {count} clauses" for name, count in formula.families.items())
    yield from (f"c var {variable} {name}" for variable, name in formula.names(board))
    yield f"p cnf {formula.variable_count} {formula.clause_count}"
    lines: Iterable[str] = (" ".join(map(str, clause)) + " 0" for clause in formula.clauses())
    if seed:
        random.Random(seed).shuffle(lines := list(lines))
    yield from lines


def write_lines(path: FilePath, lines: Iterable[str]) -> None:
    with whole_file(path) as file:
        file.writelines(f"{line}\n".encode() for line in lines)


def read_assignment(path: FilePath) -> list[int]:
    """The literals of competition output (`s` and `v` lines) or of MiniSat's result file."""
    literals: list[int] = []
    for number, line in enumerate(read_text(path, limits.ANSWER_BYTES).split("\n"), 1):
        words, place = line.split(), f"{label_of(path)}, line {number}"
        if not words or words[0] == "c":
            continue
        status = " ".join(words[1:] if words[0] == "s" else words).upper()
        if words[-1].upper().startswith("SAT") or status == "OPTIMUM FOUND":
            continue
        if words[-1].upper().startswith("UNSAT"):
            advice = "there is nothing to decode, and 'solve --proof' can prove it"
            raise InputError(f"{place}: the solver found no assignment; {advice}")
        if words[0] == "s" or status.startswith(("UNKNOWN", "INDET", "TIMEOUT")):
            cause = f"the solver stopped without an answer ({quoted(line.strip())})"
            raise InputError(f"{place}: {cause}; there is nothing to decode, so give it more time")
        for word in words[1:] if words[0] == "v" else words:
            if not re.fullmatch(r"-?[0-9]{1,15}", word):
                raise InputError(
                    f"{place}: {quoted(word)} is not a literal; give a solver's output"
                )
            literals.append(int(word))
    if not any(literals):
        raise InputError(f"{label_of(path)}: there is no assignment in it")
    return [literal for literal in literals if literal]
