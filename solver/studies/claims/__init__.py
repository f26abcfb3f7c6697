"""The published claims, recomputed."""

from collections.abc import Iterator
from itertools import chain

from tourwright.solver.backends.process import streamed
from tourwright.solver.studies.claims.bishops import bounce_claims, s_bishop_claims
from tourwright.solver.studies.claims.claim import Claim
from tourwright.solver.studies.claims.kings import lemma_claims, tour_claims


def claims() -> Iterator[Claim]:
    """Each claim with its verdict and evidence, as it is computed."""
    return streamed(
        lambda: chain(s_bishop_claims(), bounce_claims(), lemma_claims(), tour_claims())
    )
