"""A second reader for Latin text. It knows more fonts than Tesseract, reads through a line, and needs no start."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise

from bot.solver.likelihood import Reading
from bot.vision.wordlist.entries import BY_SIZE
from bot.vision.wordlist.ink import Run
from bot.vision.wordlist.page import Rect
from bot.vision.wordlist.tesseract import LEAST_DOUBT, MOST_DOUBT, Token
from ocr_model.speller.line import TEXT_HEIGHT, normalise_line
from ocr_model.speller.model import MARGIN, chances_of
from ocr_model.speller.spelling import Mark, Spelling
from ocr_model.speller.weights import load_weights

OFF_CENTRE = 0.3  # in run heights: how far from a character's middle its mark may lie

_shipped_weights = cache(load_weights)


@dataclass(frozen=True)
class Spelt:
    """What the speller makes of a run, or of a part of it."""

    run: Run
    spelling: Spelling
    left: float  # of the first frame, in the page's pixels
    step: float  # from one frame to the next

    def tokens(self, may_begin: Callable[[str], bool] | None = None) -> list[Token]:
        """The likeliest text; or the likeliest whose letters pass the test, as they grow."""
        marks = self.spelling.likeliest(may_begin) if may_begin else self.spelling.marks
        words = [list(word) for is_space, word in groupby(marks, lambda mark: mark.character == " ") if not is_space]
        box = self.run.box
        edges = [box.left, *(x for one, other in pairwise(words) for x in self._gap(one[-1], other[0])), box.right]
        return [Token(_reading(word), *edges[2 * n : 2 * n + 2]) for n, word in enumerate(words)]

    def part(self, run: Run) -> "Spelt":
        """For a run that was cut from this one."""
        first, last = self._frames(run.box)
        return Spelt(run, Spelling(self.spelling.chances[first:last]), self.left + first * self.step, self.step)

    def _frames(self, box: Rect) -> tuple[int, int]:
        margin = OFF_CENTRE * box.height
        first = max(math.ceil((box.left - margin - self.left) / self.step), 0)
        return first, max(math.ceil((box.right + margin - self.left) / self.step), first + 1)

    def _gap(self, one: Mark, other: Mark) -> tuple[float, float]:
        """The widest gap in the ink between two characters."""
        box, slack = self.run.box, OFF_CENTRE * self.run.box.height
        start, end = (self.left + mark.frame * self.step for mark in (one, other))
        gaps = ((box.left + left, box.left + right) for (_, left), (right, _) in pairwise(self.run.blobs))
        between = [gap for gap in gaps if start - slack < gap[0] and gap[1] < end + slack]
        return max(between, key=lambda gap: gap[1] - gap[0], default=((start + end) / 2, (start + end) / 2))


def spell(runs: Sequence[Run]) -> list[Spelt]:
    read = chances_of([normalise_line(run.ink) for run in runs], _shipped_weights()) if runs else []
    spelt = []
    for run, chances in zip(runs, read, strict=True):
        margin = MARGIN / TEXT_HEIGHT * run.box.height + 1
        spelt.append(Spelt(run, Spelling(chances), run.box.left - margin, (run.box.width + 2 * margin) / len(chances)))
    return spelt


def _reading(marks: Sequence[Mark]) -> Reading:
    doubts = tuple(min(max(mark.doubt, LEAST_DOUBT), MOST_DOUBT) for mark in marks)
    text = "".join(mark.character for mark in marks)
    telling = [c for c in text[1:] if c.isalpha() and c.upper() not in BY_SIZE]
    if telling:
        usual = str.upper if sum(map(str.isupper, telling)) * 2 > len(telling) else str.lower
        text = text[0] + "".join(usual(c) if c.upper() in BY_SIZE else c for c in text[1:])
    return Reading(text, doubts)
