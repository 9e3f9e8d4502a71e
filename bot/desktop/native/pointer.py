"""A pointer that checks where it is, and gives way to the user."""

import time
from contextlib import suppress
from typing import Protocol

from bot.desktop.geometry import Area, Point
from bot.desktop.signals import uninterrupted
from bot.errors import Stopped, Unavailable

ATTEMPTS = 4  # Windows can miss a move between monitors of different scales, and hits it from the same monitor
CATCH_UP = 0.02  # seconds for macOS to deliver a posted event
FREEZE_TIMEOUT_S = 5  # X11 freezes the pointer from a press until the window manager answers it
FREEZE_POLL_S = 0.002


class Mouse(Protocol):
    def position(self) -> Point: ...
    def move(self, point: Point, *, dragging: bool) -> None: ...
    def press(self, point: Point) -> None: ...
    def release(self) -> None: ...
    def scroll(self, point: Point, notches: int) -> None: ...
    def enter(self) -> None: ...


class WatchfulPointer:
    def __init__(self, mouse: Mouse, monitors: list[Area], *, exact: bool) -> None:
        """`exact` says that no move is lost or lands wrongly, as on X11, so a stray pointer is the user's doing."""
        self._mouse, self._exact = mouse, exact
        self._corners = [
            Point(x, y) for area in monitors for x in (area.left, area.right - 1) for y in (area.top, area.bottom - 1)
        ]
        self._left_at: Point | None = None
        self._earlier: list[Point] = []  # our places since a move was last seen to land: a held pointer is at one
        self._down = self._playing = self._has_played = self._taken = False

    def position(self) -> Point:
        return self._mouse.position()

    def move(self, point: Point) -> None:
        self._give_way()
        if self._left_at:
            self._earlier.append(self._left_at)
        self._left_at = point
        deadline = time.monotonic() + (FREEZE_TIMEOUT_S if self._exact else 0)
        for attempt in range(ATTEMPTS):
            self._mouse.move(point, dragging=self._down)
            time.sleep(attempt * CATCH_UP)
            if self._wait_for_arrival(point, deadline):
                self._earlier.clear()
                return
            if self._playing and self._exact:
                break
        self._give_way()
        if self.position().is_near(point):  # macOS can deliver a move later still
            self._earlier.clear()
        elif self._playing or not self._is_moving():
            self.release()
            raise Unavailable(
                f"The pointer would not go to {point.x},{point.y}. Close any program that holds the mouse. "
                "On Windows, a game that runs as administrator needs wordbot to run as administrator too."
            )

    def press(self) -> None:
        self._give_way()
        target = self._take_mouse()
        with uninterrupted():
            self._down = True
            self._mouse.press(target)

    def release(self) -> None:
        with uninterrupted(), suppress(Unavailable):
            if self._down:
                self._down = False
                self._mouse.release()

    def scroll(self, notches: int) -> None:
        self._give_way()
        for _ in range(abs(notches)):
            self._mouse.scroll(self._take_mouse(), 1 if notches > 0 else -1)
            self._give_way()

    def enter(self) -> None:
        self._give_way()
        self._mouse.enter()

    def user_took_over(self) -> bool:
        here = self.position()  # also before play, so that a lost display is reported
        if self._has_played and not self._taken:
            if self._playing and self._left_at:
                self._taken = not (here.is_near(self._left_at) or self._is_earlier_place(here))
            else:
                self._taken = any(here.is_near(corner) for corner in self._corners)
        return self._taken

    def hand_back(self) -> None:
        self.release()
        self._playing = False

    def _take_mouse(self) -> Point:
        """Start playing, and return the point of the last move. If the user has moved off it since, go back first."""
        target = self._left_at or self.position()
        if not self._playing and not self.position().is_near(target):
            self.move(target)
        self._left_at = target
        self._playing = self._has_played = True
        return target

    def _wait_for_arrival(self, point: Point, deadline: float) -> bool:
        """Return whether the pointer is at the point. It is waited for only while it is held at an earlier place."""
        while not (here := self.position()).is_near(point):
            if not self._is_earlier_place(here) or time.monotonic() >= deadline:
                return False
            time.sleep(FREEZE_POLL_S)
        return True

    def _is_earlier_place(self, point: Point) -> bool:
        return any(point.is_near(place) for place in self._earlier)

    def _give_way(self) -> None:
        if self.user_took_over():
            self.release()
            raise Stopped("Stopped: you moved the mouse.")

    def _is_moving(self) -> bool:
        """Before the first press the user's hand may still be on the mouse, and that is no fault."""
        before = self.position()
        time.sleep(CATCH_UP)
        return self.position() != before
