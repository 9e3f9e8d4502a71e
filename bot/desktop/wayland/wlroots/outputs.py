"""Where the compositor has put its outputs."""

import struct
from dataclasses import dataclass, field

from bot.desktop.geometry import Area
from bot.desktop.wayland.wire import Compositor
from bot.errors import Unavailable

_GET_XDG_OUTPUT = 1  # a request
_LOGICAL_POSITION, _LOGICAL_SIZE = 0, 1  # events


@dataclass
class _Output:
    identity: int
    told: dict[int, tuple[int, int]] = field(default_factory=dict)  # by the event

    def on_event(self, opcode: int, arguments: bytes) -> None:
        if opcode in (_LOGICAL_POSITION, _LOGICAL_SIZE):
            self.told[opcode] = struct.unpack("=ii", arguments)


class Outputs:
    def __init__(self, compositor: Compositor) -> None:
        self._compositor = compositor
        self._manager = compositor.bind_first("zxdg_output_manager_v1")
        self._known: dict[int, _Output] = {}  # by the global's name

    def areas(self) -> dict[int, Area]:
        """By each output's object. Ask anew each time: a monitor that is plugged in shifts the pointer's range."""
        compositor = self._compositor
        compositor.round_trip()
        offers = compositor.offered("wl_output")
        for offer in offers:
            if offer.name not in self._known:
                output = self._known[offer.name] = _Output(compositor.bind(offer))
                compositor.send(self._manager, _GET_XDG_OUTPUT, compositor.new_id(output.on_event), output.identity)
                compositor.round_trip()
        present = [output for offer in offers if len((output := self._known[offer.name]).told) == 2]
        if not present:
            raise Unavailable("The Wayland compositor shows no monitor. Switch one on, and run again.")
        return {
            output.identity: Area(*output.told[_LOGICAL_POSITION], *output.told[_LOGICAL_SIZE]) for output in present
        }
