"""Reads the text that is new on the page."""

import cv2
import numpy as np

from bot.desktop import Area, Frame
from bot.desktop.geometry import around
from bot.player.frames import best_match, crop, grown, moved, only, painted_over
from bot.player.page_text import Text, phrases, read_text
from bot.player.puzzle import ScreenPuzzle
from bot.player.tracking.changes import NOISE_LEVELS, areas_of, changed_areas
from bot.player.tracking.observation import Observation
from bot.player.vocabulary import folded

MIN_WORD_WIDTH = 24  # points: a clock's last digit and a piece of confetti are narrower
LINE_REACH = (300, 20)  # points across and down from a new word, within which the rest of its line lies
MIN_LIKENESS = 0.9  # the correlation between two captures of one line of text
CONTEXT = (3, 0.5)  # pitches across and down around a change, in which the rest of its line may lie


def texts_after(
    known: tuple[Text, ...], before: Observation, after: Observation, puzzle: ScreenPuzzle
) -> tuple[Text, ...]:
    """Return the known texts that still show, and those that have come between two observations."""
    if not (areas := changed_areas(before, after, puzzle.extent(0.5))):
        return known
    context = grown(around(areas), *(margin * puzzle.pitch for margin in CONTEXT))

    def is_new(area: Area) -> bool:
        belongs_to_page = not area.overlap(puzzle.extent(0.2)) and not puzzle.is_in_a_terminal(moved(area, after.shift))
        return belongs_to_page and any(map(area.overlap, areas))

    return (*(text for text in known if not is_new(text.area)), *read_text(after.page, context, is_new))


def new_lines(before: Frame, after: Frame, puzzle: ScreenPuzzle, clear_grid: Area | None = None) -> tuple[str, ...]:
    """Return the lines of a capture that an earlier capture of the screen did not show, even dimmed or elsewhere.

    `clear_grid` is where the grid shows, if nothing covers the grid.
    """
    if clear_grid:
        before, after = painted_over(before, clear_grid), painted_over(after, clear_grid)
    if not (written := _newly_written(before, after)):
        return ()
    old = {folded(row.text) for row in phrases(puzzle.texts)}

    def is_new(area: Area) -> bool:
        """A message pushes the lines below it down, and reading those again would take long."""
        is_a_tile = area.width < 2 * area.height
        column = area._replace(top=before.area.top, height=before.area.height)
        return not is_a_tile and best_match(crop(after, area), crop(before, column))[0] < MIN_LIKENESS

    lines = only(after, [grown(area, *LINE_REACH) for area in written])
    rows = phrases(read_text(lines, lines.area, is_new, puzzle.read_script))
    return tuple(row.text for row in rows if folded(row.text) not in old and not puzzle.is_in_a_terminal(row.area))


def _newly_written(before: Frame, after: Frame) -> list[Area]:
    """Return the areas of the new edges that could be words. A backdrop only weakens the edges behind it."""
    if before.pixels.shape != after.pixels.shape:
        return [after.area]
    then, now = (
        cv2.morphologyEx(cv2.cvtColor(each.pixels, cv2.COLOR_RGB2GRAY), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        for each in (before, after)
    )
    areas = areas_of(np.asarray(cv2.subtract(now, then) > NOISE_LEVELS, np.uint8), after.area, after.scale)
    return [area for area in areas if area.width >= MIN_WORD_WIDTH]
