"""Pictures of word searches in other languages, solved with no options."""

import io

import pytest

import bot
from bot.errors import Unavailable
from bot.puzzle.grid import Grid
from tests.support.letters import font
from tests.support.needs import need_programs
from tests.vision.grid.sketch import sketch

PUZZLES = {
    "es": (
        "PEÑAXQWK ZJPENAVH LEÑADORB KUÑADFGM SEÑALTCY BOSQUEJX WVRATONI HMGFLUVD",
        "PEÑA PENA LEÑADOR SEÑAL BOSQUE",
    ),
    "de": (
        "GRÜßEXQW ZJFLÖTEH KÄFERVBM SOßEPDYC WINTERJX HÜGELKVA QMZDONIP BYXCLUTR",
        "Grüße Flöte Käfer Winter Hügel",
    ),
    "ru": (
        "ЧАЙНИКЩЖ ЮБЕРЁЗАЦ ЛЕЙКАФХЭ ДЫМОКШГП ЗВЕЗДАЪУ ЯГОДАТЬС ЩЖЦФМЭЮБ НХПРЛШИВ",
        "чайник берёза лейка звезда ягода",
    ),
    "el": (
        "ΠΟΡΤΑΞΨΩ ΘΛΕΜΟΝΙΖ ΓΕΦΥΡΑΒΧ ΔΑΣΟΣΚΗΨ ΚΑΡΑΒΙΩΞ ΖΘΦΠΜΥΤΛ ΧΗΝΔΓΕΣΡ ΒΩΨΙΟΚΖΘ",
        "ΠΟΡΤΑ ΛΕΜΟΝΙ ΓΕΦΥΡΑ ΔΑΣΟΣ ΚΑΡΑΒΙ",
    ),
}


def picture_of(code):
    rows, words = (part.split() for part in PUZZLES[code])
    drawn = sketch(rows, size=26, pitch=(48, 48), canvas=(760, 520))
    for line, word in enumerate(words):
        drawn.pen.text((520, 90 + 44 * line), word, "black", font(22))
    drawn.image.save(file := io.BytesIO(), "PNG")
    return file.getvalue(), rows, words


@pytest.mark.parametrize("code", PUZZLES)
def test_the_grid_gives_the_list_its_script_and_diacritics(code):
    need_programs("tesseract")
    picture, rows, words = picture_of(code)
    solution = bot.solve(picture)
    assert (solution.grid, solution.language.code, solution.warnings) == (Grid.of(rows), code, ())
    assert [(word.text, word.status) for word in solution.words] == [(word, "found") for word in words]
    assert [solution.grid.spelt(word.cells).casefold() for word in solution.words] == [w.casefold() for w in words]


def test_a_latin_list_needs_no_pack_and_another_script_names_its_own(monkeypatch):
    need_programs("tesseract")
    monkeypatch.setattr("bot.vision.text.tesseract_program.installed_packs", lambda: ["eng"])
    picture, _, words = picture_of("es")
    assert [word.text for word in bot.solve(picture, lang="spanish").words] == words
    with pytest.raises(Unavailable, match=r"lacks the language 'ell'.*(tesseract-ocr-ell|tesseract-lang)"):
        bot.solve(picture_of("el")[0], lang="el+eng")


def test_typed_words_are_placed_in_a_picture_by_their_languages_rules():
    solution = bot.solve(picture_of("de")[0], words=["Sosse", "Floete", "Kafer", "Grüße"])
    assert [solution.grid.spelt(word.cells) for word in solution.words] == ["SOßE", "FLÖTE", "KÄFER", "GRÜßE"]
