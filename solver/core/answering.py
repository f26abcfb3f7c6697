"""One problem to one checked result, in this process and with no clock."""

from dataclasses import replace

from tourwright.models.core.model import Answer, Variant
from tourwright.models.paths.reachability import unreachable
from tourwright.models.problem.errors import InternalError
from tourwright.models.problem.problems import Path, Problem, Tour
from tourwright.models.shortcuts import refutation
from tourwright.solver.backends.engine import LocalEngine
from tourwright.solver.core.conflicts import explained
from tourwright.solver.core.dispatch import COUNTING
from tourwright.solver.core.optimising import fewest_missing, fewest_moves
from tourwright.solver.core.result import Result, checked
from tourwright.solver.processes.children import Send


def answer(
    problem: Problem, variant: Variant, shortcuts: bool, engine: LocalEngine, offer: Send
) -> Result:
    """With `shortcuts`, counting arguments go first. `offer` gets each best result so far."""

    def result(found: Answer) -> Result:
        backend = engine.backend or variant.model.backend
        return checked(problem, found, variant.name, backend=backend, stats=engine.stats)

    if shortcuts and (reason := refutation(problem)):
        return Result(problem, "infeasible", COUNTING, reason=reason, stats=engine.stats)
    engine.offer = lambda found: offer(result(found))
    found = _ask(problem, variant, shortcuts, engine)
    has_route = found.status in ("feasible", "optimal")
    if isinstance(problem, Path | Tour) and has_route != (found.squares is not None):
        raise InternalError(f"model {variant.name} says {found.status}, and its route does not")
    if found.status == "infeasible" and not found.reason:
        found = replace(found, reason=f"model {variant.name} refuted every case")
        if shortcuts and isinstance(problem, Tour):
            offer(refuted := result(found))
            found = explained(problem, found, engine)
            return replace(refuted, reason=found.reason, findings=found.facts)
    return result(found)


def _ask(problem: Problem, variant: Variant, shortcuts: bool, engine: LocalEngine) -> Answer:
    # No series of bounded questions refutes an unbounded one, so even a named model needs this.
    unbounded = isinstance(problem, Path) and problem.fewest and not shortcuts
    if isinstance(problem, Path) and unbounded and (reason := unreachable(problem)):
        return Answer("infeasible", reason=reason)
    if variant.model.minimises:
        return variant.answer(problem, engine)
    if isinstance(problem, Tour) and problem.fewest:
        return fewest_missing(problem, variant, engine, shortcuts)
    if isinstance(problem, Path) and problem.moves is None:
        return fewest_moves(problem, variant, engine, shortcuts)
    return variant.answer(problem, engine)
