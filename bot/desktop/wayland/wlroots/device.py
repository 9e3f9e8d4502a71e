"""The virtual pointer and the virtual keyboard. Neither needs root."""

import tempfile
import time

from bot.desktop.geometry import Point, around
from bot.desktop.wayland.outputs import Outputs
from bot.desktop.wayland.pointer import ENTER_KEY, LEFT_BUTTON, VERTICAL_AXIS
from bot.desktop.wayland.wire import Compositor
from bot.desktop.wayland.wlroots.activity import Activity
from bot.desktop.wayland.wlroots.tripwire import NEEDS, Tripwire

VIRTUAL_POINTER = "zwlr_virtual_pointer_manager_v1"
_CREATE = 0  # the request of both managers
_MOTION_ABSOLUTE, _BUTTON, _FRAME, _AXIS_SOURCE, _AXIS_DISCRETE = 1, 2, 4, 5, 7  # the pointer's requests
_KEYMAP, _KEY = 0, 1  # the keyboard's
_WHEEL = 0  # an axis source
_NOTCH = 15 * 256  # an ordinary wheel's 15 degrees, as a fixed-point number
_XKB_FORMAT = 1
_US_KEYMAP = b"""xkb_keymap {
    xkb_keycodes { include "evdev" }; xkb_types { include "complete" };
    xkb_compat { include "complete" }; xkb_symbols { include "pc+us" };
};\0"""


class VirtualDevice:
    def __init__(self, compositor: Compositor, outputs: Outputs) -> None:
        self._compositor, self._outputs = compositor, outputs
        self._seat = compositor.bind_first("wl_seat")
        self._pointer = self._create(VIRTUAL_POINTER)
        self._keyboard: int | None = None
        self._activity = Activity(compositor, self._seat)
        self._tripwire: Tripwire | None = None
        if not self._activity.is_sure and all(map(compositor.offered, NEEDS)):
            self._tripwire = Tripwire(compositor, self._seat, outputs.areas())

    @property
    def notices_the_mouse(self) -> bool:
        return self._activity.is_sure or self._tripwire is not None

    def disturbed(self) -> bool:
        seen = self._activity.seen()
        return bool(self._tripwire and self._tripwire.tripped()) or seen

    def stand_down(self) -> None:
        if self._tripwire:
            self._tripwire.lift()

    def move(self, point: Point, *, dragging: bool) -> None:
        if self._tripwire and self._tripwire.is_set:
            self._tripwire.set_around(point)
        box = around(self._outputs.areas().values())  # a position is a fraction of this
        x, y = 2 * (point.x - box.left) + 1, 2 * (point.y - box.top) + 1  # in halves, for the middle of the point
        self._send(_MOTION_ABSOLUTE, _now(), x, y, 2 * box.width, 2 * box.height)

    def press(self, point: Point) -> None:
        self.move(point, dragging=False)  # in case the pointer has been nudged since
        self._send(_BUTTON, _now(), LEFT_BUTTON, 1)
        if self._tripwire:
            self._tripwire.set_around(point)

    def release(self) -> None:
        self._send(_BUTTON, _now(), LEFT_BUTTON, 0)

    def scroll(self, point: Point, notches: int, *, dragging: bool) -> None:
        self.move(point, dragging=dragging)  # in case the pointer has been nudged since
        self._compositor.send(self._pointer, _AXIS_SOURCE, _WHEEL)  # no input yet: it goes out with the frame
        self._send(_AXIS_DISCRETE, _now(), VERTICAL_AXIS, notches * _NOTCH, notches)
        if self._tripwire:
            self._tripwire.set_around(point)

    def enter(self) -> None:
        with self._activity.our_own():
            self._keyboard = self._keyboard or self._new_keyboard()
            for state in (1, 0):
                self._compositor.send(self._keyboard, _KEY, _now(), ENTER_KEY, state)

    def _send(self, *request: int) -> None:
        with self._activity.our_own():
            self._compositor.send(self._pointer, *request)
            self._compositor.send(self._pointer, _FRAME)

    def _new_keyboard(self) -> int:
        keyboard = self._create("zwp_virtual_keyboard_manager_v1")
        with tempfile.TemporaryFile(buffering=0) as keymap:
            keymap.write(_US_KEYMAP)
            self._compositor.send(keyboard, _KEYMAP, _XKB_FORMAT, len(_US_KEYMAP), file=keymap.fileno())
        return keyboard

    def _create(self, interface: str) -> int:
        manager = self._compositor.bind_first(interface)
        self._compositor.send(manager, _CREATE, self._seat, device := self._compositor.new_id())
        return device


def _now() -> int:
    return time.monotonic_ns() // 1_000_000
