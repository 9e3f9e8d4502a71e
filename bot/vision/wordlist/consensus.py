"""Settle on one reading of a text that was read several times."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from bot.puzzle.letters import letters_of
from bot.vision.wordlist.entries import SHORT, STRONG, Entry
from bot.vision.wordlist.tesseract import Token

DISAGREEMENT_DOUBT = 0.2  # the least doubt of a word that is read differently each time
SPELLER_VOTES = 2  # Tesseract's attempts are much alike, so a second reader counts for more than one
MAJORITY = 0.6  # of the attempts
AMPLE = 6.0  # nats: more evidence than this only says that a word is long
HOLDS = 3.0  # nats for a reading that misreadings explain
EXACT = 3.0  # nats for a reading that is in the grid just as it was read
MISCOUNT = 4.0  # nats against a word with fewer letters than show; half of it for more, since letters may touch
DISSENT = 3.5  # nats against a word for each letter by which the readings differ from it, on average


def agreed(
    attempts: Sequence[list[Token]], spelt: list[Token], entries_of: Callable[[list[Token]], list[Entry]]
) -> list[Entry]:
    """The entries that are most like Tesseract's attempts and the speller's, and best borne out by the grid."""
    attempts = [*attempts, *[spelt] * SPELLER_VOTES * bool(spelt)]
    texts = [letters_of("".join(token.reading.text for token in tokens)) for tokens in attempts]
    usual = max(texts, key=texts.count)
    if usual and texts.count(usual) >= MAJORITY * len(texts):
        # The surest of them stands, lest one poor attempt bend a word that is absent. Only a clean find overrules it,
        # and the speller's only if it is unsure: the speller repeats the mistakes that were made in the grid.
        surest = min((tokens for tokens, text in zip(attempts, texts, strict=True) if text == usual), key=_doubt)
        options = [entries_of(surest)]
        is_firm = all(entry.is_sure and entry.evidence > STRONG for entry in options[0])
        others = (t for t, text in zip(attempts, texts, strict=True) if text != usual and not (t is spelt and is_firm))
        options += [other for other in map(entries_of, others) if any(e.fit and e.fit.exact for e in other)]
    else:
        options = [entries_of(_doubted(tokens)) for tokens in attempts]
    clean = [_found_as_read(entries) for entries in options]  # a word that lost its end is still in the grid
    options = [
        o for o, word in zip(options, clean, strict=True) if not any(word in other != word for other in clean if word)
    ]
    return max(options, key=lambda entries: _merit(entries, [text for text in texts if text]))


def _found_as_read(entries: list[Entry]) -> str:
    fit = entries[0].fit
    return fit.spelt if fit and fit.exact and len(entries) == 1 else ""


def _doubt(tokens: list[Token]) -> float:
    return sum(sum(token.reading.doubts) for token in tokens)


def _doubted(tokens: list[Token]) -> list[Token]:
    return [replace(token, reading=token.reading.doubted(DISAGREEMENT_DOUBT)) for token in tokens]


def _merit(entries: list[Entry], texts: list[str]) -> float:
    word = "".join(entry.fit.spelt if entry.fit and entry.holds else entry.letters for entry in entries)
    held = [entry.fit for entry in entries if entry.fit and entry.holds and len(entry.letters) > SHORT]
    found = min(sum(entry.evidence for entry in entries), AMPLE) + HOLDS * bool(held)
    exact = EXACT * sum(len(fit.spelt) for fit in held if fit.exact) / max(len(word), 1)
    blobs = sum(entry.run.letter_blobs for entry in entries)
    found -= MISCOUNT * min(max(blobs - len(word), (len(word) - blobs) / 2), 1)
    return found + exact - DISSENT * sum(_differences(word, text) for text in texts) / max(len(texts), 1)


def _differences(one: str, other: str) -> int:
    changes = SequenceMatcher(None, one.replace("L", "I"), other.replace("L", "I"), autojunk=False).get_opcodes()
    return sum(max(a_end - a, b_end - b) for kind, a, a_end, b, b_end in changes if kind != "equal")
