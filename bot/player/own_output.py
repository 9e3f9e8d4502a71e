"""Tell a grid that wordbot printed in a terminal from a game. Each printed row has a # at both ends."""

from collections.abc import Callable
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.desktop import Area, Frame
from bot.errors import NoPuzzle
from bot.player.frames import painted_over
from bot.vision.seen import Picture, SeenGrid

SEARCH_COLUMNS = 12  # columns to search on each side, in case only part of the printed grid was found
MAX_PRINTED_GRIDS = 6  # on one monitor
MIN_MARKED_ROWS = 0.7  # of the rows: a line of other text may have been taken for a row
MIN_CORRELATION = 0.75  # between two prints of one character, which may fall on the pixels differently
MARK_HEIGHT_RANGE = (0.6, 1.4)  # letter heights
MIN_MARK_WIDTH = 0.35  # letter heights: a ruled line is thinner
HASH_SIDE = 24  # pixels at which a mark is compared with a drawn #
HASH_STROKE = 0.1  # of that side
MIN_HASH_CORRELATION = 0.7
MIN_CONTRAST = 20  # levels of contrast: a dimmed mark has more

Grey = NDArray[np.float32]


def find_game(frame: Frame, find_grid: Callable[[Picture], SeenGrid]) -> tuple[Frame, SeenGrid]:
    """Return the frame with our own printed grids painted over, and the first other grid. Raises NoPuzzle."""
    for _ in range(MAX_PRINTED_GRIDS):
        seen = find_grid(frame.pixels)
        if not (marks := _row_marks(frame.pixels, seen)):
            return frame, seen
        top, bottom = seen.centres[0, 0, 1] - seen.pitch, seen.centres[-1, 0, 1] + seen.pitch
        first, last = frame.to_screen(marks[0] - seen.pitch, top), frame.to_screen(marks[1] + seen.pitch, bottom)
        frame = painted_over(frame, Area(first.x, first.y, last.x - first.x, last.y - first.y))
    raise NoPuzzle("The only grids on the screen are wordbot's own output. Bring the game into view.")


def _row_marks(picture: Picture, seen: SeenGrid) -> tuple[float, float] | None:
    """Return the left and right x of a printed grid, or None if the rows have no marks at their ends."""
    ys, xs = seen.centres[:, :, 1].mean(axis=1), seen.centres[:, :, 0].mean(axis=0)
    step = (xs[-1] - xs[0]) / (len(xs) - 1)
    size = (round(step), round(np.diff(ys).mean()))
    if min(size) < 2 or np.ptp(seen.centres[:, :, 1], axis=1).max() > seen.letter_height:
        return None  # a terminal's rows are level
    grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), np.uint8)
    found = []
    for start, direction in ((xs[0], -1), (xs[-1], 1)):
        columns = (start + direction * n * step for n in range(SEARCH_COLUMNS + 1))
        marks = ((x, _repeated_mark(grey, x, ys, size, seen.letter_height)) for x in columns)
        found.append(next(((x, patch) for x, patch in marks if patch is not None), (start, None)))
    (left, one), (right, other) = found
    pair = one is not None and other is not None and _alike(one, other)
    return (left, right) if pair or any(patch is not None and _is_hash(patch) for patch in (one, other)) else None


def _repeated_mark(
    grey: Picture, x: float, ys: NDArray[np.float64], size: tuple[int, int], letter_height: float
) -> Grey | None:
    """Return the patch of a letter-sized character that most rows repeat at this x, or None."""
    if not 0 <= x < grey.shape[1]:
        return None
    corners = ((round(x - size[0] / 2), round(y - size[1] / 2)) for y in ys)
    patches = [_cut(grey, corner, size) for corner in corners]
    typical = patches[len(patches) // 2]
    height, width = _ink(typical).shape
    shaped = (
        MARK_HEIGHT_RANGE[0] <= height / letter_height <= MARK_HEIGHT_RANGE[1]
        and width >= MIN_MARK_WIDTH * letter_height
    )
    if not shaped or width >= size[0] or height >= size[1]:
        return None
    return typical if np.mean([_alike(typical, patch) for patch in patches]) >= MIN_MARKED_ROWS else None


def _ink(patch: Grey) -> Grey:
    """Return each pixel's difference from the background, cropped to the mark."""
    ink = np.abs(patch - np.median(patch))
    x, y, width, height = cv2.boundingRect((ink > max(ink.max() / 3, MIN_CONTRAST)).astype(np.uint8))
    return np.asarray(ink[y : y + height, x : x + width])


def _is_hash(patch: Grey) -> bool:
    """Whether the patch shows a #.

    Where a window hides one end of the rows, the other must be told from a list's bullets by its shape.
    """
    mark = cv2.resize(_ink(patch), (HASH_SIDE, HASH_SIDE))
    ys, xs = (np.indices(mark.shape) + 0.5) / HASH_SIDE - 0.5
    for slant, across, down in product((0, 0.25), (0.16, 0.2), (0.16, 0.21)):
        uprights, bars = np.abs(np.abs(xs + slant * ys) - across), np.abs(np.abs(ys) - down)
        drawn = np.exp(-((np.minimum(uprights, bars) / HASH_STROKE) ** 2))
        if np.corrcoef(drawn.ravel(), mark.ravel())[0, 1] >= MIN_HASH_CORRELATION:
            return True
    return False


def _cut(grey: Picture, corner: tuple[int, int], size: tuple[int, int]) -> Grey:
    """Return a patch that is aligned to whole pixels, since a small font's strokes are one pixel thick."""
    middle = (corner[0] + (size[0] - 1) / 2, corner[1] + (size[1] - 1) / 2)
    return np.asarray(cv2.getRectSubPix(grey, size, middle), np.float32)


def _alike(one: Grey, other: Grey) -> bool:
    padded = np.pad(one, 2, mode="edge")
    return bool(other.std() > 0 and cv2.matchTemplate(padded, other, cv2.TM_CCOEFF_NORMED).max() >= MIN_CORRELATION)
