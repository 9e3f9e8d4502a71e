"""A path game leaves its tiles as they were. What shows that it took a word is a counter or a list beside them."""

import cv2
import numpy as np

from bot.desktop import Area
from bot.desktop.geometry import Pixels
from bot.player.changes import Flags, difference
from bot.player.view import Look, View

REACH = 6  # pitches around the board in which games keep their score
BOARD_MARGIN = 0.5  # pitches beyond the outer centres that are still tiles
BLOCK = 4  # points: changes are tracked in squares of this side
NEIGHBOURHOOD = (1.0, 0.2)  # pitches across and up: the rest of a clock or a counter whose last digit has changed


class Scoreboard:
    """It watches the view's one panel: at first all the surroundings, later only the part that keeps score."""

    def __init__(self, view: View) -> None:
        self._view, puzzle = view, view.puzzle
        area = puzzle.extent(REACH).overlap(puzzle.frame.area) or puzzle.frame.area
        area = area._replace(width=area.width // BLOCK * BLOCK, height=area.height // BLOCK * BLOCK)
        view.panels = [area]
        self._heeded = np.ones((area.height // BLOCK, area.width // BLOCK), bool)
        board = puzzle.extent(BOARD_MARGIN)
        top, left = max(board.top - area.top, 0) // BLOCK, max(board.left - area.left, 0) // BLOCK
        bottom, right = (board.bottom - area.top) // BLOCK + 1, (board.right - area.left) // BLOCK + 1
        self._heeded[top:bottom, left:right] = False

    def changes(self, before: Look, after: Look) -> Flags:
        """The blocks that differ. A page that has moved in between says nothing."""
        if before.shift != after.shift:
            return np.zeros_like(self._heeded)
        return self._blocks(before.panels[0], after.panels[0]) & self._heeded

    def near(self, blocks: Flags) -> Flags:
        across, up = (2 * round(reach * self._view.puzzle.pitch / BLOCK) + 1 for reach in NEIGHBOURHOOD)
        return np.asarray(cv2.dilate(blocks.astype(np.uint8), np.ones((up, across), np.uint8)), bool)

    def ignore(self, blocks: Flags) -> None:
        """These change by themselves, as a clock or an advert does."""
        self._heeded &= ~self.near(blocks)

    def narrow_to(self, blocks: Flags) -> None:
        """These keep the score. Looks taken before this can't be compared with later ones."""
        heeded = self.near(blocks) & self._heeded
        x, y, width, height = cv2.boundingRect(heeded.astype(np.uint8))
        area = self._view.panels[0]
        self._view.panels = [Area(area.left + x * BLOCK, area.top + y * BLOCK, width * BLOCK, height * BLOCK)]
        self._heeded = heeded[y : y + height, x : x + width]

    def _blocks(self, before: Pixels, after: Pixels) -> Flags:
        rows, columns = self._heeded.shape
        return np.asarray(cv2.resize(difference(before, after), (columns, rows), interpolation=cv2.INTER_AREA) > 1)
