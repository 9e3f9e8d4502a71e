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
_REMEMBERS_FROM = {"RemoteDesktop": 2, "ScreenCast": 4}  # each interface's first version with restore tokens


@dataclass(frozen=True)
class Stream:
    """One shared monitor. A portal may leave out its place and size, which are in points."""

    node: int
    position: tuple[int, int] | None
    size: tuple[int, int] | None


@dataclass(frozen=True)
class Session:
    portal: Portal
    handle: str
    streams: tuple[Stream, ...]
    tells_cursor: bool

    def open_pipewire(self) -> int:
        """A file descriptor, for the caller to close."""
        (remote,) = self.portal.call("ScreenCast.OpenPipeWireRemote", "oa{sv}", self.handle, {})
        return int(remote.to_raw_fd())

    def notify(self, event: str, signature: str, *arguments: float) -> None:
        self.portal.call(f"RemoteDesktop.Notify{event}", "oa{sv}" + signature, self.handle, {}, *arguments)


def start_session(portal: Portal, *, with_input: bool) -> Session:
    """Consent to play covers looking, so a user who has given it is not asked again for a look."""
    interface = "RemoteDesktop" if with_input or saved_token("RemoteDesktop") else "ScreenCast"
    remembered = _remembering(portal, interface)
    tells_cursor = bool(portal.setting("ScreenCast.AvailableCursorModes") & _CURSOR_AS_DATA)
    sources: Options = {
        "types": ("u", _MONITORS),
        "multiple": ("b", True),
        "cursor_mode": ("u", _CURSOR_AS_DATA if tells_cursor else _CURSOR_HIDDEN),
    }

    created = portal.request(f"{interface}.CreateSession", "", options={"session_handle_token": ("s", new_token())})
    handle = created["session_handle"]
    if interface == "RemoteDesktop":
        devices: Options = {"types": ("u", _KEYBOARD | _POINTER)}
        portal.request("RemoteDesktop.SelectDevices", "o", handle, options=devices | remembered)
    else:
        sources |= remembered  # in a remote desktop session the portal refuses these here
    portal.request("ScreenCast.SelectSources", "o", handle, options=sources)
    save_token(interface, None)  # it is spent
    granted = portal.request(f"{interface}.Start", "os", handle, "", options={})

    if not granted.get("streams"):
        raise Unavailable("No monitor was shared. Run again, and pick the one with the puzzle in the desktop's dialog.")
    if with_input and not granted.get("devices", 0) & _POINTER:
        raise Unavailable(
            'The screen was shared, but not the mouse. Run again, and switch on "Allow Remote Interaction" '
            "in the desktop's dialog."
        )
    if interface == "ScreenCast" or granted.get("devices", 0) & _POINTER:  # half a consent would come back for ever
        save_token(interface, granted.get("restore_token"))
    return Session(portal, handle, tuple(_stream(*stream) for stream in granted["streams"]), tells_cursor)


def _remembering(portal: Portal, interface: str) -> Options:
    if portal.setting(f"{interface}.version") < _REMEMBERS_FROM[interface]:
        return {}
    token = saved_token(interface)
    return {"persist_mode": ("u", _UNTIL_REVOKED)} | ({"restore_token": ("s", token)} if token else {})


def _stream(node: int, properties: dict[str, Any]) -> Stream:
    values = {name: value for name, (_signature, value) in properties.items()}
    return Stream(node, values.get("position"), values.get("size"))
