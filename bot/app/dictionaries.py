"""Each language's dictionary. All but the English one are built on first use from installed packages, and cached."""

import math
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from bot.app.folders import user_folder
from bot.errors import Unavailable
from bot.puzzle.language import ENGLISH, Language
from bot.solver.dictionary import FAMILIAR, Dictionary, english, entries_for, store
from ocr_model.files import write_whole

SOURCES = ("simplemma", "pyspellchecker")  # the first has the inflections, and the second the frequencies
FORMAT = 1  # of the cached file; raise it when the words or their ranks would change
# Ranks are on the English dictionary's scale, where the 1,000th commonest word has 10 and the 8,000th has 35.
RANK_AT_1000, RANKS_PER_E = 10, 12
INFLECTED = 15  # how much rarer a form with no count of its own ranks than its lemma
OBSCURE = 70


def dictionary_for(language: Language, *, slurs: bool = False) -> Dictionary:
    """Return the language's dictionary, or the English one if it has none. Raises Unavailable."""
    if language.code == ENGLISH.code or not language.has_dictionary:
        return english(slurs=slurs)
    try:
        return _cached(language.code)
    except ImportError as error:
        raise Unavailable(
            f"The {language.name} dictionary needs two packages. Install them with: pip install {' '.join(SOURCES)}"
        ) from error


def ranked(lemmas: Mapping[str, str], counts: Mapping[str, int]) -> dict[str, int]:
    """Return each word's rank, from each form's lemma and from how often the words that a checker knows were seen."""
    floor = min(counts.values())  # the count given to words that were never seen
    seen = sorted((word for word, count in counts.items() if count > floor), key=lambda word: -counts[word])
    ranks = dict.fromkeys(counts, FAMILIAR)
    for place, word in enumerate(seen, 1):
        ranks[word] = max(1, min(FAMILIAR, round(RANK_AT_1000 + RANKS_PER_E * math.log(place / 1000))))
    best: dict[str, int] = defaultdict(lambda: OBSCURE)
    for form, lemma in lemmas.items():
        best[lemma] = min(best[lemma], ranks.get(form, OBSCURE))
    for form, lemma in lemmas.items():
        if counts.get(form, floor) == floor:
            ranks[form] = min(ranks.get(form, OBSCURE), best[lemma] + INFLECTED)
    return {word: rank for word, rank in ranks.items() if len(word) > 1 and word.isalpha()}


@cache
def _cached(code: str) -> Dictionary:
    from importlib.metadata import version

    path = user_folder() / "dictionaries" / f"{'-'.join([code, str(FORMAT), *map(version, SOURCES)])}.txt"
    with suppress(OSError):
        return Dictionary(path.read_bytes())
    stored = _built(code)
    with suppress(OSError):  # with nowhere to keep it, the next run builds it again
        for older in path.parent.glob(f"{code}-*.txt"):
            older.unlink()
        write_whole(path, stored)
    return Dictionary(stored)


def _built(code: str) -> bytes:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory
    from spellchecker import SpellChecker

    forms = DefaultDictionaryFactory().get_dictionary(code)
    has_capital_nouns = code == "de"  # in the other languages a capital makes a name
    lemmas = {form.lower(): lemma.lower() for form, lemma in forms.items() if has_capital_nouns or form.islower()}
    ranks = ranked(lemmas, SpellChecker(language=code).word_frequency.dictionary)
    return store(entries_for(ranks))
