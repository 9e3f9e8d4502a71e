"""Separate a line of text from its background."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.vision.grid.shapes import components
from bot.vision.rect import Rect
from bot.vision.seen import Picture

Shades = NDArray[np.float32]  # height x width: 0 for the background, 1 for the text's full colour
Colour = NDArray[np.float32]

LUMA = np.array([0.3, 0.59, 0.11], np.float32)  # JPEG and subpixel text keep brightness sharp, and blur colour
BORDER_PX = 2
MIN_STROKE_SHADE = 0.4  # of a pixel that is part of a stroke; half of this is a stroke's edge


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
        return colour_distance(self.colour, self.background)

    @cached_property
    def stroke_width(self) -> float:
        """The mean stroke width in pixels: the strokes' area over half their perimeter."""
        padded = cv2.copyMakeBorder(self.foreground, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
        outline = np.hypot(padded[1:, 1:] - padded[:-1, 1:], padded[1:, 1:] - padded[1:, :-1]).sum()
        return float(2 * self.foreground.sum() / max(outline, 1))

    @property
    def raised_marks(self) -> tuple[float, ...]:
        """Where accents and the dots of i and j stand over the letters, in shares of the line's width."""
        height, width = self.foreground.shape
        _, stats = components(self.foreground > MIN_STROKE_SHADE)
        return tuple(
            (x + across / 2) / width for x, y, across, down, _ in stats[1:].tolist() if y + down < 0.4 * height
        )

    @cached_property
    def blobs(self) -> list[tuple[int, int]]:
        """The left and right edge in the page of each letter, or of letters that touch."""
        filled = true_runs(self.foreground.max(axis=0) > MIN_STROKE_SHADE * 0.75)
        return [(self.box.left + left, self.box.left + right) for left, right in filled]


def extract_foreground(pixels: Picture, box: Rect) -> TextLine | None:
    """Return the text in the box, trimmed to its strokes, or None if the box is blank."""
    top, left = max(box.top - BORDER_PX, 0), max(box.left - BORDER_PX, 0)
    patch = pixels[top : box.bottom + BORDER_PX, left : box.right + BORDER_PX].astype(np.float32)
    border = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]])
    background = np.sort(border, axis=0)[len(border) // 2]
    top, left = max(box.top - 1, 0) - top, max(box.left - 1, 0) - left
    box = Rect(max(box.left - 1, 0), max(box.top - 1, 0), box.right, box.bottom)
    differences = patch[top : top + box.height, left : left + box.width] - background
    tint = _stroke_tint(differences.reshape(-1, 3))
    if tint**2 @ LUMA < 1:
        return None
    if _is_outline(shades := differences @ _shade_weights(tint)):
        tint = _stroke_tint(differences.reshape(-1, 3) * (shades.reshape(-1, 1) < 0))
    weights = _shade_weights(tint)
    noises, width = np.abs((border - background) @ weights), patch.shape[1]
    noises_above, noises_below = noises[: 2 * width].reshape(2, -1).copy()
    for side in (noises[:width], noises[width : 2 * width]):
        if side.min() > MIN_STROKE_SHADE / 2:  # a table's line, above or below
            side[:] = 0
            break
    noise = float(np.sort(noises)[len(border) * 3 // 4])
    floor = min(1.5 * noise, MIN_STROKE_SHADE)
    shades = np.clip((differences @ weights - floor) / (1 - floor), 0, 1).astype(np.float32)
    # a table's line, or a chip's
    ruled = np.minimum(noises_above, noises_below)[left : left + box.width] > MIN_STROKE_SHADE / 2
    shades[:, ruled & (shades.min(axis=0) > MIN_STROKE_SHADE / 2)] = 0
    strongest = shades.max(axis=1)
    rows = [
        (top, bottom)
        for top, bottom in true_runs(strongest > MIN_STROKE_SHADE / 2)
        if strongest[top:bottom].max() > MIN_STROKE_SHADE
    ]
    y0, y1 = (rows[0][0], rows[-1][1]) if rows else (0, 0)
    columns = (shades[y0:y1].max(axis=0, initial=0) > MIN_STROKE_SHADE / 2).nonzero()[0]
    if y1 - y0 < 4 or len(columns) < 2:
        return None
    x0, x1 = int(columns[0]), int(columns[-1]) + 1
    tight = Rect(box.left + x0, box.top + y0, box.left + x1, box.top + y1)
    return TextLine(tight, shades[y0:y1, x0:x1], background, background + tint, max(0.0, 1 - 3 * noise))


def colour_distance(one: Colour, other: Colour) -> float:
    """Return the distance between two colours, in grey levels."""
    return math.dist(one.tolist(), other.tolist()) / math.sqrt(3)


def true_runs(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """Return the start and end of each run of true values. This takes 6 µs, where a padded np.diff takes 15."""
    padded = np.zeros(len(flags) + 2, bool)
    padded[1:-1] = flags
    changes = (padded[1:] != padded[:-1]).nonzero()[0].tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


def _shade_weights(tint: Colour) -> Colour:
    """Return the weights that turn a difference from the background into a shade, which is 1 for the tint."""
    return np.asarray(tint * LUMA / (tint**2 @ LUMA), np.float32)


def _is_outline(shades: Shades) -> bool:
    """Whether the strokes only enclose the letters, whose fill lies on the other side of the background's colour."""
    stroke, fill = shades > MIN_STROKE_SHADE, shades < -MIN_STROKE_SHADE / 2
    if np.count_nonzero(fill) * 3 <= np.count_nonzero(stroke):
        return False
    enclosed = np.logical_or.accumulate(stroke) & np.logical_or.accumulate(stroke[::-1])[::-1]
    return bool(enclosed[fill].mean() > 0.9)


def _stroke_tint(differences: Colour) -> Colour:
    """Return the text's colour less the background's: the mean of the few differences that are greatest."""
    few = max(len(differences) // 16, 1)
    return np.asarray(differences[np.argpartition(-(differences**2 @ LUMA), few - 1)[:few]].mean(axis=0), np.float32)
