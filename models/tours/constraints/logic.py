"""Not, and, or and parity of truths, each in a normal form."""

from collections import Counter
from collections.abc import Iterable

from tourwright.models.tours.constraints.terms import ALWAYS, NEVER, All, Not, Odd, Truth


def known(is_true: bool) -> Truth:
    return ALWAYS if is_true else NEVER


def negation(term: Truth) -> Truth:
    return term.term if isinstance(term, Not) else Not(term)


def conjuncts(term: Truth) -> tuple[Truth, ...]:
    return term.terms if isinstance(term, All) else (term,)


def all_of(terms: Iterable[Truth]) -> Truth:
    parts = {part for term in terms for part in conjuncts(term)}
    if NEVER in parts or any(isinstance(part, Not) and part.term in parts for part in parts):
        return NEVER
    return parts.pop() if len(parts) == 1 else All(tuple(sorted(parts)))


def any_of(terms: Iterable[Truth]) -> Truth:
    return negation(all_of(map(negation, terms)))


def odd(terms: Iterable[Truth]) -> Truth:
    """Negations are taken outside, and pairs cancel."""
    times, is_negated = Counter[Truth](), False
    for given in terms:
        term = given.term if isinstance(given, Not) else given
        is_negated ^= term is not given
        if term == ALWAYS:
            is_negated = not is_negated
        else:
            times.update(term.terms if isinstance(term, Odd) else (term,))
    parts = sorted(term for term, count in times.items() if count % 2)
    whole = Odd(tuple(parts)) if len(parts) > 1 else next(iter(parts), NEVER)
    return negation(whole) if is_negated else whole
