"""Read a word list that scrolls in a box of its own."""

import logging
import statistics
from contextlib import suppress
from dataclasses import replace

import numpy as np

from bot.desktop import Area, Frame, Point
from bot.desktop.geometry import around
from bot.errors import NoPuzzle
from bot.player.actor import Actor
from bot.player.frames import crop, grown, moved, pasted
from bot.player.puzzle import PuzzleReader, ScreenPuzzle
from bot.player.scrolling.scan import DOWN, UP, Scan
from bot.player.scrolling.view import PageView

log = logging.getLogger(__name__)

MAX_STEPS_UP = 40
MAX_BOX_PIXELS = 6000
MARGIN = 2  # pitches around the list, in the picture that is made for the reader


def read_list_box(actor: Actor, read: PuzzleReader) -> PageView:
    """Return the tracker's view with all the listed words, if the list scrolls in a box. The box is left at its end."""
    tracker, puzzle = actor.tracker, actor.tracker.puzzle
    entries = around(puzzle.entries.values())
    actor.wheel.bring_into_view(entries, [puzzle.extent(0.5)])
    for _ in range(MAX_STEPS_UP):
        if not actor.wheel.scroll_box(UP, entries)[1]:
            break
    actor.wheel.bring_into_view(entries, [puzzle.extent(0.5)])
    to_page = Point(-tracker.shift.x, -tracker.shift.y)
    scan = Scan(tracker.grab_screen(), lambda notches: actor.wheel.scroll_box(notches, entries))
    scan.scroll_to_end(DOWN, MAX_BOX_PIXELS)
    view = replace(tracker.view, shift=tracker.shift)
    if not scan.offset:
        return view
    scroller = scan.scroller()
    xs = [scan.first.to_screen(column, 0).x for column in scan.moving_columns]
    box = around(
        [moved(entries, Point(-to_page.x, -to_page.y)), scroller.viewport._replace(left=xs[0], width=xs[-1] - xs[0])]
    )
    box = grown(box, 0, statistics.median(area.height for area in puzzle.entries.values()) / 2)
    stitched = scan.stitched()
    strip = Area(box.left, box.top + stitched.area.top - scan.first.area.top, box.width, box.height)
    strip = strip._replace(height=box.height + stitched.area.height - scan.first.area.height)
    with suppress(NoPuzzle):
        whole = read(_beside_the_grid(puzzle, Frame(crop(stitched, strip), strip)), puzzle.seen)
        if len(whole.entries) >= len(puzzle.entries):
            log.info("the list scrolls in a box, and has %d words", len(whole.entries))
            puzzle = replace(whole, frame=puzzle.frame, text=puzzle.text, boxes=())
            list_box = replace(scroller, viewport=moved(box, to_page))
            return replace(view, puzzle=puzzle, list_box=list_box, boxed_list=whole)
    return replace(view, puzzle=replace(puzzle, list_gap="unread"))


def _beside_the_grid(puzzle: ScreenPuzzle, strip: Frame) -> Frame:
    """Return a frame with nothing but the grid, in its place, and the strip of the list to its right."""
    grid, margin, scale = puzzle.extent(0.6), round(MARGIN * puzzle.pitch), puzzle.frame.scale
    place = strip.area._replace(left=grid.right + margin, top=max(grid.top, puzzle.frame.area.top + margin))
    left, top = puzzle.frame.area[:2]
    area = Area(left, top, place.right + margin - left, max(place.bottom, grid.bottom) + margin - top)
    background = np.median(strip.pixels[::4, ::4].reshape(-1, 3), axis=0)
    blank = Frame(np.full((round(area.height * scale), round(area.width * scale), 3), background, np.uint8), area)
    return pasted(pasted(blank, Frame(crop(puzzle.frame, grid), grid)), Frame(strip.pixels, place))
