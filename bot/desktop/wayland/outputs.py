"""The compositor's outputs (monitors): their places, and their sizes in points and in pixels."""

import struct
from dataclasses import dataclass

from bot.desktop.geometry import Area
from bot.desktop.wayland.wire import Compositor
from bot.errors import Unavailable

_GET_XDG_OUTPUT = 1  # a request
_LOGICAL_POSITION, _LOGICAL_SIZE = 0, 1  # events of xdg_output
_MODE, _CURRENT_MODE = 1, 1  # an event of wl_output, and its flag


@dataclass
class Output:
    object_id: int
    position: tuple[int, int] = (0, 0)
    size: tuple[int, int] | None = None  # in points
    resolution: tuple[int, int] = (0, 0)  # in pixels, before any rotation

    @property
    def area(self) -> Area:
        assert self.size
        return Area(*self.position, *self.size)

    def on_output_event(self, opcode: int, arguments: bytes) -> None:
        if opcode == _MODE:
            flags, width, height = struct.unpack_from("=Iii", arguments)
            if flags & _CURRENT_MODE:
                self.resolution = (width, height)

    def on_xdg_output_event(self, opcode: int, arguments: bytes) -> None:
        if opcode == _LOGICAL_POSITION:
            self.position = struct.unpack("=ii", arguments)
        elif opcode == _LOGICAL_SIZE:
            self.size = struct.unpack("=ii", arguments)


class Outputs:
    def __init__(self, compositor: Compositor) -> None:
        self._compositor = compositor
        self._manager = compositor.bind_first("zxdg_output_manager_v1")
        self._known: dict[int, Output] = {}  # by the global's name

    def current(self) -> list[Output]:
        """Return the outputs as they are now. A monitor that is plugged in shifts the pointer's range."""
        compositor = self._compositor
        compositor.round_trip()
        offers = compositor.globals_of("wl_output")
        for offer in offers:
            if offer.name not in self._known:
                output = self._known[offer.name] = Output(compositor.bind(offer))
                compositor.listen(output.object_id, output.on_output_event)
                xdg_output = compositor.new_id(output.on_xdg_output_event)
                compositor.send(self._manager, _GET_XDG_OUTPUT, xdg_output, output.object_id)
                compositor.round_trip()
        present = [output for offer in offers if (output := self._known[offer.name]).size]
        if not present:
            raise Unavailable("The Wayland compositor shows no monitor. Switch one on, and run again.")
        return present

    def areas(self) -> dict[int, Area]:
        """Return each current output's area, by its object id."""
        return {output.object_id: output.area for output in self.current()}
