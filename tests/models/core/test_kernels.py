"""Compiled code on disk: damaged, unwritable, out of date, and cut short by a time limit."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest
from helpers import COMMAND, ROOT, all_gone, king, knight, run, saved

KERNEL = """
from tourwright.models.core.compiling import compiled_once
from toy.step import step

@compiled_once
def kernel(number: int) -> int:
    return step(number)
"""
STEP = """
from tourwright.models.core.compiling import compiled
from toy.constants import STEP

@compiled
def step(number):
    return number + STEP
"""
CALL = "from toy.kernel import kernel as k; {}; print(k(1), sum(k.stats.cache_hits.values()))"


@pytest.fixture
def call(tmp_path):
    """A toy kernel's value in a new process, and whether its code came from the disk."""
    (toy := tmp_path / "toy").mkdir()
    for name, text in {"kernel": KERNEL, "step": STEP, "constants": "STEP = 1"}.items():
        (toy / f"{name}.py").write_text(text)

    def called(before="pass"):
        words = [sys.executable, "-B", "-c", CALL.format(before)]
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        value, hits = subprocess.check_output(words, cwd=tmp_path, env=environment).split()
        return int(value), bool(int(hits))

    return called


@pytest.mark.slow
def test_an_edit_in_a_file_that_a_kernel_uses_is_noticed(call, tmp_path):
    assert [call(), call()] == [(2, False), (2, True)]
    (tmp_path / "toy/step.py").write_text(STEP.replace("+", "-"))
    assert call() == (0, False)
    (tmp_path / "toy/constants.py").write_text("STEP = 5")
    assert [call(), call()] == [(-4, False), (-4, True)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "damaged",
    [lambda kept: b"", lambda kept: kept[:999], lambda kept: kept[:300] + bytes(99) + kept[399:]],
    ids=["empty", "cut short", "overwritten"],
)
def test_damaged_code_is_replaced(call, tmp_path, damaged):
    call()
    for file in (tmp_path / "cache").glob("*/*"):
        file.write_bytes(damaged(file.read_bytes()))
    assert [call(), call()] == [(2, False), (2, True)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_costs_only_time(call, tmp_path):
    assert call("import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (99, 99))") == (2, False)
    assert not list((tmp_path / "cache").glob("*/*"))


def compilers(cache):
    return [
        process
        for process in psutil.process_iter(["cmdline"])
        if "backends.compiler" in " ".join(process.info["cmdline"] or ())
        and process.environ().get("NUMBA_CACHE_DIR") == str(cache)
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "instance", "model"),
    [
        ("count", knight("6x8", closed=True), "frontier"),
        ("solve", king("6x6", parity="even", missing="fewest"), "backtrack"),
    ],
)
def test_a_compilation_outlasts_its_solve_and_then_ends(
    tmp_path, monkeypatch, command, instance, model
):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(cache := tmp_path / "cache"))
    words = [command, saved(tmp_path, instance), "--model", model, "--json"]
    process = subprocess.Popen([*COMMAND, *map(str, words)], stdout=subprocess.PIPE)
    while not (compiling := compilers(cache)):
        assert process.poll() is None
        time.sleep(0.05)
    for solver in psutil.Process(process.pid).children():
        solver.kill()  # as the time limit does, but at a known point
    assert json.loads(process.communicate()[0])["status"] not in ("optimal", "infeasible")
    assert any(all_gone(compiling) for _ in range(30))
    kept = {file: file.stat().st_mtime_ns for file in cache.glob("*/*.nbc")}
    assert run(*words).returncode == 0
    assert kept and kept == {file: file.stat().st_mtime_ns for file in cache.glob("*/*.nbc")}


@pytest.mark.slow
def test_kernels_are_called_with_the_types_that_they_state():
    """Otherwise they would be compiled again in the solve, where a time limit ends that."""
    code = """if True:
        from helpers import LocalEngine, king, knight, load, solve_here
        from tourwright.models.core.compiling import _kernels
        from tourwright.models.tours.searches.annealing.annealer import Annealer
        from tourwright.models.tours.searches.rim.rim import Search
        solve_here(king("7x7", parity="even", missing="fewest"), "backtrack")
        annealer = Annealer(load(knight("6x6", minimise="turns")), LocalEngine())
        next(annealer.cooled(solve_here(knight("6x6")).square_array, 1000))
        solve_here(knight("4x200", closed=True), "reductions:no-race")
        next(Search(load(knight("20x20", minimise="turns")), LocalEngine()).rounds())
        assert len(_kernels) == 4, list(_kernels)
        for kernels in _kernels.values():
            assert any(kernel.dispatcher.signatures for kernel in kernels), kernels
            for kernel in kernels:
                assert kernel.dispatcher.signatures in ([], [kernel.signature]), kernel
    """
    subprocess.run([sys.executable, "-c", code], cwd=ROOT / "tests", check=True)
