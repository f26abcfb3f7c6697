"""A claim and what the computation made of it."""

from dataclasses import dataclass
from typing import Literal

from tourwright.models.problem.problems import Problem
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning.planner import plan_to_solve
from tourwright.solver.planning.running import answer
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings

ALL_SIZES = "all sizes"


@dataclass(frozen=True)
class Claim:
    """`scope` says what the verdict covers: all sizes, or the range that was computed."""

    claim: str
    verdict: Literal["holds", "false", "open"]
    evidence: str
    scope: str


def judged(claim: str, holds: object, evidence: str, scope: str) -> Claim:
    return Claim(claim, "holds" if holds else "false", evidence, scope)


def solved(problem: Problem, model: str | None = None) -> Result:
    """By a built-in model, even if a user's has its name."""
    return answer(plan_to_solve(problem, Settings(model, users_models={})), LocalEngine())
