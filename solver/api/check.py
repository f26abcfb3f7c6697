"""`check`: the independent checker, for anyone's route."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from tourwright.models.core.answer import Answer
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.notation import counted
from tourwright.models.problem.objectives import aim_of, asks_for_the_best
from tourwright.models.problem.problems import Distances, Problem, Tour
from tourwright.models.problem.rules.aims import Aim, Measure, Minimise
from tourwright.solver.checker.faults import Fault
from tourwright.solver.checker.judge import judge
from tourwright.solver.checker.measures import measured
from tourwright.solver.formats.answers.readings import from_data, read_answer
from tourwright.solver.formats.answers.submission import AS_LIST, Submission
from tourwright.solver.formats.files.text import FilePath, quoted
from tourwright.solver.formats.instances.instance import Instance, load
from tourwright.solver.result import Result, checked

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


def check(
    instance: Instance,
    answer: AnyAnswer,
    *,
    partial: bool = False,
    time_limit: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> Verdict:
    """Judge a route: a file, a result, a numbered grid or a list of squares.

    A `partial` one is valid if it can still be completed. That takes a solver, and raises
    TimeoutError if it is not known at the time limit.
    """
    if partial:
        return _completable(instance, answer, time_limit, progress)
    problem = load(instance)
    submission = submission_of(problem, answer)
    verdict = _judged(problem, submission)
    if not verdict and _is_unfinished(problem, submission, verdict):
        advice = "if it is only partly filled in, --partial says whether it can be completed"
        return replace(verdict, message=f"{verdict.message}; {advice}")
    return verdict


def _is_unfinished(problem: Problem, submission: Submission, verdict: Verdict) -> bool:
    if not isinstance(problem, Tour):
        return False
    if submission.written:
        numbers = submission.written[0].tolist()
        return len(set(numbers)) == len(numbers) < problem.lengths.start
    has_no_bad_move = verdict.move is None or verdict.rule in ("end", "closed")
    return has_no_bad_move and 0 < _length(submission) < problem.lengths.start


def _completable(
    instance: Instance,
    answer: AnyAnswer,
    time_limit: float | None,
    progress: Callable[[str], None] | None,
) -> Verdict:
    from tourwright.solver.api.completion import Position
    from tourwright.solver.views.words import printable

    position = Position(instance, answer, time_limit, progress)
    if not isinstance(found := position.completed(), Result):
        return Verdict(False, printable(f"it cannot be completed: {found.cause}"), rule="partial")
    written, length = len(dict(position.filled.pins)), len(found.squares or ())
    left, extent = length - written, f"it has {counted(written, 'number')} of {length:,}"
    if position.is_in_lines:
        assert found.square_array is not None
        left = len(position.lines_left(found.square_array))
        extent = f"it lacks {counted(left, 'line')}"
    if not left:
        return Verdict(True, "it is complete, and every rule holds")
    return Verdict(True, f"it can be completed; {extent}")


def _judged(problem: Problem, submission: Submission) -> Verdict:
    assert not isinstance(problem, Distances)
    if submission.squares is None:
        return Verdict(False, str(submission.flaw), rule="route")
    verdict = judge(problem, submission.squares)
    if isinstance(verdict, Fault):
        hint = f" (read as {submission.reading})" if submission.reading else ""
        return Verdict(False, verdict.message + hint, verdict.move, verdict.rule)
    measures = [counted(len(verdict), "move")]
    for fact, (amount, in_words) in _measures(problem, submission).items():
        measures.append(in_words)
        claimed = submission.facts.get(fact, amount)
        if str(claimed) not in (f"{amount}", f"{amount}.0"):
            wrong = f"the tour has {in_words}, and the answer claims {quoted(str(claimed))}"
            return Verdict(False, wrong, rule=fact)
    message = f"{', '.join(measures)}, and every rule holds{submission.note}"
    if asks_for_the_best(problem) or submission.status == "optimal":
        message += "; that no better one exists is not confirmed, which takes a proof"
    return Verdict(True, message)


def _measures(problem: Problem, submission: Submission) -> dict[str, tuple[int, str]]:
    """The amount of each that the instance aims at, or that the answer claims; in words too."""
    if not isinstance(problem, Tour):
        return {}
    assert submission.squares is not None
    aims: list[Aim] = [Minimise(one) for one in Measure if one in submission.facts]
    aims = [aim for aim in aims if not aim.value.objection(problem.board)]
    aims += filter(None, [aim_of(problem)])
    amounts = {aim: measured(problem, aim.value, submission.squares) for aim in aims}
    return {aim.fact: (amount, aim.counted(amount)) for aim, amount in amounts.items()}


def submission_of(problem: Problem, answer: AnyAnswer) -> Submission:
    if isinstance(problem, Distances):
        raise InputError("a distances problem has no route to check")
    if isinstance(answer, Submission):
        return answer
    if isinstance(answer, str | os.PathLike):
        readings = read_answer(answer, problem)
    else:  # a program means what it passes
        data = _as_data(answer) if isinstance(answer, Result) else answer
        readings = [reading for reading in from_data(data, problem) if not reading.is_guess]
    readings = [_without_return(problem, reading) for reading in readings]
    return readings[0] if len(readings) == 1 else _meant(problem, readings)


def _as_data(result: Result) -> dict[str, Any]:
    is_labelled = result.problem and not result.problem.board.has_coordinates
    squares = result.squares if is_labelled else result.square_array
    return {"squares": squares, "status": result.status, "facts": result.facts}


def _without_return(problem: Problem, submission: Submission) -> Submission:
    """People often write the start of a closed tour again at its end."""
    squares = submission.squares
    closed = isinstance(problem, Tour) and problem.closed
    if closed and squares is not None and len(squares) > 3 and (squares[0] == squares[-1]).all():
        return replace(submission, squares=squares[:-1])
    return submission


def _length(submission: Submission) -> int:
    return 0 if submission.squares is None else len(submission.squares)


def _first_of(valid: list[Submission]) -> Submission:
    """Of valid readings, the manual's first choice, with a note of any other."""

    def named(one: Submission) -> str:
        return f"{one.reading or AS_LIST}, {counted(_length(one), 'square')}"

    def route(one: Submission) -> bytes | None:
        return None if one.squares is None else one.squares.tobytes()

    first = valid[0]
    others = [one for one in valid[1:] if route(one) != route(first)]
    if competing := [one for one in others if not one.gives_way]:
        ways = f"as {named(first)}, and as {named(competing[0])}"
        raise InputError(f"the answer has two readings: {ways}; {first.advice}")
    if others:
        return replace(first, note=f" (read as {named(first)}; also valid as {named(others[0])})")
    return replace(first, note=f" (read as {first.reading})") if first.gives_way else first


