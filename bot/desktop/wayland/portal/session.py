"""Ask the desktop for its monitors, and for the mouse."""

from dataclasses import dataclass
from typing import Any

from bot.desktop.wayland.portal.bus import Options, Portal, new_token
from bot.desktop.wayland.portal.consent import save_token, saved_token
from bot.errors import Unavailable

_KEYBOARD, _POINTER = 1, 2  # device types
_MONITORS = 1  # a source type
_CURSOR_HIDDEN, _CURSOR_AS_DATA = 1, 4  # cursor modes; neither draws it in the picture
_UNTIL_REVOKED = 2
_MIN_PERSIST_VERSION = {"RemoteDesktop": 2, "ScreenCast": 4}  # each interface's first version with restore tokens


@dataclass(frozen=True)
class Stream:
    """One shared monitor. A portal may leave out its position and size, which should be in points."""

    node: int
    position: tuple[int, int] | None
    size: tuple[int, int] | None


@dataclass(frozen=True)
class Session:
    portal: Portal
    handle: str
    streams: tuple[Stream, ...]
    reports_cursor: bool

    def open_pipewire(self) -> int:
        """Return a file descriptor to the session's PipeWire, for the caller to close."""
        (remote,) = self.portal.call("ScreenCast.OpenPipeWireRemote", "oa{sv}", self.handle, {})
        return int(remote.to_raw_fd())

    def notify(self, event: str, signature: str, *arguments: float) -> None:
        """Send an input event through RemoteDesktop."""
        self.portal.call(f"RemoteDesktop.Notify{event}", "oa{sv}" + signature, self.handle, {}, *arguments)


def start_session(portal: Portal, *, with_input: bool) -> Session:
    """Ask for consent, and start sharing. Stored consent to play covers looking too. Raises Unavailable."""
    interface = "RemoteDesktop" if with_input or saved_token("RemoteDesktop") else "ScreenCast"
    persist = _persist_options(portal, interface)
    reports_cursor = bool(portal.get_property("ScreenCast.AvailableCursorModes") & _CURSOR_AS_DATA)
    sources: Options = {
        "types": ("u", _MONITORS),
        "multiple": ("b", True),
        "cursor_mode": ("u", _CURSOR_AS_DATA if reports_cursor else _CURSOR_HIDDEN),
    }

    created = portal.request(f"{interface}.CreateSession", "", options={"session_handle_token": ("s", new_token())})
    handle = created["session_handle"]
    if interface == "RemoteDesktop":
        devices: Options = {"types": ("u", _KEYBOARD | _POINTER)}
        portal.request("RemoteDesktop.SelectDevices", "o", handle, options=devices | persist)
    else:
        sources |= persist  # in a remote desktop session the portal refuses these here
    portal.request("ScreenCast.SelectSources", "o", handle, options=sources)
    save_token(interface, None)  # Start uses it up
    granted = portal.request(f"{interface}.Start", "os", handle, "", options={})

    if not granted.get("streams"):
        raise Unavailable("No monitor was shared. Run again, and pick the one with the puzzle in the desktop's dialog.")
    if with_input and not granted.get("devices", 0) & _POINTER:
        raise Unavailable(
            'The screen was shared, but not the mouse. Run again, and switch on "Allow Remote Interaction" '
            "in the desktop's dialog."
        )
    if interface == "ScreenCast" or granted.get("devices", 0) & _POINTER:  # or a refused mouse would be remembered
        save_token(interface, granted.get("restore_token"))
    return Session(portal, handle, tuple(_parse_stream(*stream) for stream in granted["streams"]), reports_cursor)


def _persist_options(portal: Portal, interface: str) -> Options:
    """Return the options that have the portal remember consent, if it is new enough."""
    if portal.get_property(f"{interface}.version") < _MIN_PERSIST_VERSION[interface]:
        return {}
    token = saved_token(interface)
    return {"persist_mode": ("u", _UNTIL_REVOKED)} | ({"restore_token": ("s", token)} if token else {})


def _parse_stream(node: int, properties: dict[str, Any]) -> Stream:
    values = {name: value for name, (_signature, value) in properties.items()}
    return Stream(node, values.get("position"), values.get("size"))
