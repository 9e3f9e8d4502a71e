"""Read as little of the page as will find the whole list: the likeliest blocks first, then what is still open."""

from collections.abc import Sequence
from functools import partial, reduce
from itertools import compress

import numpy as np

from bot.solver.likelihood import Matcher
from bot.vision.wordlist.blocks import FIRST_SHARE, LINES_APART, UNEVEN, Pairs, blocks_of
from bot.vision.wordlist.consensus import agreed
from bot.vision.wordlist.entries import SHORT, STRONG, Entry, entries_of
from bot.vision.wordlist.ink import Run, lift
from bot.vision.wordlist.members import SAME_COLOUR, Choice, choose
from bot.vision.wordlist.page import Page, Rect
from bot.vision.wordlist.second_look import overlooked
from bot.vision.wordlist.sheet import OTHER_WAYS, PLAIN, Way, read_runs
from bot.vision.wordlist.textlines import find_runs

MOST_RUNS = 160  # read in one go
MOST_REREAD = 24
MOST_ROUNDS = 6
LONGEST = 110  # in run heights: a line of running text as wide as a screen
PLAIN_GROUND = 0.85  # the clarity of text with no pattern behind it
NEAR = 0.3  # in grid sizes: text farther away is passed over at first
FEW = 4  # entries: a list this short may be only part of the list, or none


class Search:
    def __init__(self, page: Page, matcher: Matcher, lang: str) -> None:
        self._page, self._matcher, self._lang = page, matcher, lang
        boxes = [box for box in find_runs(page, matcher.grid) if box.width < LONGEST * box.height]
        grid = page.grid_box
        self._far = [
            box for box in boxes if max(box.gaps(grid)) > NEAR * max(grid.width, grid.height)
        ]  # not lifted yet
        self._blocks = blocks_of(page, [box for box in boxes if box not in self._far])
        self._unread = [run for _, block in self._blocks for run in block]
        self._final: set[Entry] = set()  # read in every way
        self._looked_again = self._looked_for_bold = False
        self.entries: list[Entry] = []  # all that has been read, in the list or not

    def find(self) -> Choice:
        best, best_block = self._blocks[0] if self._blocks else (0, [])
        first = {run for promise, block in self._blocks if promise >= FIRST_SHARE * best for run in block}
        self._reach(best_block)
        first.update(_akin(self._unread, best_block))
        wanted = [run for run in self._unread if run in first]
        again: list[Entry] = []
        choice = Choice()
        for _ in range(MOST_ROUNDS):
            self._read(wanted[:MOST_RUNS], again[:MOST_REREAD])
            choice = choose(self.entries)
            known = [entry.run for entry in choice.members]
            self._reach(known if len(known) >= FEW else None)
            wanted = _open(self._unread, known)
            again = [] if wanted and not known else self._unsettled(choice)
            if known and not self._looked_again:
                self._looked_again = True
                wanted += overlooked(choice.layout, self._page, self.entries, wanted)
            if not self._looked_for_bold and (not wanted if len(known) < FEW else _is_patterned(known)):
                self._looked_for_bold = True
                wanted += _open(self._bold_runs(wanted), known)
            if not wanted and not again:
                break
        return choice

    def _reach(self, known: Sequence[Run] | None) -> None:
        """Take in the far boxes that stand on the known runs' background or close to them; with None, all."""
        papers = np.array([run.paper for run in known or ()]).reshape(-1, 3)
        corners = self._page.pixels[[max(box.top - 2, 0) for box in self._far], [box.left for box in self._far]]
        on_paper = (np.abs(corners[:, None] - papers).max(axis=2, initial=0) < 2 * SAME_COLOUR).any(axis=1)
        whole = reduce(Rect.union, (run.box for run in known)) if known else None
        reached = [
            box
            for box, is_on_paper in zip(self._far, on_paper, strict=True)
            if known is None or is_on_paper or (whole and max(box.gaps(whole)) < LINES_APART * box.height)
        ]
        self._far = [box for box in self._far if box not in reached]
        self._unread += [run for _, block in blocks_of(self._page, reached) for run in block]

    def _bold_runs(self, due: Sequence[Run]) -> list[Run]:
        """The runs that show only once a pattern behind them is ignored."""
        seen = [run.box for run in due] + [entry.box for entry in self.entries]
        boxes = find_runs(self._page, self._matcher.grid, boldest=True)
        new = [box for box in boxes if box.width > box.height and not _is_covered(box, seen)]
        return [run for _, block in blocks_of(self._page, new) for run in block]

    def _unsettled(self, choice: Choice) -> list[Entry]:
        """The entries in and around the list that were not found just as they were read."""
        known = [entry.run for entry in choice.members or self.entries if choice.members or entry.evidence > STRONG]
        akin = set(_akin([entry.run for entry in self.entries], known))
        unsettled = [
            entry
            for entry in self.entries
            if entry not in self._final
            and not _is_settled(entry)
            and (entry in choice.members or ((entry.fit or not entry.is_sure) and entry.run in akin))
        ]
        return sorted(unsettled, key=lambda entry: entry not in choice.members)

    def _read(self, new: Sequence[Run], again: Sequence[Entry]) -> None:
        ways = {entry: self._other_ways(entry.run) for entry in again}
        jobs = [(run, PLAIN) for run in new] + [job for jobs in ways.values() for job in jobs]
        read = iter(read_runs(jobs, self._lang))
        self.entries = [entry for entry in self.entries if entry not in ways]
        self._unread = [run for run in self._unread if run not in new]
        for run in new:
            self.entries += entries_of(run, next(read), matcher=self._matcher, page=self._page)
        for entry, jobs in ways.items():
            attempts = [list(entry.tokens), *(next(read) for _ in jobs)]
            better = agreed(attempts, partial(entries_of, entry.run, matcher=self._matcher, page=self._page))
            self.entries += better
            self._final.update(better)

    def _other_ways(self, run: Run) -> list[tuple[Run, Way]]:
        jobs = [(run, way) for way in OTHER_WAYS]
        if (other := lift(self._page.pixels, run.box, reverse=True)) and other.contrast > run.contrast / 2:
            jobs.append((other, PLAIN))
        return jobs


