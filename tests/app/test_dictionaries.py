import subprocess
import sys
from importlib.metadata import version

import pytest

import bot
from bot.app import dictionaries
from bot.app.folders import user_folder
from bot.app.solve import Options
from bot.app.solve.readers import list_reader
from bot.errors import Unavailable
from bot.puzzle.grid import Grid
from bot.puzzle.language import LANGUAGES
from bot.solver.slurs import slurs_of
from bot.vision.text.tesseract_program import Tesseract


@pytest.fixture(autouse=True)
def _nothing_loaded():
    dictionaries._cached.cache_clear()
    yield
    dictionaries._cached.cache_clear()


def test_a_french_board_gets_french_words_from_a_dictionary_that_is_built_once(monkeypatch):
    board = "TOUJ/SRUO/ECOL/XXSE"
    solution = bot.solve(grid=board, lang="french")
    words = [word.text for word in solution.words]
    assert {"TOUJOURS", "ÉCOLE", "ÉCOLES", "COURS"} <= set(words)
    assert words.index("TOUJOURS") < words.index("ÉCOLES")
    assert "SECT" not in words
    assert (solution.to_json()["language"], solution.warnings) == ("fr", ())

    dictionaries._cached.cache_clear()
    monkeypatch.delattr(dictionaries, "_built")
    assert bot.solve(grid=board, lang="fr").words == solution.words
    guessed = bot.solve(grid="ÉCO/XEL/XXX")
    assert [word.text for word in guessed.words][:1] == ["ÉCOLE"]
    assert "These words are French, going by É" in guessed.warnings[0]


def test_slurs_are_left_out_unless_asked_for_though_an_earlier_build_has_them():
    slur = "SERGÈN"[::-1]  # an inflected form, with an accent that the board leaves off
    (folder := user_folder() / "dictionaries").mkdir()
    earlier = folder / f"fr-1-{version('simplemma')}-{version('pyspellchecker')}.txt"
    earlier.write_text(f"{slur.replace('È', 'E')} 30 {slur}\n", encoding="utf-8")
    (folder / ".0123abcd.part").write_text("what a killed build left")

    def words(**options):
        return {word.text for word in bot.solve(grid="NEG/SER/XXX", lang="fr", **options).words}

    assert slur not in words()
    assert words(slurs=True) - words() == {slur, slur[:-1]}
    assert [path.name[:5] for path in folder.iterdir()] == [f"fr-{dictionaries.FORMAT}-"]


@pytest.mark.parametrize("code", [language.code for language in LANGUAGES[1:] if language.has_dictionary])
def test_each_language_has_slurs_of_its_own(code):
    assert len(slurs_of(code) - slurs_of("")) > 20


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_largest_dictionary_is_built_in_400_megabytes_and_helps_to_read_a_small_grids_list():
    """Without the dictionary, КНИГА, which bends at its first letter here, could be read as the line ОНИГА."""
    script = (
        "import bot; print(bot.solve(grid='ШКО/ХАЛ/ХХХ').words[0].text == 'ШКОЛА')\n"
        "print(*(line.split()[1] for line in open('/proc/self/status') if line.startswith('VmHWM')))"
    )
    is_solved, kilobytes = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert (is_solved, int(kilobytes) < 400_000) == ("True", True)
    with Tesseract() as program:
        reader = list_reader(Grid.of(["ОНИГА", "ЫКЭЦЙ", "ЖШЮЯБ"]), Options(), program)
    assert reader.dictionary.rank("КНИГА")
    assert not reader.dictionary.rank("ОНИГА")


def test_a_form_with_no_count_ranks_after_its_lemma():
    lemmas = {"gatos": "gato", "gato": "gato", "onzas": "onza", "zutes": "zute"}
    ranks = dict(dictionaries.ranked(lemmas, {"gato": 900, "onza": 50}))
    assert sorted(ranks, key=ranks.get) == ["gato", "gatos", "onza", "onzas", "zutes"]


@pytest.mark.parametrize(
    ("grid", "lang", "warning"),
    [
        ("KÄSE/HAUS/BROT/NIEM", "en", "letters that English lacks (Ä)"),
        ("ČAST/HOUS/BROT/NIEM", "auto", "letters that English lacks (Č)"),
        ("ŻABA/ŁOUS/BROT/NIEM", "auto", "no dictionary for Polish"),
        ("CAST/HOUS/BROT/NIEM", "ces", "no dictionary for ces"),
    ],
)
def test_a_foreign_board_is_not_answered_in_english_without_a_warning(grid, lang, warning):
    [given] = bot.solve(grid=grid, lang=lang).warnings
    assert warning in given


def test_a_missing_package_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "spellchecker", None)
    with pytest.raises(Unavailable, match="pip install simplemma pyspellchecker"):
        bot.solve(grid="CASA/NERO/LUNA/MARE", lang="it")


def test_an_english_board_loads_no_other_dictionary():
    script = "import bot, sys; bot.solve(grid='cats/dogs'); print({'simplemma', 'spellchecker'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
    assert not (user_folder() / "dictionaries").exists()
