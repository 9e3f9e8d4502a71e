"""What a game says when it ends."""

import re
from collections.abc import Collection
from itertools import combinations

from bot.desktop import Frame
from bot.player import vocabulary
from bot.player.page_text import phrases, read_text
from bot.player.tracking.changes import differs
from bot.player.vocabulary import folded


def announced_result(before: Frame, after: Frame, last_word: str) -> bool | None:
    """Return True if text that is new on the screen says that the game is won, False if lost, and else None.

    A line that names the last word is about that word alone.
    """
    if not differs(before.pixels, after.pixels, 0):
        return None
    now = [words for words in _lines(after) if not _count([folded(last_word)], [words])]
    if not _count(vocabulary.WON | vocabulary.LOST, now):
        return None
    then = _lines(before)
    for result, terms in ((False, vocabulary.LOST), (True, vocabulary.WON)):
        if _count(terms, now) > _count(terms, then):
            return result
    return None


def _lines(frame: Frame) -> list[list[str]]:
    rows = phrases(read_text(frame, frame.area))
    return [[folded(word) for word in re.split(r"[\s!,.]+", row.text)] for row in rows]


def _count(terms: Collection[str], lines: list[list[str]]) -> int:
    """Return how many runs of whole words spell one of the terms."""
    runs = ("".join(words[start:end]) for words in lines for start, end in combinations(range(len(words) + 1), 2))
    return sum(run in terms for run in runs)
