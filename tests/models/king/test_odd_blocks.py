import json
import random
import shutil
from dataclasses import replace
from itertools import combinations, pairwise, product

import pytest
from helpers import KNOWN, LONGEST, king, picked, run, solve_here

import tourwright
from tourwright.models import registry
from tourwright.models.core.encoding import SatEncoding
from tourwright.models.king import stored
from tourwright.models.king.block import Block
from tourwright.models.king.block_search import find_block
from tourwright.models.king.odd.strip_ends import strip_ends
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.mathematics.open_theorem import OpenTheorem, general_rule, meets_the_lemmas

BLOCKS = stored.read(stored.BLOCKS_FILE)


def fewest(m, n):
    result = solve_here(king([m, n], missing="fewest"), "blocks")
    assert result.status == "optimal"
    return m * n - len(result.squares)


@pytest.mark.slow
def test_the_theorem():
    done = run("theorem", "--json")
    steps = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, all(step["holds"] for step in steps)) == (0, True)
    assert any(step["statement"].startswith("7x8 misses 1, not 0") for step in steps)


def test_the_theorem_fails_without_a_band(tmp_path):
    shutil.copy(stored.FOLDER / stored.SMALL_BOARDS_FILE, tmp_path)
    others = (block for block in BLOCKS if not block.shape.entries)
    (tmp_path / stored.BLOCKS_FILE).write_text(stored.as_text(others))
    assert not OpenTheorem(tmp_path).wide_boards_are_covered().holds


def test_the_theorem_fails_on_a_damaged_block_or_a_gap(tmp_path):
    shutil.copy(stored.FOLDER / stored.SMALL_BOARDS_FILE, tmp_path)
    (tmp_path / stored.BLOCKS_FILE).write_text(
        stored.as_text(b for b in BLOCKS if b.shape.rows != 9)
    )
    assert not OpenTheorem(tmp_path).wide_boards_are_covered().holds
    block = next(block for block in BLOCKS if block.shape.rows == 7)
    assert meets_the_lemmas(block)
    assert not meets_the_lemmas(Block(block.shape, block.squares[::-1]))
    assert not meets_the_lemmas(
        Block(replace(block.shape, slab=replace(block.shape.slab, cut=11)), block.squares)
    )


@pytest.mark.slow
def test_known_values():
    for instance, size, length, _ in LONGEST:
        if instance == king(instance["board"]):
            assert fewest(*map(int, instance["board"].split("x"))) == size - length
    for board, missing in KNOWN["fewest_missing_in_an_odd_king_tour"]["values"].items():
        assert fewest(*map(int, board.split("x"))) == missing


def test_a_sample_of_boards_follows_the_rule():
    chance = random.Random(0)
    for m, n in [
        *product(range(1, 30), (19, 20)),
        *(chance.sample(range(19, 300), 2) for _ in range(10)),
    ]:
        assert fewest(*chance.sample((m, n), 2)) == general_rule(min(m, n), max(m, n))


@pytest.mark.slow
def test_every_board_to_100x100():
    for m, n in product(range(1, 101), repeat=2):
        assert fewest(m, n) == general_rule(min(m, n), max(m, n)) or max(m, n) <= 12


def test_the_planner_uses_blocks_where_it_may():
    result = tourwright.solve(king("1001x1000", missing=7))
    assert (result.model, result.backend, len(result.square_array)) == ("blocks", None, 1_000_993)
    assert "stored blocks" in str(result)
    assert solve_here(king("4x101")).status == "infeasible"
    assert picked(king("5x31"), from_scratch=True) == "bands"
    assert picked(king("11x11", start="a1")) == "peeling"
    assert picked(king("5x31", start="a1")) == "order"


@pytest.mark.parametrize(
    "instance", [king("5x31"), king("13x13"), king("12x12", missing=3)], ids=str
)
def test_guessed_blocks_are_solved_on_the_spot(instance):
    result = solve_here(instance, "bands")
    assert (result.status, result.model) == ("feasible", "bands")
    assert "stored_blocks" not in result.facts


def test_a_failed_guess_refutes_nothing():
    assert solve_here(king("5x13"), "order").status == "feasible"
    assert solve_here(king("4x27"), from_scratch=True).status == "infeasible"


@pytest.mark.parametrize(
    "shape", [s for s in stored.SHAPES if s.rows <= 5 or s.entries], ids=stored.heading
)
def test_the_search_finds_blocks_again(shape):
    found = find_block(shape, registry.variant("order").options, LocalEngine(1))(None)
    assert meets_the_lemmas(Block(shape, found.squares))


@pytest.mark.parametrize(
    ("m", "n"), [(3, 12), (3, 20), (4, 12), (4, 13), (4, 19), (4, 20), (5, 13)]
)
def test_a_real_tour_cut_down_to_its_ends_satisfies_the_relaxation(m, n):
    squares = solve_here(king([m, n], missing="fewest"), "blocks").squares
    formula = strip_ends(m, 5, m * n - len(squares))
    variables = {name: variable for variable, name in formula.names()}
    kept = [
        f"[{r},{c if c < 6 else c - n + 13}]" if c < 6 or c >= n - 6 else None for r, c in squares
    ]
    facts = [f"move({a},{b})" for a, b in pairwise(kept)]
    facts += [f"before({a},{b})" for a, b in combinations(kept, 2)]
    assumed = [variables[fact] for fact in facts if fact in variables]
    session = LocalEngine().session(SatEncoding(formula, lambda true: []))
    assert len(assumed) > 200
    assert session.solve(assumed).status == "feasible"


@pytest.mark.slow
def test_regenerated_blocks_prove_the_theorem(tmp_path):
    tourwright.regenerate_blocks(tmp_path)
    assert all(step.holds for step in tourwright.check_theorem(tmp_path))
