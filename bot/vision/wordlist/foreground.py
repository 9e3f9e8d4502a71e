"""Part a line of text from its background."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.vision.rect import Rect
from bot.vision.seen import Picture

Shades = NDArray[np.float32]  # height x width: 0 for the background, 1 for the text's full colour
Colour = NDArray[np.float32]

LUMA = np.array([0.3, 0.59, 0.11], np.float32)  # JPEG and subpixel text keep brightness sharp, and blur colour
BORDER_PX = 2
STROKE = 0.4  # the least shade of a pixel that is part of a stroke; half of it is a stroke's edge


@dataclass(frozen=True, eq=False)
class TextLine:
    """One word, or several that stand close in a row."""

    box: Rect
    foreground: Shades  # of the box
    background: Colour
    colour: Colour
    clarity: float  # 1 on a plain background, 0 where the background varies as much as the text does

    @cached_property
    def contrast(self) -> float:
        return distance(self.colour, self.background)

    @cached_property
    def stroke_width(self) -> float:
        """In pixels: the strokes' area over half their outline."""
        padded = cv2.copyMakeBorder(self.foreground, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
        outline = np.hypot(padded[1:, 1:] - padded[:-1, 1:], padded[1:, 1:] - padded[1:, :-1]).sum()
        return float(2 * self.foreground.sum() / max(outline, 1))

    @cached_property
    def blobs(self) -> list[tuple[int, int]]:
        """The left and right edge in the page of each letter, or of letters that touch."""
        filled = stretches(self.foreground.max(axis=0) > STROKE * 0.75)
        return [(self.box.left + left, self.box.left + right) for left, right in filled]


def extract_foreground(pixels: Picture, box: Rect) -> TextLine | None:
    """Return the text in the box, trimmed to its strokes, or None if the box is blank."""
    top, left = max(box.top - BORDER_PX, 0), max(box.left - BORDER_PX, 0)
    patch = pixels[top : box.bottom + BORDER_PX, left : box.right + BORDER_PX].astype(np.float32)
    border = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]])
    background = np.sort(border, axis=0)[len(border) // 2]
    top, left = max(box.top - 1, 0) - top, max(box.left - 1, 0) - left
    box = Rect(max(box.left - 1, 0), max(box.top - 1, 0), box.right, box.bottom)
    away = patch[top : top + box.height, left : left + box.width] - background
    tint = _strongest(away.reshape(-1, 3))
    if tint**2 @ LUMA < 1:
        return None
    if _is_outline(shades := away @ _along(tint)):
        tint = _strongest(away.reshape(-1, 3) * (shades.reshape(-1, 1) < 0))
    along = _along(tint)
    grains, width = np.abs((border - background) @ along), patch.shape[1]
    grains_above, grains_below = grains[: 2 * width].reshape(2, -1).copy()
    for side in (grains[:width], grains[width : 2 * width]):
        if side.min() > STROKE / 2:  # a table's line, above or below
            side[:] = 0
            break
    grain = float(np.sort(grains)[len(border) * 3 // 4])
    floor = min(1.5 * grain, STROKE)
    shades = np.clip((away @ along - floor) / (1 - floor), 0, 1).astype(np.float32)
    ruled = np.minimum(grains_above, grains_below)[left : left + box.width] > STROKE / 2  # a table's line, or a chip's
    shades[:, ruled & (shades.min(axis=0) > STROKE / 2)] = 0
    strongest = shades.max(axis=1)
    rows = [(top, bottom) for top, bottom in stretches(strongest > STROKE / 2) if strongest[top:bottom].max() > STROKE]
    y0, y1 = (rows[0][0], rows[-1][1]) if rows else (0, 0)
    columns = (shades[y0:y1].max(axis=0, initial=0) > STROKE / 2).nonzero()[0]
    if y1 - y0 < 4 or len(columns) < 2:
        return None
    x0, x1 = int(columns[0]), int(columns[-1]) + 1
    tight = Rect(box.left + x0, box.top + y0, box.left + x1, box.top + y1)
    return TextLine(tight, shades[y0:y1, x0:x1], background, background + tint, max(0.0, 1 - 3 * grain))


def distance(one: Colour, other: Colour) -> float:
    """Return the distance between two colours, in grey levels."""
    return math.dist(one.tolist(), other.tolist()) / math.sqrt(3)


def stretches(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """Return the start and end of each stretch of true values."""
    padded = np.zeros(len(flags) + 2, bool)
    padded[1:-1] = flags
    changes = (padded[1:] != padded[:-1]).nonzero()[0].tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


def _along(tint: Colour) -> Colour:
    """Return the weights that turn a difference from the background into a shade, which is 1 for the tint."""
    return np.asarray(tint * LUMA / (tint**2 @ LUMA), np.float32)


def _is_outline(shades: Shades) -> bool:
    """Whether the strokes only enclose the letters, whose fill lies on the other side of the background's colour."""
    stroke, fill = shades > STROKE, shades < -STROKE / 2
    if np.count_nonzero(fill) * 3 <= np.count_nonzero(stroke):
        return False
    enclosed = np.logical_or.accumulate(stroke) & np.logical_or.accumulate(stroke[::-1])[::-1]
    return bool(enclosed[fill].mean() > 0.9)


def _strongest(away: Colour) -> Colour:
    """Return the mean of the few pixels that differ most from the background: the middles of the strokes."""
    few = max(len(away) // 16, 1)
    return np.asarray(away[np.argpartition(-(away**2 @ LUMA), few - 1)[:few]].mean(axis=0), np.float32)
