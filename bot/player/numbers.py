"""The numbers on a game's page, and what each one counts according to the words beside it."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.desktop import Area
from bot.player import vocabulary
from bot.player.frames import gaps
from bot.player.page_text import Text, phrases, words_in
from bot.vision.text.builtin import BULLET

MAX_LABEL_DISTANCE = 2.5  # text heights from a bare number to its label

Meaning = Literal["found", "remaining", "score", "lives", "mistakes", "clock", "unknown", "other"]

_COUNT_LABELS = vocabulary.FOUND | vocabulary.REMAINING
_OUT_OF = "|".join(term.replace(" ", " ?") for term in vocabulary.OUT_OF)
_NUMBER = re.compile(
    r"(?P<address>\d+(?:\.\d+){3}(?::\d+)?)|(?P<clock>\d+(?: ?: ?\d\d)+)|(?P<date_or_price>\d+/\d+/\d+|\d+\.\d\d?\b)"
    rf"|(?P<value>\d{{1,3}}(?:[,.]\d{{3}})+|\d+)(?: ?(?:/|{_OUT_OF}) ?(?P<total>\d+))?",
    re.IGNORECASE,
)


class Number(NamedTuple):
    meaning: Meaning
    value: int  # in seconds, for a clock
    total: int | None = None  # the 8 of "3 of 8"
    labelled: bool = False  # A word beside the number says that it counts words.

    @property
    def words_left(self) -> int | None:
        """How many words the number says are still to be found, or None for any other kind of number."""
        if self.meaning == "remaining":
            return self.value
        return self.total - self.value if self.meaning == "found" and self.total else None

    @property
    def tells_progress(self) -> bool:
        """Whether the number is a score or a count of words. A bare "3/14" might be a date."""
        return self.meaning == "score" or (self.meaning in ("found", "remaining") and (self.labelled or not self.value))

    def __str__(self) -> str:
        return f"{self.value} left" if self.meaning == "remaining" else f"{self.value} of {self.total}"


class Readout(NamedTuple):
    """A phrase that holds numbers."""

    area: Area
    numbers: tuple[Number, ...]
    label: str  # text nearby, for a phrase that has no words of its own


def find_readouts(texts: Sequence[Text]) -> list[Readout]:
    """Return the phrases that hold a number which may tell of the game's progress, or of what a mistake costs."""
    rows, readouts = phrases(texts), []
    for text, area in rows:
        near = [(max(gaps(area, other.area)), other.text) for other in rows if not _NUMBER.search(other.text)]
        distance, label = min(near, default=(0, ""))
        label = label if distance <= MAX_LABEL_DISTANCE * area.height else ""
        readouts.append(Readout(area, parse_numbers(text, label), label))
    labels = {each.label for each, row in zip(readouts, rows, strict=True) if _NUMBER.fullmatch(row.text)}
    own = [readout for readout, row in zip(readouts, rows, strict=True) if row.text not in labels]
    return [readout for readout in own if any(number.meaning != "other" for number in readout.numbers)]


def with_score_as_count(readout: Readout, listed_words: int | None) -> Readout:
    """Return the readout with any score that is out of as many as the list has words taken as a count of words."""

    def understood(number: Number) -> Number:
        is_count = number.meaning == "score" and number.total and number.total == listed_words
        return number._replace(meaning="found") if is_count else number

    return readout._replace(numbers=tuple(map(understood, readout.numbers)))


def parse_numbers(phrase: str, label: str = "") -> tuple[Number, ...]:
    """Return the phrase's numbers, each with the meaning that the words beside it give, or else that `label` gives."""
    matches = list(_NUMBER.finditer(phrase))
    between = [words_in(part) for part in _NUMBER.sub("\n", phrase).split("\n")]
    if not matches and between[0] and vocabulary.LIVES.issuperset(between[0]):  # The lives are drawn, as hearts are.
        return (Number("lives", max(phrase.count(BULLET), 1)),)
    numbers = []
    for index, match in enumerate(matches):
        before, after = between[index], between[index + 1]
        if between[0]:  # labels come before their numbers
            words = before + (after if index == len(matches) - 1 else [unit for unit in after[:1] if len(unit) <= 3])
        else:
            words = after or words_in(label)
        if match["clock"]:
            parts = [int(part) for part in reversed(match["clock"].split(":"))]
            numbers.append(Number("clock", sum(part * 60**power for power, part in enumerate(parts))))
        elif match["date_or_price"] or match["address"]:
            numbers.append(Number("other", 0))
        else:
            total = int(match["total"]) if match["total"] else None
            value, labelled = int(re.sub(r"\D", "", match["value"])), not _COUNT_LABELS.isdisjoint(words)
            numbers.append(Number(_meaning(set(words), total, is_beside=any(between)), value, total, labelled))
    return tuple(numbers)


def _meaning(words: set[str], total: int | None, *, is_beside: bool) -> Meaning:
    """Return what a number counts. `is_beside` says that the words are from its own phrase, not a nearby label."""
    is_remaining = bool(words & vocabulary.REMAINING)
    meanings: list[tuple[object, Meaning]] = [
        (words & vocabulary.LIVES or (is_remaining and words & (vocabulary.MISTAKES | vocabulary.TRIES)), "lives"),
        (words & vocabulary.MISTAKES, "mistakes"),
        (words & vocabulary.TIME, "clock" if is_beside else "other"),
        (words & (vocabulary.NOT_PROGRESS | vocabulary.TRIES), "other"),
        (words & vocabulary.SCORE, "score"),
        (is_remaining, "remaining"),
        (total or words & vocabulary.FOUND, "found"),
    ]
    return next((meaning for applies, meaning in meanings if applies), "unknown")
