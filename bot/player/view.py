"""Cheap looks at a puzzle that has been read: a small capture, cut into cells."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.desktop import Area, Frame, Point, Screen
from bot.desktop.geometry import Pixels, around
from bot.errors import BadInput
from bot.player.frames import crop
from bot.player.puzzle import Puzzle
from bot.puzzle.grid import Cell

TILE_SAMPLES = 20  # across a cell: enough to catch a thin outline
LETTER_SAMPLES = 16  # across a letter's window
LETTER_WINDOW = 1.25  # letter heights: the letter, and little of what is drawn around it
GRID_MARGIN = 0.75  # pitches that are captured beyond the outer centres

Patches = NDArray[np.uint8]  # cells x side x side x 3


@dataclass(frozen=True, eq=False)
class Look:
    """The same parts of the puzzle each time, wherever on the screen it has gone."""

    tiles: Patches  # each whole cell
    letters: Patches  # the middle of each cell
    rim: Pixels  # a line of pixels all round the grid, 1 x length x 3
    panels: tuple[Pixels, ...]  # the areas watched beside the grid
    filler: NDArray[np.bool_]  # the cells that are in no word, and so have no reason to change
    shift: Point  # how far the puzzle was from where it was read


class View:
    def __init__(self, screen: Screen, puzzle: Puzzle, panels: Sequence[Area] = ()) -> None:
        self.screen, self.puzzle = screen, puzzle
        self.panels = list(panels)  # where they were when the puzzle was read
        self.shift = Point(0, 0)
        self.index = {cell: index for index, cell in enumerate(puzzle.points)}
        in_words = {cell for word in puzzle.solution.words for cell in word.cells}
        self.filler = np.array([cell not in in_words for cell in self.index])
        self._maps: dict[tuple[Area, Point], list[NDArray[np.float32]]] = {}

    def point(self, cell: Cell) -> Point:
        x, y = self.puzzle.points[cell]
        return Point(x + self.shift.x, y + self.shift.y)

    def moved(self, area: Area) -> Area:
        return area._replace(left=area.left + self.shift.x, top=area.top + self.shift.y)

    @property
    def grid_area(self) -> Area:
        return self.moved(self.puzzle.extent(GRID_MARGIN))

    def grab(self, area: Area | None = None) -> Frame:
        """The grid and the panels, unless another area is given."""
        area = area or around([self.grid_area, *map(self.moved, self.panels)])
        try:
            return self.screen.grab(area)
        except BadInput:  # its monitor has been unplugged
            return Frame(np.zeros((area.height, area.width, 3), np.uint8), area)

    def cut(self, frame: Frame) -> Look:
        """Parts that the frame doesn't show are black."""
        grid = Frame(crop(frame, self.grid_area), self.grid_area)
        seen = self.puzzle.seen
        step = max(1, int(min(seen.pitch / TILE_SAMPLES, seen.letter_height * LETTER_WINDOW / LETTER_SAMPLES)))
        small = cv2.resize(grid.pixels, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
        if (key := (grid.area, self.shift)) not in self._maps:
            centres = (np.array([grid.to_pixels(self.point(cell)) for cell in self.index]) + 0.5) / step - 0.5
            windows = (seen.pitch, TILE_SAMPLES), (seen.letter_height * LETTER_WINDOW, LETTER_SAMPLES)
            self._maps = {key: [_sample_points(centres, side / step, count) for side, count in windows]}
        tiles, letters = (_sample(np.asarray(small), points) for points in self._maps[key])
        rim = np.concatenate([grid.pixels[0], grid.pixels[-1], grid.pixels[:, 0], grid.pixels[:, -1]])[None]
        panels = tuple(crop(frame, self.moved(panel)) for panel in self.panels)
        return Look(tiles, letters, rim, panels, self.filler, self.shift)


def _sample_points(centres: NDArray[np.float64], side: float, count: int) -> NDArray[np.float32]:
    """Cells x count x count x 2: a square of points around each centre."""
    steps = ((np.arange(count) + 0.5) / count - 0.5) * side
    return np.asarray(centres[:, None, None] + np.dstack(np.meshgrid(steps, steps)), np.float32)


def _sample(pixels: Pixels, points: NDArray[np.float32]) -> Patches:
    flat = points.reshape(len(points), -1, 2)
    samples = cv2.remap(pixels, flat[..., 0], flat[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(samples, np.uint8).reshape(*points.shape[:3], 3)
