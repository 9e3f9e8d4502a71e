"""Calls to the desktop portal on the session bus."""

import secrets
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Message, Properties, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.low_level import HeaderFields
from jeepney.wrappers import unwrap_msg

from bot.errors import Unavailable

Options = dict[str, tuple[str, Any]]  # each value with its D-Bus signature

CALL_TIMEOUT_S = 25  # as is usual on D-Bus: the first one may have to start the portal
CONSENT_TIMEOUT_S = 60  # for the user to answer the dialog
_NAME, _PATH, _PREFIX = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop", "org.freedesktop.portal."
_GRANTED, _CANCELLED = 0, 1
_FIX = (
    "Install xdg-desktop-portal, pipewire, and your desktop's portal (xdg-desktop-portal-gnome or "
    "xdg-desktop-portal-kde), then log in again. An X11 session works too, and so does `wordbot solve PICTURE`."
)


class Portal:
    def __init__(self) -> None:
        try:
            self._bus = open_dbus_connection(enable_fds=True)
        except (KeyError, OSError, RuntimeError, ValueError) as error:
            raise Unavailable(
                "This Wayland desktop can only be reached through its portal, and there is no session bus to find it "
                "on. Run wordbot from a terminal on the desktop, or solve a screenshot with `wordbot solve PICTURE`."
            ) from error
        self._closings = self._subscribe("Session", "Closed")
        self._responses = self._subscribe("Request", "Response")

    def close(self) -> None:
        """Leave the bus, which ends our session with the portal."""
        self._bus.close()

    def call(self, method: str, signature: str, *arguments: object) -> tuple[Any, ...]:
        """Call "Interface.Method", and return the body of its reply."""
        interface, member = method.split(".")
        return self._send(new_method_call(_address(interface), member, signature, arguments))

    def get_property(self, name: str) -> int:
        """Return the integer property "Interface.Name"."""
        interface, member = name.split(".")
        ((_signature, value),) = self._send(Properties(_address(interface)).get(member))
        return int(value)

    def is_running(self, name: str) -> bool:
        """Return whether a program owns this name on the bus."""
        return bool(self._send(message_bus.NameHasOwner(name))[0])

    def request(self, method: str, signature: str, *arguments: object, options: Options) -> dict[str, Any]:
        """Call a method whose answer comes later, as a signal, and wait for that answer."""
        (handle,) = self.call(method, signature + "a{sv}", *arguments, {"handle_token": ("s", new_token()), **options})
        response = self._response_to(handle)
        code, results = response.body
        if code == _CANCELLED:
            raise Unavailable("Screen sharing was refused. wordbot needs it to see the puzzle: run again and allow it.")
        if code != _GRANTED:
            raise Unavailable(
                "The desktop did not start sharing the screen. If you closed its dialog, run again and allow it. "
                f"If there was none: {_FIX}"
            )
        return {name: value for name, (_signature, value) in results.items()}

    def session_closed(self) -> bool:
        """Return whether the desktop has ended our session, as when the user presses its "stop sharing" button."""
        with _bus_errors_explained(), suppress(TimeoutError):
            while True:
                self._bus.recv_messages(timeout=0)
        return bool(self._closings)

    def _response_to(self, handle: str) -> Message:
        """Wait for the Response signal of a request. If none comes, close its dialog and raise Unavailable."""
        with _bus_errors_explained():
            with suppress(TimeoutError):
                while True:
                    response = self._bus.recv_until_filtered(self._responses, timeout=CONSENT_TIMEOUT_S)
                    if response.header.fields[HeaderFields.path] == handle:
                        return response
            close_dialog = new_method_call(DBusAddress(handle, _NAME, _PREFIX + "Request"), "Close")
            self._bus.send_and_get_reply(close_dialog, timeout=CALL_TIMEOUT_S)
        raise Unavailable(
            f"The desktop's screen-sharing dialog got no answer in {CONSENT_TIMEOUT_S} seconds. "
            "Run again, and press Share in it; it may be behind another window."
        )

    def _subscribe(self, interface: str, member: str) -> "deque[Message]":
        """Return a queue that collects a signal. The portal sends these to us alone, so the bus needs no match rule."""
        signals: deque[Message] = deque()
        self._bus.filter(MatchRule(type="signal", interface=_PREFIX + interface, member=member), queue=signals)
        return signals

    def _send(self, message: Message) -> tuple[Any, ...]:
        with _bus_errors_explained():
            return tuple(unwrap_msg(self._bus.send_and_get_reply(message, timeout=CALL_TIMEOUT_S)))


def new_token() -> str:
    return f"wordbot{secrets.token_hex(8)}"


def _address(interface: str) -> DBusAddress:
    return DBusAddress(_PATH, _NAME, _PREFIX + interface)


@contextmanager
def _bus_errors_explained() -> Iterator[None]:
    """Turn D-Bus errors into Unavailable."""
    try:
        yield
    except DBusErrorResponse as error:
        reason = error.data[0] if error.data else error.name
        raise Unavailable(f"The desktop portal can't share this Wayland screen ({reason}). {_FIX}") from error
    except OSError as error:
        raise Unavailable(f"The desktop portal does not answer. {_FIX}") from error
