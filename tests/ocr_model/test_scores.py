import numpy as np

from ocr_model.alphabet import NOT_A_LETTER
from ocr_model.examples import Examples
from ocr_model.model import Model
from ocr_model.scores import score
from tests.support.letters import glyphs


def test_mistakes_are_counted_by_class_and_by_pair():
    labels = ["A", "A", "A", "B", "E", NOT_A_LETTER, "Ѕ"]
    scores = score(Model.load(), Examples(glyphs("AKKB??S"), np.array(labels)))
    assert scores.overall == (3, 7)
    assert scores.per_class == {"A": (1, 3), "B": (1, 1), "E": (0, 1), NOT_A_LETTER: (1, 1), "Ѕ": (0, 1)}
    assert scores.confusions == [("A", "K", 2), ("E", NOT_A_LETTER, 1), ("Ѕ", "S", 1)]
