"""`count`: how many tours there are, exactly, or a lower bound if cut short."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from tourwright.models import registry
from tourwright.models.model import Answer, SatEncoding, Variant
from tourwright.models.problem.board import Ints
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.kinds import Problem, Tour
from tourwright.models.tours import cycles
from tourwright.models.tours.arguments import refutation
from tourwright.models.tours.frontier import count_by_frontier
from tourwright.models.tours.orbits import Orbits
from tourwright.solver.answering import answer
from tourwright.solver.backends.engine import LocalEngine
from tourwright.solver.backends.process import Send, streamed
from tourwright.solver.dispatch import COUNTING, pick
from tourwright.solver.files.instance import Instance, load
from tourwright.solver.result import Result, checked
from tourwright.solver.settings import Settings, require_count
from tourwright.solver.supervisor import Watcher, supervise

Kind = Literal["directed", "undirected", "up-to-symmetry"]

_EVERY_TOUR = {"symmetry-breaking": "off", "joins": "off"}
_LISTED_FIRST = 20  # so that a count cut short has something to show
_LISTED_FOR_A_LIMIT = 1_000


@dataclass(frozen=True)
class _Census:
    tour: Tour
    kind: Kind
    variant: Variant
    named: bool

    def with_one_length(self, engine: LocalEngine) -> "_Census | str":
        """For `fewest`, the longest tours are counted. A string says why there are none."""
        if not self.tour.fewest:
            return (not self.named and refutation(self.tour)) or self
        variant = self.variant if self.named else pick(self.tour, None, False)[0]
        longest = answer(self.tour, variant, not self.named, engine, lambda best: None)
        engine.goal = ""
        if longest.square_array is None:
            return str(longest.reason)
        missing = self.tour.board.size - len(longest.square_array)
        return replace(self, tour=self.tour.missing_exactly(missing))

    def listed(self, engine: LocalEngine) -> Iterator[Ints]:
        """One tour of each class. Each find rules out all its images, which saves their solves."""
        variant, orbits = self.variant, Orbits(self.tour, strict=self.kind == "up-to-symmetry")
        assert variant.model.encode
        encoding = variant.model.encode(self.tour, {**variant.options, **_EVERY_TOUR})
        if not isinstance(encoding, SatEncoding) or encoding.exclude is None:
            raise InputError(f"model {variant.name} cannot list tours; try order, steps or cycles")
        session, seen = engine.session(encoding), set[tuple[int, ...]]()
        while (found := session.solve().squares) is not None:
            squares = np.asarray(found)
            session.exclude(squares)
            orbit = [numbers for numbers in orbits.orbit(squares) if numbers not in seen]
            for numbers in orbit:
                session.exclude(orbits.graph.squares[list(numbers)])
            seen.update(orbit)
            for numbers in orbit[:1] if self.kind == "up-to-symmetry" else orbit:
                if self.kind != "undirected" or numbers <= orbits.backwards(numbers):
                    yield orbits.graph.squares[list(numbers)]

    def by_frontier(self, engine: LocalEngine) -> int | None:
        tour = self.tour
        pinned = bool(tour.start or tour.end)
        if (
            self.named
            or set(tour.rules) - {"closed", "start", "end"}
            or tour.board.size - tour.missing.start < 3
        ):
            return None
        if (self.kind == "up-to-symmetry" and pinned) or (
            total := count_by_frontier(tour, engine)
        ) is None:
            return None
        orbits = Orbits(tour, strict=self.kind == "up-to-symmetry")
        if self.kind != "up-to-symmetry":
            return total * (2 if self.kind == "directed" and orbits.is_reversible else 1)
        # Burnside: the classes are the mean number of tours that a symmetry leaves as they are.
        options = {**self.variant.options, **_EVERY_TOUR}
        for image in orbits.images[1:]:
            session, kept = engine.session(cycles.encode(tour, options, image)), 0
            while (squares := session.solve().squares) is not None:
                session.exclude(np.asarray(squares))
                session.exclude(np.asarray(squares)[::-1])
                engine.report(f"{(kept := kept + 1):,} symmetric tours")
            total += kept
        return total // len(orbits.images)


def _census(problem: Problem, undirected: bool, up_to_symmetry: bool, model: str | None) -> _Census:
    if not isinstance(problem, Tour):
        raise InputError("only tours can be counted or listed")
    one_pin = problem.closed and len(problem.clues) + bool(problem.start) + bool(problem.end) <= 1
    directed_by = [
        rule
        for rule in problem.rules
        if rule == "parity" or (rule in ("start", "end", "clues") and not one_pin)
    ]
    if undirected and directed_by:
        cause = f"with '{directed_by[0]}', a tour's reverse need not be a tour"
        raise InputError(f"an undirected count means nothing here: {cause}")
    default = "order" if problem.parity else "steps" if problem.clues else "cycles"
    variant = pick(problem, model, True)[0] if model else registry.variant(default)
    if variant.model.encode is None:
        raise InputError(f"model {variant.name} cannot list tours; try order, steps or cycles")
    kind: Kind = "up-to-symmetry" if up_to_symmetry else "undirected" if undirected else "directed"
    return _Census(problem, kind, variant, model is not None)


def count(
    instance: Instance,
    *,
    undirected: bool = False,
    up_to_symmetry: bool = False,
    limit: int | None = None,
    model: str | None = None,
    time_limit: float | None = None,
    seed: int = 0,
    progress: Watcher | None = None,
) -> Result:
    """Count tours into `facts`, stopping at `limit`. The result's route is the first found."""
    settings = Settings(model, time_limit, seed)
    deadline = settings.deadline()
    require_count("the limit", 1 if limit is None else limit)
    census = _census(load(instance), undirected, up_to_symmetry, model)
    facts = {"count": 0, "exact": False, "kind": census.kind}
    nothing_yet = Result(census.tour, "unknown", census.variant.name, "sat", facts=facts)
    return supervise(
        lambda engine, offer: _counted(census, limit, engine, offer),
        census.variant,
        nothing_yet,
        settings,
        deadline,
        progress,
    )


