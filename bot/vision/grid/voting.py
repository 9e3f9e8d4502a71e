"""A grid has one font, so an unsure glyph is the letter whose sure glyphs it looks like, and none of the others."""

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.vision.seen import Floats
from ocr_model.glyph import SIDE, Glyphs

SURE = 0.97  # odds above which a glyph is a pattern for its letter
MOST_PATTERNS = 600  # plenty for any alphabet, and keeps a huge grid linear
BLUR = 0.9  # glyph pixels: forgives a letter that falls differently on the picture's pixels
TWIN_SPREAD = 3  # a letter's glyphs differ by up to this many times the usual distance to the nearest twin
TWIN_FLOOR = 0.012  # and by this much even in a clean picture
IDENTICAL = 0.006  # glyphs this close differ by how they fall on the pixels, and by less than any two letters do
MOST_SWAY = 3.0  # natural-log odds that looks can add or take


def vote(glyphs: Glyphs, odds: Floats, trusted: NDArray[np.bool_]) -> tuple[Floats, NDArray[np.bool_]]:
    """The odds after the vote, and which glyphs have a sure twin. The arrays have one row a cell."""
    patterns = np.flatnonzero(trusted & (odds.max(axis=1) > SURE))[:MOST_PATTERNS]
    if len(patterns) < 2:
        return odds, np.zeros(len(odds), bool)
    vectors = features(glyphs)
    distances = 1 - vectors @ vectors[patterns].T
    distances[patterns, np.arange(len(patterns))] = np.inf
    reach = TWIN_FLOOR + TWIN_SPREAD * float(np.percentile(distances[patterns].min(axis=1), 35))
    reach = min(reach, 5 * TWIN_FLOOR)  # a small board has few twins, and its nearest glyphs are other letters

    letters = odds[patterns].argmax(axis=1)
    sway = np.zeros_like(odds)  # nothing is known against a letter without a pattern
    for letter in np.unique(letters):
        sway[:, letter] = MOST_SWAY * np.clip(1 - distances[:, letters == letter].min(axis=1) / reach, -0.5, 1)
    sway[patterns] = 0
    swayed = odds * np.exp(sway)
    return swayed / swayed.sum(axis=1, keepdims=True), distances.min(axis=1) < reach


def twins(glyphs: Glyphs, within: float = IDENTICAL) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The glyphs that are worth reading, and for every glyph, which of those it equals. A screen repeats most."""
    vectors = features(glyphs)
    first_alike = (vectors @ vectors.T > 1 - within) | np.eye(len(glyphs), dtype=bool)
    distinct, places = np.unique(first_alike.argmax(axis=1), return_inverse=True)
    return distinct, places


def features(glyphs: Glyphs) -> NDArray[np.float32]:
    """Unit vectors whose products are the glyphs' correlations."""
    soft = cv2.GaussianBlur(glyphs.reshape(-1, SIDE).astype(np.float32), (0, 0), BLUR).reshape(len(glyphs), -1)
    soft = soft - soft.mean(axis=1, keepdims=True)
    return np.asarray(soft / np.maximum(np.linalg.norm(soft, axis=1, keepdims=True), 1e-6), np.float32)
