"""Turn the wheel to see all of the puzzle: first the page, then a box that the list scrolls in."""

import logging
import math
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.desktop import Area, Desktop, Frame, Point
from bot.desktop.geometry import around
from bot.errors import BadInput, NoPuzzle
from bot.player.actor import Actor
from bot.player.frames import grown, middle
from bot.player.patience import Patience
from bot.player.puzzle import PuzzleReader, ScreenPuzzle
from bot.player.scrolling.list_box import read_list_box
from bot.player.scrolling.mouse_wheel import BRIEF_WHEEL_TIMEOUT_S
from bot.player.scrolling.scan import DOWN, UP, Scan
from bot.player.scrolling.view import PageView, Scroller
from bot.player.tracking.tracker import GridTracker
from bot.vision.notices import Side, grid_cut_off
from bot.vision.seen import ListGap, SeenGrid

log = logging.getLogger(__name__)

MIN_CLEARANCE = 2.5  # pitches of page beyond the grid and the list, which show that both end there
SIDES_TOWARDS: dict[ListGap, Side] = {"above": "top", "below": "bottom"}
SCAN_DISTANCES = (1, 3)  # screen heights to scroll by each way: at first, and if that was not enough


def survey(
    desktop: Desktop, read: PuzzleReader, puzzle: ScreenPuzzle, patience: Patience, *, patient: bool = False
) -> PageView:
    """Return the whole puzzle, and how its page scrolls. Raises Stopped.

    Unless `patient`, a puzzle that looks whole gets only a quick turn of the wheel each way. If it has a list and
    stands clear of the screen's edge, even that waits until the list has been played, since most games end there.
    """

    def actor_for(view: PageView) -> Actor:
        return Actor(desktop, GridTracker(desktop.screen, view, patience.clock), patience)

    view = PageView.of(puzzle)
    # A page that won't scroll begins at the top, but may be cut off below.
    if view.screen_area in desktop.screen.monitors():
        view = replace(view, page_ends=frozenset({"above"}))
    if _counter_agrees(puzzle) and not patient:
        return view
    if _stands_clear(puzzle) and not patient:
        return replace(view, wheel_watched_s=0)
    actor = actor_for(view)
    seems_whole = not (patient or _seems_cut(puzzle) or wheel_moves_something(actor))
    if seems_whole and not _seems_incomplete(puzzle):
        return replace(view, wheel_watched_s=BRIEF_WHEEL_TIMEOUT_S)
    view = _survey_page(actor, read, view)
    return read_list_box(actor_for(view), read) if view.puzzle.entries else view


def wheel_moves_something(actor: Actor) -> bool:
    """Return whether the wheel, over the list or else the grid, scrolls anything. Any scroll is undone."""
    puzzle = actor.tracker.puzzle
    target = around(puzzle.entries.values()) if puzzle.entries else puzzle.extent(0.5)
    bands = [target, puzzle.extent(0.5)]
    for direction in (DOWN, UP):
        if actor.wheel.turn(direction, middle(target), bands, briefly=True)[1]:
            actor.wheel.turn(-direction, middle(target), bands)
            return True
    return False


def learn_to_scroll(actor: Actor) -> bool:
    """Tell the tracker how the page scrolls, and return whether it does. A page that fitted may have grown."""
    tracker = actor.tracker
    scan = Scan(tracker.grab_screen(), actor.wheel.scroll_page)
    if scrolls := scan.step(DOWN) or scan.step(UP):
        tracker.note_scroller(replace(scan.scroller(), offsets=(-math.inf, math.inf), side=actor.wheel.side))
        tracker.note_scroll(round(scan.offset / scan.first.scale))
    return scrolls


def _counter_agrees(puzzle: ScreenPuzzle) -> bool:
    """Whether the list looks whole, and the game's counter wants just the words that were found in the grid."""
    return puzzle.listed and not _seems_cut(puzzle) and puzzle.words_left == len(puzzle.playable)


