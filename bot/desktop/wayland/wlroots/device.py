"""The virtual pointer and the virtual keyboard. Neither needs root."""

import tempfile
import time
from collections.abc import Callable

from bot.desktop.geometry import Area, Point, around
from bot.desktop.wayland.pointer import ENTER_KEY, LEFT_BUTTON
from bot.desktop.wayland.wire import Compositor
from bot.desktop.wayland.wlroots.activity import Activity
from bot.errors import Unavailable

VIRTUAL_POINTER = "zwlr_virtual_pointer_manager_v1"
_CREATE = 0  # the request of both managers
_MOTION_ABSOLUTE, _BUTTON, _FRAME = 1, 2, 4  # the pointer's requests
_KEYMAP, _KEY = 0, 1  # the keyboard's
_XKB_FORMAT = 1
_US_KEYMAP = b"""xkb_keymap {
    xkb_keycodes { include "evdev" }; xkb_types { include "complete" };
    xkb_compat { include "complete" }; xkb_symbols { include "pc+us" };
};\0"""


class VirtualDevice:
    def __init__(self, compositor: Compositor, monitors: Callable[[], list[Area]]) -> None:
        if not (seats := compositor.offered("wl_seat")):
            raise Unavailable("The Wayland compositor has no seat, so no mouse. Run wordbot in a desktop session.")
        self._compositor, self._monitors = compositor, monitors
        self._seat = compositor.bind(seats[0])
        self._pointer = self._create(VIRTUAL_POINTER)
        self._keyboard: int | None = None
        self._activity = Activity(compositor, self._seat)

    @property
    def notices(self) -> str | None:
        return "Move the mouse or press a key" if self._activity.works else None

    def disturbed(self) -> bool:
        return self._activity.seen()

    def move(self, point: Point, *, dragging: bool) -> None:
        self._send(self._motion_to(point))

    def press(self, point: Point) -> None:
        """The move goes with it, in case the pointer has been nudged since."""
        self._send(self._motion_to(point), (_BUTTON, _now(), LEFT_BUTTON, 1))

    def release(self) -> None:
        self._send((_BUTTON, _now(), LEFT_BUTTON, 0))

    def enter(self) -> None:
        with self._activity.our_own():
            self._keyboard = self._keyboard or self._new_keyboard()
            for state in (1, 0):
                self._compositor.send(self._keyboard, _KEY, _now(), ENTER_KEY, state)

    def _motion_to(self, point: Point) -> tuple[int, ...]:
        """A position is a fraction of the box around all the monitors. Halves put it in the middle of the point."""
        box = around(self._monitors())
        x, y = 2 * (point.x - box.left) + 1, 2 * (point.y - box.top) + 1
        return _MOTION_ABSOLUTE, _now(), x, y, 2 * box.width, 2 * box.height

    def _send(self, *requests: tuple[int, ...]) -> None:
        with self._activity.our_own():
            for request in requests:
                self._compositor.send(self._pointer, *request)
                self._compositor.send(self._pointer, _FRAME)

    def _new_keyboard(self) -> int:
        keyboard = self._create("zwp_virtual_keyboard_manager_v1")
        with tempfile.TemporaryFile(buffering=0) as keymap:
            keymap.write(_US_KEYMAP)
            self._compositor.send(keyboard, _KEYMAP, _XKB_FORMAT, len(_US_KEYMAP), file=keymap.fileno())
        return keyboard

    def _create(self, interface: str) -> int:
        if not (offers := self._compositor.offered(interface)):
            raise Unavailable(f"The Wayland compositor lacks {interface}. Use a newer one, or an X11 session.")
        manager = self._compositor.bind(offers[0])
        self._compositor.send(manager, _CREATE, self._seat, device := self._compositor.new_id())
        return device


def _now() -> int:
    return time.monotonic_ns() // 1_000_000
