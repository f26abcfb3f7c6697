"""A plan's steps, assigned to several workers.

The main method keeps a worker to itself, and takes the very turns that it would take on one core.
The others share the rest with a second version of it: its formula split into cases, or else the
same search from another seed. So no method gets less time than it would get from one worker.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

from tourwright.models.core.attempts import SLICE
from tourwright.models.core.model import has_a_sat_formula
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import Detail
from tourwright.models.registry import is_one_of
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning.choices.main_methods import may_guess
from tourwright.solver.planning.choices.thresholds import SOLVED_WHOLE
from tourwright.solver.planning.plan import Plan, Step
from tourwright.solver.settings import Settings

if TYPE_CHECKING:
    from tourwright.solver.proofs.certificate import Refuter

_SEEDS_APART = 1_000_003
_GAIN_BY_THREADS = ("frontier", "backtrack")  # almost in full, so they get every worker


def assigned_to_workers(plan: Plan, settings: Settings) -> Plan:
    if settings.workers == 1 and not settings.keeps_cases:
        return plan
    plan = plan.whole
    main = plan.main
    if settings.keeps_cases and _can_split(main, plan):
        steps = _in_one_process(_with_its_main_in_cases(plan, settings), settings.workers)
    elif settings.workers == 1 or is_one_of(main.variant.method, *_GAIN_BY_THREADS):
        steps = _in_one_process(plan.steps, settings.workers)
    else:
        steps = _side_by_side(plan, settings)
    return replace(plan, steps=tuple(steps))


def _in_one_process(steps: Iterable[Step], workers: int) -> list[Step]:
    return [replace(step, threads=workers) for step in steps]


def _with_its_main_in_cases(plan: Plan, settings: Settings) -> Iterator[Step]:
    """A store keeps only cases, and a cluster takes only cases. They make no guess, though."""
    for step in plan.steps:
        if step.is_main and _guesses_its_ends(step, plan):
            yield replace(step, is_main=False, most_effort=SLICE // 2)
        yield _in_cases(step, settings) if step.is_main else step


def _guesses_its_ends(step: Step, plan: Plan) -> bool:
    tour = plan.objective.problem
    return not plan.counting and isinstance(tour, Tour) and may_guess(step, tour)


def _side_by_side(plan: Plan, settings: Settings) -> list[Step]:
    main, method = plan.main, plan.main.variant.method
    others = [step for step in plan.steps if not step.is_main and step.name != "counting"]
    last_taken = min(len(others), settings.workers - 1)
    workers = dict(zip(others, cycle(range(1, last_taken + 1)), strict=False))
    steps = [replace(step, worker=workers.get(step, 0)) for step in plan.steps]
    spare = range(last_taken + 1, settings.workers)
    for_copies = spare or [last_taken]
    copy = replace(main, is_main=False, worker=for_copies[0])
    if _can_split(main, plan) and _is_worth_splitting(plan):
        steps.append(replace(_in_cases(copy, settings), threads=len(for_copies)))
    elif method.backend == "cp-sat":
        steps[plan.steps.index(main)] = replace(main, threads=1 + len(spare))
    elif not plan.counting and (method.backend or is_one_of(method, "tiling", "routing")):
        steps += [replace(copy, worker=n, seed_offset=n * _SEEDS_APART) for n in for_copies]
    return steps


def _can_split(step: Step, plan: Plan) -> bool:
    """A case is a few assumptions, which Kissat and outside solvers cannot make."""
    can_assume = step.variant.options.get("sat", "cadical") in ("cadical", "glucose")
    return isinstance(plan.problem, Tour) and has_a_sat_formula(step.variant.method) and can_assume


def _is_worth_splitting(plan: Plan) -> bool:
    """On a large board, a tour with a rule on its order is found by a lucky seed or never."""
    tour = plan.objective.problem
    assert isinstance(tour, Tour)
    is_large = tour.board.size > SOLVED_WHOLE and tour.looking_at(Detail.ORDER, Detail.STEPS)
    return bool(plan.counting or not is_large)


def _in_cases(step: Step, settings: Settings) -> Step:
    from tourwright.solver.cases.in_cases import in_cases

    return replace(step, run=in_cases(step.run, settings), why=f"{step.why}; split into cases")


def proof_in_cases(settings: Settings, engine: LocalEngine) -> "Refuter | None":
    """Each worker must learn its own lemmas, so two are often slower than one."""
    if settings.workers <= 2 and not settings.keeps_cases:
        return None
    from tourwright.solver.cases.in_cases import refutation

    return partial(refutation, settings, engine)
