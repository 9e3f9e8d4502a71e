"""Notice the user's hand through the idle protocol, which screen lockers use.

With a timeout of one millisecond the seat falls idle between any two inputs, and each input is reported as the end of
an idle spell. Those that we did not cause are the user's. It needs no focus, so it works in the middle of a drag.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.desktop.wayland.wire import Compositor

TIMEOUT_MS = 1
TRIAL = 0.25  # seconds in which a working timer has surely fired
_IDLED = 0  # an event; the other one is "resumed"


class Activity:
    def __init__(self, compositor: Compositor, seat: int) -> None:
        self._compositor = compositor
        self._has_idled = self._resumed = False
        if offers := compositor.offered("ext_idle_notifier_v1"):
            version = min(offers[0].version, 2)
            request = version  # 2 is get_input_idle_notification, which a playing video does not hold off
            notifier = compositor.bind(offers[0], version)
            compositor.send(notifier, request, compositor.new_id(self._on_event), TIMEOUT_MS, seat)
        elif offers := compositor.offered("org_kde_kwin_idle"):
            notifier = compositor.bind(offers[0])
            compositor.send(notifier, 0, compositor.new_id(self._on_event), seat, TIMEOUT_MS)
        deadline = time.monotonic() + TRIAL
        while offers and not self._has_idled and time.monotonic() < deadline:
            time.sleep(2 * TIMEOUT_MS / 1000)
            compositor.round_trip()

    @property
    def works(self) -> bool:
        """False where the protocol is missing, or a program keeps the desktop from falling idle."""
        return self._has_idled

    def seen(self) -> bool:
        """Whether there was input that wasn't ours, since the last call."""
        self._compositor.round_trip()
        resumed, self._resumed = self._resumed, False
        return resumed

    @contextmanager
    def our_own(self) -> Iterator[None]:
        """Send input inside this block, and it is not taken for the user's."""
        before = self.seen()
        yield
        self.seen()
        self._resumed = before

    def _on_event(self, opcode: int, _arguments: bytes) -> None:
        if opcode == _IDLED:
            self._has_idled = True
        else:
            self._resumed = True
