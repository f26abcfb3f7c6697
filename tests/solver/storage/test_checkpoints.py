"""The frontier and the compiled search go on from wherever they were stopped."""

import itertools
import random

import numpy as np
import pytest
from helpers import king, knight

import tourwright
from tourwright.models.tours.counting.frontier import count_by_frontier
from tourwright.models.tours.searches.backtrack import branches
from tourwright.models.tours.searches.backtrack.compiled import CompiledSearch
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.formats.results.counting import Counting
from tourwright.solver.planning.count_plans import plan_to_count
from tourwright.solver.planning.supervisor import open_engine
from tourwright.solver.settings import Settings
from tourwright.solver.storage import checkpoints


class Killed(Exception):
    pass


@pytest.fixture(autouse=True)
def every_save_is_due(monkeypatch):
    monkeypatch.setattr(checkpoints, "SECONDS_APART", 0)
    monkeypatch.setattr(checkpoints, "WORK_TO_SAVING", 0)


@pytest.fixture
def engine_that_dies(tmp_path, monkeypatch):
    """After so many saves. Each one goes to the disk."""
    save = checkpoints.CheckpointFile.save

    def made(saves, workers=1):
        done = itertools.count(1)

        def saving(file, arrays):
            save(file, arrays)
            if next(done) == saves:
                raise Killed

        monkeypatch.setattr(checkpoints.CheckpointFile, "save", saving)
        engine = LocalEngine(workers=workers)
        engine.checkpoint = checkpoints.Checkpoints(tmp_path / "s.db").open
        return engine

    return made


def test_a_count_is_killed_again_and_again(engine_that_dies, monkeypatch):
    tour = tourwright.load(knight("5x5", missing=3))
    expected = list(count_by_frontier(tour, None, LocalEngine()))[-1]
    for _ in range(8):
        with pytest.raises(Killed):
            list(count_by_frontier(tour, None, engine_that_dies(3)))
    assert list(count_by_frontier(tour, None, engine_that_dies(2)))[-1] == expected


@pytest.mark.parametrize("rules", [{"closed": True}, pytest.param({}, marks=pytest.mark.slow)])
def test_a_search_is_killed_again_and_again(engine_that_dies, monkeypatch, rules):
    monkeypatch.setattr(branches, "POSITIONS_IN_A_SLICE", 300)
    monkeypatch.setattr(branches, "FIRST_ROWS", 1024)
    tour = tourwright.load(king("5x6", parity="even", missing="fewest", **rules))

    def longest(engine):
        found = CompiledSearch(tour, engine, True).ever_longer()
        return max((squares for squares in found if squares is not None), key=len)

    expected, chance, kills = len(longest(LocalEngine())), random.Random(0), 0
    for _ in range(200):
        try:
            squares = longest(engine_that_dies(chance.randint(1, 9), chance.randint(1, 3)))
            break
        except Killed:
            kills += 1
    assert (len(squares), kills > 3) == (expected, True)
    assert tourwright.check(tour, {"squares": squares})


def test_a_search_for_longer_tours_does_not_stand_for_one_for_any(engine_that_dies, monkeypatch):
    monkeypatch.setattr(branches, "POSITIONS_IN_A_SLICE", 10)
    tour = tourwright.load(king("4x4", parity="even", missing="fewest"))
    for wanted in (15, 1):
        search = CompiledSearch(tour, engine_that_dies(None), True)
        search.wanted = wanted
        found = [squares for squares in search.ever_longer() if squares is not None]
        assert bool(found) == (wanted == 1)


def test_a_damaged_checkpoint_costs_only_time(engine_that_dies, monkeypatch, tmp_path):
    tour = tourwright.load(knight("5x5"))
    with pytest.raises(Killed):
        list(count_by_frontier(tour, None, engine_that_dies(12)))
    (path,) = tmp_path.glob("*.npz")
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)
    assert list(count_by_frontier(tour, None, engine_that_dies(None)))[-1] == 864


def test_no_wrong_byte_changes_what_is_loaded(tmp_path):
    file = checkpoints.CheckpointFile(tmp_path / "c.npz")
    arrays = {"total": np.array("0x1"), "none": np.zeros((0, 2)), "part": np.arange(1500)}
    file.save(lambda: arrays)
    np.testing.assert_equal(file.load(), arrays)
    whole = file.path.read_bytes()
    for at in range(len(whole) - 300, len(whole)):  # the archive's list of its arrays
        file.path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :])
        if (loaded := file.load()) is not None:
            np.testing.assert_equal(loaded, arrays)


def test_a_checkpoint_knows_its_whole_range_of_missing_squares(tmp_path):
    tour, kept = tourwright.load(king("4x4")), checkpoints.Checkpoints(tmp_path / "s.db")
    assert len({kept.open(tour.missing_within(range(n)), "a").path for n in (1, 2, 3)}) == 3


def test_a_count_with_a_limit_leaves_the_checkpoint_of_the_whole_count(tmp_path):
    tour, settings = tourwright.load(knight("5x5")), Settings(store=tmp_path / "s.db")
    path = checkpoints.Checkpoints(tmp_path / "s.db").open(tour, "frontier").path
    path.touch()
    for limit in (5, None):
        plan = plan_to_count(tour, settings, Counting("directed", limit), lists=False)
        with open_engine(plan, settings) as engine:
            engine.checkpoint(tour, "frontier")
        assert path.exists() == bool(limit)
