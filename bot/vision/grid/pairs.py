"""Tiles with two letters, such as Qu or CH."""

import numpy as np

from bot.vision.grid.cells import CellReader, Look
from bot.vision.seen import Floats
from ocr_model.glyph import Box, Ink, normalise

LARGEST_BOARD = 64  # cells: a larger grid is a word search, which has one letter a cell
WIDE = 1.1  # width over height: any two letters side by side are wider
SURE = 0.5  # the least merit of each half
ADVANTAGE = 0.15  # by which the halves must beat the whole, as W, M and Ы are wide too


def read_pair(reader: CellReader, looks: list[Look]) -> tuple[str, Floats] | None:
    """The tile's two letters and the first one's odds, where that reads better than any one letter does."""
    whole = next((look for look in looks if not look.view.clipped and _is_wide(look.cut.body)), None)
    if whole is None:
        return None
    halves = [normalise(ink, box) for ink, box in _halves(whole.cut.ink, whole.cut.body)]
    readings = reader.model.read(np.array(halves), one_grid=False)  # the second may be lower case
    merit = float((readings.is_letter * readings.odds.max(axis=1)).min()) * whole.fit
    rival = max(look.trust for look in looks if _is_wide(look.cut.body))
    if merit < max(SURE, rival + ADVANTAGE):
        return None
    return "".join(reader.model.alphabet[n] for n in readings.odds.argmax(axis=1)), readings.odds[0]


def _is_wide(box: Box) -> bool:
    return box.width > WIDE * box.height


def _halves(ink: Ink, box: Box) -> list[tuple[Ink, Box]]:
    """Part the ink at its thinnest column, near the middle for choice."""
    inside = ink[box.y : box.y + box.height, box.x : box.x + box.width]
    from_middle = np.abs(np.linspace(-1, 1, box.width))
    cost = inside.sum(axis=0) / inside.max() + from_middle + np.where(from_middle > 0.7, np.inf, 0)
    seam = int(cost.argmin())
    return [_trimmed(np.ascontiguousarray(half)) for half in (inside[:, :seam], inside[:, seam:])]


def _trimmed(ink: Ink) -> tuple[Ink, Box]:
    rows, columns = np.nonzero(ink >= ink.max() / 2)
    left, top = int(columns.min()), int(rows.min())
    return ink, Box(left, top, int(columns.max()) - left + 1, int(rows.max()) - top + 1)
