"""Capture through grim, which speaks both screencopy protocols and turns rotated outputs upright."""

import shutil
import struct
import subprocess
from functools import partial

import numpy as np

from bot.desktop.geometry import Area, Frame, visible_part
from bot.desktop.wayland.wire import PATIENCE, Compositor
from bot.errors import Unavailable

SCREENCOPY = ("zwlr_screencopy_manager_v1", "ext_image_copy_capture_manager_v1")
_GET_XDG_OUTPUT = 1  # a request
_LOGICAL_POSITION, _LOGICAL_SIZE = 0, 1  # events


class GrimScreen:
    def __init__(self, compositor: Compositor) -> None:
        if not shutil.which("grim"):
            raise Unavailable("This desktop is captured with grim, which is missing: sudo apt-get install grim")
        self._compositor = compositor
        self._managers = [compositor.bind(offer) for offer in compositor.offered("zxdg_output_manager_v1")]
        self._outputs: dict[int, dict[int, tuple[int, int]]] = {}  # by the output's name, then by the event

    def monitors(self) -> list[Area]:
        """Asked anew each time: the pointer's range is the whole layout, so a monitor plugged in shifts every move."""
        compositor = self._compositor
        compositor.round_trip()
        offers = compositor.offered("wl_output") if self._managers else []
        for offer in offers:
            if offer.name not in self._outputs:
                self._outputs[offer.name] = {}
                output = compositor.bind(offer)
                described = compositor.new_id(partial(self._on_output, offer.name))
                compositor.send(self._managers[0], _GET_XDG_OUTPUT, described, output)
                compositor.round_trip()
        told = [self._outputs[offer.name] for offer in offers]
        areas = [Area(*told_of[_LOGICAL_POSITION], *told_of[_LOGICAL_SIZE]) for told_of in told if len(told_of) == 2]
        if not areas:
            raise Unavailable("The Wayland compositor shows no monitor. Switch one on, and run again.")
        return list(dict.fromkeys(areas))

    def grab(self, area: Area) -> Frame:
        area = visible_part(area, self.monitors())
        command = ["grim", "-t", "ppm", "-g", f"{area.left},{area.top} {area.width}x{area.height}", "-"]
        try:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE)
        except subprocess.TimeoutExpired as error:
            raise Unavailable("The compositor sent no picture. Wake the monitor, and run again.") from error
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip()
            raise Unavailable(f"The screen can't be captured ({reason}). Check that `grim test.png` works.")
        width, height = map(int, done.stdout[:32].split()[1:3])  # "P6 width height 255", then the pixels
        pixels = np.frombuffer(done.stdout, np.uint8)[-width * height * 3 :]
        return Frame(pixels.reshape(height, width, 3).copy(), area)

    def _on_output(self, name: int, opcode: int, arguments: bytes) -> None:
        if opcode in (_LOGICAL_POSITION, _LOGICAL_SIZE):
            self._outputs[name][opcode] = struct.unpack("=ii", arguments)
