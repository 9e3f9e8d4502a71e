"""Which pieces of text are the list: those that are in the grid, and those that stand and look like them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.puzzle.letters import letters_of
from bot.vision.ranks import median
from bot.vision.wordlist.entries import SHORT, STRONG, Entry
from bot.vision.wordlist.groups import groups_of
from bot.vision.wordlist.layout import IN_STEP, OUT_OF_STEP, Layout, are_near
from bot.vision.wordlist.prose import buttons_among, is_label, prose_among
from bot.vision.wordlist.style import Style

LEAST_EVIDENCE = 7.0  # nats, for a list: more than two short words or a board's found words give by chance
LONE_EVIDENCE = 9.0  # for a list of one word
UNMATCHED_COST = 1.5  # nats against a group for each of its entries that is not in the grid
# How odd an entry may be, and still belong to the list:
ODD_FOUND, ODD_BY_CHANCE, ODD_NEAR_MISS, ODD_ABSENT = 4.0, 2.4, 2.5, 1.0
ODD_PLAIN = 1.3  # for one that is plainly legible: it may stand out of line, if it looks just like the rest
ODD_SCRAP = 1.6  # for a short word that was barely legible, or a struck one that was not
ODD_STRAY = 5.5  # a word in the grid that is left out, but less odd than this, is mentioned


@dataclass(frozen=True)
class Choice:
    members: tuple[Entry, ...] = ()
    strays: tuple[Entry, ...] = ()  # in the grid, and nearly like the members

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.members)

    def has_room_for(self, entry: Entry) -> bool:
        """Whether text that is no member stands just where one would, and is as large as a word."""
        if not self.members or (entry.backed and len(entry.letters) > SHORT) or is_label(entry):
            return False
        size = self.layout.size
        is_sized = 0.45 * size < entry.box.height < 1.6 * size and entry.box.width > size
        is_free = all(max(entry.box.gaps(member.box)) > -entry.box.height / 3 for member in self.members)
        return is_sized and is_free and self.layout.oddness(entry) <= IN_STEP


def choose(entries: Sequence[Entry]) -> Choice:
    entries = _without_doubles(entries)
    prose = prose_among(entries)
    matched = [entry for entry in entries if entry.holds and len(entry.letters) > SHORT and entry not in prose]
    links = [(i, j) for i, one in enumerate(matched) for j, other in enumerate(matched[:i]) if are_near(one, other)]
    groups = [[matched[index] for index in group] for group in groups_of(len(matched), links)]
    groups.sort(key=lambda group: -_weight(group, entries))
    if not groups:
        return Choice()
    style = Style(groups[0])
    core = [entry for group in groups if _is_part(group, groups[0], style, entries) for entry in group]
    if _weight(core, entries) < (LEAST_EVIDENCE if len(core) > 1 else LONE_EVIDENCE):
        return Choice()

    prose |= buttons_among(entries, core)
    core = [entry for entry in core if entry not in prose] or core
    style = Style(core)
    members = [entry for entry in core if style.oddness(entry) < 1] or core
    if len(members) > 2:
        layout = Layout(members)
        members = [entry for entry in members if layout.oddness(entry) < _tolerance(entry)] or members
    rest = [entry for entry in entries if entry not in members and entry not in prose and _could_be_entry(entry)]
    odd: dict[Entry, float] = {}
    while rest:
        layout = Layout(members)
        odd = {entry: _oddness(style.oddness(entry), layout.oddness(entry)) for entry in rest}
        joining = [entry for entry in rest if odd[entry] < _tolerance(entry) and _may_join(entry, layout)]
        joining = joining or [e for e in rest if e.holds and e.evidence > LEAST_EVIDENCE and layout.fills_a_line(e)]
        if not joining:
            break
        members += joining
        rest = [entry for entry in rest if entry not in joining]
    near = [entry for entry in rest if entry.holds and len(entry.letters) > SHORT and odd[entry] < ODD_STRAY]
    strays = [entry for entry in near if entry.evidence > STRONG or layout.oddness(entry) <= IN_STEP]
    return Choice(tuple(members), tuple(strays))


def _without_doubles(entries: Sequence[Entry]) -> list[Entry]:
    """Of two entries that were cut from the same spot, the one with more evidence."""

    def rank(entry: Entry) -> tuple[float, ...]:
        """Any two or three letters are in the grid, so a sure reading comes before so little evidence."""
        return -entry.evidence * (entry.evidence > 1), -len(entry.letters) * entry.is_sure, -entry.evidence, entry.size

    kept: list[Entry] = []
    for entry in sorted(entries, key=rank):
        if not any(max(entry.box.gaps(e.box)) < -0.75 * min(entry.box.height, e.box.height) for e in kept):
            kept.append(entry)
    return kept


def _weight(group: Sequence[Entry], entries: Sequence[Entry]) -> float:
    """The evidence that a group is a list, less for the text among it that is not in the grid."""
    among = [entry for entry in entries if not entry.fit and entry.letters and any(are_near(entry, e) for e in group)]
    different = {entry.letters: entry.evidence for entry in group}
    return sum(different.values()) - UNMATCHED_COST * sum(len(entry.reading.text.split()) ** 0.5 for entry in among)


def _is_part(group: list[Entry], main: list[Entry], style: Style, entries: Sequence[Entry]) -> bool:
    """Whether a group is the list, or more of it: another column, or its other side."""
    if group is main:
        return True
    known = {entry.letters for entry in main}
    new = [entry for entry in group if entry.letters not in known]
    is_alike = median(map(style.oddness, group)) < 2
    return len(new) > max(1, len(group) / 2) and _weight(new, entries) > (0 if is_alike else 3 * LEAST_EVIDENCE)


def _oddness(of_look: float, of_place: float) -> float:
    """An entry that is done looks different but keeps its place; a button does neither, so both together count more."""
    return of_look + of_place + min(of_look, 1.5) * (of_place >= OUT_OF_STEP)


def _tolerance(entry: Entry) -> float:
    if entry.holds and not entry.is_sure and entry.evidence < STRONG:  # any scrap, read often enough, gives one
        return ODD_SCRAP if len(entry.letters) > SHORT else ODD_ABSENT
    if entry.holds:
        return ODD_BY_CHANCE + (ODD_FOUND - ODD_BY_CHANCE) * min(entry.evidence / LEAST_EVIDENCE, 1)
    if entry.evidence > 1 or (entry.struck and entry.fit):
        return ODD_NEAR_MISS
    if entry.struck:
        return ODD_SCRAP
    return ODD_PLAIN if entry.is_sure and len(entry.letters) > SHORT + 1 else ODD_ABSENT


def _could_be_entry(entry: Entry) -> bool:
    return bool(entry.fit) or (entry.box.width > 1.1 * entry.size and len(entry.reading.text.split()) <= 4)


def _may_join(entry: Entry, layout: Layout) -> bool:
    """Text that is not in the grid must not be a heading, a count, or a row of buttons."""
    if entry.holds and entry.letters and (len(entry.letters) > SHORT or entry.is_sure or layout.surrounds(entry)):
        return True
    if is_label(entry) or not (entry.evidence > 1 or entry.struck or layout.continues(entry)):
        return False
    return len(letters_of(entry.reading.text)) > SHORT or entry.box.width > 1.3 * entry.size or layout.surrounds(entry)
