"""Memory and cores: a container's or a job's limits, and the share that a count takes."""

import json
import os
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
from helpers import knight, run, saved

import tourwright
from tourwright.models import registry
from tourwright.models.core.answer import Answer
from tourwright.solver.parallel import cgroups
from tourwright.solver.parallel.children import can_fork
from tourwright.solver.parallel.memory import free_bytes, total_bytes
from tourwright.solver.parallel.pools import cores

MB = 2**20
NO_LIMIT = 9223372036854771712  # as version 1 writes it
LINUX = pytest.mark.skipif(sys.platform != "linux", reason="these limits are Linux's")
V2 = "cgroup2 cgroup2 rw"


@pytest.fixture
def confine(tmp_path, monkeypatch):
    """Show this process, and its forks, the files of a made-up control group."""

    def write(groups, system, files, root="/"):
        folder = tmp_path / "c groups"
        mount = str(folder).replace(" ", r"\040")
        mounts = f"1 0 8:1 / / rw - ext4 /dev/a rw\n2 1 0:9 {root} {mount} rw shared:4 - {system}\n"
        (tmp_path / "cgroup").write_text(groups)
        (tmp_path / "mountinfo").write_text(mounts)
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(f"{text}\n")
        monkeypatch.setattr(cgroups, "PROCESS", tmp_path)

    return write


@LINUX
@pytest.mark.parametrize(
    ("groups", "system", "root", "files", "total", "free"),
    [
        ("0::/", V2, "/", {"memory.max": 90 * MB, "memory.current": 20 * MB}, 90, 70),
        ("0::/", V2, "/", {"memory.max": "max", "memory.high": 80 * MB}, 80, 80),
        (
            "0::/job/step/task",
            V2,
            "/",
            {
                "job/memory.max": 90 * MB,
                "job/memory.current": 85 * MB,
                "job/memory.stat": f"anon 1\nactive_file {2 * MB}\ninactive_file {3 * MB}",
                "job/step/memory.max": 50 * MB,
                "job/step/memory.current": 10 * MB,
                "job/step/task/memory.max": "max",
                "other/memory.max": MB,
            },
            50,
            10,
        ),
        (
            "5:cpu:/other\n4:memory:/job/step\n0::/",
            "cgroup cgroup rw,memory",
            "/",
            {
                "job/memory.limit_in_bytes": 90 * MB,
                "job/memory.usage_in_bytes": 40 * MB,
                "job/memory.stat": f"inactive_file 0\ntotal_inactive_file {10 * MB}",
                "job/step/memory.limit_in_bytes": NO_LIMIT,
                "other/memory.limit_in_bytes": MB,
            },
            90,
            60,
        ),
        (
            "4:memory:/pod/box",
            "cgroup cgroup rw,memory",
            "/pod/box",
            {
                "memory.limit_in_bytes": NO_LIMIT,
                "memory.stat": f"hierarchical_memory_limit {70 * MB}",
            },
            70,
            70,
        ),
    ],
    ids=["container", "high", "nested", "version 1", "version 1, limited from above"],
)
def test_the_memory_is_that_of_the_tightest_group(
    confine, groups, system, root, files, total, free
):
    confine(groups, system, files, root)
    assert (total_bytes(), free_bytes()) == (total * MB, free * MB)


@LINUX
@pytest.mark.parametrize(
    ("groups", "system", "files", "expected"),
    [
        ("0::/", V2, {}, 64),
        ("0::/", V2, {"cpu.max": "max 100000"}, 64),
        ("0::/", V2, {"cpu.max": "10000 100000"}, 1),
        ("0::/", V2, {"cpu.max": "9900000 100000"}, 64),
        ("0::/a/b", V2, {"a/cpu.max": "250000 100000", "a/b/cpu.max": "800000 100000"}, 3),
        (
            "3:cpuset:/\n2:cpu,cpuacct:/a/b",
            "cgroup cgroup rw,cpu,cpuacct",
            {
                "a/cpu.cfs_quota_us": 200000,
                "a/cpu.cfs_period_us": 50000,
                "a/b/cpu.cfs_quota_us": -1,
                "a/b/cpu.cfs_period_us": 100000,
            },
            4,
        ),
    ],
)
def test_the_cores_keep_to_affinity_and_quota(
    confine, monkeypatch, groups, system, files, expected
):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(64)))
    confine(groups, system, files)
    assert cores() == expected


