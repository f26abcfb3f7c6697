"""What is wrong with a plugin's encoding, found before it fails or loops in our code."""

import hashlib
from typing import Any

import numpy as np

from tourwright.models.core.encoding import (
    OUTSIDE,
    SAT_SOLVERS,
    Clauses,
    CpSatEncoding,
    SatEncoding,
)
from tourwright.models.problem.board import Bools, Ints


def _wrong_return(value: object, wanted: str) -> TypeError:
    found = "None" if value is None else type(value).__name__
    return TypeError(f"it must return {wanted}; found {found}")


class Validator:
    """A method for each function of the encoding, given its argument and what it returned."""

    def __init__(self, encoding: object) -> None:
        if not isinstance(encoding, SatEncoding | CpSatEncoding):
            raise _wrong_return(encoding, "a SatEncoding or a CpSatEncoding")
        if not callable(encoding.decode):
            raise TypeError("the encoding's decode must be a function")
        if isinstance(encoding, SatEncoding):
            self._variables = encoding.formula.variable_count
            self._require_literals(encoding.formula.blocks)
            if encoding.solver not in (*SAT_SOLVERS, OUTSIDE):
                raise ValueError(f"the solver is one of {SAT_SOLVERS}; found {encoding.solver!r}")
        self._latest = b""  # a digest of the assignment last decoded
        self._excluded: set[bytes] = set()

    def decode(self, true: Bools | Ints, squares: Any) -> Ints:
        if squares is None:
            raise _wrong_return(squares, "the squares of a route")
        self._latest = hashlib.blake2b(true.tobytes(), digest_size=16).digest()
        route = np.array(squares, dtype=np.int64, ndmin=1)
        if route.size and route.ndim == 1:
            wanted = "a row for each square, as graph.squares[numbers] is"
            raise TypeError(f"it must return {wanted}; found plain numbers")
        return route

    def cuts(self, true: Bools, value: Any) -> Clauses:
        clauses = self._clauses(value)
        if clauses and all(true[clause].any() for clause in clauses):
            raise ValueError("the assignment satisfies every cut, so it would be found for ever")
        return clauses

    def exclude(self, squares: Ints, value: Any) -> Clauses:
        if not (clauses := self._clauses(value)):
            raise _wrong_return(value, "at least one clause")
        if self._latest in self._excluded:
            raise ValueError("the solver found a route again, so these clauses do not exclude it")
        if self._latest:
            self._excluded.add(self._latest)
        self._latest = b""  # the calls that follow are for the route's images
        return clauses

    def _clauses(self, value: Any) -> Clauses:
        clauses = [list(map(int, clause)) for clause in (() if value is None else value)]
        self._require_literals(clauses)
        return clauses

    def _require_literals(self, blocks: Any) -> None:
        for block in map(np.asarray, blocks):
            if (strays := block[(block == 0) | (abs(block) > self._variables)]).size:
                cause = f"is no literal of a formula with {self._variables} variables"
                raise ValueError(f"{strays[0]} {cause}")
