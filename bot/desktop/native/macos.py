"""The two macOS permissions, and the mouse events that pyautogui can't post without a plain move before them.

Without the permissions nothing fails: captures show the wallpaper, and the pointer stays still.
"""

import ctypes
from importlib import import_module
from typing import NamedTuple

from bot.desktop.geometry import Point
from bot.errors import Unavailable

_FRAMEWORK_PATH = "/System/Library/Frameworks/{0}.framework/{0}"


class Permission(NamedTuple):
    setting: str  # its name in System Settings
    purpose: str
    check: tuple[str, str]  # a framework, and its function that returns whether the permission is granted
    request: tuple[str, str]  # the same for the function that prompts the user, and lists the terminal in the setting


SCREEN_RECORDING = Permission(
    "Screen Recording",
    "see the screen",
    check=("CoreGraphics", "CGPreflightScreenCaptureAccess"),
    request=("CoreGraphics", "CGRequestScreenCaptureAccess"),
)
ACCESSIBILITY = Permission(
    "Accessibility",
    "move the mouse",
    check=("ApplicationServices", "AXIsProcessTrusted"),
    request=("CoreGraphics", "CGRequestPostEventAccess"),
)


def require(*permissions: Permission) -> None:
    """Request every permission that is missing, and raise Unavailable naming them all, so that one restart will do."""
    if missing := [permission for permission in permissions if not _call(*permission.check)]:
        for permission in missing:
            _call(*permission.request)
        purposes = " or ".join(permission.purpose for permission in missing)
        settings = " and in ".join(permission.setting for permission in missing)
        raise Unavailable(
            f"macOS does not let wordbot {purposes}. In System Settings > Privacy & Security > {settings}, "
            "switch on the terminal that runs wordbot. Then quit that terminal and start it again."
        )


def _call(framework: str, name: str) -> bool:
    """Return the function's result, or True on a macOS that is too old to have it, and so the permission."""
    function = getattr(ctypes.CDLL(_FRAMEWORK_PATH.format(framework)), name, None)
    if function is None:
        return True
    function.restype = ctypes.c_bool
    return bool(function())


def release(point: Point) -> None:
    """Post a release of the left button at the point."""
    quartz = import_module("Quartz")
    event = quartz.CGEventCreateMouseEvent(None, quartz.kCGEventLeftMouseUp, tuple(point), quartz.kCGMouseButtonLeft)
    quartz.CGEventPost(quartz.kCGHIDEventTap, event)


def scroll(lines: int) -> None:
    """Post a wheel event where the pointer is. Positive shows what lies further down."""
    quartz = import_module("Quartz")
    event = quartz.CGEventCreateScrollWheelEvent(None, quartz.kCGScrollEventUnitLine, 1, -lines)  # 1: one axis
    quartz.CGEventPost(quartz.kCGHIDEventTap, event)
