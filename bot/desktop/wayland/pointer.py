"""A pointer for desktops that don't say where it is. The back end notices the user's hand in its own way."""

from contextlib import suppress
from typing import Protocol

from bot.desktop.geometry import Point
from bot.desktop.signals import uninterrupted
from bot.desktop.wayland.caps_lock import CapsLock
from bot.errors import Stopped, WordbotError

LEFT_BUTTON = 0x110  # Linux input codes. The left-handed setting applies to real mice only
ENTER_KEY = 28
VERTICAL_AXIS = 0  # in Wayland and in the portal alike


class Device(Protocol):
    @property
    def notices_the_mouse(self) -> bool:
        """Whether `disturbed` can be relied on here."""

    def disturbed(self) -> bool:
        """Whether there was input that wasn't ours, since the last call."""

    def stand_down(self) -> None:
        """The mouse is the user's until we press or scroll."""

    def move(self, point: Point, *, dragging: bool) -> None: ...
    def press(self, point: Point) -> None: ...
    def release(self) -> None: ...
    def scroll(self, point: Point, notches: int, *, dragging: bool) -> None: ...
    def enter(self) -> None: ...


class BlindPointer:
    def __init__(self, device: Device) -> None:
        self._device, self._caps_lock = device, CapsLock()
        self._left_at: Point | None = None
        self._down = self._playing = self._taken = False

    @property
    def how_to_stop(self) -> str:
        if self._device.notices_the_mouse:
            return (
                "Move the mouse, or press Caps Lock, to stop." if self._caps_lock.exists else "Move the mouse to stop."
            )
        if self._caps_lock.exists:
            return "Press Caps Lock to stop."
        return "To stop, switch to this terminal with the keyboard and press Ctrl-C."

    def position(self) -> None:
        return None

    def move(self, point: Point) -> None:
        self._give_way()
        with uninterrupted():
            self._device.move(point, dragging=self._down)
            self._left_at = point

    def press(self) -> None:
        assert self._left_at, "a press needs a move before it"
        self._give_way()
        with uninterrupted():
            self._device.press(self._left_at)
            self._down = self._playing = True

    def release(self) -> None:
        with uninterrupted(), suppress(WordbotError):
            if self._down:
                self._down = False
                self._device.release()

    def scroll(self, notches: int) -> None:
        assert self._left_at, "a scroll needs a move before it"
        self._give_way()
        for _ in range(abs(notches)):
            with uninterrupted():
                self._device.scroll(self._left_at, 1 if notches > 0 else -1, dragging=self._down)
                self._playing = True
            self._give_way()

    def enter(self) -> None:
        self._give_way()
        with uninterrupted():
            self._device.enter()

    def user_took_over(self) -> bool:
        with uninterrupted():
            signs = [self._device.disturbed(), self._caps_lock.toggled()]  # ask both, so that both forget
            self._taken = self._taken or (self._playing and any(signs))
        return self._taken

    def hand_back(self) -> None:
        self.release()
        self._playing = False
        self._device.stand_down()

    def _give_way(self) -> None:
        if self.user_took_over():
            self.hand_back()
            raise Stopped("Stopped: you took the mouse.")
