"""How well the grid and each reader bear out one way of reading a run. All scores are in nats."""

import math
from collections.abc import Sequence
from difflib import SequenceMatcher

from bot.puzzle.letters import letters_of
from bot.vision.wordlist.entries import SHORT, UNSURE, Entry
from bot.vision.wordlist.speller import Spelt
from bot.vision.wordlist.tesseract import Token

Attempt = Sequence[Token]  # one of Tesseract's, at a run

LISTED = 4.0  # for a word of the grid, where the text is known to be in the list
MISPRINT = 7.0  # against a word that the grid nearly has
VETO = 7.0  # the most that the speller holds against a word that Tesseract saw and the grid has
EXACT = 0.3  # for a reading that needs no putting right
MISCOUNT = 2.0  # against a word with fewer letters than show
DISSENT, WEAK_DISSENT = 3.0, 1.5  # against a word for each letter by which Tesseract differs: sure, and unsure
I_FOR_L = 0.3  # of a letter: the difference between I and L
MOST_DIFFERENCES = 0.4  # of a word's letters: more only say that an attempt has failed


def merit(entries: Sequence[Entry], attempts: Sequence[Attempt], spelt: Spelt | None, *, listed: bool) -> float:
    word = word_of(entries)
    found = sum(len(entry.letters) for entry in entries if entry.holds and len(entry.letters) > SHORT)
    score = sum(map(_from_the_grid, entries)) + LISTED * listed * found / max(len(word), 1)
    score += EXACT * all(entry.fit.exact for entry in entries if entry.fit)
    if spelt:
        read = letters_in([token for entry in entries for token in entry.tokens])
        is_backed = found and len(entries) == 1 and read in map(letters_in, attempts)
        score -= min(
            spelt.spelling.cost(word), spelt.spelling.cost(spelt.spelling.word) + VETO if is_backed else math.inf
        )
    else:
        score -= MISCOUNT * (sum(entry.run.letter_blobs for entry in entries) > len(word))
    dissents = [_dissent(word, attempt) for attempt in attempts if attempt] or [0]
    return score - sum(dissents) / math.sqrt(len(dissents))  # the attempts are much alike


def word_of(entries: Sequence[Entry]) -> str:
    """The letters that the entries claim to be printed."""
    return letters_of("".join(entry.fit.meant if entry.fit and entry.holds else entry.letters for entry in entries))


def text_of(attempt: Attempt) -> str:
    return " ".join(token.reading.text for token in attempt)


def letters_in(attempt: Attempt) -> str:
    return "".join(filter(str.isalpha, letters_of(text_of(attempt))))


def _from_the_grid(entry: Entry) -> float:
    if not entry.fit:
        return 0
    if entry.holds:
        return max(entry.fit.rarity, 0) - entry.fit.strain
    return max(entry.fit.rarity - MISPRINT * max(_differences(entry.fit.spelt, entry.letters), 1), 0)


def _dissent(word: str, attempt: Attempt) -> float:
    is_sure = max(max(token.reading.doubts) for token in attempt) < UNSURE
    read = letters_in(attempt)
    differences = _differences(word.replace("L", "I"), read.replace("L", "I")) or I_FOR_L * (word != read)
    return (DISSENT if is_sure else WEAK_DISSENT) * min(differences, max(MOST_DIFFERENCES * len(read), 2))


def _differences(one: str, other: str) -> int:
    if one == other:
        return 0
    changes = SequenceMatcher(None, one, other, autojunk=False).get_opcodes()
    return sum(max(a_end - a, b_end - b) for kind, a, a_end, b, b_end in changes if kind != "equal")