def _counted(asked: _Census, limit: int | None, engine: LocalEngine, offer: Send) -> Result:
    census, shown = asked.with_one_length(engine), list[Ints]()

    def result(
        total: int, exact: bool, model: str = asked.variant.name, reason: str | None = None
    ) -> Result:
        facts = {"count": total, "exact": exact, "kind": asked.kind, **_difference(shown)}
        found = Answer(
            "feasible" if total else "infeasible", shown[0] if shown else None, reason, facts
        )
        backend = engine.backend if model == asked.variant.name else None
        return checked(asked.tour, found, model, backend=backend, stats=engine.stats)

    if isinstance(census, str):
        return result(0, True, COUNTING if engine.backend is None else asked.variant.name, census)
    total = 0
    for total, squares in enumerate(census.listed(engine), 1):
        checked(census.tour, Answer("feasible", squares), census.variant.name)
        shown += [squares][: 2 - len(shown)]
        stop = f"stopped at the limit of {limit:,}" if limit else None
        if total == limit:
            return result(total, False, reason=stop)
        if total < 100 or total % 100 == 0:
            engine.report(f"at least {total:,} tours")
            offer(result(total, False))
        wants_many = limit is None or limit > _LISTED_FOR_A_LIMIT
        if total == _LISTED_FIRST and wants_many and (exact := census.by_frontier(engine)):
            cut = limit is not None and exact >= limit
            return result(min(exact, limit or exact), not cut, "frontier", stop if cut else None)
    return result(
        total, True, reason=None if total else f"model {census.variant.name} refuted every case"
    )


def _difference(shown: list[Ints]) -> dict[str, Any]:
    if len(shown) < 2:
        return {}
    steps = np.flatnonzero((shown[0] != shown[1]).any(axis=1)) + 1
    return {"second_tour": shown[1].tolist(), "differing_steps": steps.tolist()}


def tours(
    instance: Instance,
    *,
    undirected: bool = False,
    up_to_symmetry: bool = False,
    model: str | None = None,
    time_limit: float | None = None,
    seed: int = 0,
) -> Iterator[Result]:
    """The tours that `count` counts, lazily. Raises TimeoutError at the time limit."""
    deadline = Settings(model, time_limit, seed).deadline()
    asked = _census(load(instance), undirected, up_to_symmetry, model)

    def produce() -> Iterator[Result]:
        engine = LocalEngine(seed)
        if not isinstance(census := asked.with_one_length(engine), str):
            for squares in census.listed(engine):
                found = Answer("feasible", squares)
                yield checked(
                    census.tour, found, asked.variant.name, backend="sat", stats=engine.stats
                )

    return streamed(produce, deadline)
