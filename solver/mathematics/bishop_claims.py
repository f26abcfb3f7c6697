"""AK1089's claims about the S-bishop, and those about Kvant's bouncing bishop."""

import math
import random
from collections.abc import Iterator
from itertools import product

import numpy as np

from tourwright.models.paths.activity import Activity
from tourwright.models.problem import pieces
from tourwright.models.problem.board import Board
from tourwright.models.problem.problems import Bounce, Distances, Path
from tourwright.solver.mathematics.claim import ALL_SIZES, Claim, judged, solved

PATTERNS = ((4, 2, 1), (4, 1, 3), (1, 2, 4), (3, 1, 4))
_SAMPLE, _BOUNCED_SIDES = 200, range(2, 70)


def _s_bishop(axes: int) -> tuple[Board, pieces.Piece]:
    piece = pieces.named("s-bishop", axes)
    assert piece
    return Board((8,) * axes), piece


def _multisets(activity: Activity, axes: int) -> tuple[int, int]:
    """How many multisets of kinds of axis there are, and how many no pattern serves."""
    total = unserved = 0
    waiting = [(activity.start, 0, axes)]
    while waiting:
        states, lowest, left = waiting.pop()
        onward = activity.after(states, np.arange(lowest, len(activity.kinds)))
        if left > 1:
            waiting += [(state, kind, left - 1) for kind, state in enumerate(onward, lowest)]
        else:
            total += len(onward)
            unserved += int(np.sum(~activity.served(onward).any(axis=1)))
    return total, unserved


def s_bishop_claims() -> Iterator[Claim]:
    activity = Activity(8, np.array(PATTERNS), mirrored_too=True)
    total, unserved = _multisets(activity, 4)
    chance = random.Random(0)
    sample = [[tuple(chance.choices(range(8), k=4)) for _ in "ab"] for _ in range(_SAMPLE)]
    routes = sum(
        solved(Path(*_s_bishop(4), a, b, lengths=PATTERNS), "axes").status == "optimal"
        for a, b in sample
    )
    four = judged(
        "S-bishop: for N = 4, exactly three moves join any two squares, with lengths one of"
        f" {PATTERNS}",
        not unserved and routes == _SAMPLE,
        f"support masks serve {total - unserved:,} of the {total:,} multisets of coordinate pairs;"
        f" the CP-SAT model found a checked route for {routes} of {_SAMPLE} seeded pairs",
        "8^4",
    )
    lifting = judged(
        "S-bishop: each of the four patterns carries one coordinate from any a to any b, so a"
        " route lifts to any N > 4",
        activity.carries.all(),
        f"{activity.carries.sum()} of the {len(PATTERNS)} x {len(activity.kinds)} cases have a"
        " support",
        ALL_SIZES,
    )
    table = solved(Distances(*_s_bishop(3)), "all-pairs").typed_facts.table
    assert table
    three = judged(
        "S-bishop: for N = 3, of 262,144 ordered pairs 19,712 are one move apart, 181,824 two"
        " and 60,096 three",
        table.pairs == {"1": 19_712, "2": 181_824, "3": 60_096},
        f"breadth-first search gives {table.pairs}, and {table.unreachable} unreachable",
        "8^3",
    )
    yield judged(
        "S-bishop: for N >= 3, at most three moves join any two squares of 8^N",
        four.verdict == lifting.verdict == "holds"
        and table.diameter <= 3
        and not table.unreachable,
        f"the diameter for N = 3 is {table.diameter}; N = 4 and the lifting are the next"
        " two claims",
        ALL_SIZES,
    )
    yield from (four, lifting, three)
    pairs = activity.pairs_served([None] * 3)
    failing = sum(n for states, n, _ in pairs if not activity.served(states).any())
    start, end = zip(*(activity.unserved_pair(3) or [(0, 0)] * 3), strict=True)
    status = solved(Path(*_s_bishop(3), start, end, lengths=PATTERNS), "axes").status
    yield judged(
        "S-bishop: for N = 3 the four patterns do not suffice",
        failing and status == "infeasible",
        f"{failing:,} ordered pairs fail; for {list(start)} to {list(end)} the CP-SAT model"
        f" says {status}",
        "8^3",
    )


def bounce_claims() -> Iterator[Claim]:
    """Squares are counted on the checked track, not taken from the model's arithmetic."""
    visited = {}
    for n, m in product(_BOUNCED_SIDES, repeat=2):
        track = solved(Bounce(Board((n, m)))).square_array
        assert track is not None
        visited[n, m] = len(np.unique(track @ (m, 1)))
    d = {(n, m): math.gcd(n - 1, m - 1) for n, m in visited}
    covers = {(n, m): count == (n * m + 1) // 2 for (n, m), count in visited.items()}
    scope = f"sides {_BOUNCED_SIDES[0]} to {_BOUNCED_SIDES[-1]}"
    yield judged(
        "Bouncing bishop: it visits every square of its colour exactly when d = gcd(n-1, m-1) is 1",
        all(covers[board] == (d[board] == 1) for board in d),
        f"{sum(covers.values()):,} of {len(d):,} tracks cover their colour; "
        + ", ".join(
            f"{n}x{m} {'does' if covers[n, m] else 'does not'}"
            for n, m in ((4, 5), (6, 9), (15, 25))
        ),
        scope,
    )
    yield judged(
        "Bouncing bishop: with d = 1 it visits nm/2 squares",
        all(2 * count == n * m for (n, m), count in visited.items() if d[n, m] == 1),
        f"10x15 has {visited[10, 15]}",
        scope,
    )
    spans = {(n, m): ((n - 1) // d[n, m], (m - 1) // d[n, m]) for n, m in d}
    right = sum(
        visited[k] == a * b * d[k] + 1 - (a - 1) * (b - 1) // 2 for k, (a, b) in spans.items()
    )
    yield judged(
        "Bouncing bishop: in general it visits nm/(2d) squares",
        all(2 * d[n, m] * count == n * m for (n, m), count in visited.items()),
        "; ".join(
            f"{n}x{m} has {visited[n, m]}, not {n * m / (2 * d[n, m]):.4g}"
            for n, m in ((10, 25), (15, 25))
        )
        + f". With a = (n-1)/d and b = (m-1)/d, abd + 1 - (a-1)(b-1)/2 is right on {right:,}"
        f" of {len(d):,} boards",
        scope,
    )