def _stands_clear(puzzle: ScreenPuzzle) -> bool:
    """Whether the puzzle has words to play, looks whole, and has some of the page below it."""
    has_room = _with_clearance(puzzle).bottom <= puzzle.frame.area.bottom
    return puzzle.listed and bool(puzzle.playable) and has_room and not _seems_incomplete(puzzle)


def _seems_cut(puzzle: ScreenPuzzle) -> bool:
    if not puzzle.listed:
        return puzzle.solution.traits.is_straight or bool(puzzle.cut_sides)
    lacks_words = any(word.status == "missing" for word in puzzle.solution.words)
    return bool(puzzle.list_gap or puzzle.seen.cut_sides or lacks_words)


def _seems_incomplete(puzzle: ScreenPuzzle) -> bool:
    """Whether the puzzle seems cut, or the text around it tells of more words than were read, or lacks a score."""
    return (
        (not puzzle.listed and not puzzle.progress_areas)
        or (puzzle.seen.layout == "honeycomb" and not puzzle.submit_button)
        or _seems_cut(puzzle)
        or puzzle.list_seems_longer
        or (puzzle.listed and (puzzle.words_left or 0) > len(puzzle.playable))
    )


def _survey_page(actor: Actor, read: PuzzleReader, view: PageView) -> PageView:
    puzzle = first = view.puzzle
    actor.park()
    scan = Scan(actor.tracker.grab_screen(), actor.wheel.scroll_page)
    if not (scan.step(DOWN) or scan.step(UP)):
        return view
    directions = [
        direction
        for direction in (DOWN, UP)
        if _seems_incomplete(first) or _is_near_edge(first, scan.scroller(), direction)
    ]
    for reach in SCAN_DISTANCES if directions else ():
        for direction in directions:
            scan.scroll_to_end(direction, reach * len(scan.first.pixels))
        puzzle = _read_again(read, scan.stitched(), puzzle)
        if len(scan.ends) == 2 or (puzzle.solution.words and not puzzle.cut_sides and puzzle.list_gap != "below"):
            break
    log.info("saw %d points of the page, with a %dx%d grid", puzzle.frame.area.height, *puzzle.solution.grid.shape)
    shift = Point(0, -round(scan.offset / scan.first.scale))
    page = replace(scan.scroller(), side=actor.wheel.side)
    ends: dict[ListGap, float] = {"above": page.offsets[0], "below": page.offsets[1]}
    reached = frozenset(end for end, offset in ends.items() if math.isfinite(offset) and puzzle is not first)
    if (seen := whole_at(puzzle.seen, reached)).notices != puzzle.seen.notices:
        puzzle = _read_again(partial(read, seen=seen), puzzle.frame, puzzle)
    return replace(view, puzzle=puzzle, shift=shift, page=page, page_ends=reached)


def whole_at(seen: SeenGrid, page_ends: Collection[ListGap]) -> SeenGrid:
    """Return the grid as not cut off towards those ends of its page. A close line of text can look like a cut row."""
    mistaken = [grid_cut_off(side) for end, side in SIDES_TOWARDS.items() if end in page_ends]
    return replace(seen, notices=tuple(notice for notice in seen.notices if notice not in mistaken))


def _is_near_edge(puzzle: ScreenPuzzle, page: Scroller, direction: int) -> bool:
    """Whether the grid or the list came close to the viewport's edge in the first view."""
    whole = _with_clearance(puzzle)
    return whole.top < page.viewport.top if direction * page.notch < 0 else whole.bottom > page.viewport.bottom


def _with_clearance(puzzle: ScreenPuzzle) -> Area:
    return grown(around([puzzle.extent(0), *puzzle.entries.values()]), MIN_CLEARANCE * puzzle.pitch)


def _read_again(read: Callable[[Frame], ScreenPuzzle], frame: Frame, known: ScreenPuzzle) -> ScreenPuzzle:
    """Return the stitched page's puzzle, or the known one if the new reading has another grid, or lost the words."""
    with suppress(NoPuzzle, BadInput):
        whole = read(frame)
        tells_of_words = whole.listed or not (known.listed or (known.words_left and not whole.words_left))
        if known.part_of(whole) and tells_of_words:
            return whole
    return known
