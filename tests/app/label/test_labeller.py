import errno
import os
from random import Random

import pytest

from bot.app.label import Labeller, Shelf
from bot.app.label.alphabets import in_script
from bot.errors import BadInput
from bot.puzzle.grid import Grid
from tests.web.drawn import FEW_LETTERS, draw, letters_by_key, seen_in, stored

LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
CYRILLIC = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"


def grid_of(alphabet):
    tiles = Random(1).sample(alphabet * 9, 196)
    return Grid.of(tiles[start : start + 14] for start in range(0, 196, 14))


def labeller_of(*images):
    labeller = Labeller(Shelf())
    labeller.add(map(seen_in, images))
    return labeller


@pytest.mark.parametrize(
    ("alphabet", "family", "size"),
    [
        (LATIN, "DejaVu Sans", 18),
        (LATIN + "Ñ", "DejaVu Sans:bold", 26),
        (CYRILLIC, "DejaVu Sans", 22),
        (CYRILLIC, "Liberation Serif:bold", 26),
        (GREEK, "DejaVu Serif", 26),
    ],
)
def test_196_letters_take_about_a_key_a_letter_and_no_group_is_mixed(alphabet, family, size):
    grid = grid_of(alphabet)
    image = draw(grid, size=size, family=family)
    truth, groups = letters_by_key(image, grid), labeller_of(image).groups
    assert sum(specimen.count for group in groups for specimen in group.specimens) == 196
    letters = ["".join({truth[specimen.key] for specimen in group.specimens}) for group in groups]
    assert [mixed for mixed in letters if len(mixed) > 1] == []
    assert len(groups) <= 1.25 * len(alphabet), sorted(letters)
    sureness = [group.belief.max() for group in groups]
    assert sureness == sorted(sureness)


def test_pictures_in_one_font_share_their_groups():
    once, larger = draw(FEW_LETTERS), draw(FEW_LETTERS, size=27)
    assert len(labeller_of(once, once, larger).groups) == 5


def test_guesses_follow_the_script_of_the_labels():
    labeller = labeller_of(draw(FEW_LETTERS))
    assert sorted(labeller.guesses()) == list("AEKMW")
    labeller.name(labeller.groups[labeller.guesses().index("W")].id, "ш")
    assert sorted(labeller.guesses()) == ["W", *"АЕКМ"]


@pytest.mark.parametrize(("letter", "script", "twin"), [("P", "GREEK", "Ρ"), ("H", "CYRILLIC", "Н"), ("P", None, "P")])
def test_twins(letter, script, twin):
    assert in_script(letter, script) == twin


def test_a_full_disk_is_explained_and_leaves_the_group_open(wordbot_home, monkeypatch):
    labeller = labeller_of(draw(FEW_LETTERS))
    labeller.name(labeller.groups[0].id, "A")
    before = stored(wordbot_home / "letters")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match=r"No space left on device\. Those stored so far are safe"):
        labeller.name(labeller.groups[1].id, "B")
    assert [group.label for group in labeller.groups[:2]] == ["A", None]
    assert stored(wordbot_home / "letters") == before
