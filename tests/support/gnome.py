"""A private, headless GNOME Shell with its real portal and PipeWire, and a user to sit at it."""

import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from jeepney import DBusAddress, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg
from PIL import Image

from bot.desktop.environment import changed_environment
from bot.desktop.processes import running
from tests.support.bus import private_bus
from tests.support.waiting import wait_until

_SETTINGS = """
[org/gnome/desktop/interface]
enable-animations=false
enable-hot-corners=false
[org/gnome/desktop/background]
picture-options='none'
[org/gnome/desktop/notifications]
show-banners=false
[org/gnome/desktop/session]
idle-delay=uint32 0
[org/gnome/mutter]
experimental-features=['scale-monitor-framebuffer']
[org/gnome/shell]
welcome-dialog-last-shown-version='999'
"""
# The portal's dialog in two versions of GNOME: its title bar's colour, its width, and its controls from its top left.
_DIALOGS = {
    43: ((235, 235, 235), 500, {"share": (457, 23), "cancel": (45, 23), "monitor": (250, 176), "mouse": (430, 222)}),
    48: ((250, 250, 251), 660, {"share": (605, 23), "cancel": (45, 23), "monitor": (325, 23), "mouse": (580, 157)}),
}
_ESCAPE, _LEFT_BUTTON = 1, 0x110
_MAY_TAKE_SCREENSHOTS = "org.gnome.SettingsDaemon.MediaKeys"  # we stand in for it on our private bus
_HAND = 0.3  # seconds between a person's actions


class User:
    """A second keyboard and mouse, through Mutter's own D-Bus API, which needs no consent."""

    def __init__(self, bus, picture, scale):
        self.bus, self._picture, self._scale = bus, picture, scale
        name = "org.gnome.Mutter.RemoteDesktop"
        (path,) = self.call(DBusAddress("/org/gnome/Mutter/RemoteDesktop", name, name), "CreateSession")
        self._session = DBusAddress(path, name, f"{name}.Session")
        self.call(self._session, "Start")

    def call(self, address, method, signature=None, *arguments):
        return unwrap_msg(
            self.bus.send_and_get_reply(new_method_call(address, method, signature, arguments), timeout=30)
        )

    def press_escape(self):
        self._tap("NotifyKeyboardKeycode", "ub", _ESCAPE)

    def click(self, x, y):
        self.nudge(-10_000, -10_000)
        self.nudge(x, y)
        self._tap("NotifyPointerButton", "ib", _LEFT_BUTTON)

    def answer(self, *controls):
        """Wait for the portal's dialog, and click these in it."""
        places = wait_until(self._dialog, "the portal's dialog")
        for control in controls:
            self.click(*places[control])
        wait_until(lambda: not self._dialog(), "the dialog to close")

    def _dialog(self):
        self.bus.send_and_get_reply(message_bus.RequestName(_MAY_TAKE_SCREENSHOTS))
        name = "org.gnome.Shell.Screenshot"
        camera = DBusAddress("/org/gnome/Shell/Screenshot", name, name)
        self.call(camera, "Screenshot", "bbs", False, False, str(self._picture))
        with Image.open(self._picture) as picture:
            pixels = np.asarray(picture.convert("RGB"))
        for colour, width, controls in _DIALOGS.values():
            bar = (pixels == colour).all(axis=2)
            for row in np.flatnonzero(np.isclose(bar.sum(axis=1) / self._scale, width, rtol=0.03))[:1]:
                left, top = bar[row].argmax() / self._scale, row / self._scale
                return {name: (left + x, top + y) for name, (x, y) in controls.items()}
        return None

    def _tap(self, method, signature, code):
        for down in (True, False):
            time.sleep(_HAND)
            self.call(self._session, method, signature, code, down)
        time.sleep(_HAND)

    def nudge(self, dx, dy):
        self.call(self._session, "NotifyPointerMotionRelative", "dd", dx, dy)

    def apply_scale(self):
        name = "org.gnome.Mutter.DisplayConfig"
        settings = DBusAddress("/org/gnome/Mutter/DisplayConfig", name, name)
        serial, [((connector, *_), [(mode, *_), *_], _)], *_ = self.call(settings, "GetCurrentState")
        layout = [(0, 0, self._scale, 0, True, [(connector, mode, {})])]
        self.call(settings, "ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}", serial, 1, layout, {})


@contextmanager
def headless_gnome(width, height, scale, logs):
    """Make a new GNOME this process's desktop, and yield its user. Each program's output goes into `logs`."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="gnome-", ignore_cleanup_errors=True)))
        (home / "glib-2.0/settings").mkdir(parents=True)
        (home / "glib-2.0/settings/keyfile").write_text(_SETTINGS)
        folders = ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME")
        variables = dict.fromkeys(folders, str(home)) | {
            "DBUS_SESSION_BUS_ADDRESS": stack.enter_context(private_bus()),
            "DBUS_SYSTEM_BUS_ADDRESS": stack.enter_context(private_bus()),
            "DISPLAY": None,
            "GSETTINGS_BACKEND": "keyfile",
            "GSK_RENDERER": "cairo",
            "LC_ALL": "C.UTF-8",
            "WAYLAND_DISPLAY": "wayland-0",
            "XDG_CURRENT_DESKTOP": "GNOME",
            "XDG_SESSION_TYPE": "wayland",
        }
        stack.enter_context(changed_environment(variables))
        bus = stack.enter_context(open_dbus_connection())

        def start(*command, until=None):
            log = stack.enter_context((logs / f"{Path(command[0]).name}.log").open("w"))
            stack.enter_context(running(command, stdout=log, stderr=log, cwd=home))
            if until:
                wait_until(lambda: bus.send_and_get_reply(message_bus.NameHasOwner(until)).body[0], until)

        start("pipewire")
        wait_until((home / "pipewire-0").exists, "PipeWire")
        start("wireplumber")
        shell = ("gnome-shell", "--headless", "--wayland", "--no-x11", "--virtual-monitor", f"{width}x{height}")
        start(*shell, until="org.gnome.Shell.Introspect")
        wait_until(lambda: "Shell started" in (logs / "gnome-shell.log").read_text(), "GNOME Shell")
        user = User(bus, logs / "screen.png", scale)
        user.apply_scale()
        user.press_escape()  # a session starts in the overview
        user.nudge(1, 1)  # the first move makes the mouse, which programs take a moment to notice
        start("/usr/libexec/xdg-permission-store", until="org.freedesktop.impl.portal.PermissionStore")
        start("/usr/libexec/xdg-desktop-portal-gnome", until="org.freedesktop.impl.portal.desktop.gnome")
        start("/usr/libexec/xdg-desktop-portal", until="org.freedesktop.portal.Desktop")
        yield user
