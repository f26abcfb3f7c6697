"""The limits that Linux's control groups put on this process, as in a container or a batch job.

Dask's and joblib's readers look at one group only, and a job's limit is often on a group above.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

PROCESS = Path("/proc/self")

# The files of a limit and of its use, and the prefix of the whole group's figures in memory.stat.
_MEMORY_FILES = [
    ("memory.max", "memory.current", ""),
    ("memory.high", "memory.current", ""),  # past it, the kernel all but halts the group
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),  # version 1
]


def memory_limits() -> Iterator[tuple[int, int]]:
    """Each limit and how much of it is used, in bytes."""
    for group in _groups("memory"):
        figures = dict(line.split() for line in _lines(group / "memory.stat"))
        for limit_file, use_file, prefix in _MEMORY_FILES:
            # Version 1 also tells of the groups above, which a container cannot see.
            limits = _numbers(group / limit_file)
            if limits and "hierarchical_memory_limit" in figures:
                limits.append(int(figures["hierarchical_memory_limit"]))
            if limits:
                # The kernel gives up cached files before it kills.
                cached = (figures.get(f"{prefix}{age}_file", 0) for age in ("active", "inactive"))
                yield min(limits), max(sum(_numbers(group / use_file)) - sum(map(int, cached)), 0)


def cpu_quotas() -> Iterator[float]:
    """In cores."""
    for group in _groups("cpu"):
        match _numbers(group / "cpu.max", group / "cpu.cfs_quota_us", group / "cpu.cfs_period_us"):
            case [quota, period]:
                yield quota / period


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's group, and of those above it."""
    own = {}
    for line in _lines(PROCESS / "cgroup"):
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            own["cgroup" if controllers else "cgroup2"] = PurePosixPath(path)
    for line in _lines(PROCESS / "mountinfo"):
        mount, _, system = line.partition(" - ")
        kind, *_, options = system.split(" ")
        if kind in own and (kind == "cgroup2" or controller in options.split(",")):
            root, folder = map(_unescaped, mount.split(" ")[3:5])
            if own[kind].is_relative_to(root):
                inner = own[kind].relative_to(root)
                yield from (Path(folder, group) for group in (inner, *inner.parents))


def _unescaped(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), path)


def _numbers(*files: Path) -> list[int]:
    """Without "max" and -1, which stand for no limit."""
    words = (word for file in files for line in _lines(file) for word in line.split())
    return [int(word) for word in words if word.isdigit()]


def _lines(file: Path) -> list[str]:
    with suppress(OSError):  # each version has its own files, and other systems have none
        return os.fsdecode(file.read_bytes()).splitlines()
    return []
