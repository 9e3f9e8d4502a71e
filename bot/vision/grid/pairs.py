"""Tiles with two letters, such as Qu or CH."""

import numpy as np

from bot.vision.grid.cells import CellReader, Look
from bot.vision.grid.cutting import BAR
from bot.vision.seen import Floats
from ocr_model.glyph import Box, Ink, normalise

LARGEST_BOARD = 36  # cells: a larger grid is a word search, which has one letter a cell
WIDE = 0.9  # width over height: any two letters side by side are wider
JOINED = 1.3  # the same for two that touch: a narrower shape is one letter, however oddly drawn
SMALL = 0.85  # of a capital's height: a small letter, which no part of a capital stands beside
SURE = 0.5  # the least probs of each half
ADVANTAGE = 0.1  # by which the halves must beat the whole, as W, M and Ы are wide too


def read_pair(reader: CellReader, looks: list[Look]) -> tuple[str, Floats] | None:
    """The tile's two letters and the first one's probs, where that reads better than any one letter does."""
    wide = [look for look in looks if not look.view.clipped and _is_wide(look.cut.body)]
    if not wide:
        return None
    whole = max(wide, key=lambda look: look.cut.body.width * look.fit)
    halves, apart = _halves(whole.cut.ink, whole.cut.body)
    rival = max(look.merit if apart else look.trust for look in wide)
    if apart and halves[1][1].height < SMALL * halves[0][1].height:
        rival = min(rival, SURE)  # to the model, In is an M with a broken stroke
    if not apart and whole.cut.body.width < JOINED * whole.cut.body.height:
        return None
    if rival + ADVANTAGE > 1 or all(box.width < BAR * box.height for _, box in halves):  # an H that lost its bar
        return None
    classes = reader.model.classify(np.array([normalise(*half) for half in halves]))
    either_case = reader.model.fold(classes, one_grid=False)
    probs = np.array([reader.fold([classes[0]]).probs[0], either_case.probs[1]])  # the second may be small, as in Qu
    if either_case.is_letter.min() * whole.fit < rival + ADVANTAGE or probs.max(axis=1).min() < SURE:
        return None
    return "".join(reader.model.alphabet[n] for n in probs.argmax(axis=1)), probs[0]


def _is_wide(box: Box) -> bool:
    return box.width > WIDE * box.height


def _halves(ink: Ink, box: Box) -> tuple[list[tuple[Ink, Box]], bool]:
    """Part the ink at its thinnest column, near the middle for choice, and say whether that was a gap."""
    inside = ink[box.y : box.y + box.height, box.x : box.x + box.width]
    from_middle = np.abs(np.linspace(-1, 1, box.width))
    cost = inside.sum(axis=0) / inside.max() + from_middle + np.where(from_middle > 0.7, np.inf, 0)
    seam = int(cost.argmin())
    halves = [_trimmed(np.ascontiguousarray(half)) for half in (inside[:, :seam], inside[:, seam:])]
    return halves, bool(inside[:, seam].max() < inside.max() / 5)


def _trimmed(ink: Ink) -> tuple[Ink, Box]:
    rows, columns = np.nonzero(ink >= ink.max() / 2)
    left, top = int(columns.min()), int(rows.min())
    return ink, Box(left, top, int(columns.max()) - left + 1, int(rows.max()) - top + 1)
