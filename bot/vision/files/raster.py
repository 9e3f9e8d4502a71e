"""Decodes a picture file with Pillow, and turns it upright."""

import io
import threading
import warnings

import numpy as np
from PIL import Image

from bot.errors import BadInput
from bot.puzzle.limits import MAX_PIXELS
from bot.vision.files.colours import to_rgb
from bot.vision.seen import Picture

EXIF_ORIENTATION = 0x0112
# For each EXIF orientation: swap the axes? Then the step down and the step across.
_UPRIGHT = {
    2: (False, 1, -1),
    3: (False, -1, -1),
    4: (False, -1, 1),
    5: (True, 1, 1),
    6: (True, 1, -1),
    7: (True, -1, -1),
    8: (True, -1, 1),
}
_WARNING_FILTERS = threading.Lock()  # they belong to the whole process


def decode(data: bytes, name: str, kind: str) -> Picture:
    if kind == "HEIF":
        import pi_heif

        pi_heif.register_heif_opener()
    # Pillow warns of odd metadata and of large pictures. The first does no harm, and we have our own limit.
    with _WARNING_FILTERS, warnings.catch_warnings(action="ignore"):
        try:
            pixels, orientation = _as_stored(data, name, kind)
        except Image.DecompressionBombError:
            raise _too_large(name) from None
        except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, KeyError, TypeError, OverflowError) as error:
            raise BadInput(f"{name} is a damaged or cut-off {kind} file. Save or download it again.") from error
    swap, down, across = _UPRIGHT.get(orientation, (False, 1, 1))
    return np.ascontiguousarray((pixels.swapaxes(0, 1) if swap else pixels)[::down, ::across])


def _as_stored(data: bytes, name: str, kind: str) -> tuple[Picture, int]:
    with Image.open(io.BytesIO(data), formats=[kind]) as image:
        if image.width * image.height > MAX_PIXELS:
            raise _too_large(name)
        image.load()
        return to_rgb(image), _orientation(image)


def _orientation(image: Image.Image) -> int:
    """Asked after loading, because the TIFF and HEIF decoders turn the picture themselves and clear the tag."""
    try:
        return int(image.getexif().get(EXIF_ORIENTATION, 1))
    except (OSError, ValueError, SyntaxError, TypeError):
        return 1  # damaged metadata is no reason to refuse good pixels


def _too_large(name: str) -> BadInput:
    return BadInput(f"{name} has more than {MAX_PIXELS // 10**6} megapixels. Crop it or scale it down.")
