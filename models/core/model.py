"""What a model is, and what it may ask of the solvers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypeVar

from numpy.typing import NDArray

from tourwright.models.core.facts import Facts
from tourwright.models.core.formula import Formula
from tourwright.models.problem.board import Bools, Ints
from tourwright.models.problem.graph_board import GraphBoard
from tourwright.models.problem.problems import FIRST_RELEASE, Path, Problem, Ruled, Tour
from tourwright.models.problem.rule import AnyRule, only

if TYPE_CHECKING:
    from ortools.sat.python import cp_model

Status: TypeAlias = Literal["optimal", "feasible", "infeasible", "unknown"]
Backend: TypeAlias = Literal["sat", "cp-sat"]
Options: TypeAlias = Mapping[str, str]
Squares: TypeAlias = Ints | Sequence[Sequence[int]]
Clauses: TypeAlias = Sequence[list[int]]
Arrays: TypeAlias = Mapping[str, NDArray[Any]]
Item = TypeVar("Item")
Out = TypeVar("Out")

SAT_SOLVERS = ("cadical", "kissat", "glucose")
OUTSIDE = "outside"  # the program of --sat-command, which every SAT model may name as its solver
ON, OFF = ("on", "off"), ("off", "on")  # the values of a switch, by its default


@dataclass(frozen=True)
class Answer:
    """What a model concluded. Its squares have not been checked yet."""

    status: Status
    squares: Squares | None = None
    reason: str | None = None
    facts: Facts = field(default_factory=Facts)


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
    is_hard: bool = False  # then shuffling its clauses varies the search, and its variables stay
    effort_of_a_round: int = 20  # a round of cuts takes about as long as so many conflicts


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


class Checkpoint(Protocol):
    """How far a long search has come, so that a killed run can go on."""

    def load(self) -> Arrays | None: ...
    def save(self, arrays: Callable[[], Arrays]) -> None:
        """Call it often: it saves only now and then."""


class Engine(Protocol):
    """The solvers. Effort is counted in conflicts, not seconds, so that a seed repeats."""

    seed: int
    workers: int
    offer: Callable[[Answer], None]  # the best so far, for a solve that may be cut short
    checkpoint: Callable[[Problem, str], Checkpoint]  # of the search with that name

    def solve(self, encoding: Encoding, effort: int | None = None) -> Answer: ...
    def session(self, encoding: SatEncoding) -> SatSession: ...
    def report(self, activity: str) -> None: ...
    def require_memory(self, more_bytes: int) -> None:
        """Raises WillNotFit if so much more is not free, or is more than a count may use."""

    def compile(self, kernels: ModuleType) -> None:
        """Call it before the module's kernels. A compilation then outlasts the time limit."""

    def in_threads(self, function: Callable[[Item], Out], items: Sequence[Item]) -> list[Out]:
        """The function's value for each item, with a thread for each worker."""

    def improve(
        self,
        model: "cp_model.CpModel",
        effort: int | None,
        found: Callable[[Ints], None],
        proved: Callable[[int], None],
    ) -> Status:
        """For an integer programme. It tells of each better solution, and of each better bound."""

    def optimum(self, model: "cp_model.CpModel") -> tuple[Status, Ints]:
        """If it is "feasible", the value of each variable of a best solution, by its index."""


class PathSet(Protocol):
    """The paths that answer an instance. One path is one sequence of squares."""

    def totals(self) -> Iterator[int]:
        """Lower bounds on their number, the last exact."""

    def listed(self) -> Iterator[Ints]:
        """Each once, lazily, and those of fewer moves first."""


def no_objection(problem: Problem) -> None:
    return None


@dataclass(frozen=True)
class Model:
    """A way to answer problems: a declarative `encode`, a `search` of its own, or a counter.

    It is offered only the problems that it `answers`, with only the rules that it `takes`; then
    `objection` may say why one is still not covered. `options` lists the values of each option,
    the default first. Given both, `search` answers and `encode` is exported. A model is asked for
    the fewest through a series of bounded questions, unless it `minimises`.
    """

    name: str
    summary: str
    objection: Callable[[Any], str | None] = no_objection
    encode: Callable[[Any, Options], Encoding] | None = None
    search: Callable[[Any, Options, Engine, int | None], Answer] | None = None
    backend: Backend | None = "sat"
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    minimises: bool = False
    answers: type[Problem] | None = None  # None is every kind
    takes: Callable[[AnyRule], bool] = field(default=only(*FIRST_RELEASE))
    count: Callable[[Tour, Engine], Iterator[int]] | None = None  # lower bounds, the last exact
    retired: Mapping[str, Sequence[str]] = field(default_factory=dict)  # options still accepted
    preload: Callable[[], None] | None = None  # slow imports, made before the clock starts
    stored: bool = False  # whether it answers from stored blocks
    paths: Callable[[Path], PathSet] | None = None  # a counter of paths, as `count` is of tours
    takes_graphs: bool = False  # whether it needs no box and no piece

    def declines(self, problem: Problem) -> str | None:
        if self.answers and not isinstance(problem, self.answers):
            return f"it is for {self.answers.__name__.lower().removesuffix('s')}s"
        if isinstance(problem.board, GraphBoard) and not self.takes_graphs:
            return "it needs a board with coordinates, and this is a graph"
        for rule in problem.stated if isinstance(problem, Ruled) else ():
            if not self.takes(rule):
                return f"it does not take this instance's '{rule.key}'"
        return self.objection(problem)


@dataclass(frozen=True)
class Variant:
    """A model with its options chosen."""

    name: str
    model: Model
    options: Options

    def objection(self, problem: Problem, from_scratch: bool) -> str | None:
        """Why it cannot solve the problem."""
        if from_scratch and self.model.stored:
            return "it uses stored blocks, which --from-scratch rules out"
        if not (self.model.encode or self.model.search):
            job = "only counts paths" if self.model.paths else "counts tours and finds none"
            return f"it {job}; use it with 'count'"
        return self.model.declines(problem)

    def answer(self, problem: Problem, engine: Engine, effort: int | None = None) -> Answer:
        if self.model.search:
            return self.model.search(problem, self.options, engine, effort)
        assert self.model.encode
        return engine.solve(self.model.encode(problem, self.options), effort)
