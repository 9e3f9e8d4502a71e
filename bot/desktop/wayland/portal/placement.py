"""Find where the shared monitors lie on the desktop, if the portal doesn't say.

KDE Plasma before 6.6 gives no stream a position, and 5.27 gives sizes in pixels. The compositor knows both in points.
"""

import math
from collections.abc import Sequence
from contextlib import closing, suppress

from bot.desktop.geometry import Area
from bot.desktop.wayland.outputs import Output, Outputs
from bot.desktop.wayland.portal.session import Stream
from bot.desktop.wayland.wire import connect
from bot.errors import Unavailable

Size = tuple[int, int]


def stream_areas(streams: Sequence[Stream], picture_sizes: Sequence[Size]) -> list[Area]:
    """Return each stream's area in points. Raises Unavailable if its scale can't be told.

    Streams with no position are matched with the compositor's outputs, or else laid side by side. A wrong position
    misplaces no press, since the portal aims within one stream.
    """
    sizes = [stream.size or picture_size for stream, picture_size in zip(streams, picture_sizes, strict=True)]
    if not any(stream.position for stream in streams):
        outputs = _compositor_outputs()
        for in_pixels in (False, True):
            if matched := _match_outputs(outputs, sizes, picture_sizes, in_pixels=in_pixels):
                return matched
    areas: list[Area] = []
    for stream, size in zip(streams, sizes, strict=True):
        beside_the_others = (max((area.right for area in areas), default=0), 0)
        areas.append(Area(*(stream.position or beside_the_others), *size))
    return areas


def _match_outputs(
    outputs: Sequence[Output], sizes: Sequence[Size], picture_sizes: Sequence[Size], *, in_pixels: bool
) -> list[Area] | None:
    """Return the area of an output of each size, or None if a size has none. Equal outputs are taken in order."""
    unused, areas = list(outputs), []
    for size, picture_size in zip(sizes, picture_sizes, strict=True):
        candidates = [output for output in unused if size == (output.resolution if in_pixels else output.size)]
        if not candidates:
            return None
        if len({output.size for output in candidates}) > 1:
            raise Unavailable(
                "This desktop's portal, like that of KDE Plasma 5.27, can't tell apart two monitors with the same "
                "resolution and different scales or rotations. Set them alike, or use Plasma 6 or an X11 session."
            )
        errors = [abs(math.prod(output.resolution) - math.prod(picture_size)) for output in candidates]
        best = candidates[errors.index(min(errors))]
        unused.remove(best)
        areas.append(best.area)
    return areas


def _compositor_outputs() -> list[Output]:
    """Return the compositor's outputs, or none if it can't be asked."""
    if compositor := connect():
        with closing(compositor), suppress(Unavailable):
            return Outputs(compositor).current()
    return []
