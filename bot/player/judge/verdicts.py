"""The one ranking that combines the kinds of evidence."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.player.judge import counter
from bot.player.judge.entries import list_entries
from bot.player.judge.found_list import found_list
from bot.player.judge.highlights import highlights, lasting_highlights
from bot.player.judge.message import Message, closing_message, refusal
from bot.player.judge.record import Record, Testimony
from bot.player.judge.stakes import Stakes, stakes
from bot.player.numbers import Number
from bot.player.result import Evidence


@dataclass(frozen=True, kw_only=True)
class Verdicts:
    """What the game has shown. A played word that is neither accepted nor rejected is unknown."""

    accepted: Mapping[str, Evidence]
    rejected: frozenset[str]
    highlighted: frozenset[str]  # the words whose tiles stay changed, whether or not that is evidence
    count: Number | None  # the latest reading of a counter that says how many words are left
    count_is_current: bool  # That counter was read after the last move.
    counter_has_moved: bool
    confirmation_wait_s: float  # An unlabelled number proves to be a score if it stays unchanged for this long.
    message: Message | None
    refusal: str | None  # what the game said to refuse the last word
    stakes: Stakes

    @property
    def counter_is_full(self) -> bool:
        return bool(self.count and self.count.words_left == 0)

    @property
    def shows_an_ending(self) -> bool:
        """Whether the counter is full or a closing message shows, praise included. No further answer is then due."""
        return self.counter_is_full or bool(self.message)

    def is_confirmed(self, word: str) -> bool:
        """Whether the word is accepted on more than its highlight, which may yet fade or be overruled."""
        return self.accepted.get(word, "marks") != "marks"


def testimonies(record: Record, words_wanted: int) -> list[tuple[Evidence, Testimony]]:
    """Return what each kind of evidence says, strongest first."""
    return [
        ("counter", counter.word_counts(record)),
        ("list", list_entries(record)),
        ("found-list", found_list(record)),
        ("counter", counter.scores(record)),
        ("counter", counter.unchanged_counts(record, words_wanted)),
        ("marks", highlights(record)),
    ]


def judge(record: Record, words_wanted: int = 0) -> Verdicts:
    """Return each word's verdict by the strongest evidence on that word. The list has `words_wanted` words to play."""
    accepted, rejected = dict[str, Evidence](), set[str]()
    for evidence, testimony in testimonies(record, words_wanted):
        accepted |= dict.fromkeys(sorted(testimony.accepted - rejected - accepted.keys()), evidence)
        rejected |= testimony.rejected - accepted.keys()

    counters = counter.counters(record)
    counts = [each for each in counters if each.counts_words and each.has_moved]
    if counts:
        counted = {move.word for move in record.moves[: min(each.latest.moves for each in counts)]}
        if len(counted & accepted.keys()) > sum(each.latest.progress for each in counts):  # a highlight is wrong
            accepted = {word: kind for word, kind in accepted.items() if kind != "marks" or word not in counted}
    else:
        counts = [each for each in counters if not accepted and counter.is_plausible(each, words_wanted)]
    count = next((each.latest for each in counts if each.latest.number.words_left is not None), None)
    return Verdicts(
        accepted=accepted,
        rejected=frozenset(rejected),
        highlighted=frozenset(lasting_highlights(record)),
        count=count.number if count else None,
        count_is_current=bool(count and counter.is_current(record, count)),
        counter_has_moved=any(each.has_moved for each in counters),
        confirmation_wait_s=max((each.confirmation_wait_s for each in counters), default=0),
        message=closing_message(record),
        refusal=refusal(record),
        stakes=stakes(record),
    )
