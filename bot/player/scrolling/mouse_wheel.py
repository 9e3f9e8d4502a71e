"""Turns the mouse's wheel, and measures what has moved."""

import logging
from collections.abc import Callable, Sequence

from bot.desktop import Area, Frame, Point, Pointer
from bot.player.frames import grown, middle, moved
from bot.player.patience import Patience
from bot.player.scrolling.motion import Motion, locate_motion, measure_distance
from bot.player.scrolling.view import WheelSide, best_notches, notches_for
from bot.player.tracking.changes import differs
from bot.player.tracking.tracker import GridTracker

log = logging.getLogger(__name__)

WHEEL_TIMEOUT_S = 0.4  # for a page to begin to move
BRIEF_WHEEL_TIMEOUT_S = 0.15  # the same, where the page's lag is known or nothing suggests that the page scrolls
SIDEWAYS_TIMEOUT_S = 0.15
SIDEWAYS_POINTS_PER_NOTCH = 240  # of a list's width: a browser moves by half as much, so no entry is skipped
WHEEL_POLL_S = 0.04  # A page that stays at one place for this long has come to rest.
MAX_SCROLL_S = 2.0  # for a smooth scroll to come to rest
WHEEL_MARGIN = 2  # pitches from the outer centres, past the grid's frame, at which to scroll beside the grid
MAX_WHEEL_TURNS = 8  # to bring one area into view
SCREEN_MARGIN = 24  # points from the screen's edge, where a corner stops play and a side brings out a dock


