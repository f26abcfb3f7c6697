"""How much memory there is, how much is held, and how much a count may take.

psutil is imported late, as it slows a small command.
"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real

from tourwright.models.problem.errors import InputError
from tourwright.solver.parallel import cgroups

_GIGABYTE = 2**30


def in_gigabytes(size: float) -> str:
    return f"{size / _GIGABYTE:.{1 if size >= _GIGABYTE else 2}f} GB"


def _limits() -> Iterator[tuple[int, int]]:
    """The machine's, the container's or job's, and `ulimit`'s, each with how much is used."""
    import psutil

    machine = psutil.virtual_memory()
    yield machine.total, machine.total - machine.available
    yield from cgroups.memory_limits()
    if sys.platform == "linux":
        process = psutil.Process()
        held = process.memory_info()
        uses = {
            psutil.RLIMIT_AS: held.vms,
            psutil.RLIMIT_DATA: held.data,
            psutil.RLIMIT_RSS: held.rss,
        }
        for kind, used in uses.items():
            if (limit := process.rlimit(kind)[0]) != psutil.RLIM_INFINITY:
                yield limit, used


def total_bytes() -> int:
    return min(limit for limit, _ in _limits())


def free_bytes() -> int:
    return max(min(limit - used for limit, used in _limits()), 0)


def own_bytes() -> int:
    import psutil

    return int(psutil.Process().memory_info().rss)


def held_by(pid: int) -> int:
    """The bytes that this child holds, with its own children."""
    import psutil

    parent, held = psutil.Process(), 0
    with suppress(psutil.Error):  # any of them may end meanwhile
        child = psutil.Process(pid)
        for member in (child, *child.children(recursive=True)):
            held += member.memory_info().rss
            if sys.platform == "linux" and member.cmdline() == parent.cmdline():
                inherited = parent.memory_info()  # a fork shares it, and so takes none
                held -= inherited.rss - inherited.shared
    return held


@dataclass(frozen=True)
class Allowance:
    """The memory for counting: so many gigabytes, or half of what there is where the count runs."""

    gigabytes: float | None = None
    shared_by: int = 1  # counts that run at once

    def __post_init__(self) -> None:
        given = self.gigabytes
        if given is not None and not (isinstance(given, Real) and given > 0):
            raise InputError(f"the memory is a number of gigabytes above 0; found {given!r}")

    @property
    def most_bytes(self) -> float:
        whole = total_bytes() / 2 if self.gigabytes is None else self.gigabytes * _GIGABYTE
        return whole / self.shared_by

    def refusal(self) -> str:
        text = f"it needs more than the {in_gigabytes(self.most_bytes)} that it may use"
        if self.gigabytes is None and self.shared_by == 1:
            text += ", which is half of the memory"
        return f"{text}; allow more with --memory GB"


if sys.platform == "linux":

    def peak_bytes() -> int:
        """Not from `getrusage`, whose figure a new interpreter inherits from its parent."""
        with open("/proc/self/status", "rb") as status:
            return 1024 * int(status.read().partition(b"VmHWM:")[2].split()[0])

elif sys.platform == "win32":
    import psutil

    def peak_bytes() -> int:
        return int(psutil.Process().memory_info().peak_wset)

else:
    import resource

    def peak_bytes() -> int:
        unit = 1 if sys.platform == "darwin" else 1024
        return unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
