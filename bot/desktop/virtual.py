"""Start Xvfb and Chromium, for a machine that has no display."""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from bot.desktop.environment import changed_environment
from bot.desktop.native.xauthority import ANY_HOST, Entry
from bot.desktop.processes import running
from bot.errors import Unavailable

_CHROMIUMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
QUIET_FLAGS = (  # no traffic of its own, and nothing that pops up over the page
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-features=Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,NetworkTimeServiceQuerying",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    "--no-default-browser-check",
    "--no-first-run",
    "--no-pings",
    "--password-store=basic",
)
START_TIMEOUT_S = 10  # a snap's profile is hidden from us, so it is never seen to start
_WINDOW_FLAGS = ("--disable-breakpad", "--disable-dev-shm-usage", "--disable-gpu", "--test-type")


@dataclass(frozen=True)
class Display:
    name: str  # as in DISPLAY
    authority: Path
    width: int
    height: int

    @property
    def variables(self) -> dict[str, str | None]:
        """The variables that send a program to this display, even from a Wayland session."""
        return {
            "DISPLAY": self.name,
            "XAUTHORITY": str(self.authority),
            "WAYLAND_DISPLAY": None,
            "XDG_SESSION_TYPE": None,
        }

    @property
    def environment(self) -> dict[str, str]:
        """The whole environment for a program on this display."""
        return {name: value for name, value in {**os.environ, **self.variables}.items() if value is not None}


@contextmanager
def virtual_display(width: int = 1280, height: int = 900) -> Iterator[Display]:
    """Start Xvfb on a free display number, closed to other users. Inside the block it is this process's desktop."""
    if sys.platform in ("darwin", "win32"):  # the pointer there would be the real one
        raise Unavailable("A virtual screen needs Linux. Here, run `wordbot demo` without --gif.")
    if not shutil.which("Xvfb"):
        raise Unavailable("There is no screen here, and no Xvfb to make one. Install it: sudo apt-get install xvfb")
    with tempfile.NamedTemporaryFile(prefix="wordbot-", buffering=0) as authority:
        authority.write(Entry(ANY_HOST, b"", b"", b"MIT-MAGIC-COOKIE-1", secrets.token_bytes(16)).to_bytes())
        command = ["Xvfb", "-displayfd", "1", "-auth", authority.name, "-nolisten", "tcp", "-noreset"]
        with running([*command, "-screen", "0", f"{width}x{height}x24"], stdout=subprocess.PIPE) as server:
            assert server.stdout
            if not (number := server.stdout.readline().decode().strip()):
                raise Unavailable("Xvfb did not start. Run `Xvfb :99` to see why.")
            display = Display(f":{number}", Path(authority.name), width, height)
            with changed_environment(display.variables):
                yield display


def find_chromium() -> str:
    """Return the path of Chromium or Chrome. Raises Unavailable."""
    for name in _CHROMIUMS:
        if path := shutil.which(name):
            return path
    raise Unavailable("There is no Chromium here to show the game. Install it: sudo apt-get install chromium")


def chromium_command(url: str, profile: Path, flags: Sequence[str]) -> list[str]:
    """Return the command for a window that shows only the page. As root, Chromium starts only with no sandbox."""
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    return [
        find_chromium(),
        *QUIET_FLAGS,
        *_WINDOW_FLAGS,
        *as_root,
        f"--user-data-dir={profile}",
        *flags,
        f"--app={url}",
    ]


@contextmanager
def chromium(url: str, display: Display, *, scale: float = 1, flags: Sequence[str] = ()) -> Iterator[Path]:
    """Open the page over the whole display, and yield the browser's profile folder. The page may not be drawn yet."""
    window = (
        "--ozone-platform=x11",
        "--window-position=0,0",
        f"--window-size={round(display.width / scale)},{round(display.height / scale)}",
        f"--force-device-scale-factor={scale}",
    )
    with (
        tempfile.TemporaryDirectory(prefix="wordbot-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as log,
        running(chromium_command(url, Path(folder), [*window, *flags]), env=display.environment, stderr=log) as browser,
    ):
        _await_start(browser, Path(folder), log)
        yield Path(folder)


def _await_start(browser: "subprocess.Popen[bytes]", profile: Path, log: IO[bytes]) -> None:
    """Wait for the browser to make its profile. Raises Unavailable if it exits, which would look like no puzzle."""
    deadline = time.monotonic() + START_TIMEOUT_S
    while not (profile / "Default").exists() and time.monotonic() < deadline:
        if browser.poll() is not None:
            log.seek(0)
            message = log.read().decode(errors="replace").strip() or f"exit code {browser.returncode}"
            if "sandbox" in message:
                raise Unavailable(
                    "Chromium can't start its sandbox here, as is usual in a container. Install its helper "
                    "(sudo apt-get install chromium-sandbox), or run wordbot on a desktop."
                )
            raise Unavailable(f"Chromium did not start ({message.splitlines()[-1]}). Check that it runs by itself.")
        time.sleep(0.02)
