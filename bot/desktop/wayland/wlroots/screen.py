"""Capture through grim, which speaks both screencopy protocols and turns rotated outputs upright."""

import shutil
import subprocess

import numpy as np

from bot.desktop.geometry import Area, Frame, visible_part
from bot.desktop.wayland.outputs import Outputs
from bot.desktop.wayland.wire import TIMEOUT_S, Compositor
from bot.errors import Unavailable

SCREENCOPY = ("zwlr_screencopy_manager_v1", "ext_image_copy_capture_manager_v1")


class GrimScreen:
    def __init__(self, compositor: Compositor) -> None:
        if not shutil.which("grim"):
            raise Unavailable("This desktop is captured with grim, which is missing: sudo apt-get install grim")
        self.outputs = Outputs(compositor)

    def monitors(self) -> list[Area]:
        return list(dict.fromkeys(self.outputs.areas().values()))

    def grab(self, area: Area) -> Frame:
        area = visible_part(area, self.monitors())
        command = ["grim", "-t", "ppm", "-g", f"{area.left},{area.top} {area.width}x{area.height}", "-"]
        try:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT_S)
        except subprocess.TimeoutExpired as error:
            raise Unavailable("The compositor sent no picture. Wake the monitor, and run again.") from error
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip()
            raise Unavailable(f"The screen can't be captured ({reason}). Check that `grim test.png` works.")
        width, height = map(int, done.stdout[:32].split()[1:3])  # "P6 width height 255", then the pixels
        pixels = np.frombuffer(done.stdout, np.uint8)[-width * height * 3 :]
        return Frame(pixels.reshape(height, width, 3).copy(), area)
