"""Whoever is watching a session: told what happens, and asked before the mouse is taken."""

from dataclasses import dataclass

from bot.player.manner import Manner
from bot.player.paths import seconds_to_play, words_to_play
from bot.player.puzzle import Puzzle
from bot.puzzle.solution import Solution, Word


@dataclass(frozen=True)
class Plan:
    solution: Solution
    listed: bool  # with no list, the grid might be anything: a sheet of grades, a seat map
    words: tuple[Word, ...]  # to play, in order
    seconds: float | None  # an estimate, for a path game

    @classmethod
    def of(cls, puzzle: Puzzle, manner: Manner) -> "Plan":
        if puzzle.solution.rules == "line":
            return cls(puzzle.solution, puzzle.listed, tuple(puzzle.playable), None)
        words = words_to_play(puzzle.playable, manner)
        return cls(puzzle.solution, puzzle.listed, tuple(words), seconds_to_play(words, manner))


class Audience:
    """This one is silent, and agrees at once."""

    def waiting(self, problem: str, seconds_left: float) -> None:
        """There is no puzzle to play yet."""

    def agrees(self, plan: Plan, how_to_stop: str) -> bool:
        return True

    def playing(self, plan: Plan) -> None:
        """The first press is next."""

    def progress(self, done: int) -> None:
        """So many of the plan's words are behind us."""

    def note(self, text: str) -> None:
        """Something worth knowing that is no result."""
