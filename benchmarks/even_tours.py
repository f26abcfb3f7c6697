"""The table of the fewest squares that an even king tour misses: python benchmarks/even_tours.py

Each board is searched out with no stored block.
"""

import sys

from timing import print_head, print_row

import tourwright

LONGEST_SIDE = {1: 12, 2: 12, 3: 12, 4: 12, 5: 12, 6: 12, 7: 10, 8: 8}  # by the shorter


def fewest_missing(rows, columns):
    tour = {"problem": "tour", "board": [rows, columns], "piece": "king", "parity": "even"}
    result = tourwright.solve(tour | {"missing": "fewest"}, from_scratch=True)
    assert result.status == "optimal"
    spent = f"{result.seconds:.1f} s, {result.stats['peak_megabytes']} MB"
    print(f"{rows}x{columns}: {spent}", file=sys.stderr)
    return rows * columns - len(result.squares)


if __name__ == "__main__":
    sides = range(1, max(LONGEST_SIDE.values()) + 1)
    print_head("m \\ n", *sides)
    for m, longest in LONGEST_SIDE.items():
        print_row(m, *(fewest_missing(m, n) if m <= n <= longest else "" for n in sides))
