"""What a wrong move costs in this game."""

from itertools import pairwise
from typing import NamedTuple

from bot.player.judge.record import Record, Snapshot
from bot.player.numbers import Meaning
from bot.player.vocabulary import folded

CLOCK_SLACK_S = 2  # A clock shows whole seconds, and is read a little late.
PENALTIES: dict[Meaning, str] = {
    "lives": "a refused word cost a life",
    "mistakes": "the game counts refused words as mistakes",
    "score": "a refused word cost points",
    "clock": "a refused word cost time",
}


class Stakes(NamedTuple):
    are_shown: bool = False  # The page shows lives, mistakes, a score or a clock, so a wrong move may cost something.
    lives: int | None = None  # how many wrong moves lose the game, if the page says so
    penalty: str | None = None  # what a wrong move was seen to cost
    counts_mistakes: bool = False  # The page shows lives or mistakes.

    @property
    def reason_not_to_guess(self) -> str | None:
        return self.penalty or ("one more refused word would lose the game" if self.lives == 1 else None)


def stakes(record: Record) -> Stakes:
    lives, penalties = [], []
    number_ids = [number_id for number_id in record.number_ids if number_id.meaning in PENALTIES]
    for number_id in number_ids:
        readings = record.readings_of(number_id)
        latest = readings[-1][1]
        if number_id.meaning == "lives":
            lives.append(latest.value)
        elif number_id.meaning == "mistakes" and latest.total:
            lives.append(latest.total - latest.value)
        # Each reading is paired with the latest as well, so that one misread digit is not a lasting penalty.
        for (then, before), (now, after) in pairwise(readings):
            if number_id.meaning == "mistakes":
                is_penalty = min(after.value, latest.value) > before.value
            else:
                allowed = now.time - then.time + CLOCK_SLACK_S if number_id.meaning == "clock" else 0
                is_penalty = max(after.value, latest.value) < before.value - allowed
            if is_penalty and now.moves > 0 and not (number_id.meaning == "score" and _lists_last_word(record, now)):
                penalties.append(PENALTIES[number_id.meaning])
    counts_mistakes = any(number_id.meaning in ("lives", "mistakes") for number_id in number_ids)
    return Stakes(bool(number_ids), min(lives, default=None), next(iter(penalties), None), counts_mistakes)


def _lists_last_word(record: Record, snapshot: Snapshot) -> bool:
    """Whether the page came to list the word before the snapshot. In a table, its points take the total's place."""
    word, since = folded(record.moves[snapshot.moves - 1].word), record.snapshots[record.snapshots.index(snapshot) :]
    return any(folded(text) == word for later in since for text, _ in later.texts)
