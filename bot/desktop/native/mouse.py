"""pyautogui, tamed: imported without its side effects, and called with no pauses and no fail-safe of its own."""

import io
import os
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib import import_module
from typing import Any

from bot.desktop.geometry import Point
from bot.desktop.native import macos
from bot.desktop.signals import uninterrupted
from bot.errors import Unavailable

# Optional parts that we never call. mouseinfo exits the process without tkinter; the others are slow to import.
_UNWANTED = ("mouseinfo", "pymsgbox", "pyscreeze", "pygetwindow")
WHEEL_DELTA = 120  # one notch on Windows, where pyautogui passes its amount on unscaled
MAC_LINES_PER_NOTCH = 3  # macOS counts in lines, and three is the usual notch elsewhere


class PyautoguiMouse:
    """Build it after the screen: on Windows the first to declare DPI awareness wins, and pyautogui's kind is wrong."""

    def __init__(self) -> None:
        self._lost: Unavailable | None = None
        self._lock = threading.Lock()  # Xlib's connection is not safe for threads
        try:
            self._gui = _load()
        except Exception as error:  # each platform's module fails in its own way
            raise Unavailable(
                f"The mouse can't be reached ({error}). "
                "Run wordbot from a terminal on the desktop, as the user who is logged in there."
            ) from error

    def position(self) -> Point:
        with self._calling():
            return Point(*self._gui.position())

    def move(self, point: Point, *, dragging: bool) -> None:
        with self._calling():
            if dragging:  # macOS has an event of its own for this, and fails on the default button
                self._gui.dragTo(*point, button="left", mouseDownUp=False, _pause=False)
            else:
                self._gui.moveTo(*point, _pause=False)

    def press(self, point: Point) -> None:
        with self._calling():
            self._gui.mouseDown(*point, _pause=False)  # the default button follows a left-handed mouse

    def release(self) -> None:
        with self._calling():
            if sys.platform == "darwin":  # pyautogui would post a plain move first, which a game may take for a release
                macos.release(Point(*self._gui.position()))
            else:
                self._gui.mouseUp(_pause=False)

    def scroll(self, point: Point, notches: int) -> None:
        """pyautogui counts upwards. On Windows it clamps the point to the primary monitor, but never moves there."""
        with self._calling():
            if sys.platform == "darwin":  # pyautogui would post a plain move first, which is no part of a drag
                macos.scroll(notches * MAC_LINES_PER_NOTCH)
            else:
                self._gui.scroll(-notches * (WHEEL_DELTA if sys.platform == "win32" else 1), *point, _pause=False)

    def enter(self) -> None:
        with self._calling():
            self._gui.press("enter", _pause=False)

    @contextmanager
    def _calling(self) -> Iterator[None]:
        """Its fail-safe would refuse the release too, and leave the button down. Our pointer watches the corners."""
        if self._lost:  # Xlib spins for ever on a connection that has failed once
            raise self._lost
        with uninterrupted(), self._lock:
            fail_safe, self._gui.FAILSAFE = self._gui.FAILSAFE, False
            try:
                yield
            except Exception as error:
                self._lost = Unavailable(f"The mouse can no longer be reached ({error}). Run again.")
                raise self._lost from error
            finally:
                self._gui.FAILSAFE = fail_safe


def _load() -> Any:
    with _quietly():
        if sys.platform in ("darwin", "win32"):
            return import_module("pyautogui")
        from bot.desktop.native.xauthority import plain_authority

        with plain_authority():
            connected_before = "pyautogui" in sys.modules
            gui = import_module("pyautogui")
            if connected_before:  # it connects once, on import, and that may have been to another display
                with suppress(Exception):
                    gui.platformModule._display.close()
                gui.platformModule._display = gui.platformModule.Display(os.environ["DISPLAY"])
            return gui


@contextmanager
def _quietly() -> Iterator[None]:
    """Xlib prints its warnings on standard output, which is for our results."""
    hidden = [name for name in _UNWANTED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes the import fail
    try:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            yield
    finally:
        for name in hidden:
            del sys.modules[name]
