"""What the king adds to the general models of tours."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tourwright.models.core.attempts import Attempt, attempt_at, closing_in, guess_first
from tourwright.models.core.encoding import OUTSIDE, Encoding
from tourwright.models.core.formula import Formula
from tourwright.models.core.method import Options, Task
from tourwright.models.core.model import Model
from tourwright.models.king.block_search import in_corners
from tourwright.models.king.lemmas import LEMMA_OPTIONS, foursome_lemmas
from tourwright.models.king.rectangles import is_king_on_rectangle
from tourwright.models.problem.problems import Tour
from tourwright.models.tours.formulas import circuit, order, steps

_AUTO = ("auto", "on", "off")
_SOLVED_UNAIDED = 60  # squares; so far, guesses and foursomes cost more time than they save


def _with_lemmas(model: Model) -> Model:
    assert model.encode
    encode: Callable[..., Encoding] = model.encode
    options = {**model.options, **LEMMA_OPTIONS}
    return replace(model, encode=partial(encode, lemmas=foursome_lemmas), options=options)


def _with_auto_chosen(tour: Tour, options: Options) -> Options:
    auto = "on" if tour.board.size > _SOLVED_UNAIDED else "off"
    return {**options, **{key: auto for key in ("guesses", "foursomes") if options[key] == "auto"}}


def may_guess(tour: Tour, options: Options) -> bool:
    """A guess needs a solver that can pause."""
    is_wanted = _with_auto_chosen(tour, options)["guesses"] == "on"
    return is_wanted and tour.parity == "odd" and options["sat"] not in ("kissat", OUTSIDE)


def _encode(tour: Tour, options: Options) -> Encoding:
    return order.encode(tour, _with_auto_chosen(tour, options), foursome_lemmas)


def _with_ends_in_corners(tour: Tour, task: Task) -> Attempt:
    """Most odd king tours begin and end in corners, so the solver assumes that first."""
    if not (is_king_on_rectangle(tour) and may_guess(tour, task.options)):
        return attempt_at(_encode(tour, task.options), task.engine)
    formula, options = Formula(), _with_auto_chosen(tour, task.options)
    visits = order.constraints(formula, tour, options, foursome_lemmas)
    guess = in_corners(formula, visits.route, [visits.route.first, visits.route.last])
    return guess_first(task.engine.session(order.encoding_of(formula, visits, options)), guess)


STEPS, CIRCUIT = _with_lemmas(steps.MODEL), _with_lemmas(circuit.MODEL)
ORDER = replace(
    order.MODEL,
    encode=_encode,
    solve=closing_in(_with_ends_in_corners),
    options={**order.MODEL.options, **LEMMA_OPTIONS, "foursomes": _AUTO, "guesses": _AUTO},
)
PART_OPTIONS = {**order.MODEL.options, **LEMMA_OPTIONS}  # for a block or a region
