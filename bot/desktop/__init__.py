"""The screen and the pointer. The back end is picked, and imported, when one of them is opened."""

from contextlib import AbstractContextManager
from importlib import import_module
from typing import Protocol, cast

from bot.desktop.environment import has_display, on_wayland
from bot.desktop.geometry import Area, Frame, Point
from bot.desktop.protocols import Desktop, Pointer, Screen
from bot.errors import Unavailable

__all__ = [
    "Area",
    "Desktop",
    "Frame",
    "Point",
    "Pointer",
    "Screen",
    "back_end_name",
    "has_display",
    "open_desktop",
    "open_screen",
]


class _BackEnd(Protocol):
    def name(self) -> str: ...
    def open_screen(self) -> AbstractContextManager[Screen]: ...
    def open_desktop(self) -> AbstractContextManager[Desktop]: ...


def open_screen() -> AbstractContextManager[Screen]:
    """Open the screen alone, which needs fewer permissions. Raises Unavailable, with the fix."""
    return _back_end().open_screen()


def open_desktop() -> AbstractContextManager[Desktop]:
    """Open the screen and the pointer. Raises Unavailable, with the fix."""
    return _back_end().open_desktop()


def back_end_name() -> str:
    """Return the name of this session's back end, whether or not it can work. Raises Unavailable if there is none."""
    return _back_end().name()


def _back_end() -> _BackEnd:
    """Import and return this session's back end. Raises Unavailable if there is no display."""
    if not has_display():
        raise Unavailable(
            "There is no screen here: neither DISPLAY nor WAYLAND_DISPLAY is set. Run wordbot from a terminal on "
            "the desktop, or solve a screenshot with `wordbot solve PICTURE`."
        )
    return cast(
        _BackEnd, import_module("bot.desktop.wayland.desktop" if on_wayland() else "bot.desktop.native.desktop")
    )
