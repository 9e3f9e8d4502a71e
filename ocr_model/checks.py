"""The sets on which a retrained model is measured, and its scores on them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ocr_model.examples import Examples, augmented_copies, joined
from ocr_model.model import Model
from ocr_model.scores import Scores, score

Check = Literal["held_out", "copies", "fonts"]
CHECK_NAMES: dict[Check, str] = {
    "held_out": "your letters, kept out of training",
    "copies": "fresh distorted copies of your rare letters",
    "fonts": "distorted letters of other fonts",
}
COPIES_PER_CLASS = 20
COPIES_SEED = 1000  # not the training's, so that the copies are new to the model


class CheckScores(NamedTuple):
    scores: dict[Check, Scores]  # without a set that is empty
    undistorted: float  # accuracy on the user's glyphs as stored: those kept out, and those of the rare classes


@dataclass(frozen=True)
class Checks:
    sets: dict[Check, Examples]
    undistorted: Examples
    rare: list[str]  # the classes with no glyph kept out

    @classmethod
    def of(cls, learn: Examples, held_out: Examples, fonts: Examples) -> "Checks":
        rare = learn[~np.isin(learn.labels, held_out.classes)]
        copies = augmented_copies(rare, COPIES_PER_CLASS, COPIES_SEED)
        sets: dict[Check, Examples] = {"held_out": held_out, "copies": copies, "fonts": fonts}
        return cls({check: each for check, each in sets.items() if len(each)}, joined([held_out, rare]), rare.classes)

    def measure(self, model: Model) -> CheckScores:
        scores = {check: score(model, examples) for check, examples in self.sets.items()}
        return CheckScores(scores, score(model, self.undistorted).overall.accuracy)
