"""Where to split a case: by the tour's ends while they are open, and then by looking ahead.

Any choice is sound, since the parts always cover the case. A good one makes them equally hard.
"""

from collections.abc import Sequence

from tourwright.models.core.formula import Formula
from tourwright.solver.backends.sat import Propagator
from tourwright.solver.cases.case_tree import ALL_LEFT, Case, Parts

_MOST_ENDS = 100  # in one split
_MOST_WEIGHED = 400  # literals
_DEPTH = 3


class Splitter:
    def __init__(self, formula: Formula) -> None:
        self._forced = Propagator(formula).forced
        self._ends = [row.tolist() for row in formula.ends]
        self._choices: Sequence[int] = range(2, formula.variable_count + 1)
        if formula.choices is not None:
            self._choices = formula.choices.tolist()

    def parts(self, case: Case) -> Parts:
        for places in self._ends:
            if weights := self._weights(case, places):
                return _one_of(list(weights)[:_MOST_ENDS])
        return self._by_lookahead(case, _DEPTH)

    def _by_lookahead(self, case: Case, depth: int) -> Parts:
        if depth == 0 or not (weights := self._weights(case, self._choices)):
            return ALL_LEFT
        best = max(weights, key=weights.__getitem__)
        return tuple(
            (side, *part)
            for side in (best, -best)
            for part in self._by_lookahead((*case, side), depth - 1)
        )

    def _weights(self, case: Case, literals: Sequence[int]) -> dict[int, int]:
        """For those that can still go either way: high if both ways force much."""
        if (known := self._forced(case)) is None:
            return {}
        decided = set(map(abs, known))
        undecided = [literal for literal in literals if abs(literal) not in decided]
        weights = {}
        for literal in undecided[:: len(undecided) // _MOST_WEIGHED + 1]:
            yes, no = self._forced((*case, literal)), self._forced((*case, -literal))
            if yes is not None and no is not None:
                weights[literal] = (len(yes) - len(known)) * (len(no) - len(known))
        return weights


def _one_of(literals: list[int]) -> Parts:
    """The first; or not the first, but the second; and so on; or none of them."""
    denied = [-literal for literal in literals]
    return (*((*denied[:n], literal) for n, literal in enumerate(literals)), tuple(denied))
