"""Where turns are taken: in this process, or side by side in a child for each worker."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from tourwright.models.problem.errors import WillNotFit
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.backends.statistics import Progress
from tourwright.solver.parallel.children import Child, ready
from tourwright.solver.parallel.jobs import Connection, Ended
from tourwright.solver.planning.plan import Plan
from tourwright.solver.planning.turns import Offer, Outcome, Runs, Turn


class OneWorker:
    idle = (0,)

    def __init__(self, runs: Runs) -> None:
        self._runs = runs

    def begin(self, worker: int, turn: Turn) -> None:
        self._turn = turn

    def next_outcome(self) -> Outcome:
        return self._runs.take(self._turn)


class SeveralWorkers:
    """A child is sent a turn only while it waits for one, so no pipe can fill both ways."""

    def __init__(self, plan: Plan, engine: LocalEngine, offer: Offer, stack: ExitStack) -> None:
        self._plan, self._engine, self._offer, self._stack = plan, engine, offer, stack
        self._children: dict[int, Child] = {}
        self._busy: dict[Child, Turn] = {}

    @property
    def idle(self) -> list[int]:
        workers = sorted({step.worker for step in self._plan.steps})
        return [worker for worker in workers if self._children.get(worker) not in self._busy]

    def begin(self, worker: int, turn: Turn) -> None:
        if worker not in self._children:
            job = partial(_take_turns, self._plan, self._engine.seed, self._engine.sat_command)
            self._children[worker] = self._stack.enter_context(Child(job))
        self._busy[self._children[worker]] = turn
        self._children[worker].connection.send(turn)

    def next_outcome(self) -> Outcome | None:
        """None if there is only other news."""
        for child in ready(list(self._busy), 1):
            message, turn = child.receive(), self._busy[child]
            step = self._plan.steps[turn.number]
            if isinstance(message, Outcome):
                del self._busy[child]
                return message
            if isinstance(message, Ended):  # its other steps will begin again, in a new child
                del self._busy[child], self._children[step.worker]
                return Outcome(turn.number, turn.cost, 0, None, True, WillNotFit(message.died))
            if isinstance(message, Progress):
                self._engine.method(step.name, step.worker).cost = message.cost
                self._engine.report(message.activity)
            else:
                self._offer(turn.number, message)
        return None


def _take_turns(
    plan: Plan, seed: int, sat_command: Sequence[str] | None, connection: Connection
) -> None:
    with closing(LocalEngine(seed, sat_command=sat_command)) as engine:
        engine.on_progress = connection.send
        runs = Runs(plan, engine, lambda number, answer: connection.send(answer))
        while True:
            connection.send(runs.take(connection.recv()))


@contextmanager
def open_workers(
    plan: Plan, engine: LocalEngine, offer: Offer
) -> Iterator[OneWorker | SeveralWorkers]:
    with ExitStack() as stack:
        if any(step.worker for step in plan.steps):
            yield SeveralWorkers(plan, engine, offer, stack)
        else:
            yield OneWorker(stack.enter_context(closing(Runs(plan, engine, offer))))
