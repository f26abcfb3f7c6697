"""Constraints with each command, and against published values."""

import json
import random

import brute
import pytest
from helpers import batches, count_here, king, knight, methods_run, picked, solve_here
from pysat.formula import CNF
from pysat.solvers import Solver
from random_expressions import Writer, every_route, python_value, random_instance
from symmetry_classes import board_maps

import tourwright
from tourwright.solver.formats.instances.instance import from_text

ODD = "all(sum(before(t, s) for t in neighbours(s)) % 2 == 1 for s in squares if step[s] > 1)"
COIL = "all(joined(s, t) for s in squares for t in neighbours(s) if visited(s) and visited(t))"
LINES = "all(sum(step[s] for s in line) == {} for line in rows + columns)"


def coil(axes, **rules):
    board = {"problem": "tour", "board": [2] * axes, "piece": "wazir", "constraints": COIL}
    return board | {"closed": True, "missing": "fewest"} | rules


@pytest.mark.parametrize(
    ("axes", "longest"),
    [(2, 4), (3, 6), (4, 8), (5, 14), pytest.param(6, 26, marks=pytest.mark.slow)],
)
def test_the_longest_coils_are_those_of_oeis_a000937(axes, longest):
    result = solve_here(coil(axes))
    assert (result.status, len(result.squares)) == ("optimal", longest)


@pytest.mark.parametrize(("board", "missing"), [("4x4", 1), ("5x5", 0), ("5x5", 1), ("3x7", 2)])
def test_the_odd_rule_in_one_line_counts_as_the_built_in_one_does(board, missing):
    stated = king(board, missing=missing, constraints=ODD, parity=None)
    for kind in ({}, {"up_to_symmetry": True}):
        assert count_here(stated, **kind) == count_here(king(board, missing=missing), **kind)


@pytest.mark.slow
def test_no_semi_magic_tour_of_6x6_has_a_proof(tmp_path):
    instance = knight("6x6", constraints=LINES.format(111))
    assert tourwright.solve(instance, proof=tmp_path).status == "infeasible"
    assert "encoding constraints-1" in tourwright.check_proof(instance, tmp_path).message


@pytest.mark.slow
def test_a_guess_finds_a_semi_magic_tour_and_never_refutes():
    result = solve_here(knight("8x8", constraints=LINES.format(260)), "streamlining")
    step = {tuple(square): k for k, square in enumerate(result.squares, 1)}
    assert {sum(step[r, c] for c in range(8)) for r in range(8)} == {260}
    assert (
        solve_here(knight("4x4", constraints=LINES.format(34)), "streamlining").status == "unknown"
    )


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("step[c3] == 1", {"start": "c3"}),
        ("at[len(squares)] == c3", {"end": "c3"}),
        ("step[c3] >= length", {"end": "c3"}),
        ("at[7] == c3", {"clues": {7: "c3"}}),
        ("step[e4] == step[c3] + 1", {"required_moves": [{"from": "c3", "to": "e4"}]}),
        ("not joined(c3, e4)", {"forbidden_moves": [["c3", "e4"]]}),
        ("step[a1] < step[c3] < step[k9]", {"waypoints": ["a1", "c3", "k9"]}),
    ],
)
def test_what_a_built_in_rule_says_gets_that_rule_s_plan(text, rules):
    plans = (tourwright.list_models(knight("40x40", **r)) for r in ({"constraints": text}, rules))
    assert next(plans) == next(plans)


@pytest.mark.parametrize(
    ("rules", "status"),
    [
        ({"constraints": "joined(e5, f7) + joined(k20, m21) + move(x9, y11) == 2"}, "feasible"),
        ({"constraints": ["at[1] in [c9, d2]", "move(e5, f7) or move(f7, e5)"]}, "feasible"),
        ({"constraints": "joined(a1, b3) != joined(a1, c2)", "closed": True}, "infeasible"),
        ({"maximise": "sum(joined(e5, t) for t in neighbours(e5)[:3])"}, "optimal"),
    ],
)
def test_a_few_moves_of_a_large_board_need_no_formula_of_the_whole(rules, status):
    result = solve_here(knight("60x60", **rules))
    assert (result.status, result.model) == (status, "fixing")
    assert methods_run(result) <= {"counting", "fixing", "tiling"}


@pytest.mark.parametrize(
    "rules",
    [
        {"constraints": "step[e5] + step[k21] == 900"},
        {"constraints": "before(e5, f9) and before(x9, f9) and before(x9, a2)", "closed": True},
        {"constraints": "at[700] in [c9, d2]", "missing": 4, "waypoints": ["h8", "b2"]},
        {"constraints": ["step[c3] % 7 == 3", "joined(e5, f7) != joined(k20, m21)"]},
    ],
    ids=str,
)
def test_nor_do_the_steps_of_a_few_squares(rules):
    result = solve_here(knight("32x32", **rules))
    assert result.status == "feasible"
    assert methods_run(result) <= {"counting", "fixing", "tiling", "routing"}


