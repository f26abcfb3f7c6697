"""The speed of whole `generate` commands, each beside `solve hidato`."""

import argparse
import json
import subprocess
import sys
import time
from statistics import median

from timing import print_head, print_row

LEVELS = ("easy", "medium", "hard")
GIVENS = ("waypoints", "forbidden_moves", "required_moves")  # counted where there is no clue
SQUARE = [*(("10x10", level) for level in LEVELS), ("9x9", "minimal"), ("20x20", "medium")]
# A name, a piece, a board, a level, and other options.
CASES = [
    *((f"Hidato {board}", "king", board, level, "") for board, level in SQUARE),
    *((f"Numbrix {board}", "wazir", board, level, "") for board, level in SQUARE),
    *(
        (f"Rikudo of {cells}", "wazir", f"{{hexagon: {side}}}", level, f"--links {cells // 5}")
        for side, cells in ((5, 61), (6, 91))
        for level in (*LEVELS, "minimal")
    ),
    *(("Zip 7x7", "wazir", "7x7", level, "--givens waypoints,walls") for level in LEVELS),
    *(("Grand Tour 10x10", "wazir", "10x10", level, "--givens moves --closed") for level in LEVELS),
]


def timed(*words):
    began = time.perf_counter()
    command = [sys.executable, "-m", "tourwright", *words, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert not done.stderr, done.stderr  # it would say there that a level was not met
    return time.perf_counter() - began, json.loads(done.stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    seeds = range(parser.parse_args().seeds)
    print_head("Puzzle", "Clues", "Seconds", "Ratio", "Worst ratio")
    for name, piece, board, level, others in CASES:
        stated = ("--board", board, "--piece", piece, "--difficulty", level, *others.split())
        yardsticks, times, clues = [], [], []
        for seed in seeds:
            yardsticks.append(timed("solve", "hidato")[0])
            seconds, puzzle = timed("generate", *stated, "--seed", str(seed))
            times.append(seconds)
            clues.append(len(puzzle["clues"]) or sum(len(puzzle.get(key, ())) for key in GIVENS))
        ratios = (f"{pick(times) / median(yardsticks):.1f}" for pick in (median, max))
        print_row(f"{name}, {level}", median(clues), f"{median(times):.2f}", *ratios)


if __name__ == "__main__":
    main()
