"""What kind of desktop the environment speaks of."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

Changes = Mapping[str, str | None]  # None removes a variable


def on_wayland() -> bool:
    """Whether this is a Wayland session. DISPLAY is set there too, but it leads only to XWayland's windows."""
    if sys.platform in ("darwin", "win32"):
        return False
    session = os.environ.get("XDG_SESSION_TYPE")
    return session == "wayland" or (bool(os.environ.get("WAYLAND_DISPLAY")) and session != "x11")


def has_display() -> bool:
    return sys.platform in ("darwin", "win32") or on_wayland() or bool(os.environ.get("DISPLAY"))


@contextmanager
def changed_environment(changes: Changes) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in changes}
    _apply(changes)
    try:
        yield
    finally:
        _apply(before)


def _apply(changes: Changes) -> None:
    for name, value in changes.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
