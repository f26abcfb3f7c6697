"""Any DIMACS solver, as a program. It is run afresh for each question, and believed in nothing
but "unsatisfiable"."""

import re
import shlex
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from tourwright.models.core.encoding import Clauses, SatEncoding
from tourwright.models.problem.board import Bools
from tourwright.models.problem.errors import ForeignFault, SolverStopped, WillNotFit
from tourwright.solver.backends.monitor import Monitor
from tourwright.solver.backends.sat import Session, truth_table
from tourwright.solver.backends.statistics import UNCHECKED
from tourwright.solver.formats.files.output import naming_failures
from tourwright.solver.formats.files.text import quoted
from tourwright.solver.parallel.programs import Crash, Reaper

_INPUT, _OUTPUT = "{input}", "{output}"
_VERDICTS = {"SATISFIABLE": True, "SAT": True, "UNSATISFIABLE": False, "UNSAT": False}
_NO_VERDICT = ("UNKNOWN", "INDET", "INDETERMINATE", "TIMEOUT")
_EXIT_CODES = {True: (0, 10), False: (0, 20)}
# Ends that come from a limit: the kernel's, a batch system's, `ulimit -t` and `timeout`.
_KILLED = ("SIGKILL", "SIGTERM")
_OUT_OF_TIME = ("SIGXCPU", "SIGALRM", "SIGVTALRM")
_EXIT_CODE_OF_TIMEOUT = 124
_OUT_OF_MEMORY = re.compile(
    r"bad_alloc|out.?of.?memory|cannot allocate memory|memory allocation .*failed|MemoryError", re.I
)
_GAVE_UP = re.compile(rf"^c +({'|'.join(_NO_VERDICT)})\s*$", re.MULTILINE)  # as CaDiCaL says it
_MOST_REMARKS = 2**27  # bytes
_BYTES_OF_A_LITERAL = 16
_LITERAL = re.compile(r"-?[0-9]{1,15}")


class OutsideSolver:
    def __init__(self, command: Sequence[str]) -> None:
        self.name, self._command = shlex.join(command), command
        self._reaper = Reaper()

    def close(self) -> None:
        self._reaper.close()

    def fault(self, what: str, kind: type[ForeignFault] = ForeignFault) -> ForeignFault:
        return kind(f'the outside solver "{self.name}" {what}')

    def solve(self, dimacs: Iterable[bytes], variables: int) -> list[int] | None:
        """The literals that it calls true, or None for "unsatisfiable"."""
        reaper, result = self._reaper, self._reaper.folder / "result.txt"
        with naming_failures(reaper.input), open(reaper.input, "wb") as file:
            file.writelines(dimacs)
        result.unlink(missing_ok=True)
        words = list(self._command)
        if not any(_INPUT in word for word in words):
            words.append(_INPUT)
        words = [w.replace(_INPUT, str(reaper.input)).replace(_OUTPUT, str(result)) for w in words]
        ended = reaper.run(words, _MOST_REMARKS + _BYTES_OF_A_LITERAL * variables)
        if ended.fault:
            raise self.fault(ended.fault)
        if ended.signal_name in _KILLED:  # what it printed may break off anywhere
            raise WillNotFit(str(self.fault("was killed, perhaps for want of memory")))
        if ended.signal_name in _OUT_OF_TIME or ended.code == _EXIT_CODE_OF_TIMEOUT:
            raise SolverStopped(str(self.fault("was stopped at a time limit of its own")))
        printed = (result if result.exists() else reaper.output).read_text("utf-8-sig", "replace")
        statuses, literals = self._read(printed)
        verdicts = {_VERDICTS[status] for status in statuses if status in _VERDICTS}
        if not verdicts and (statuses or _GAVE_UP.search(printed)):
            raise SolverStopped(str(self.fault("gave up")))
        if not verdicts:
            said = reaper.errors.read_text("utf-8", "replace").strip() or printed.strip()
            if ended.code and _OUT_OF_MEMORY.search(said):
                raise WillNotFit(str(self.fault("ran out of memory")))
            last = f"it last said {said.splitlines()[-1][:200]!r}" if said else "it said nothing"
            cause = f"gave no line 's SATISFIABLE' or 's UNSATISFIABLE', and {ended}"
            raise self.fault(f"{cause}; {last}", Crash if ended.signal_name else ForeignFault)
        is_satisfiable = True in verdicts
        do_agree = {_VERDICTS.get(status) for status in statuses} == {is_satisfiable}
        if not do_agree or (literals and not is_satisfiable):
            raise self.fault("gave answers that contradict each other")
        if ended.code not in _EXIT_CODES[is_satisfiable]:
            raise self.fault(f"said {statuses[0]}, but {ended}")
        if is_satisfiable and variables and not literals:
            advice = (
                f"it may need an option for that, or a result file: 'minisat {_INPUT} {_OUTPUT}'"
            )
            raise self.fault(f"said {statuses[0]}, but printed no assignment; {advice}")
        return literals if is_satisfiable else None

    def _read(self, printed: str) -> tuple[list[str], list[int]]:
        """Competition output, or MiniSat's: a bare verdict, then bare literals."""
        statuses: list[str] = []
        literals: list[int] = []
        is_bare = False
        for words in filter(None, map(str.split, printed.splitlines())):
            status = " ".join(words[1:] if words[0] == "s" else words[:2]).upper()
            if status in _VERDICTS or status in _NO_VERDICT:
                statuses.append(status)
                is_bare = words[0] != "s"
            elif words[0] == "s":
                raise self.fault(f"printed {quoted(' '.join(words))}, which is no verdict")
            elif words[0] == "v" or (is_bare and _LITERAL.fullmatch(words[0])):
                for word in words[1:] if words[0] == "v" else words:
                    if not _LITERAL.fullmatch(word):
                        raise self.fault(f"printed {quoted(word)} in place of a literal")
                    literals.append(int(word))
        return statuses, [literal for literal in literals if literal]


