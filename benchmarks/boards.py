"""Hexagonal, twisted and directed boards, each beside a plain one of as many squares."""

import random

from timing import ours, print_head, print_row, shown, side_by_side


def closed(board, piece=None, **keys):
    return {"problem": "tour", "board": board, "piece": piece, "closed": True, **keys}


def planted(key, size):
    """A cycle among three times as many random pairs."""

    def instance(seed):
        chance = random.Random(seed)
        order = chance.sample(range(size), size)
        pairs = [[order[i - 1], order[i]] for i in range(size)]
        return closed({key: pairs + [chance.sample(order, 2) for _ in range(3 * size)]})

    return instance


ROWS = {
    **{
        f"{piece}, hexagon of side 200": (closed({"hexagon": 200}, piece), closed("346x346", piece))
        for piece in ("wazir", "knight", "king")
    },
    "knight, Klein bottle of 346x346": (
        closed("346x346", "knight", wrap=[True, "twisted"]),
        closed("346x346", "knight"),
    ),
    "random directed graph of 5,000 vertices": (planted("arcs", 5_000), planted("edges", 5_000)),
}

if __name__ == "__main__":
    print_head("Closed tour", "Seconds", "On the plain board", "Ratio")
    for name, both in ROWS.items():
        own, plain = side_by_side(list(map(ours, both)), 100, range(5))
        print_row(name, shown(own), shown(plain), f"{own.seconds / plain.seconds:.1f}")
