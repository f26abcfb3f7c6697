"""Cases, and the tree that says which of them are still open."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

Case: TypeAlias = tuple[int, ...]  # the literals that it assumes
Parts: TypeAlias = tuple[Case, ...]  # what is left of a case: each adds some literals to it

WHOLE: Case = ()
NOTHING_LEFT: Parts = ()
ALL_LEFT: Parts = (WHOLE,)


def covers_once(parts: Sequence[Case]) -> bool:
    """Whether they are the leaves of a tree in which each fork is a literal and its opposite."""
    if WHOLE in parts or not parts:
        return len(parts) == 1
    fork = parts[0][0]
    sides = [[part[1:] for part in parts if part[0] == literal] for literal in (fork, -fork)]
    return sum(map(len, sides)) == len(parts) and all(map(covers_once, sides))


class Tree:
    def __init__(self) -> None:
        self._left: dict[Case, Parts] = {}

    def learn(self, case: Case, left: Parts) -> None:
        """The first outcome of a case stands, so that nothing is ever split in two ways."""
        if left != NOTHING_LEFT and not covers_once(left):
            raise ValueError("the parts of a case do not cover it")
        if left != ALL_LEFT:
            self._left.setdefault(case, left)

    def open_cases(self) -> Iterator[tuple[Case, int]]:
        """Each with the number of splits above it."""
        return ((case, depth) for case, depth in self._walk() if case not in self._left)

    def forks(self) -> list[Case]:
        """Longest first. Each is refuted at once if both of its sides are."""
        forks = {
            case + part[:length]
            for case, _ in self._walk()
            for part in self._left.get(case, NOTHING_LEFT)
            for length in range(len(part))
        }
        return sorted(forks, key=lambda fork: (-len(fork), fork))

    def _walk(self) -> Iterator[tuple[Case, int]]:
        waiting = [(WHOLE, 0)]
        while waiting:
            case, depth = waiting.pop()
            yield case, depth
            parts = self._left.get(case, NOTHING_LEFT)
            waiting += [(case + part, depth + 1) for part in reversed(parts)]
