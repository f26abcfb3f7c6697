"""Where no short argument applies: a minimal set of the user's clues and rules that conflict."""

from dataclasses import replace

from tourwright.models.core.facts import Conflict, Facts
from tourwright.models.core.model import Answer
from tourwright.models.problem.errors import LimitError, RuleError
from tourwright.models.problem.problems import Tour
from tourwright.models.problem.rule import AnyRule
from tourwright.models.problem.rules.parity import Parity
from tourwright.models.shortcuts import refutation
from tourwright.solver.backends.engine import LocalEngine
from tourwright.solver.core.dispatch import pick

_EFFORT = 30_000  # for each smaller set tried


def _stating(tour: Tour, parts: list[AnyRule]) -> Tour:
    kinds = dict.fromkeys(type(part) for part in parts)
    rules = [kind.joined([part for part in parts if type(part) is kind]) for kind in kinds]
    return replace(tour, stated=tuple(rules), fewest=False)


def explained(tour: Tour, refuted: Answer, engine: LocalEngine) -> Answer:
    """Drop rules, many at a time and then one by one, for as long as the rest still conflict."""
    needed, is_minimal = [part for rule in tour.stated for part in rule.parts()], True
    if tour.has_only(Parity):
        return refuted

    def conflict(rules: list[AnyRule]) -> bool | None:
        engine.goal = f"no tour exists; looking for the cause among {len(needed)} rules"
        try:
            if refutation(smaller := _stating(tour, rules)):
                return True
            status = pick(smaller, None, True)[0].answer(smaller, engine, _EFFORT).status
        except RuleError:  # one of them means nothing without a rule that was dropped
            return False
        except LimitError:
            return None
        return None if status == "unknown" else status == "infeasible"

    stride = len(needed)
    while True:
        stride, first = -(-stride // 2), 0
        while first < len(needed):
            rest = needed[:first] + needed[first + stride :]
            verdict = conflict(rest)
            is_minimal &= stride > 1 or verdict is not None
            needed, first = (rest, first) if verdict else (needed, first + stride)
        if stride == 1:
            break
    labels = [rule.label(tour.board) for rule in needed]
    if not labels:
        cause = "there is none even without the clues and rules"
    else:
        claim = (
            "a minimal set of rules that conflict"
            if is_minimal
            else "these rules conflict, perhaps not all needed"
        )
        cause = f"{claim}: {'; '.join(labels)}"
    return replace(
        refuted,
        reason=f"{refuted.reason}; {cause}",
        facts=Facts(conflict=Conflict(labels, is_minimal)),
    )
