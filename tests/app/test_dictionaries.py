import subprocess
import sys

import pytest

import bot
from bot.app import dictionaries
from bot.app.folders import user_folder
from bot.errors import Unavailable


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


def test_a_form_with_no_count_ranks_after_its_lemma():
    lemmas = {"gatos": "gato", "gato": "gato", "onzas": "onza", "zutes": "zute", "ex-rey": "ex-rey"}
    ranks = dictionaries.ranked(lemmas, {"gato": 900, "onza": 50})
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
