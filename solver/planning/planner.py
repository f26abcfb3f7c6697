"""The plans for solving and exporting, put together from the choices."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tourwright.models import registry
from tourwright.models.arguments import restated
from tourwright.models.core.encoding import OUTSIDE
from tourwright.models.core.method import Method, Variant
from tourwright.models.core.model import Model
from tourwright.models.king.rectangles import is_plain_odd_tour
from tourwright.models.paths.reachability import SPARE_MOVES, least_moves
from tourwright.models.problem.errors import InputError, LimitError
from tourwright.models.problem.objectives import (
    BestMeasure,
    FewestMissing,
    FewestMoves,
    Objective,
    aim_of,
)
from tourwright.models.problem.problems import Path, Problem, Ruled, Tour
from tourwright.models.registry import BUILT_IN, is_one_of
from tourwright.models.tours.constraints.restating import unrolled
from tourwright.solver.checker.walk import require_checks
from tourwright.solver.planning.choices import main_methods
from tourwright.solver.planning.choices.main_methods import (
    formulas,
    may_guess,
    odd_king_guesses,
    preferred,
)
from tourwright.solver.planning.choices.partners import (
    arguments_step,
    graph_partners,
    is_endless,
    is_of_no_use,
    late_partners,
    partners,
    reserve,
    whole_board,
    with_own_efforts,
)
from tourwright.solver.planning.choices.thresholds import (
    FIRST_IF_NAMED,
    FOR_EXPORT,
    FOR_LISTING,
    RESERVE_START,
    STORED,
)
from tourwright.solver.planning.plan import Later, Plan, Step
from tourwright.solver.settings import Settings

if TYPE_CHECKING:
    from tourwright.solver.formats.results.counting import Counting


def plan_to_solve(problem: Problem, settings: Settings) -> Plan:
    return plan_to_begin(problem, settings).whole


def plan_to_begin(problem: Problem, settings: Settings) -> Plan:
    """The same plan, but its late steps are worked out, and imported, only if their start comes.

    That happens in the child, so a process that solves many problems is better off with the whole.
    """
    require_checks(problem.stated if isinstance(problem, Ruled) else ())
    seen = unrolled(problem)
    if named := named_in(seen, settings):
        main = named_step(named, seen, settings.from_scratch)
        main = replace(main, is_main=True, first_effort=FIRST_IF_NAMED)
        return plan_of(problem, _objective(seen), _with_companions(main, seen), named)
    seen = restated(seen)
    if isinstance(seen, Tour) and aim_of(seen):
        return plan_of(problem, _objective(seen), default_steps(seen, settings.from_scratch))
    first = _first_steps(seen, settings.from_scratch)
    early = [each for each in first if each.start < RESERVE_START]
    late = partial(_late_steps, problem, seen, first, settings.from_scratch)
    return replace(plan_of(problem, _objective(seen), early), later=Later(RESERVE_START, late))


def _late_steps(
    asked: Problem, seen: Problem, first: list[Step], from_scratch: bool
) -> tuple[Step, ...]:
    late = [each for each in first if each.start >= RESERVE_START]
    return _in_order([*late, *_further_steps(seen, first, from_scratch)], asked)


def objection(method: Method, problem: Problem, from_scratch: bool) -> str | None:
    if from_scratch and is_one_of(method, *STORED):
        return "it uses stored blocks, which --from-scratch rules out"
    return method.declines(unrolled(problem))


def default_steps(problem: Problem, from_scratch: bool) -> list[Step]:
    if isinstance(problem, Tour) and aim_of(problem):
        main = _main(problem, from_scratch)
        others = (each for each in partners(problem, main.name) if each.name != main.name)
        return _after_any_tour([main, *_covering(others, problem)], problem, from_scratch)
    first = _first_steps(problem, from_scratch)
    return [*first, *_further_steps(problem, first, from_scratch)]


def _main(problem: Problem, from_scratch: bool) -> Step:
    main = first_that_covers(preferred(problem), problem, "takes", from_scratch)
    return replace(main, is_main=True)


def _first_steps(problem: Problem, from_scratch: bool) -> list[Step]:
    main = _main(problem, from_scratch)
    steps = [*_covering([arguments_step(problem)], problem), main]
    if isinstance(problem, Tour) and main.name not in STORED:
        steps += _beside(main, partners(problem, main.name), problem, from_scratch)
    return steps


def _further_steps(problem: Problem, first: list[Step], from_scratch: bool) -> list[Step]:
    main = next(each for each in first if each.is_main)
    if main.name in STORED:
        return []
    late = []
    if isinstance(problem, Tour):
        late = _beside(main, late_partners(problem), problem, from_scratch)
    return [*late, *reserves(problem, [*first, *late])]


def _beside(main: Step, others: Iterable[Step], tour: Tour, from_scratch: bool) -> list[Step]:
    covering = _covering(others, tour, from_scratch)
    return [each for each in covering if each.run or each.name != main.name]


def reserves(problem: Problem, others: list[Step]) -> list[Step]:
    taken = {each.name for each in others}
    return [
        reserve(name, problem)
        for name in (registry.FOR_TOURS if isinstance(problem, Tour) else registry.FOR_PATHS)
        if name not in taken and not is_of_no_use(name, problem)
        if not BUILT_IN[name].declines(problem)
    ]


def _after_any_tour(improving: list[Step], tour: Tour, from_scratch: bool) -> list[Step]:
    """An aim is never why there is no tour, so whatever is best at the other rules finds one."""
    plain = restated(tour.without_aim)
    finding = default_steps(plain, from_scratch)
    return [
        *(replace(each, relaxation=plain, is_main=False) for each in finding),
        *(replace(each, needs_a_route=True) for each in improving),
    ]


def _with_companions(main: Step, problem: Problem) -> list[Step]:
    """A plan of one, unless the method's options call for guesses, or it cannot work alone."""
    method, options = main.variant.method, main.variant.options
    sees_walls = is_one_of(method, "counting", "graph", "reachability")
    if isinstance(problem, Path) and problem.fewest and not sees_walls:
        return [reachability_step(), main]
    if not isinstance(problem, Tour):
        return [main]
    if may_guess(main, problem):
        if guesses := _covering(odd_king_guesses(problem, options), problem):
            return _led_by(guesses, main, problem)
    elif is_one_of(method, "tiles"):
        return _led_by([main_methods.step("tiling", "it is the guess")], main, problem)
    elif is_one_of(method, "bands"):
        first, *others = odd_king_guesses(problem, options)
        return [replace(first, is_main=True), *others]
    elif is_one_of(method, "reductions") and options["race"] == "on":
        return [main, *_covering(graph_partners(problem, options), problem)]
    elif is_one_of(method, "annealing"):
        return _after_any_tour([main], problem, from_scratch=True)
    return [main]


