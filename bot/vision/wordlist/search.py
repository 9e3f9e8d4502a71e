"""Read as little of the page as will find the whole list: the likeliest blocks first, then what is still open."""

from collections.abc import Sequence
from functools import partial

from bot.solver.likelihood import Matcher
from bot.vision.wordlist.blocks import FIRST_SHARE, LINES_APART, UNEVEN, blocks_of
from bot.vision.wordlist.consensus import agreed
from bot.vision.wordlist.entries import SHORT, STRONG, Entry, entries_of
from bot.vision.wordlist.ink import Run, distance, lift
from bot.vision.wordlist.layout import Layout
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
FEW = 4  # entries: a list this short may be only part of the list, or none


class Search:
    def __init__(self, page: Page, matcher: Matcher, lang: str) -> None:
        self._page, self._matcher, self._lang = page, matcher, lang
        self._blocks = blocks_of(page, find_runs(page, matcher.grid))
        self._unread = [run for _, block in self._blocks for run in block if run.box.width < LONGEST * run.box.height]
        self._final: set[Entry] = set()  # read in every way
        self._looked_again = self._looked_for_bold = False
        self.entries: list[Entry] = []  # all that has been read, in the list or not

    def find(self) -> Choice:
        best = self._blocks[0][0] if self._blocks else 0
        first = {run for promise, block in self._blocks if promise >= FIRST_SHARE * best for run in block}
        wanted = [run for run in self._unread if run in first or _akin(run, self._blocks[0][1])]
        again: list[Entry] = []
        choice = Choice()
        for _ in range(MOST_ROUNDS):
            self._read(wanted[:MOST_RUNS], again[:MOST_REREAD])
            choice = choose(self.entries)
            known = [entry.run for entry in choice.members]
            wanted = [run for run in self._unread if len(known) < FEW or _akin(run, known)]
            again = [] if wanted and not known else self._unsettled(choice)
            if known and not self._looked_again:
                self._looked_again = True
                wanted += overlooked(Layout(choice.members), self._page, self.entries, wanted)
            if not self._looked_for_bold and (not wanted if len(known) < FEW else _is_patterned(known)):
                self._looked_for_bold = True
                wanted += [run for run in self._bold_runs(wanted) if len(known) < FEW or _akin(run, known)]
            if not wanted and not again:
                break
        return choice

    def _bold_runs(self, due: Sequence[Run]) -> list[Run]:
        """The runs that show only once a pattern behind them is ignored."""
        seen = [run.box for run in due] + [entry.box for entry in self.entries]
        boxes = find_runs(self._page, self._matcher.grid, boldest=True)
        new = [box for box in boxes if box.width > box.height and not _is_covered(box, seen)]
        return [run for _, block in blocks_of(self._page, new) for run in block]

    def _unsettled(self, choice: Choice) -> list[Entry]:
        """The entries in and around the list that were not found just as they were read."""
        known = [entry.run for entry in choice.members or self.entries if choice.members or entry.evidence > STRONG]
        unsettled = [
            entry
            for entry in self.entries
            if entry not in self._final
            and not _is_settled(entry)
            and (entry in choice.members or ((entry.fit or not entry.is_sure) and _akin(entry.run, known)))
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


def _akin(run: Run, known: Sequence[Run]) -> bool:
    """Whether the run could be more of the same list: of its size, and either beside it or in its colours."""
    for other in known:
        lower, higher = sorted((run.box.height, other.box.height))
        across, down = run.box.gaps(other.box)
        if higher > UNEVEN * lower:
            continue
        if (across < 0 and down < LINES_APART / 2 * higher) or (down < 0 and across < 4 * higher):
            return True
        same_colours = max(distance(run.colour, other.colour), distance(run.paper, other.paper)) < SAME_COLOUR
        if same_colours and higher <= 1.35 * lower:
            return True
    return False
