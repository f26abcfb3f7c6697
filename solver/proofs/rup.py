"""The checker of refutations. It accepts only lemmas that unit propagation justifies (RUP).

A lemma follows from some clauses if, with all its literals false, unit propagation meets a
conflict. Every clause that MiniSat is given is in the formula or has passed that test, so if the
empty clause passes, the formula has no solution. MiniSat only propagates; it never searches.
"""

from collections import Counter
from collections.abc import Iterable

from pysat.solvers import Minisat22

from tourwright.models.core.formula import Formula

DELETIONS_TO_RELOAD = 5_000


def flaw_in(proof: str, formula: Formula) -> str | None:
    """Why a proof in text DRAT does not refute the formula, or None if it does."""
    live = Counter(map(frozenset, formula.clauses()))
    solver, deletions = Minisat22(live), 0
    for number, words in enumerate(map(str.split, proof.split("\n")), 1):
        if not words or words[0] == "c":
            continue
        is_deletion = words[0] == "d"
        clause = _clause(words[1:] if is_deletion else words, formula.variable_count)
        if clause is None:
            return f"line {number} is not a clause of the formula's variables, ending in 0"
        if is_deletion:
            live[clause] = max(live[clause] - 1, 0)
            deletions += 1
        elif not _follows(clause, solver):
            return f"line {number} does not follow by unit propagation"
        elif not clause:
            return None
        else:
            live[clause] += 1
            solver.add_clause(clause)
        # MiniSat cannot delete, and dead clauses slow it, so start again without them. A deleted
        # clause may have fixed a literal, which the rest of the proof takes for granted.
        if deletions > max(DELETIONS_TO_RELOAD, len(live) // 5):
            units = (frozenset([x]) for v in range(1, formula.variable_count + 1) for x in (v, -v))
            live = +live | Counter(unit for unit in units if _follows(unit, solver))
            solver, deletions = Minisat22(live), 0
    return "it does not reach the empty clause"


def _follows(clause: Iterable[int], solver: Minisat22) -> bool:
    is_consistent, _ = solver.propagate([-literal for literal in clause])
    return not is_consistent


def _clause(words: list[str], variables: int) -> frozenset[int] | None:
    try:
        *literals, end = map(int, words)
    except ValueError:
        return None
    is_clause = end == 0 and 0 not in literals and max(map(abs, literals), default=0) <= variables
    return frozenset(literals) if is_clause else None
