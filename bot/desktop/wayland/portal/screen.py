"""The shared monitors, as one screen."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import cv2
import numpy as np

from bot.desktop.geometry import Area, Frame, Pixels, Point, visible_part
from bot.desktop.signals import uninterrupted
from bot.desktop.wayland.portal import libpipewire
from bot.desktop.wayland.portal.bus import Portal
from bot.desktop.wayland.portal.placement import stream_areas
from bot.desktop.wayland.portal.session import Session, start_session
from bot.desktop.wayland.portal.video import Video, receive
from bot.errors import Stopped


@dataclass(frozen=True)
class Monitor:
    node: int
    area: Area
    video: Video

    @property
    def scale(self) -> float:
        return self.video.size()[0] / self.area.width

    def point_at(self, x: int, y: int) -> Point:
        """Return the screen point at pixel x, y of the video."""
        return Point(self.area.left + int(x / self.scale), self.area.top + int(y / self.scale))

    def crop(self, part: Area) -> Pixels:
        """Return the newest pixels of a part of this monitor."""
        width, height = self.video.size()
        return self.video.crop(*_pixel_box(part, self.area, width / self.area.width, height / self.area.height))


class PortalScreen:
    def __init__(self, session: Session, videos: list[Video]) -> None:
        self.session = session
        areas = stream_areas(session.streams, [video.size() for video in videos])
        self.shared = [
            Monitor(stream.node, area, video)
            for stream, area, video in zip(session.streams, areas, videos, strict=True)
        ]

    def monitors(self) -> list[Area]:
        return list(dict.fromkeys(monitor.area for monitor in self.shared))

    def grab(self, area: Area) -> Frame:
        self.require_sharing()
        area = visible_part(area, self.monitors())
        parts = [(monitor, part) for monitor in self.shared if (part := area.overlap(monitor.area))]
        if len(parts) == 1:
            return Frame(parts[0][0].crop(area), area)
        scale = max(monitor.scale for monitor, _part in parts)
        pixels = np.zeros((round(area.height * scale), round(area.width * scale), 3), np.uint8)
        for monitor, part in parts:
            left, top, right, bottom = _pixel_box(part, area, scale, scale)
            pixels[top:bottom, left:right] = cv2.resize(monitor.crop(part), (right - left, bottom - top))
        return Frame(pixels, area)

    def require_sharing(self) -> None:
        """Raise Stopped if the user has ended the sharing."""
        with uninterrupted():
            closed = self.session.portal.session_closed()
        if closed or any(monitor.video.ended for monitor in self.shared):
            raise Stopped("Stopped: screen sharing was switched off.")


@contextmanager
def open_portal(*, with_input: bool) -> Iterator[PortalScreen]:
    with closing(Portal()) as portal:
        libpipewire.library()  # if it is missing, say so before the user is asked anything
        session = start_session(portal, with_input=with_input)
        with receive(session.open_pipewire(), [stream.node for stream in session.streams]) as videos:
            yield PortalScreen(session, videos)


def _pixel_box(part: Area, whole: Area, x_scale: float, y_scale: float) -> tuple[int, int, int, int]:
    """Return the left, top, right and bottom of the part, in a picture of the whole."""
    return (
        round((part.left - whole.left) * x_scale),
        round((part.top - whole.top) * y_scale),
        round((part.right - whole.left) * x_scale),
        round((part.bottom - whole.top) * y_scale),
    )
