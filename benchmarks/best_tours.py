"""The tables of docs/mathematics/best-tours.md: closed tours, each with a time limit."""

import argparse
import time

from timing import print_head, print_row

import tourwright

QUESTIONS = {  # the aim, the piece and the sides
    "fewest-turns": ({"minimise": "turns"}, "knight", (6, 8, 10, 12, 16, 20, 30, 50, 60, 1000)),
    "fewest-crossings": ({"minimise": "crossings"}, "knight", (6, 8, 200)),
    "most-crossings": ({"maximise": "crossings"}, "knight", (6, 8)),
    "giraffe": ({"minimise": "turns"}, "giraffe", (100,)),
    "zebra": ({"minimise": "turns"}, "zebra", (100,)),
}


def row(question, side, seconds, seed):
    aim, piece, _ = QUESTIONS[question]
    (measure,) = aim.values()
    instance = {"problem": "tour", "board": [side, side], "piece": piece, "closed": True, **aim}
    began, heard = time.perf_counter(), {}

    def listen(activity):
        heard.setdefault(activity, time.perf_counter() - began)

    result = tourwright.solve(instance, time_limit=seconds, seed=seed, progress=listen)
    ended, best = time.perf_counter() - began, result.facts.get(measure, 0)
    found = min((at for text, at in heard.items() if f"far has {best:,} " in text), default=ended)
    proved = f"{ended:.1f}" if result.status == "optimal" else "no"
    bound = result.facts.get("bound")
    return question, f"{side}x{side}", best or "none", bound, f"{found:.1f}", proved


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", nargs="+", choices=QUESTIONS, default=list(QUESTIONS))
    parser.add_argument("--sides", nargs="+", type=int)
    parser.add_argument("--seconds", type=float, default=18)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    print_head("Question", "Board", "Best tour", "Bound", "Found, s", "Proved, s")
    for question in asked.questions:
        for side in asked.sides or QUESTIONS[question][2]:
            print_row(*row(question, side, asked.seconds, asked.seed))


if __name__ == "__main__":
    main()
