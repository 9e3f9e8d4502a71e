"""Read as little of the page as will find the whole list: the likeliest blocks first, then what is still open."""

from collections.abc import Sequence
from dataclasses import replace

from bot.solver.likelihood import Matcher
from bot.vision.wordlist.blocks import FIRST_SHARE, LINES_APART, UNEVEN, blocks_of, without_bullets
from bot.vision.wordlist.entries import Entry, entries_of
from bot.vision.wordlist.ink import Run, distance, lift
from bot.vision.wordlist.members import SAME_COLOUR, Choice, choose
from bot.vision.wordlist.page import Page
from bot.vision.wordlist.sheet import OTHER_WAYS, PLAIN, read_runs
from bot.vision.wordlist.tesseract import Token
from bot.vision.wordlist.textlines import find_runs

MOST_RUNS = 160  # read in one go
MOST_REREAD = 40
MOST_ROUNDS = 5
LONGEST = 110  # in run heights: a line of running text as wide as a screen
UNSURE = 0.2  # a word with a letter this doubtful is read again, even if it is in the grid
DISAGREEMENT_DOUBT = 0.15  # the least doubt of a word that is read differently each time
VOTE = 2.0  # nats for each other reading that has as many letters


class Search:
    def __init__(self, page: Page, matcher: Matcher, lang: str) -> None:
        self._page, self._matcher, self._lang = page, matcher, lang
        self._blocks = blocks_of(page, find_runs(page, matcher.grid))
        self.runs = [run for _, block in self._blocks for run in block if run.box.width < LONGEST * run.box.height]
        self._bare = without_bullets(self.runs, page)
        self._tokens: dict[Run, list[Token]] = {}
        self._entries: dict[Run, list[Entry]] = {}
        self._reread: set[Run] = set()

    @property
    def entries(self) -> list[Entry]:
        """All that has been read, in the list or not."""
        return [entry for entries in self._entries.values() for entry in entries]

    def find(self) -> Choice:
        best = self._blocks[0][0] if self._blocks else 0
        first = [run for promise, block in self._blocks if promise >= FIRST_SHARE * best for run in block]
        wanted = [run for run in self.runs if run in first or _akin(run, self._blocks[0][1])]
        again: list[Run] = []
        choice = Choice()
        for _ in range(MOST_ROUNDS):
            if not wanted and not again:
                break
            self._read(wanted[:MOST_RUNS], again[:MOST_REREAD])
            choice = choose(self.entries)
            known = [entry.source for entry in choice.members]
            unread = [run for run in self.runs if run not in self._entries]
            wanted = unread if len(known) < 4 else [run for run in unread if _akin(run, known)]
            again = [] if wanted and not known else self._unsettled(choice)
        return choice

    def _unsettled(self, choice: Choice) -> list[Run]:
        """The runs in and around the list that were not found just as they were read."""
        known = [entry.source for entry in choice.members] or [e.source for e in self.entries if e.evidence > 3]
        return [
            run
            for run, entries in self._entries.items()
            if run not in self._reread
            and not all(map(_is_settled, entries))
            and (any(entry in choice.members for entry in entries) or (_akin(run, known) and _is_garbled(entries)))
        ]

    def _read(self, new: Sequence[Run], again: Sequence[Run]) -> None:
        jobs = [(run, self._bare.get(run, run), PLAIN) for run in new]
        for run in again:
            bare = self._bare.get(run, run)
            jobs += [(run, bare, way) for way in OTHER_WAYS]
            if (other := lift(self._page.pixels, bare.box, reverse=True)) and other.contrast > bare.contrast / 3:
                jobs.append((run, other, PLAIN))
        attempts = {run: [self._tokens[run]] for run in again}
        for (run, *_), tokens in zip(jobs, read_runs([job[1:] for job in jobs], self._lang), strict=True):
            attempts.setdefault(run, []).append(tokens)
        for run, readings in attempts.items():
            self._tokens[run] = readings[0]
            self._entries[run] = self._best(self._bare.get(run, run), readings)
        self._reread.update(again)

    def _best(self, run: Run, attempts: list[list[Token]]) -> list[Entry]:
        """Where most attempts agree, the surest of them stands, lest one poor attempt bend a word that is absent."""
        texts = ["".join(filter(str.isalnum, "".join(t.reading.text for t in tokens))).upper() for tokens in attempts]
        options = []
        for tokens, text in zip(attempts, texts, strict=True):
            if texts.count(text) * 2 <= len(texts):
                tokens = [replace(token, reading=token.reading.doubted(DISAGREEMENT_DOUBT)) for token in tokens]
            entries = entries_of(run, tokens, self._matcher, self._page)
            doubt = sum(sum(token.reading.doubts) for token in tokens)
            votes = VOTE * sum(len(other) == len(text) for other in texts) * bool(text)
            options.append((text, doubt, sum(entry.evidence for entry in entries) + votes, entries))
        usual = max(texts, key=texts.count)
        if usual and texts.count(usual) * 2 > len(texts):
            surest = min((option for option in options if option[0] == usual), key=lambda option: option[1])
            options = [surest, *(o for o in options if o[0] != usual and any(e.fit and e.fit.exact for e in o[3]))]
        return max(options, key=lambda option: option[2])[3]


def _is_settled(entry: Entry) -> bool:
    if entry.struck or not entry.fit:
        return entry.holds or (not entry.letters and entry.box.width < 1.5 * entry.box.height)
    doubts = [doubt for c, doubt in zip(entry.reading.text, entry.reading.doubts, strict=True) if c.isalnum()]
    return entry.fit.exact and max(doubts) < UNSURE


def _is_garbled(entries: Sequence[Entry]) -> bool:
    """Whether a second reading could differ: a title that is read with confidence is only a title."""
    return any(entry.fit or max(entry.reading.doubts, default=1) > UNSURE / 2 for entry in entries)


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
