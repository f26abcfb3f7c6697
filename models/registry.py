"""Every method by name, and the names of their variants."""

import difflib
import re
import threading
from collections import ChainMap, UserDict
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from copy import copy
from importlib import import_module
from typing import Any

from tourwright.models.core.encoding import OUTSIDE
from tourwright.models.core.method import Method, Variant
from tourwright.models.core.model import Model
from tourwright.models.problem.errors import InputError

# Where each method is, in `models/`. A plan holds every method of the first two tables that takes
# its problem, unless `solver/planning/choices/` says not.
FOR_TOURS = {
    "order": "king.formulas:ORDER",
    "steps": "king.formulas:STEPS",
    "binary": "tours.formulas.binary:MODEL",
    "cycles": "tours.formulas.cycles:MODEL",
    "linear": "tours.formulas.linear:METHOD",
    "prices": "tours.bounds.prices.slack:METHOD",
    "reductions": "tours.reductions.reducing:METHOD",
    "backtrack": "tours.searches.backtrack.backtracking:METHOD",
    "frontier": "tours.counting.frontier:METHOD",
    "blocks": "king.odd_blocks:METHOD",
    "even-blocks": "king.even.even_blocks:METHOD",
    "tiling": "tours.searches.tiling.tiles:TILING",
    "routing": "tours.searches.routing.router:METHOD",
    "bands": "king.odd.bands:METHOD",
    "regions": "king.odd.regions:METHOD",
    "peeling": "king.odd.peeling.peeling:METHOD",
    "thinning": "tours.searches.thinning:METHOD",
    "patching": "tours.searches.patching:METHOD",
    "fixing": "tours.searches.fixing:METHOD",
    "streamlining": "tours.searches.streamlining:METHOD",
    "beam": "tours.searches.beam:METHOD",
    "annealing": "tours.searches.annealing.annealer:METHOD",
    "rim": "tours.searches.rim.rim:METHOD",
}
FOR_PATHS = {  # and for distances and bounces
    "axes": "paths.axes:MODEL",
    "kinds": "paths.kinds:MODEL",
    "totals": "paths.totals.totals:METHOD",
    "graph": "paths.breadth_first:METHOD",
    "products": "paths.products:METHOD",
    "all-pairs": "paths.distances:SEARCH",
    "automaton": "paths.distances:AUTOMATON",
    "reflection": "paths.reflection:METHOD",
}
ONLY_BY_NAME = {
    "circuit": "king.formulas:CIRCUIT",
    "adder": "tours.formulas.adder:MODEL",
    "chinese-remainder": "tours.formulas.chinese_remainder:MODEL",
    "vertex-elimination": "tours.formulas.vertex_elimination:MODEL",
    "tiles": "tours.searches.tiling.tiles:TILES",
    "reachability": "paths.breadth_first:REACHABILITY",
}


class _Methods(UserDict[str, Any]):
    """A method's file is imported when the method is first asked for."""

    def __getitem__(self, name: str) -> Method:
        if isinstance(place := self.data[name], str):
            module, attribute = place.split(":")
            self.data[name] = getattr(import_module(f"tourwright.models.{module}"), attribute)
        method: Method = self.data[name]
        return method


BUILT_IN: MutableMapping[str, Method] = _Methods(
    {"counting": "arguments:METHOD", **FOR_TOURS, **FOR_PATHS, **ONLY_BY_NAME}
)
USERS_MODELS: dict[str, Model] = {}  # a name means one of these first, and no plan picks one
_IN_USE = threading.RLock()  # a plugin may run in one thread while another uses the registry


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
    marked = copy(model)  # `replace` would call a subclass's own `__init__`
    object.__setattr__(marked, "is_users", True)
    with _IN_USE:
        USERS_MODELS[model.name] = marked


def by_name() -> Mapping[str, Method]:
    with _IN_USE:
        return ChainMap(dict(USERS_MODELS), BUILT_IN)


def import_every_method() -> None:
    """Before forking many children that make plans, or each would import its own."""
    list(BUILT_IN.values())


def is_one_of(method: Method, *names: str) -> bool:
    """Of the built-in methods."""
    return method.name in names and not method.is_users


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


def variant(name: str, methods: Mapping[str, Method] | None = None) -> Variant:
    """A model's name, then its options after colons: `key=value`, `value`, `key` or `no-key`.

    >>> options = variant("order:kissat:distance=2:lemma:no-symmetry-breaking").options
    >>> [options[key] for key in ("sat", "distance", "lemma", "symmetry-breaking")]
    ['kissat', '2', 'on', 'off']
    """
    name = name.strip().lower()
    model_name, *words = name.split(":")
    methods = by_name() if methods is None else methods
    if (model := methods.get(model_name)) is None:
        advice = _advice(model_name, list(methods))
        raise InputError(f"there is no model {model_name!r}; {advice}")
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
