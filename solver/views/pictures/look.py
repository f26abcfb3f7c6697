"""How a picture is asked to look."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from tourwright.models.problem.errors import InputError

Style: TypeAlias = Literal["lines", "numbers", "both"]
PaperName: TypeAlias = Literal["a4", "letter"]

PAPERS: dict[str, tuple[float, float]] = {"a4": (595.28, 841.89), "letter": (612, 792)}  # points
PAGE_MARGIN = 42
MOST_ON_A_SHEET = 100


@dataclass(frozen=True)
class Look:
    style: Style | None = None  # without one, a route is drawn as suits its board
    bare: bool = False  # with no title, legend, caption or coordinates
    paper: PaperName | None = None

    def __post_init__(self) -> None:
        for name, words in (("style", get_args(Style)), ("paper", get_args(PaperName))):
            if (word := getattr(self, name)) not in (None, *words):
                raise InputError(f"the {name} is one of {', '.join(words)}; found {word!r:.40}")


USUAL = Look()
