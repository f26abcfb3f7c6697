"""`check`: the independent checker, for anyone's route."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from tourwright.models.core.model import Answer
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.notation import counted
from tourwright.models.problem.objectives import objective_of
from tourwright.models.problem.problems import Distances, Problem, Tour
from tourwright.solver.checker.faults import Fault
from tourwright.solver.checker.judge import judge
from tourwright.solver.core.result import Result, checked
from tourwright.solver.formats.answers import Submission, from_data, read_answer
from tourwright.solver.formats.instance import Instance, load
from tourwright.solver.formats.text import FilePath

AnyAnswer: TypeAlias = FilePath | Result | Submission | Mapping[str, Any] | Sequence[Any] | Ints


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
    return _judged(problem, submission_of(problem, answer))


def _judged(problem: Problem, submission: Submission) -> Verdict:
    assert not isinstance(problem, Distances)
    if submission.squares is None:
        return Verdict(False, str(submission.flaw), rule="route")
    verdict = judge(problem, submission.squares)
    if isinstance(verdict, Fault):
        hint = (
            f" ({submission.hint})"
            if submission.hint and verdict.rule in ("missing", "start")
            else ""
        )
        return Verdict(False, verdict.message + hint, verdict.move, verdict.rule)
    message = f"{counted(len(verdict), 'move')}, and every rule holds"
    if objective_of(problem) or submission.status == "optimal":
        message += "; that no better one exists is not confirmed, which takes a proof"
    return Verdict(True, message)


def submission_of(problem: Problem, answer: AnyAnswer) -> Submission:
    if isinstance(problem, Distances):
        raise InputError("a distances problem has no route to check")
    if isinstance(answer, Submission):
        return answer
    if isinstance(answer, str | os.PathLike):
        submission = read_answer(answer, problem.board)
    elif isinstance(answer, Result):
        submission = from_data(
            {"squares": answer.square_array, "status": answer.status}, problem.board
        )
    else:
        submission = from_data(answer, problem.board)
    squares = submission.squares
    closed = isinstance(problem, Tour) and problem.closed
    if closed and squares is not None and len(squares) > 3 and (squares[0] == squares[-1]).all():
        return Submission(
            squares[:-1], status=submission.status
        )  # people often write the start again
    return submission


def read_result(instance: Instance, answer: AnyAnswer) -> Result:
    """A saved route as a result, to print or draw. It is checked, and claims no more than that."""
    problem = load(instance)
    submission = submission_of(problem, answer)
    if not (verdict := _judged(problem, submission)):
        raise InputError(f"the answer is rejected: {verdict.message}")
    return checked(problem, Answer("feasible", submission.squares), "saved")
