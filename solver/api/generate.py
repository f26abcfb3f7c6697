"""`generate`: from a tour instance to a puzzle with exactly one solution."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Problem, Tour
from tourwright.solver.api.reading import read_in_time
from tourwright.solver.formats.instances.instance import Instance
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.planning.supervisor import Watcher, supervise
from tourwright.solver.puzzles.difficulty import Difficulty
from tourwright.solver.puzzles.givens import Design
from tourwright.solver.puzzles.puzzle import NEEDS_ONE_LENGTH, Puzzle
from tourwright.solver.puzzles.setting import set_puzzle
from tourwright.solver.puzzles.shuffling import Figure, figure_of
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings

_MOST_REPEATS = 20  # seeds in a row that bring no new puzzle
_MOST_SHARED = 3  # those that bring no new solution, though each seed looks for one


def generate(
    instance: Instance,
    *,
    difficulty: str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Watcher | None = None,
    links: int = 0,
    givens: str | Sequence[str] = "clues",
    ends: bool = False,
    pattern: str | None = None,
) -> Puzzle:
    """Add `givens` until the instance has exactly one tour, after so many `links`: required moves.

    At the time limit it returns the last puzzle that was proved, or else raises TimeoutError.
    """
    design, level = Design.of(givens, ends, pattern, links), _difficulty(difficulty)
    return next(puzzles(instance, [level], design, seed, time_limit, progress))


def generate_many(
    instance: Instance,
    count: int = 1,
    *,
    difficulty: str | Sequence[str] | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Watcher | None = None,
    links: int = 0,
    givens: str | Sequence[str] = "clues",
    ends: bool = False,
    pattern: str | None = None,
) -> list[Puzzle]:
    """So many of each difficulty, no two with one solution. They are fewer if those run out."""
    design, levels = Design.of(givens, ends, pattern, links), levels_of(difficulty, count)
    return list(puzzles(instance, levels, design, seed, time_limit, progress))


def levels_of(difficulty: str | Sequence[str] | None, count: int) -> list[Difficulty | None]:
    """One for each puzzle."""
    limits.require_count("the count", count, 1, 10_000)
    words = difficulty.split(",") if isinstance(difficulty, str) else difficulty
    levels = [_difficulty(word) for word in words] if words else [None]
    return [level for level in levels for _ in range(count)]


def puzzles(
    instance: Instance,
    levels: Sequence[Difficulty | None],
    design: Design,
    seed: int,
    time_limit: float | None,
    progress: Watcher | None,
    may_share: bool = False,
) -> Iterator[Puzzle]:
    """One of each level, from this seed on, until new ones seem to run out.

    The time limit is for each. One that `may_share` a solution does so only if no other is found.
    """
    settings = Settings(time_limit=time_limit, seed=seed)
    deadline = settings.deadline()
    problem = read_in_time(instance, settings, deadline)
    design.require_possible(tour := _as_a_tour(problem))
    plan = plan_to_solve(tour, settings)
    made: set[Problem] = set()
    taken: set[Figure] = set()
    repeats = 0
    while len(made) < len(levels) and repeats < (_MOST_REPEATS if may_share else _MOST_SHARED):
        level = levels[len(made)]
        work = partial(set_puzzle, plan, level, design=design, taken=taken)
        result = _with_its_shortfall(supervise(work, plan, settings, deadline, progress), level)
        assert result.square_array is not None
        figure = figure_of(tour, result.square_array) if len(levels) > 1 else ()
        if result.problem in made or (figure in taken and not may_share):
            repeats += 1
        else:
            shared = "an earlier puzzle has its solution" if figure in taken else None
            made.add(result.problem)
            taken.add(figure)
            repeats = 0
            reason = "; ".join(filter(None, (result.reason, shared)))
            yield Puzzle(replace(result, reason=reason or None))
        settings = Settings(time_limit=time_limit, seed=(settings.seed + 1) % 2**63)
        deadline = settings.deadline()


def _with_its_shortfall(result: Result, level: Difficulty | None) -> Result:
    if result.square_array is None:
        raise TimeoutError(f"no puzzle was made: {result.reason}")
    if not (result.timed_out or result.died):
        return result
    is_met = level in (None, result.typed_facts.difficulty)
    shortfall = "have clues to spare" if is_met else f"not be {level}"
    return replace(result, reason=f"{result.reason}; this puzzle has one tour, but may {shortfall}")


def _difficulty(word: str | None) -> Difficulty | None:
    try:
        return None if word is None else Difficulty(str(word).strip().lower())
    except ValueError:
        cause = f"the difficulty is one of {', '.join(Difficulty)}; found {word!r:.40}"
        raise InputError(cause) from None


def _as_a_tour(problem: Problem) -> Tour:
    if not isinstance(problem, Tour):
        raise InputError("only a tour can be made a puzzle; write 'problem: tour'")
    if aim := problem.aim:
        raise InputError(f"a puzzle cannot ask for the best tour by '{aim.key}'; remove the key")
    if not problem.fewest and problem.has_several_lengths:
        raise InputError(NEEDS_ONE_LENGTH)
    limits.PUZZLE_SQUARES.enforce(problem.board.size)
    return problem
