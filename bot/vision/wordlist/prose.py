"""Headings, counts, buttons and sentences: text that is no part of the list, however like it it looks."""

from collections.abc import Sequence

from bot.puzzle.letters import letters_of
from bot.vision.wordlist.entries import SHORT, STRONG, Entry
from bot.vision.wordlist.groups import groups_of
from bot.vision.wordlist.ink import SAME_COLOUR, distance
from bot.vision.wordlist.layout import in_a_row

SPACE = 1.5  # in sizes: the widest gap within a line of text
ABSENT_EACH = 3  # a line is a sentence with this many words that are not in the grid, and as many for each that is
# What headings and buttons say. An entry that says it too is still found, if it is in the grid.
LABELS = {
    *("WORD", "WORDS", "LIST", "WORDLIST", "BANK", "FIND", "FOUND", "SEARCH", "HINT", "HINTS", "SCORE", "TIME"),
    *("LEVEL", "REMAINING", "PALABRAS", "PALAVRAS", "MOTS", "WORTER", "PAROLE", "СЛОВА"),
}


def is_label(entry: Entry) -> bool:
    """Whether it reads like a heading or a count."""
    text = entry.reading.text
    is_count = entry.is_sure and not entry.fit and sum(map(str.isdigit, text)) >= max(1, len(entry.letters) / 4)
    return is_count or text.endswith(":") or not LABELS.isdisjoint(_words(entry))


def prose_among(entries: Sequence[Entry]) -> set[Entry]:
    """The pieces of headings and sentences, which wide spaces or commas have cut up."""
    links = [
        (i, j)
        for i, one in enumerate(entries)
        for j, other in enumerate(entries[:i])
        if in_a_row(one.box, other.box)
        and one.box.gaps(other.box)[0] < SPACE * min(one.size, other.size)
        and distance(one.run.paper, other.run.paper) < SAME_COLOUR
    ]
    prose: set[Entry] = set()
    for group in groups_of(len(entries), links):
        line = sorted((entries[index] for index in group), key=lambda entry: entry.box.left)
        opening = next((n for n, entry in enumerate(line[:-1], 1) if entry.reading.text.endswith(":")), 0)
        if _is_prose(line[opening:]):  # after a label, the list may begin on the same line
            prose.update(line)
    return prose


def buttons_among(entries: Sequence[Entry], listed: Sequence[Entry]) -> set[Entry]:
    """Rows of text on a colour that few of the list's entries have, of which no more than half is in the grid."""

    def same_paper(one: Entry, other: Entry) -> bool:
        return distance(one.run.paper, other.run.paper) < SAME_COLOUR

    apart = [
        entry
        for entry in entries
        if len(entry.letters) > SHORT and 4 * sum(e is not entry and same_paper(entry, e) for e in listed) < len(listed)
    ]
    rows = {entry: [e for e in apart if in_a_row(entry.box, e.box) and same_paper(entry, e)] for entry in apart}
    return {
        entry
        for entry, row in rows.items()
        if len(row) > 1
        and 2 * sum(e.holds for e in row) <= len(row)
        and not any(in_a_row(entry.box, e.box) for e in listed if e not in row)
    }


def _is_prose(line: Sequence[Entry]) -> bool:
    absent = sum(len(_words(entry)) for entry in line if not entry.holds and entry.is_sure)
    found = sum(entry.holds and entry.evidence > STRONG for entry in line)
    short = sum(entry.holds and len(entry.letters) > SHORT for entry in line) - found
    is_heading = any(not LABELS.isdisjoint(_words(entry)) for entry in line if not entry.holds)
    is_heading |= len(line) > 1 and line[-1].reading.text.endswith(":")
    return absent >= ABSENT_EACH * (found + 1) + short or (is_heading and found <= (len(line) > 2))


def _words(entry: Entry) -> list[str]:
    return [word for word in map(letters_of, entry.reading.text.split()) if word and not word.isdigit()]
