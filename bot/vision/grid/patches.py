"""Each cell's surroundings, levelled and brought to one size, so that all later measures are in letter heights."""

from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.puzzle.grid import Cell
from bot.vision.grid.layout import Layout
from bot.vision.grid.pyramid import Pyramid

LETTER = 22  # pixels that a full-height letter takes in a patch: a little more than the model's 20
WIDTH, HEIGHT = 60, 48  # room for a two-letter tile, and for an accent and a tail
MIDDLE = ((WIDTH - 1) / 2, (HEIGHT - 1) / 2)

Value = TypeVar("Value", bound=np.generic)
Patches = NDArray[np.uint8]  # cells x HEIGHT x WIDTH x 3, RGB


def side_by_side(planes: NDArray[Value]) -> NDArray[Value]:
    """Cells x HEIGHT x WIDTH as one long strip. OpenCV filters that in one call, ten times faster than a tall pile."""
    return planes.transpose(1, 0, 2).reshape(HEIGHT, -1)


def apart(strip: NDArray[Value]) -> NDArray[Value]:
    return np.ascontiguousarray(strip.reshape(HEIGHT, -1, WIDTH).transpose(1, 0, 2))


def sample(pyramid: Pyramid, layout: Layout, cells: Sequence[Cell], letter_size: float) -> Patches:
    level = max(0, int(np.log2(letter_size / LETTER) + 0.4))  # shrinking by more than half again would drop hairlines
    picture, shrink = pyramid[level], 2**level
    axes = layout.axes(cells) * letter_size / LETTER / shrink
    origins = layout.centres(cells) / shrink - 0.5 - axes @ MIDDLE
    maps = np.concatenate([axes, origins[:, :, None]], axis=2)
    smoothing = cv2.INTER_CUBIC if letter_size < LETTER / 2 else cv2.INTER_LINEAR
    patches = np.empty((len(cells), HEIGHT, WIDTH, 3), np.uint8)
    for patch, matrix in zip(patches, maps, strict=True):
        cv2.warpAffine(picture, matrix, (WIDTH, HEIGHT), patch, smoothing | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE)
    return patches