@LINUX
@pytest.mark.parametrize("flag", ["-v", "-d", "-m"])
def test_the_memory_keeps_to_ulimit(flag):
    code = f"import {free_bytes.__module__} as m; print(m.total_bytes(), m.free_bytes())"
    words = ["bash", "-c", f'ulimit -S {flag} {2**20}; exec "$@"', "-", sys.executable, "-c", code]
    total, free = map(int, subprocess.check_output(words).split())
    assert 0 < free < total == 1024 * MB


@pytest.fixture
def greedy(monkeypatch):
    """A counter that takes 100 MB for each column without asking, and holds it for a while."""
    if not can_fork():
        pytest.skip("only a forked child sees the patch")

    def count(tour, task):
        yield Answer("unknown", count=1)
        held = np.ones(100 * MB * tour.board.sides[1], dtype=np.int8)
        time.sleep(0.6)
        yield Answer("unknown", count=len(held) // (100 * MB), is_exact=True)

    model = replace(registry.BUILT_IN["frontier"], name="greedy", count=count)
    monkeypatch.setitem(registry.BUILT_IN, "greedy", model)
    return {"model": "greedy", "undirected": True}


def test_a_count_takes_half_of_a_container_unless_it_is_given_more(confine, greedy):
    confine("0::/", V2, {"memory.max": 512 * MB})
    stopped = tourwright.count(knight("4x4"), **greedy)
    assert (stopped.facts["count"], stopped.facts["exact"]) == (1, False)
    assert "0.25 GB that it may use, which is half" in stopped.reason
    assert "--memory" in stopped.reason
    assert tourwright.count(knight("4x4"), memory=0.49, **greedy).facts["exact"]


def test_the_callers_memory_is_no_part_of_a_count_s(greedy):
    held = np.ones(400 * MB, dtype=np.int8)
    assert tourwright.count(knight("4x1"), memory=len(held) / 2**30, **greedy).facts["exact"]


@pytest.mark.slow
def test_the_counts_of_a_search_share_the_memory_and_a_large_one_runs_alone(greedy, tmp_path):
    log, count = tmp_path / "log", registry.BUILT_IN["greedy"].count

    def noting(tour, task):
        with log.open("a") as file:
            print(tour.board.sides[1], file=file)
        return count(tour, task)

    registry.BUILT_IN["greedy"] = replace(registry.BUILT_IN["greedy"], count=noting)
    asked = {"instance": knight("9x1"), "count": True, "jobs": 2, "memory": 0.6, **greedy}
    results = tourwright.search([9], [1, 4, 8], **asked).results
    assert [results[9, n].facts["exact"] for n in (1, 4, 8)] == [True, True, False]
    assert "0.60 GB that it may use; allow more with --memory" in results[9, 8].reason
    assert sorted(log.read_text().split()) == ["1", "4", "4", "8", "8"]


@pytest.mark.slow
def test_the_frontier_stops_before_it_passes_its_memory(tmp_path):
    done = run("count", saved(tmp_path, knight("8x8", closed=True)), "--memory", 0.6, "--json")
    result = json.loads(done.stdout)
    assert "at square" in result["reason"] and "--memory" in result["reason"]
    assert result["facts"]["count"] > 0 and result["stats"]["peak_megabytes"] < 0.6 * 1024


def test_a_listing_keeps_to_its_memory(tmp_path):
    done = run("count", saved(tmp_path, knight("30x30")), "--list", "--memory", 0.001)
    assert (done.returncode, "allow more with --memory" in done.stderr) == (3, True)


@pytest.mark.parametrize("memory", [0, -1, float("nan"), "8G"])
def test_the_memory_is_a_positive_number(memory):
    with pytest.raises(tourwright.InputError, match="number of gigabytes"):
        tourwright.count(knight("3x4"), memory=memory)


def test_only_a_search_that_counts_takes_memory():
    done = run("search", "--square", 3, "--memory", 1)
    assert (done.returncode, "--memory is for --count" in done.stderr) == (2, True)
