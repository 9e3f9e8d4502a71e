"""Sorting glyphs into look-alikes. Pixels decide, so it works on letters that the model has never seen."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from ocr_model.glyph import Glyphs

# Two glyphs differ by as much as their most different spot, from 0 to 1. A sum over the whole glyph would drown
# the tail of a Q or a Щ in the noise along the other strokes.
FRAME = 32  # pixels a side, in which glyphs are compared
SPREAD = 7.5  # pixels from its centre at which a glyph's ink is put to lie, as a root mean square
BLUR = 1.0  # glyph pixels: forgives a letter that falls differently on the picture's pixels
STRIDE = 2  # after the blur, every second pixel says it all
REACH = 0.21  # a letter's glyphs in one picture are seldom further apart
WARY_REACH = 0.14  # between glyphs that the model reads differently: in a heavy font, O and D are this close


def look_alikes(glyphs: Glyphs, readings: Sequence[int]) -> list[list[int]]:
    """Groups of indices, by average linkage. Each begins with its most typical glyph, and ends with its oddest.

    `readings` numbers the letter that the model takes each glyph for.
    """
    if not len(glyphs):
        return []
    differences = _differences(glyphs)
    agree = np.equal.outer(np.array(readings), np.array(readings))
    groups = _merge(differences / np.where(agree, REACH, WARY_REACH))
    return [[group[at] for at in differences[np.ix_(group, group)].sum(axis=1).argsort()] for group in groups]


def _differences(glyphs: Glyphs) -> NDArray[np.float32]:
    soft = np.array([cv2.GaussianBlur(_aligned(glyph), (0, 0), BLUR) for glyph in glyphs])
    spots = soft[:, ::STRIDE, ::STRIDE].reshape(len(glyphs), -1)
    return np.array([np.abs(spots - one).max(axis=1) for one in spots])


def _aligned(glyph: Glyphs) -> NDArray[np.float32]:
    """Placed and sized by its ink. Its box is whole pixels, which for a small letter is a tenth of its height out."""
    ink = glyph.astype(np.float32) / 255
    moments = cv2.moments(ink)
    mass, middle = max(moments["m00"], 1e-6), (FRAME - 1) / 2
    scale = SPREAD / max(np.sqrt((moments["mu20"] + moments["mu02"]) / mass), 1)
    x, y = (middle - scale * moments[name] / mass for name in ("m10", "m01"))
    return np.asarray(cv2.warpAffine(ink, np.array([[scale, 0, x], [0, scale, y]]), (FRAME, FRAME)), np.float32)


def _merge(apart: NDArray[np.float64]) -> list[list[int]]:
    """Join the two nearest groups, for as long as they are less than 1 apart."""
    groups = {index: [index] for index in range(len(apart))}
    np.fill_diagonal(apart, np.inf)
    while True:
        one, other = divmod(int(apart.argmin()), len(apart))
        if apart[one, other] >= 1:
            return list(groups.values())
        sizes = [len(groups[one]), len(groups[other])]
        apart[one] = apart[:, one] = np.average(apart[[one, other]], axis=0, weights=sizes)
        apart[other] = apart[:, other] = np.inf
        groups[one] += groups.pop(other)
