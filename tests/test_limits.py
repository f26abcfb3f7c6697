"""Each limit from both sides: what is at the limit works, and one more is refused by name."""

import contextlib
from dataclasses import replace

import pytest
from helpers import count_here, king, knight, solve_here

import tourwright
from tourwright import InputError, LimitError, load
from tourwright.models.core.formula import Formula
from tourwright.models.problem import limits
from tourwright.solver.api.check_proof import replayed
from tourwright.solver.formats import yaml_tree
from tourwright.solver.formats.instances.instance import from_text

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
    yaml_tree.parse([f"[&a [{'1,' * 3000}],{' *a,' * (copies - 1)}{' 1,' * singles}]"])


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


@pytest.fixture
def lowered(monkeypatch):
    """For limits that are costly to reach: moved to what a small job needs, and one less."""

    def from_both_sides(name, needed, attempt):
        monkeypatch.setattr(limits, name, replace(getattr(limits, name), most=needed))
        assert attempt()
        monkeypatch.setattr(limits, name, replace(getattr(limits, name), most=needed - 1))
        with pytest.raises(LimitError, match=getattr(limits, name).counted):
            attempt()

    return from_both_sides


def is_routed(instance, model=None):
    return solve_here(instance, model).squares is not None


LOWERED = [
    ("LISTED_MOVES", 12 * 8, lambda: is_routed(knight("3x4"), "backtrack")),
    ("ORDERED_SQUARES", 6, lambda: is_routed(king("2x3", missing=1), "order")),
    ("DIRECTIONS", 8, lambda: is_routed(knight("3x4"), "backtrack")),
    (
        "ROUTE_COORDINATES",
        9 * 2,
        lambda: is_routed(path([10**9] * 2, "wazir", [0, 0], [0, 9]), "totals"),
    ),
    (
        "CP_SAT_VARIABLES",
        2 * 2 * 3,
        lambda: is_routed(path("8x8", "rook", "a1", "c3", moves=2), "axes"),
    ),
    ("SYMMETRIES", 8, lambda: count_here(knight("2x2", piece="wazir"), up_to_symmetry=True)),
    ("SEARCHED_BOARDS", 2, lambda: tourwright.search([2], [2, 3], jobs=1).results),
]


@pytest.mark.parametrize(("name", "needed", "attempt"), LOWERED, ids=[row[0] for row in LOWERED])
def test_a_lowered_limit(lowered, name, needed, attempt):
    lowered(name, needed, attempt)


def test_the_largest_answer_file(lowered, tmp_path):
    answer = padded(tmp_path / "answer", "a1 b1", 1000)
    lowered("ANSWER_BYTES", 1000, lambda: tourwright.check(knight("1x2", piece="king"), answer))


def test_the_largest_file_of_a_proof(lowered, tmp_path):
    tour = load(knight("4x4"))
    tourwright.solve(tour, model="order", proof=tmp_path)
    size = max(file.stat().st_size for file in tmp_path.iterdir())
    lowered("PROOF_BYTES", size, lambda: replayed(tour, tmp_path))


def test_the_largest_sat_model(lowered):
    def chain():
        formula = Formula()
        variables = formula.variables("x", 101)
        formula.add(-variables[:-1], variables[1:])
        return formula.literal_count

    lowered("SAT_LITERALS", Formula().literal_count + 200, chain)


def test_the_largest_sum_of_cp_sat():
    def ridden(length):
        """The sum is twice (the side times the length, and the side again)."""
        rider = {"rider": [[1, length]]}
        return is_routed(path([side] * 2, rider, [0, 0], [1, length], wrap=True, moves=1), "axes")

    side = 2**31
    longest = limits.CP_SAT_SUM.most // (2 * side) - 1
    assert ridden(longest)
    with pytest.raises(LimitError, match=limits.CP_SAT_SUM.counted):
        ridden(longest + 1)


@pytest.mark.slow
def test_the_largest_board_for_backtracking():
    from_both_sides(
        limits.ORDERED_SQUARES, lambda n: solve_here(knight([1, n], piece="wazir"), "backtrack")
    )


@pytest.mark.slow
def test_the_most_directions():
    def leaper(directions):
        leaps = [[1, far + 2] for far in range(-(-directions // 8))]
        assert is_routed(knight("3x4", piece={"leaper": leaps}), "backtrack")

    from_both_sides(limits.DIRECTIONS, leaper)


def test_the_largest_table_of_distances():
    def table(axes):
        instance = {"problem": "distances", "board": f"2^{axes}", "piece": "s-bishop"}
        assert solve_here(instance).facts["diameter"]

    from_both_sides(limits.TABULATED_AXES, table)


@pytest.mark.slow
def test_the_widest_search():
    def stop(result):
        raise StopIteration

    def begun(boards):
        with contextlib.suppress(StopIteration):
            tourwright.search([1], range(1, boards + 1), jobs=1, on_result=stop)

    from_both_sides(limits.SEARCHED_BOARDS, begun)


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
        pytest.param(
            path([10**15] * 2, {"leaper": [[10**14, 10**14 + 1]]}, [0, 0], [0, 1]),
            marks=pytest.mark.slow,
        ),
        path([10**15] * 2, {"rider": [[1, 10**14]]}, [0, 0], [0, 1], wrap=True, moves=2),
    ],
)
def test_what_does_not_fit_them_names_the_limit(instance):
    with pytest.raises(LimitError, match="sum of moves or coordinates"):
        solve_here(instance)
