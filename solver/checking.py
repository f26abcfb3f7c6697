"""`check`: the independent checker, for anyone's route."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from tourwright.models.model import Answer
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.kinds import Distances, Path, Problem, Tour
from tourwright.models.problem.notation import counted
from tourwright.solver.check.checker import judge
from tourwright.solver.check.route import Fault
from tourwright.solver.files.answers import Claim, from_data, read_answer
from tourwright.solver.files.instance import Instance, load
from tourwright.solver.files.text import FilePath
from tourwright.solver.result import Result, checked

AnyAnswer: TypeAlias = FilePath | Result | Claim | Mapping[str, Any] | Sequence[Any] | Ints


@dataclass(frozen=True)
class Verdict:
    """True if valid. Otherwise `move` is the first bad move, from 1, and `rule` what it breaks."""

    valid: bool
    message: str
    move: int | None = None
    rule: str | None = None

    def __bool__(self) -> bool:
        return self.valid


def check(instance: Instance, answer: AnyAnswer) -> Verdict:
    """Judge a route: a file, a result, a numbered grid or a list of squares."""
    problem = load(instance)
    return _judged(problem, claim_of(problem, answer))


def _judged(problem: Problem, claim: Claim) -> Verdict:
    assert not isinstance(problem, Distances)
    if claim.squares is None:
        return Verdict(False, str(claim.flaw), rule="route")
    verdict = judge(problem, claim.squares)
    if isinstance(verdict, Fault):
        hint = f" ({claim.hint})" if claim.hint and verdict.rule in ("missing", "start") else ""
        return Verdict(False, verdict.message + hint, verdict.move, verdict.rule)
    message = f"{counted(len(verdict), 'move')}, and every rule holds"
    if isinstance(problem, Path | Tour) and (problem.fewest or claim.status == "optimal"):
        message += "; that no better one exists is not confirmed, which takes a proof"
    return Verdict(True, message)


def claim_of(problem: Problem, answer: AnyAnswer) -> Claim:
    if isinstance(problem, Distances):
        raise InputError("a distances problem has no route to check")
    if isinstance(answer, Claim):
        return answer
    if isinstance(answer, str | os.PathLike):
        claim = read_answer(answer, problem.board)
    elif isinstance(answer, Result):
        claim = from_data({"squares": answer.square_array, "status": answer.status}, problem.board)
    else:
        claim = from_data(answer, problem.board)
    squares = claim.squares
    closed = isinstance(problem, Tour) and problem.closed
    if closed and squares is not None and len(squares) > 3 and (squares[0] == squares[-1]).all():
        return Claim(squares[:-1], status=claim.status)  # people often write the start again
    return claim


def read_result(instance: Instance, answer: AnyAnswer) -> Result:
    """A saved route as a result, to print or draw. It is checked, and claims no more than that."""
    problem = load(instance)
    claim = claim_of(problem, answer)
    if not (verdict := _judged(problem, claim)):
        raise InputError(f"the answer is rejected: {verdict.message}")
    return checked(problem, Answer("feasible", claim.squares), "saved")
