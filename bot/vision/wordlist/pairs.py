"""Pairwise measures of boxes and of colours."""

from collections.abc import Sequence

import numpy as np

from bot.vision.rect import Rect
from bot.vision.seen import Floats


class BoxPairs:
    """How each of `boxes` stands to each of `others`, as matrices of boxes x others. Lengths are in pixels."""

    def __init__(self, boxes: Sequence[Rect], others: Sequence[Rect]) -> None:
        one, other = np.array(boxes, float).reshape(-1, 1, 4), np.array(others, float).reshape(1, -1, 4)
        heights = one[..., 3] - one[..., 1], other[..., 3] - other[..., 1]
        self.min_height, self.max_height = np.minimum(*heights), np.maximum(*heights)
        gaps = np.maximum(one[..., :2], other[..., :2]) - np.minimum(one[..., 2:], other[..., 2:])
        self.across, self.down = gaps[..., 0], gaps[..., 1]  # the gaps, negative where the two overlap
        self.in_row = -2 * self.down > self.min_height
        left, top, right, bottom = np.moveaxis(other - one, 2, 0)
        self.rightwards, self.downwards = (left + right) / 2, (top + bottom) / 2  # from middle to middle
        self.offsets = np.abs([left, right, self.rightwards])  # between the left edges, the right ones and the middles
        self.misalignment = self.offsets.min(axis=0)


def colour_distances(colours: Floats) -> Floats:
    """Return the distance between each two of the colours, in grey levels."""
    return np.asarray(np.sqrt(((colours[:, None] - colours) ** 2).mean(axis=2)))
