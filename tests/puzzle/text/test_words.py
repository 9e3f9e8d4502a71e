import pytest

from bot.puzzle.text import read_dictionary, read_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("J.K. ROWLING\nOBI-WAN\n\nSTAR WARS\n", ("J.K. ROWLING", "OBI-WAN", "STAR WARS")),
        ("WASHINGTON, D.C.\nPARIS\nROME", ("WASHINGTON, D.C.", "PARIS", "ROME")),
        ('"WASHINGTON, D.C.", PARIS,"ROME"', ("WASHINGTON, D.C.", "PARIS", "ROME")),
        ('["cat", "dog"]', ("cat", "dog")),
        ("cat\tdog\nemu\tsea lion", ("cat", "dog", "emu", "sea lion")),
        ("| cat | dog |\n|-----|-----|\n| emu |     |", ("cat", "dog", "emu")),
        ("word\nCAT\nDOG", ("CAT", "DOG")),
        ("WORD\nCAT\nDOG", ("WORD", "CAT", "DOG")),
        ("2\nCAT\n1984", ("CAT", "1984")),
        ("1984\nCAT", ("1984", "CAT")),
        ("[ ] cat\n[x] dog", ("cat", "dog")),
        ("Star Wars: Andor\nLoki", ("Star Wars: Andor", "Loki")),
        ("CROSSWORD: THE FILM\nLOKI", ("CROSSWORD: THE FILM", "LOKI")),
        ("---\n\n,,,", ()),
    ],
)
def test_words(text, words):
    assert read_words(text) == words


@pytest.mark.parametrize("text", ["cat\ndog\ncat's\n", "cat 120\ndog 80", "2\ncat/SM\ndog/S", '# pets\n["cat", "dog"]'])
def test_dictionaries(text):
    assert read_dictionary(text) == ["cat", "dog"]
