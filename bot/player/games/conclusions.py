"""The conclusions that several kinds of game share."""

from typing import get_args

from bot.player.games.game import Conclusion, Standing
from bot.player.judge import Verdicts
from bot.player.result import Evidence

WIN_REASONS: dict[Evidence, str] = {
    "counter": "The game's counter rose.",
    "list": "The game's list marked each word.",
    "found-list": "The game's list gained each of them.",
    "marks": "The highlights on the grid stayed.",
    "message": "The game says that it is won.",
}
AT_THE_LIMIT = Conclusion("lost", "Play ended at the limit that you set.")


def won_by(evidence: Evidence) -> Conclusion:
    return Conclusion("won", WIN_REASONS[evidence], evidence)


def won_by_full_counter(verdicts: Verdicts) -> Conclusion:
    return Conclusion("won", f"The game's counter shows {verdicts.count}.", "counter")


def out_of_words(verdicts: Verdicts) -> Conclusion:
    return Conclusion("lost", f"The game's counter shows {verdicts.count}, and the dictionary has no more words.")


def weakest_evidence(verdicts: Verdicts) -> Evidence | None:
    return max(verdicts.accepted.values(), key=get_args(Evidence).index, default=None)


def by_counter_or_message(verdicts: Verdicts) -> Conclusion | None:
    """Return the conclusion for a game with a last word, if its counter is full or its message ends play."""
    if verdicts.counter_is_full:
        return won_by_full_counter(verdicts)
    if verdicts.message and verdicts.message.ending in ("lost", "over"):
        return Conclusion("lost", f'The game says "{verdicts.message.text}".')
    return None


def with_nothing_taken(standing: Standing) -> Conclusion:
    """Return why no word is known to be taken."""
    verdicts, words = standing.verdicts, {move.word for move in standing.moves}
    if standing.drags_select_text:
        return Conclusion(
            "lost", "A drag only selected text, so this seems to be a document. `wordbot solve --screen` solves it."
        )
    if reason := verdicts.stakes.reason_not_to_guess:
        return stopped_guessing(reason)
    if verdicts.refusal:
        return Conclusion("lost", f'The game says "{verdicts.refusal}".')
    if not any(move.responded for move in standing.moves):
        return Conclusion(
            "lost",
            "The tiles did not react to the mouse. Start the game, or give --gesture type if it takes only keys.",
        )
    if words <= verdicts.rejected:
        return Conclusion("lost", "The tiles reacted, but the game's counter did not move.")
    if verdicts.highlighted:
        return Conclusion(
            "unconfirmed",
            "The words stay highlighted, but look selected or refused, and no counter or list has changed.",
        )
    return Conclusion("unconfirmed", "The tiles reacted, but no counter, list or highlight showed a word as taken.")


def stopped_guessing(reason: str) -> Conclusion:
    return Conclusion("lost", f"wordbot stopped guessing, because {reason}.")