def _meant(problem: Problem, readings: list[Submission]) -> Submission:
    """The reading that is valid. If none is, the one that comes nearest."""
    judged = [(reading, _judged(problem, reading)) for reading in readings]
    valid = [reading for reading, verdict in judged if verdict]
    sure = [reading for reading in valid if not reading.is_guess]
    if sure:
        return _first_of(sure)
    if valid:
        guess = valid[0]
        raise InputError(f"the answer holds only if read as {guess.reading}; {guess.advice}")

    def nearness(pair: tuple[Submission, Verdict]) -> tuple[bool, float]:
        reading, verdict = pair
        missing = problem.board.size - _length(reading)
        is_long_enough = not isinstance(problem, Tour) or missing in problem.missing
        return is_long_enough, math.inf if verdict.move is None else verdict.move

    return max((pair for pair in judged if not pair[0].is_guess), key=nearness)[0]


def read_result(instance: Instance, answer: AnyAnswer) -> Result:
    """A saved route as a result, to print or draw. It is checked, and claims no more than that."""
    problem = load(instance)
    submission = submission_of(problem, answer)
    if not (verdict := _judged(problem, submission)):
        raise InputError(f"the answer is rejected: {verdict.message}")
    return checked(problem, Answer("feasible", submission.squares), "saved")
