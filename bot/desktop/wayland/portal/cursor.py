"""Tell the user's moves from ours, by the cursor positions that come with the shared picture."""

import threading
from collections import deque

from bot.desktop.geometry import Point

MEMORY = 64  # moves of ours that a late report may still be about


class CursorWatch:
    """Reports come late, from another thread, and skip moves. One that is at none of our targets is the user's."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._targets: deque[Point] = deque(maxlen=MEMORY)
        self._last: Point | None = None
        self._was_ours = self._strayed = False

    def expect(self, point: Point) -> None:
        with self._changed:
            self._targets.append(point)

    def report(self, point: Point) -> None:
        with self._changed:
            is_ours = any(point.is_near(target) for target in self._targets)
            self._strayed |= self._was_ours and not is_ours
            self._last, self._was_ours = point, is_ours
            self._changed.notify_all()

    def strayed(self) -> bool:
        """Whether the cursor left our path, since the last call."""
        with self._changed:
            strayed, self._strayed = self._strayed, False
            return strayed

    def is_elsewhere(self, point: Point, wait: float) -> bool:
        """Whether the cursor is known not to be there, after waiting for it to arrive."""
        with self._changed:
            arrived = self._changed.wait_for(lambda: self._last is not None and self._last.is_near(point), wait)
            return not arrived and self._last is not None
