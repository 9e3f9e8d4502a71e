"""A grid to label, with the part of its picture that the labeller shows."""

from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO

import cv2
import numpy as np
from PIL import Image

from bot.vision.seen import Floats, Picture, SeenGrid

MAX_SIDE = 2400  # pixels
MARGIN = 0.8  # pitches around the outer cells' centres
JPEG_QUALITY = 95


@dataclass(frozen=True, eq=False)
class GridPicture:
    id: str  # a hash of the JPEG
    name: str
    seen: SeenGrid
    jpeg: bytes  # the grid alone, with level rows. Encoded, since a PDF may have hundreds of pages
    size: tuple[int, int]  # width and height of the JPEG, in whose pixels the rest is given
    centres: Floats  # rows x columns x 2
    pitch: float

    @classmethod
    def of(cls, name: str, picture: Picture, seen: SeenGrid) -> "GridPicture":
        flat = np.asarray(cv2.perspectiveTransform(seen.centres, seen.to_flat), np.float64)
        pitch = min(float(np.median(np.linalg.norm(np.diff(flat, axis=axis), axis=2))) for axis in (0, 1))
        corner = flat.min(axis=(0, 1)) - MARGIN * pitch
        extent = flat.max(axis=(0, 1)) + MARGIN * pitch - corner
        scale = min(seen.pitch / pitch, MAX_SIDE / extent.max())
        width, height = (round(side * scale) for side in extent)
        left, top = np.round(corner * scale)  # whole pixels, so that a screenshot is copied and not resampled
        to_crop = np.array([[scale, 0, -left], [0, scale, -top], [0, 0, 1]]) @ seen.to_flat
        crop = cv2.warpPerspective(picture, to_crop, (width, height), borderMode=cv2.BORDER_REPLICATE)
        Image.fromarray(crop).save(file := BytesIO(), "JPEG", quality=JPEG_QUALITY, subsampling=0)
        jpeg = file.getvalue()
        centres = flat * scale - (left, top)
        return cls(sha256(jpeg).hexdigest()[:12], name, seen, jpeg, (width, height), centres, pitch * scale)
