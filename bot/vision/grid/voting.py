"""Let glyphs vote: a grid has one font, so those that look alike are one letter, and the others are not."""

import numpy as np
from numpy.typing import NDArray

from bot.vision.grid.similarity import distances, features
from bot.vision.seen import Floats
from ocr_model.glyph import Glyphs

MIN_SURE_PROB = 0.97  # probs above which a glyph vouches for its twins
MAX_PATTERNS = 600  # plenty for any alphabet, and keeps a huge grid linear
# Distances between glyphs are a floor plus a multiple of the usual one to the nearest other.
COPY = 0.001, 2  # this close, two glyphs are the same print, and share their probs
NOISE = 0.004, 1  # is added to every distance, so that the least ones don't count for too much
TWIN = 0.012, 3  # a sure glyph this close vouches for it
SAME_LETTER = 0.05, 3  # farther from every known letter, a glyph with copies is a new one
MAX_USUAL = 0.01  # a small board has few twins, and its nearest glyphs are other letters
ALONE = 0.7  # of the distance to the nearest letter: a glyph with no copy may only be smudged, and no new letter
SWAY, MAX_SWAY = 3.0, 5.0  # nats against a letter for each e-fold of distance from its glyphs, and at the most
MIN_VOTES = 0.3  # with fewer, nothing is known of a letter's look
ROUNDS = 3
UNPROVEN = 0.35  # of its own probs stay with a glyph that has no sure twin, and with them its doubt


def vote(glyphs: Glyphs, probs: Floats, trusted: NDArray[np.bool_]) -> tuple[Floats, NDArray[np.bool_]]:
    """Return the probs after the vote, and which glyphs have a sure twin. The arrays have one row a cell."""
    patterns = np.flatnonzero(trusted)[:MAX_PATTERNS]
    if len(patterns) < 2:
        return probs, np.zeros(len(probs), bool)
    vectors = features(glyphs)
    apart = distances(vectors, vectors[patterns])
    is_other = np.arange(len(probs))[:, None] != patterns
    usual = min(float(np.sort(np.where(is_other, apart, 1)[patterns].min(axis=1))[len(patterns) // 3]), MAX_USUAL)
    copy, noise, twin, same_letter = (floor + times * usual for floor, times in (COPY, NOISE, TWIN, SAME_LETTER))

    copies = (apart < copy) & is_other
    logs = np.log(probs + 1e-9)
    pooled = (logs + copies @ logs[patterns]) / (1 + copies.sum(axis=1, keepdims=True))
    witnesses = (is_other & ~copies).astype(np.float32)  # a glyph's own copies only repeat its reading
    remoteness = witnesses * np.log(apart + noise)
    voted = _softmax(pooled)
    for _ in range(ROUNDS):
        best = voted[patterns].max(axis=1, keepdims=True)
        votes = (voted[patterns] == best) * best**2
        counts = witnesses @ votes
        far = np.where(counts > MIN_VOTES, np.exp(remoteness @ votes / np.maximum(counts, MIN_VOTES)), np.inf)
        nearest = np.minimum(far.min(axis=1, keepdims=True), 1)
        new_letter = np.where(copies.any(axis=1, keepdims=True), same_letter, np.maximum(same_letter, ALONE * nearest))
        far = np.where(np.isfinite(far), far, np.minimum(nearest, new_letter))
        voted = _softmax(pooled - np.minimum(SWAY * np.log(far / far.min(axis=1, keepdims=True)), MAX_SWAY))
    is_sure = probs[patterns].max(axis=1) > MIN_SURE_PROB
    has_twin = ((apart < twin) & is_other & is_sure).any(axis=1)
    return np.where(has_twin[:, None], voted, voted + UNPROVEN * (probs - voted)), has_twin


def _softmax(logs: Floats) -> Floats:
    probs = np.exp(logs - logs.max(axis=1, keepdims=True))
    return np.asarray(probs / probs.sum(axis=1, keepdims=True))
