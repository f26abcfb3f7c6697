"""What a model is, and what it may ask of the solvers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from tourwright.models.formula import Formula
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.kinds import Problem

if TYPE_CHECKING:
    from ortools.sat.python import cp_model

Status: TypeAlias = Literal["optimal", "feasible", "infeasible", "unknown"]
Backend: TypeAlias = Literal["sat", "cp-sat"]
Options: TypeAlias = Mapping[str, str]
Squares: TypeAlias = Ints | Sequence[Sequence[int]]
Clauses: TypeAlias = Sequence[list[int]]

SAT_SOLVERS = ("cadical", "kissat", "glucose")


@dataclass(frozen=True)
class Answer:
    """What a model concluded. Its squares have not been checked yet."""

    status: Status
    squares: Squares | None = None
    reason: str | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class SatEncoding:
    """`decode` gets an array in which `true[literal]` tells whether a literal holds.

    With `cuts` the formula is a relaxation: an assignment is a solution only if `cuts` gives no
    clause against it. `exclude` gives clauses against one route, and lets tours be counted.
    """

    formula: Formula
    decode: Callable[[Bools], Squares]
    cuts: Callable[[Bools], Clauses] | None = None
    exclude: Callable[[Ints], Clauses] | None = None
    solver: str = "cadical"


@dataclass(frozen=True)
class CpSatEncoding:
    """`decode` gets the value of every variable, by its index."""

    model: "cp_model.CpModel"
    decode: Callable[[Ints], Squares]
    parameters: Mapping[str, bool | int] = field(default_factory=dict)


Encoding: TypeAlias = SatEncoding | CpSatEncoding


class SatSession(Protocol):
    """One formula in one solver, which keeps what it learns from call to call."""

    def solve(self, assuming: Sequence[int] = (), effort: int | None = None) -> Answer: ...
    def add(self, clauses: Clauses) -> None: ...


class Engine(Protocol):
    """The solvers. Effort is counted in conflicts, not seconds, so that a seed repeats."""

    seed: int

    def solve(self, encoding: Encoding, effort: int | None = None) -> Answer: ...
    def session(self, encoding: SatEncoding) -> SatSession: ...
    def report(self, activity: str) -> None: ...


@dataclass(frozen=True)
class Model:
    """A way to answer problems: a declarative `encode`, a `search` of its own, or both.

    `objection` says why a problem is not covered, or gives None. `options` lists the values of
    each option, the default first. Where both are given, `search` answers and `encode` is exported.
    A model is asked for the fewest through a series of bounded questions, unless it `minimises`.
    """

    name: str
    summary: str
    objection: Callable[[Problem], str | None]
    encode: Callable[[Any, Options], Encoding] | None = None
    search: Callable[[Any, Options, Engine, int | None], Answer] | None = None
    backend: Backend | None = "sat"
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    minimises: bool = False
    imports: tuple[str, ...] = ()  # slow ones, loaded before the clock for building starts
    stored: bool = False  # whether it answers from stored blocks


@dataclass(frozen=True)
class Variant:
    """A model with its options chosen."""

    name: str
    model: Model
    options: Options

    def objection(self, problem: Problem, from_scratch: bool) -> str | None:
        if from_scratch and self.model.stored:
            return "it uses stored blocks, which --from-scratch rules out"
        return self.model.objection(problem)

    def answer(self, problem: Problem, engine: Engine, effort: int | None = None) -> Answer:
        if self.model.search:
            return self.model.search(problem, self.options, engine, effort)
        assert self.model.encode
        return engine.solve(self.model.encode(problem, self.options), effort)
