"""Read as little of the page as will find the whole list: the likeliest blocks first, then what is still open."""

from collections.abc import Sequence
from functools import partial

from bot.solver.likelihood import Matcher
from bot.vision.wordlist.consensus import agreed
from bot.vision.wordlist.cutting import entries_of
from bot.vision.wordlist.entries import SHORT, STRONG, Entry
from bot.vision.wordlist.ink import Run, lift
from bot.vision.wordlist.members import Choice, choose
from bot.vision.wordlist.page import Page
from bot.vision.wordlist.second_look import overlooked
from bot.vision.wordlist.sheet import OTHER_WAYS, PLAIN, Way, read_runs
from bot.vision.wordlist.speller import spell
from bot.vision.wordlist.unread import Unread, akin
from ocr_model.model import Model

MOST_RUNS = 160  # read in one go
MOST_REREAD = 24
MOST_ROUNDS = 6
PLAIN_GROUND = 0.85  # the clarity of text with no pattern behind it
FEW = 4  # entries: a list this short may be only part of the list, or none


class Search:
    def __init__(self, page: Page, matcher: Matcher, lang: str, model: Model | None) -> None:
        self._page, self._matcher, self._lang, self._model = page, matcher, lang, model
        self._unread = Unread(page, matcher.grid)
        self._final: set[Entry] = set()  # read in every way
        self.entries: list[Entry] = []  # all that has been read, in the list or not

    def find(self) -> Choice:
        wanted, choice = self._unread.likeliest(), Choice()
        again: list[Entry] = []
        looked_again = looked_for_bold = False
        for _ in range(MOST_ROUNDS):
            self._read(wanted[:MOST_RUNS], again[:MOST_REREAD])
            choice = choose(self.entries)
            known = [entry.run for entry in choice.members]
            like = known if len(known) >= FEW else None
            wanted = self._unread.like(like)
            again = [] if wanted and not known else self._unsettled(choice)
            if known and not looked_again:
                looked_again = True
                wanted += overlooked(choice.layout, self._page, self.entries, wanted)
            if not looked_for_bold and (_is_patterned(like) if like else not wanted):
                looked_for_bold = True
                bold = self._unread.boldest([text.box for text in (*wanted, *(e.run for e in self.entries))])
                wanted += akin(bold, like) if like else bold
            if not wanted and not again:
                break
        return choice

    def _unsettled(self, choice: Choice) -> list[Entry]:
        """The entries in and around the list that were not found just as they were read."""
        known = [entry.run for entry in choice.members or self.entries if choice.members or entry.evidence > STRONG]
        around = set(akin([entry.run for entry in self.entries], known))
        unsettled = [
            entry
            for entry in self.entries
            if entry not in self._final
            and not _is_settled(entry)
            and (entry in choice.members or ((entry.fit or not entry.is_sure) and entry.run in around))
        ]
        return sorted(unsettled, key=lambda entry: entry not in choice.members)

    def _read(self, new: Sequence[Run], again: Sequence[Entry]) -> None:
        ways = {entry: self._other_ways(entry.run) for entry in again}
        jobs = [(run, PLAIN) for run in new] + [job for jobs in ways.values() for job in jobs]
        read = iter(read_runs(jobs, self._lang))
        self.entries = [entry for entry in self.entries if entry not in ways]
        self._unread.remove(new)
        for run in new:
            self.entries += entries_of(run, next(read), matcher=self._matcher, page=self._page)
        for entry, jobs in ways.items():
            attempts = [list(entry.tokens), *(next(read) for _ in jobs)]
            spelt = spell(entry.run, self._model) if self._model and not entry.struck else []
            better = agreed(attempts, spelt, partial(entries_of, entry.run, matcher=self._matcher, page=self._page))
            self.entries += better
            self._final.update(better)

    def _other_ways(self, run: Run) -> list[tuple[Run, Way]]:
        jobs = [(run, way) for way in OTHER_WAYS]
        if (other := lift(self._page.pixels, run.box, reverse=True)) and other.contrast > run.contrast / 2:
            jobs.append((other, PLAIN))
        return jobs


def _is_patterned(runs: Sequence[Run]) -> bool:
    return sum(run.clarity < PLAIN_GROUND for run in runs) * 3 > len(runs)


def _is_settled(entry: Entry) -> bool:
    if not entry.fit:
        return len(entry.reading.text) <= SHORT and entry.box.width < 1.5 * entry.box.height
    return (entry.struck and entry.evidence > STRONG) or (entry.fit.exact and entry.is_sure and not entry.lacks_letters)
