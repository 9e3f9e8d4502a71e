import string

import pytest

from tests.vision.wordlist.scene import ROWS, Scene, builtin_alone, kinds, seen_grid, texts

BOTH_WAYS = (*ROWS[:-1], "PIÑAXPINAZ")


@pytest.mark.parametrize(("entry", "warnings"), [("PIÑA", []), ("PINA", ["entry-unsure"]), ("Piña", ["entry-unsure"])])
def test_a_word_that_is_in_the_grid_both_ways_is_doubted_unless_its_entry_shows_the_mark(entry, warnings):
    others = [word if entry.isupper() else word.title() for word in ("WALNUT", "MANGO", "LEMON", "CHERRY")]
    picture = Scene(BOTH_WAYS).column([*others, entry], size=20, step=34).picture
    listed = builtin_alone().read(picture, seen_grid(BOTH_WAYS, string.ascii_uppercase + "Ñ"))
    assert (texts(listed)[-1].upper(), list(kinds(listed))) == ("PIÑA", warnings)
