"""Options that several commands take together. Typer itself knows only one to a parameter."""

import inspect
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from typing import Any


def with_groups_spelt_out(command: Callable[..., None]) -> Callable[..., None]:
    """The command for Typer: each parameter that is a dataclass is replaced by its fields."""
    parameters: list[inspect.Parameter] = []
    groups: dict[str, Any] = {}
    for name, parameter in inspect.signature(command).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            parameters += inspect.signature(groups[name]).parameters.values()
        else:
            parameters.append(parameter)

    @wraps(command)
    def call(**given: Any) -> None:
        for name, group in groups.items():
            fields = {field: given.pop(field) for field in inspect.signature(group).parameters}
            given[name] = group(**fields)
        command(**given)

    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return call
