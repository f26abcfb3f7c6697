"""What every rule must have, and what happens to a rule that says nothing."""

import json
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import pairwise

import brute
import pytest
from helpers import ROOT, count_here, king, knight, models_for, solve_here

import tourwright
from tourwright import InputError, InternalError, Tour, load
from tourwright.models import registry
from tourwright.models.king.odd.strip_ends import ends_of_a_strip
from tourwright.models.problem.rule import RULES, Rule
from tourwright.models.problem.rules.ends import ENDS
from tourwright.models.tours.formulas.rule_clauses import CLAUSES
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.checker.faults import Fault
from tourwright.solver.checker.walk import CHECKS
from tourwright.solver.formats.instances.mapping import as_mapping
from tourwright.solver.proofs.drat import refute
from tourwright.solver.proofs.encodings import PROOF_ENCODINGS, whole_board
from tourwright.solver.storage.inference import inferred

SAMPLE = [brute.random_tour(random.Random(seed)) for seed in range(400)]


@pytest.mark.parametrize("key", RULES)
def test_a_rule_has_a_check_clauses_a_statement_and_random_instances(key):
    assert RULES[key] in CHECKS
    if key == "constraints":  # they are unrolled, and have tests/models/tours/constraints/
        return
    assert RULES[key] in CLAUSES or RULES[key] in ENDS
    if key not in brute.AIMS:  # they have test_best_tours.py
        assert key in brute.STATEMENTS
        assert sum(key in instance for instance in SAMPLE) >= 3


def test_rules_are_written_as_they_are_read():
    for tour in map(load, SAMPLE):
        assert load(json.loads(json.dumps(as_mapping(tour)))) == tour


def test_what_a_rule_says_of_prefixes_and_reversal_is_true():
    said = Counter()
    for instance in SAMPLE:
        near = brute.neighbours(instance)
        for rule in load(instance).stated if len(near) <= 9 else ():
            if rule.key in ("rapidly_filling", "closed"):
                continue
            alone = {k: v for k, v in instance.items() if k == rule.key or k not in RULES}
            for route in brute.tours(alone)[:20]:
                if rule.holds_for_prefixes and len(route) > 1:
                    said["prefix"] += 1
                    assert brute.obeys(alone, near, route[:-1]), instance
                if reverse := rule.reversal():
                    said["reversal"] += 1
                    assert brute.obeys(alone | {rule.key: reverse.written()}, near, route[::-1])
    assert min(said["prefix"], said["reversal"]) > 100


class Unknown(Rule):
    """The second square is the given one. It says nothing else about itself."""

    @classmethod
    def read(cls, entry):
        return entry.square()

    def holds(self, route):
        return len(route) > 1 and tuple(route[1]) == self.value


Unknown.key = "second"  # set afterwards, so that it is not registered


@pytest.fixture
def checked_unknown(monkeypatch):
    def check(rule, walk):
        if not rule.holds(walk.squares.tolist()):
            yield Fault(None, rule.key, "the second square is wrong")

    monkeypatch.setitem(CHECKS, Unknown, check)


def with_unknown(instance, square):
    tour = load(instance)
    return replace(tour, stated=(*tour.stated, Unknown(square)))


def test_a_rule_without_a_check_is_an_internal_error():
    with pytest.raises(InternalError, match="no check"):
        tourwright.solve(with_unknown(king("8x8"), (0, 1)))
    with pytest.raises(InternalError, match="no check"):
        tourwright.check(with_unknown(king("1x2"), (0, 1)), {"squares": [[0, 0], [0, 1]]})


@pytest.mark.parametrize(
    "instance", [king("3x4", missing=1), king("21x21"), knight("40x40")], ids=str
)
def test_nothing_takes_a_rule_without_clauses(checked_unknown, instance, tmp_path):
    tour = with_unknown(instance, (1, 1))
    taking = [name for name, method in registry.BUILT_IN.items() if not method.declines(tour)]
    assert taking == ["counting"]  # a further rule only takes tours away
    for work in (
        tourwright.solve,
        tourwright.count,
        partial(tourwright.export, output=tmp_path / "f"),
    ):
        with pytest.raises(InputError, match="'second'"):
            work(tour)
    with pytest.raises(InputError, match="'second'"):
        PROOF_ENCODINGS["order-1"](tour)
    assert ends_of_a_strip(with_unknown(king("3x20"), (1, 1))) is None
    assert inferred(tour, [solve_here(king("3x4", missing=1))]) is None


