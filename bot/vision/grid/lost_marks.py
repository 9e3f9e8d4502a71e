"""Look again for the accents that segmentation dropped: faint ones, and those that touch a ruled line or lean aside."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import cv2
import numpy as np

from bot.vision.grid.parts import union
from bot.vision.grid.patches import HEIGHT, LETTER_PX, WIDTH
from bot.vision.grid.recogniser import GlyphHypothesis, GlyphRecogniser
from bot.vision.grid.segmentation import Segment
from bot.vision.grid.shapes import Grey, components
from ocr_model.alphabet import plain
from ocr_model.glyph import Box

REACH_PX = round(0.6 * LETTER_PX)  # beyond the letter's box, within which all of a mark lies
MIN_CONTRAST = 0.2  # of the letter's
MIN_AREA_PX = 3
MIN_ACCENT_PROB = 0.8  # that the model must give the marked letter


def with_lost_marks(
    recogniser: GlyphRecogniser, hypotheses: Sequence[GlyphHypothesis], letters: Collection[str]
) -> list[GlyphHypothesis]:
    """Return the cells' hypotheses. A plain letter becomes its accented form, if that shows and is in `letters`."""
    alphabet, result = recogniser.model.alphabet, list(hypotheses)
    markable = {plain(letter) for letter in letters if plain(letter) != letter}
    if not (suspects := [n for n, each in enumerate(hypotheses) if alphabet[each.letter] in markable]):
        return result
    # What most cells have at one spot is a ruled line or a tile's outline.
    strokes = np.median([each.segment.stroke_strength for each in hypotheses], axis=0).astype(np.uint8)
    outlines = np.asarray(cv2.dilate(strokes, np.ones((3, 3), np.uint8)), np.uint8)
    widened = [_with_marks(hypotheses[n].segment, outlines) for n in suspects]
    for n, new in zip(suspects, recogniser.recognise(widened), strict=True):
        if new and new.probs.max() > MIN_ACCENT_PROB and (letter := alphabet[new.letter]) in letters:
            is_accented_form = letter != plain(letter) and plain(letter) == alphabet[result[n].letter]
            result[n] = new if is_accented_form else result[n]
    return result


def _with_marks(segment: Segment, outlines: Grey) -> Segment | None:
    """Return the segment with the small shapes above and below its letter, or None if there are none."""
    body = segment.body
    left, right = max(body.x - REACH_PX // 2, 0), min(body.x + body.width + REACH_PX // 2, WIDTH)
    top, bottom = max(body.y - REACH_PX - 1, 0), min(body.y + body.height + REACH_PX, HEIGHT)
    around = np.asarray(cv2.subtract(segment.stroke_strength, outlines), np.uint8)
    around[body.y : body.y + body.height] = 0
    labels, stats = components(around > MIN_CONTRAST * segment.contrast)
    marks = {
        label: Box(x, y, width, height)
        for label, (x, y, width, height, area) in enumerate(stats.tolist())
        if label and area >= MIN_AREA_PX and left <= x <= right - width and top < y < bottom - height
    }
    if not marks:
        return None
    ink = around * np.isin(labels, list(marks))
    ink = np.maximum(segment.ink, cv2.convertScaleAbs(ink, alpha=segment.contrast / int(ink.max())))
    return replace(segment, ink=np.asarray(ink, np.uint8), box=union([body, *marks.values()]))
