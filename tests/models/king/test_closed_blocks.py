import random
import shutil
from dataclasses import replace
from itertools import combinations_with_replacement

import pytest
from helpers import king, picked, run, solve_here

import tourwright
from tourwright.models import registry
from tourwright.models.king import stored
from tourwright.models.king.block import Block, RingPart
from tourwright.models.king.closed.ring_assembly import ring_assembly_for
from tourwright.models.king.closed.ring_search import find_closed_block
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.mathematics.closed_theorem import ClosedTheorem, can_be_used
from tourwright.solver.mathematics.open_theorem import OpenTheorem

BLOCKS = stored.read(stored.CLOSED_BLOCKS_FILE)
EXCEPTIONS = {*((5, n) for n in range(5, 25)), (6, 7), (6, 9), (6, 11), (6, 13), (7, 7), (7, 8)}


def has_one(m, n):
    return m >= 5 and 1 in (m % 2, n % 2) and (m, n) not in EXCEPTIONS


def test_the_stock_covers_just_the_boards_that_the_manual_says():
    stock = BLOCKS + stored.read(stored.CLOSED_BOARDS_FILE)
    for m, n in combinations_with_replacement(range(1, 60), 2):
        assert bool(ring_assembly_for(m, n, stock)) == has_one(m, n), (m, n)


def test_a_sample_of_boards_follows_the_theorem():
    chance = random.Random(0)
    boards = [(m, n) for m in range(1, 28) for n in (40, 41)]
    boards += [sorted(chance.sample(range(7, 200), 2)) for _ in range(20)]
    for m, n in [*boards, (5, 13), (5, 25), (13, 20)]:
        tour = king(chance.sample((m, n), 2), closed=True)
        result = solve_here(tour, "blocks", chance.randrange(4))
        assert result.status == ("feasible" if has_one(m, n) else "infeasible"), (m, n)


def test_the_planner_uses_blocks_only_for_complete_tours():
    result = solve_here(king("301x300", closed=True, missing="fewest"))
    assert (result.status, result.model) == ("optimal", "blocks")
    assert "stored blocks" in str(result)
    for board, rules in (
        ("21x21", {"missing": 1}),
        ("20x20", {"missing": "fewest"}),
        ("5x24", {"missing": "fewest"}),
        ("21x21", {"start": "a1"}),
    ):
        assert picked(king(board, closed=True, **rules)) in ("peeling", "regions", "order")


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: stored.heading(block.shape))
def test_a_damaged_block_fails_the_lemmas(block):
    shape, squares = block.shape, block.squares
    assert can_be_used(block) is True  # as JSON needs it
    assert not can_be_used(Block(shape, squares[::-1]))
    assert not can_be_used(Block(shape, squares[:-1]))
    assert not can_be_used(Block(replace(shape, slab=replace(shape.slab, cut=0)), squares))


@pytest.mark.parametrize(
    "lost",
    [
        (RingPart.MIDDLE, 7, 19),
        (RingPart.FOOT, 9, 14),
        (RingPart.WHOLE, 10, 13),
        (RingPart.HEAD, 9, 13),
    ],
)
def test_the_theorem_fails_on_a_gap(tmp_path, lost):
    shutil.copy(stored.FOLDER / stored.CLOSED_BOARDS_FILE, tmp_path)
    kept = [b for b in BLOCKS if (b.shape.part, b.shape.rows, b.shape.columns) != lost]
    (tmp_path / stored.CLOSED_BLOCKS_FILE).write_text(stored.as_text(kept))
    assert not ClosedTheorem(OpenTheorem(), tmp_path).long_boards_are_covered().holds


def test_the_search_finds_a_part_again():
    shape = next(shape for shape in stored.CLOSED_SHAPES if shape.part is RingPart.FOOT)
    found = find_closed_block(shape, registry.variant("order").options, LocalEngine())
    assert can_be_used(Block(shape, found))


def test_a_long_narrow_board_has_a_proof(tmp_path):
    tour = king("3x5000", closed=True)
    assert tourwright.solve(tour, proof=tmp_path).status == "infeasible"
    assert tourwright.check_proof(tour, tmp_path)


@pytest.mark.parametrize(("board", "missing"), [("3x1000", 1), ("3x1000", 2), ("4x1000", 1)])
def test_no_open_tour_means_no_closed_one(board, missing):
    assert solve_here(king(board, closed=True, missing=missing)).status == "infeasible"


def test_half_a_folder_is_refused(tmp_path):
    for name in (stored.BLOCKS_FILE, stored.SMALL_BOARDS_FILE, stored.CLOSED_BOARDS_FILE):
        shutil.copy(stored.FOLDER / name, tmp_path)
    with pytest.raises(tourwright.InputError, match=stored.CLOSED_BLOCKS_FILE):
        tourwright.check_theorem(tmp_path)


def test_the_command_prints_them():
    assert run("blocks", "--closed").stdout == stored.as_text(BLOCKS)


@pytest.mark.slow
def test_a_folder_with_every_file_proves_the_theorems(tmp_path):
    steps = list(tourwright.check_theorem(shutil.copytree(stored.FOLDER, tmp_path / "blocks")))
    assert all(step.holds for step in steps)
    boards = [s.statement.split()[0] for s in steps if "has no closed tour" in s.statement]
    assert set(boards) == {f"{m}x{n}" for m, n in EXCEPTIONS}
