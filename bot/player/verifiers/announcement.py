"""Read the message that a game shows when it ends."""

import re
from collections.abc import Collection
from itertools import combinations
from typing import Literal

from bot.desktop import Frame
from bot.player import vocabulary
from bot.player.page_text import phrases, read_text
from bot.player.tracking.changes import differs
from bot.player.vocabulary import folded

Announcement = Literal["lost", "won", "praise"]
TERMS: dict[Announcement, frozenset[str]] = {  # strongest first
    "lost": vocabulary.LOST,
    "won": vocabulary.WON,
    "praise": vocabulary.PRAISE,
}


def read_announcement(before: Frame, after: Frame, last_word: str) -> Announcement | None:
    """Return what the text that is new on the screen says of the game, if anything.

    A line that names the last word is about that word alone.
    """
    if not differs(before.pixels, after.pixels, 0):
        return None
    now = [words for words in _lines(after) if not _count([folded(last_word)], [words])]
    if not any(_count(terms, now) for terms in TERMS.values()):
        return None
    then = _lines(before)
    return next((kind for kind, terms in TERMS.items() if _count(terms, now) > _count(terms, then)), None)


def _lines(frame: Frame) -> list[list[str]]:
    rows = phrases(read_text(frame, frame.area))
    return [[folded(word) for word in re.split(r"[\s!,.]+", row.text)] for row in rows]


def _count(terms: Collection[str], lines: list[list[str]]) -> int:
    """Return how many runs of whole words spell one of the terms."""
    runs = ("".join(words[start:end]) for words in lines for start, end in combinations(range(len(words) + 1), 2))
    return sum(run in terms for run in runs)
