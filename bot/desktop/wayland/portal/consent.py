"""The restore token, by which the desktop knows that the user has already agreed. Each one is good for one use."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs


def saved_token(interface: str) -> str | None:
    """Return the interface's stored token, or None."""
    with suppress(OSError, ValueError):
        token = _file(interface).read_text(encoding="ascii").strip()
        return token if token and token.isprintable() else None
    return None


def save_token(interface: str, token: str | None) -> None:
    """Store the token, readable by this user only; None deletes it. If that fails, the desktop asks again."""
    file = _file(interface)
    with suppress(OSError):
        file.unlink(missing_ok=True)
        if token:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(mode=0o600)
            file.write_text(token, encoding="utf-8")


def _file(interface: str) -> Path:
    home = os.environ.get("WORDBOT_HOME") or platformdirs.user_data_dir("wordbot", appauthor=False)
    return Path(home, "consent", interface)
