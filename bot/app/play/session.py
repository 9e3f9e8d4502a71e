"""Wait for a puzzle, agree on it, play it; and under --watch, again."""

import math
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from bot.app.folders import letters_folder
from bot.app.play.audience import Audience, Plan
from bot.app.play.debug import DebugFolder, debugging
from bot.app.play.reading import reader, unplayable
from bot.app.solve import Options
from bot.desktop import Area, Desktop, Screen, open_desktop, open_screen
from bot.errors import BadInput, Stopped
from bot.player.clock import Clock
from bot.player.game import Game
from bot.player.manner import Manner
from bot.player.puzzle import Puzzle, Reader
from bot.player.result import Played
from bot.player.stopping import stop_on_signals
from bot.player.waiting import Objection, Waiter

AT_ONCE_S = 0.3  # an answer that took longer may have left the screen different, so it is read again
HANDS_OFF_S = 0.3  # of a resting pointer before a watched game: the user has just clicked to deal it
NOT_ASKED = "There is a board with no word list, which might be anything. Give the rules as path to play such boards."


@dataclass(frozen=True)
class Settings:
    wait: float = 60  # seconds for a puzzle to appear; --watch waits for ever
    watch: bool = False
    unlisted_boards: bool = True  # whether a board with no list is played even though the rules were left to us
    learn: bool = False
    debug: Path | None = None
    objection: Objection = lambda _puzzle: None
    clock_for: Callable[[Desktop], Clock] = lambda _desktop: Clock()  # the demo's films the screen between moves

    def __post_init__(self) -> None:
        if not self.wait >= 0:
            raise BadInput("The wait must be a number of seconds, 0 or more.")


def play(options: Options, manner: Manner, settings: Settings, audience: Audience | None = None) -> Played:
    with closing(games(options, manner, settings, audience or Audience())) as played:
        return next(played)


def plan(options: Options, manner: Manner, settings: Settings, audience: Audience) -> Plan:
    """What would be played. The pointer is not even opened."""
    with stop_on_signals(), debugging(settings.debug) as debug, open_screen() as screen:
        waiter = _waiter(screen, reader(options, debug), options)
        return Plan.of(waiter.wait(settings.wait, unplayable, audience.waiting), manner)


def games(options: Options, manner: Manner, settings: Settings, audience: Audience) -> Generator[Played, None, None]:
    """Each game as it ends. Under --watch that goes on until the user stops one, or Stopped is raised between two."""
    with stop_on_signals(), debugging(settings.debug) as debug, open_desktop() as desktop:
        session = _Session(desktop, options, manner, settings, audience, debug)
        if debug:
            audience.note(f"Saving what is seen in {debug.folder}. Look through the pictures before you share them.")
        while True:
            if played := session.play_next():
                yield played
            if not settings.watch or session.stopped_by_user:
                return


class _Session:
    def __init__(
        self,
        desktop: Desktop,
        options: Options,
        manner: Manner,
        settings: Settings,
        audience: Audience,
        debug: DebugFolder | None,
    ) -> None:
        self._desktop, self._manner, self._settings, self._audience = desktop, manner, settings, audience
        self._debug, self._clock, self._read = debug, settings.clock_for(desktop), reader(options, debug)
        self._waiter = _waiter(desktop.screen, self._read, options)
        self._unlisted_boards = options.rules == "path" or (settings.unlisted_boards and not settings.watch)
        self._last: Game | None = None
        self.stopped_by_user = False

    def play_next(self) -> Played | None:
        """None if the user passed it by under --watch."""
        puzzle = self._wait(self._objection)
        asked_at = self._clock.now()
        if puzzle.playable and not self._audience.agrees(Plan.of(puzzle, self._manner), self._desktop.how_to_stop):
            if not self._settings.watch:
                raise Stopped("Nothing was played.")
            self._last = Game(self._desktop, self._read, puzzle, self._manner, self._clock)
            return None
        if self._settings.watch:
            self._await_hands_off()
        if self._clock.now() - asked_at > AT_ONCE_S + HANDS_OFF_S * self._settings.watch:
            puzzle = self._look_again(puzzle)
        game = self._last = Game(self._desktop, self._read, puzzle, self._manner, self._clock)
        self._audience.playing(Plan.of(puzzle, self._manner))
        played = game.play(self._audience.progress)
        self.stopped_by_user = bool(played.stopped) and not game.interrupted_by_game
        if self._debug:
            self._debug.ended(game.lookout.view.grab(puzzle.frame.area), played)
        if self._settings.learn:
            self._learn(puzzle, played)
        return played

    def _wait(self, objection: Objection) -> Puzzle:
        def tell(problem: str, seconds_left: float) -> None:
            if self._desktop.user_took_over():
                raise Stopped("Stopped: the mouse is in a corner of the screen.")
            self._audience.waiting(problem, seconds_left)

        return self._waiter.wait(math.inf if self._settings.watch else self._settings.wait, objection, tell)

    def _look_again(self, agreed: Puzzle) -> Puzzle:
        def objection(puzzle: Puzzle) -> str | None:
            other_board = not puzzle.listed and not puzzle.same_letters(agreed)
            return self._objection(puzzle) or ("The puzzle has gone. Bring it back into view." if other_board else None)

        return self._wait(objection)

    def _objection(self, puzzle: Puzzle) -> str | None:
        if self._last and puzzle.part_of(self._last.lookout.view.puzzle):
            uncovered = self._last.interrupted_by_game and self._last.lookout.look()
            if not uncovered:
                return "This puzzle has had its turn."
        if self._settings.watch and puzzle.listed and not puzzle.playable:
            return "This puzzle has no word left to play."
        if not puzzle.listed and puzzle.solution.rules == "path" and not self._unlisted_boards:
            return NOT_ASKED
        return unplayable(puzzle) or self._settings.objection(puzzle)

    def _await_hands_off(self) -> None:
        before = None
        while before != (before := self._desktop.pointer.position()):
            self._clock.sleep(HANDS_OFF_S)

    def _learn(self, puzzle: Puzzle, played: Played) -> None:
        from bot.app.play.learning import learn

        try:
            count = learn(puzzle, played, letters_folder())
        except BadInput as error:
            self._audience.note(str(error))
        else:
            self._audience.note(f"Kept {count} new letters in {letters_folder()}. Train on them with: wordbot train")


def _waiter(screen: Screen, read: Reader, options: Options) -> Waiter:
    return Waiter(screen, read, options.region and Area(*options.region), Clock())
