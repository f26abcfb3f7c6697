"""One DRAT refutation from the lemmas of many workers.

Each worker's lemmas follow from the formula and its own earlier ones, so its whole log is copied
in one piece. The log denies each case that the worker refuted. The last lines deny each fork of
the tree from its two sides, up to the root, whose denial is the empty clause. So the checker
itself sees that the cases cover everything.
"""

from collections import defaultdict
from collections.abc import Iterator

from tourwright.models.core.formula import Formula
from tourwright.solver.cases.case_log import CaseLog
from tourwright.solver.cases.case_worker import blocking_clause


def proof_lines(case_log: CaseLog, formula: Formula) -> Iterator[str]:
    logs = defaultdict[str, list[str]](list)
    for outcome in case_log.outcomes():
        logs[outcome.worker].append(outcome.lemmas)
    given = set(map(frozenset, formula.clauses()))

    def is_needed_by_others(deletion: str) -> bool:
        return frozenset(map(int, deletion.split()[1:-1])) in given

    for log in logs.values():
        for lemmas in log:
            for line in lemmas.splitlines():
                if not (line.startswith("d") and is_needed_by_others(line)):
                    yield line
    yield from map(blocking_clause, case_log.tree.forks())
