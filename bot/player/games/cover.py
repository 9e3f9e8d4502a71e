"""Strands and fillwords, whose words use each tile once."""

from dataclasses import replace

from bot.player.actions import CAREFUL, InputMethod
from bot.player.games import conclusions
from bot.player.games.game import MAX_IGNORED_TRIES, Conclusion, Game, Standing, Turn
from bot.player.games.word_search import WordSearch
from bot.player.options import PlayOptions
from bot.player.puzzle import ScreenPuzzle
from bot.puzzle.solution import Place, Word
from bot.solver.cover import fit_together

MAX_PLACES = 4  # of a listed word, in a game that insists on its own path
MAX_GUESSES = 200


class ListedCover(WordSearch):
    @staticmethod
    def fit(puzzle: ScreenPuzzle) -> float:
        return 1.0 if puzzle.solution.rules == "cover" and puzzle.listed else 0.0

    def plan(self) -> list[Word]:
        return [replace(word, other_places=self._other_places(word)) for word in self.puzzle.playable]

    def methods(self) -> list[InputMethod]:
        return _for_bent_words(super().methods(), self.options)

    def add_guesses(self, standing: Standing) -> bool:
        return False

    def _other_places(self, word: Word) -> tuple[Place, ...]:
        """Return where else the word lies when all the words fit together."""
        solution, places = self.puzzle.solution, [word.cells]
        texts = [each.text for each in solution.words]
        while len(places) < MAX_PLACES:
            others = fit_together(solution.grid, texts, solution.language, barred=places)
            if not (others and (cells := others[texts.index(word.text)].cells)):
                break
            places.append(cells)
        return tuple(places[1:])


class HiddenCover(Game):
    """Plays the likeliest word, and solves again with the game's verdict."""

    max_probe_words = 4

    @staticmethod
    def fit(puzzle: ScreenPuzzle) -> float:
        return 1.0 if puzzle.solution.rules == "cover" and not puzzle.listed else 0.0

    def plan(self) -> list[Word]:
        return [*self.puzzle.playable, *self.puzzle.solution.suggestions]

    def update(self, puzzle: ScreenPuzzle) -> None:
        """Keep the first reading's guesser, which tells the tiles used before play from the tiles used since."""
        self.puzzle = replace(puzzle, solution=self.puzzle.solution, hidden_words=self.puzzle.hidden_words)

    def methods(self) -> list[InputMethod]:
        return _for_bent_words(super().methods(), self.options)

    def next_turns(self, standing: Standing) -> list[Turn]:
        tries = [move for moves in standing.tries.values() for move in moves]
        if standing.verdicts.stakes.reason_not_to_guess or len(standing.moves) >= (self.options.limit or MAX_GUESSES):
            return []
        # A word whose selection the tiles did not show has had no verdict yet.
        shows_selections = any(move.responded for move in tries)
        refused = [
            move.cells
            for move in tries
            if move.responded is not False
            or not shows_selections
            or len(standing.tries[move.word]) >= MAX_IGNORED_TRIES
        ]
        assert self.puzzle.hidden_words
        for word in self.puzzle.hidden_words().likeliest(self._taken(standing), refused)[:1]:
            self.words[key := self.puzzle.key(word)] = word
            return [Turn(key, word.cells, CAREFUL)]
        return []

    def conclude(self, standing: Standing) -> Conclusion:
        verdicts = standing.verdicts
        if conclusion := conclusions.by_counter_or_message(verdicts):
            return conclusion
        if verdicts.message and verdicts.message.ending == "won":
            return conclusions.won_by("message")
        if not verdicts.accepted:
            return conclusions.with_nothing_taken(standing)
        left = len(set(self.puzzle.solution.grid.cells()).difference(self.puzzle.solution.used, *self._taken(standing)))
        if not left and not (verdicts.count and verdicts.count_is_current):
            return Conclusion(
                "won", "The words that the game took use every tile.", conclusions.weakest_evidence(verdicts)
            )
        if reason := verdicts.stakes.reason_not_to_guess:
            return conclusions.stopped_guessing(reason)
        if standing.ran_out_of_time or len(standing.moves) >= (self.options.limit or MAX_GUESSES + 1):
            return conclusions.AT_THE_LIMIT
        return Conclusion("lost", f"No word was found for the last {left} tiles, in {len(standing.moves)} tries.")

    def _taken(self, standing: Standing) -> frozenset[Place]:
        """Return the places whose tiles are used up. A tile that was used again belonged to a mere bonus word."""
        places: list[Place] = []
        for move in reversed(standing.moves):
            if move.word in standing.verdicts.accepted and not any(set(move.cells) & set(each) for each in places):
                places.append(move.cells)
        return frozenset(places)


def _for_bent_words(methods: list[InputMethod], options: PlayOptions) -> list[InputMethod]:
    """Return the methods with Strands' own method in place of a tap on each end, which can't trace a bent word."""
    by_last = [InputMethod("tap-each", "last")] if options.gesture != "drag" else []
    if options.submit == "last":
        return by_last or methods
    drags = [method for method in methods if method == InputMethod("drag")]
    by_button = [method for method in methods if method.submit == "button"]
    return [method for method in dict.fromkeys([*drags, *by_button, *by_last, *methods]) if method.gesture != "tap"]
