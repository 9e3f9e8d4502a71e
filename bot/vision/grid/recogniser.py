"""Ask the model which letter each segment is, given what the grid's letters have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.vision.grid.alphabet import unmarked
from bot.vision.grid.segmentation import Segment
from bot.vision.grid.similarity import twins
from bot.vision.grid.style import Style
from bot.vision.seen import Floats
from ocr_model.alphabet import plain
from ocr_model.glyph import Glyphs
from ocr_model.model import Model
from ocr_model.writing import Writing

MIN_FIT = 0.05  # a segment that fits the grid's letters worse than this is not worth the model's time
UNKNOWN_LETTER = 0.7  # the least `is_letter` where the model may not know the alphabet
CROWDED, CLIPPED = 0.7, 0.6  # of its score stay with what may be a part of a letter: a W less one stroke is an N
DOTLESS = 0.95  # how likely a short stroke among small letters is an i
UPRIGHT_POWER = 8  # of height over width: how much likelier a die's letter is to stand on a short side


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """What one view shows in one cell."""

    segment: Segment
    glyph: Glyphs  # upright, with any marks
    probs: Floats  # over the model's alphabet
    fit: float  # 0 to 1: how well the segment's size and place match the grid's letters
    letter_prob: float  # that the segment is one of the grid's letters, whichever
    top_prob: float  # of the likeliest letter, whatever its marks, or 1 where any letter will do

    @cached_property
    def score(self) -> float:
        """The probability that the segment is the likeliest of `probs`."""
        prior = CLIPPED if self.segment.view.clipped else CROWDED if self.segment.crowded else 1
        return prior * self.letter_prob * self.top_prob

    @property
    def letter(self) -> int:
        """The likeliest letter's place in the alphabet."""
        return int(self.probs.argmax())


@dataclass(frozen=True, eq=False)
class Recogniser:
    """The model, set to one grid's style, case and script."""

    model: Model
    style: Style
    writing: Writing
    any_letters: bool

    @classmethod
    def fitted(
        cls, model: Model, style: Style, segments: Sequence[Segment], *, any_letters: bool
    ) -> tuple["Recogniser", list[Hypothesis]]:
        """Learn the case and script from some of the grid's letters. Return the recogniser, and their hypotheses."""
        glyphs, shapes = _classify(model, style, segments)
        recogniser = cls(model, style, model.writing(shapes), any_letters)
        return recogniser, recogniser._hypotheses(segments, glyphs, shapes)

    def recognise(self, segments: Sequence[Segment | None]) -> list[Hypothesis | None]:
        """Return a hypothesis for each segment, or None where there is none or it is nothing like a letter."""
        kept = [each for each in segments if each and self.style.fit(each) > MIN_FIT]
        hypotheses = self._hypotheses(kept, *_classify(self.model, self.style, kept)) if kept else []
        by_segment: dict[Segment | None, Hypothesis] = {each.segment: each for each in hypotheses}
        return [by_segment.get(each) for each in segments]

    def _hypotheses(self, segments: Sequence[Segment], glyphs: Glyphs, shapes: Floats) -> list[Hypothesis]:
        (probs, is_letter), floor = self.writing.read(shapes), UNKNOWN_LETTER * self.any_letters
        fits = [self.style.fit(each) for each in segments]
        letter_probs = (fits * (floor + (1 - floor) * is_letter)).tolist()
        top_probs = [1.0] * len(probs) if self.any_letters else top_probs_of(self.model, probs).tolist()
        return list(map(Hypothesis, segments, glyphs, probs, fits, letter_probs, top_probs))


def top_probs_of(model: Model, probs: Floats) -> Floats:
    """Return the probability of each row's likeliest letter, with any marks: those are settled later."""
    return np.asarray((probs @ unmarked(model.alphabet)).max(axis=1))


def latin_capitals(model: Model) -> list[bool]:
    """Return which outputs may be an upright letter on a die. Those of other scripts look like turned ones."""
    return [output.isupper() and plain(output).isascii() for output in model.card.outputs]


def classify_turns(model: Model, glyphs: Glyphs) -> tuple[Glyphs, Floats]:
    """Return the glyphs at each of the four quarter turns, and the model's outputs for them: 4 x N x ..."""
    turned = np.array([np.rot90(glyphs, turns, axes=(1, 2)) for turns in range(4)])
    return turned, model.classify(np.concatenate(turned)).reshape(4, len(glyphs), -1)


def _classify(model: Model, style: Style, segments: Sequence[Segment]) -> tuple[Glyphs, Floats]:
    """Return each segment's upright glyph, and the model's outputs for it."""
    glyphs = np.array([segment.glyph() for segment in segments])
    if style.tumbled:
        return _classify_tumbled(model, glyphs, np.array([each.body.height / each.body.width for each in segments]))
    distinct, twin_of = twins(glyphs)
    shapes = model.classify(glyphs[distinct])
    shapes = shapes[twin_of]
    if {"i", "l"} <= set(outputs := model.card.outputs):  # the model sees no sizes, and an l is never short
        bars = [outputs.index("l"), outputs.index("I")]
        moved = shapes[:, bars] * [[DOTLESS * style.is_short(segment)] for segment in segments]
        shapes[:, bars] -= moved
        shapes[:, outputs.index("i")] += moved.sum(axis=1)
    return glyphs, shapes


def _classify_tumbled(model: Model, glyphs: Glyphs, aspects: Floats) -> tuple[Glyphs, Floats]:
    """Mix the outputs for the four turns by how much each looks like an upright capital."""
    turned, shapes = classify_turns(model, glyphs)
    capitals = shapes @ latin_capitals(model)
    upright = np.clip(aspects, 0.85, 1 / 0.85) ** (UPRIGHT_POWER * np.array([[1], [-1], [1], [-1]]))
    weights = capitals**3 * upright
    mixed = np.einsum("tn,tno->no", weights / weights.sum(axis=0), shapes)
    return turned[weights.argmax(axis=0), np.arange(len(glyphs))], mixed
