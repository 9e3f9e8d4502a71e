"""Desktop coordinates, in the points that the pointer moves by, and the conversion between pixels and points."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.errors import BadInput

Pixels = NDArray[np.uint8]  # height x width x 3, RGB

POINTER_TOLERANCE = 3  # points: rounding on a scaled monitor, or a knock on the desk, is not a move by the user


class Point(NamedTuple):
    """A pointer position. It is negative on a monitor to the left of the primary one, or above it."""

    x: int
    y: int

    def is_near(self, other: "Point") -> bool:
        """Return whether the two are within POINTER_TOLERANCE of each other."""
        return math.dist(self, other) <= POINTER_TOLERANCE


class Area(NamedTuple):
    """A rectangle of points."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def holds(self, point: Point) -> bool:
        """Return whether the point is inside. The right and bottom edges are not."""
        return self.left <= point.x < self.right and self.top <= point.y < self.bottom

    def overlap(self, other: "Area") -> "Area | None":
        """Return the intersection, or None if it is empty."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Area(left, top, right - left, bottom - top) if left < right and top < bottom else None

    def __str__(self) -> str:
        return f"{self.width}x{self.height} at {self.left},{self.top}"


def around(areas: Iterable[Area]) -> Area:
    """Return the bounding box of the areas."""
    lefts, tops, rights, bottoms = zip(*((a.left, a.top, a.right, a.bottom) for a in areas), strict=True)
    return Area(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


def visible_part(area: Area, monitors: list[Area]) -> Area:
    """Return the area clipped to the monitors. Raises BadInput if it is on none."""
    if parts := [part for monitor in monitors if (part := area.overlap(monitor))]:
        return around(parts)
    raise BadInput(f"The region {area} is not on the screen. The monitors are: {'; '.join(map(str, monitors))}.")


@dataclass(frozen=True, eq=False)
class Frame:
    """A capture, and the area that it shows. A scaled monitor has more pixels than points, by any ratio."""

    pixels: Pixels
    area: Area

    @property
    def scale(self) -> float:
        """Pixels per point."""
        return float(self.pixels.shape[1] / self.area.width)

    def to_screen(self, x: float, y: float) -> Point:
        """Return the screen point at the centre of pixel x, y."""
        height, width = self.pixels.shape[:2]
        return Point(
            self.area.left + math.floor((x + 0.5) * self.area.width / width),
            self.area.top + math.floor((y + 0.5) * self.area.height / height),
        )

    def to_pixels(self, point: Point) -> tuple[float, float]:
        """Return the pixel coordinates of a point's centre: the inverse of `to_screen`."""
        height, width = self.pixels.shape[:2]
        return (
            (point.x - self.area.left + 0.5) * width / self.area.width - 0.5,
            (point.y - self.area.top + 0.5) * height / self.area.height - 0.5,
        )
