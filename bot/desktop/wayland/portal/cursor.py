"""Tell the user's moves from ours, by the cursor positions that come with the shared picture."""

import threading
from collections import deque

from bot.desktop.geometry import Point

MAX_TARGETS = 64  # moves of ours that a late report may still be about


class CursorTracker:
    """Takes a reported position that is none of our targets for the user's. Reports come late, and skip moves."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._targets: deque[Point] = deque(maxlen=MAX_TARGETS)
        self._last: Point | None = None
        self._was_ours = self._saw_user_move = False

    def expect(self, point: Point) -> None:
        """Record the target of a move of ours."""
        with self._changed:
            self._targets.append(point)

    def report(self, point: Point) -> None:
        """Record a position that the desktop reported. It is called on PipeWire's thread."""
        with self._changed:
            is_ours = any(point.is_near(target) for target in self._targets)
            self._saw_user_move |= self._was_ours and not is_ours
            self._last, self._was_ours = point, is_ours
            self._changed.notify_all()

    def saw_user_move(self) -> bool:
        """Return whether the cursor left our path, since the last call."""
        with self._changed:
            saw_user_move, self._saw_user_move = self._saw_user_move, False
            return saw_user_move

    def is_elsewhere(self, point: Point, timeout_s: float) -> bool:
        """Wait for the cursor to reach the point, and return whether it is known to be somewhere else."""
        with self._changed:
            arrived = self._changed.wait_for(lambda: self._last is not None and self._last.is_near(point), timeout_s)
            return not arrived and self._last is not None
