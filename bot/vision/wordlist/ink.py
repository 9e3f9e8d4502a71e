"""A run of text lifted off its background, and how it looks."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bot.vision.seen import Picture
from bot.vision.wordlist.page import Rect

Shades = NDArray[np.float32]  # height x width: 0 for the background, 1 for full ink
Colour = NDArray[np.float32]

LUMA = np.array([0.3, 0.59, 0.11], np.float32)  # JPEG and subpixel text keep brightness sharp, and blur colour
BORDER_PX = 2
SAME_COLOUR = 28  # grey levels
RULE = 0.2  # of full ink: the faintest spot of a ruled line
INKED = 0.4  # of full ink: a pixel that is part of a stroke


@dataclass(frozen=True, eq=False)
class Run:
    """One word, or several that stand close in a row."""

    box: Rect
    ink: Shades  # of the box
    paper: Colour
    colour: Colour
    clarity: float  # 1 on a plain background, 0 where the background varies as much as the ink

    @cached_property
    def contrast(self) -> float:
        return distance(self.colour, self.paper)

    @cached_property
    def stroke(self) -> float:
        """The usual width of a stroke, in pixels: its area over half its outline."""
        padded = bordered(self.ink)
        outline = np.hypot(padded[1:, 1:] - padded[:-1, 1:], padded[1:, 1:] - padded[1:, :-1]).sum()
        return float(2 * self.ink.sum() / max(outline, 1))

    @cached_property
    def blobs(self) -> list[tuple[int, int]]:
        """The stretches of columns with ink: letters, or letters that touch."""
        return stretches(self.ink.max(axis=0) > INKED * 0.75)

    @cached_property
    def letter_blobs(self) -> int:
        """How many blobs are as tall as a letter: the least number of letters that the run has."""
        rows = np.maximum.reduceat(self.ink, [left for left, _ in self.blobs] or [0], axis=1) > INKED
        return int((rows.sum(axis=0) > 0.5 * self.box.height).sum())


def lift(pixels: Picture, box: Rect, *, reverse: bool = False) -> Run | None:
    """The text in the box; with `reverse`, what lies on the other side of the background, as in outlined letters."""
    top, left = max(box.top - BORDER_PX, 0), max(box.left - BORDER_PX, 0)
    patch = pixels[top : box.bottom + BORDER_PX, left : box.right + BORDER_PX].astype(np.float32)
    border = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]])
    paper = np.sort(border, axis=0)[len(border) // 2]
    top, left = max(box.top - 1, 0) - top, max(box.left - 1, 0) - left
    box = Rect(max(box.left - 1, 0), max(box.top - 1, 0), box.right, box.bottom)
    away = patch[top : top + box.height, left : left + box.width] - paper
    tint = _strongest(away.reshape(-1, 3))
    if reverse:
        tint = _strongest(away.reshape(-1, 3) * (away.reshape(-1, 3) @ (tint * LUMA) < 0)[:, None])
    if (strength := float(tint**2 @ LUMA)) < 1:
        return None
    along = tint * LUMA / strength
    grains, width = np.abs((border - paper) @ along), patch.shape[1]
    for side in (grains[:width], grains[width : 2 * width]):
        if side.min() > RULE:  # a table's line, above or below
            side[:] = 0
            break
    grain = float(np.sort(grains)[len(border) * 3 // 4])
    floor = min(1.5 * grain, 0.4)
    ink = np.clip((away @ along - floor) / (1 - floor), 0, 1).astype(np.float32)
    strongest = ink.max(axis=1)
    rows = [(top, bottom) for top, bottom in stretches(strongest > INKED / 2) if strongest[top:bottom].max() > INKED]
    y0, y1 = (rows[0][0], rows[-1][1]) if rows else (0, 0)
    columns = (ink[y0:y1].max(axis=0, initial=0) > INKED / 2).nonzero()[0]
    if y1 - y0 < 4 or len(columns) < 2:
        return None
    x0, x1 = int(columns[0]), int(columns[-1]) + 1
    tight = Rect(box.left + x0, box.top + y0, box.left + x1, box.top + y1)
    return Run(tight, ink[y0:y1, x0:x1], paper, paper + tint, max(0.0, 1 - 3 * grain))


def distance(one: Colour, other: Colour) -> float:
    """Between two colours, in grey levels."""
    return math.dist(one.tolist(), other.tolist()) / math.sqrt(3)


def bordered(ink: Shades) -> Shades:
    padded = np.zeros((ink.shape[0] + 2, ink.shape[1] + 2), np.float32)
    padded[1:-1, 1:-1] = ink
    return padded


def stretches(flags: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The start and end of each stretch of true values."""
    padded = np.zeros(len(flags) + 2, bool)
    padded[1:-1] = flags
    changes = (padded[1:] != padded[:-1]).nonzero()[0].tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


def _strongest(away: Colour) -> Colour:
    """The mean of the few pixels that differ most from the background: the middles of the strokes."""
    few = max(len(away) // 16, 1)
    return np.asarray(away[np.argpartition(-(away**2 @ LUMA), few - 1)[:few]].mean(axis=0), np.float32)
