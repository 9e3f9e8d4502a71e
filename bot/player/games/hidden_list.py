"""A word search that shows only how many words there are. The dictionary's straight words are tried."""

from bot.player.games import conclusions
from bot.player.games.game import Conclusion, Game, Standing, Turn
from bot.player.games.order import overlaps, stems_first, without_longer_forms
from bot.player.puzzle import ScreenPuzzle
from bot.puzzle.solution import Place, Word

MAX_REFUSALS_IN_A_ROW = 24
NEW_DIRECTION_DELAY = 3  # times as far down the order, for a word that runs as no taken word does


class HiddenList(Game):
    max_probe_words = 3

    @staticmethod
    def fit(puzzle: ScreenPuzzle) -> float:
        return 1.0 if puzzle.solution.rules == "line" and not puzzle.listed else 0.0

    def plan(self) -> list[Word]:
        return list(self.puzzle.guesses())

    def update(self, puzzle: ScreenPuzzle) -> None:
        super().update(puzzle)
        self.words |= {puzzle.key(word): word for word in self.plan()}

    def probes(self) -> list[str]:
        allowed = super().probes()
        return [
            key for word in without_longer_forms(self.puzzle.guesses()) if (key := self.puzzle.key(word)) in allowed
        ]

    def next_turns(self, standing: Standing) -> list[Turn]:
        """Return the likeliest word. With no count of the words left, a long run of refusals ends play."""
        verdicts, recent = standing.verdicts, standing.moves[-MAX_REFUSALS_IN_A_ROW:]
        is_fruitless = len(recent) == MAX_REFUSALS_IN_A_ROW and not any(
            move.word in verdicts.accepted for move in recent
        )
        if is_fruitless and verdicts.accepted and not verdicts.count:
            return []
        words = self._by_likelihood(self.plan()[: self.options.limit], standing)
        if standing.method and standing.method.gesture == "tap-each":
            words = stems_first(words)
        return self.guess_turns([self.puzzle.key(word) for word in words], standing)[:1]

    def _by_likelihood(self, words: list[Word], standing: Standing) -> list[Word]:
        """Return the dictionary's words in an order that follows the game's answers.

        Hidden words seldom overlap. Many games use only a few directions, and their tiles ignore a drag in any other.
        """
        taken = [self.words[word] for word in standing.verdicts.accepted]
        used = {_step(word.cells) for word in taken}
        moves = [move for move in standing.moves if move.method == standing.method]
        followed = {_step(move.cells) for move in moves if move.responded}
        ignored = {_step(move.cells) for move in moves if move.responded is False} - followed

        def lateness(place: int, word: Word) -> tuple[bool, bool, int]:
            step = _step(word.cells)
            return step in ignored, overlaps(word, taken), place if step in used else place * NEW_DIRECTION_DELAY

        return [word for _, word in sorted(enumerate(words), key=lambda each: lateness(*each))]

    def conclude(self, standing: Standing) -> Conclusion:
        verdicts = standing.verdicts
        if conclusion := conclusions.by_counter_or_message(verdicts):
            return conclusion
        if not verdicts.accepted:
            return conclusions.with_nothing_taken(standing)
        if reason := verdicts.stakes.reason_not_to_guess:
            return conclusions.stopped_guessing(reason)
        if not verdicts.count_is_current:
            if verdicts.message and verdicts.message.ending == "won":
                return conclusions.won_by("message")
            if not verdicts.count:
                return Conclusion("unconfirmed", "The game took words, but nothing shows how many it hides.")
            return Conclusion("unconfirmed", "The game's counter could not be read after the last word.")
        if self.met_a_limit(standing):
            return conclusions.AT_THE_LIMIT
        return conclusions.out_of_words(verdicts)


def _step(cells: Place) -> tuple[int, int]:
    return cells[1][0] - cells[0][0], cells[1][1] - cells[0][1]