def test_each_term_gets_the_cheapest_variables():
    for text, method in [
        ("sum(step[s] > 1 for s in rows[0]) < 6", "cycles"),
        ("step[a1] < step[b1] or step[c1] < step[d1]", "order"),
        ("at[9] in rows[0]", "steps"),
        ("step[a1] + step[b1] == 37", "binary"),
    ]:
        assert picked(knight("6x6", constraints=text)) == method, text


def test_a_conflict_names_its_constraints_by_their_text():
    clashes = [
        ["step[a1] < step[c3] - 4", "step[c3] <= 5"],
        ["step[a1] == 1", "step[a1] == 3"],  # an argument sees this one
        ["len(squares) == 24"],
    ]
    for clash in clashes:
        result = solve_here(knight("5x5", constraints=["step[e5] > 2", *clash]))
        assert result.facts["conflict"] == [f"constraint {text}" for text in clash]
        assert result.facts["conflict_is_minimal"] and clash[0] in result.reason


def test_a_closed_tour_depends_on_its_start_where_an_expression_looks_at_it():
    ring = {"problem": "tour", "board": "2x3", "piece": "wazir", "closed": True}
    counts = [count_here(ring | {"constraints": text}) for text in ("visited(a1)", "step[a1] > 0")]
    assert counts == [2, 12]


def test_a_search_reads_the_constraint_anew_on_each_board(tmp_path):
    """It is not the same on a board's transpose, so neither answers for the other."""
    instance = {
        "problem": "tour",
        "piece": "wazir",
        "constraints": "at[3] == (0, 2)",
        "start": [0, 0],
    }
    for _ in range(2):
        sides = {"rows": [1, 3], "columns": [1, 3], "store": tmp_path / "store"}
        results = tourwright.search(instance=instance, **sides).results
        found = {board: result.status for board, result in results.items()}
        assert found == {(1, 3): "feasible", (3, 1): "infeasible", (3, 3): "feasible"}


FAR_APART = "abs(step[a1] - step[d3]) > 3"


def test_two_workers_count_and_optimise_as_brute_force_does():
    plain = knight([3, 4], missing="0..1")
    kept = [route for route in every_route(plain) if python_value(FAR_APART, plain, route)]
    instance = plain | {"constraints": FAR_APART}
    assert tourwright.count(instance, workers=2).facts["count"] == len(kept)
    best = tourwright.solve(instance | {"minimise": "step[b2] * step[c2]"}, workers=2)
    least = min(python_value("step[b2] * step[c2]", plain, route) for route in kept)
    assert (best.status, best.facts["value"]) == ("optimal", least)


def test_a_store_answers_only_for_the_same_expressions_and_length(tmp_path):
    """The start of a tour need not meet the constraints that the whole does."""
    cases = [
        ({"constraints": "length == 12"}, "feasible"),
        ({"constraints": "length == 12", "missing": 1}, "infeasible"),
        ({"constraints": "length == 11"}, "infeasible"),
        ({"constraints": "length == 11", "missing": "any"}, "feasible"),
        ({}, "feasible"),
        ({"minimise": "step[a1]"}, "optimal"),
        ({"minimise": "-step[a1]"}, "optimal"),
    ]
    for is_stored in (False, True):
        for rules, status in cases:
            result = tourwright.solve(knight("3x4", **rules), store=tmp_path / "store")
            assert (result.status, "recalled" in result.stats) == (status, is_stored), rules


def test_sat_and_cp_sat_are_compared_on_one_constraint():
    comparison = tourwright.compare(knight("3x4", constraints=FAR_APART), ["binary", "circuit"])
    assert [run.result.status for run in comparison.runs] == ["feasible", "feasible"]


def test_a_proof_is_rejected_once_a_constraint_is_changed(tmp_path):
    instance = knight("3x4", constraints="step[a1] + step[b2] == 3")
    assert tourwright.solve(instance, proof=tmp_path).status == "infeasible"
    assert "constraints-1" in tourwright.check_proof(instance, tmp_path).message
    changed = knight("3x4", constraints="step[a1] + step[b2] != 3")
    assert "another instance" in tourwright.check_proof(changed, tmp_path).message
    manifest = tmp_path / "manifest.json"
    manifest.write_text(manifest.read_text().replace("== 3", "!= 3"))
    assert "not the formula of this instance" in tourwright.check_proof(changed, tmp_path).message


