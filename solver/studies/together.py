"""A sweep's counts on long, narrow boards, which share their work and so run in one process."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from tourwright.models import registry
from tourwright.models.core.facts import CountKind
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Problem, Tour
from tourwright.models.tours.counting import frontier
from tourwright.models.tours.counting.sharing import count_together
from tourwright.solver.backends.accounts import Progress
from tourwright.solver.backends.engine import LocalEngine
from tourwright.solver.core.census import Census, census_of, tally
from tourwright.solver.core.result import Result
from tourwright.solver.core.settings import Settings
from tourwright.solver.core.supervisor import Watcher
from tourwright.solver.formats.family import Counting
from tourwright.solver.processes.children import messages
from tourwright.solver.processes.jobs import Send

_FEWEST_BOARDS = 4
_WIDEST = 16  # squares across; no wider frontier fits a word


def counted_together(
    problems: Sequence[Problem], counting: Counting, settings: Settings, watcher: Watcher
) -> Iterator[Result]:
    """Some of the counts. It stops where one fails or runs out of time, and leaves the rest."""
    is_ours = registry.is_built_in(frontier.MODEL.name)
    if counting.limit or counting.kind == "up-to-symmetry" or not is_ours:
        return
    if not (groups := _groups(problems, counting.kind, settings)):
        return

    def job(send: Send) -> None:
        with suppress(InputError):
            for group in groups:
                for result in _results(group, settings, send):
                    send(settings.origin.stamped(result))

    deadline, activity = settings.deadline(), ""
    with closing(messages([job], None, settings.memory)) as stream:
        for message in stream:
            if isinstance(message, Result):
                yield message
                deadline = settings.deadline()
            elif deadline is not None and time.monotonic() > deadline:
                return
            elif isinstance(message, Progress):
                activity = message.activity
            watcher(activity)


def _groups(problems: Sequence[Problem], kind: CountKind, settings: Settings) -> list[list[Census]]:
    """Of one width each, the narrowest first."""
    by_width = defaultdict[int, dict[Tour, Census]](dict)
    for tour in problems:
        if not isinstance(tour, Tour) or tour.fewest or frontier.MODEL.declines(tour):
            continue
        model = settings.for_problem(tour, counting=True).model
        if model in (None, frontier.MODEL.name) and tour.board.sides:
            with suppress(InputError):
                census = census_of(tour, kind == "undirected", False, model)
                by_width[tour.board.size // max(tour.board.sides)][tour] = census
    return [
        list(group.values())
        for width, group in sorted(by_width.items())
        if width <= _WIDEST and len({tour.board.size for tour in group}) >= _FEWEST_BOARDS
    ]


def _results(group: list[Census], settings: Settings, send: Send) -> Iterator[Result]:
    engine, possible = LocalEngine(settings.seed, settings.workers), {}
    engine.on_progress, engine.memory = send, settings.memory
    for census in group:
        if isinstance(census.with_one_cost(engine), str):
            yield tally(census, None, LocalEngine(settings.seed), lambda bound: None)
        else:
            possible[census.tour] = census
    own_time = LocalEngine(settings.seed)
    for tour, total in count_together(list(possible), engine):
        yield tally(_knowing(possible[tour], total), None, own_time, lambda bound: None)
        own_time = LocalEngine(settings.seed)


def _knowing(census: Census, total: int) -> Census:
    variant = registry.variant(frontier.MODEL.name)
    model = replace(variant.model, count=lambda tour, engine: iter([total]))
    return replace(census, variant=replace(variant, model=model), named=True)
