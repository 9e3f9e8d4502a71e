"""What a grid's letters have in common, and how well another shape matches that."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from bot.vision.grid.cutting import Cut
from bot.vision.grid.parts import offset
from bot.vision.grid.patches import LETTER
from bot.vision.ranks import median, percentile
from ocr_model.glyph import Box, Glyphs, normalise

SHORTER, TALLER = 0.9, 1.35  # than the usual letters: rounding; a tail, or the larger letters of a found word
OFF_CENTRE = 0.3  # letter heights: tails and ascenders move a letter's middle this far
SLACK = 0.17  # letter heights past those bounds at which the fit has fallen to a third
CONDENSED, USUAL_WIDTH = 0.58, 0.7  # the middling letter's width over its height
MOST_WIDENING = 1.6
GHOST = 0.5  # of the usual contrast, and of the other polarity's: what is fainter is the halo of an inverted letter
BOLD, PLAIN_INK = 100, 0.9  # grey levels that no grain has, and the least standing of a letter with as many
X_HEIGHT = 0.82  # of the tallest letters, at the most
SAME_TONE = 0.2  # of the letters' contrast: grounds and inks that differ by less look alike


@dataclass(frozen=True)
class Style:
    shortest: float  # patch pixels: the x-height in a lower-case grid
    tallest: float
    contrast: float
    ground: float
    widening: float = 1  # brings a condensed font to the proportions that the model knows best

    def widened(self, cut: Cut) -> Glyphs:
        ink = cv2.resize(cut.ink, None, fx=self.widening, fy=1).view(np.uint8)
        x, y, width, height = cut.box
        return normalise(ink, Box(round(x * self.widening), y, round(width * self.widening), height))

    def fit(self, cut: Cut) -> float:
        """0 to 1: is the cut as high as our letters, where they stand, and ink at all?"""
        height = cut.body.height
        misfits = (
            max(0, self.shortest * SHORTER - height, height - self.tallest * TALLER) / LETTER,
            *(max(0, abs(shift) - OFF_CENTRE) for shift in offset(cut.body)),
        )
        is_ghost = cut.contrast < GHOST * min(self.contrast, cut.against)
        is_plain_ink = self.contrast > BOLD and self.same_tones(cut)  # whatever its rim crosses, such as a tight ring
        standing = GHOST * cut.standing if is_ghost else max(cut.standing, PLAIN_INK * is_plain_ink)
        return standing * math.exp(-sum((misfit / SLACK) ** 2 for misfit in misfits))

    def is_short(self, cut: Cut) -> bool:
        """Is it a letter with no ascender, in a lower-case grid?"""
        return max(self.shortest, cut.box.height) < X_HEIGHT * self.tallest

    def same_tones(self, cut: Cut) -> bool:
        """Is it the usual ink on the usual ground?"""
        apart = max(abs(cut.contrast - self.contrast) / 2, abs(cut.ground - self.ground))
        return apart < SAME_TONE * self.contrast


def style_of(cuts: Sequence[Cut]) -> Style:
    if not cuts:
        return Style(LETTER, LETTER, 255, 255)
    shortest, tallest = (percentile([cut.body.height for cut in cuts], percent) for percent in (15, 80))
    contrast, ground = median([cut.contrast for cut in cuts]), median([cut.ground for cut in cuts])
    slimness = median([cut.body.width / cut.body.height for cut in cuts])
    widening = min(USUAL_WIDTH / slimness, MOST_WIDENING) if slimness < CONDENSED else 1
    return Style(min(shortest, LETTER), tallest, contrast, ground, widening)
