"""Pixels in the forms that a browser shows."""

from base64 import b64encode
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

MAX_SIDE = 2600  # pixels: sharp on any screen, and a phone's photo is sent in a fraction of a second
QUALITY = 92


def as_png(pixels: NDArray[np.uint8]) -> bytes:
    file = BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()


def data_address(pixels: NDArray[np.uint8]) -> str:
    """The picture as wordbot saw it: upright, and in a format that every browser reads, as HEIC and PDF are not."""
    image, file = Image.fromarray(pixels), BytesIO()
    image.thumbnail((MAX_SIDE, MAX_SIDE))
    image.save(file, "JPEG", quality=QUALITY, subsampling=0)
    return f"data:image/jpeg;base64,{b64encode(file.getvalue()).decode()}"