@pytest.mark.parametrize("most", [20, pytest.param(60, marks=pytest.mark.slow)])
def test_nothing_answers_wrongly_for_a_rule_with_clauses_alone(most, checked_unknown, monkeypatch):
    def clauses(formula, rule, clock):
        formula.add(clock.visits(rule.value, 2))

    monkeypatch.setitem(CLAUSES, Unknown, clauses)
    having = 0
    for seed, instance in enumerate(SAMPLE[:most]):
        if instance.get("missing") == "fewest":
            instance = instance | {"missing": 1}
        square = random.Random(seed).choice(list(brute.moves(instance)))
        tour = with_unknown(instance, square)
        tours = list(filter(Unknown(square).holds, brute.tours(instance)))
        assert models_for(tour) == ["order", "steps", "binary", "circuit"]
        for model in (None, *models_for(tour)):
            assert solve_here(tour, model).status == ("feasible" if tours else "infeasible")
        assert (refute(whole_board(tour), LocalEngine()) is None) == bool(tours)
        if 0 < len(tours) < 300:
            having += 1
            assert count_here(tour) == len(tours)
    assert having > most // 12
    with pytest.raises(InputError, match="does not say which symmetries"):
        count_here(with_unknown(knight("3x4"), (1, 1)), up_to_symmetry=True)


def test_a_model_that_declares_nothing_gets_the_first_releases_rules():
    own = tourwright.Model("own", "", lambda problem: None, lambda *_: None)
    assert own.declines(load(king("3x4", start="a1", uncrossed=True))) is None
    wall = {"forbidden_moves": [["a1", "a2"]]}
    path = {"problem": "path", "board": "3x3", "piece": "rook", "start": "a1", "end": "c3"}
    assert all("forbidden_moves" in own.declines(load(x | wall)) for x in (king("3x4"), path))


@pytest.mark.parametrize(
    "rules",
    [
        {"rapidly_filling": True},
        {"parity": "Odd"},
        {"start": (3, 0)},
        {"end": "a1"},
        {"clues": ((0, (0, 0)),)},
        {"symmetry": "quarter-turn"},
        {"required_moves": [[(0, 0), (2, 2)]]},
        {"required_moves": [[(0, 0), (0, 1), (0, 2)]]},
        {"closed": "no"},
        {"missing": 1},
    ],
    ids=str,
)
def test_a_tour_that_means_nothing_cannot_be_built(rules):
    plain = load(knight("3x4", piece="king"))
    with pytest.raises(InputError, match=next(iter(rules))):
        Tour(plain.board, plain.piece, **rules)


def test_the_manuals_new_rule_needs_three_files_and_nothing_else(tmp_path):
    package = tmp_path / "tourwright"
    shutil.copytree(
        ROOT / "src/tourwright",
        package,
        ignore=shutil.ignore_patterns("models", "solver"),
    )
    for folder in ("models", "solver", "instances"):
        shutil.copytree(ROOT / folder, package / folder)
    page = (ROOT / "docs/how-it-works/extending.md").read_text()
    files = re.findall(r"(?ms)^```py\n# (\S+)\n(.*?)^```", page)
    for name, code in files:
        (package / name).write_text(code)
    instance = knight("3x4", piece="wazir", missing=2, one_of_moves=[["a1", "a2"], ["d1", "d2"]])
    made = {frozenset([(2, 0), (1, 0)]), frozenset([(2, 3), (1, 3)])}
    tours = [
        t
        for t in brute.tours(instance | {"board": [3, 4]})
        if len(made & set(map(frozenset, pairwise(t)))) == 1
    ]
    command = [sys.executable, "-m", "tourwright", "count", "-", "--json"]
    done = subprocess.run(
        command, input=json.dumps(instance), cwd=tmp_path, capture_output=True, text=True
    )
    assert (len(files), done.stderr) == (3, "")
    assert json.loads(done.stdout)["facts"]["count"] == len(tours) > 0
