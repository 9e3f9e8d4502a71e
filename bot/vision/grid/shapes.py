"""Shapes that might be a grid's letters: made of thin strokes, about as wide as high, and standing alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.vision.seen import Floats

Grey = NDArray[np.uint8]

STROKE = 11  # pixels: anything thicker is background here, and is found on a coarser level
FAINTEST = 12  # grey levels by which a stroke stands out, at the least
INK_SHARE = 0.4  # of the strongest stroke nearby: where a letter's soft edge ends
SMALLEST, LARGEST = 5, 130  # pixels, along a shape's longer side
SIZE_STEP = 1.5  # a band holds sizes within this factor of its middle, so that x and l, or I and W, share one
CROWDED = 0.2  # of a shape's size: letters in a word stand closer than this, letters in a grid farther
PEER = 0.6  # of a shape's size and contrast: a smaller or fainter neighbour, such as a corner digit, does not crowd it
TONE_DISTANCE = 2.5  # shape sizes for each e-fold of contrast: a faint crease is no near neighbour of a black letter
NEIGHBOURS = 12  # enough to hold all eight around a cell that is twice as wide as high


@dataclass(frozen=True, eq=False)
class Band:
    """Lone shapes of one polarity and about one size."""

    light: bool  # light strokes on a darker background
    centres: NDArray[np.complex128]  # x + iy
    sizes: Floats
    tones: Floats  # the natural logarithm of each shape's contrast
    neighbours: NDArray[np.int32]  # for each shape, the nearest others, nearest first
    numbers: NDArray[np.intp]  # the same in every band of one polarity that holds the shape


def strokes(grey: Grey, light: bool, thickest: int) -> Grey:
    """How far each pixel stands out from its surroundings, as part of a stroke. Fills and gradients give 0."""
    kernel = np.ones((thickest, thickest), np.uint8)
    return np.asarray(cv2.morphologyEx(grey, cv2.MORPH_TOPHAT if light else cv2.MORPH_BLACKHAT, kernel), np.uint8)


def components(mask: NDArray[np.bool_]) -> tuple[NDArray[np.integer], NDArray[np.int32]]:
    """Each pixel's label, and each label's left, top, width, height and area. Label 0 is the background."""
    runs = np.count_nonzero(mask[:, 1:] > mask[:, :-1]) + len(mask)  # there can't be more labels than runs
    depth = cv2.CV_16U if runs < 2**16 - 1 else cv2.CV_32S  # short labels take half the time
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=8, ltype=depth)
    return cast(NDArray[np.integer], labels), np.asarray(stats, np.int32)


def bands(grey: Grey, light: bool, fewest: int) -> Iterator[Band]:
    """Overlapping bands of size, each with `fewest` shapes or more."""
    boxes, contrasts = _boxes(grey, light)
    sizes, tones = boxes[:, 2:].max(axis=1), np.log(contrasts)
    centres = boxes[:, :2] + boxes[:, 2:] / 2
    lone = _lone(centres, boxes[:, 2:], sizes, contrasts)
    middle = SMALLEST * SIZE_STEP
    while middle < LARGEST:
        numbers = np.flatnonzero(lone & (sizes >= middle / SIZE_STEP) & (sizes < middle * SIZE_STEP))
        if len(numbers) >= fewest:
            x, y = centres[numbers].T
            neighbours = _nearest(np.column_stack([x, y, tones[numbers] * TONE_DISTANCE * middle]), NEIGHBOURS)
            yield Band(light, x + 1j * y, sizes[numbers], tones[numbers], neighbours, numbers)
        middle *= SIZE_STEP


def _boxes(grey: Grey, light: bool) -> tuple[Floats, Floats]:
    """Left, top, width and height of each connected stroke of a letter's size, and its contrast."""
    strength = strokes(grey, light, STROKE)
    nearby = cv2.dilate(strength, np.ones((STROKE, STROKE), np.uint8))
    floor = cv2.max(cv2.convertScaleAbs(nearby, alpha=INK_SHARE), (FAINTEST,))
    stats = components(strength > floor)[1]
    sizes = stats[1:, 2:4].max(axis=1)
    boxes = stats[1:, :4][(sizes >= SMALLEST) & (sizes <= LARGEST)]
    x, y, width, height = boxes.T
    probes = [
        nearby[y + height * down // 4, x + width * across // 4] for across, down in ((2, 2), (0, 2), (2, 0), (2, 3))
    ]
    return boxes.astype(np.float64), np.maximum(np.max(probes, axis=0), FAINTEST).astype(np.float64)


def _lone(centres: Floats, sides: Floats, sizes: Floats, contrasts: Floats) -> NDArray[np.bool_]:
    """Which shapes have no peer close to their left or right. A tile lies around its letter, not beside it."""
    if len(sizes) < 2:
        return np.ones(len(sizes), bool)
    near = _nearest(centres, 4)
    apart = np.abs(centres[near] - centres[:, None]) - (sides[near] + sides[:, None]) / 2
    gaps = apart.max(axis=2) / sizes[:, None]
    ratios = sizes[near] / sizes[:, None]
    peers = (ratios > PEER) & (ratios < 1 / PEER) & (contrasts[near] > PEER * contrasts[:, None])
    abreast = apart.min(axis=2) < -CROWDED * sizes[:, None]  # a badge on a tile's corner is not
    close = (np.abs(gaps) < CROWDED) & (apart[..., 0] > apart[..., 1])
    return np.asarray(~(peers & abreast & close).any(axis=1))


def _nearest(points: Floats, count: int) -> NDArray[np.int32]:
    exact_tree: dict[str, bool | int | float | str] = {"algorithm": 4}  # FLANN_INDEX_KDTREE_SINGLE
    data = points.astype(np.float32)
    found = cv2.flann.Index(data, exact_tree).knnSearch(data, min(count + 1, len(data)), params={})[0]
    return np.asarray(found[:, 1:], np.int32)
