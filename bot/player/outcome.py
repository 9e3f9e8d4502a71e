"""Decide whether a game is won, from what it showed. A win is claimed only on evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.player.actor import ZOOM_OUT
from bot.player.page_text import Number
from bot.player.result import Evidence, PlayedWord
from bot.player.verifiers.announcement import Announcement
from bot.player.verifiers.move import RANKING
from bot.vision.seen import ListGap

WIN_REASONS: dict[Evidence, str] = {
    "counter": "The game's counter rose with each word.",
    "list": "The game's list marked each word.",
    "found-list": "The game's list gained each of them.",
    "marks": "The marks on the grid stayed.",
    "message": "The game says that it is won.",
    "closed": "The game closed right after the last word.",
}
GAP_REASONS: dict[ListGap, str] = {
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
    closed: bool = False  # the grid vanished right after the last word, with nothing against that word
    list_gap: ListGap | None = None
    cut_sides: Sequence[str] = ()
    drags_select_text: bool = False  # our drags selected text
    cut_short: bool = False  # by --limit or --time


class Conclusion(NamedTuple):
    won: bool
    evidence: Evidence | None
    reason: str


def conclude(findings: Findings) -> Conclusion:
    statuses = {word.status for word in findings.words}
    weakest = max(findings.evidence, key=RANKING.index, default=None)
    if findings.count and findings.count.words_left == 0:
        return Conclusion(True, "counter", f"The game's counter shows {_count_text(findings.count)}.")
    if not findings.has_an_end and not findings.listed:
        return Conclusion(True, weakest, WIN_REASONS[weakest]) if weakest else _not_won(_nothing_taken_reason(findings))
    if findings.announced == "lost":
        return _not_won("The game says that it is lost.")
    unresolved = statuses - {"taken", "already-done"} if findings.listed and not findings.closed else set()
    # A missing word may be our misreading, so the game's message overrules it. A refused word is not overruled.
    if (findings.announced == "won" and unresolved <= {"missing"}) or (
        findings.announced == "praise" and not unresolved
    ):
        return Conclusion(True, "message", WIN_REASONS["message"])
    if not weakest and "not-taken" in statuses:
        return _not_won(_nothing_taken_reason(findings))
    if findings.cut_short:
        return _not_won("Play ended at the limit that you set.")
    if ("missing" in statuses or findings.list_gap == "unread") and findings.cut_sides:
        return _not_won(f"The grid seems cut off at its {' and '.join(findings.cut_sides)}. {ZOOM_OUT}")
    if "missing" in statuses:
        return _not_won("The list has words that were not found in the grid.")
    if findings.count and findings.has_an_end and not findings.closed:
        return _not_won(f"The game's counter shows {_count_text(findings.count)}.")
    if not statuses <= {"taken", "already-done"} and (findings.listed or not findings.closed):
        return _not_won("The game did not take them all.")
    if findings.list_gap:
        return _not_won(f"{GAP_REASONS[findings.list_gap]} {ZOOM_OUT}")
    if not findings.listed and not findings.closed:
        return _not_won("The game's counter could not be read.")
    evidence = weakest or "list"
    return Conclusion(True, evidence, WIN_REASONS[evidence])


def _not_won(reason: str) -> Conclusion:
    return Conclusion(False, None, reason)


def _nothing_taken_reason(findings: Findings) -> str:
    if findings.drags_select_text:
        return "A drag only selected text, so this is a document and no game. `wordbot solve --screen` solves it."
    return "Check that the game answers to your own mouse; --gesture and --delay set how it is played."


def _count_text(count: Number) -> str:
    return f"{count.value} left" if count.meaning == "remaining" else f"{count.value} of {count.total}"
