"""Which pieces of text are the list: those that are in the grid, and those that stand and look like them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from bot.puzzle.letters import letters_of
from bot.vision.wordlist.entries import STRONG, X_HEIGHT, Entry
from bot.vision.wordlist.groups import groups_of
from bot.vision.wordlist.ink import distance
from bot.vision.wordlist.layout import Layout, are_near, in_a_row

LEAST_EVIDENCE = 7.0  # nats, for a list: more than two short words or a board's found words give by chance
LONE_EVIDENCE = 9.0  # for a list of one word
UNMATCHED_COST = 1.5  # nats against a group for each of its entries that is not in the grid
SAME_COLOUR = 28  # grey levels
# How odd an entry may be, and still belong to the list:
ODD_FOUND, ODD_BY_CHANCE, ODD_NEAR_MISS, ODD_ABSENT = 4.0, 2.4, 2.5, 1.0
ODD_STRAY = 5.0  # a word in the grid that is left out, but less odd than this, is mentioned
# What headings and buttons say. An entry that says it too is still found, if it is in the grid.
LABELS = frozenset(
    [
        "WORD",
        "WORDS",
        "LIST",
        "WORDLIST",
        "BANK",
        "FIND",
        "FOUND",
        "SEARCH",
        "HINT",
        "HINTS",
        "SCORE",
        "TIME",
        "LEVEL",
        "REMAINING",
        "PALABRAS",
        "PALAVRAS",
        "MOTS",
        "WORTER",
        "PAROLE",
        "СЛОВА",
    ]
)


@dataclass(frozen=True)
class Choice:
    members: tuple[Entry, ...] = ()
    strays: tuple[Entry, ...] = ()  # in the grid, and nearly like the members

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.members)


def choose(entries: Sequence[Entry]) -> Choice:
    entries = _without_doubles(entries)
    prose = _prose_among(entries)
    matched = [entry for entry in entries if entry.holds and entry not in prose]
    links = [(i, j) for i, one in enumerate(matched) for j, other in enumerate(matched[:i]) if are_near(one, other)]
    groups = [[matched[index] for index in group] for group in groups_of(len(matched), links)]
    groups.sort(key=lambda group: -_weight(group, entries))
    if not groups:
        return Choice()
    style = _Style(groups[0])
    core = [entry for group in groups if _is_part(group, groups[0], style, entries) for entry in group]
    if _weight(core, entries) < (LEAST_EVIDENCE if len(core) > 1 else LONE_EVIDENCE):
        return Choice()

    style = _Style(core)
    members = [entry for entry in core if style.oddness(entry) < 1] or core
    if len(members) > 2:
        layout = Layout(members)
        members = [entry for entry in members if layout.oddness(entry) < _tolerance(entry)] or members
    rest = [entry for entry in entries if entry not in members and entry not in prose and _could_be_entry(entry)]
    odd: dict[Entry, float] = {}
    while rest:
        layout = Layout(members)
        odd = {entry: style.oddness(entry) + layout.oddness(entry) for entry in rest}
        joining = [entry for entry in rest if odd[entry] < _tolerance(entry) and _may_join(entry, layout)]
        if not joining:
            break
        members += joining
        rest = [entry for entry in rest if entry not in joining]
    strays = [entry for entry in rest if entry.holds and entry.evidence > STRONG and odd[entry] < ODD_STRAY]
    return Choice(tuple(members), tuple(strays))


def _without_doubles(entries: Sequence[Entry]) -> list[Entry]:
    """Of two entries that were cut from the same spot, the one with more evidence."""
    kept: list[Entry] = []
    for entry in sorted(entries, key=lambda entry: (-entry.evidence, -len(entry.letters) * entry.is_sure)):
        if not any(max(entry.box.gaps(e.box)) < -0.75 * min(entry.box.height, e.box.height) for e in kept):
            kept.append(entry)
    return kept


def _prose_among(entries: Sequence[Entry]) -> set[Entry]:
    """The pieces of headings and sentences, which wide spaces or commas have cut up."""
    links = [
        (i, j)
        for i, one in enumerate(entries)
        for j, other in enumerate(entries[:i])
        if in_a_row(one.box, other.box)
        and one.box.gaps(other.box)[0] < 1.5 * min(one.size, other.size)
        and distance(one.run.paper, other.run.paper) < SAME_COLOUR
    ]
    prose: set[Entry] = set()
    for line in ([entries[index] for index in group] for group in groups_of(len(entries), links)):
        line.sort(key=lambda entry: entry.box.left)
        opening = next((n for n, entry in enumerate(line[:-1], 1) if entry.reading.text.endswith(":")), 0)
        line = line[opening:]  # after a label, the list may begin on the same line
        absent = [word for entry in line if not entry.holds and entry.is_sure for word in _words(entry)]
        is_label = any(LABELS.intersection(_words(entry)) for entry in line if not entry.holds)
        is_label |= len(line) > 1 and line[-1].reading.text.endswith(":")
        found = sum(entry.holds and entry.evidence > STRONG for entry in line)
        short = sum(entry.holds and len(entry.letters) > 2 for entry in line) - found
        if len(absent) >= 3 * found + short + 3 or (is_label and found <= (len(line) > 2)):
            prose.update(line)
    return prose


def _words(entry: Entry) -> list[str]:
    return [word for word in map(letters_of, entry.reading.text.split()) if word]


def _weight(group: Sequence[Entry], entries: Sequence[Entry]) -> float:
    """The evidence that a group is a list, less for the text among it that is not in the grid."""
    among = [entry for entry in entries if not entry.fit and entry.letters and any(are_near(entry, e) for e in group)]
    different = {entry.letters: entry.evidence for entry in group}
    return sum(different.values()) - UNMATCHED_COST * sum(len(entry.reading.text.split()) ** 0.5 for entry in among)


def _is_part(group: list[Entry], main: list[Entry], style: "_Style", entries: Sequence[Entry]) -> bool:
    """Whether a group is the list, or more of it: another column, or its other side."""
    if group is main:
        return True
    known = {entry.letters for entry in main}
    new = [entry for entry in group if entry.letters not in known]
    is_alike = median(map(style.oddness, group)) < 2
    return len(new) > max(1, len(group) / 2) and _weight(new, entries) > (0 if is_alike else 3 * LEAST_EVIDENCE)


def _tolerance(entry: Entry) -> float:
    if entry.holds:
        return ODD_BY_CHANCE + (ODD_FOUND - ODD_BY_CHANCE) * min(entry.evidence / LEAST_EVIDENCE, 1)
    return ODD_NEAR_MISS if entry.struck or entry.evidence > 1 else ODD_ABSENT


def _could_be_entry(entry: Entry) -> bool:
    return bool(entry.fit) or (entry.box.width > 1.1 * entry.size and len(entry.reading.text.split()) <= 4)


def _may_join(entry: Entry, layout: Layout) -> bool:
    """Text that is not in the grid must not be a heading, a count, or a row of buttons."""
    if entry.holds and (len(entry.letters) > 2 or entry.is_sure or layout.surrounds(entry)):
        return True
    text = entry.reading.text
    is_label = text.endswith(":") or bool(LABELS.intersection(_words(entry)))
    is_count = entry.is_sure and sum(map(str.isdigit, text)) >= max(1, len(entry.letters) / 4)
    if is_label or (is_count and not entry.fit):
        return False
    if not (entry.evidence > 1 or entry.struck or layout.continues(entry)):
        return False
    return len(letters_of(text)) > 2 or text.endswith(",") or layout.surrounds(entry)


class _Style:
    """How the list's entries look."""

    def __init__(self, core: Sequence[Entry]) -> None:
        self._core = core
        live = [entry for entry in core if not entry.struck] or core
        self._size = median(entry.size for entry in live)
        self._spread = median(entry.spread for entry in live)
        self._stroke = median(entry.run.stroke for entry in live)
        self._cases = Counter(entry.case for entry in live)

    def oddness(self, entry: Entry) -> float:
        """0 for an entry like the rest; about 1.5 for each plain difference."""
        slack = 0.08 + 1 / self._size + 0.15 * (entry.struck or not (entry.holds or entry.is_sure))
        any_case = set(entry.letters) <= set("COSUVWXZ")
        sizes = [entry.size, *[entry.box.height / X_HEIGHT] * any_case]
        odd = min(max(0.0, min(abs(math.log(size / self._size)) for size in sizes) - slack) * 12, 6)
        if entry.holds and len(entry.letters) > 3:
            odd = min(odd, 1.5 + max(0.0, abs(math.log(entry.spread / self._spread)) - 0.12) * 20)
        if entry.struck:
            return odd
        others = [other for other in self._core if other is not entry]
        odd += 1.2 * (abs(math.log(entry.run.stroke / self._stroke)) > 0.22)
        if others:
            odd += 1.2 * all(distance(entry.run.colour, other.run.colour) > SAME_COLOUR for other in others)
            odd += 0.8 * all(distance(entry.run.paper, other.run.paper) > SAME_COLOUR for other in others)
        if len(others) > 2 and len(entry.letters) > 2:
            odd += 1.5 * (self._cases[entry.case] <= (entry in self._core))
        return odd
