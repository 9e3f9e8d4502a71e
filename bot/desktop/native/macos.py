"""The two macOS permissions, and the wheel.

Without the permissions nothing fails: captures show the wallpaper, and the pointer stays still.
"""

import ctypes
from importlib import import_module

from bot.errors import Unavailable

_FRAMEWORK = "/System/Library/Frameworks/{0}.framework/{0}"
_FIX = (
    "macOS does not let wordbot {}. In System Settings > Privacy & Security > {}, switch on the terminal "
    "that runs wordbot. Then quit that terminal and start it again."
)


def require_screen_recording() -> None:
    if not _ask("CoreGraphics", "CGPreflightScreenCaptureAccess"):
        _ask("CoreGraphics", "CGRequestScreenCaptureAccess")  # puts the terminal in the list, to be switched on
        raise Unavailable(_FIX.format("see the screen", "Screen Recording"))


def require_accessibility() -> None:
    if not _ask("ApplicationServices", "AXIsProcessTrusted"):
        raise Unavailable(_FIX.format("move the mouse", "Accessibility"))


def _ask(framework: str, question: str) -> bool:
    """A macOS that is too old to have the function has no such permission either."""
    function = getattr(ctypes.CDLL(_FRAMEWORK.format(framework)), question, None)
    if function is None:
        return True
    function.restype = ctypes.c_bool
    return bool(function())


def scroll(lines: int) -> None:
    """Post a wheel event where the pointer is. Positive shows what lies further down."""
    quartz = import_module("Quartz")
    event = quartz.CGEventCreateScrollWheelEvent(None, quartz.kCGScrollEventUnitLine, 1, -lines)  # 1: one axis
    quartz.CGEventPost(quartz.kCGHIDEventTap, event)
