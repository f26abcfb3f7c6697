"""Each limit from both sides: what is at the limit works, and one more is refused by name."""

import pytest
from helpers import knight, solve_here

import tourwright
from tourwright import InputError, LimitError, load
from tourwright.models.problem import limits
from tourwright.solver.formats import tree
from tourwright.solver.formats.instance import from_text

TOUR = "problem: tour\npiece: king\n"
BOUNCE = "problem: bounce\nboard: 3x3\n"


def path(board, piece, start, end, **more):
    return {"problem": "path", "board": board, "piece": piece, "start": start, "end": end, **more}


def from_both_sides(limit, attempt):
    attempt(limit.most)
    with pytest.raises(LimitError, match=f"limit of {limit.most:,} "):
        attempt(limit.most + 1)


def nested(depth):
    with pytest.raises(InputError) as caught:  # no key takes so deep a value
        from_text(BOUNCE + "name: " + "[" * (depth - 1) + "]" * (depth - 1))
    if isinstance(caught.value, LimitError):
        raise caught.value


def aliased(values):
    """A list of a list of 3,000 values, its aliases, and single values to make up the number."""
    copies, singles = divmod(values - 1, 3001)
    tree.parse([f"[&a [{'1,' * 3000}],{' *a,' * (copies - 1)}{' 1,' * singles}]"])


def padded(path, text, size):
    path.write_text(text.ljust(size))
    return path


QUICK = [
    (limits.NESTING, nested),
    (limits.VALUES, aliased),
    (limits.ALIASES, lambda n: from_text(f"{TOUR}board: 3x3\nholes: [&a b2{', *a' * n}]")),
    (limits.AXES, lambda n: load({"problem": "distances", "board": f"2^{n}", "piece": "rook"})),
    (limits.NUMBER, lambda n: solve_here({"problem": "bounce", "board": [n, n - 1]})),
    (limits.NUMBER, lambda n: solve_here(path([n, n], "rook", [0, 0], [n - 1, n - 1]))),
    (limits.LISTED_AXES, lambda n: solve_here(knight([1] * (n - 1) + [3], piece="wazir"))),
    (limits.LISTED_SQUARES, lambda n: load(knight([1, n])).board.mask()),
    (limits.WORKERS, lambda n: tourwright.search([2], [2], jobs=n)),
]


@pytest.mark.parametrize(
    ("limit", "attempt"), QUICK, ids=lambda value: getattr(value, "counted", "")
)
def test_a_limit(limit, attempt):
    from_both_sides(limit, attempt)


@pytest.mark.slow
def test_the_longest_path():
    from_both_sides(
        limits.PATH_MOVES, lambda n: solve_here(path([10**9] * 2, "wazir", [0, 0], [0, n]))
    )


@pytest.mark.slow
def test_the_largest_instance_file(tmp_path):
    file = tmp_path / "file"
    from_both_sides(limits.INSTANCE_BYTES, lambda n: load(padded(file, BOUNCE, n)))


@pytest.mark.parametrize("model", [None, "axes"])
@pytest.mark.parametrize("kind", ["leaper", "rider"])
@pytest.mark.parametrize("unit", [10**6, 10**9, 10**14])
def test_long_leaps_fit_the_integers_of_cp_sat(unit, kind, model):
    instance = path([10 * unit] * 2, {kind: [[unit, 2 * unit]]}, [0, 0], [3 * unit] * 2)
    result = solve_here(instance, model)
    assert (result.status, len(result.moves)) == ("optimal", 2)


@pytest.mark.parametrize(
    "instance",
    [
        path([10**15] * 2, {"leaper": [[10**14, 10**14 + 1]]}, [0, 0], [0, 1]),
        path([10**15] * 2, {"rider": [[1, 10**14]]}, [0, 0], [0, 1], wrap=True, moves=2),
    ],
)
def test_what_does_not_fit_them_names_the_limit(instance):
    with pytest.raises(LimitError, match="sum of moves or coordinates"):
        solve_here(instance)
