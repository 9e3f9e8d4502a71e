"""Find a grid again after the page has scrolled, the window has moved, or the grid's rows have spread."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.desktop import Area, Frame, Point, Screen
from bot.desktop.geometry import Pixels
from bot.player.frames import crop
from bot.puzzle.grid import Cell

COARSE_PITCH_PX = 12  # pixels a cell in the first pass: letters still differ, and a monitor takes a few milliseconds
MIN_CORRELATION = 0.4  # for a match to be refined; the tracker then checks the letters
MAX_SPREAD = 0.2  # pitches by which a cell may move within its grid, and still be pressed at its old centre


def find_again(screen: Screen, last: Frame, pitch: float) -> Point | None:
    """Return where the top left corner of `last` is now, on any monitor, or None. The pitch is in points."""
    coarse_zoom = min(1.0, COARSE_PITCH_PX / pitch)
    frames = [screen.grab(monitor) for monitor in screen.monitors()]
    (score, corner), frame = max(
        ((_best_place(frame, last, coarse_zoom), frame) for frame in frames), key=lambda x: x[0]
    )
    if score < MIN_CORRELATION:
        return None
    slack = round(2 / coarse_zoom)
    near = Area(corner.x - slack, corner.y - slack, last.area.width + 2 * slack, last.area.height + 2 * slack)
    return _best_place(Frame(crop(frame, near), near), last, 1.0)[1]


def cell_offsets(
    before: Pixels, after: Pixels, cells: Sequence[Cell], centres: NDArray[np.float64], pitch: float
) -> NDArray[np.float64]:
    """Return the pixels by which each cell's column and row have moved between two captures of the grid.

    A selected tile that gets a thicker border or a bolder letter pushes the other rows and columns of a table aside.
    """
    half, reach = round(pitch / 2), round(MAX_SPREAD * pitch)
    then, now = (cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) for pixels in (before, after))

    def offset(centre: list[int]) -> tuple[int, int]:
        tile, scene = (
            cv2.getRectSubPix(then, (half, half), centre),
            cv2.getRectSubPix(now, (half + 2 * reach,) * 2, centre),
        )
        x, y = cv2.minMaxLoc(cv2.matchTemplate(scene, tile, cv2.TM_CCOEFF_NORMED))[3]
        return x - reach, y - reach

    across, down = np.array([offset(centre) for centre in centres.round().tolist()]).T
    rows, columns = np.array(cells).T
    return np.array([(np.median(across[columns == column]), np.median(down[rows == row])) for row, column in cells])


def _best_place(frame: Frame, wanted: Frame, zoom: float) -> tuple[float, Point]:
    """Return the correlation and corner of the best template match, at `zoom` pixels a point.

    The frame is padded, for a grid that touches the screen's edge.
    """
    scene, part = _grey(frame, zoom), _grey(wanted, zoom)
    scene = np.pad(scene, COARSE_PITCH_PX, mode="edge")
    if scene.shape[0] < part.shape[0] or scene.shape[1] < part.shape[1]:
        return 0.0, Point(0, 0)
    _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(scene, part, cv2.TM_CCOEFF_NORMED))
    left, top = (round((offset - COARSE_PITCH_PX) / zoom) for offset in (x, y))
    return score, Point(frame.area.left + left, frame.area.top + top)


def _grey(frame: Frame, zoom: float) -> Pixels:
    grey = cv2.cvtColor(frame.pixels, cv2.COLOR_RGB2GRAY)
    factor = zoom / frame.scale
    return np.asarray(cv2.resize(grey, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA), np.uint8)
