"""Evidence from the page's numbers: a count of words, or a score."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from bot.player.judge.record import Move, NumberId, Record, Testimony
from bot.player.numbers import Number

MIN_UNLABELLED_RISES = 2
TICK_MARGIN_S = 0.5  # by which a clock's tick may be late


class Reading(NamedTuple):
    moves: int  # how many had been submitted
    time: float
    number: Number
    progress: int  # by how much the number has advanced since its first reading
    is_premature: bool = False  # The game may not have answered the last move yet.


@dataclass(frozen=True)
class Counter:
    """The believable readings of one number, oldest first."""

    readings: list[Reading]

    @property
    def latest(self) -> Reading:
        return self.readings[-1]

    @property
    def counts_words(self) -> bool:
        return self.latest.number.meaning in ("found", "remaining")

    @property
    def rises(self) -> list[tuple[Reading, Reading]]:
        return [(before, after) for before, after in pairwise(self.readings) if after.progress > before.progress]

    @property
    def confirmation_wait_s(self) -> float:
        """How much longer an unlabelled number must stay unchanged, with no move played, to prove not to be a clock."""
        rises, times = self.rises, [after.time for _, after in self.rises]
        if self.latest.number.meaning != "unknown" or len(rises) < MIN_UNLABELLED_RISES:
            return 0
        # A rise came at some time between its two readings, so a clock's ticks are at most this far apart.
        interval = min(after.time - before.time for (before, _), (_, after) in pairwise(rises))
        ends = [*(before.time for before, _ in rises[1:]), self.latest.time]
        longest_rest = max(end - start for start, end in zip(times, ends, strict=True))
        needed = interval + TICK_MARGIN_S
        return 0 if longest_rest >= needed else needed - (self.latest.time - times[-1])

    @property
    def has_moved(self) -> bool:
        """Whether the number is known to advance when the game takes a word."""
        if self.latest.number.meaning != "unknown":
            return bool(self.rises)
        return len(self.rises) >= MIN_UNLABELLED_RISES and not self.confirmation_wait_s


def counters(record: Record) -> list[Counter]:
    """Return the numbers that may tell of the game's progress."""
    return [
        Counter(_readings(record, each))
        for each in record.number_ids
        if each.meaning in ("found", "remaining", "score") or (each.meaning == "unknown" and not _falls(record, each))
    ]


def word_counts(record: Record) -> Testimony:
    """Return the verdicts of the counts of words that have moved."""
    return _joined(_credits(record, each) for each in counters(record) if each.counts_words and each.has_moved)


def scores(record: Record) -> Testimony:
    """Return the verdicts of the scores that have risen."""
    return _joined(_credits(record, each) for each in counters(record) if not each.counts_words and each.has_moved)


def unchanged_counts(record: Record, words_wanted: int) -> Testimony:
    """Reject the words that were played while a count of words stayed at its first reading."""
    numbers = counters(record)
    if any(each.has_moved for each in numbers):
        return Testimony()
    moves = max((each.latest.moves for each in numbers if is_plausible(each, words_wanted)), default=0)
    return Testimony(rejected=frozenset(move.word for move in record.moves[:moves]))


def is_current(record: Record, reading: Reading) -> bool:
    """Whether the reading of a count includes the game's answer to the last move."""
    return reading.moves == len(record.moves) and (not reading.is_premature or reading.progress >= len(record.words))


def is_plausible(counter: Counter, words_wanted: int) -> bool:
    """Whether a number that has not moved counts the words found. A bare "3/14" might be a date."""
    number = counter.latest.number
    if number.words_left:
        return number.labelled or number.words_left == words_wanted
    return number.meaning == "found" and number.labelled and number.value == 0


def _falls(record: Record, number_id: NumberId) -> bool:
    """Whether the number has fallen and stayed lower for two readings, as in an advert. One may be misread."""
    values = [number.value for _, number in record.readings_of(number_id)]
    return any(max(values[at : at + 2]) < values[at - 1] for at in range(1, len(values) - 1))


def _readings(record: Record, number_id: NumberId) -> list[Reading]:
    """Return the readings that fit the moves. Any other reading was misread, or belongs to the next puzzle."""
    (snapshot, first), *later = record.readings_of(number_id)
    readings = [Reading(snapshot.moves, snapshot.time, first, 0)]
    for snapshot, number in later:
        progress = first.value - number.value if first.meaning == "remaining" else number.value - first.value
        if first.meaning in ("found", "remaining"):
            is_possible = readings[-1].progress <= progress <= snapshot.moves and (number.words_left or 0) >= 0
        else:
            is_possible = readings[-1].progress <= progress
        is_premature = record.is_premature(snapshot)
        if is_possible and (progress > readings[-1].progress or not is_premature):
            readings.append(Reading(snapshot.moves, snapshot.time, number, progress, is_premature))
    return readings


def _credits(record: Record, counter: Counter) -> Testimony:
    """Credit each rise to the words that were played since the reading before, if the rise accounts for them all.

    A word that was played again and then counted was not counted the first time, so the latest rises come first.
    """
    progress_after = {reading.moves: reading.progress for reading in counter.readings[1:]}
    steps = list(pairwise([(counter.readings[0].moves, 0), *progress_after.items()]))
    single_rises = {after - before for (start, before), (end, after) in steps if end == start + 1} - {0}
    rises_by_one_per_word = counter.counts_words or single_rises == {1}
    accepted, unknown, seen, late = set[str](), set[str](), set[str](), 0
    for (start, before), (end, after) in reversed(steps):
        rise = after - before + late
        seen.update(move.word for move in record.moves[start:end])
        words = {move.word for move in _able_to_score(record.moves[start:end])} - accepted
        if rise and (len(words) == 1 or (rises_by_one_per_word and rise >= len(words))):
            accepted |= words
        elif rise:
            unknown |= words
        late = max(rise - len(words), 0) if counter.counts_words else 0  # The excess is a late count of earlier words.
    return Testimony(frozenset(accepted), frozenset(seen - accepted - unknown))


def _able_to_score(moves: list[Move]) -> list[Move]:
    """Return the moves, without those of any input method that the tiles ignored while they followed another."""
    followed = {move.method for move in moves if move.responded}
    return [move for move in moves if not followed or move.method in followed or move.responded is None]


def _joined(testimonies: Iterable[Testimony]) -> Testimony:
    """Accept what any counter accepts, as a game may count bonus words apart, and reject what all reject."""
    accepted, rejected = tuple(zip(*testimonies, strict=True)) or ([frozenset()], [frozenset()])
    return Testimony(frozenset().union(*accepted), frozenset.intersection(*rejected))
