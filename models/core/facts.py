"""What an answer says besides its route. The names of the fields are the keys in JSON."""

from dataclasses import dataclass, is_dataclass
from typing import Any, Literal, TypeAlias

CountKind: TypeAlias = Literal["directed", "undirected", "up-to-symmetry"]


@dataclass(frozen=True)
class Track:
    """Of a bounce."""

    steps: int
    visited: int
    covers_colour: bool
    end: list[int] | None


@dataclass(frozen=True)
class DistanceTable:
    diameter: int
    pairs: dict[str, int]
    unreachable: int
    farthest: list[list[int]] | None


@dataclass(frozen=True)
class Count:
    count: int
    exact: bool
    kind: CountKind


@dataclass(frozen=True)
class Difference:
    second_tour: list[list[int]]
    differing_steps: list[int]


@dataclass(frozen=True)
class Conflict:
    conflict: list[str]
    conflict_is_minimal: bool


@dataclass(frozen=True)
class Facts:
    track: Track | None = None
    table: DistanceTable | None = None
    count: Count | None = None
    difference: Difference | None = None
    conflict: Conflict | None = None
    found_by: str | None = None
    missing_at_least: int | None = None
    stored_blocks: dict[str, int] | None = None
    tile_side: int | None = None
    arrivals: dict[str, list[Any]] | None = None

    def flattened(self) -> dict[str, Any]:
        flat: dict[str, Any] = {}
        for name, value in vars(self).items():
            if is_dataclass(value):
                flat |= vars(value)
            elif value is not None:
                flat[name] = value
        return flat
