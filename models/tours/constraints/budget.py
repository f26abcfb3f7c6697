"""The limits on unrolling, which keep a short text from taking hours or gigabytes."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tourwright.models.problem import limits
from tourwright.models.tours.constraints.terms import Term

Value = TypeVar("Value")

_FIRST_LOOK = 10_000  # the work done before it; then that doubles
_MOST_ON_TRIALS = 400_000
_LITTLE_WORK, _TIMES_OVER = 1_000, 3  # a trial ends once it is past both
_STAKES = (0.8, 0.1, 0.01)  # a small one wins where a test lets few rounds through
_GIVEN_UP, _ODDS = 0.01, 10_000  # of a capital that begins as 1


class PastLimit(Exception):
    """Its argument is the limit."""


class _OutOfTrials(Exception):
    pass


@dataclass(eq=False)
class _Loop:
    trial: Callable[[], None]
    rounds: int
    margin: int
    spent_before: int
    begun: int = 0


@dataclass
class _Account:
    """Of the unrolling itself, or of a trial, whose work counts for every round like it."""

    most: int
    next_look: int
    work: int = 0
    spent: int = 0
    weight: int = 1
    loops: list[_Loop] = field(default_factory=list)


class Budget:
    """It counts the values and terms that are made or looked at.

    To spend it all takes many seconds. So now and then it looks at the loops that are running. If
    one seems on course to pass the limit, trials of random rounds tell whether it really is.
    """

    def __init__(self) -> None:
        self._account = self._real = _Account(limits.UNROLLING.most, _FIRST_LOOK)
        self._chance, self._left_for_trials = random.Random(0), _MOST_ON_TRIALS

    def spend(self, amount: int) -> None:
        account = self._account
        account.work += amount
        account.spent += amount * account.weight
        if account.spent > account.most and account.work > _LITTLE_WORK:
            raise PastLimit(limits.UNROLLING)
        if account is not self._real:
            self._left_for_trials -= amount
            if self._left_for_trials < 0:
                raise _OutOfTrials
        if account.work > account.next_look:
            account.next_look = 2 * account.work
            if any(map(self._cannot_fit, account.loops)):
                raise PastLimit(limits.UNROLLING)

    def watched(
        self, items: Sequence[Any], trial: Callable[[], None], margin: int
    ) -> Iterator[Any]:
        """The items of a loop. `trial` does the work of one round, through `sampled`.

        The loop is stopped early only if all its rounds would cost `margin` times what is left.
        """
        loops, loop = self._account.loops, _Loop(trial, len(items), margin, self._account.spent)
        loops.append(loop)
        try:
            for item in items:
                loop.begun += 1
                yield item
        finally:
            loops.remove(loop)

    @contextmanager
    def sampled(self, items: Sequence[Any]) -> Iterator[Any]:
        """In a trial: a random item, whose cost counts for them all (Knuth's estimate)."""
        account, weight = self._account, self._account.weight
        account.weight *= len(items)
        try:
            yield self._chance.choice(items)
        finally:
            account.weight = weight

    def _cannot_fit(self, loop: _Loop) -> bool:
        """A sequential test: bet, trial after trial, on an estimate above what the loop may spend.

        If the loop fits, the bets are fair at best. So however uneven its rounds are, the chance
        that the capital ever comes to `_ODDS` is at most 1 in `_ODDS` (Ville's inequality).
        """
        account = self._account
        allowed = loop.margin * (account.most - loop.spent_before)
        on_course_for = (account.spent - loop.spent_before) * loop.rounds // loop.begun
        if on_course_for <= allowed and loop.begun > 1:  # a first round has yet to show its cost
            return False
        capital = dict.fromkeys(_STAKES, 1 / len(_STAKES))
        kept_for_others = max(self._left_for_trials // 4, 0)
        while _GIVEN_UP < sum(capital.values()) < _ODDS and self._left_for_trials > kept_for_others:
            ratio = min(self._estimate(loop, _TIMES_OVER * allowed), _ODDS * allowed) / allowed
            capital = {stake: own * (1 - stake + stake * ratio) for stake, own in capital.items()}
        return sum(capital.values()) >= _ODDS

    def _estimate(self, loop: _Loop, most: int) -> int:
        """Of the whole loop's cost, by one trial, which need not go on past `most`."""
        outer = self._account
        self._account = _Account(most, _LITTLE_WORK, weight=outer.weight)
        self._left_for_trials -= 1
        try:
            loop.trial()
            return self._account.spent
        except PastLimit:
            return max(self._account.spent, most)
        except _OutOfTrials:
            return 0
        finally:
            self._account = outer


def within_limits(value: Value) -> Value:
    if isinstance(value, int) and abs(value) > limits.NUMBER.most:
        raise PastLimit(limits.NUMBER)
    if isinstance(value, Term):
        if max(map(abs, value.bounds)) > limits.NUMBER.most:
            raise PastLimit(limits.NUMBER)
        if value.depth > limits.EXPRESSION_DEPTH.most // 2:  # encoding takes more calls a level
            raise PastLimit(limits.EXPRESSION_DEPTH)
        if value.size > limits.UNROLLING.most:
            raise PastLimit(limits.UNROLLING)
    return value
