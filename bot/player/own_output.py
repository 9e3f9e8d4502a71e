"""Tell a grid that wordbot printed in a terminal from a game. Each printed row has a # at both ends."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.desktop import Area, Frame
from bot.errors import NoPuzzle
from bot.player.view import without
from bot.vision.seen import Picture, SeenGrid

BEYOND = 12  # columns to search on each side, in case only part of the printed grid was found
PRINTED_GRIDS = 6  # on one monitor at most
ROWS_WITH_MARK = 0.7  # the row of column numbers has none
ALIKE = 0.75  # the correlation of two prints of one character, which may fall on the pixels differently
MARK_HEIGHT = (0.6, 1.4)  # letter heights
MARK_WIDTH = 0.35  # letter heights at least: a ruled line is thinner
FAINT = 20  # levels of contrast: a dimmed mark has more

Grey = NDArray[np.float32]


def find_game(frame: Frame, find_grid: Callable[[Picture], SeenGrid]) -> tuple[Frame, SeenGrid]:
    """The first grid that is not our own print, and the frame with such prints painted over. Raises NoPuzzle."""
    for _ in range(PRINTED_GRIDS):
        seen = find_grid(frame.pixels)
        if not (marks := _row_marks(frame.pixels, seen)):
            return frame, seen
        top, bottom = seen.centres[0, 0, 1] - seen.pitch, seen.centres[-1, 0, 1] + seen.pitch
        first, last = frame.to_screen(marks[0] - seen.pitch, top), frame.to_screen(marks[1] + seen.pitch, bottom)
        frame = without(frame, Area(first.x, first.y, last.x - first.x, last.y - first.y))
    raise NoPuzzle("The only grids on the screen are wordbot's own output. Bring the game into view.")


def _row_marks(picture: Picture, seen: SeenGrid) -> tuple[float, float] | None:
    """The x of the two columns, one on each side, in which every row has the same small mark."""
    ys, xs = seen.centres[:, :, 1].mean(axis=1), seen.centres[:, :, 0].mean(axis=0)
    step = (xs[-1] - xs[0]) / (len(xs) - 1)
    size = (round(step), round(np.diff(ys).mean()))
    if min(size) < 2 or np.ptp(seen.centres[:, :, 1], axis=1).max() > seen.letter_height:
        return None  # a terminal's rows are level
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    found = []
    for start, way in ((xs[0], -1), (xs[-1], 1)):
        columns = (start + way * n * step for n in range(BEYOND + 1))
        marks = ((x, _repeated_mark(grey, x, ys, size, seen.letter_height)) for x in columns)
        if not (mark := next(((x, patch) for x, patch in marks if patch is not None), None)):
            return None
        found.append(mark)
    (left, one), (right, other) = found
    return (left, right) if _alike(one, other) else None


def _repeated_mark(
    grey: NDArray[np.generic], x: float, ys: NDArray[np.float64], size: tuple[int, int], letter_height: float
) -> Grey | None:
    if not 0 <= x < grey.shape[1]:
        return None
    patches = [np.asarray(cv2.getRectSubPix(grey, size, (float(x), float(y))), np.float32) for y in ys]
    typical = patches[len(patches) // 2]
    ink = np.abs(typical - np.median(typical))
    _, _, width, height = cv2.boundingRect((ink > max(ink.max() / 2, FAINT)).astype(np.uint8))
    shaped = MARK_HEIGHT[0] <= height / letter_height <= MARK_HEIGHT[1] and width >= MARK_WIDTH * letter_height
    if not shaped or width >= size[0] or height >= size[1]:
        return None
    return typical if np.mean([_alike(typical, patch) for patch in patches]) >= ROWS_WITH_MARK else None


def _alike(one: Grey, other: Grey) -> bool:
    padded = np.pad(one, 2, mode="edge")
    return bool(other.std() > 0 and cv2.matchTemplate(padded, other, cv2.TM_CCOEFF_NORMED).max() >= ALIKE)