def _lines(clauses: Iterable[Sequence[int]]) -> bytes:
    return "".join(f"{' '.join(map(str, clause))} 0\n" for clause in clauses).encode()


class OutsideSession(Session):
    """A program cannot be paused, so an effort bounds only the rounds of cuts."""

    def __init__(self, encoding: SatEncoding, monitor: Monitor, solver: OutsideSolver) -> None:
        self._outside = solver
        super().__init__(encoding, monitor)

    def _solver_name(self) -> str:
        return self._outside.name

    def _is_incremental(self) -> bool:
        return False

    @cached_property
    def _stated(self) -> bytes:
        return _lines(self._clauses())

    def _search(
        self, assuming: Sequence[int], effort: int | None
    ) -> tuple[bool | None, Bools, int]:
        formula = self._encoding.formula
        added = self._added + [[literal] for literal in self._names[list(assuming)].tolist()]
        header = f"p cnf {formula.variable_count} {formula.clause_count + len(added)}\n"
        dimacs = [header.encode(), self._stated, _lines(added)]
        with self._monitor.solving():
            literals = self._outside.solve(dimacs, formula.variable_count)
        self._monitor.count({"solver_runs": 1, UNCHECKED: int(literals is None)})
        self._announce()
        true = truth_table(literals or (), formula.variable_count)
        if literals is not None:
            self._require_satisfying(literals, true, added)
        return literals is not None, true[self._names], 0

    def _require_satisfying(self, literals: list[int], true: Bools, added: Clauses) -> None:
        """Cuts and excluded tours too, or a solver that repeats itself would be asked for ever."""
        formula, ours = self._encoding.formula, true[self._names]
        if (largest := max(map(abs, literals), default=0)) > formula.variable_count:
            cause = f"gave a value to variable {largest}, but there are {formula.variable_count}"
            raise self._outside.fault(cause)
        if not true[literals].all():
            raise self._outside.fault("called a variable both true and false")
        holds = all(np.all(ours[block].any(axis=1)) for block in formula.blocks)
        if not (holds and all(true[clause].any() for clause in added)):
            raise self._outside.fault("gave an assignment that does not satisfy the formula")
