"""SAT solvers, through PySAT."""

import random
from collections.abc import Iterable, Sequence

import numpy as np
from pysat.solvers import Solver

from tourwright.models.core.answer import Answer
from tourwright.models.core.encoding import Clauses, SatEncoding
from tourwright.models.core.formula import Formula
from tourwright.models.problem.board import Bools, Ints
from tourwright.solver.backends.monitor import Monitor

PYSAT_NAMES = {"cadical": "cadical195", "kissat": "kissat404", "glucose": "glucose4"}
_SHUFFLED_VARIABLES = 1_000  # enough to change the search; more would slow a large one
_SHUFFLED_UP_TO = 2_000_000  # clauses; beyond this, holding them all as lists costs too much
_SHUFFLED_IF_RENAMED = 200_000  # a larger easy formula takes longer to shuffle than to solve
# What takes as long as one unit of effort. Conflicts alone would flatter a large formula.
_CLAUSES_LOADED = 60
_PROPAGATIONS = 800
_VARIABLES_READ = 50
_CUTS_ADDED = 2
_EFFORT_OF_A_ROUND = 10  # of cuts, besides reading the assignment


def truth_table(true_literals: Iterable[int], variable_count: int) -> Bools:
    """An array that a literal of either sign indexes: NumPy counts negatives from the end."""
    literals = np.fromiter(true_literals, dtype=np.int64)
    true = np.zeros(variable_count + 1, dtype=bool)
    true[literals[(literals > 0) & (literals <= variable_count)]] = True
    return np.concatenate([true, ~true[:0:-1]])


def _renaming(variable_count: int, seed: int) -> Ints:
    """The solver's literal for each of ours. It tries them in order, so a seed shuffles them."""
    names = np.arange(1, variable_count + 1, dtype=np.int32)
    if seed:
        np.random.default_rng(seed).shuffle(names[1:_SHUFFLED_VARIABLES])
    return np.concatenate([[0], names, -names[::-1]], dtype=np.int32)


class Session:
    def __init__(self, encoding: SatEncoding, monitor: Monitor, proving: bool = False) -> None:
        self._encoding, self._monitor, self._proving = encoding, monitor, proving
        seed = 0 if proving or encoding.is_hard else monitor.seed
        self._names, self._is_renamed = _renaming(encoding.formula.variable_count, seed), bool(seed)
        self._added: list[list[int]] = []
        self._solver: Solver | None = None  # unless it is loaded afresh for each solve
        self._name = self._solver_name()
        self._announce()
        if self._is_incremental():
            self._solver = self._loaded()

    def _solver_name(self) -> str:
        return PYSAT_NAMES[self._encoding.solver]

    def _is_incremental(self) -> bool:
        return self._encoding.solver != "kissat"  # it aborts on a second solve

    def _announce(self) -> None:
        formula = self._encoding.formula
        self._monitor.begin("sat", self._name, formula.variable_count, formula.clause_count)

    def _clauses(self) -> Iterable[list[int]]:
        formula = self._encoding.formula
        clauses: Iterable[list[int]] = formula.clauses(self._names if self._is_renamed else None)
        most = _SHUFFLED_IF_RENAMED if self._is_renamed else _SHUFFLED_UP_TO
        if self._monitor.seed and formula.clause_count <= most:
            clauses = list(clauses)  # the solvers' own seeds change little; the order does
            random.Random(self._monitor.seed).shuffle(clauses)
        return clauses

    def _loaded(self) -> Solver:
        solver = Solver(name=self._name, with_proof=self._proving)
        solver.append_formula(self._clauses())
        self._monitor.spend(self._encoding.formula.clause_count // _CLAUSES_LOADED)
        self._counted: dict[str, int] = {}
        return solver

    def add(self, clauses: Clauses) -> None:
        renamed = [self._names[clause].tolist() for clause in clauses]
        if self._solver is None:
            self._added += renamed
        else:
            self._solver.append_formula(renamed)

    def prefer(self, literals: Ints) -> None:
        if self._solver is not None:
            self._solver.set_phases(self._names[literals].tolist())

    def solve(self, assuming: Sequence[int] = (), effort: int | None = None) -> Answer:
        while True:
            verdict, true, spent = self._search(assuming, effort)
            if not verdict:
                return Answer("unknown" if verdict is None else "infeasible")
            of_the_round = _EFFORT_OF_A_ROUND + len(true) // (2 * _VARIABLES_READ)
            self._monitor.spend(of_the_round)
            cuts = self._encoding.cuts(true) if self._encoding.cuts else []
            if not cuts:
                return Answer("feasible", self._encoding.decode(true))
            self.add(cuts)
            self._monitor.count({"cuts": len(cuts)})
            self._monitor.spend(len(cuts) // _CUTS_ADDED)
            if effort is not None and (effort := effort - spent - of_the_round) <= 0:
                return Answer("unknown")

    def _search(
        self, assuming: Sequence[int], effort: int | None
    ) -> tuple[bool | None, Bools, int]:
        solver, assumptions = self._solver, self._names[list(assuming)].tolist()
        if solver is None:
            solver = self._loaded()
            solver.append_formula(self._added + [[literal] for literal in assumptions])
            assumptions = []
        with self._monitor.solving():
            if effort is None:
                verdict = solver.solve(assumptions)
            else:
                solver.conf_budget(effort)
                verdict = solver.solve_limited(assumptions)
        totals = solver.accum_stats() if self._is_incremental() else {}
        spent = {key: total - self._counted.get(key, 0) for key, total in totals.items()}
        self._counted = totals
        self._monitor.count(spent)
        conflicts = spent.get("conflicts", effort if verdict is None and effort else 0)
        self._monitor.spend(conflicts // 2 + spent.get("propagations", 0) // _PROPAGATIONS + 1)
        model = solver.get_model() if verdict else []
        true = truth_table(model, self._encoding.formula.variable_count)[self._names]
        return verdict, true, spent.get("conflicts", (effort or 0) // 8)

    def core(self, assumed: Sequence[int]) -> list[int]:
        """Those of the assumptions that the last refutation used."""
        assert self._solver is not None
        used = set(self._solver.get_core() or ())
        return [literal for literal in assumed if self._names[literal] in used]

    def exclude(self, squares: Ints) -> None:
        assert self._encoding.exclude
        self.add(self._encoding.exclude(squares))

    def proof(self) -> list[str]:
        """The lines of DRAT so far. Glucose gives only those since the last call."""
        assert self._solver is not None
        lines = [line.strip() for line in self._solver.get_proof()]
        if self._encoding.solver == "glucose":
            self._solver.solver.prfile.seek(0)
            self._solver.solver.prfile.truncate()
        return lines


class Propagator:
    def __init__(self, formula: Formula) -> None:
        self._solver = Solver(name=PYSAT_NAMES["glucose"], bootstrap_with=formula.clauses())

    def forced(self, assuming: Sequence[int]) -> list[int] | None:
        """The literals that unit propagation then sets, or None if it meets a conflict."""
        holds, literals = self._solver.propagate(list(assuming))
        return list(literals) if holds else None
