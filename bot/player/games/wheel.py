"""A letter wheel as in Wordscapes: a board that is complete once its slots are full."""

from functools import cached_property

from bot.player.games import conclusions
from bot.player.games.board import Board
from bot.player.games.game import Conclusion, Standing
from bot.player.puzzle import ScreenPuzzle


class Wheel(Board):
    max_probe_words = 2

    @staticmethod
    def fit(puzzle: ScreenPuzzle) -> float:
        return 1.0 if puzzle.solution.rules == "wheel" else 0.0

    @cached_property
    def _short_words(self) -> list[str]:
        return []

    def _words_to_play(self, standing: Standing) -> list[str]:
        """Return the dictionary's words, and then other spellings that fit the slots, such as names."""
        words = super()._words_to_play(standing)
        if self.options.limit or not set(words) <= {move.word for move in standing.moves}:
            return words
        self.words = {self.puzzle.key(word): word for word in self.puzzle.guesses()} | self.words
        return list(dict.fromkeys([*words, *self.words]))

    def conclude(self, standing: Standing) -> Conclusion:
        """A wheel with no slots and no count of its words has no last word, and ends as any board does."""
        verdicts = standing.verdicts
        if verdicts.message and verdicts.message.ending == "won":
            return conclusions.won_by("message")
        if not (self.puzzle.solution.lengths or verdicts.count) or not (
            verdicts.accepted or verdicts.counter_has_moved
        ):
            return super().conclude(standing)
        if conclusion := conclusions.by_counter_or_message(verdicts):
            return conclusion
        if self.met_a_limit(standing):
            return conclusions.AT_THE_LIMIT
        if verdicts.count:
            return conclusions.out_of_words(verdicts)
        return Conclusion("unconfirmed", "The game took words, but did not say that every slot is full.")
