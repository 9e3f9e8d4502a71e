"""Evidence from the message with which a game ends."""

import re
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from bot.player import vocabulary
from bot.player.judge.record import Record
from bot.player.numbers import parse_numbers
from bot.player.vocabulary import folded

# "over" says only that the game has ended, as "Time's up" does. Some games give "praise" for each word.
Ending = Literal["lost", "won", "over", "praise"]
TERMS: dict[Ending, frozenset[str]] = {  # strongest first
    "lost": vocabulary.LOST,
    "won": vocabulary.WON,
    "over": vocabulary.OVER,
    "praise": vocabulary.PRAISE,
}


class Message(NamedTuple):
    ending: Ending
    text: str


def closing_message(record: Record) -> Message | None:
    """Return what the new text since the last move says of the game's end. Good news in an advert is ignored."""
    lines = _latest_lines(record)
    is_advert = any(vocabulary.ADVERT.intersection(_words_in(line)) for line in lines)
    last_word = folded(record.moves[-1].word) if record.moves else ""
    for ending, terms in TERMS.items():
        for line in () if is_advert and ending in ("won", "praise") else lines:
            words = _words_in(line)
            if ending == "won" and _says_all_were_found(line):
                return Message(ending, line.rstrip("."))
            is_about_a_word = ending == "praise" and last_word in words
            is_stated = vocabulary.CONDITIONS.isdisjoint(words) and not is_about_a_word
            if is_stated and any(after not in vocabulary.ARTICLES for after in _words_after(terms, words)):
                return Message(ending, line.rstrip("."))
    return None


def _says_all_were_found(line: str) -> bool:
    """Whether the line says so in numbers, or in words."""
    if counts := [each for each in parse_numbers(line) if each.labelled and each.total]:
        return any(not each.words_left for each in counts)
    words = set(_words_in(line))
    is_stated = words.isdisjoint(vocabulary.CONDITIONS | vocabulary.NEGATIONS | vocabulary.FIND)
    return bool(is_stated and words & vocabulary.ALL and words & vocabulary.WAS_FOUND)


def refusal(record: Record) -> str | None:
    """Return the new text since the last move that says that the move's word was refused."""
    return next(
        (line for line in _latest_lines(record) if list(_words_after(vocabulary.REFUSED, _words_in(line)))), None
    )


def _latest_lines(record: Record) -> list[str]:
    return [line for each in record.snapshots if each.moves == len(record.moves) for line in each.messages]


def _words_in(line: str) -> list[str]:
    return [word for part in re.split(r"[\s!¡,.:]+", line) if (word := folded(part))]


def _words_after(terms: Collection[str], words: list[str]) -> Iterator[str]:
    """Yield the word that follows each run of words that spells a term, or "" at the end of the line."""
    for start, end in combinations(range(len(words) + 1), 2):
        if "".join(words[start:end]) in terms:
            yield "".join(words[end : end + 1])
