"""Puzzles sketched with Pillow, whose letters and centres are known by construction."""

import io
import random
from dataclasses import dataclass, replace
from string import ascii_uppercase

import cv2
import numpy as np
from PIL import Image, ImageDraw

from bot.puzzle.letters import upper_of
from tests.support.letters import font


def random_rows(rows, columns, seed=0):
    rng = random.Random(seed)
    return [rng.choices(ascii_uppercase, k=columns) for _ in range(rows)]


@dataclass
class Sketch:
    image: Image.Image
    rows: list
    centres: np.ndarray

    @property
    def picture(self):
        return np.array(self.image)

    @property
    def pen(self):
        return ImageDraw.Draw(self.image, "RGBA")

    def warped(self, matrix, size):
        """Seen through a 3 x 3 perspective."""
        pixels = cv2.warpPerspective(self.picture, matrix, size, flags=cv2.INTER_CUBIC, borderValue=(120, 100, 80))
        return Sketch(Image.fromarray(pixels), self.rows, cv2.perspectiveTransform(self.centres, matrix))

    def turned(self, degrees):
        width, height = self.image.size
        side = round(np.hypot(width, height))
        matrix = np.vstack([cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1), (0, 0, 1)])
        matrix[:2, 2] += (side - width) / 2, (side - height) / 2
        return self.warped(matrix, (side, side))

    def as_jpeg(self, quality):
        self.image.save(file := io.BytesIO(), "JPEG", quality=quality)
        return replace(self, image=Image.open(file).convert("RGB"))


def sketch(
    rows, *, size=24, pitch=(44, 44), at=(90, 90), canvas=None, ink="black", paper="white", face="DejaVuSans.ttf",
    under=None, onto=None,
):  # fmt: skip
    """`under(pen, x, y, row, column)` draws a cell's tile, and may return the ink for its letter."""
    centres = np.dstack(
        np.meshgrid(*(at[n] + pitch[n] * np.arange(k) for n, k in enumerate((len(rows[0]), len(rows)))))
    )
    image = onto or Image.new("RGB", canvas or tuple(int(n) for n in centres[-1, -1] + at), paper)
    drawn = Sketch(image, [[upper_of(tile) for tile in row] for row in rows], centres.astype(float))
    pen, letters = drawn.pen, font(size, face)
    cells = [(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile != "."]
    inks = [under and under(pen, *centres[cell].tolist(), *cell) for cell in cells]
    for (r, c), own in zip(cells, inks, strict=True):
        pen.text(centres[r, c].tolist(), rows[r][c], own or ink, letters, anchor="mm")
    return drawn


def tiles(half, fill=None, outline=None, radius=0):
    def under(pen, x, y, _row, _column):
        pen.rounded_rectangle((x - half, y - half, x + half, y + half), radius, fill, outline)

    return under
