"""Notice the user's hand while the idle timer is held off, as a browser does whenever a game makes a sound.

A clear sheet lies over every output, with a hole where we put the pointer. The game gets our input through the hole,
and the sheet hears of a pointer that leaves it. In a drag the game keeps the pointer, so that is heard at the release.
"""

import struct
import tempfile
from functools import partial

from bot.desktop.geometry import SLACK, Area, Point
from bot.desktop.wayland.wire import Compositor

NEEDS = ("wl_compositor", "wl_shm", "wp_viewporter", "zwlr_layer_shell_v1")
_CREATE_SURFACE, _CREATE_REGION = 0, 1  # requests, an interface a line
_ATTACH, _SET_INPUT_REGION, _COMMIT = 1, 5, 6
_ADD, _SUBTRACT = 1, 2
_CREATE_POOL = _CREATE_BUFFER = _GET_POINTER = _GET_LAYER_SURFACE = 0
_SET_ANCHOR, _SET_EXCLUSIVE_ZONE, _ACK_CONFIGURE = 1, 2, 6
_GET_VIEWPORT, _SET_DESTINATION = 1, 2
_ENTER = _CONFIGURE = 0  # events
_OVERLAY_LAYER, _ALL_EDGES, _OVER_PANELS, _ARGB = 3, 15, -1, 0


class Tripwire:
    def __init__(self, compositor: Compositor, seat: int, outputs: dict[int, Area]) -> None:
        self._compositor = compositor
        self._holes: list[Point] = []
        self._tripped = False
        surfaces, memory, self._viewporter, self._shell = map(compositor.bind_first, NEEDS)
        self._nothing = self._make(surfaces, _CREATE_REGION)
        self._region = self._make(surfaces, _CREATE_REGION)
        self._clear_pixel = self._new_clear_pixel(memory)
        self._sheets = {self._new_sheet(surfaces, output, area): area for output, area in outputs.items()}
        compositor.send(seat, _GET_POINTER, compositor.new_id(self._on_pointer))
        compositor.round_trip()

    @property
    def is_set(self) -> bool:
        return bool(self._holes)

    def set_around(self, point: Point) -> None:
        """Call it before the move there. The last hole stays too, since the pointer is still in it."""
        self._holes = [*self._holes[-1:], point]
        send, side = self._compositor.send, 2 * SLACK + 1
        for sheet, area in self._sheets.items():
            send(self._region, _ADD, 0, 0, area.width, area.height)
            for x, y in self._holes:
                send(self._region, _SUBTRACT, x - area.left - SLACK, y - area.top - SLACK, side, side)
            send(sheet, _SET_INPUT_REGION, self._region)
            send(sheet, _COMMIT)

    def lift(self) -> None:
        """Let all input through."""
        self._holes = []
        for sheet in self._sheets:
            self._compositor.send(sheet, _SET_INPUT_REGION, self._nothing)
            self._compositor.send(sheet, _COMMIT)

    def tripped(self) -> bool:
        """Whether the pointer left its hole, between the last call and the last round trip."""
        tripped, self._tripped = self._tripped, False
        return tripped

    def _make(self, parent: int, request: int, *arguments: int | str, file: int | None = None) -> int:
        self._compositor.send(parent, request, made := self._compositor.new_id(), *arguments, file=file)
        return made

    def _new_clear_pixel(self, memory: int) -> int:
        with tempfile.TemporaryFile(buffering=0) as pixel:
            pool = self._make(memory, _CREATE_POOL, pixel.write(bytes(4)), file=pixel.fileno())
        return self._make(pool, _CREATE_BUFFER, 0, 1, 1, 4, _ARGB)  # at offset 0, 1 x 1, with 4 bytes a row

    def _new_sheet(self, surfaces: int, output: int, area: Area) -> int:
        send = self._compositor.send
        sheet = self._make(surfaces, _CREATE_SURFACE)
        send(self._make(self._viewporter, _GET_VIEWPORT, sheet), _SET_DESTINATION, area.width, area.height)
        layer = self._make(self._shell, _GET_LAYER_SURFACE, sheet, output, _OVERLAY_LAYER, "wordbot")
        self._compositor.listen(layer, partial(self._on_layer, layer, sheet))
        send(layer, _SET_ANCHOR, _ALL_EDGES)
        send(layer, _SET_EXCLUSIVE_ZONE, _OVER_PANELS)
        send(sheet, _SET_INPUT_REGION, self._nothing)
        send(sheet, _COMMIT)
        return sheet

    def _on_layer(self, layer: int, sheet: int, opcode: int, arguments: bytes) -> None:
        if opcode == _CONFIGURE:
            self._compositor.send(layer, _ACK_CONFIGURE, *struct.unpack_from("=I", arguments))
            self._compositor.send(sheet, _ATTACH, self._clear_pixel, 0, 0)
            self._compositor.send(sheet, _COMMIT)

    def _on_pointer(self, opcode: int, _arguments: bytes) -> None:
        if opcode == _ENTER and self.is_set:
            self._tripped = True
            self.lift()
