"""How alike two glyphs look, as a distance: 1 less their correlation."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ocr_model.glyph import SIDE, Glyphs

Vectors = NDArray[np.float32]  # of unit length, one row a glyph

BLUR = 0.9  # glyph pixels: forgives a letter that falls differently on the picture's pixels
IDENTICAL = 0.001  # no more than rounding: a narrow font's O and D are only a few times as far apart
USUAL_SPREAD = 7.0  # glyph pixels: the root mean square distance of a letter's ink from its middle
_SAMPLES = np.linspace(-12.5, 12.5, 20, dtype=np.float32)  # glyph pixels from the middle


def twins(glyphs: Glyphs, within: float = IDENTICAL) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The glyphs that are worth reading, and for every glyph, which of those it equals. A screen repeats most."""
    vectors = _unit(cv2.GaussianBlur(glyphs.reshape(-1, SIDE).astype(np.float32), (0, 0), BLUR), len(glyphs))
    first_alike = (vectors @ vectors.T > 1 - within) | np.eye(len(glyphs), dtype=bool)
    firsts = first_alike.argmax(axis=1)
    distinct = np.flatnonzero(np.bincount(firsts))
    return distinct, np.searchsorted(distinct, firsts)


def features(glyphs: Glyphs) -> Vectors:
    """Each glyph is centred and scaled by its ink, since its box, in whole pixels, is often half a pixel off."""
    ink, pixels = glyphs.astype(np.float32), np.arange(SIDE, dtype=np.float32)
    profiles = np.stack([ink.sum(axis=2), ink.sum(axis=1)]) + np.float32(1e-3)  # down and across
    profiles /= profiles.sum(axis=2, keepdims=True)
    middles = profiles @ pixels
    scales = np.sqrt(np.maximum((profiles @ pixels**2 - middles**2).sum(axis=0), 1)) / np.float32(USUAL_SPREAD)
    places = middles[..., None] + scales[:, None] * _SAMPLES
    down, across = np.exp(-0.5 * np.minimum(((places[..., None] - pixels) / np.float32(BLUR)) ** 2, 40))
    return _unit(down @ ink @ across.transpose(0, 2, 1), len(glyphs))


def distances(some: Vectors, others: Vectors) -> NDArray[np.float32]:
    return np.asarray(np.maximum(1 - some @ others.T, 0), np.float32)


def _unit(pictures: cv2.typing.MatLike, count: int) -> Vectors:
    rows = pictures.reshape(count, -1)
    rows = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6), np.float32)
