"""The hash tables that a step of the compiled frontier fills, on every worker's thread."""

from collections import deque

import numpy as np

from tourwright.models.core.engine import Engine
from tourwright.models.tours.counting import packed_kernel as kernel
from tourwright.models.tours.counting.packed_kernel import SquareStep, States

_FULLEST = 0.85  # of a table
_MARGIN = 1.3  # rows for each state that is expected
SPARE_ROWS = 500  # so that a small table seldom has to grow
_TABLES = 16
WORTH_SHARING = 100_000  # states; fewer do not repay handing them to threads
MAILBOX = 16_000  # states that a thread gathers for a table before they are delivered


class HashTable:
    def __init__(self, expected: int, words: int, salt: int) -> None:
        self._rows: States = np.zeros((_rows_for(expected), words), dtype=np.int64)
        self._used, self._salt = 0, salt

    def add(self, states: States, engine: Engine) -> None:
        if self._used + len(states) > _FULLEST * len(self._rows):
            held, expected = self.emptied(), self._used * 5 // 4 + len(states)
            engine.require_memory(8 * _rows_for(expected) * held.shape[1])
            self._rows = np.zeros((_rows_for(expected), held.shape[1]), dtype=np.int64)
            kernel.deliver(held, self._rows, self._salt)
        self._used += kernel.deliver(states, self._rows, self._salt)

    def emptied(self) -> States:
        """Its states, in the memory that the table had."""
        self._rows.resize((kernel.compact(self._rows), self._rows.shape[1]), refcheck=False)
        return self._rows


class Sender:
    """One thread's mailboxes, and the whole tours that it has met."""

    def __init__(self, step: SquareStep, tables: int, words: int) -> None:
        self._step = step
        self._mail = np.empty((tables, MAILBOX + len(step.choices), words), dtype=np.int64)
        self._posted = np.zeros(tables, dtype=np.int64)
        self._tours = np.zeros((1, words), dtype=np.int64)

    def post(self, waiting: deque[States]) -> None:
        """Take states until a mailbox is full."""
        self._posted[:] = 0
        while True:
            try:
                states = waiting.popleft()
            except IndexError:  # asking first would not do: another thread may take the last
                return
            done = kernel.post_successors(self._step, states, self._mail, self._posted, self._tours)
            if done < len(states):
                waiting.appendleft(states[done:])
                return

    def mail_for(self, table: int) -> States:
        return self._mail[table, : self._posted[table]]

    @property
    def tours(self) -> int:
        limbs = enumerate(self._tours[0, 1:].tolist())
        return sum(limb << kernel.LIMB_BITS * place for place, limb in limbs)


def _rows_for(states: int) -> int:
    return int(states * _MARGIN) + SPARE_ROWS


def successors(
    step: SquareStep, parts: list[States], expected: int, engine: Engine
) -> tuple[list[States], int]:
    """The states after a step, and how many tours it makes whole."""
    words, is_shared = parts[0].shape[1], expected >= WORTH_SHARING
    threads, count = (engine.workers, max(_TABLES, engine.workers)) if is_shared else (1, 1)
    engine.require_memory(8 * _rows_for(expected) * words)
    tables = [HashTable(expected // count, words, step.salt) for _ in range(count)]
    senders = [Sender(step, count, words) for _ in range(threads)]
    waiting = deque(piece for part in parts for piece in np.array_split(part, threads))

    def deliver(thread: int) -> None:
        for number in range(thread, count, threads):
            for sender in senders:
                tables[number].add(sender.mail_for(number), engine)

    while waiting:
        engine.in_threads(lambda sender: sender.post(waiting), senders)
        engine.in_threads(deliver, range(threads))
    return engine.in_threads(HashTable.emptied, tables), sum(sender.tours for sender in senders)
