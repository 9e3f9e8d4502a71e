"""A minimal client for Wayland's wire protocol. It needs no compiler and no protocol files."""

import itertools
import os
import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.desktop.signals import uninterrupted
from bot.errors import Unavailable

Listener = Callable[[int, bytes], None]  # takes an event's opcode and its arguments

TIMEOUT_S = 10  # for the compositor to answer
_DISPLAY, _REGISTRY, _CALLBACK = 1, 2, 3  # object ids; the callback's is free again after each round trip
_SYNC, _GET_REGISTRY, _BIND = 0, 1, 0  # requests
_ERROR, _GLOBAL = 0, 0  # events
_HEADER = struct.Struct("=II")  # the object, then the message's size << 16 | the opcode


class Global(NamedTuple):
    """An interface that the compositor's registry offers."""

    name: int
    interface: str
    version: int


class Compositor:
    """A connection to the compositor. Its methods raise Unavailable once that is lost."""

    def __init__(self, connection: socket.socket) -> None:
        self._socket, self._unread = connection, b""
        self._ids = itertools.count(_CALLBACK + 1)
        self._globals: dict[int, Global] = {}
        self._listeners: dict[int, Listener] = {_DISPLAY: self._on_display, _REGISTRY: self._on_registry}
        self.send(_DISPLAY, _GET_REGISTRY, _REGISTRY)
        self.round_trip()

    def globals_of(self, interface: str) -> list[Global]:
        return [offer for offer in self._globals.values() if offer.interface == interface]

    def bind(self, offer: Global, version: int = 1) -> int:
        """Bind a global, and return the new object's id."""
        self.send(_REGISTRY, _BIND, offer.name, offer.interface, version, bound := self.new_id())
        return bound

    def bind_first(self, interface: str) -> int:
        """Bind the interface's first global, and return the new object's id. Raises Unavailable if there is none."""
        if not (offers := self.globals_of(interface)):
            raise Unavailable(f"The Wayland compositor lacks {interface}. Use a newer one, or an X11 session.")
        return self.bind(offers[0])

    def listen(self, object_id: int, listener: Listener) -> None:
        self._listeners[object_id] = listener

    def new_id(self, listener: Listener | None = None) -> int:
        """Return an unused object id, whose events go to the listener."""
        object_id = next(self._ids)
        if listener:
            self.listen(object_id, listener)
        return object_id

    def send(self, target: int, opcode: int, *arguments: int | str, file: int | None = None) -> None:
        """Send a request to the object `target`, with a file descriptor if one is given."""
        body = b"".join(map(_pack_argument, arguments))
        message = _HEADER.pack(target, (_HEADER.size + len(body)) << 16 | opcode) + body
        try:
            if file is None:
                self._socket.sendall(message)
            else:
                socket.send_fds(self._socket, [message], [file])
        except OSError as error:
            raise _connection_lost(error) from error

    def round_trip(self) -> None:
        """Wait until the compositor has done all that we asked, and pass its events to their listeners."""
        with uninterrupted():
            self.send(_DISPLAY, _SYNC, _CALLBACK)
            while True:
                source, word = _HEADER.unpack(self._read(_HEADER.size))
                arguments = self._read((word >> 16) - _HEADER.size)
                if source == _CALLBACK:
                    return
                if listener := self._listeners.get(source):
                    listener(word & 0xFFFF, arguments)

    def close(self) -> None:
        self._socket.close()

    def _read(self, size: int) -> bytes:
        while len(self._unread) < size:
            try:
                more = self._socket.recv(65536)
            except OSError as error:
                raise _connection_lost(error) from error
            if not more:
                raise _connection_lost("it hung up")
            self._unread += more
        data, self._unread = self._unread[:size], self._unread[size:]
        return data

    def _on_display(self, opcode: int, arguments: bytes) -> None:
        if opcode == _ERROR:
            raise _connection_lost(_unpack_string(arguments[8:]))

    def _on_registry(self, opcode: int, arguments: bytes) -> None:
        (name,) = struct.unpack_from("=I", arguments)
        if opcode == _GLOBAL:
            self._globals[name] = Global(name, _unpack_string(arguments[4:]), *struct.unpack("=I", arguments[-4:]))
        else:
            self._globals.pop(name, None)


def connect() -> Compositor | None:
    """Connect to the session's compositor, or return None if none answers."""
    path = Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY") or "wayland-0")
    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(TIMEOUT_S)
    with suppress(OSError, Unavailable):
        connection.connect(str(path))
        return Compositor(connection)
    connection.close()
    return None


def _pack_argument(argument: int | str) -> bytes:
    if isinstance(argument, int):
        return struct.pack("=I", argument & 0xFFFFFFFF)
    text = argument.encode() + b"\0"
    return struct.pack("=I", len(text)) + text + bytes(-len(text) % 4)


def _unpack_string(arguments: bytes) -> str:
    (length,) = struct.unpack_from("=I", arguments)
    return arguments[4 : 4 + length - 1].decode(errors="replace")


def _connection_lost(reason: object) -> Unavailable:
    return Unavailable(f"The connection to the Wayland compositor was lost ({reason}). Run again.")
