"""Pack the parts of a picture that show any detail onto small sheets.

The detector's time and memory grow with its pixels, and most of a screenshot is plain.
"""

from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.vision.rect import Rect
from bot.vision.seen import Picture

Mask = NDArray[np.uint8]

PATCH_PX = 4  # the unit in which detail is looked for, and parts are cut
MIN_STEP = 10  # grey levels from one pixel to the next: the faintest legible text has more
SHEET_WIDTH, SHEET_HEIGHT = 448, 224  # at most; a sheet of this size takes the detector 40 MB
OVERLAP_PX = 32  # between the parts of an area that is larger than a sheet


class Part(NamedTuple):
    """A box of the picture, and where its top left corner lies on a sheet."""

    box: Rect
    x: int
    y: int

    @property
    def on_sheet(self) -> Rect:
        return Rect(self.x, self.y, self.x + self.box.width, self.y + self.box.height)


def detailed_patches(picture: Picture) -> Mask:
    """Return 1 for each patch near a change of colour both across and down. A rule has only one of those."""
    square = np.ones((PATCH_PX, PATCH_PX), np.uint8)
    steps = []
    for kernel in (square[:1, :2], square[:2, :1]):
        red, green, blue = cv2.split(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, kernel))
        steps.append(cv2.dilate(cv2.max(cv2.max(red, green), blue), square, anchor=(0, 0))[::PATCH_PX, ::PATCH_PX])
    return np.asarray(
        cv2.dilate((np.minimum(*steps) >= MIN_STEP).astype(np.uint8), np.ones((3, 5), np.uint8)), np.uint8
    )


def parts_of(patches: Mask) -> list[Rect]:
    """Return boxes in pixels that cover the detailed patches, and that each fit on a sheet."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(patches)
    boxes = []
    for label, (left, top, width, height, _) in enumerate(stats.tolist()[1:], 1):
        for y0, y1 in _spans(top, top + height, SHEET_HEIGHT // PATCH_PX):
            for x0, x1 in _spans(left, left + width, SHEET_WIDTH // PATCH_PX):
                x, y, across, down = cv2.boundingRect((labels[y0:y1, x0:x1] == label).astype(np.uint8))
                if across:
                    boxes.append(Rect(x0 + x, y0 + y, x0 + x + across, y0 + y + down).scaled(PATCH_PX))
    outwards = np.array(boxes, np.int32).reshape(-1, 4).T * [[-1], [-1], [1], [1]]  # A dotted page has thousands.
    is_within = np.logical_and.reduce([sides[:, None] <= sides for sides in outwards])
    return list(compress(boxes, ~(is_within & ~is_within.T).any(axis=1)))


def _spans(start: int, end: int, longest: int) -> Iterator[tuple[int, int]]:
    """Yield equal, overlapping spans from `start` to `end`."""
    overlap = OVERLAP_PX // PATCH_PX
    count = max(-(-(end - start - overlap) // (longest - overlap)), 1)
    edges = np.linspace(start, end - overlap, count + 1).round().astype(int).tolist()
    yield from ((first, last + overlap) for first, last in pairwise(edges))


def packed(boxes: Sequence[Rect]) -> list[list[Part]]:
    """Return the parts of each sheet. Each box, the tallest first, takes the smallest free space in which it fits."""
    sheets: list[list[Part]] = []
    free: list[tuple[int, Rect]] = []  # a sheet's number, and a space on that sheet
    for box in sorted(boxes, key=lambda box: -box.height):
        fitting = [each for each in free if each[1].width >= box.width and each[1].height >= box.height]
        if not fitting:
            fitting = [(len(sheets), Rect(0, 0, SHEET_WIDTH, SHEET_HEIGHT))]
            free += fitting
            sheets.append([])
        number, space = min(fitting, key=lambda each: each[1].width * each[1].height)
        free.remove((number, space))
        sheets[number].append(part := Part(box, space.left, space.top))
        _, _, right, bottom = part.on_sheet
        free += [(number, space._replace(left=right, bottom=bottom)), (number, space._replace(top=bottom))]
    return sheets
