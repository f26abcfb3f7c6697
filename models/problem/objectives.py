"""What makes one route better than another. Each route has a cost, and lower is better."""

from dataclasses import dataclass, replace

from tourwright.models.problem.problems import Path, Problem, Tour
from tourwright.models.problem.rules.aims import Aim

_SMALL_GAP = 2  # so few costs are left that the lowest is worth all of the effort
_FIRST_LENGTH = 6


@dataclass(frozen=True)
class Objective:
    """Any route will do, so each costs 0. In the methods, every cost below `least` is refuted, and
    the best route costs `found`, or there is none yet and `found` is beyond all costs."""

    problem: Problem

    @property
    def costs(self) -> range:
        return range(1)

    def lowest_from(self, cost: int) -> int:
        """Skipping the costs that the problem itself rules out."""
        return cost

    def within(self, costs: range) -> Problem:
        """The problem with no objective, whose routes are those of these costs."""
        return self.problem

    def worth_asking(self, least: int, found: int) -> list[range]:
        """Costs from `least` up. A route among them, or a refutation, would narrow the gap."""
        return [range(least, found)]

    def progress(self, least: int, found: int | None) -> str:
        return ""

    def gave_up(self, least: int) -> str:
        return "no route was found, and none was ruled out"


def _between(noun: str, least: int, found: int | None) -> str:
    return f"{noun} at least {least}" + ("" if found is None else f", at most {found}")


def _half_all_and_lowest(least: int, middle: int, found: int) -> list[range]:
    return [range(least, beyond) for beyond in dict.fromkeys([middle, found, least + 1])]


@dataclass(frozen=True)
class FewestMissing(Objective):
    problem: Tour
    is_near_its_bound: bool = False  # by a theorem, which guides the search and proves nothing here

    @property
    def costs(self) -> range:
        tour = self.problem
        return range(tour.missing.start, min(tour.missing.stop, tour.board.size))

    def within(self, costs: range) -> Tour:
        return self.problem.missing_within(costs)

    def worth_asking(self, least: int, found: int) -> list[range]:
        if self.is_near_its_bound or found - least <= _SMALL_GAP:
            return [range(least, least + 1)]
        twice_as_long = 2 * found - self.problem.board.size - _FIRST_LENGTH
        return _half_all_and_lowest(least, max(twice_as_long, (least + found + 1) // 2), found)

    def progress(self, least: int, found: int | None) -> str:
        return _between("missing", least, found)


@dataclass(frozen=True)
class FewestMoves(Objective):
    """It serves "at most" too, since a model of paths states one number of moves."""

    problem: Path
    most_tried: int | None = None  # moves, where nothing else would end the search

    @property
    def _move_counts(self) -> range | list[int]:
        path = self.problem
        if path.lengths is not None:
            return path.pattern_sizes
        size = path.board.size  # a shortest path repeats no square
        return range(size if path.max_moves is None else min(size, path.max_moves + 1))

    @property
    def costs(self) -> range:
        counts = self._move_counts
        return range(counts[0], counts[-1] + 1) if counts else range(0)

    def lowest_from(self, cost: int) -> int:
        return next((moves for moves in self.problem.pattern_sizes if moves >= cost), cost)

    def within(self, costs: range) -> Path:
        return replace(self.problem, moves=costs.start, max_moves=None)

    def worth_asking(self, least: int, found: int) -> list[range]:
        is_too_many = self.most_tried is not None and least > self.most_tried
        return [] if is_too_many else [range(least, least + 1)]

    def progress(self, least: int, found: int | None) -> str:
        return _between("moves", least, found)

    def gave_up(self, least: int) -> str:
        return f"no path of under {least:,} moves was found, and no argument excludes a longer one"


@dataclass(frozen=True)
class BestMeasure(Objective):
    """Turns, crossings or an expression. The costs are negative where the most are wanted."""

    problem: Tour
    aim: Aim

    @property
    def costs(self) -> range:
        return self.aim.signed(self.aim.possible(self.problem.longest))

    def within(self, costs: range) -> Tour:
        return self.problem.measuring(self.aim.signed(costs))

    def worth_asking(self, least: int, found: int) -> list[range]:
        return _half_all_and_lowest(least, (least + found + 1) // 2, found)

    def progress(self, least: int, found: int | None) -> str:
        aim = self.aim
        bound = f"none has {aim.better} than {aim.sign * least:,}"
        is_trivial = aim.is_trivial(aim.sign * least, self.problem.longest)
        if found is None:
            return "looking for a tour" if is_trivial else f"{aim.fact}: {bound}"
        best = f"the best tour so far has {aim.counted(aim.sign * found)}"
        return best if is_trivial else f"{best}, and {bound}"


def aim_of(problem: Problem) -> Aim | None:
    """If the best tour by `minimise` or `maximise` is wanted."""
    aim = problem.aim if isinstance(problem, Tour) else None
    return aim if aim and aim.amounts is None else None


def asks_for_the_best(problem: Problem) -> bool:
    return bool(isinstance(problem, Tour | Path) and (problem.fewest or aim_of(problem)))
