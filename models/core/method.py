"""A method is anything that can answer: an argument, a guess, a search, an encoding, a counter."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from tourwright.models.core.answer import Answer
from tourwright.models.core.encoding import Backend
from tourwright.models.core.engine import Engine
from tourwright.models.core.facts import CountKind
from tourwright.models.problem.board import Ints
from tourwright.models.problem.objectives import Objective
from tourwright.models.problem.problems import Problem, Ruled
from tourwright.models.problem.rule import AnyRule, only

Options: TypeAlias = Mapping[str, str]
ON, OFF = ("on", "off"), ("off", "on")  # the values of a switch, by its default

# Each `yield` ends a turn, with what the turn found or with None. The scheduler may resume it.
Answers: TypeAlias = Iterator[Answer | None]
Run: TypeAlias = Callable[[Any, "Task"], Answers]  # given a problem that its method takes


@dataclass(frozen=True)
class Bounds:
    """What all methods together know of one question."""

    least: int  # every lower cost is refuted
    found: int  # the cost of `route`; until there is one, this is beyond every cost
    route: Ints | None = None
    count: int = 0  # there are at least so many routes


@dataclass
class Task:
    """What a run is given. The scheduler renews the last three before each turn."""

    variant: "Variant"
    objective: Objective
    kind: CountKind | None  # of a count
    engine: Engine
    offer: Callable[[Answer], None]  # for a solver's callback, which cannot yield
    bounds: Bounds
    effort: int  # what this turn should spend; it doubles after a turn that brings nothing
    is_alone: bool  # no other method is waiting, so this one need not pause

    @property
    def options(self) -> Options:
        return self.variant.options

    def none_below(self, cost: int) -> Answer:
        """The claim that no route costs less."""
        is_all = cost >= self.objective.costs.stop
        return Answer("infeasible") if is_all else Answer("unknown", least=cost)


def no_objection(problem: Problem) -> None:
    return None


@dataclass(frozen=True, eq=False)
class Method:
    """It is offered only the problems that it `answers`, with only the rules that it `takes`; then
    `objection` may say why one is still not covered."""

    name: str
    summary: str
    objection: Callable[[Any], str | None] = no_objection
    _: KW_ONLY
    answers: type[Problem] | None = None  # None is every kind
    takes: Callable[[AnyRule], bool] = field(default=only())
    takes_graphs: bool = False  # and with them every other board that is no box
    solve: Run | None = None
    count: Run | None = None
    listing: Run | None = None  # a count that shows each route; a SAT model of tours needs none
    can_refute: bool = False  # if not, the scheduler takes its routes and nothing else
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each default comes first
    backend: Backend | None = None
    preload: Callable[[Any], None] | None = None  # slow imports, made before the clock starts
    is_users: bool = False  # `register` sets it, as a user's model may have a built-in name

    def declines(self, problem: Problem) -> str | None:
        if self.answers and not isinstance(problem, self.answers):
            return f"it is for {self.answers.__name__.lower().removesuffix('s')}s"
        if problem.board.why_no_box and not self.takes_graphs:
            return problem.board.why_no_box
        if problem.board.is_directed and isinstance(problem, Ruled):
            return "it takes arcs only as edges with forbidden moves"
        if isinstance(problem, Ruled):
            for rule in problem.stated:
                if not self.takes(rule):
                    return f"it does not take this instance's '{problem.key_of(rule)}'"
        return self.objection(problem)

    def with_options(self, chosen: Options | None = None, name: str | None = None) -> "Variant":
        defaults = {key: values[0] for key, values in self.options.items()}
        return Variant(name or self.name, self, {**defaults, **(chosen or {})})


@dataclass(frozen=True)
class Variant:
    """A method with its options chosen."""

    name: str
    method: Method
    options: Options


def in_one_turn(answer: Callable[[Any, Task], Answer]) -> Run:
    """For a method that cannot pause."""

    def run(problem: Problem, task: Task) -> Answers:
        yield answer(problem, task)

    return run
