"""Read as little of the page as will find the whole list: the likeliest blocks first, then what is still open."""

from collections.abc import Sequence
from dataclasses import replace

from bot.solver.likelihood import Matcher
from bot.vision.wordlist.consensus import Consensus
from bot.vision.wordlist.entries import SHORT, STRONG, Entry
from bot.vision.wordlist.first_look import MOST_AT_ONCE, FirstLook
from bot.vision.wordlist.ink import Run, lift
from bot.vision.wordlist.members import Choice, choose
from bot.vision.wordlist.overlooked import overlooked
from bot.vision.wordlist.sheet import OTHER_WAYS, PLAIN, Sheets
from bot.vision.wordlist.speller import Spelt, spell
from bot.vision.wordlist.tesseract import Token
from bot.vision.wordlist.unread import akin

MOST_REREAD = 24
MOST_ROUNDS = 6
PLAIN_GROUND = 0.85  # the clarity of text with no pattern behind it
FEW = 4  # entries: a list this short may be only part of the list, or none


class Search:
    """Tesseract reads the likeliest blocks, and the speller checks what it is unsure of. A further call would cost a
    new start, so the speller alone looks at the text around, and Tesseract is asked again only for what stays open.
    """

    def __init__(self, first: FirstLook, matcher: Matcher, lang: str) -> None:
        self._page, self._first, self._lang = first.page, first, lang
        self._is_latin = all(matcher.grid[cell].isascii() for cell in matcher.grid.cells())
        self._consensus = Consensus(first.page, matcher)
        self._unread = first.unread
        self._final: set[Entry] = set()  # read in every way
        self.entries: list[Entry] = []  # all that has been read, in the list or not

    def find(self) -> Choice:
        self._take(self._first.runs, self._first.tokens())
        looked_again = looked_for_bold = False
        for _ in range(MOST_ROUNDS):
            choice = choose(self.entries)
            known = [entry.run for entry in choice.members]
            like = known if len(known) >= FEW else None
            wanted = self._unread.like(like)
            if known and not wanted and not looked_again:
                looked_again = True
                wanted = overlooked(choice.layout, self._page, self.entries)
            if not looked_for_bold and (_is_patterned(like) if like else not wanted):
                looked_for_bold = True
                bold = self._unread.boldest([text.box for text in (*wanted, *(e.run for e in self.entries))])
                wanted += akin(bold, like) if like else bold
            if wanted:
                self._read(wanted[:MOST_AT_ONCE])
            elif again := self._unsettled(choice):
                self._read_again(again[:MOST_REREAD], choice)
            else:
                return choice
        return choose(self.entries)

    def _unsettled(self, choice: Choice) -> list[Entry]:
        """The list's entries that were not found just as they were read, and unsure text that may be more of them."""
        known = [entry.run for entry in choice.members or self.entries if choice.members or entry.evidence > STRONG]
        around = set(akin([entry.run for entry in self.entries], known))
        is_thin = len(choice.members) < FEW or not self._is_latin

        def may_belong(entry: Entry) -> bool:
            if is_thin and (entry.fit or not entry.is_sure) and not _is_settled(entry, self._is_latin):
                return True
            return not entry.is_sure and (entry.evidence > STRONG or choice.has_room_for(entry))

        members = [entry for entry in choice.members if not _is_settled(entry, self._is_latin)]
        others = [e for e in self.entries if e.run in around and e not in choice.members and may_belong(e)]
        return [entry for entry in members + others if entry not in self._final]

    def _read(self, runs: Sequence[Run]) -> None:
        needs_tesseract = not self.entries or not self._is_latin or self._lang != "eng"
        self._take(runs, Sheets([(run, PLAIN) for run in runs if needs_tesseract], self._lang).tokens())

    def _take(self, runs: Sequence[Run], read: Sequence[list[Token]]) -> None:
        """`read` has Tesseract's tokens for each run, or is empty. The speller gets whatever they leave open."""
        self._unread.remove(runs)
        attempts = {run: [tokens] for run, tokens in zip(runs, read, strict=False)}
        found = {run: self._consensus.beyond_doubt(run, tokens) for run, [tokens] in attempts.items()}
        rest = [run for run in runs if not found.get(run)]
        for run, spelt in zip(rest, self._spell(rest), strict=True):
            found[run] = self._consensus.entries(run, attempts.get(run, []), spelt)
        self.entries += [entry for run in runs for entry in found[run]]

    def _read_again(self, entries: Sequence[Entry], choice: Choice) -> None:
        """In every way, and from the other side of the background too, as outlined or shadowed letters need."""
        sides = {entry: [entry.run, *self._other_side(entry.run)] for entry in entries}
        ways = {run: (PLAIN, *OTHER_WAYS * (run is e.run)) for e, runs in sides.items() for run in runs}
        sheets = Sheets([(run, way) for run, its_ways in ways.items() for way in its_ways], self._lang)
        spelt = dict(zip(ways, self._spell(list(ways)), strict=True))
        read = iter(sheets.tokens())
        attempts = {run: [next(read) for _ in its_ways] for run, its_ways in ways.items()}
        self.entries = [entry for entry in self.entries if entry not in sides]
        for entry, runs in sides.items():
            consensus = replace(self._consensus, listed=entry in choice.members)
            better = max((consensus.entries(run, attempts[run], spelt[run]) for run in runs), key=_evidence)
            self.entries += better
            self._final.update(better)

    def _spell(self, runs: Sequence[Run]) -> Sequence[Spelt | None]:
        return spell(runs) if self._is_latin else [None] * len(runs)

    def _other_side(self, run: Run) -> list[Run]:
        other = lift(self._page.pixels, run.box, reverse=True)
        return [other] if other and other.contrast > run.contrast / 2 else []


def _evidence(entries: Sequence[Entry]) -> float:
    return sum(entry.evidence + entry.is_sure for entry in entries if entry.holds)


def _is_patterned(runs: Sequence[Run]) -> bool:
    return sum(run.clarity < PLAIN_GROUND for run in runs) * 3 > len(runs)


def _is_settled(entry: Entry, has_speller: bool) -> bool:
    if not entry.fit:
        is_scrap = len(entry.reading.text) <= SHORT and entry.box.width < 1.5 * entry.box.height
        return is_scrap or (has_speller and entry.struck)
    if has_speller:
        is_telling = len(entry.letters) > SHORT or entry.is_plain  # any two letters are in the grid
        return entry.struck or (entry.holds and is_telling and not entry.is_guess)
    return (entry.struck and entry.evidence > STRONG) or (entry.fit.exact and entry.is_sure and not entry.lacks_letters)
