"""Whether each cell still shows its letter, in any colours. Shapes are compared; nothing is read again."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.player.tracking.observation import LETTER_SAMPLES, Flags, Patches

MIN_SIMILARITY = 0.6  # the correlation of a letter with itself under a highlight; most other things stay well below
MIN_SIMILARITY_NEARBY = 0.75  # the same a pixel away, where a scaled page may redraw a letter after scrolling
ZOOMS = (0.7, 0.85, 1.0, 1.2, 1.45)  # how games scale a letter that is hovered, now or when it was read
SHIFTS = (-1.5, 0.0, 1.5)  # samples by which games move such a letter

Values = NDArray[np.floating]

_bell = np.hanning(LETTER_SAMPLES + 4)[2:-2]
_WEIGHTS = np.asarray(np.outer(_bell, _bell).ravel() / _bell.sum() ** 2, np.float32)  # a highlight's edge counts less


class LetterMatch(NamedTuple):
    shown: Flags  # the cells that show their letter
    inked: Flags  # the cells that show anything at all
    similarity: Values  # of each cell to its letter, 0 to 1
    contrast: Values  # of each cell, as a share of what it was at first


class LetterMatcher:
    def __init__(self, first: Patches, min_contrast: float) -> None:
        """Take the `first` patches as templates. A letter with under `min_contrast` of its contrast is covered."""
        values = _centred(first)
        strongest = (values**2).sum(axis=2).argmax(axis=1)
        self._shapes = values[np.arange(len(values)), strongest]
        self._contrast = np.maximum(_match(self._shapes, values)[1], 1e-3)
        self._min_contrast = min_contrast

    def compare(self, patches: Patches) -> LetterMatch:
        values = _centred(patches)
        similarity, contrast = _match(self._shapes, values)
        shown = self._shown(similarity, contrast / self._contrast, MIN_SIMILARITY)
        unsure = np.flatnonzero(~shown)
        shapes = self._shapes[unsure].reshape(-1, LETTER_SAMPLES, LETTER_SAMPLES)
        for step in product((-1, 0, 1), repeat=2) if len(unsure) else ():
            moved = np.roll(shapes, step, axis=(1, 2)).reshape(len(unsure), -1)
            near, strength = _match(moved - (moved @ _WEIGHTS)[:, None], values[unsure])
            shown[unsure] |= self._shown(near, strength / self._contrast[unsure], MIN_SIMILARITY_NEARBY)
        spread = np.sqrt((values**2 @ _WEIGHTS).sum(axis=1))
        inked = spread >= self._min_contrast * self._contrast
        return LetterMatch(shown, inked, similarity, spread / self._contrast)

    def shown_restyled(self, index: int, patch: Patches) -> bool:
        """Whether the cell shows its letter enlarged, shrunk or lifted."""
        shape = self._shapes[index].reshape(LETTER_SAMPLES, LETTER_SAMPLES)
        middle = (LETTER_SAMPLES - 1) / 2
        moves = (
            np.array([[zoom, 0, middle * (1 - zoom) + x], [0, zoom, middle * (1 - zoom) + y]])
            for zoom, x, y in product(ZOOMS, SHIFTS, SHIFTS)
        )
        variants = np.array([cv2.warpAffine(shape, m, shape.shape, borderMode=cv2.BORDER_REPLICATE) for m in moves])
        shapes = variants.reshape(len(variants), -1)
        similarity, contrast = _match(shapes - (shapes @ _WEIGHTS)[:, None], _centred(patch[None]))
        return bool(self._shown(similarity, contrast / self._contrast[index], MIN_SIMILARITY).any())

    def _shown(self, similarity: Values, contrast: Values, min_similarity: float) -> Flags:
        return (similarity >= min_similarity) & (contrast >= self._min_contrast)


def _centred(patches: Patches) -> Values:
    """Return cells x channels x samples, with each channel's weighted mean subtracted."""
    values = np.ascontiguousarray(patches.reshape(len(patches), -1, 3).transpose(0, 2, 1), np.float32)
    return np.asarray(values - (values @ _WEIGHTS)[..., None])


def _match(shapes: Values, values: Values) -> tuple[Values, Values]:
    """Return each patch's correlation with its template, in either polarity, and the template's contrast there."""
    shared = np.linalg.norm((values @ (shapes * _WEIGHTS)[..., None])[..., 0], axis=1)
    strength = shared / np.maximum(np.sqrt(shapes**2 @ _WEIGHTS), 1e-3)
    spread = np.sqrt((values**2 @ _WEIGHTS).sum(axis=1))
    return strength / np.maximum(spread, 1e-3), strength
