"""Shapes on a page, in points, with y downwards. Inks are greys, from 0 (black) to 1 (white)."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias, TypeVar

Point: TypeAlias = tuple[float, float]
BLACK, WHITE = 0.0, 1.0


def grey(ink: float | None) -> str:
    return "none" if ink is None else "#" + f"{round(255 * ink):02x}" * 3


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: float | None = None
    outline: float = 0  # the width of a black line round it


@dataclass(frozen=True)
class Disc:
    x: float
    y: float
    radius: float
    fill: float = WHITE
    outline: float = 0


@dataclass(frozen=True)
class Polygon:
    points: list[Point]
    fill: float = WHITE
    outline: float = 0


@dataclass(frozen=True)
class Line:
    points: list[Point]
    width: float = 1
    ink: float = BLACK
    dashed: bool = False


@dataclass(frozen=True)
class Caption:
    x: float
    y: float  # of the text's middle
    text: str
    size: float
    ink: float = BLACK
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False


Shape: TypeAlias = Box | Disc | Polygon | Line | Caption
_Kind = TypeVar("_Kind", bound=Shape)

_SIZES = ("width", "height", "radius", "outline", "size")


def _moved(shape: _Kind, x: float, y: float, scale: float) -> _Kind:
    own = vars(shape)
    changes = {name: own[name] * scale for name in _SIZES if name in own}
    if "points" in own:
        changes["points"] = [(x + a * scale, y + b * scale) for a, b in own["points"]]
    else:
        changes |= {"x": x + own["x"] * scale, "y": y + own["y"] * scale}
    return replace(shape, **changes)


@dataclass
class Scene:
    """The route is kept move by move and square by square, so that a replay can reveal it."""

    width: float = 0
    height: float = 0
    title: str = ""
    background: list[Shape] = field(default_factory=list)
    legs: list[list[Line]] = field(default_factory=list)  # for each move
    stops: list[list[Shape]] = field(default_factory=list)  # for each square visited
    spots: list[Point] = field(default_factory=list)  # where each of those squares is
    cell: float = 0

    def moved(self, x: float, y: float, scale: float = 1) -> "Scene":
        """Scaled, and with its top left corner at this point."""
        return Scene(
            x + self.width * scale,
            y + self.height * scale,
            self.title,
            [_moved(shape, x, y, scale) for shape in self.background],
            [[_moved(line, x, y, scale) for line in leg] for leg in self.legs],
            [[_moved(shape, x, y, scale) for shape in stop] for stop in self.stops],
            [(x + a * scale, y + b * scale) for a, b in self.spots],
            self.cell * scale,
        )

    def shapes(self) -> list[Shape]:
        lines: list[Line] = []
        for line in (line for leg in self.legs for line in leg):
            last = lines[-1] if lines else None
            if (
                last
                and last.points[-1] == line.points[0]
                and (last.ink, last.dashed) == (line.ink, line.dashed)
            ):
                last.points.extend(line.points[1:])
            else:
                lines.append(Line(list(line.points), line.width, line.ink, line.dashed))
        return [*self.background, *lines, *(shape for stop in self.stops for shape in stop)]
