"""What the page can ask of an instance: to solve it, to count, and to set or play a puzzle."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias, get_args

import tourwright
from tourwright.models.core.answer import Answer
from tourwright.models.core.facts import CountKind
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.formats.instances.instance import from_text
from tourwright.solver.planning.supervisor import Interrupted, Watcher
from tourwright.solver.puzzles.uniqueness import is_a_loop
from tourwright.solver.result import Result, checked
from tourwright.solver.web.added_marks import puzzle_text, without_added_marks
from tourwright.solver.web.answer_view import answer_view, sentence
from tourwright.solver.web.instance_view import identity
from tourwright.solver.web.page_limits import SECONDS, require_within_limits
from tourwright.solver.web.playing import advice, filled_in

Done: TypeAlias = tuple[list[Result], dict[str, Any]]  # what can be downloaded, and what is shown
PageTask: TypeAlias = Callable[[Watcher], Done]

_KINDS = get_args(CountKind)
_DESIGN = {"difficulty": str, "links": int, "givens": str, "pattern": str, "ends": bool}
_NO_PUZZLE = {"status": "unknown", "is_stopped": True, "headline": "Stopped: no puzzle was made"}


def task_of(request: Mapping[str, Any]) -> PageTask:
    text = request["yaml"]
    if request.get("task") == "generate":
        text = without_added_marks(text)
    require_within_limits(problem := from_text(text))
    seconds = request.get("time_limit", 60)
    if not isinstance(seconds, int | float) or not seconds > 0:
        raise InputError("the time limit is a number of seconds above 0")
    if seconds > SECONDS.most:
        raise SECONDS.error()
    options = {"time_limit": seconds, "seed": request.get("seed", 0)}
    match request.get("task", "solve"):
        case "solve":
            return partial(_answer, tourwright.solve, problem, options)
        case "count":
            if (kind := request.get("kind", "directed")) not in _KINDS:
                raise InputError(f"the kind of count is one of {', '.join(_KINDS)}")
            options |= {"undirected": kind == "undirected", "limit": request.get("limit")}
            options["up_to_symmetry"] = kind == "up-to-symmetry"
            return partial(_answer, tourwright.count, problem, options)
        case "generate":
            options |= _design(request)
            return partial(_generate, problem, text, options)
        case "hint" | "check" as task:
            filled = filled_in(problem, request.get("written", []))
            return lambda watcher: ([], advice(task, problem, filled, seconds, watcher))
    raise InputError("the task is one of solve, count, generate, hint and check")


def _design(request: Mapping[str, Any]) -> dict[str, Any]:
    design = {key: request[key] for key in _DESIGN if request.get(key) is not None}
    for key, value in design.items():
        if not isinstance(value, _DESIGN[key]):
            raise InputError(f"'{key}' cannot be {value!r:.40}")
    return design


def _answer(
    verb: Callable[..., Result], problem: Problem, options: dict[str, Any], watcher: Watcher
) -> Done:
    """A setter also wants to see a second tour, where a count has found one."""
    try:
        result = verb(problem, progress=watcher, **options)
    except Interrupted as interruption:
        result = interruption.result
    if not (difference := result.typed_facts.difference):
        return [result], answer_view(result)
    other = Answer("feasible", difference.second_tour)
    second = checked(problem, other, result.model, backend=result.backend, stats=result.stats)
    shown = answer_view(second) | {"differing_steps": difference.differing_steps}
    return [result, second], answer_view(result) | {"second": shown}


def _generate(problem: Problem, text: str, options: dict[str, Any], watcher: Watcher) -> Done:
    try:
        puzzle = tourwright.generate(problem, progress=watcher, **options)
    except Interrupted:
        return [], _NO_PUZZLE
    except TimeoutError as error:
        cause = str(error).removeprefix("no puzzle was made: ")
        return [], _NO_PUZZLE | {"reason": sentence(cause)}
    if puzzle.problem == problem:
        return [], {
            "status": "feasible",
            "is_stopped": False,
            "headline": "No new puzzle: this has exactly one tour already",
            "reason": "Nothing was added. For another puzzle, clear the marks first.",
        }
    assert isinstance(puzzle.problem, Tour)
    way = ", either way round" if is_a_loop(puzzle.problem) else ""
    level = f". Difficulty: {puzzle.difficulty}" if puzzle.difficulty else ""
    return [], {
        "status": "feasible",
        "is_stopped": False,
        "headline": f"A puzzle with exactly one tour{way}{level}",
        "reason": sentence(puzzle.reason or "") or "Play it, or let Solve show its answer.",
        "puzzle": puzzle_text(text, problem, puzzle.problem, options["seed"]),
        "identity": identity(puzzle.problem),
    }
