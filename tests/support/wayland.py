"""A private, headless sway, and a native Chromium window on any Wayland compositor."""

import os
import pwd
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from bot.desktop.environment import changed_environment
from bot.desktop.processes import running
from bot.desktop.virtual import chromium_command
from tests.support.browser import DEBUGGING, attached_page
from tests.support.waiting import wait_until


@contextmanager
def headless_sway(*outputs, window_on=1):
    """Make a new sway this process's desktop. Each output is given as in sway's config: "mode 800x600 scale 2"."""
    with tempfile.TemporaryDirectory(prefix="sway-", ignore_cleanup_errors=True) as name:
        runtime = Path(name)
        lines = [f"output HEADLESS-{number} {output}" for number, output in enumerate(outputs, 1)]
        lines += ["xwayland disable", "swaybg_command -", "default_border none", "focus_follows_mouse no"]
        lines += [f"workspace game output HEADLESS-{window_on}", 'assign [app_id=".*"] workspace game']
        (runtime / "config").write_text("\n".join(lines) + "\n")
        environment = {
            "PATH": os.environ["PATH"],
            "XDG_RUNTIME_DIR": name,
            "WLR_BACKENDS": "headless",
            "WLR_HEADLESS_OUTPUTS": str(len(outputs)),
            "WLR_RENDERER": "pixman",
        }
        user = {}
        if os.geteuid() == 0:  # sway refuses to run as root
            nobody = pwd.getpwnam("nobody")
            shutil.chown(runtime, nobody.pw_uid, nobody.pw_gid)
            user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        command = [shutil.which("sway"), "--unsupported-gpu", "--config", str(runtime / "config")]
        with running(command, env=environment, cwd=runtime, **user):
            wait_until(lambda: list(runtime.glob("sway-ipc.*")), "sway to start")
            with changed_environment({"XDG_RUNTIME_DIR": name, "WAYLAND_DISPLAY": "wayland-1", "DISPLAY": None}):
                yield


@contextmanager
def wayland_window(playwright, url, *flags):
    """The page of a Chromium that speaks Wayland itself: there is no X server for it to fall back on."""
    with tempfile.TemporaryDirectory(prefix="chromium-", ignore_cleanup_errors=True) as name:
        command = chromium_command(url, Path(name), ["--ozone-platform=wayland", DEBUGGING, *flags])
        with running(command), attached_page(playwright, Path(name)) as page:
            yield page
