"""The claims of the survey of Joyner and Fourte's paper on odd king tours."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from tourwright.models.core.box import MoveGraph
from tourwright.models.core.encoding import SatEncoding
from tourwright.models.core.formula import Formula
from tourwright.models.king.odd.calm_end import DEPTHS
from tourwright.models.king.rectangles import king_tour
from tourwright.models.problem.board import Board
from tourwright.models.problem.movement.kinds import movement_of
from tourwright.models.problem.pieces import KING
from tourwright.solver.backends.local_engine import LocalEngine
from tourwright.solver.checker.neighbours import completed_foursomes, visited_neighbours
from tourwright.solver.mathematics.claim import ALL_SIZES, Claim, judged, solved
from tourwright.solver.mathematics.open_theorem import OpenTheorem

_SIDES = range(1, 13)


def _arrivals() -> set[tuple[int, int]]:
    """Every (dN, dF) that a move can have, over the 255 neighbourhoods with a visited square."""
    board, ring = Board((3, 3)), [at for at in product(range(3), repeat=2) if at != (1, 1)]
    found = set()
    for visited in range(1, 256):
        route = np.array([*(at for bit, at in enumerate(ring) if visited >> bit & 1), (1, 1)])
        pairs = visited_neighbours(movement_of(board, KING), route)[-1]
        found.add((int(pairs), int(completed_foursomes(board, route)[-1])))
    return found


def _counts() -> Claim:
    def is_right(m: int, n: int) -> bool:
        graph = MoveGraph(Board((m, n)), KING)
        found = len(graph.edges[0]), completed_foursomes(graph.board, graph.squares).sum()
        return found == (2 * m * n + 2 * (m - 1) * (n - 1) - m - n, (m - 1) * (n - 1))

    return judged(
        "King: a board has 2mn + 2(m-1)(n-1) - m - n neighbour pairs and (m-1)(n-1) foursomes",
        all(is_right(m, n) for m, n in product(_SIDES, repeat=2)),
        "counted on every board to 12x12; both counts are linear in each side, so that fixes them",
        ALL_SIZES,
    )


def _block_bound() -> Claim:
    def can_do_with(m: int, n: int, zeros: int) -> bool:
        formula = Formula()
        zero = formula.variables("zero", (m, n))
        formula.add(zero[1:, 1:], zero[:-1, 1:], zero[1:, :-1], zero[:-1, :-1])
        formula.count_within(zero.ravel(), range(zeros + 1))
        return LocalEngine().solve(SatEncoding(formula, lambda true: [])).status == "feasible"

    bounds = [(m, n, (m // 2) * (n // 2)) for n in range(2, 8) for m in range(2, n + 1)]
    return judged(
        "King: a 0/1 board with no 2x2 block of ones has at least floor(m/2) floor(n/2) zeros",
        not any(can_do_with(m, n, bound - 1) for m, n, bound in bounds),
        f"SAT refutes one zero fewer on {len(bounds)} boards, and meets the bound on"
        f" {sum(can_do_with(*case) for case in bounds)} of them",
        "sides 2 to 7",
    )


def lemma_claims() -> Iterator[Claim]:
    arrivals, counts = _arrivals(), _counts()
    yield counts
    odd, even = ({(n, f) for n, f in arrivals if n % 2 == parity} for parity in (1, 0))
    spans = {f: sorted(n for n, g in arrivals if g == f) for f in range(5)}
    yield judged(
        "King: dF = 0, 1, 2, 3 gives dN >= 1, 3, 5, 7 in an odd move, and dN >= 2, 4, 6, 8 in"
        " an even one",
        all(n >= 2 * f + 1 for n, f in odd) and all(n >= 2 * f + 2 for n, f in even if f < 4),
        "over all neighbourhoods, "
        + "; ".join(f"dF = {f} has dN in {s[0]}-{s[-1]}" for f, s in spans.items())
        + ". The survey omits dF = 4, which only a last move has",
        ALL_SIZES,
    )
    changes = {n - 2 - 2 * f for n, f in odd}
    calm = {n - 2 - 2 * f for n, f in odd if f >= 1 and n <= 2 * f + 1}
    yield judged(
        "King: in an odd tour dT is -1, 1, 3 or 5; without rapid filling, dT >= 1 only when dF = 0",
        changes <= {-1, 1, 3, 5} and max(calm) < 1,
        f"over all neighbourhoods dT is in {sorted(changes)}; with dF >= 1 and no rapid"
        f" filling, in {sorted(calm)}",
        ALL_SIZES,
    )
    yield _block_bound()
    small = [(m, n) for n in range(1, 6) for m in range(1, n + 1)]
    having = [f"{m}x{n}" for m, n in small if solved(king_tour(m, n, 0, "even"), "order").squares]
    lowering = {(n, f) for n, f in even if n - 2 - 2 * f < 0}
    yield judged(
        "King: no complete even tour exists, but for 1x1 and 1x2",
        counts.verdict == "holds" and lowering == {(8, 4)} and having == ["1x1", "1x2"],
        f"T is 3 after one move and must end at 6 - m - n, but only (dN, dF) in {sorted(lowering)}"
        f" lowers it, by 2 and as a last move; to 5x5, SAT finds {', '.join(having)} only",
        ALL_SIZES,
    )
    degrees = MoveGraph(Board((3, 3)), KING).degrees
    yield judged(
        "King: a complete odd tour ends on the edge",
        degrees[4] % 2 == 0,
        f"its last square finds every neighbour visited, and an inner square has {degrees[4]}",
        ALL_SIZES,
    )
    pairs = {
        len(MoveGraph(Board(sides), KING).edges[0]) % 2 for sides in product(_SIDES[1::2], repeat=2)
    }
    yield judged(
        "King: there is no complete odd tour when m and n are both even",
        counts.verdict == "holds" and pairs == {0},
        "its mn - 1 odd counts would make N odd; by the count of pairs N is even",
        ALL_SIZES,
    )


def _having(boards: list[tuple[int, int]], missing: int) -> list[str]:
    return [
        f"{m}x{n}" for m, n in boards if solved(king_tour(m, n, missing)).square_array is not None
    ]


def tour_claims() -> Iterator[Claim]:
    theorem = OpenTheorem(replay=False)
    steps, rapid = list(theorem.steps()), list(theorem.rapid_filling_steps())
    settled = all(step.holds for step in steps)
    held = sum(step.holds for step in steps)
    how = f"{held} of the {len(steps)} steps on open tours in 'tourwright theorem' hold"
    against = _having([(7, 9), (6, 11), (5, 13)], 0)
    closed = solved(replace(king_tour(7, 9), closed=True)).status
    yield judged(
        "King: there is no complete odd tour, except possibly on 7x7, on 7x8, with m, n > 7 and a"
        " side odd, or with m, n > 7 and rapid filling (as the survey prints it)",
        not against,
        f"checked tours on {', '.join(against)}; a closed one on 7x9 is {closed}",
        "counterexamples",
    )
    statuses = [solved(king_tour(7, n), "order").status for n in (7, 8)]
    yield judged(
        "King, left open: neither 7x7 nor 7x8 has a complete odd tour",
        set(statuses) == {"infeasible"},
        f"SAT says {' and '.join(statuses)}; --proof writes DRAT proofs of both",
        "7x7 and 7x8",
    )
    larger = _having([(8, 9), (9, 9), (11, 11), (1001, 1000)], 0)
    yield judged(
        "King, left open: larger boards have complete odd tours",
        larger,
        f"checked tours on {', '.join(larger)}",
        "examples",
    )
    sides = range(5, theorem.widest)
    lacking = [
        f"{m}x{n}"
        for n in sides
        for m in sides
        if m <= n and not solved(king_tour(m, n, 1), "blocks").squares
    ]
    yield Claim(
        "King, the question of which boards have a nearly complete odd tour: with both sides"
        " at least 5, all but finitely many",
        "holds" if settled else "open",
        f"all but {', '.join(lacking)}; {how}",
        ALL_SIZES,
    )
    without = [
        n for n in range(2, theorem.widest) if not solved(king_tour(7, n, 1), "blocks").squares
    ]
    yield Claim(
        "King, conjecture: every 7 x n board beyond some n has a nearly complete odd tour",
        "holds" if settled else "open",
        f"it does for n >= {max(without) + 1}, and not for n in {without}; {how}",
        ALL_SIZES,
    )
    yield Claim(
        "King, a reading that may survive: every complete odd tour with both sides over 1 is"
        " rapidly filling",
        "open",
        f"proved for {sum(step.holds for step in rapid)} of the {len(rapid)} shorter sides"
        " from 2 to"
        f" {len(rapid) + 1}, whatever the other side; benchmarks/rapid_filling.py proves it"
        f" for {' and '.join(map(str, DEPTHS))}, which is not repeated here",
        f"a side of at most {len(rapid) + 1}",
    )
