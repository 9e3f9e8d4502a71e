"""A word search that shows only how many words there are. The dictionary's straight words are tried."""

from bot.player.games import conclusions
from bot.player.games.game import Conclusion, Game, Standing, Turn
from bot.player.games.order import overlaps, stems_first, without_longer_forms
from bot.player.puzzle import ScreenPuzzle
from bot.puzzle.solution import Place, Word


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
        """Return the likeliest word.

        Hidden words seldom overlap, so a word that overlaps a taken word goes late. Last go the words that run in a
        direction in which the tiles have never followed, since some games allow no diagonals.
        """
        followed = {_direction(move.cells) for move in standing.moves if move.responded}
        ignored = {_direction(move.cells) for move in standing.moves if move.responded is False} - followed
        taken = [self.words[word] for word in standing.verdicts.accepted]
        words = self.plan()[: self.options.limit]
        if standing.method and standing.method.gesture == "tap-each":
            words = stems_first(words)
        words.sort(key=lambda word: (_direction(word.cells) in ignored, overlaps(word, taken)))
        return self.guess_turns([self.puzzle.key(word) for word in words], standing)[:1]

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


def _direction(cells: Place) -> tuple[int, int]:
    """Return the rows and the columns of one step, whichever way the word runs."""
    return abs(cells[1][0] - cells[0][0]), abs(cells[1][1] - cells[0][1])
