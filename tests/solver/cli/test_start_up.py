"""A command imports only what it uses."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

import tourwright
from tourwright.models import registry
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.planning import planner
from tourwright.solver.planning.choices import partners
from tourwright.solver.planning.choices.thresholds import RESERVE_START
from tourwright.solver.planning.planner import plan_to_begin, plan_to_solve
from tourwright.solver.planning.running import solved
from tourwright.solver.settings import Settings

KNIGHT = {"problem": "tour", "board": "8x8", "piece": "knight", "closed": True}
KING = {"problem": "tour", "board": "5x7", "piece": "king", "parity": "odd"}
PATH = {"problem": "path", "board": "8x8", "piece": "knight", "start": "a1", "end": "h8"}
UNUSED = (
    *("ortools", "numba", "networkx", "matplotlib", "sqlite3"),
    *("solver.cases", "solver.proofs", "solver.puzzles", "solver.storage", "solver.studies"),
    *("solver.cli.search_command", "solver.plugins.loading", "solver.views.pictures"),
    *("solver.formats.answers", "solver.formats.graphs.dot", "solver.formats.instances.drawing"),
    *("solver.planning.count", "models.king.odd", "models.king.even"),
    *("models.tours.constraints.unrolling", "models.tours.counting", "models.tours.searches"),
)


def imported_by(*arguments):
    """By the command or by its child."""
    command = [sys.executable, "-v", "-m", "tourwright", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=100, check=True)
    lines = done.stderr.splitlines()
    names = (line.split("'")[1] for line in lines if line.startswith("import '"))
    return {name.removeprefix("tourwright.") for name in names}


@pytest.mark.parametrize(
    ("instance", "used", "unused"),
    [
        (
            KNIGHT,
            "models.tours.formulas.cycles",
            ("scipy", "models.paths.layers", "models.king.formulas"),
        ),
        (PATH, "models.paths.breadth_first", ("models.tours.formulas.cycles", "pysat")),
    ],
)
def test_a_small_solve_imports_only_what_it_uses(tmp_path, instance, used, unused):
    (file := tmp_path / "instance.yaml").write_text(json.dumps(instance))
    names = imported_by("solve", file)
    assert used in names
    assert not [name for name in names if name.startswith((*UNUSED, *unused))]


def test_the_version_needs_no_command():
    names = imported_by("--version")
    assert "typer" in names
    assert not names & {"numpy", "solver.cli.options"}


def test_each_method_is_listed_under_its_name_and_its_kind():
    assert all(method.name == name for name, method in registry.BUILT_IN.items())
    assert {registry.BUILT_IN[name].answers for name in registry.FOR_TOURS} == {tourwright.Tour}
    assert not {registry.BUILT_IN[n].answers for n in registry.FOR_PATHS} & {tourwright.Tour, None}


def test_no_late_step_starts_before_the_scheduler_asks_for_it():
    for instance in (*tourwright.examples(), KNIGHT, KING, PATH):
        plan = plan_to_begin(tourwright.load(instance), Settings())
        assert plan.main in plan.steps
        assert all(s.start >= RESERVE_START for s in plan.whole.steps[len(plan.steps) :])


@pytest.mark.parametrize("instance", [KNIGHT, PATH, {**KING, "parity": "even", "board": "4x5"}])
@pytest.mark.parametrize("start", [3, RESERVE_START])
def test_late_steps_take_the_turns_that_they_have_in_the_whole_plan(monkeypatch, instance, start):
    for module in (planner, partners):
        monkeypatch.setattr(module, "RESERVE_START", start)
    monkeypatch.setattr(partners, "set_up_effort", lambda method, problem: 0)

    def outcome(planning):
        result = solved(planning(tourwright.load(instance), Settings()), Settings(), LocalEngine())
        turns = [(each["name"], each["effort"]) for each in result.stats["methods"]]
        return result.status, result.model, result.squares, turns

    assert outcome(plan_to_begin) == outcome(plan_to_solve)


def test_a_copy_of_a_method_is_built_in_unless_a_user_took_its_name():
    copy = replace(original := registry.BUILT_IN["cycles"])
    assert registry.is_one_of(copy, "order", "cycles") and not registry.is_one_of(copy, "order")
    tourwright.register(copy)
    assert registry.is_one_of(original, "cycles")
    assert not registry.is_one_of(registry.by_name()["cycles"], "cycles")
