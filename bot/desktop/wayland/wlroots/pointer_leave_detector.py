"""Detect the user's moves while idling is inhibited, as it is by a browser whenever a game makes a sound.

A transparent overlay covers each output, and its input region has a hole where we put the pointer. The game gets our
input through the hole, and the overlay gets an `enter` event if the pointer leaves it. In a drag the game has grabbed
the pointer, so that event comes at the release.
"""

import struct
import tempfile
from functools import partial

from bot.desktop.geometry import POINTER_TOLERANCE, Area, Point
from bot.desktop.wayland.wire import Compositor

REQUIRED_INTERFACES = ("wl_compositor", "wl_shm", "wp_viewporter", "zwlr_layer_shell_v1")
_CREATE_SURFACE, _CREATE_REGION = 0, 1  # requests, an interface a line
_ATTACH, _SET_INPUT_REGION, _COMMIT = 1, 5, 6
_ADD, _SUBTRACT = 1, 2
_CREATE_POOL = _CREATE_BUFFER = _GET_POINTER = _GET_LAYER_SURFACE = 0
_SET_ANCHOR, _SET_EXCLUSIVE_ZONE, _ACK_CONFIGURE = 1, 2, 6
_GET_VIEWPORT, _SET_DESTINATION = 1, 2
_ENTER = _CONFIGURE = 0  # events
_OVERLAY_LAYER, _ALL_EDGES, _OVER_PANELS, _ARGB = 3, 15, -1, 0


class PointerLeaveDetector:
    def __init__(self, compositor: Compositor, seat: int, outputs: dict[int, Area]) -> None:
        self._compositor = compositor
        self._holes: list[Point] = []
        self._saw_leave = False
        surfaces, memory, self._viewporter, self._shell = map(compositor.bind_first, REQUIRED_INTERFACES)
        self._empty_region = self._create(surfaces, _CREATE_REGION)
        self._region = self._create(surfaces, _CREATE_REGION)
        self._transparent_pixel = self._new_transparent_pixel(memory)
        self._overlays = {self._new_overlay(surfaces, output, area): area for output, area in outputs.items()}
        compositor.send(seat, _GET_POINTER, compositor.new_id(self._on_pointer))
        compositor.round_trip()

    @property
    def is_armed(self) -> bool:
        return bool(self._holes)

    def arm_around(self, point: Point) -> None:
        """Cover all but a hole at the point, before a move there. The last hole stays, since the pointer is in it."""
        self._holes = [*self._holes[-1:], point]
        send, side = self._compositor.send, 2 * POINTER_TOLERANCE + 1
        for overlay, area in self._overlays.items():
            send(self._region, _ADD, 0, 0, area.width, area.height)
            for x, y in self._holes:
                left, top = x - area.left - POINTER_TOLERANCE, y - area.top - POINTER_TOLERANCE
                send(self._region, _SUBTRACT, left, top, side, side)
            send(overlay, _SET_INPUT_REGION, self._region)
            send(overlay, _COMMIT)

    def disarm(self) -> None:
        """Let all input through."""
        self._holes = []
        for overlay in self._overlays:
            self._compositor.send(overlay, _SET_INPUT_REGION, self._empty_region)
            self._compositor.send(overlay, _COMMIT)

    def saw_leave(self) -> bool:
        """Return whether the pointer left its hole, between the last call and the last round trip."""
        saw_leave, self._saw_leave = self._saw_leave, False
        return saw_leave

    def _create(self, parent: int, request: int, *arguments: int | str, file: int | None = None) -> int:
        """Send a request that creates an object, and return that object's id."""
        self._compositor.send(parent, request, made := self._compositor.new_id(), *arguments, file=file)
        return made

    def _new_transparent_pixel(self, memory: int) -> int:
        with tempfile.TemporaryFile(buffering=0) as pixel:
            pool = self._create(memory, _CREATE_POOL, pixel.write(bytes(4)), file=pixel.fileno())
        return self._create(pool, _CREATE_BUFFER, 0, 1, 1, 4, _ARGB)  # at offset 0, 1 x 1, with 4 bytes a row

    def _new_overlay(self, surfaces: int, output: int, area: Area) -> int:
        send = self._compositor.send
        overlay = self._create(surfaces, _CREATE_SURFACE)
        send(self._create(self._viewporter, _GET_VIEWPORT, overlay), _SET_DESTINATION, area.width, area.height)
        layer = self._create(self._shell, _GET_LAYER_SURFACE, overlay, output, _OVERLAY_LAYER, "wordbot")
        self._compositor.listen(layer, partial(self._on_layer, layer, overlay))
        send(layer, _SET_ANCHOR, _ALL_EDGES)
        send(layer, _SET_EXCLUSIVE_ZONE, _OVER_PANELS)
        send(overlay, _SET_INPUT_REGION, self._empty_region)
        send(overlay, _COMMIT)
        return overlay

    def _on_layer(self, layer: int, overlay: int, opcode: int, arguments: bytes) -> None:
        if opcode == _CONFIGURE:
            self._compositor.send(layer, _ACK_CONFIGURE, *struct.unpack_from("=I", arguments))
            self._compositor.send(overlay, _ATTACH, self._transparent_pixel, 0, 0)
            self._compositor.send(overlay, _COMMIT)

    def _on_pointer(self, opcode: int, _arguments: bytes) -> None:
        if opcode == _ENTER and self.is_armed:
            self._saw_leave = True
            self.disarm()
