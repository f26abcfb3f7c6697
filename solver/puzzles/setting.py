"""Setting a puzzle: give a whole tour away, then take back every given that is not needed."""

from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from random import Random

from tourwright.models.core.answer import Answer
from tourwright.models.core.facts import Facts
from tourwright.models.core.geometries import graph_of
from tourwright.models.problem.board import as_square
from tourwright.models.problem.errors import InputError, InternalError, LimitError
from tourwright.models.problem.notation import counted
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.counting.orbits import Orbits
from tourwright.models.tours.geometry.pins import possible_steps
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning import counts, running
from tourwright.solver.planning.plan import Plan
from tourwright.solver.puzzles.deductions import Person
from tourwright.solver.puzzles.difficulty import LEVELS, Difficulty
from tourwright.solver.puzzles.givens import Design, Given, Group, Kind, with_givens
from tourwright.solver.puzzles.grading import LinePerson, is_of_lines
from tourwright.solver.puzzles.shuffling import Figure
from tourwright.solver.puzzles.solutions import Solutions
from tourwright.solver.puzzles.uniqueness import OtherTours, has_one_tour
from tourwright.solver.result import Result, checked
from tourwright.solver.settings import Settings

_MOST_TRIES, _FEWEST_TRIES, _SQUARES_TRIED = 100, 5, 4_000
_QUICK_EFFORT = 20_000  # conflicts, to see whether an instance is a puzzle already
_MOST_PLACES = 30_000  # pairs of a step and a square, for that to be tried
_SLOW_TO_THIN = 200  # givens
_PLAIN = Design()


def set_puzzle(
    plan: Plan,
    difficulty: Difficulty | None,
    engine: LocalEngine,
    offer: Callable[[Result], None],
    design: Design = _PLAIN,
    taken: Container[Figure] = (),
) -> Result:
    """The result's problem is the puzzle. `offer` gets each one that is proved on the way.

    Its solution has none of the figures that are `taken`, if another is found.
    """
    engine.goal = "looking for a tour"
    asked, first = plan.problem, running.solved(plan, Settings(), engine)
    assert isinstance(asked, Tour)
    if first.status == "infeasible":
        raise InputError(f"the instance is infeasible, so it makes no puzzle: {first.reason}")
    if not first.is_settled:
        raise LimitError(f"no tour was found to be the puzzle's solution: {first.reason}")
    setter = _Setter(asked, first, design, taken, engine, offer)
    if difficulty is None:
        return setter.any_puzzle()
    return setter.minimal() if difficulty is Difficulty.MINIMAL else setter.of_level(difficulty)


