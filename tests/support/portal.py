"""A desktop portal on a private bus, written from the specification, with still pictures in place of PipeWire.

It is strict where the real one is: on the order of calls, on where a restore token may go, and on positions.
"""

import os
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from jeepney import DBusAddress, HeaderFields, MessageType, message_bus, new_error, new_method_return, new_signal
from jeepney.io.blocking import open_dbus_connection

from bot.desktop.geometry import Area, Point

PATH = "/org/freedesktop/portal/desktop"


class Refused(Exception):
    pass


class StillVideo:
    ended = None

    def __init__(self, area, scale, mark):
        self.on_cursor = lambda x, y: None
        self.pixels = np.zeros((round(area.height * scale), round(area.width * scale), 3), np.uint8)
        x, y = mark.x - area.left, mark.y - area.top
        top, bottom, left, right = (max(0, round(edge * scale)) for edge in (y - 4, y + 5, x - 4, x + 5))
        self.pixels[top:bottom, left:right, 0] = 255

    def size(self):
        return self.pixels.shape[1::-1]

    def crop(self, left, top, right, bottom):
        return self.pixels[top:bottom, left:right]


@dataclass
class FakePortal:
    scales: dict[Area, float]
    mark: Point
    answer: int | None = 0  # the user's answer to the dialog: 0 agrees, 1 refuses, None never comes
    devices: int = 3
    version: int = 2  # of RemoteDesktop
    cursor_modes: int = 7
    counts_pixels: bool = False  # as GNOME does, against the specification
    tells_positions: bool = True  # KDE does from 6.6
    sizes_in_pixels: bool = False  # as KDE 5.27 gives them
    aims_at_last_monitor: bool = False  # whichever is named, as KDE does before 5.27.8
    dialogs: int = 0
    buttons: list = field(default_factory=list)
    dragged: list = field(default_factory=list)
    scrolled: list = field(default_factory=list)

    def __post_init__(self):
        self.videos = [StillVideo(area, scale, self.mark) for area, scale in self.scales.items()]
        self.at, self.down, self._tokens, self._issued = Point(0, 0), False, set(), 0

    def put_pointer(self, x, y):
        self.at = Point(round(x), round(y))
        if self.down:
            self.dragged.append(self.at)
        for (area, scale), video in zip(self.scales.items(), self.videos, strict=True):
            if area.holds(self.at) and self._session["cursor_mode"] == 4:
                video.on_cursor(round((x - area.left) * scale), round((y - area.top) * scale))

    def stop_sharing(self):
        self._signal(self._session["handle"], "Session", "Closed", "a{sv}", {})

    @contextmanager
    def serving(self, *other_names):
        with open_dbus_connection(enable_fds=True) as self._bus:
            for name in ("org.freedesktop.portal.Desktop", *other_names):
                self._bus.send_and_get_reply(message_bus.RequestName(name))
            self._finished = False
            (thread := threading.Thread(target=self._serve)).start()
            try:
                yield self
            finally:
                self._finished = True
                thread.join()

    def _serve(self):
        while not self._finished:
            with suppress(TimeoutError):
                call = self._bus.receive(timeout=0.02)
                if call.header.message_type is MessageType.method_call:
                    try:
                        self._answer(call)
                    except Refused as error:
                        self._bus.send(new_error(call, "org.freedesktop.DBus.Error.Failed", "s", (str(error),)))

    def _answer(self, call):
        self._client, method = call.header.fields[HeaderFields.sender], call.header.fields[HeaderFields.member]
        if method == "Get":
            versions = {"RemoteDesktop": self.version, "ScreenCast": 4}
            value = versions[call.body[0].rpartition(".")[2]] if call.body[1] == "version" else self.cursor_modes
            self._bus.send(new_method_return(call, "v", (("u", value),)))
        elif method == "OpenPipeWireRemote":
            with Path(os.devnull).open() as remote:
                self._bus.send(new_method_return(call, "h", (remote,)))
        elif method == "Close":
            self._bus.send(new_method_return(call))
        elif method.startswith("Notify"):
            self._notify(method.removeprefix("Notify"), *call.body[2:])
            self._bus.send(new_method_return(call))
        else:
            options = {name: value for name, (_signature, value) in call.body[-1].items()}
            is_remote = call.header.fields[HeaderFields.interface].endswith("RemoteDesktop")
            code, results = self._request(method, options, is_remote)
            handle = self._handle("request", options["handle_token"])
            if code is not None:  # before the reply, which the specification allows
                self._signal(handle, "Request", "Response", "ua{sv}", code, results)
            self._bus.send(new_method_return(call, "o", (handle,)))

    def _request(self, method, options, is_remote):
        if method == "CreateSession":
            self._session = {"handle": self._handle("session", options["session_handle_token"]), "remote": is_remote}
            return 0, {"session_handle": ("s", self._session["handle"])}
        if is_remote != self._session["remote"] and (method == "Start" or "persist_mode" in options):
            raise Refused("Remote desktop sessions are started, and persist, through RemoteDesktop")
        if options.get("cursor_mode", 0) & ~self.cursor_modes:
            raise Refused("Unavailable cursor mode")
        self._session |= options
        return self._start() if method == "Start" else (0, {})

    def _start(self):
        if (token := self._session.get("restore_token")) in self._tokens:
            self._tokens.remove(token)
        else:
            self.dialogs += 1
            if self.answer != 0:
                return self.answer, {}
        streams = [(node, self._stream_properties(node, area)) for node, area in enumerate(self.scales)]
        results = {"streams": ("a(ua{sv})", streams), "devices": ("u", self.devices * self._session["remote"])}
        if self._session.get("persist_mode") == 2:
            self._issued += 1
            self._tokens.add(token := f"token-{self._issued}")
            results["restore_token"] = ("s", token)
        return 0, results

    def _stream_properties(self, node, area):
        size = {"size": ("(ii)", self.videos[node].size() if self.sizes_in_pixels else tuple(area[2:]))}
        return size | ({"position": ("(ii)", tuple(area[:2]))} if self.tells_positions else {})

    def _notify(self, event, *arguments):
        if event == "PointerMotionAbsolute":
            node, x, y = arguments
            area, scale = list(self.scales.items())[node]
            if not (0 <= x < area.width and 0 <= y < area.height):
                raise Refused("Invalid position")
            unit = scale if self.counts_pixels else 1
            if self.aims_at_last_monitor:
                area = list(self.scales)[-1]
            self.put_pointer(area.left + x / unit, area.top + y / unit)
        elif event == "PointerMotion":
            self.put_pointer(self.at.x + arguments[0], self.at.y + arguments[1])
        elif event == "PointerButton":
            self.down = bool(arguments[1])
            self.buttons.append(("down" if self.down else "up", self.at))
        elif event == "PointerAxisDiscrete":
            axis, steps = arguments
            if axis not in (0, 1) or not steps:
                raise Refused("Invalid axis or steps")
            self.scrolled.append((("vertical", "horizontal")[axis], steps, self.at))

    def _handle(self, kind, token):
        return f"{PATH}/{kind}/{self._client[1:].replace('.', '_')}/{token}"

    def _signal(self, path, interface, member, signature, *body):
        signal = new_signal(DBusAddress(path, interface=f"org.freedesktop.portal.{interface}"), member, signature, body)
        signal.header.fields[HeaderFields.destination] = self._client
        self._bus.send(signal)
