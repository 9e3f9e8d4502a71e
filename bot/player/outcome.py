"""Whether a game is won, from what it showed. A win is claimed only with something to rest it on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.player.actor import ZOOM_OUT
from bot.player.page_text import Number
from bot.player.result import Evidence, PlayedWord
from bot.player.verifiers.announcement import Announcement
from bot.player.verifiers.move import RANKING
from bot.vision.seen import ListGap

GROUNDS: dict[Evidence, str] = {
    "counter": "The game's counter rose with each word.",
    "list": "The game's list marked each word.",
    "found-list": "The game's list gained each of them.",
    "marks": "The marks on the grid stayed.",
    "message": "The game says that it is won.",
    "closed": "The game closed right after the last word.",
}
GAPS: dict[ListGap, str] = {
    "above": "The word list seems cut off at its top.",
    "below": "The word list seems cut off at its bottom.",
    "covered": "The word list seems cut off or partly covered.",
    "unread": "Part of the word list could not be read.",
}


@dataclass(frozen=True, kw_only=True)
class Findings:
    """What a game had shown when play ended."""

    words: Sequence[PlayedWord]
    evidence: frozenset[Evidence] = frozenset()  # for the words that are taken
    listed: bool = True
    has_an_end: bool = True  # False for a board, which is played until our words run out
    count: Number | None = None  # the last reading of a counter that rose with our words
    announced: Announcement | None = None
    closed: bool = False  # the grid went right after the last word, with nothing against that word
    list_gap: ListGap | None = None
    cut_sides: Sequence[str] = ()
    is_text: bool = False  # our drags selected text
    cut_short: bool = False  # by --limit or --time


class Conclusion(NamedTuple):
    won: bool
    evidence: Evidence | None
    reason: str


def conclude(found: Findings) -> Conclusion:
    statuses = {word.status for word in found.words}
    weakest = max(found.evidence, key=RANKING.index, default=None)
    if found.count and found.count.words_left == 0:
        return Conclusion(True, "counter", f"The game's counter shows {_shown(found.count)}.")
    if not found.has_an_end and not found.listed:
        return Conclusion(True, weakest, GROUNDS[weakest]) if weakest else _lost(_nothing_taken(found))
    against = statuses - {"taken", "already-done"} if found.listed and not found.closed else set()
    # A missing word may be our misreading, which the game's own word overrules. A refused one is the game's word too.
    if (found.announced == "won" and against <= {"missing"}) or (found.announced == "praise" and not against):
        return Conclusion(True, "message", GROUNDS["message"])
    if not weakest and "not-taken" in statuses:
        return _lost(_nothing_taken(found))
    if found.cut_short:
        return _lost("Play ended at the limit that you set.")
    if ("missing" in statuses or found.list_gap == "unread") and found.cut_sides:
        return _lost(f"The grid seems cut off at its {' and '.join(found.cut_sides)}. {ZOOM_OUT}")
    if "missing" in statuses:
        return _lost("The list has words that were not found in the grid.")
    if found.count and found.has_an_end and not found.closed:
        return _lost(f"The game's counter shows {_shown(found.count)}.")
    if not statuses <= {"taken", "already-done"} and (found.listed or not found.closed):
        return _lost(
            "The game says that it is lost." if found.announced == "lost" else "The game did not take them all."
        )
    if found.list_gap:
        return _lost(f"{GAPS[found.list_gap]} {ZOOM_OUT}")
    if not found.listed and not found.closed:
        return _lost("The game's counter could not be read.")
    evidence = weakest or "list"
    return Conclusion(True, evidence, GROUNDS[evidence])


def _lost(reason: str) -> Conclusion:
    return Conclusion(False, None, reason)


def _nothing_taken(found: Findings) -> str:
    if found.is_text:
        return "A drag only selected text, so this is a document and no game. `wordbot solve --screen` solves it."
    return "Check that the game answers to your own mouse; --gesture and --delay set how it is played."


def _shown(count: Number) -> str:
    return f"{count.value} left" if count.meaning == "remaining" else f"{count.value} of {count.total}"
