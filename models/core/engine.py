"""What a method may ask of the solvers and of the machine."""

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

from numpy.typing import NDArray

from tourwright.models.core.answer import Answer, Status
from tourwright.models.core.encoding import Clauses, Encoding, SatEncoding
from tourwright.models.problem.board import Ints
from tourwright.models.problem.problems import Problem

if TYPE_CHECKING:
    from ortools.sat.python import cp_model

Arrays: TypeAlias = Mapping[str, NDArray[Any]]
Item = TypeVar("Item")
Out = TypeVar("Out")

LOADING_A_KERNEL = 5_000  # the effort of importing Numba and reading its cache


class SatSession(Protocol):
    """One formula in one solver, which keeps what it learns from call to call."""

    def solve(self, assuming: Sequence[int] = (), effort: int | None = None) -> Answer: ...
    def add(self, clauses: Clauses) -> None: ...
    def exclude(self, squares: Ints) -> None: ...
    def prefer(self, literals: Ints) -> None:
        """The values to try first. A solver that is loaded afresh for each solve ignores them."""


class Checkpoint(Protocol):
    """How far a long search has come, so that a killed run can go on."""

    def load(self) -> Arrays | None: ...
    def save(self, arrays: Callable[[], Arrays]) -> None:
        """Call it often: it saves only now and then."""


class Shuffle(Protocol):
    """Where the parts of a table are kept. A part that is on another machine is only a handle."""

    workers: int

    def parts_for(self, wanted: int) -> int:
        """A number that gives each worker as many."""

    def require_memory(self, more_bytes: int, /) -> None: ...
    def map(self, function: Callable[[Any], Out], parts: Sequence[Any], /) -> list[Out]: ...
    def renew(
        self, parts: list[Any], function: Callable[[Any], tuple[Any, Out]]
    ) -> tuple[list[Any], list[Out]]:
        """A new part in place of each, and a summary of it. The old one is given up at once."""

    def exchange(
        self,
        parts: list[Any],
        split: Callable[[Any], list[Any]],
        gather: Callable[[list[Any]], Any],
        count: int,
    ) -> list[Any]:
        """Split each part into `count` pieces, and gather the pieces of each number into one."""


class Engine(Protocol):
    """The solvers. Effort is counted, and not timed, so that a seed repeats. Its unit is the work
    of one conflict in a small SAT formula, which takes about a tenth of a millisecond."""

    seed: int
    workers: int
    checkpoint: Callable[[Problem, str], Checkpoint]  # of the search with that name

    def solve(self, encoding: Encoding, effort: int | None = None) -> Answer: ...
    def session(self, encoding: SatEncoding) -> SatSession: ...
    def spend(self, effort: int) -> None:
        """For work that no solver does, or that is about to be done."""

    def report(self, activity: str) -> None: ...
    def require_memory(self, more_bytes: int) -> None:
        """Raises WillNotFit if so much more is not free, or is more than a count may use."""

    def compile(self, kernels: ModuleType) -> None:
        """Call it before the module's kernels. A compilation then outlasts the time limit."""

    def in_threads(self, function: Callable[[Item], Out], items: Sequence[Item]) -> list[Out]:
        """The function's value for each item, with a thread for each worker."""

    def shuffle(self, is_large: bool) -> Shuffle:
        """Only a large table is worth sending to a cluster."""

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
