from collections import Counter

import numpy as np

from ocr_model.examples import Examples, balanced, joined, split


def noise(labels, seed=0):
    return Examples(np.random.default_rng(seed).integers(0, 256, (len(labels), 28, 28), np.uint8), np.array([*labels]))


def contents(examples):
    return {glyph.tobytes() for glyph in examples.glyphs}


def test_a_fifth_is_checked_and_small_classes_are_all_learnt():
    learn, check = split(noise("E" * 20 + "A" * 5 + "JJJ" + "Q"))
    assert Counter(check.labels.tolist()) == {"E": 4, "A": 1}
    assert Counter(learn.labels.tolist()) == {"E": 16, "A": 4, "J": 3, "Q": 1}


def test_copies_of_a_glyph_are_never_on_both_sides():
    learn, check = split(joined([noise("E" * 10)] * 3))
    assert (len(learn), len(check)) == (8, 2)
    assert not contents(learn) & contents(check)


def test_the_split_does_not_depend_on_order_or_on_other_classes():
    examples = noise("E" * 20)
    assert contents(split(examples)[1]) == contents(split(joined([noise("QQ", 1), examples[::-1]]))[1])


def test_balancing_evens_the_classes_and_drops_nothing():
    examples = noise("E" * 12 + "JJJ" + "ABCDFGHIKLMNOPQRSTUVWXYZ")
    rows = balanced(examples, seed=0)
    assert len(set(Counter(examples.labels[rows].tolist()).values())) == 1
    assert set(rows.tolist()) == set(range(len(examples)))