class _Setter:
    """It has one solution at a time. The givens that the design fixes are in every puzzle of it."""

    def __init__(
        self,
        asked: Tour,
        first: Result,
        design: Design,
        taken: Container[Figure],
        engine: LocalEngine,
        offer: Callable[[Result], None],
    ) -> None:
        assert first.square_array is not None
        self._asked, self._first, self._engine, self._offer = asked, first, engine, offer
        # With `fewest` the longest tours are the solutions, and givens from one keep it longest.
        self._tour = tour = asked.missing_exactly(asked.board.size - len(first.square_array))
        self._graph, self._chance = graph_of(tour.board, tour.piece), Random(engine.seed)
        self._design = design
        self._has_only_clues = design.kinds == (Kind.CLUES,)
        self._person = lru_cache(1)(self._person_with)
        self._solutions = Solutions(tour, first, taken, engine, self._chance)
        self._needs_a_draft = True
        self._fixed: list[Given] = []
        self._take_another_solution()

    def any_puzzle(self) -> Result:
        """An instance that has one tour already, or else a puzzle that is at most medium."""
        if not (self._design.ends or self._design.pattern):
            fixed, self._fixed = self._fixed, []
            if self._is_a_puzzle_already():
                return self._result([], self._level_of([]))
            self._fixed = fixed
        return self._graded(self._thinned(Difficulty.MEDIUM))

    def of_level(self, level: Difficulty) -> Result:
        below = LEVELS[: LEVELS.index(level)]
        if own := self._level_of([], below, with_the_fixed=False):
            cause = f"no {level} puzzle can be made, since the instance is {own} with no clue added"
            return replace(self._graded([]), reason=cause)
        tries = min(max(_SQUARES_TRIED // len(self._solution), _FEWEST_TRIES), _MOST_TRIES)
        found: dict[Difficulty, Result] = {}
        for tried in range(1, tries + 1):
            groups = self._thinned(level)
            if (reached := self._level_of(groups, below)) is None:
                return self._proved(groups, level)
            if all(below.index(other) < below.index(reached) for other in found):
                found[reached] = hardest = self._proved(groups, reached)
                self._offer(hardest)
            if tried < tries and tried % (tries // _FEWEST_TRIES) == 0:
                self._solutions.solve_afresh()
            self._take_another_solution()
        cause = f"no {level} puzzle was found in {tries} tries"
        return replace(hardest, reason=f"{cause}; this one is {hardest.typed_facts.difficulty}")

    def minimal(self) -> Result:
        groups = self._thinned(Difficulty.MEDIUM)
        self._offer(self._graded(groups))
        groups = self._needed(groups) if groups else []
        if (spare := self._spare_own_clue(groups)) is None:
            return self._result(groups, Difficulty.MINIMAL)
        remark = f"the instance's own clues stay, though clue {spare}, for one, could go"
        if groups or self._fixed:
            return replace(self._result(groups, Difficulty.MINIMAL), reason=remark)
        cause = f"it is not minimal: it has one tour already, and {remark}"
        return replace(self._result([], self._level_of([])), reason=cause)

    # The givens.

    def _take_another_solution(self) -> None:
        self._solution = self._solutions.another()
        self._route = list(map(as_square, self._solution))
        self._numbers = self._graph.numbers_of(self._solution).tolist()
        self._person.cache_clear()
        self._fixed, self._free = self._design.fixed_and_free(self._tour, self._route, self._chance)

    def _thinned(self, level: Difficulty) -> list[Group]:
        """Groups that the level's deductions solve, and of which they need every one."""
        groups = self._free.copy()
        self._chance.shuffle(groups)
        kept = dict.fromkeys(groups)
        for tried, group in enumerate(groups):
            if self._needs_a_draft and len(groups) > _SLOW_TO_THIN and tried == len(groups) // 2:
                # In case time runs out: the second half of the thinning takes much the longer.
                self._offer(self._graded(list(kept)))
                self._needs_a_draft = False
            self._engine.goal = f"taking away the givens that {level} deductions find"
            self._engine.report(f"{tried:,} of {len(groups):,} tried")
            del kept[group]
            # Once its numbers are found again, all is as it was.
            steps = [given.step for given in group if given.kind is Kind.CLUES]
            if not self._solves(level, chain(self._fixed, *kept), steps):
                kept[group] = None
        return [group for group in groups if group in kept]

    def _needed(self, groups: list[Group]) -> list[Group]:
        """A group that is needed is still needed when others have gone, so one pass is enough."""
        other_tours = None
        if self._has_only_clues:
            other_tours = OtherTours(self._with(self._tour, []), self._solution, self._engine)
        for group in groups.copy():
            self._engine.goal = f"{counted(sum(map(len, groups)), 'given')} left"
            self._engine.report("trying without one")
            rest = [other for other in groups if other != group]
            if other_tours is None:
                can_go = has_one_tour(self._with(self._tour, rest), self._engine)
            else:
                can_go = other_tours.are_ruled_out([given.step for given in chain(*rest)])
                can_go = can_go or (not rest and self._is_one_cycle())
            if can_go:
                groups = rest
                self._offer(self._result(groups, None))
            elif other_tours:
                for given in group:
                    other_tours.keep(given.step)
        return groups

    def _spare_own_clue(self, groups: list[Group]) -> int | None:
        """The number of one without which the solution is still the only tour."""
        puzzle = self._with(self._asked, groups)
        for own in self._asked.clues:
            self._engine.goal = f"trying without the instance's clue {own[0]}"
            rest = replace(puzzle, clues=tuple(clue for clue in puzzle.clues if clue != own))
            found = counts.counted(rest, Settings(), Counting("directed", 2), self._engine)
            is_unique = found.facts["exact"] and found.facts["count"] == 1
            # With `fewest`, the one tour may be a longer one.
            if is_unique and len(found.squares or ()) == len(self._solution):
                return own[0]
        return None

    # Deductions.

    def _person_with(self, givens: tuple[Given, ...]) -> Person | LinePerson:
        tour = with_givens(self._tour, self._route, givens)
        draws = Kind.CLUES not in self._design.kinds and is_of_lines(tour)
        return LinePerson(tour) if draws else Person(tour)

    def _solves(
        self, level: Difficulty, givens: Iterable[Given], steps: Sequence[int] = ()
    ) -> bool:
        """One person serves for as long as only the clues change."""
        clues, others = {}, []
        for given in givens:
            if given.kind is Kind.CLUES:
                clues[given.step] = self._numbers[given.step]
            else:
                others.append(given)
        return self._person(tuple(others)).solves(level, clues, steps)

    def _level_of(
        self,
        groups: list[Group],
        levels: Iterable[Difficulty] = LEVELS,
        with_the_fixed: bool = True,
    ) -> Difficulty | None:
        givens = list(chain(self._fixed if with_the_fixed else [], *groups))
        return next((level for level in levels if self._solves(level, givens)), None)

    def _graded(self, groups: list[Group]) -> Result:
        return self._proved(groups, self._level_of(groups))

    # Proofs.

    def _is_a_puzzle_already(self) -> bool:
        """As far as a bounded effort shows."""
        tour, orbit = self._tour, Orbits(self._tour, whole=False).orbit
        assert self._first.square_array is not None
        if len({*orbit(self._first.square_array), *orbit(self._solution)}) > 1:
            return False
        if possible_steps(tour, self._graph, tour.longest).sum() > _MOST_PLACES:
            return False
        self._engine.goal = "looking for a second tour"
        with suppress(LimitError):
            other_tours = OtherTours(tour, self._solution, self._engine)
            return other_tours.are_ruled_out([], _QUICK_EFFORT) or self._is_one_cycle()
        return False

    def _is_one_cycle(self) -> bool:
        """With no clue, closed tours that differ only in where they start may count as one."""
        tour = self._with(self._tour, [])
        if not tour.closed or tour.pins:
            return False
        tours = counts.listed(tour, Settings(), Counting("directed"), self._engine)
        return len(list(islice(tours, 2))) == 1

    def _proved(self, groups: list[Group], level: Difficulty | None) -> Result:
        """For givens that deductions solve. The solver does not take their word for it."""
        self._engine.goal = "proving that there is no second tour"
        self._engine.report("")
        puzzle = self._with(self._tour, groups)
        if self._has_only_clues:
            is_unique = OtherTours(puzzle, self._solution, self._engine).are_ruled_out([])
        else:
            is_unique = has_one_tour(puzzle, self._engine)
        if not is_unique:
            raise InternalError("deductions solve a puzzle that has a second tour")
        return self._result(groups, level)

    def _with(self, tour: Tour, groups: list[Group]) -> Tour:
        return with_givens(tour, self._route, chain(self._fixed, *groups))

    def _result(self, groups: list[Group], difficulty: Difficulty | None) -> Result:
        found = Answer(self._first.status, self._solution, facts=Facts(difficulty=difficulty))
        puzzle, stats = self._with(self._asked, groups), self._engine.stats
        return checked(puzzle, found, self._first.model, backend="sat", stats=stats)
