"""`search --recurrence`: which counts make a sequence, and when they are enough to go by."""

from itertools import dropwhile, pairwise

from tourwright.models.problem.errors import InputError
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.counting.repeating import repeating_layer
from tourwright.solver.formats.instances.family import Place
from tourwright.solver.formats.results.study_results import SearchResults
from tourwright.solver.studies.fitting import Fit, shortest_fit
from tourwright.solver.views.recurrence import Recurrence
from tourwright.solver.views.sequences import ONE_SIDE

_SPARE = 4  # terms beyond those that decide a recurrence; zeros between its terms are not counted
_SPARE_ZEROS = 24  # many pieces have no tour until the board is long
_LONGEST_STEP = 1_000


def boards_of(survey: SearchResults) -> dict[int, Place]:
    """By their n. Raises InputError unless their counts are a sequence."""
    if survey.counting is None:
        raise InputError("--recurrence is for --count; add it")
    if (numbered := survey.family.sequence()) is None:
        raise InputError(f"a recurrence {ONE_SIDE}")
    boards = dict(dropwhile(lambda pair: pair[1] in survey.meaningless, numbered.items()))
    for place in boards.values():
        if why := survey.meaningless.get(place):
            name = survey.family.name(place)
            raise InputError(f"a recurrence needs every count, and {name} has none: {why}")
    steps = {later - n for n, later in pairwise(boards)}
    if len(steps) > 1 or max(steps, default=1) > _LONGEST_STEP:
        cause = f"a recurrence needs equal steps of n, of at most {_LONGEST_STEP:,}"
        raise InputError(f"{cause}; search a range such as 1..40")
    return boards


def recurrence_of(survey: SearchResults) -> Recurrence | str:
    """Or else why there is none."""
    boards, terms = boards_of(survey), []
    for place in boards.values():
        result = survey.by_place.get(place)
        count = result.typed_facts.count if result else None
        if not (count and count.exact):
            return (
                f"the count of {survey.family.name(place)} is not exact; end the search before it"
            )
        terms.append(count.count)
    first, *later = boards
    searched = range(first, max(boards) + 1, later[0] - first if later else 1)
    if (fit := shortest_fit(terms)) is None:
        return (
            f"too few terms ({len(terms)}). It takes over twice as many as the order, "
            "and these cannot tell what that is, or whether there is one"
        )
    if _is_proved(fit, survey, boards):
        return _in_n(fit, searched, proved=True)
    spare = _SPARE * fit.spacing if fit.order else _SPARE_ZEROS
    if (lacking := 2 * fit.start + spare - len(terms)) > 0:
        guess = f"one of order {fit.order * searched.step} fits" if fit.order else "they end in 0"
        last = searched[-1] + lacking * searched.step
        return f"too few terms: {guess}, but it takes {lacking} more to test that, up to n = {last}"
    return _in_n(fit, searched, proved=False)


def _is_proved(fit: Fit, survey: SearchResults, boards: dict[int, Place]) -> bool:
    """Where the counts are u M^n v, so are the recurrence's errors, with another u.

    If as many of those in a row are 0 as M has states, all are, by Cayley and Hamilton.
    """
    family, first, last = survey.family, boards[min(boards)], boards[max(boards)]
    tour, kind = family.problems[last], survey.counting and survey.counting.kind
    if family.is_square or first == last or kind == "up-to-symmetry" or not isinstance(tour, Tour):
        return False
    layer = repeating_layer(tour, int(first[0] == last[0]), len(boards) - fit.start)
    if layer is None:
        return False
    too_short = sum(n < layer.shortest for n in boards)
    return len(boards) - max(fit.start, too_short + fit.order) >= layer.states


def _in_n(fit: Fit, searched: range, proved: bool) -> Recurrence:
    first, step = searched.start, searched.step
    coefficients = [0] * (fit.order * step)
    coefficients[step - 1 :: step] = fit.coefficients
    numerator = {first + index * step: each for index, each in enumerate(fit.numerator) if each}
    holds_from, spacing = first + fit.start * step, fit.spacing * step
    return Recurrence(tuple(coefficients), holds_from, proved, searched, numerator, spacing)
