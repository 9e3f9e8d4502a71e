"""What only the list as a whole can tell: an entry that wraps onto the next line, and letters that look alike."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.puzzle.letters import letters_of
from bot.solver.likelihood import Matcher, Reading
from bot.vision.ranks import median
from bot.vision.wordlist.cutting import RINGS
from bot.vision.wordlist.entries import SHORT, STRONG, Entry
from bot.vision.wordlist.ink import SAME_COLOUR, distance
from bot.vision.wordlist.layout import Layout, are_near, in_a_row, middle

CASES = {"upper": str.upper, "title": str.title, "lower": str.lower}
TIGHTER_WORDS = 0.85  # of the gap between entries: the words of one entry stand closer
FAR_TIGHTER_WORDS = 0.45  # and where this close, they are one entry even if the grid lacks it
TIGHTER = 0.88  # of the step between entries: the lines of one entry stand closer


def mended(layout: Layout, entries: Sequence[Entry], matcher: Matcher) -> list[Entry]:
    """The members, in the order in which they are read."""
    ordered = layout.in_order()
    wholes: dict[Entry, Entry] = {}  # for each piece, the entry that it has become part of
    for end, start in _breaks(layout, entries):
        first, second = wholes.get(end, end), wholes.get(start, start)
        halves = [half for half in (first, second) if half in ordered]
        if not halves or first is second:
            continue
        reading = Reading.joined([first.reading, second.reading])
        if first.reading.text.endswith("-"):
            reading = Reading(first.reading.text + second.reading.text, first.reading.doubts + second.reading.doubts)
        both_listed = all(piece.holds and piece.fit and piece.fit.rarity > STRONG for piece in (end, start))
        is_absent = len(halves) == 2 and not both_listed and _share_a_line(end, start, layout)
        is_misread = any(piece.fit and piece.holds and not piece.fit.exact for piece in (first, second))
        fit = matcher.fit(reading) if is_absent or (is_misread and len(halves) == 2) else matcher.exact_fit(reading)
        if is_absent or (fit and fit.holds and _could_continue(end, start, layout)):
            whole = replace(first, run=replace(first.run, box=first.box.union(second.box)), reading=reading, fit=fit)
            ordered = [whole if entry is halves[0] else entry for entry in ordered if entry not in halves[1:]]
            wholes = {piece: whole if its in (first, second) else its for piece, its in wholes.items()}
            wholes |= {end: whole, start: whole}
    cases = Counter(entry.case for entry in ordered)
    usual_doubt = median([entry.doubt for entry in ordered if not entry.struck] or [0])
    ordered = [_recased(entry, max(cases, key=cases.__getitem__), matcher) for entry in ordered]
    return [entry if entry.holds else _doubted(entry, usual_doubt / 2, matcher) for entry in ordered]


def _doubted(entry: Entry, least: float, matcher: Matcher) -> Entry:
    """In a font that Tesseract reads badly, its confidence in any one word means little."""
    reading = entry.reading.doubted(least)
    return replace(entry, reading=reading, fit=matcher.fit(reading))


def _breaks(layout: Layout, entries: Sequence[Entry]) -> list[tuple[Entry, Entry]]:
    """Each piece of text with the one that may continue it: after a wide space, or on the next line."""
    near = [entry for entry in entries if entry.letters and any(are_near(entry, other) for other in layout.members)]
    reach = max(1.8 * layout.size, layout.step or 0)
    breaks = []
    for first in (entry for entry in near if entry.reading.text not in RINGS):
        if first.reading.text.endswith((",", ";", ":") if _has_commas(layout) else ":"):  # or it is a misread stop
            continue
        ahead = [e for e in near if in_a_row(first.box, e.box) and -2 <= e.box.left - first.box.right < 2 * layout.size]
        breaks += [(first, second) for second in ahead]
        below = [e for e in near if e.box.top > middle(first.box) and first.box.gaps(e.box)[1] < reach]
        if layout.has_columns and not _has_commas(layout):
            below = [entry for entry in below if first.box.gaps(entry.box)[0] < 0]
        elif any(in_a_row(first.box, other.box) and other.box.left > first.box.left for other in layout.members):
            continue
        if below:
            breaks.append((first, min(below, key=lambda entry: entry.box.left)))
    return breaks


def _could_continue(first: Entry, second: Entry, layout: Layout) -> bool:
    """Two words can lie end to end in the grid by chance, so the list must speak for it too."""
    texts = [entry.reading.text for entry in layout.members]
    if first.reading.text.endswith("-") or _has_commas(layout):
        return True
    if in_a_row(first.box, second.box):
        is_close = second.box.left - first.box.right < TIGHTER_WORDS * layout.usual_gap
        return layout.has_columns or is_close or min(len(first.letters), len(second.letters)) <= SHORT
    if not layout.has_columns:
        return False
    is_tight = middle(second.box) - middle(first.box) < TIGHTER * (layout.step or 0)
    too_wide = first.box.width + second.box.width + layout.size > max(entry.box.width for entry in layout.members)
    has_initial = any(len(piece.letters) < 2 and piece.is_sure for piece in (first, second))
    same_ink = distance(first.run.colour, second.run.colour) < 2 * SAME_COLOUR
    return same_ink and (is_tight or has_initial or (too_wide and any(" " in text for text in texts)))


def _share_a_line(first: Entry, second: Entry, layout: Layout) -> bool:
    """What only a space parts is one entry, in the grid or not: in a column, or where other gaps are far wider."""
    gap = first.box.gaps(second.box)[0]
    if not in_a_row(first.box, second.box) or gap >= 0.9 * layout.size:
        return False
    return (layout.has_columns and not (first.holds and second.holds)) or gap < FAR_TIGHTER_WORDS * layout.usual_gap


def _has_commas(layout: Layout) -> bool:
    return sum(entry.reading.text.endswith((",", ";")) for entry in layout.members) * 3 > len(layout.members)


def _recased(entry: Entry, case: str, matcher: Matcher) -> Entry:
    """In the list's case, with each upright stroke as the letter that this calls for, if the grid has that word."""

    def stroke(index: int) -> str:
        begins_word = index == 0 or not text[index - 1].isalpha()
        return "I" if case == "upper" or (case == "title" and begins_word) else "l"

    text = entry.reading.text
    is_garbled = not entry.is_sure and not text.istitle() and len(CASES[case](text)) == len(text)
    for wanted in ("".join(stroke(i) if c in "Il" else c for i, c in enumerate(text)), text):
        reading = replace(entry.reading, text=CASES[case](wanted) if is_garbled else wanted)
        if entry.fit and letters_of(reading.text) == letters_of(text):  # it keeps its place, and its evidence
            return replace(entry, reading=reading, fit=replace(entry.fit, reading=reading))
        had_a_place = bool(entry.fit and entry.fit.exact)
        if not (had_a_place and entry.is_plain) and (fit := matcher.exact_fit(reading)):
            return replace(entry, reading=reading, fit=fit, contested=entry.contested or had_a_place)
    return entry
