"""Finding the letter in a lone crop from someone else's set: any size, colour and polarity, with bits of neighbours."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ocr_model.glyph import Box, Ink

WORKING_SIDE = 64  # px: a crop is scaled to this, which also parts small letters that touch by a grey pixel
INK = 0.5  # of the strongest ink: where a stroke ends
FAINT_INK = 0.25  # the same, for hairlines that join the strokes of one letter
FRAME_SPAN = 0.9  # of the crop, both ways: a hollow shape this large with something inside is the cell's border
SMALLEST_BODY = 0.15  # of the largest shape's area: anything less is a dot or a speck
ACCENT_REACH = 0.5  # of the body's height: how far above or below it a dot or an accent may lie


def find_letter(crop: NDArray[np.uint8]) -> tuple[Ink, Box]:
    """The ink map of a grey or RGB crop, and the box of the letter nearest its middle. Raises ValueError if blank."""
    ink = _ink(_without_tile_edge(_scaled(crop)))
    if ink.max() < 16:
        raise ValueError("it is blank")
    parts, stats = _parts(ink)
    body = _body(stats, ink.shape)
    faint = cv2.connectedComponents(np.asarray(ink > FAINT_INK * ink.max(), np.uint8))[1]
    joined = set(parts[faint == faint[parts == body + 1][0]].tolist())
    own = [
        index
        for index, part in enumerate(stats)
        if index == body
        or _is_accent(part, stats[body])
        or (index + 1 in joined and not _touches_edge(part, ink.shape))
    ]
    letter = np.isin(parts, np.array(own) + 1)
    others = cv2.dilate(np.asarray((parts > 0) & ~letter, np.uint8), np.ones((5, 5), np.uint8)) > 0
    return np.where(others & ~letter, 0, ink).astype(np.uint8), Box(*cv2.boundingRect(letter.astype(np.uint8)))


def _scaled(crop: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Height x width x channels."""
    scale = WORKING_SIDE / max(crop.shape[:2])
    size = max(round(crop.shape[1] * scale), 1), max(round(crop.shape[0] * scale), 1)
    scaled = cv2.resize(crop, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    return np.atleast_3d(scaled).astype(np.float32)


def _ink(crop: NDArray[np.float32]) -> Ink:
    """Each pixel's distance in colour from the background, which is what most of the rim shows."""
    rim = np.concatenate([crop[0], crop[-1], crop[:, 0], crop[:, -1]])
    return np.asarray(np.abs(crop - np.median(rim, axis=0)).max(axis=2), np.uint8)


def _without_tile_edge(crop: NDArray[np.float32]) -> NDArray[np.float32]:
    """Cut off a rim of another colour: the cell's ruled border, or the page around a tile."""
    ink = _ink(crop)
    solid = np.asarray(ink > INK * ink.max(), np.uint8)
    outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return crop
    outline = max(outlines, key=cv2.contourArea)
    x, y, width, height = cv2.boundingRect(outline)
    inset = max(round(min(width, height) / 16), 1)
    inside = np.s_[y + inset : y + height - inset, x + inset : x + width - inset]
    is_tile = min(width, height) > WORKING_SIDE / 2 and cv2.contourArea(outline) > FRAME_SPAN * width * height
    return crop[inside] if is_tile and 0.6 < solid[inside].mean() < 0.98 else crop


def _parts(ink: Ink) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Each pixel's shape, counted from 1, and each shape's x, y, width, height and area."""
    _, parts, stats, _ = cv2.connectedComponentsWithStats(np.asarray(ink > INK * ink.max(), np.uint8))
    return np.asarray(parts, np.int32), np.asarray(stats[1:], np.int32)


def _body(stats: NDArray[np.int32], shape: tuple[int, ...]) -> int:
    """The shape that is large and central, and is no frame around another."""
    x, y, width, height, area = stats.T
    off_centre = np.hypot((x + width / 2) / shape[1] - 0.5, (y + height / 2) / shape[0] - 0.5)
    is_large = area >= SMALLEST_BODY * area.max()
    is_frame = (width > FRAME_SPAN * shape[1] * 0.8) & (height > FRAME_SPAN * shape[0] * 0.8) & (is_large.sum() > 1)
    is_frame &= area < 0.25 * width * height
    return int(np.argmax(is_large * np.where(is_frame, 0.01, 1) * np.sqrt(area) / (0.1 + off_centre) ** 2))


def _is_accent(part: NDArray[np.int32], body: NDArray[np.int32]) -> bool:
    x, y, width, height, _ = part.tolist()
    left, top, body_width, body_height, _ = body.tolist()
    slack = body_height / 4  # an italic's dot, or the two dots of a narrow letter
    gap = max(top - (y + height), y - (top + body_height))
    is_in_line = left - slack < x + width / 2 < left + body_width + slack and width < body_width + 2 * slack
    return bool(is_in_line and 0 <= gap < ACCENT_REACH * body_height and height < body_height / 2)


def _touches_edge(part: NDArray[np.int32], shape: tuple[int, ...]) -> bool:
    x, _, width, _, _ = part.tolist()
    return bool(x == 0 or x + width == shape[1])
