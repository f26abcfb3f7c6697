"""A problem as a solver takes it, with the way back to a route."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

from tourwright.models.core.answer import Squares
from tourwright.models.core.formula import Formula
from tourwright.models.problem.board import Bools, Ints

if TYPE_CHECKING:
    from ortools.sat.python import cp_model

Backend: TypeAlias = Literal["sat", "cp-sat"]
Clauses: TypeAlias = Sequence[list[int]]

SAT_SOLVERS = ("cadical", "kissat", "glucose")
OUTSIDE = "outside"  # the program of --sat-command, which every SAT model may name as its solver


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


@dataclass(frozen=True)
class CpSatEncoding:
    """`decode` gets the value of every variable, by its index."""

    model: "cp_model.CpModel"
    decode: Callable[[Ints], Squares]
    parameters: Mapping[str, bool | int] = field(default_factory=dict)


Encoding: TypeAlias = SatEncoding | CpSatEncoding
