"""Detect the user's input through the idle protocol, which screen lockers use.

With a timeout of one millisecond the seat falls idle between any two inputs, and each input is reported as the end of
an idle period. Those that we did not cause are the user's. It needs no focus, so it works in the middle of a drag.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.desktop.wayland.wire import Compositor

TIMEOUT_MS = 1
MAX_IDLE_DELAY_S = 0.05  # within which the seat is surely idle again after an input
_GET_TIMEOUT, _GET_NOTIFICATION, _GET_INPUT_NOTIFICATION = 0, 1, 2  # requests: KDE's old one, then the standard two
_IDLED = 0  # an event; the other one is "resumed"


class InputDetector:
    def __init__(self, compositor: Compositor, seat: int) -> None:
        self._compositor = compositor
        self._idle = self._resumed = False
        standard, old = compositor.globals_of("ext_idle_notifier_v1"), compositor.globals_of("org_kde_kwin_idle")
        self.is_reliable = bool(standard) and standard[0].version >= 2  # before that, any program can inhibit idling
        if standard:
            notifier = compositor.bind(standard[0], 2 if self.is_reliable else 1)
            request = _GET_INPUT_NOTIFICATION if self.is_reliable else _GET_NOTIFICATION
            compositor.send(notifier, request, compositor.new_id(self._on_event), TIMEOUT_MS, seat)
        elif old:
            compositor.send(compositor.bind(old[0]), _GET_TIMEOUT, compositor.new_id(self._on_event), seat, TIMEOUT_MS)

    def saw_input(self) -> bool:
        """Return whether there was input that wasn't ours, since the last call."""
        self._compositor.round_trip()
        seen = self._resumed and (self.is_reliable or self._falls_idle())
        self._resumed = False
        return seen

    @contextmanager
    def ignoring_input(self) -> Iterator[None]:
        """Ignore input during the block, so that ours is not taken for the user's."""
        before = self.saw_input()
        yield
        self._compositor.round_trip()
        self._resumed = before

    def _falls_idle(self) -> bool:
        """Return whether the seat goes idle again. It does after real input, but not if a program inhibits idling."""
        deadline = time.monotonic() + MAX_IDLE_DELAY_S
        while not self._idle and time.monotonic() < deadline:
            time.sleep(2 * TIMEOUT_MS / 1000)
            self._compositor.round_trip()
        return self._idle

    def _on_event(self, opcode: int, _arguments: bytes) -> None:
        self._idle = opcode == _IDLED
        self._resumed |= not self._idle
