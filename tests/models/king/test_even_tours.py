import shutil
from dataclasses import replace

import pytest
from helpers import LONGEST, king, least_missing, run, solve_here

import tourwright
from tourwright.models import registry
from tourwright.models.king import stored
from tourwright.models.king.block import Block
from tourwright.models.king.even.even_blocks import EVEN_BLOCKS_FILE, even_blocks
from tourwright.models.king.even.lap_search import find_even_block
from tourwright.models.king.even.shapes import EVEN_SHAPES
from tourwright.models.king.even.strips import strip
from tourwright.models.king.stored import FOLDER
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.mathematics.even_theorem import EvenTheorem
from tourwright.solver.mathematics.open_theorem import has_a_slab

slow = pytest.mark.slow


def even(board, missing="fewest", **rules):
    return king(board, parity="even", missing=missing, **rules)


@pytest.mark.parametrize(
    ("board", "squares"),
    [
        ("6x6", 29),
        ("5x8", 33),
        *(pytest.param(*case, marks=slow) for case in (("7x7", 41), ("6x8", 41))),
        *(pytest.param(*case, marks=slow) for case in (("5x12", 50), ("7x8", 48), ("7x9", 55))),
        pytest.param("8x8", 54, marks=slow),
    ],
)
def test_the_longest(board, squares):
    result = solve_here(even(board))
    assert (result.model, result.status, len(result.squares)) == ("backtrack", "optimal", squares)


def test_tolls_exclude_every_complete_tour_and_no_known_one():
    for m in range(1, 9):
        for n in range(m, 9):
            least = least_missing(even([m, n]))
            assert least >= max((m + n - 5) / 2, m + n > 3)
    for instance, size, length, _ in LONGEST:
        assert least_missing(instance) <= size - length


def test_tolls_know_of_holes():
    result = solve_here(even("40x40", 30, holes=["b2", "h8"]))
    assert (result.status, result.model) == ("infeasible", "counting")


@pytest.mark.parametrize("rows", [1, 2, *(pytest.param(rows, marks=slow) for rows in (3, 4))])
def test_the_transfer_matrix_and_the_blocks_agree_with_the_search(rows):
    for columns in range(1, 16):
        longest = len(solve_here(even([rows, columns]), "backtrack").squares)
        assert strip(rows).longest(columns) == longest
        if columns >= 10:
            built = solve_here(even([columns, rows]), "even-blocks")
            assert (built.status, len(built.squares)) == ("optimal", longest)
            fewer = rows * columns - longest - 1
            assert solve_here(even([rows, columns], fewer), "even-blocks").status == "infeasible"


def test_every_board_with_a_side_of_17_gets_a_tour_near_the_bound():
    for m in range(5, 34):
        for n in range(max(m, 17), 34):
            result = solve_here(even([n, m] if n % 3 else [m, n]), "even-blocks")
            missing, least = result.cost, result.facts["missing_at_least"]
            assert (m + n - 5) / 2 <= least < missing <= 3 * (m + n) / 4 + 1
            assert result.status == "feasible" and result.facts["stored_blocks"]


def test_blocks_answer_only_what_they_reach():
    assert solve_here(even("100x100", 151)).model == "even-blocks"
    assert solve_here(even("100x100", 97)).model == "counting"
    with pytest.raises(tourwright.InputError, match="its tour misses 151 squares"):
        solve_here(even("100x100", 150), "even-blocks")
    with pytest.raises(tourwright.InputError, match="'closed'"):
        solve_here(even("100x100", 200, closed=True), "even-blocks")
    with pytest.raises(tourwright.InputError, match="from-scratch"):
        solve_here(even("100x100", 200), "even-blocks", from_scratch=True)


def test_the_stacks_grow():
    theorem = EvenTheorem()
    assert all(theorem.stacks_grow(m, n) for m in range(5, 9) for n in range(17, 21))
    assert theorem.strip_is_settled(2) and theorem.strip_is_settled(3)


@pytest.mark.parametrize("lost", range(6, len(EVEN_SHAPES)))
def test_the_theorem_fails_without_any_one_block(lost):
    theorem = EvenTheorem()
    theorem.blocks = theorem.blocks[:lost] + theorem.blocks[lost + 1 :]
    width = 17 + (EVEN_SHAPES[lost].columns - 17) % 4
    assert not all(theorem.stacks_grow(m, width) for m in range(5, 9))


def test_a_block_that_is_no_tour_fails_the_theorem(tmp_path):
    blocks = [replace(block, squares=block.squares[::-1]) for block in even_blocks()]
    (tmp_path / EVEN_BLOCKS_FILE).write_text(stored.as_text(blocks))
    assert not EvenTheorem(tmp_path).stacks_grow(5, 17)


@pytest.mark.parametrize("shape", [EVEN_SHAPES[2], *EVEN_SHAPES[8:10]], ids=stored.heading)
def test_the_search_finds_a_block_again(shape):
    found = find_even_block(shape, registry.variant("order").options, LocalEngine())
    assert has_a_slab(Block(shape, found.squares))


@slow
def test_the_theorem(tmp_path):
    shutil.copy(FOLDER / EVEN_BLOCKS_FILE, tmp_path)
    assert [step.holds for step in EvenTheorem(tmp_path).steps()] == [True] * 8


def test_the_command_prints_the_blocks():
    assert run("blocks", "--even").stdout == stored.as_text(even_blocks())
    assert run("blocks", "--even", "--closed").returncode == 2
