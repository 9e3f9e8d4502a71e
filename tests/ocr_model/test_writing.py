import numpy as np
import pytest

from ocr_model.alphabet import LATIN, outputs_for
from ocr_model.card import Card
from ocr_model.writing import Writings

ALPHABET = (*LATIN, *"ÑНОРЖДПΗΟΡΣΠ")
CARD = Card(ALPHABET, outputs_for(ALPHABET))


def fold(glyphs, one_grid=True):
    """Each glyph is the shapes that the network finds equally likely."""
    shapes = np.array([[1.0 if shape in set(glyph) else 1e-7 for shape in CARD.outputs] for glyph in glyphs.split()])
    shapes, writings = shapes / shapes.sum(axis=1, keepdims=True), Writings(CARD)
    return (writings.vote(shapes) if one_grid else writings.unknown).read(shapes).probs


@pytest.mark.parametrize(
    ("glyphs", "letters"),
    [
        ("B R Il G H T", "BRIGHT"),
        ("t a b Il e", "TABLE"),
        ("t a b I e r", "TABLER"),
        ("B R l G H T", "BRIGHT"),
        ("H Oo Ж Д Pp П", "НОЖДРП"),
        ("H Oo Σ Σ Pp П", "ΗΟΣΣΡΠ"),
        ("H Oo Pp Ñ R G", "HOPÑRG"),
        ("A b D e F g H", "ABDEFGH"),
        ("B R A N D q", "BRANDQ"),
    ],
)
def test_the_grid_settles_case_and_script(glyphs, letters):
    probs = fold(glyphs)
    assert "".join(ALPHABET[best] for best in probs.argmax(axis=1)) == letters
    assert probs.max(axis=1).min() > 0.95
    assert probs.sum(axis=1) == pytest.approx(1)


def test_a_lone_bar_is_an_unsure_i():
    bar = fold("t a b Il e", one_grid=False)[3]
    assert 0.5 < bar[ALPHABET.index("I")] < 0.9
