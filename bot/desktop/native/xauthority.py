"""Give pyautogui's Xlib an authority file that it can use.

That Xlib fails without a file, and finds a cookie only under this host's exact name and display number. GDM leaves
the number out, and containers use a wildcard for the host.
"""

import os
import socket
import struct
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bot.desktop.environment import changed_environment

LOCAL, ANY_HOST = 256, 65535  # address families


class Entry(NamedTuple):
    family: int
    host: bytes
    display: bytes
    scheme: bytes
    cookie: bytes

    def to_bytes(self) -> bytes:
        fields = (self.host, self.display, self.scheme, self.cookie)
        return struct.pack(">H", self.family) + b"".join(struct.pack(">H", len(field)) + field for field in fields)


def parse_entries(data: bytes) -> Iterator[Entry]:
    """Yield the entries of an authority file, up to any truncated one."""
    offset = 0
    with suppress(struct.error):
        while True:
            (family,) = struct.unpack_from(">H", data, offset)
            offset += 2
            fields: list[bytes] = []
            for _ in range(4):
                (length,) = struct.unpack_from(">H", data, offset)
                fields += struct.unpack_from(f"{length}s", data, offset + 2)
                offset += 2 + length
            yield Entry(family, *fields)


def expand_wildcards(data: bytes, host: bytes, display: bytes) -> bytes:
    """Return the file with its wildcards filled in, and reversed, since X takes the first match and Xlib the last."""
    filled = (
        entry._replace(family=LOCAL, host=host) if entry.family == ANY_HOST else entry for entry in parse_entries(data)
    )
    return b"".join(reversed([entry._replace(display=entry.display or display).to_bytes() for entry in filled]))


@contextmanager
def explicit_authority() -> Iterator[None]:
    """Point XAUTHORITY at a private copy with no wildcards, while a connection is made."""
    try:
        data = Path(os.environ.get("XAUTHORITY") or "~/.Xauthority").expanduser().read_bytes()
    except (OSError, RuntimeError):
        data = b""
    display = os.environ["DISPLAY"].rpartition(":")[2].partition(".")[0]
    with tempfile.NamedTemporaryFile(prefix="wordbot-", buffering=0) as copy:
        copy.write(expand_wildcards(data, socket.gethostname().encode(), display.encode()))
        with changed_environment({"XAUTHORITY": copy.name}):
            yield
