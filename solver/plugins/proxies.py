"""The registry holds a proxy for a plugin's model.

Each of its functions is the plugin's text and a name. So it can be sent to any process, where it
runs the plugin when first called, and it blames the plugin for what goes wrong in the call.
"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from tourwright.models.core.method import Method
from tourwright.models.core.model import Model
from tourwright.models.problem.errors import ForeignFault, InternalError, WrongAnswer

if TYPE_CHECKING:
    from tourwright.solver.plugins.plugin import Plugin


@dataclass(frozen=True)
class _Call:
    plugin: "Plugin"
    model: str
    part: str

    def __call__(self, *arguments: Any) -> Any:
        model = self.plugin.models().get(self.model)
        if model is None:
            cause = f"run again in another process, it did not register the model {self.model}"
            raise ForeignFault(f"{self.plugin.label}: {cause}")
        function = getattr(model, self.part)
        return function and self._blaming(function, self.part)(*arguments)

    def _blaming(
        self,
        function: Callable[..., Any],
        part: str,
        validate: Callable[..., Any] | None = None,
    ) -> Callable[..., Any]:
        code = getattr(inspect.unwrap(function), "__code__", None)
        place = code and f"{code.co_filename}, line {code.co_firstlineno}"
        when = f"in {part} of model {self.model}"

        def wrapped(*arguments: Any) -> Any:
            with self.plugin.blamed(when, place):
                value = function(*arguments)
                if part == "encode":
                    return self._validated(value)
                return validate(arguments[0], value) if validate else value

        return wrapped

    def _validated(self, encoding: Any) -> Any:
        from tourwright.solver.plugins.validation import Validator

        validator = Validator(encoding)
        parts = {part: getattr(encoding, part, None) for part in ("decode", "cuts", "exclude")}
        wrapped = {
            part: self._blaming(function, part, getattr(validator, part))
            for part, function in parts.items()
            if function
        }
        return replace(encoding, **wrapped)


def proxy_of(plugin: "Plugin", model: Model) -> Model:
    # `preload` runs the plugin in a new process before the clock starts.
    parts = ("objection", "encode", "takes", "preload")
    calls: dict[str, Any] = {part: _Call(plugin, model.name, part) for part in parts}
    return replace(model, **calls)


def plugin_of(model: Method) -> "Plugin | None":
    return model.preload.plugin if isinstance(model.preload, _Call) else None


@contextmanager
def blaming_its_plugin(model: Method) -> Iterator[None]:
    """The checker knows a model by name alone; this adds whose it is."""
    try:
        yield
    except InternalError as error:
        if plugin := plugin_of(model):
            raise WrongAnswer(f"{plugin.label}: {error}") from None
        raise