def _led_by(guesses: list[Step], formula: Step, tour: Tour) -> list[Step]:
    whole = whole_board(replace(formula, is_main=False), tour, guesses[0].name)
    return [replace(guesses[0], is_main=True), *guesses[1:], whole]


def reachability_step() -> Step:
    return main_methods.step("reachability", "no number of moves is the last", start=0)


def best_for_listing(tour: Tour) -> Step:
    listers = (each for each in formulas(tour) if each.name in FOR_LISTING)
    return first_that_covers(listers, tour, "counts")


def model_to_export(problem: Problem, settings: Settings) -> Variant:
    """The named model, or else the best of those that state a whole problem in one formula."""
    plan, problem = plan_to_solve(problem, settings), unrolled(problem)
    candidates = formulas(problem) if isinstance(problem, Tour) else preferred(problem)
    whole = (s.variant for s in _covering(candidates, problem) if s.name in FOR_EXPORT)
    variant = plan.named or next(whole, plan.main.variant)
    if not isinstance(variant.method, Model):
        advice = "'tourwright models FILE' lists others"
        raise InputError(f"model {variant.name} has no formula; {advice}")
    return variant


def named_in(problem: Problem, settings: Settings) -> Variant | None:
    """An outside solver needs a formula, so it names a model where the user has not."""
    if settings.model:
        return settings.variant
    if settings.sat_command is None:
        return None
    if not isinstance(problem, Tour):
        raise InputError(
            "no built-in model states this instance as a SAT formula for --sat-command"
        )
    method = best_for_listing(problem).variant.method
    return method.with_options({"sat": OUTSIDE}, f"{method.name}:{OUTSIDE}")


def _objective(problem: Problem) -> Objective:
    if isinstance(problem, Tour) and (aim := aim_of(problem)):
        return BestMeasure(problem, aim)
    if isinstance(problem, Tour) and problem.fewest:
        return FewestMissing(problem, is_near_its_bound=is_plain_odd_tour(problem))
    if isinstance(problem, Path) and problem.moves is None:
        spare = SPARE_MOVES + max(problem.board.sides).bit_length()
        most = least_moves(problem) + spare if is_endless(problem) else None
        return FewestMoves(problem, most)
    return Objective(problem)


def plan_of(
    problem: Problem,
    objective: Objective,
    steps: list[Step],
    named: Variant | None = None,
    counting: "Counting | None" = None,
) -> Plan:
    return Plan(problem, objective, _in_order(steps, problem), named, counting)


def _in_order(steps: list[Step], problem: Problem) -> tuple[Step, ...]:
    steps = sorted(steps, key=lambda step: (step.needs_a_route, step.start))
    return tuple(with_own_efforts(step, problem) for step in steps)


def _covering(steps: Iterable[Step], problem: Problem, from_scratch: bool = False) -> list[Step]:
    return [
        step
        for step in steps
        if not objection(step.variant.method, step.plain or problem, from_scratch)
    ]


def first_that_covers(
    steps: Iterable[Step], problem: Problem, verb: str, from_scratch: bool = False
) -> Step:
    objections = {}
    for step in steps:
        if not (why_not := objection(step.variant.method, problem, from_scratch)):
            return step
        objections[step.name] = f"{step.name}: {why_not}"
    raise LimitError(f"past the limit of what any model {verb} ({'; '.join(objections.values())})")


def named_step(named: Variant, problem: Problem, from_scratch: bool = False) -> Step:
    if why_not := objection(named.method, problem, from_scratch):
        raise InputError(f"model {named.method.name} does not cover this instance: {why_not}")
    return Step(named, "it was asked for")
