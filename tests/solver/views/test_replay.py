"""A replay, opened from its file."""

import re

import pytest
from helpers import knight, solve_here
from serving import needs_browser

import tourwright

pytestmark = [pytest.mark.slow, needs_browser]
PHONE = {"width": 375, "height": 667}


@pytest.fixture
def opened(page, tmp_path):
    def replay_of(instance, **look):
        tourwright.draw(result := solve_here(instance), tmp_path / "replay.html", **look)
        page.goto((tmp_path / "replay.html").as_uri())
        return result

    return replay_of


def test_every_move_in_100_dimensions_can_be_read(page, opened):
    result = opened("s-bishop-100d")
    page.keyboard.press("Home")
    for count, (move, square) in enumerate(zip(result.moves, result.squares[1:], strict=True), 1):
        page.keyboard.press("ArrowRight")
        assert page.inner_text(".figures") == f"After {count} of 3 moves"
        *changes, arrival = page.locator(".move p").all_inner_texts()
        read = [0] * 100
        for line in changes:
            length, *axes = map(int, re.findall(r"\d+", line))
            for axis in axes:
                read[axis] = length if line.startswith("Up") else -length
        assert (read, arrival) == (move, f"At {square}")


def test_a_replay_takes_a_look(page, opened):
    opened(knight("3x4x4"), style="numbers", bare=True, paper="letter")
    assert "@page { size: letter; }" in page.content()
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert page.locator(".stops > :not(.hidden) text").all_text_contents() == ["1", "2"]
    assert page.locator(".legs polyline").count() == 0
    assert "Knight" not in page.text_content(".frame")


def test_a_bounce_has_as_many_steps_as_its_answer_says(page, opened):
    assert "126 steps" in str(opened("bounce-10x15"))
    assert page.inner_text(".figures") == "After 126 of 126 steps: o10"
    page.keyboard.press("Home")
    assert page.inner_text(".figures") == "Start: a10"


@pytest.mark.parametrize("board", ["4x4x4", "3x4x6"])
def test_on_a_phone_each_layer_is_whole_and_full_size(page, opened, board):
    page.set_viewport_size(PHONE)
    result = opened(knight(board))
    layers, _, columns = result.problem.board.sides
    boxes = [layer.bounding_box() for layer in page.locator(".layers svg").all()]
    assert len(boxes) == layers
    assert all(36 * columns < box["width"] <= 375 - box["x"] for box in boxes)
    views = page.eval_on_selector_all(
        ".layers svg", "all => all.map(x => x.getAttribute('viewBox'))"
    )
    spots = page.evaluate("JSON.parse(document.getElementById('data').textContent).spots")
    for (layer, *_), (x, y) in zip(result.squares, spots, strict=True):
        left, top, width, height = map(float, views[layer].split())
        assert left + 18 < x < left + width - 18 and top + 18 < y < top + height - 18


def test_on_a_phone_a_wide_board_scrolls_with_the_route(page, opened):
    page.set_viewport_size(PHONE)
    opened(knight("5x24", start="a1", end="x5"))
    for key in ("Home", "End"):
        page.keyboard.press(key)
        box = page.locator(".current").bounding_box()
        assert box["width"] > 22 and 0 <= box["x"] <= 375 - box["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == 375
