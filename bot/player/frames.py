"""Cut an area out of a capture, or paint it over."""

import numpy as np

from bot.desktop import Area, Frame
from bot.desktop.geometry import Pixels


def crop(frame: Frame, area: Area) -> Pixels:
    """A copy of the area's pixels, black where the frame ends."""
    left, top = _corner(frame, area)
    part = np.zeros((max(1, round(area.height * frame.scale)), max(1, round(area.width * frame.scale)), 3), np.uint8)
    shown = frame.pixels[max(top, 0) : max(top + part.shape[0], 0), max(left, 0) : max(left + part.shape[1], 0)]
    y, x = max(-top, 0), max(-left, 0)
    part[y : y + shown.shape[0], x : x + shown.shape[1]] = shown
    return part


def painted_over(frame: Frame, area: Area) -> Frame:
    """A copy of the frame with the area black."""
    left, top = _corner(frame, area)
    right, bottom = left + round(area.width * frame.scale), top + round(area.height * frame.scale)
    pixels = frame.pixels.copy()
    pixels[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)] = 0
    return Frame(pixels, frame.area)


def _corner(frame: Frame, area: Area) -> tuple[int, int]:
    """The area's top left corner, in the frame's pixels."""
    return round((area.left - frame.area.left) * frame.scale), round((area.top - frame.area.top) * frame.scale)
