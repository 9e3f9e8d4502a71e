"""Settle which letters a grid has. Its cells vote on its language, so that a speck is no accent and Ã is no Ä."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from bot.puzzle.language import ENGLISH, LANGUAGES, Language
from bot.vision.grid.segmentation import Segment
from bot.vision.grid.style import Style
from bot.vision.seen import Floats
from ocr_model.alphabet import ALPHABET, MARKED, plain, script_of

# How common a grid in each language is, beside an English one.
WITH_DICTIONARY, WITHOUT_DICTIONARY, ANY_LETTERS = 0.02, 0.005, 1e-4
NAMED = 1e4  # times as likely is the language that the user has named
FALSE_MARK = 1e-3  # how likely the model is to see a mark that is not there
FALSE_OGONEK = 0.05  # the same for the tail of Ą and Ę, which hangs where a pointer does
REPEATS = 0.75  # the power of a letter's count that divides its votes: its copies repeat the model's mistakes
MIN_MARKED_HEIGHT = 1.1  # of the grid's shortest letters
MAX_RISE = 0.5  # of its tallest letters, from the top of a letter to the top of its mark: a badge stands higher
MAX_MARKED_SHARE = 0.5  # of the cells
MIN_PROB = 0.05  # of a language beside the likeliest, and of a marked letter in some cell, for it to count
TINY = 1e-15  # keeps a cell that is in no language from having no letter at all


class Alphabet(NamedTuple):
    """The letters of one grid."""

    letters: tuple[str, ...]
    weights: Floats  # of the languages that it may be in
    tables: Floats  # for each of those, the model's alphabet x letters

    def narrow(self, probs: Floats) -> Floats:
        """Turn N x the model's alphabet probs into probs over `letters`."""
        narrowed = probs @ self.tables
        return np.tensordot(self.weights, narrowed / narrowed.sum(axis=2, keepdims=True), axes=1)


def without_false_marks(alphabet: tuple[str, ...], probs: Floats, segments: Sequence[Segment], style: Style) -> Floats:
    """Return the cells' probs with marks ruled out where the letter is no taller for it, or far taller.

    What stands over most of a grid's letters is no mark either, but the edge of their tiles.
    """
    has_room = np.array([each.box.height > MIN_MARKED_HEIGHT * style.shortest for each in segments])
    has_room &= [each.body.y - each.box.y < MAX_RISE * style.tallest for each in segments]
    if np.mean([each.box != each.body for each in segments]) > MAX_MARKED_SHARE:
        has_room[:] = False
    moved = probs * ~has_room[:, None] * [len(unicodedata.normalize("NFD", letter)) > 1 for letter in alphabet]
    return np.asarray(probs - (1 - FALSE_MARK) * (moved - moved @ unmarked(alphabet)))


def vote_alphabet(alphabet: tuple[str, ...], probs: Floats, weights: Floats, named: Language | None) -> Alphabet:
    """Return the letters of a grid whose cells have these probs, and are letters as far as `weights` says."""
    priors, has = _languages(alphabet, named)
    folds = unmarked(alphabet)
    likelihoods = np.maximum(has, [FALSE_OGONEK if letter in "ĄĘ" else FALSE_MARK for letter in alphabet])
    best = probs.argmax(axis=1)
    votes = weights / np.bincount(best)[best] ** REPEATS
    log_posterior = np.log(priors) + votes @ np.log(probs @ likelihoods.T)
    posterior = np.exp(log_posterior - log_posterior.max())
    likely = posterior > MIN_PROB
    shares, has = posterior[likely] / posterior[likely].sum(), has[likely]

    # A mark that a language lacks counts for the plain letter, and so does one that no cell is likely to have.
    tables = np.array([(np.diag(own) + FALSE_MARK * (1 - own)[:, None] * folds) * own + TINY for own in has])
    seen = Alphabet(alphabet, shares, tables).narrow(probs)[weights > 0.5].max(axis=0, initial=0) > MIN_PROB
    kept = seen | (shares @ has > 0.5) & [letter not in MARKED for letter in alphabet]
    tables = tables * kept + (tables * ~kept) @ folds
    return Alphabet(tuple(np.array(alphabet)[kept].tolist()), shares, tables[..., kept])


@cache
def unmarked(alphabet: tuple[str, ...]) -> Floats:
    """Return the alphabet x alphabet table that takes each letter to its form without a mark."""
    places = {letter: place for place, letter in enumerate(alphabet)}
    return np.eye(len(alphabet))[[places.get(plain(letter), place) for place, letter in enumerate(alphabet)]]


@cache
def _languages(alphabet: tuple[str, ...], named: Language | None) -> tuple[Floats, Floats]:
    """Return each language's prior, and languages x alphabet: 1 for its letters, and for any that the user taught."""
    priors, rows = [], []
    for language in LANGUAGES:
        script = script_of(language.plain[0])
        taught = [letter for letter in alphabet if letter not in ALPHABET and script_of(letter) == script]
        prior = 1 if language == ENGLISH else WITH_DICTIONARY if language.has_dictionary else WITHOUT_DICTIONARY
        priors.append(prior * (NAMED if named and named.code == language.code else 1))
        rows.append([letter in language.letters or letter in taught for letter in alphabet])
    for script in dict.fromkeys(map(script_of, alphabet)):
        priors.append(ANY_LETTERS * (NAMED if named and all(named.code != each.code for each in LANGUAGES) else 1))
        rows.append([script_of(letter) == script for letter in alphabet])
    return np.array(priors), np.array(rows, float)
