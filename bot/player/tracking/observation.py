"""One capture of a puzzle that has been read, cut into cells."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.desktop import Area, Frame, Point
from bot.desktop.geometry import Pixels
from bot.player.frames import crop
from bot.player.puzzle import ScreenPuzzle

TILE_SAMPLES = 20  # across a cell: enough to catch a thin outline
LETTER_SAMPLES = 16  # across a letter's window
LETTER_WINDOW = 1.25  # letter heights: the letter, and little of what is drawn around it
GRID_MARGIN = 0.75  # pitches that are captured beyond the outer centres

Patches = NDArray[np.uint8]  # cells x side x side x 3
Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Observation:
    """One capture, cut into cells in the order of `ScreenPuzzle.points`. A cell out of view looks as it last did."""

    page: Frame  # the part of the capture that shows the page, at its place on the page
    screen: Frame  # all of the capture, at its place on the screen
    scale: float  # pixels a point
    shift: Point  # from the page to the screen
    tiles: Patches  # each whole cell
    letters: Patches  # the middle of each cell
    in_view: Flags
    filler: Flags  # the cells that are in no word, and so have no reason to change

    def shows(self, area: Area) -> bool:
        return area.overlap(self.page.area) == area

    def crop(self, area: Area) -> Pixels:
        return crop(self.page, area, self.scale)


class CellSampler:
    """Cuts the same patches out of every capture, wherever on the screen the grid has gone."""

    def __init__(self, puzzle: ScreenPuzzle) -> None:
        self._area, seen = puzzle.extent(GRID_MARGIN), puzzle.seen
        window = seen.letter_height * LETTER_WINDOW
        self._step = max(1, int(min(seen.pitch / TILE_SAMPLES, window / LETTER_SAMPLES)))
        grid = Frame(crop(puzzle.frame, self._area), self._area)
        self.centres = np.array([grid.to_pixels(point) for point in puzzle.points.values()])  # in the grid's pixels
        self.offsets = np.zeros_like(self.centres)  # the pixels by which each cell has moved within the grid
        centres = (self.centres + 0.5) / self._step - 0.5
        self._tile_points = _sample_points(centres, seen.pitch / self._step, TILE_SAMPLES)
        self._letter_points = _sample_points(centres, window / self._step, LETTER_SAMPLES)

    def cut(self, grid: Pixels) -> tuple[Patches, Patches]:
        """Return the tiles and the letters, from the pixels of the grid and its margin."""
        offsets = np.asarray(self.offsets[:, None, None] / self._step, np.float32)
        zoom = 1 / self._step
        small = np.asarray(cv2.resize(grid, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), np.uint8)
        return _sample(small, self._tile_points + offsets), _sample(small, self._letter_points + offsets)


def _sample_points(centres: NDArray[np.float64], side: float, count: int) -> NDArray[np.float32]:
    """Return a square of points around each centre: cells x count x count x 2."""
    steps = ((np.arange(count) + 0.5) / count - 0.5) * side
    return np.asarray(centres[:, None, None] + np.dstack(np.meshgrid(steps, steps)), np.float32)


def _sample(pixels: Pixels, points: NDArray[np.float32]) -> Patches:
    flat = points.reshape(len(points), -1, 2)
    samples = cv2.remap(pixels, flat[..., 0], flat[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(samples, np.uint8).reshape(*points.shape[:3], 3)
