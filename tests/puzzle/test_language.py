import pytest

from bot.puzzle.language import LANGUAGES, language_named, language_of


@pytest.mark.parametrize(
    ("name", "code", "pack"),
    [
        *((name, "es", "spa") for name in ("es", "spa", "spanish", "Spanish", "español", "es-MX")),
        ("русский", "ru", "rus"),
        ("eng", "en", "eng"),
        ("de+eng", "de", "deu+eng"),
        ("ces", "ces", "ces"),
        ("script/Latin", "script/Latin", "script/Latin"),
        ("deu_frak", "deu_frak", "deu_frak"),
    ],
)
def test_a_language_is_named_by_code_or_name_or_as_tesseract_does(name, code, pack):
    language = language_named(name)
    assert (language.code, language.tesseract) == (code, pack)


def test_no_two_languages_share_a_name():
    for language in LANGUAGES:
        assert {language_named(name) for name in (language.code, language.name, *language.aliases)} == {language}


@pytest.mark.parametrize(
    ("tiles", "words", "code"),
    [
        ("CAT", [], "en"),
        ("AÑO", [], "es"),
        ("KÄß", [], "de"),
        ("ÄÅ", [], "sv"),
        ("MAÇÃ", [], "pt"),
        ("ÉTÈ", [], "fr"),
        ("ЛУНА", [], "ru"),
        ("ЇЖАК", [], "uk"),
        ("ΨΩΜΙ", [], "el"),
        ("BAER", ["Bär", "Löwe", "Fuchs"], "de"),
        ("CAT", ["jalapeño", "rice", "jam", "tea"], "en"),
    ],
)
def test_the_letters_choose_the_language(tiles, words, code):
    assert language_of(tiles, words).code == code
