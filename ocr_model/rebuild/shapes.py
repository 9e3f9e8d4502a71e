"""Things that lie in rows and columns and are not letters: empty tiles, discs, crossing lines, specks and texture."""

from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from ocr_model.alphabet import NOT_A_LETTER
from ocr_model.glyph import Ink
from ocr_model.rebuild.font_renders import Drawn, render_of

PAGE = 64  # px
MIDDLE = PAGE // 2
EDGE = 8


def draw_shapes(count: int, random: Random) -> list[Drawn]:
    drawn: list[Drawn] = []
    for draw in random.choices(list(_SHARES), list(_SHARES.values()), k=count):
        page = np.zeros((PAGE, PAGE), np.uint8)
        draw(page, random)
        drawn.append((NOT_A_LETTER, render_of(page)))
    return drawn


def _tile(page: Ink, random: Random) -> None:
    """Draw an empty tile, from square to round, and never so narrow that it is an I."""
    radius, half_height = random.choice((1, 1, 4, 8, 14, 24)), random.choice((24, 24, 24, 18, 12))
    inset_x, inset_y = EDGE + radius, MIDDLE - max(half_height - radius, 0)
    cv2.rectangle(page, (inset_x, inset_y), (PAGE - inset_x, PAGE - inset_y), 255, -1)
    page[:] = cv2.dilate(page, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))


def _frame(page: Ink, random: Random) -> None:
    cv2.rectangle(page, (EDGE, EDGE), (PAGE - EDGE, PAGE - EDGE - random.choice((0, 0, 12))), 255, random.randint(1, 4))


def _ring(page: Ink, random: Random) -> None:
    cv2.circle(page, (MIDDLE, MIDDLE), MIDDLE - EDGE, 255, random.randint(1, 2), cv2.LINE_AA)


def _junction(page: Ink, random: Random) -> None:
    """Draw a cross, or a junction that is neither a T nor an L."""
    arms = {"u": (MIDDLE, 0), "d": (MIDDLE, PAGE), "l": (0, MIDDLE), "r": (PAGE, MIDDLE)}
    width = random.randint(1, 6)
    for arm in random.choice(("udlr", "udlr", "udl", "udr", "ulr", "ld", "lr")):
        cv2.line(page, (MIDDLE, MIDDLE), arms[arm], 255, width)


def _polygon(page: Ink, random: Random) -> None:
    corners = random.choice((3, 4, 5, 6, 10))
    angles = np.arange(corners) * 2 * np.pi / corners + random.randrange(4) * np.pi / 2
    reach = (MIDDLE - EDGE) * np.resize([1, 0.45 if corners == 10 else 1], corners)  # ten corners make a star
    points = MIDDLE + np.column_stack([np.sin(angles), np.cos(angles)]) * reach[:, None]
    cv2.fillPoly(page, [points.astype(np.int32)], 255, cv2.LINE_AA)


def _texture(page: Ink, random: Random) -> None:
    side = random.choice((4, 6, 9, 14, 24))
    patches = np.frombuffer(random.randbytes(side * side), np.uint8).reshape(side, side)
    page[:] = cv2.resize(patches, page.shape, interpolation=cv2.INTER_CUBIC)
    if side > 4 and random.random() < 0.6:
        page[:] = np.clip((page.astype(int) - random.randint(110, 190)) * random.uniform(2, 6), 0, 255)


_SHARES: dict[Callable[[Ink, Random], None], float] = {
    _tile: 5,
    _frame: 2,
    _ring: 0.2,  # it is also a thin O
    _junction: 3,
    _polygon: 2,
    _texture: 6,
}
