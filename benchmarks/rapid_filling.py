"""Rapid filling with 9 and 10 rows: python benchmarks/rapid_filling.py [ROWSxCOLUMNS...]

Refutes every formula that the proof for these rows needs, or else the boards named, and replays
each refutation. The replays take too long for `tourwright theorem`.
"""

import sys
import time

from tourwright.models.king.odd.calm_end import DEPTHS, calm_end, cases
from tourwright.solver.mathematics.open_theorem import OpenTheorem


def is_refuted(rows, depth, is_whole):
    began = time.process_time()
    holds = OpenTheorem().refutes(calm_end(rows, depth, is_whole))
    boards = f"{rows}x{depth}" if is_whole else f"{rows} x n, n > {depth}"
    verdict = "every complete odd tour is rapidly filling" if holds else "NOT PROVED"
    print(f"{boards}: {verdict} ({time.process_time() - began:.0f} s)", flush=True)
    return holds


if __name__ == "__main__":
    named = [(*map(int, board.split("x")), True) for board in sys.argv[1:]]
    needed = [(rows, *case) for rows in DEPTHS for case in cases(rows)]
    verdicts = [is_refuted(*case) for case in named or needed]
    sys.exit(not all(verdicts))
