"""A sweep's counts on long, narrow boards, which share their work and so run in one process."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from tourwright.models.arguments import refutation
from tourwright.models.core.answer import Answer
from tourwright.models.core.method import Answers, Task
from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Problem, Tour
from tourwright.models.tours.counting import frontier
from tourwright.models.tours.counting.sharing import count_with_one_frontier
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.backends.statistics import Progress
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.parallel.children import messages
from tourwright.solver.parallel.jobs import Send
from tourwright.solver.planning.count_plans import plan_to_count
from tourwright.solver.planning.plan import Plan
from tourwright.solver.planning.running import answer
from tourwright.solver.planning.supervisor import Watcher
from tourwright.solver.result import Result
from tourwright.solver.settings import Settings

_FEWEST_BOARDS = 4
_WIDEST = 16  # squares across; a wider board needs a process, and its memory, to itself


def shared_counts(
    problems: Sequence[Problem], counting: Counting, settings: Settings, watcher: Watcher
) -> Iterator[Result]:
    """Some of the counts. It stops where one fails or runs out of time, and leaves the rest."""
    if counting.limit or counting.kind == "up-to-symmetry":
        return
    if not (groups := _groups(problems, counting, settings)):
        return

    def job(send: Send) -> None:
        with suppress(InputError):
            for group in groups:
                for result in _results(group, settings, send):
                    send(settings.origin.stamped(result))

    deadline, activity = settings.deadline(), ""
    with closing(messages(job, None, settings.memory)) as stream:
        for message in stream:
            if isinstance(message, Result):
                yield message
                deadline = settings.deadline()
            elif deadline is not None and time.monotonic() > deadline:
                return
            elif isinstance(message, Progress):
                activity = message.activity
            watcher(activity)


def _groups(
    problems: Sequence[Problem], counting: Counting, settings: Settings
) -> list[list[Plan]]:
    """Those whose plans the frontier leads; of one width each, the narrowest first."""
    by_width = defaultdict[int, list[Plan]](list)
    for tour in problems:
        with suppress(InputError):
            plan = plan_to_count(tour, settings, counting, lists=False)
            is_one_count = isinstance(tour, Tour) and not (tour.fewest or tour.has_several_lengths)
            if plan.main.variant.method is frontier.METHOD and is_one_count:
                by_width[tour.board.size // max(tour.board.sides)].append(plan)
    return [
        group
        for width, group in sorted(by_width.items())
        if width <= _WIDEST and len({plan.problem.board.size for plan in group}) >= _FEWEST_BOARDS
    ]


def _results(group: list[Plan], settings: Settings, send: Send) -> Iterator[Result]:
    engine, plans = LocalEngine(settings.seed, settings.workers), {}
    engine.on_progress, engine.memory = send, settings.memory
    for plan in group:
        seen = plan.objective.problem  # with its constraints as built-in rules
        if not plan.named and refutation(seen):
            yield answer(plan, LocalEngine(settings.seed))
        elif isinstance(seen, Tour):
            plans[seen] = plan
    own_time = LocalEngine(settings.seed)  # made before each count, so that its clock times it
    for tour, total in count_with_one_frontier(sorted(plans, key=lambda t: t.board.size), engine):
        yield answer(_knowing(plans[tour], total), own_time)
        own_time = LocalEngine(settings.seed)


def _knowing(plan: Plan, total: int) -> Plan:
    def run(tour: Tour, task: Task) -> Answers:
        yield Answer("unknown", count=frontier.directions(tour, task.kind) * total, is_exact=True)

    return replace(plan, steps=(replace(plan.main, run=run),))
