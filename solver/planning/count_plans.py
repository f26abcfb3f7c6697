"""The plans for counting and sampling, put together from the choices."""

from dataclasses import replace
from functools import partial

from tourwright.models.arguments import restated
from tourwright.models.core.draws import Drawing, Draws, Mixture, from_the_list
from tourwright.models.core.method import Answers, Method, Task, Variant
from tourwright.models.core.model import Model
from tourwright.models.paths import breadth_first, products
from tourwright.models.paths.counting import drawing
from tourwright.models.paths.layers import Layers
from tourwright.models.problem import limits
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.objectives import Objective
from tourwright.models.problem.problems import Path, Problem, Tour
from tourwright.models.registry import BUILT_IN, is_one_of
from tourwright.models.tours.constraints.restating import unrolled
from tourwright.models.tours.counting import frontier, sampling
from tourwright.models.tours.counting.listing import Listing, cannot_list
from tourwright.models.tours.counting.orbits import directing_rule
from tourwright.solver.checker.walk import require_checks
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning.choices.counters import (
    counts_lengths_at_once,
    frontier_counter,
    path_counters,
    tour_counters,
)
from tourwright.solver.planning.choices.partners import arguments_step
from tourwright.solver.planning.choices.thresholds import (
    FEW_PATHS,
    FEW_TOURS,
    LISTING_LENGTHS,
    RESERVE_SHARE,
    SHOWN_TOURS,
)
from tourwright.solver.planning.lengths import listed_in_turn
from tourwright.solver.planning.plan import Plan, Step
from tourwright.solver.planning.planner import (
    best_for_listing,
    default_steps,
    first_that_covers,
    named_in,
    named_step,
    plan_of,
    reachability_step,
    reserves,
)
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings

_SAMPLERS: dict[Method, Drawing] = {  # the counters that can walk back through their counts
    frontier.METHOD: sampling.draw,
    breadth_first.METHOD: drawing(Layers),
    products.METHOD: drawing(products.Products),
}


def plan_to_count(problem: Problem, settings: Settings, counting: Counting, lists: bool) -> Plan:
    """If it `lists`, each route is shown. A tour's objective is settled first, by another plan.

    Only a plan that the frontier leads counts several lengths at once. Another plan of several is
    only shown, and refuses what cannot be counted; each length then has its own.
    """
    if not isinstance(problem, Tour | Path):
        raise InputError("only tours and paths can be counted or listed")
    require_checks(problem.stated)
    seen = unrolled(problem)
    named = named_in(seen, settings)
    if isinstance(seen, Path):
        steps = _path_counting(seen, named, counting, lists)
    else:
        steps = _tour_counting(seen, named, counting, lists)
    steps[0] = replace(steps[0], is_main=True)
    if not named:
        steps.append(replace(arguments_step(seen), relaxation=seen))
    return plan_of(problem, Objective(seen), steps, named, counting)


def plan_to_sample(
    problem: Problem, settings: Settings, counting: Counting, sample: Mixture[Result]
) -> Plan:
    """The plan of a count, in which each counter ends by drawing. Classes must be listed."""
    plan = plan_to_count(problem, settings, counting, lists=counting.kind == "up-to-symmetry")
    # A main method that will not fit in memory ends the plan, and a short list may still serve.
    main = next((step for step in plan.steps if isinstance(step.run, Listing)), plan.main)
    # A lister of several lengths keeps no list. If the frontier fails, each length has a plan.
    is_of_several = isinstance(problem, Tour) and problem.has_several_lengths
    kept = (step for step in plan.steps if step.is_main or step.relaxation or not is_of_several)
    steps = (replace(_drawing(step, sample.draws), is_main=step is main) for step in kept)
    return replace(plan, steps=tuple(steps), sample=sample)


def _drawing(step: Step, draws: Draws) -> Step:
    if step.relaxation:
        return step
    if isinstance(step.run, Listing):
        return replace(step, run=partial(from_the_list, step.run, draws))
    if step.variant.method not in _SAMPLERS:
        raise InputError(f"model {step.name} cannot draw a sample")
    return replace(step, run=partial(_SAMPLERS[step.variant.method], draws))


def _path_counting(
    path: Path, named: Variant | None, counting: Counting, lists: bool
) -> list[Step]:
    if counting.kind != "directed":
        way = counting.kind.replace("-", " ")
        raise InputError(f"only tours are counted {way}; paths are counted from 'start' to 'end'")
    if path.lengths is None:
        limits.PATH_MOVES.enforce(path.most_moves or 0)
    if named and not named.method.count:
        raise InputError(f"model {named.name} cannot count paths; try graph or products")
    if named:
        main = named_step(named, path)
    else:
        main = first_that_covers(path_counters(path), path, "counts")
    lists = lists or (counting.limit is not None and counting.limit <= FEW_PATHS)
    main = replace(main, run=main.variant.method.listing if lists else main.variant.method.count)
    if named and path.fewest:
        return [main, replace(reachability_step(), relaxation=path)]
    return [main]


def _tour_counting(
    tour: Tour, named: Variant | None, counting: Counting, lists: bool
) -> list[Step]:
    if not tour.missing:
        raise InputError(f"'missing' is the empty {tour.missing}, so there is no length to count")
    if counting.kind == "undirected" and (rule := directing_rule(tour)):
        cause = f"with '{tour.key_of(rule)}', a tour's reverse need not be a tour"
        raise InputError(f"an undirected count means nothing here: {cause}")
    if named:
        main = named_step(named, tour)
        if named.method.count and not lists:
            return [replace(main, run=named.method.count)]
        return [_lister(main, tour, counting)]
    if counts_lengths_at_once(tour, counting.limit) and not lists:
        why = "it shows a tour, or that there is none"
        finders = [
            replace(each, why=why, relaxation=tour, is_main=False)
            for each in default_steps(restated(tour), from_scratch=False)
            if each.name not in ("counting", "frontier")
        ]
        return [frontier_counter(), _lister_of_lengths(tour, counting), *finders]
    steps = [_lister(best_for_listing(tour), tour, counting)]
    shows_each = lists or (counting.limit is not None and counting.limit <= SHOWN_TOURS)
    if not (BUILT_IN["frontier"].declines(tour) or shows_each or tour.has_several_lengths):
        wants_all = counting.limit is None or counting.limit > FEW_TOURS
        steps = tour_counters(steps[0], wants_all)
    refuters = (each for each in reserves(tour, steps) if each.can_refute)
    why = "a reserve, in case there is no tour"
    return [*steps, *(replace(each, why=why, relaxation=tour) for each in refuters)]


def _lister(step: Step, tour: Tour, counting: Counting) -> Step:
    method = step.variant.method
    if not isinstance(method, Model):
        raise cannot_list(step.variant)
    # Their symmetry breaking keeps an image of every tour. Of another model's we know nothing.
    keeps_an_image = is_one_of(method, "order", "steps", "binary")
    return replace(step, run=Listing(tour, step.variant, counting.kind, keeps_an_image))


def _lister_of_lengths(tour: Tour, counting: Counting) -> Step:
    def listing(exact: Tour, task: Task) -> Answers:
        run = _lister(best_for_listing(exact), exact, counting).run
        assert run
        return run(exact, task)

    return replace(
        best_for_listing(tour),
        why="a reserve, in case the frontier is slow",
        share=RESERVE_SHARE,
        start=LISTING_LENGTHS,
        run=partial(listed_in_turn, listing),
    )
