"""Short cycles of the core, to be barred before the search begins.

Lazy cuts learn of them one cover at a time, and each cut makes the next cover harder to find. With
no cuts, covers come almost free, and random ones soon show every short cycle that is at all likely.
"""

from collections.abc import Iterator

import numpy as np

from tourwright.models.core.encoding import Clauses, SatEncoding
from tourwright.models.core.engine import Engine
from tourwright.models.core.formula import Formula
from tourwright.models.tours.reductions.core import Core

_LONGEST = 60  # links
_MOST_COVERS = 200
_MOST_VARIABLES_DRAWN = 1_000_000  # over all covers
_PATIENCE = 4  # covers in a row that show no new cycle
_EFFORT_OF_A_COVER = 500  # if one takes more, the covers are no longer cheap


def cuts_in_advance(formula: Formula, core: Core, engine: Engine) -> Iterator[Clauses]:
    """For each random cover, the clauses against those of its short cycles that are new."""
    # An assignment is decoded as the links that are made, and not as a route.
    session = engine.session(SatEncoding(formula, core.made, solver="glucose"))
    chance, variables = np.random.default_rng(engine.seed), formula.variable_count
    seen: set[bytes] = set()
    fruitless = 0
    for _ in range(min(_MOST_COVERS, _MOST_VARIABLES_DRAWN // variables)):
        session.prefer(np.arange(1, variables + 1) * chance.choice((1, -1), variables))
        made = session.solve(effort=_EFFORT_OF_A_COVER).squares
        if made is None or fruitless == _PATIENCE:
            return
        short = (links for links in core.short_cycles(np.asarray(made)) if len(links) <= _LONGEST)
        new = [links for links in short if links.tobytes() not in seen]
        seen.update(links.tobytes() for links in new)
        fruitless = 0 if new else fruitless + 1
        yield [clause for links in new for clause in core.barring(links)]
