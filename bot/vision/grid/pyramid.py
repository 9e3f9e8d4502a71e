"""A picture at full size, half size, quarter size and so on."""

import cv2
import numpy as np

from bot.vision.seen import Picture

MAX_FIRST_SIDE = 1400  # pixels: at this size most letters still show, and a search takes a few milliseconds
MAX_SIDE = 4200  # pixels: a 4K desktop is searched whole, while a larger photo has no letters that small
MIN_SIDE = 150  # pixels: nothing smaller holds a grid that the level above would miss


class Pyramid:
    """Level n is the picture shrunk 2**n times. Each is made when first asked for."""

    def __init__(self, picture: Picture) -> None:
        self._levels = [picture]

    def __getitem__(self, level: int) -> Picture:
        while len(self._levels) <= level:
            finer = self._levels[-1]
            height, width = (max(side // 2, 1) for side in finer.shape[:2])
            half = cv2.resize(finer[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
            self._levels.append(np.asarray(half, np.uint8))
        return self._levels[level]

    def search_order(self) -> list[int]:
        """Return the likeliest level, then finer ones for small letters, then coarser for heavy or noisy ones."""
        height, width = self[0].shape[:2]
        sides = [max(height, width) >> level for level in range(16)]
        first = next(level for level, side in enumerate(sides) if side <= MAX_FIRST_SIDE)
        finer = [level for level in reversed(range(first)) if (height * width) >> (2 * level) <= MAX_SIDE**2]
        coarser = [level for level in (first + 1, first + 2) if sides[level] >= MIN_SIDE]
        return [first, *finer, *coarser]
