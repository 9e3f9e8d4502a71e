from random import Random

import numpy as np

from ocr_model.alphabet import LATIN
from ocr_model.augment import augment
from ocr_model.model import Model
from tests.support.letters import glyphs


def test_augmented_letters_all_differ_and_stay_legible():
    random = Random(0)
    batch = np.array([augment(glyph, random) for glyph in np.tile(glyphs(LATIN), (20, 1, 1))])
    assert len(np.unique(batch, axis=0)) == len(batch)
    assert (Model.load().read(batch).probs.argmax(axis=1) == np.tile(range(26), 20)).mean() > 0.97


def test_a_seed_repeats():
    (glyph,) = glyphs("R")
    assert np.array_equal(augment(glyph, Random(5)), augment(glyph, Random(5)))


def test_anything_that_a_user_may_store_can_be_augmented():
    random = Random(0)
    speck = np.zeros((28, 28), np.uint8)
    speck[5, 22] = 255
    for glyph in [speck * 0, speck, speck * 0 + 255] * 400:
        assert augment(glyph, random).shape == (28, 28)