class MouseWheel:
    def __init__(
        self, pointer: Pointer, tracker: GridTracker, patience: Patience, parking_place: Callable[[], Point]
    ) -> None:
        self._pointer, self._tracker, self._patience, self._parking_place = pointer, tracker, patience, parking_place
        self.side = tracker.view.page.side if tracker.view.page else None  # of the grid, where the wheel has worked

    def bring_into_view(self, area: Area, also: Sequence[Area] = (), *, dragging: bool = False) -> None:
        """Scroll to show as much as possible of that area of the page, and then of the areas in `also`."""
        tracker, page = self._tracker, self._tracker.view.page
        if not page:
            return
        for _ in range(MAX_WHEEL_TURNS):
            if not (notches := best_notches(page, tracker.viewport, -tracker.shift.y, area, also)):
                return
            if dragging and self.side == "over":  # leaving the grid may end the drag
                frame, motion = self.turn(notches, None, [tracker.puzzle.extent(0.5)])
            else:
                frame, motion = self.scroll_page(notches)
            if not motion:
                return
            tracker.note_scroll(round(motion.distance / frame.scale))
            log.info("scrolled to %d", -tracker.shift.y)
            if not dragging:
                self._park()
            also = also if abs(notches) == notches_for(tracker.viewport.height, page.notch) else ()

    def step_towards(self, area: Area) -> bool:
        """Scroll one click towards that area of the page, and return whether the page has moved."""
        tracker, page = self._tracker, self._tracker.view.page
        if not page:
            return False
        is_below = middle(moved(area, tracker.shift)).y > middle(tracker.viewport).y
        frame, motion = self.scroll_page(1 if is_below == (page.notch > 0) else -1)
        if motion:
            tracker.note_scroll(round(motion.distance / frame.scale))
        return bool(motion)

    def scroll_page(self, notches: int) -> tuple[Frame, Motion | None]:
        """Turn the wheel over the grid, or beside the grid if the game swallows wheel events there.

        Returns the screen afterwards, and the page's motion. The caller must tell the tracker of that motion.
        """
        tracker, grid = self._tracker, self._tracker.puzzle.extent(0.5)
        viewport, wide = tracker.viewport, moved(tracker.puzzle.extent(WHEEL_MARGIN), tracker.shift)
        y = middle(moved(grid, tracker.shift).overlap(viewport) or viewport).y
        entry_xs = [middle(moved(area, tracker.shift)).x for area in tracker.puzzle.entries.values()]
        sides = [
            x for x in (wide.left, wide.right) if grown(viewport, -SCREEN_MARGIN).holds(Point(x, middle(viewport).y))
        ]
        sides.sort(key=lambda x: -min((abs(x - other) for other in entry_xs), default=0))
        xs: dict[WheelSide, int] = {"over": middle(wide).x, "beside": sides[0] if sides else self._parking_place().x}
        for side in [self.side] if self.side else xs:
            frame, motion = self.turn(notches, Point(xs[side], y), [grid, tracker.puzzle.surroundings])
            if motion:
                self.side = side
                break
        return frame, motion

    def scroll_box(self, notches: int, box: Area) -> tuple[Frame, Motion | None]:
        """Turn the wheel over that area of the page, and return the screen and the motion of the area's own contents.

        There is no such motion if the wheel moved the page instead, which happens once a box is at its end.
        """
        tracker = self._tracker
        self.bring_into_view(box)
        if not (shown := moved(box, tracker.shift).overlap(tracker.viewport)):
            return tracker.grab_screen(), None
        grid = moved(tracker.puzzle.extent(0.5), tracker.shift).overlap(tracker.viewport)
        frame, motion = self.turn(notches, middle(shown), [box, tracker.puzzle.extent(0.5)])
        if motion and (motion.includes(frame, grid) if grid else motion.is_taller_than(shown.height * frame.scale)):
            tracker.note_scroll(round(motion.distance / frame.scale))
            self._park()
            return frame, None
        return frame, motion

    def turn(
        self, notches: int, point: Point | None, bands: Sequence[Area], *, briefly: bool = False
    ) -> tuple[Frame, Motion | None]:
        """Turn the wheel at the point, or in mid-drag where the pointer is, and wait for the page to come to rest.

        Returns the screen afterwards, and the motion in the columns of the first of `bands` in which anything moved.
        """
        before = self._tracker.grab_screen()
        sides = [(band.left, band.right) for band in (moved(band, self._tracker.shift) for band in bands)]
        columns = [slice(*(max(round((x - before.area.left) * before.scale), 0) for x in xs)) for xs in sides]
        if point:
            self._pointer.move(point)
        self._pointer.scroll(notches)
        if point:
            self._park()
        after, distance = before, 0

        def has_moved_further() -> bool:
            nonlocal after, distance
            after, last = self._tracker.grab_screen(), distance
            distances = (measure_distance(before.pixels[:, band], after.pixels[:, band]) for band in columns)
            distance = next(filter(None, distances), 0)
            return distance != last

        timeout = BRIEF_WHEEL_TIMEOUT_S if briefly or (self.side and self._patience.lag) else WHEEL_TIMEOUT_S
        if self._patience.await_effect(has_moved_further, timeout):
            frame_s = max(WHEEL_POLL_S, self._patience.lag)  # A slow browser shows a scroll in a few jumps.
            self._patience.sleep(frame_s)
            self._patience.wait_until(lambda: not has_moved_further(), MAX_SCROLL_S, frame_s)
        return after, locate_motion(before.pixels, after.pixels, distance) if distance else None

    def scroll_sideways(self, area: Area) -> bool:
        """Turn the wheel to the right over that area of the page, and return whether the area has changed."""
        shown = before = self._tracker.snapshot(area).crop(area)

        def has_changed() -> bool:
            nonlocal shown
            last, shown = shown, self._tracker.snapshot(area).crop(area)
            return differs(last, shown)

        self._pointer.move(middle(moved(area, self._tracker.shift)))
        self._pointer.scroll(max(area.width // SIDEWAYS_POINTS_PER_NOTCH, 1), sideways=True)
        self._park()
        if self._patience.wait_until(has_changed, SIDEWAYS_TIMEOUT_S):
            self._patience.sleep(2 * WHEEL_POLL_S)
            self._patience.wait_until(lambda: not has_changed(), MAX_SCROLL_S, 2 * WHEEL_POLL_S)
        return differs(before, shown)

    def _park(self) -> None:
        self._pointer.move(self._parking_place())
