"""Sums for a SAT solver: a totalizer for a small count, or else adders."""

from functools import partial, reduce

from tourwright.models.core.formula import FALSE, TRUE, Formula
from tourwright.models.tours.constraints import terms as t
from tourwright.models.tours.constraints.conditions import Unrolled
from tourwright.models.tours.formulas.terms import circuits
from tourwright.models.tours.formulas.terms.circuits import Bits, Weighted
from tourwright.models.tours.formulas.terms.truths import Seen, Truths
from tourwright.models.tours.formulas.variables.positions import Positions
from tourwright.models.tours.formulas.variables.timeline import Timeline

_TALLIED = 200_000  # inputs times outputs; a totalizer has about twice so many clauses
_HEAVIEST_TALLIED = 8  # a weight, on average


class ClausalSums(Truths):
    def __init__(self, formula: Formula, rule: Unrolled, seen: Seen) -> None:
        super().__init__(formula, rule, seen)
        self._bits: dict[t.Term, Bits] = {}
        self._tallies: dict[tuple[int, ...], list[int]] = {}

    def at_least(self, total: t.Sum, least: int) -> int:
        low, high = total.bounds
        if not low < least <= high:
            return TRUE if least <= low else FALSE
        units = self._units(total)
        if units and (literal := self._at_least_of(units, least - self._lowest_count(total))):
            return literal
        return circuits.at_least(self.gates, self.bits(total), least - low)

    def _counted(self, total: t.Sum) -> Weighted | None:
        """If it only counts truths."""
        counted = []
        for term, weight in total.weighted:
            if isinstance(term, t.Length):
                counted += [(-out, weight) for out in self.made.out.tolist()]
            elif isinstance(term, t.Truth):
                counted.append((self.literal(term), weight))
            else:
                return None
        return counted

    def _units(self, total: t.Sum) -> list[int] | None:
        """Literals of weight 1 that add up to it, from its lowest count."""
        counted = self._counted(total)
        if not counted or sum(abs(w) for _, w in counted) > _HEAVIEST_TALLIED * len(counted):
            return None
        return [x if weight > 0 else -x for x, weight in counted for _ in range(abs(weight))]

    def _lowest_count(self, total: t.Sum) -> int:
        return total.constant + sum(min(weight, 0) for _, weight in self._counted(total) or ())

    def _at_least_of(self, units: list[int], needed: int) -> int | None:
        if not 0 < needed <= len(units):
            return TRUE if needed <= 0 else FALSE
        if 2 * needed > len(units) + 1:  # fewer to count among the false ones
            too_few = self._at_least_of([-unit for unit in units], len(units) - needed + 1)
            return None if too_few is None else -too_few
        if len(units) * needed > _TALLIED:
            return None
        if len(self._tallies.get(key := tuple(units), ())) < needed:
            self._tallies[key] = self.gates.formula.tally(units, 2 * needed)[0].tolist()
        return self._tallies[key][needed - 1]

    def bits(self, term: t.Term) -> Bits:
        """Of its value above its lower bound."""
        if term not in self._bits:
            low, high = term.bounds
            summands = [*self._summands(term), (TRUE, -low)]
            self._bits[term] = circuits.added(self.gates, summands, (high - low).bit_length())
        return self._bits[term]

    def _in_binary(self, term: t.Term, factor: int = 1) -> Weighted:
        if isinstance(term, t.Truth):
            return [(self.literal(term), factor)]
        return [*circuits.weighted(self.bits(term), factor), (TRUE, factor * term.bounds[0])]

    def _summands(self, term: t.Term) -> Weighted:
        gates = self.gates
        match term:
            case t.Sum(weighted, constant):
                parts = (self._in_binary(part, weight) for part, weight in weighted)
                return [*(summand for part in parts for summand in part), (TRUE, constant)]
            case t.Step(square):
                assert isinstance(self.seen, Timeline | Positions)
                position = circuits.weighted(self.seen.position(square))
                return [*position, (-int(self.made.out[square]), 1)]
            case t.Length():
                return [(-out, 1) for out in self.made.out.tolist()]
            case t.Product(a, b):
                low_a, low_b = a.bounds[0], b.bounds[0]
                above = circuits.multiplied(gates, self.bits(a), self.bits(b))
                return [*above, *self._in_binary(a, low_b), *circuits.weighted(self.bits(b), low_a)]
            case t.Quotient(dividend, divisor) | t.Remainder(dividend, divisor):
                low, high = dividend.bounds
                base = low // divisor * divisor
                raised = [*self._in_binary(dividend), (TRUE, -base)]
                bits = circuits.added(gates, raised, (high - base).bit_length())
                quotient, rest = circuits.divided(gates, bits, divisor)
                if isinstance(term, t.Remainder):
                    return circuits.weighted(rest)
                return [*circuits.weighted(quotient), (TRUE, base // divisor)]
            case t.Cases(cases):
                values = self._on_one_scale([value for _, value in cases], low := term.bounds[0])
                tests = [self.literal(test) for test, _ in cases]
                return [*circuits.weighted(circuits.chosen(gates, tests, values)), (TRUE, low)]
        assert isinstance(term, t.Greatest)
        low = min(value.bounds[0] for value in term.values)
        values = self._on_one_scale(list(term.values), low)
        return [*circuits.weighted(reduce(partial(circuits.greater, gates), values)), (TRUE, low)]

    def _on_one_scale(self, values: list[t.Sum], low: int) -> list[Bits]:
        width = (max(value.bounds[1] for value in values) - low).bit_length()
        return [
            circuits.added(self.gates, [*self._in_binary(v), (TRUE, -low)], width) for v in values
        ]
