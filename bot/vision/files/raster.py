"""Decodes a picture file with Pillow, or takes a picture that is in memory, and turns it upright."""

import io
import threading
import warnings
from collections.abc import Callable
from functools import partial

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
_DECODER_ERRORS = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    RuntimeError,
    KeyError,
    TypeError,
    OverflowError,
    AssertionError,
)
_WARNING_FILTERS = threading.Lock()  # they belong to the whole process


def decode(data: bytes, name: str, kind: str) -> Picture:
    if kind == "HEIF":
        import pi_heif

        pi_heif.register_heif_opener()
    return _upright(lambda: _as_stored(data, name, kind), name, f"{kind} file")


def picture_of(held: object, name: str) -> Picture:
    """Return the upright RGB pixels of a PIL image or a numpy array."""
    if isinstance(held, np.ndarray):
        has_channels = held.ndim == 2 or (held.ndim == 3 and held.shape[2] in (1, 3, 4))
        if held.dtype != np.uint8 or not has_channels:
            raise BadInput(
                f"A picture is an array of uint8, height × width × 3 for RGB, not {held.dtype} of shape {held.shape}."
            )
        held = (
            Image.fromarray(held[..., 0] if held.shape[2:] == (1,) else held) if held.size else Image.new("L", (0, 0))
        )
    if not isinstance(held, Image.Image):
        kinds = "a path, bytes, an open file, a PIL image or a numpy array"
        raise BadInput(f"The source is {kinds}, not {type(held).__name__}. Rows of letters go in grid=.")
    if not held.width * held.height:
        raise BadInput(f"The {name} has no pixels.")
    return _upright(partial(_loaded, held, name), f"The {name}", "picture, or its file is closed")


def _upright(load: Callable[[], tuple[Picture, int]], name: str, what: str) -> Picture:
    """`load` returns the pixels as stored, and their EXIF orientation."""
    # Pillow warns of odd metadata and of large pictures. The first does no harm, and we have our own limit.
    with _WARNING_FILTERS, warnings.catch_warnings(action="ignore"):
        try:
            pixels, orientation = load()
        except Image.DecompressionBombError:
            raise too_large(name) from None
        except _DECODER_ERRORS as error:
            raise BadInput(f"{name} is a damaged or cut-off {what}. Save or download it again.") from error
    swap, down, across = _UPRIGHT.get(orientation, (False, 1, 1))
    return np.ascontiguousarray((pixels.swapaxes(0, 1) if swap else pixels)[::down, ::across])


def _as_stored(data: bytes, name: str, kind: str) -> tuple[Picture, int]:
    with Image.open(io.BytesIO(data), formats=[kind]) as image:
        return _loaded(image, name)


def _loaded(image: Image.Image, name: str) -> tuple[Picture, int]:
    if image.width * image.height > MAX_PIXELS:
        raise too_large(name)
    image.load()
    return to_rgb(image), _orientation(image)


def _orientation(image: Image.Image) -> int:
    """Asked after loading, because the TIFF and HEIF decoders turn the picture themselves and clear the tag."""
    try:
        return int(image.getexif().get(EXIF_ORIENTATION, 1))
    except (OSError, ValueError, SyntaxError, TypeError):
        return 1  # damaged metadata is no reason to refuse good pixels


def too_large(name: str) -> BadInput:
    return BadInput(f"{name} has more than {MAX_PIXELS // 10**6} megapixels. Crop it or scale it down.")
