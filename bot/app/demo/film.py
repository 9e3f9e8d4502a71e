"""Films a game. The camera is the player's clock, so it shoots while the player waits, and needs no thread."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from bot.desktop import Desktop
from bot.desktop.geometry import Pixels
from bot.errors import BadInput
from bot.player.clock import Clock

FRAME_S = 0.07
MAX_FRAMES = 400  # half a minute: a game that drags on must not fill the memory
WIDTH = 720  # pixels
COLOURS = 128
PALETTE_FRAMES = 8  # from which one palette is made for all, so that only what changes is stored
FIRST_MS, LAST_MS = 900, 2500  # the puzzle untouched, and won
ARROW = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])  # a capture has no pointer in it


class Camera(Clock):
    def __init__(self) -> None:
        self._desktop: Desktop | None = None
        self._frames: list[Pixels] = []
        self._times: list[float] = []

    def pointed_at(self, desktop: Desktop) -> "Camera":
        self._desktop = desktop
        return self

    def sleep(self, seconds: float) -> None:
        until = self.now() + seconds
        while (now := self.now()) < until:
            due = self._times[-1] + FRAME_S if self._times else now
            if self._desktop and now >= due and len(self._frames) < MAX_FRAMES:
                self._times.append(now)
                self._frames.append(_shot(self._desktop))
            else:
                super().sleep(min(until - now, FRAME_S / 4))

    def save(self, path: Path) -> None:
        samples = self._frames[:: -max(1, len(self._frames) // PALETTE_FRAMES)]
        palette = Image.fromarray(np.vstack(samples)).quantize(COLOURS, Image.Quantize.FASTOCTREE)
        first, *rest = (Image.fromarray(f).quantize(palette=palette, dither=Image.Dither.NONE) for f in self._frames)
        durations = [FIRST_MS, *(round(gap * 1000) for gap in np.diff(self._times)[1:]), LAST_MS]
        try:
            first.save(path, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
        except OSError as error:
            raise BadInput(f"The GIF can't be saved as {path}: {error.strerror}.") from None


def _shot(desktop: Desktop) -> Pixels:
    frame = desktop.screen.grab(desktop.screen.monitors()[0])
    zoom = WIDTH / frame.pixels.shape[1]
    shot = cv2.resize(frame.pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    if point := desktop.pointer.position():
        arrow = np.round(ARROW + np.array(frame.to_pixels(point)) * zoom).astype(np.int32)
        cv2.fillPoly(shot, [arrow], (255, 255, 255), cv2.LINE_AA)
        cv2.polylines(shot, [arrow], True, (0, 0, 0), 1, cv2.LINE_AA)
    return np.asarray(shot, np.uint8)
