"""Where no short argument applies: a minimal set of the user's clues and rules that conflict."""

from dataclasses import replace
from typing import Any

from tourwright.models.model import Answer
from tourwright.models.problem.errors import LimitError
from tourwright.models.problem.kinds import Tour
from tourwright.models.problem.notation import square_name
from tourwright.models.tours.arguments import refutation
from tourwright.solver.backends.engine import LocalEngine
from tourwright.solver.dispatch import pick

_EFFORT = 30_000  # for each smaller set tried

Rule = tuple[str, Any]  # a key and its value; each clue is a rule of its own


def _rules(tour: Tour) -> list[Rule]:
    keys = [key for key in tour.rules if key != "clues"]
    return [*(("clues", clue) for clue in tour.clues), *((key, getattr(tour, key)) for key in keys)]


def _keeping(tour: Tour, rules: list[Rule]) -> Tour:
    values = dict(rules)
    values["clues"] = tuple(value for key, value in rules if key == "clues")
    if "parity" not in values:
        values.pop("rapidly_filling", None)
    return replace(Tour(tour.board, tour.piece, tour.missing), **values)


def _label(tour: Tour, rule: Rule) -> str:
    key, value = rule
    if key == "clues":
        return f"clue {value[0]} at {square_name(tour.board, value[1])}"
    shown = square_name(tour.board, value) if key in ("start", "end") else str(value).lower()
    return f"{key}: {shown}"


def explained(tour: Tour, refuted: Answer, engine: LocalEngine) -> Answer:
    """Drop rules, many at a time and then one by one, for as long as the rest still conflict."""
    needed, is_minimal = _rules(tour), True
    if tour.rules in ([], ["parity"]):
        return refuted

    def conflict(rules: list[Rule]) -> bool | None:
        smaller = _keeping(tour, rules)
        engine.goal = f"no tour exists; looking for the cause among {len(needed)} rules"
        try:
            if refutation(smaller):
                return True
            status = pick(smaller, None, True)[0].answer(smaller, engine, _EFFORT).status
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
    labels = [_label(tour, rule) for rule in needed]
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
        facts={"conflict": labels, "conflict_is_minimal": is_minimal},
    )
