"""Every method by name, and the names of their variants."""

import difflib
import re
import threading
from collections.abc import Callable, Sequence

from tourwright.models import arguments
from tourwright.models.core.encoding import OUTSIDE
from tourwright.models.core.method import Method, Variant
from tourwright.models.core.model import Model
from tourwright.models.king import odd_blocks
from tourwright.models.king.even import even_blocks
from tourwright.models.king.formulas import CIRCUIT, ORDER, STEPS
from tourwright.models.king.odd import bands, regions
from tourwright.models.paths import (
    axes,
    breadth_first,
    distances,
    kinds,
    products,
    reflection,
    totals,
)
from tourwright.models.problem.errors import InputError
from tourwright.models.tours.bounds.prices import slack
from tourwright.models.tours.counting import frontier
from tourwright.models.tours.formulas import (
    adder,
    binary,
    chinese_remainder,
    cycles,
    linear,
    vertex_elimination,
)
from tourwright.models.tours.reductions import reducing as reductions
from tourwright.models.tours.searches import beam, fixing, patching, streamlining, thinning
from tourwright.models.tours.searches.annealing import annealer
from tourwright.models.tours.searches.backtrack import backtracking
from tourwright.models.tours.searches.rim import rim
from tourwright.models.tours.searches.routing import router
from tourwright.models.tours.searches.tiling import tiles

# A plan holds each of these that takes its problem, unless `solver/planning/choices.py` says not.
PLANNED = (
    arguments.METHOD,
    ORDER,
    STEPS,
    binary.MODEL,
    cycles.MODEL,
    linear.METHOD,
    slack.METHOD,
    reductions.METHOD,
    backtracking.METHOD,
    frontier.METHOD,
    odd_blocks.METHOD,
    even_blocks.METHOD,
    tiles.TILING,
    router.METHOD,
    bands.METHOD,
    regions.METHOD,
    thinning.METHOD,
    patching.METHOD,
    fixing.METHOD,
    streamlining.METHOD,
    beam.METHOD,
    annealer.METHOD,
    rim.METHOD,
    axes.MODEL,
    kinds.MODEL,
    totals.METHOD,
    breadth_first.METHOD,
    products.METHOD,
    distances.SEARCH,
    distances.AUTOMATON,
    reflection.METHOD,
)
ONLY_BY_NAME = (
    CIRCUIT,
    adder.MODEL,
    chinese_remainder.MODEL,
    vertex_elimination.MODEL,
    tiles.TILES,
    breadth_first.REACHABILITY,
)
BUILT_IN = {method.name: method for method in (*PLANNED, *ONLY_BY_NAME)}
USERS_MODELS: dict[str, Model] = {}  # a name means one of these first, and no plan picks one
_IN_USE = threading.RLock()  # one of a Dask worker's threads may run a plugin while others solve


def register(model: Model) -> None:
    """Add a model of your own. Registering its name again replaces it."""
    if not isinstance(model, Model):
        raise InputError(f"register takes a Model; found {type(model).__name__}")
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", model.name):
        raise InputError(f"a model's name is lower-case letters, digits and dashes: {model.name!r}")
    if not callable(model.encode):
        raise InputError(f"model {model.name!r} needs an encode function")
    if not callable(model.objection):
        raise InputError(f"the objection of model {model.name!r} must be a function")
    for key, values in model.options.items():
        if not isinstance(values, Sequence) or isinstance(values, str) or not values:
            raise InputError(f"the option {key!r} needs a list of its values; found {values!r}")
    with _IN_USE:
        USERS_MODELS[model.name] = model


def by_name() -> dict[str, Method]:
    with _IN_USE:
        return {**BUILT_IN, **USERS_MODELS}


def registered_by(run: Callable[[], None]) -> dict[str, Model]:
    """What the function registers. The registry is left as it was."""
    with _IN_USE:
        before = dict(USERS_MODELS)
        try:
            run()
            return {name: new for name, new in USERS_MODELS.items() if new is not before.get(name)}
        finally:
            USERS_MODELS.clear()
            USERS_MODELS.update(before)


def variant(name: str) -> Variant:
    """A model's name, then its options after colons: `key=value`, `value`, `key` or `no-key`.

    >>> options = variant("order:kissat:distance=2:lemma:no-symmetry-breaking").options
    >>> [options[key] for key in ("sat", "distance", "lemma", "symmetry-breaking")]
    ['kissat', '2', 'on', 'off']
    """
    name = name.strip().lower()
    model_name, *words = name.split(":")
    if (model := by_name().get(model_name)) is None:
        raise InputError(
            f"there is no model {model_name!r}; {_advice(model_name, list(by_name()))}"
        )
    spellings: dict[str, tuple[str, str]] = {}
    if model.backend == "sat":
        spellings[OUTSIDE] = spellings[f"sat={OUTSIDE}"] = "sat", OUTSIDE
    for key, values in model.options.items():
        for value in values:
            short = {"on": key, "off": f"no-{key}"}.get(value, value)
            spellings[short] = spellings[f"{key}={value}"] = key, value
    chosen: dict[str, str] = {}
    for word in words:
        if word not in spellings:
            advice = _advice(word, list(spellings)) if spellings else "it has none"
            raise InputError(f"model {model_name} has no option {word!r}; {advice}")
        key, value = spellings[word]
        if chosen.setdefault(key, value) != value:
            raise InputError(f"{name!r} sets the option {key} twice; keep one")
    return model.with_options(chosen, name)


def _advice(word: str, known: list[str]) -> str:
    close = difflib.get_close_matches(word[:100], known, n=1)
    return f"did you mean {close[0]!r}?" if close else "'tourwright models' lists them"
