"""Cut, paste and paint areas of a capture, and measure between areas."""

from collections.abc import Sequence

import cv2
import numpy as np

from bot.desktop import Area, Frame, Point
from bot.desktop.geometry import Pixels, around


def crop(frame: Frame, area: Area, scale: float | None = None) -> Pixels:
    """Return a copy of the area's pixels, black where the frame ends.

    A small capture's own scale is rounded, so crops that are to be compared take their size from one `scale`.
    """
    (left, top), scale = _corner(frame, area), scale or frame.scale
    part = np.zeros((max(1, round(area.height * scale)), max(1, round(area.width * scale)), 3), np.uint8)
    shown = frame.pixels[max(top, 0) : max(top + part.shape[0], 0), max(left, 0) : max(left + part.shape[1], 0)]
    y, x = max(-top, 0), max(-left, 0)
    part[y : y + shown.shape[0], x : x + shown.shape[1]] = shown
    return part


def painted_over(frame: Frame, area: Area) -> Frame:
    """Return a copy of the frame with the area black."""
    left, top = _corner(frame, area)
    right, bottom = left + round(area.width * frame.scale), top + round(area.height * frame.scale)
    pixels = frame.pixels.copy()
    pixels[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)] = 0
    return Frame(pixels, frame.area)


def only(frame: Frame, areas: Sequence[Area]) -> Frame:
    """Return the part of the frame that holds the areas, with black between them."""
    whole = around(areas).overlap(frame.area) or frame.area
    part = Frame(np.zeros_like(crop(frame, whole)), whole)
    for area in areas:
        _paste(part, frame, area.overlap(whole))
    return part


def pasted(frame: Frame, part: Frame) -> Frame:
    """Return a copy of the frame with the part on top of it, where the two overlap."""
    copy = Frame(frame.pixels.copy(), frame.area)
    _paste(copy, part, part.area.overlap(frame.area))
    return copy


def _paste(onto: Frame, source: Frame, area: Area | None) -> None:
    if area:
        (left, top), patch = _corner(onto, area), crop(source, area)
        target = onto.pixels[top : top + patch.shape[0], left : left + patch.shape[1]]
        target[:] = patch[: target.shape[0], : target.shape[1]]


def likeness(one: Pixels, other: Pixels) -> float:
    """Return how alike the shapes in two pictures are, from 0 to 1, whatever their colours."""
    return best_match(one, other)[0] if one.shape == other.shape else 0.0


def best_match(part: Pixels, scene: Pixels) -> tuple[float, tuple[int, int]]:
    """Return the greatest likeness of the part to any place in the scene, and that place's top left pixel."""
    wanted, shown = (cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) for pixels in (part, scene))
    is_blank = not (np.ptp(wanted) and np.ptp(shown))
    if is_blank or shown.shape[0] < wanted.shape[0] or shown.shape[1] < wanted.shape[1]:
        return 0, (0, 0)
    _, best, _, (x, y) = cv2.minMaxLoc(np.abs(cv2.matchTemplate(shown, wanted, cv2.TM_CCOEFF_NORMED)))
    return best, (x, y)


def moved(area: Area, by: Point) -> Area:
    return area._replace(left=area.left + by.x, top=area.top + by.y)


def grown(area: Area, across: float, down: float | None = None) -> Area:
    """Return the area with a margin of `across` at its sides, and `down` (by default the same) above and below."""
    x, y = round(across), round(across if down is None else down)
    return Area(area.left - x, area.top - y, area.width + 2 * x, area.height + 2 * y)


def middle(area: Area) -> Point:
    return Point(area.left + area.width // 2, area.top + area.height // 2)


def gaps(one: Area, other: Area) -> tuple[int, int]:
    """Return the distances across and down between two areas, negative where they overlap."""
    return (
        max(one.left, other.left) - min(one.right, other.right),
        max(one.top, other.top) - min(one.bottom, other.bottom),
    )


def _corner(frame: Frame, area: Area) -> tuple[int, int]:
    """Return the area's top left corner, in the frame's pixels."""
    return round((area.left - frame.area.left) * frame.scale), round((area.top - frame.area.top) * frame.scale)
