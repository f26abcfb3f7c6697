"""A few of a frontier's states, whose tours are a lower bound on all."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tourwright.models.problem.board import Ints


def commonest(counts: NDArray[Any], spent: Ints, most: int) -> Ints:
    """The states that have the most ways to them.

    Each number of ends and missed squares has its share, or those that spent theirs too soon would
    crowd out the rest.
    """
    kinds, kept = np.unique(spent), [np.zeros(0, dtype=np.int64)]
    share = max(most // max(len(kinds), 1), 1)
    for kind in kinds:
        own = np.flatnonzero(spent == kind)
        kept.append(
            own if len(own) <= share else own[np.argpartition(counts[own], -share)[-share:]]
        )
    return np.concatenate(kept)
