"""The strongest evidence: a number that the game shows, and that rose."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from bot.desktop import Area
from bot.desktop.geometry import Pixels
from bot.player.frames import gaps, grown
from bot.player.page_text import Number, Readout, find_readouts, parse_numbers, phrases, read_text
from bot.player.puzzle import ScreenPuzzle
from bot.player.result import Evidence
from bot.player.tracking.changes import changed_areas
from bot.player.tracking.observation import Observation
from bot.player.verifiers.move import CANNOT_TELL, MAX_ANSWER_S, REJECTED, Move, Verdict, answer_time

log = logging.getLogger(__name__)

MARGIN = (4, 0.7)  # text heights across and down, into which a readout may grow or shift
MAX_SHIFT = 1.5  # text heights along its line, from where a readout was first seen
MAX_MISREADS = 2  # a number with no label that falls more often is no score
SEARCH_S = 0.5  # after a word, when new numbers are looked for
COUNT_UP_S = 0.12  # a score that has not changed for this long has finished counting up
MAX_COUNT_UP_GAP_S = 0.4  # between the steps of that: a clock's are further apart
REST_MARGIN_S, MAX_REST_S = 0.5, 5.5  # a rise is seen only when we next look, so a clock may seem faster than it is
MAX_SECOND_RISE_S = 4.0  # in which a number with no label must rise again


@dataclass(eq=False)
class _Counter:
    """One number of a readout, with the moves that its rises are credited to."""

    number: Number
    first: Number
    credited: list[Move] = field(default_factory=list)
    unclear: set[Move] = field(default_factory=set)  # moves after which it was redrawn, but read as no rise
    delays: list[float] = field(default_factory=list)
    read_at: float = 0.0  # when it was last in view
    rose_at: float = 0.0
    rests_until: float = 0.0  # a clock that had made its last two rises would make another by then
    step_s: float = COUNT_UP_S  # with no change, after which it has finished counting up
    falls: int = 0
    legible: bool = True
    confirmed: bool = False  # it is known to rise for words and for nothing else

    @property
    def counts_words(self) -> bool:
        return self.number.meaning in ("found", "remaining")

    def rise_to(self, number: Number) -> int:
        return (number.value - self.number.value) * (-1 if self.number.meaning == "remaining" else 1)


@dataclass(eq=False)
class _Panel:
    """A readout that is watched, with its counters and its last pixels."""

    readout: Readout
    counters: list[_Counter]
    pixels: Pixels | None = None

    @property
    def area(self) -> Area:
        return grown(self.readout.area, *(margin * self.readout.area.height for margin in MARGIN))

    def pair(self, numbers: Sequence[Number]) -> tuple[dict[_Counter, Number], list[Number]]:
        """Return each counter's number in a new reading, and the other numbers: an icon may be read as a digit."""
        others, paired = list(numbers), dict[_Counter, Number]()
        for counter in self.counters:
            kind = counter.first.meaning, counter.number.total
            if number := next((each for each in others if (each.meaning, each.total) == kind), None):
                others.remove(paired.setdefault(counter, number))
        unpaired = [counter for counter in self.counters if counter not in paired]
        if len(unpaired) == len(others) and all(each.meaning != "other" for each in others):
            return paired | dict(zip(unpaired, others, strict=True)), []  # a label was misread, now or at first
        return paired, others


