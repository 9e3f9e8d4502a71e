"""What a game says when it ends."""

from collections.abc import Iterable

from bot.desktop import Frame
from bot.player import vocabulary
from bot.player.page_text import phrases, read_text
from bot.player.tracking.changes import differs


def announced_result(before: Frame, after: Frame) -> bool | None:
    """Return True if text that is new on the screen says that the game is won, False if lost, and else None."""
    if not differs(before.pixels, after.pixels, 0):
        return None
    now = _letters(after)
    if not any(term in line for term in vocabulary.WON | vocabulary.LOST for line in now):
        return None
    then = _letters(before)
    for result, terms in ((False, vocabulary.LOST), (True, vocabulary.WON)):
        if _count(terms, now) > _count(terms, then):
            return result
    return None


def _letters(frame: Frame) -> list[str]:
    return [vocabulary.folded(phrase.text) for phrase in phrases(read_text(frame, frame.area))]


def _count(terms: Iterable[str], lines: list[str]) -> int:
    return sum(term in line for term in terms for line in lines)
