"""What a grid's letters have in common, and how well another shape matches that."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.vision.grid.parts import offset
from bot.vision.grid.patches import LETTER_PX
from bot.vision.grid.segmentation import Segment
from bot.vision.ranks import median, percentile

MIN_HEIGHT, MAX_HEIGHT = 0.9, 1.35  # than the usual letters: rounding; a tail, or the larger letters of a found word
MAX_OFFSET = 0.3  # letter heights: tails and ascenders move a letter's middle this far
SLACK = 0.17  # letter heights past those bounds at which the fit has fallen to a third
MAX_HALO = 0.5  # of the usual contrast, and of the other polarity's: what is fainter is the halo of an inverted letter
MIN_BOLD, MIN_PLAIN_SALIENCE = (
    100,
    0.9,
)  # grey levels that no grain has, and the least salience of a letter with as many
MAX_X_HEIGHT = 0.82  # of the tallest letters, at the most
MAX_HAIRLINE = 1.6  # patch pixels of ink for each pixel of a letter's width and height
MAX_TONE_SHIFT = 0.2  # of the letters' contrast: backgrounds and inks that differ by less look alike


@dataclass(frozen=True)
class Style:
    shortest: float  # patch pixels: the x-height in a lower-case grid
    tallest: float
    contrast: float
    background: float
    tumbled: bool = False  # each letter lies at a quarter turn of its own

    def fit(self, segment: Segment) -> float:
        """Return 0 to 1 for how well the segment matches the letters' height and place, and stands out as ink."""
        height = max(segment.body[2:]) if self.tumbled else segment.body.height
        misfits = (
            max(0, self.shortest * MIN_HEIGHT - height, height - self.tallest * MAX_HEIGHT) / LETTER_PX,
            *(max(0, abs(shift) - MAX_OFFSET) for shift in offset(segment.body)),
        )
        is_halo = segment.contrast < min(MAX_HALO * self.contrast, segment.against)
        is_plain_ink = self.contrast > MIN_BOLD and self.same_colours(
            segment
        )  # whatever its rim crosses, such as a tight ring
        salience = MAX_HALO * segment.salience if is_halo else max(segment.salience, MIN_PLAIN_SALIENCE * is_plain_ink)
        return salience * math.exp(-sum((misfit / SLACK) ** 2 for misfit in misfits))

    def is_short(self, segment: Segment) -> bool:
        """Return whether the segment is a letter with no ascender, in a lower-case grid."""
        return max(self.shortest, segment.box.height) < MAX_X_HEIGHT * self.tallest

    def same_colours(self, segment: Segment) -> bool:
        """Return whether the segment has the usual contrast and background."""
        apart = max(abs(segment.contrast - self.contrast) / 2, abs(segment.background - self.background))
        return apart < MAX_TONE_SHIFT * self.contrast


def is_hairline(segments: Sequence[Segment]) -> bool:
    """Return whether these letters are drawn in strokes of about a pixel."""
    bodies = ((segment.ink, segment.contrast, *segment.body) for segment in segments[:: max(len(segments) // 12, 1)])
    weights = [ink[y : y + h, x : x + w].sum() / contrast / (w + h) for ink, contrast, x, y, w, h in bodies]
    return median(weights) < MAX_HAIRLINE


def style_of(segments: Sequence[Segment], *, tumbled: bool) -> Style:
    shortest, tallest = (percentile([segment.body.height for segment in segments], percent) for percent in (15, 80))
    contrast, background = (
        median([segment.contrast for segment in segments]),
        median([segment.background for segment in segments]),
    )
    return Style(min(shortest, LETTER_PX), tallest, contrast, background, tumbled)
