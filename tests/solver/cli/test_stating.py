import json

import pytest
from helpers import knight, run

import tourwright
from tourwright.solver.cli.stating import instance_of

NONE = dict.fromkeys(["file", "board", "piece", "closed", "parity", "missing", "start", "end"])


@pytest.mark.parametrize(
    ("options", "instance"),
    [
        ({"board": "8x8", "piece": "knight", "closed": True}, knight("8x8", closed=True)),
        (
            {"board": "5x6", "piece": "knight", "missing": "2..5", "start": "[1, 2]", "end": "a1"},
            knight("5x6", missing="2..5", start=[1, 2], end="a1"),
        ),
        (
            {"board": "{hexagon: 3}", "piece": "{leaper: [[1, 2]]}", "parity": "even"},
            knight({"hexagon": 3}, piece={"leaper": [[1, 2]]}, parity="even"),
        ),
        ({"file": "knight-closed-8x8", "board": "5x5", "closed": False}, knight("5x5")),
    ],
)
def test_options_state_an_instance(options, instance):
    assert instance_of(**NONE | options) == tourwright.load(instance)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "give a FILE"),
        ({"board": "8x8"}, "--piece knight"),
        ({"board": "8x8", "piece": "nite"}, "key 'piece'.*nite"),
        ({"board": "8x8", "piece": "king", "start": "[1, "}, "--start: not valid"),
        ({"file": "bishop-maze", "closed": True}, "for tour problems"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(tourwright.InputError, match=cause):
        instance_of(**NONE | options)


def test_a_first_answer_needs_no_file():
    done = run("solve", "--board", "8x8", "--piece", "knight", "--closed", "--json")
    assert tourwright.check("knight-closed-8x8", json.loads(done.stdout))
    assert "exactly 304" in run("count", "--board=5x5", "--piece=knight", "--start=a1").stdout