def test_a_puzzle_keeps_the_constraints_and_has_one_tour():
    puzzle = tourwright.generate(knight("5x5", constraints="step[a1] + step[e5] == 26"), seed=1)
    again = from_text(str(puzzle))
    assert again.constraints == puzzle.solution.problem.constraints
    assert tourwright.count(again).facts["count"] == 1


def test_an_exported_formula_is_solved_elsewhere_and_decoded(tmp_path):
    instance = knight("5x5", constraints="step[a1] * step[e5] == 25")
    tourwright.export(instance, tmp_path / "a.cnf")
    solver = Solver(bootstrap_with=CNF(from_file=str(tmp_path / "a.cnf")))
    assert solver.solve()
    (tmp_path / "out.txt").write_text(f"v {' '.join(map(str, solver.get_model()))} 0\n")
    route = tourwright.decode(instance, tmp_path / "out.txt").squares
    assert sorted(map(tuple, [route[0], route[-1]])) == [(0, 4), (4, 0)]


def test_a_result_with_a_false_value_is_rejected():
    instance = knight("3x4", maximise="step[a1] - step[b2]")
    answer = json.loads(tourwright.solve(instance).to_json())
    assert tourwright.check(instance, answer)
    answer["facts"]["value"] += 1
    assert tourwright.check(instance, answer).rule == "value"


@pytest.mark.parametrize("batch", batches(1, 30))
def test_proofs_and_conflicts_of_random_expressions(batch, tmp_path):
    for seed in range(3 * batch, 3 * batch + 3):
        chance = random.Random(f"proof {seed}")
        plain = random_instance(chance)
        routes, texts = every_route(plain), []
        while any(all(python_value(text, plain, route) for text in texts) for route in routes):
            texts.append(Writer(chance, plain).truth(2))
        instance = plain | {"constraints": texts}
        result = tourwright.solve(instance, proof=tmp_path / str(seed))
        assert result.status == "infeasible", instance
        assert tourwright.check_proof(instance, tmp_path / str(seed)), instance
        named = [text for text in texts if f"constraint {text}" in result.facts["conflict"]]
        assert not any(all(python_value(t, plain, r) for t in named) for r in routes), instance


@pytest.mark.parametrize("batch", batches(1, 20))
def test_breaking_symmetry_loses_no_tour_of_a_symmetric_constraint(batch):
    for seed in range(4 * batch, 4 * batch + 4):
        chance = random.Random(f"symmetry {seed}")
        plain = {"problem": "tour", "piece": "wazir", "board": chance.choice([[2, 2, 2], [3, 3]])}
        plain |= {"missing": chance.randint(1, 3), "closed": chance.random() < 0.4}
        atoms = ["joined(s, t)", "move(s, t)", "before(s, t)", "visited(t)", "step[s] * step[t]"]
        a, b = chance.sample([*atoms, "abs(step[s] - step[t])", "max(step[t], 3) % 3"], 2)
        total = f"sum({a} * ({b}) for s in squares for t in neighbours(s))"
        values = {route: python_value(total, plain, route) for route in brute.tours(plain)}
        if not values:
            continue
        wanted = chance.choice(sorted(set(values.values())))
        kept = {route for route, value in values.items() if value == wanted}
        instance = plain | {"constraints": f"{total} == {wanted}"}
        assert solve_here(instance).status == "feasible", instance
        if plain["closed"]:
            continue
        assert count_here(instance) == len(kept), instance
        maps = list(board_maps(plain))
        forwards = {min(tuple(map(image.get, route)) for image in maps) for route in kept}
        either = {min(tuple(map(m.get, r[::d])) for m in maps for d in (1, -1)) for r in kept}
        assert count_here(instance, up_to_symmetry=True) in (len(forwards), len(either)), instance


@pytest.mark.parametrize(
    "text",
    [
        "at[1][0] == at[9][0]",
        "abs(at[1][0] - at[9][0]) + abs(at[1][1] - at[9][1]) == 2",
        "step[a1] * step[c3] * step[a3] * step[c1] > 200",
    ],
)
def test_a_symmetry_is_seen_through_coordinates_and_products(text):
    plain = {"problem": "tour", "piece": "wazir", "board": [3, 3]}
    kept = {route for route in brute.tours(plain) if python_value(text, plain, route)}
    maps = [
        {route: tuple(map(image.get, route[::way])) for route in kept}
        for image in board_maps(plain)
        for way in (1, -1)
    ]
    classes = {min(m[route] for m in maps if set(m.values()) == kept) for route in kept}
    assert count_here(plain | {"constraints": text}, up_to_symmetry=True) == len(classes)
