"""Compare glyphs by their pixels, and cluster them. No model is needed, so this works on any alphabet."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from ocr_model.glyph import SIDE, Glyphs

Vectors = NDArray[np.float32]  # one row a glyph

BLUR_SIGMA = 0.9  # glyph pixels: forgives a letter that falls differently on the picture's pixels
MAX_TWIN_DISTANCE = 0.001  # 1 - correlation, from rounding: a narrow font's O and D differ only a few times as much
INK_RADIUS = 7.0  # glyph pixels: the root mean square distance of a usual letter's ink from its middle
SAMPLE_OFFSETS = np.linspace(-12.5, 12.5, 20, dtype=np.float32)  # glyph pixels from the middle
MAX_DIFFERENCE = 0.24  # of full ink, at any one spot, between the glyphs of one cluster
MAX_DISPUTED_DIFFERENCE = 0.16  # the same between glyphs that are read differently: a heavy O and D are this close


def distinct_glyphs(
    glyphs: Glyphs, max_distance: float = MAX_TWIN_DISTANCE
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the indices of the distinct glyphs, and for each glyph, its twin's index among those."""
    vectors = _unit_vectors(
        cv2.GaussianBlur(glyphs.reshape(-1, SIDE).astype(np.float32), (0, 0), BLUR_SIGMA), len(glyphs)
    )
    first_alike = (vectors @ vectors.T > 1 - max_distance) | np.eye(len(glyphs), dtype=bool)
    return np.unique(first_alike.argmax(axis=1), return_inverse=True)


def features(glyphs: Glyphs) -> Vectors:
    """Return a unit vector for each glyph, to be compared by `distances`."""
    firsts: dict[bytes, int] = {}
    distinct, copy_of = np.unique(
        [firsts.setdefault(g.tobytes(), n) for n, g in enumerate(glyphs)], return_inverse=True
    )
    return _unit_vectors(_aligned(glyphs[distinct]), len(distinct))[copy_of]


def distances(some: Vectors, others: Vectors) -> NDArray[np.float32]:
    """Return 1 - correlation for each pair of feature vectors."""
    return np.asarray(np.maximum(1 - some @ others.T, 0), np.float32)


def cluster_glyphs(glyphs: Glyphs, readings: Sequence[int]) -> list[list[int]]:
    """Group the indices of look-alike glyphs by average linkage. Each group runs from its most typical to its oddest.

    `readings` numbers the letter that a model takes each glyph for. Two glyphs differ by their most different spot,
    since a sum would drown the tail of a Q or a Щ. The work grows with the cube of the number of glyphs.
    """
    if not len(glyphs):
        return []
    spots = _aligned(glyphs)
    differences = np.array([np.abs(spots - one).max(axis=1) for one in spots])
    agree = np.equal.outer(np.array(readings), np.array(readings))
    groups = _average_linkage(differences / np.where(agree, MAX_DIFFERENCE, MAX_DISPUTED_DIFFERENCE))
    return [[group[at] for at in differences[np.ix_(group, group)].sum(axis=1).argsort()] for group in groups]


def _aligned(glyphs: Glyphs) -> Vectors:
    """Return blurred samples from 0 to 1, centred and scaled by the ink: a glyph's box is often half a pixel off."""
    ink, pixels = glyphs.astype(np.float32), np.arange(SIDE, dtype=np.float32)
    profiles = np.stack([ink.sum(axis=2), ink.sum(axis=1)]) + np.float32(1e-3)  # down and across
    profiles /= profiles.sum(axis=2, keepdims=True)
    middles = profiles @ pixels
    scales = np.sqrt(np.maximum((profiles @ pixels**2 - middles**2).sum(axis=0), 1)) / np.float32(INK_RADIUS)
    places = middles[..., None] + scales[:, None] * SAMPLE_OFFSETS
    down, across = np.exp(-0.5 * np.minimum(((places[..., None] - pixels) / np.float32(BLUR_SIGMA)) ** 2, 40))
    samples = (down @ ink @ across.transpose(0, 2, 1)).reshape(len(glyphs), -1)
    return np.asarray(samples / np.float32(255 * 2 * np.pi * BLUR_SIGMA**2), np.float32)


def _unit_vectors(pictures: cv2.typing.MatLike, count: int) -> Vectors:
    rows = pictures.reshape(count, -1)
    rows = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6), np.float32)


def _average_linkage(matrix: NDArray[np.float64]) -> list[list[int]]:
    """Return clusters of indices, by merging the nearest two while their distance is below 1. Overwrites `matrix`."""
    groups = {index: [index] for index in range(len(matrix))}
    np.fill_diagonal(matrix, np.inf)
    while True:
        one, other = divmod(int(matrix.argmin()), len(matrix))
        if matrix[one, other] >= 1:
            return list(groups.values())
        sizes = [len(groups[one]), len(groups[other])]
        matrix[one] = matrix[:, one] = np.average(matrix[[one, other]], axis=0, weights=sizes)
        matrix[other] = matrix[:, other] = np.inf
        groups[one] += groups.pop(other)
