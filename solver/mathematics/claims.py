"""The published claims, recomputed."""

from collections.abc import Iterator
from itertools import chain

from tourwright.solver.mathematics.bishop_claims import bounce_claims, s_bishop_claims
from tourwright.solver.mathematics.claim import Claim
from tourwright.solver.mathematics.king_claims import lemma_claims, tour_claims
from tourwright.solver.parallel.children import streamed


def claims() -> Iterator[Claim]:
    """Each claim with its verdict and evidence, as it is computed."""
    return streamed(
        lambda: chain(s_bishop_claims(), bounce_claims(), lemma_claims(), tour_claims())
    )
