"""The questions that find the fewest or the most turns or crossings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tourwright.models.core.facts import Facts
from tourwright.models.core.model import Answer, Squares, Variant
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rules.aims import Aim
from tourwright.models.tours.searches.annealing.annealer import annealer_of
from tourwright.solver.backends.engine import LocalEngine
from tourwright.solver.checker.measures import measured
from tourwright.solver.core.optimising import Bracket, Question, close_in
from tourwright.solver.core.result import checked

_FIRST_EFFORT = 30_000  # conflicts
_FIRST_STEPS = 30_000_000  # of annealing, which take about as long
_SOLVED_AT_ONCE = 150  # pairs of moves that count; sooner than the annealer is loaded


@dataclass(frozen=True)
class BestMeasure:
    """The costs are the checker's, and are negative where the most are wanted."""

    tour: Tour
    aim: Aim

    @property
    def costs(self) -> range:
        return self.aim.signed(self.aim.value.possible(self.tour.longest))

    def cost(self, squares: Squares) -> int:
        return self.aim.sign * measured(self.tour, self.aim.value, np.asarray(squares))

    def within(self, costs: range) -> Tour:
        return self.tour.measuring(self.aim.signed(costs))

    def progress(self, least: int, found: int | None) -> str:
        aim = self.aim
        bound = f"none has {aim.better} than {aim.sign * least:,}"
        is_trivial = aim.is_trivial(aim.sign * least, self.tour.longest)
        if found is None:
            return "looking for a tour" if is_trivial else f"{aim.value}: {bound}"
        best = f"the best tour so far has {aim.value.counted(aim.sign * found)}"
        return best if is_trivial else f"{best}, and {bound}"


class MeasureBracket(Bracket):
    """It also learns from the bounds that a solver proves on its way."""

    objective: BestMeasure

    def learn(self, costs: range, answer: Answer) -> None:
        if answer.squares is not None:
            checked(self.objective.within(costs), answer, "of the measure")
        super().learn(costs, answer)
        if answer.facts.bound is not None:
            beyond = min(self.objective.aim.sign * answer.facts.bound, costs.stop)
            super().learn(range(costs.start, beyond), Answer("infeasible"))
        if self.least > self.found:
            raise InternalError("a model refuted the measure of a valid tour")

    def with_its_bound(self, answer: Answer) -> Answer:
        bound = None if answer.squares is None else self.objective.aim.sign * self.least
        return replace(answer, facts=replace(answer.facts, bound=bound))


def _narrowing(bracket: Bracket) -> Iterator[range]:
    """The better half, anything better, and the bound itself, until none of them is answered."""
    while bracket.is_open:
        before = least, found = bracket.least, bracket.found
        for beyond in dict.fromkeys([(least + found + 1) // 2, found, least + 1]):
            yield range(least, beyond)
            if before != (bracket.least, bracket.found):
                break
        else:
            return


def best_measure(
    tour: Tour, aim: Aim, variant: Variant, engine: LocalEngine, first: Answer | None
) -> Answer:
    """`first` is any tour that keeps the other rules."""
    objective, offer = BestMeasure(tour, aim), engine.offer

    def show(_: Bracket) -> None:
        if bracket.best and bracket.is_open:
            offer(bracket.with_its_bound(replace(bracket.best, status="feasible")))
        engine.set_goal(bracket.progress)

    def anneal(steps: int) -> None:
        if not (annealer and bracket.best and bracket.is_open):
            return
        engine.report("annealing")
        for squares in annealer.cooled(np.asarray(bracket.best.squares), steps):
            found = Answer("feasible", squares, facts=Facts(found_by="annealing"))
            bracket.learn(objective.costs, found)
            if not bracket.is_open:
                break
        engine.report("")

    def questions() -> Iterator[Question]:
        if annealer and annealer.pairs > _SOLVED_AT_ONCE:
            anneal(_FIRST_STEPS // 10)
        effort, steps = _FIRST_EFFORT, _FIRST_STEPS
        while bracket.is_open:
            whole = range(bracket.least, bracket.found)
            for costs in [whole] if variant.model.minimises else _narrowing(bracket):
                engine.offer = partial(bracket.learn, costs)
                yield costs, effort
            anneal(steps)
            effort, steps = 3 * effort, 2 * steps

    bracket = MeasureBracket(objective, objective.costs.start, objective.costs.stop, show)
    bracket.learn(objective.costs, first or Answer("unknown"))
    annealer = annealer_of(tour, engine) if first and bracket.is_open else None
    return bracket.with_its_bound(close_in(bracket, questions(), variant, engine))