def _is_patterned(runs: Sequence[Run]) -> bool:
    return sum(run.clarity < PLAIN_GROUND for run in runs) * 3 > len(runs)


def _is_covered(box: Rect, others: Sequence[Rect]) -> bool:
    """Whether boxes on the same line already hold nearly all of it."""
    gaps = [box.gaps(other) for other in others if -box.gaps(other)[1] > 0.55 * other.height]
    return sum(max(-across, 0) for across, _ in gaps) > box.width - box.height / 2


def _is_settled(entry: Entry) -> bool:
    if not entry.fit:
        return len(entry.reading.text) <= SHORT and entry.box.width < 1.5 * entry.box.height
    return (entry.struck and entry.evidence > STRONG) or (entry.fit.exact and entry.is_sure and not entry.lacks_letters)


def _open(runs: Sequence[Run], known: Sequence[Run]) -> list[Run]:
    return list(runs) if len(known) < FEW else _akin(runs, known)


def _akin(runs: Sequence[Run], known: Sequence[Run]) -> list[Run]:
    """The runs that could be more of the same list: of its size, and either beside it or in its colours."""
    if not (runs and known):
        return []
    pairs = Pairs(runs, known)
    beside = (pairs.across < 0) & (pairs.down < LINES_APART / 2 * pairs.higher)
    beside |= (pairs.down < 0) & (pairs.across < 4 * pairs.higher)
    alike = (np.maximum(pairs.inks, pairs.papers) < SAME_COLOUR) & (pairs.higher <= 1.35 * pairs.lower)
    akin = ((beside & (pairs.higher <= UNEVEN * pairs.lower)) | alike).any(axis=1)
    return list(compress(runs, akin))
