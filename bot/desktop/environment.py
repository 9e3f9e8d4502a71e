"""Tell the kind of desktop from the environment variables, and change those for a block."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

Changes = Mapping[str, str | None]  # None removes a variable


def on_wayland() -> bool:
    """Return whether this is a Wayland session. DISPLAY is set there too, but leads only to XWayland's windows."""
    if sys.platform in ("darwin", "win32"):
        return False
    session = os.environ.get("XDG_SESSION_TYPE")
    return session == "wayland" or (bool(os.environ.get("WAYLAND_DISPLAY")) and session != "x11")


def has_display() -> bool:
    """Return whether this session has a graphical desktop."""
    return sys.platform in ("darwin", "win32") or on_wayland() or bool(os.environ.get("DISPLAY"))


@contextmanager
def changed_environment(changes: Changes) -> Iterator[None]:
    """Apply the changes to `os.environ` for the block."""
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