class CounterVerifier:
    name: Evidence = "counter"

    def __init__(self, puzzle: ScreenPuzzle, *, any_number: bool) -> None:
        """Watch the puzzle's readouts. With `any_number`, an unlabelled or a new number may prove to be the score."""
        self._puzzle, self._any_number = puzzle, any_number
        self._panels: list[_Panel] = []
        self._searched_at = 0.0
        self._add(puzzle.readouts)

    @property
    def areas(self) -> list[Area]:
        if self._any_number and not self.proven:
            return [self._puzzle.surroundings]
        return [panel.area for panel in self._panels]

    @property
    def proven(self) -> bool:
        return bool(self._trusted())

    @property
    def place(self) -> Area | None:
        """The area of the counter that has risen, or else of one that says how many words are left."""
        wanted = self._trusted() or [c for c in self._counters() if c.number.words_left]
        return next((panel.readout.area for panel in self._panels if set(panel.counters) & set(wanted)), None)

    @property
    def count(self) -> Number | None:
        """The reading of a counter that has risen with our words and says how many are left."""
        for counter in self._trusted():
            left, at_first = counter.number.words_left, counter.first.words_left
            if counter.legible and left is not None and (at_first is None or at_first - left <= len(counter.credited)):
                return counter.number
        return None

    def judge(self, observation: Observation, moves: Sequence[Move], now: float) -> dict[Move, Verdict]:
        if self._any_number and not self.proven and moves and self._searched_at < moves[-1].played_at < now - SEARCH_S:
            self._searched_at = now
            self._discover(moves[-1].before, observation)
        for panel in self._panels:
            if observation.shows(panel.readout.area):
                self._update_panel(panel, observation, moves, now)
        for counter in self._counters():
            self._test_for_clock(counter, now)
        if trusted := self._trusted():  # reading the others would only take time
            self._panels = [p for p in self._panels if any(c in trusted or c.counts_words for c in p.counters)]
        counters = trusted or [counter for counter in self._counters() if counter.credited]
        accepted = {move: self._acceptance(counter) for counter in counters for move in counter.credited}
        return {move: accepted.get(move) or self._refusal(trusted, move) for move in moves}

    def judge_covered(self, observation: Observation, move: Move) -> bool | None:
        for panel in self._panels:
            for counter, number in panel.pair(self._read(panel, observation))[0].items():
                if counter in self._trusted() and counter.legible and number.total == counter.number.total:
                    if (rise := counter.rise_to(number)) > 0 or move in counter.credited:
                        return True
                    if rise == 0:
                        return False
        return None

    def _add(self, readouts: Sequence[Readout]) -> None:
        meanings = {"found", "remaining", "score", *["unknown"] * self._any_number}
        for readout in readouts:
            is_new = not any(readout.area.overlap(panel.readout.area) for panel in self._panels)
            if is_new and any(number.meaning in meanings for number in readout.numbers):
                self._panels.append(_Panel(readout, [_Counter(number, number) for number in readout.numbers]))

    def _discover(self, before: Observation, after: Observation) -> None:
        """Watch the numbers in whatever has changed: a score may show only once it is above 0."""
        for area in changed_areas(before, after, self._puzzle.extent(0.5)):
            texts = read_text(after.page, grown(area, 3 * self._puzzle.pitch, self._puzzle.pitch / 2))
            self._add([each for each in find_readouts(texts) if each.area.overlap(area)])  # others may be cut short

    def _counters(self) -> list[_Counter]:
        return [counter for panel in self._panels for counter in panel.counters]

    def _trusted(self) -> list[_Counter]:
        """Return the confirmed counters, and only those that count words if there are any.

        A count of words goes before a score, which may still be counting up when the next word is submitted.
        """
        confirmed = [counter for counter in self._counters() if counter.confirmed]
        return [counter for counter in confirmed if counter.counts_words] or confirmed

    def _read(self, panel: _Panel, observation: Observation) -> tuple[Number, ...]:
        """Return the readout's numbers. Text that grows before the readout may have pushed it along its line."""
        area = panel.readout.area
        in_line = [row for row in phrases(read_text(observation.page, panel.area)) if gaps(row.area, area)[1] < 0]
        distances = {row: max(gaps(row.area, area)[0], 0) for row in in_line}
        rows = [row for row in in_line if distances[row] <= min(*distances.values(), MAX_SHIFT * area.height)]
        return max((parse_numbers(row.text, panel.readout.label) for row in rows), key=len, default=())

    def _update_panel(self, panel: _Panel, observation: Observation, moves: Sequence[Move], now: float) -> None:
        pixels = observation.crop(panel.area)
        if panel.pixels is None or not np.array_equal(panel.pixels, pixels):
            paired, others = panel.pair(self._read(panel, observation))
            for number in others:
                if number.meaning == "found" and not number.total:  # as in "3 of 8 found, 1 bonus"
                    panel.counters.append(counter := _Counter(number._replace(value=0), number._replace(value=0)))
                    paired[counter] = number
            for counter in panel.counters:
                self._update_counter(counter, paired.get(counter), moves, now)
        panel.pixels = pixels
        for counter in panel.counters:
            counter.read_at = now

    def _update_counter(self, counter: _Counter, number: Number | None, moves: Sequence[Move], now: float) -> None:
        """Update the counter from a new reading: credit a rise, or stop watching a number that changes by itself."""
        known = counter.number
        if known.meaning == "other" or (known.meaning == "unknown" and not self._any_number):
            return
        counter.legible = (
            number is not None and number.total == known.total and number.value <= (number.total or math.inf)
        )
        rise, pause = counter.rise_to(number) if number and counter.legible else 0, now - counter.rose_at
        by_itself = rise < 0 or (
            rise > 0 and pause > MAX_COUNT_UP_GAP_S and not set(moves[-1:]) - set(counter.credited)
        )
        counter.falls += rise < 0
        if known.meaning == "unknown" and (counter.falls > MAX_MISREADS if counter.confirmed else by_itself):
            counter.credited, counter.confirmed, counter.number = [], False, known._replace(meaning="other")
            return
        if rise > 0:
            self._credit(counter, rise, moves, now)
            if pause < MAX_COUNT_UP_GAP_S:
                counter.step_s = max(counter.step_s, 1.5 * pause)
            counter.rose_at, counter.rests_until = (
                now,
                max(counter.rests_until, now + min(1.5 * pause + REST_MARGIN_S, MAX_REST_S))
                if len(counter.credited) > 1
                else 0,
            )
        else:
            counter.unclear.update(move for move in moves if move is moves[-1] or move.played_at > counter.read_at)
        # Until a rise is credited, it may be the first reading that was wrong.
        if number and (counter.legible or not (counter.credited or known.total)):
            counter.first = counter.first if counter.legible else number._replace(meaning=known.meaning)
            counter.number, counter.legible = number._replace(meaning=known.meaning), True

    def _credit(self, counter: _Counter, rise: int, moves: Sequence[Move], now: float) -> None:
        """Give the rise to the moves that other verifiers accept, and else to the latest."""
        if not moves:
            return
        is_late = now - moves[-1].played_at > MAX_ANSWER_S and counter.read_at > moves[-1].played_at
        if not counter.counts_words and (is_late or counter.rose_at > moves[-1].begun_at):
            return  # a score may have another cause, or still be counting up
        words = {move.word for move in counter.credited}
        unseen = [move for move in moves if move.played_at > counter.read_at]
        likely = [move for move in moves if move in counter.unclear or move.evidence not in (None, self.name)]
        unread = [move for move in moves[:-1] if move in counter.unclear and move.word not in words]
        one_each = unread if rise == len(unread) + 1 else []  # a score that went up by 1 for each of them
        pool = dict.fromkeys([moves[-1], *unseen, *likely] if counter.counts_words else [moves[-1], *one_each])

        def likelihood(move: Move) -> tuple[bool, bool, float]:
            return move.accepted_by("list"), move.accepted_by("marks") and not move.overruled, move.played_at

        for move in sorted(pool, key=likelihood, reverse=True):
            if rise and move.word not in words:
                rise, words = rise - 1, words | {move.word}
                log.debug("a number rose from %d after %s", counter.number.value, move.word.text)
                counter.credited.append(move)
                counter.delays += [now - move.played_at] * (counter.read_at > move.played_at or len(unseen) == 1)
        if not counter.counts_words:
            counter.unclear.update(unseen)
        counter.confirmed |= bool(counter.credited) and counter.number.meaning != "unknown"

    def _test_for_clock(self, counter: _Counter, now: float) -> None:
        """Trust a number with no label once it has risen after two words, and then rested as a clock would not."""
        if counter.confirmed or not counter.credited:
            return
        if len(counter.credited) > 1 and counter.read_at >= counter.rests_until:
            counter.confirmed = counter.legible  # one that can't be read may be ticking on
            counter.credited = counter.credited if counter.legible else []
        elif len(counter.credited) == 1 and now - counter.rose_at > MAX_SECOND_RISE_S:
            counter.credited = []

    def _acceptance(self, counter: _Counter) -> Verdict:
        counted_up = counter.rose_at + counter.step_s * (not counter.counts_words)
        steady = counted_up if counter.confirmed or len(counter.credited) < 2 else counter.rests_until + COUNT_UP_S
        return Verdict(True, steady, steady, tentative=not counter.confirmed)

    def _refusal(self, trusted: Sequence[_Counter], move: Move) -> Verdict:
        if not move.expected:  # its selection may look just like a mark
            watching = trusted or [c for c in self._counters() if c.number.words_left and not self._puzzle.listed]
            return REJECTED if any(counter.read_at >= move.played_at for counter in watching) else CANNOT_TELL
        if not trusted or any(move in counter.unclear for counter in trusted):
            return CANNOT_TELL
        due = move.played_at + answer_time([delay for counter in trusted for delay in counter.delays])
        return REJECTED if min(counter.read_at for counter in trusted) >= due else Verdict(None, final_at=due)
