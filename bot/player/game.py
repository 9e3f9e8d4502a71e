"""One whole game: play what was read, read again if there may be more, and say how it went."""

import logging
from collections.abc import Callable
from contextlib import suppress

from bot.desktop import Area, Desktop, Frame
from bot.desktop.geometry import around
from bot.errors import NoPuzzle, Stopped
from bot.player.changes import differs
from bot.player.clock import Clock
from bot.player.frames import crop, painted_over
from bot.player.hand import GridLost, Hand
from bot.player.lines import LineGame
from bot.player.lookout import Lookout
from bot.player.manner import Manner
from bot.player.paths import PathGame
from bot.player.puzzle import Puzzle, Reader
from bot.player.result import Outcome, Played
from bot.player.tactics import Tactics
from bot.player.tally import Tally
from bot.player.view import GRID_MARGIN, View
from bot.puzzle.solution import Word

log = logging.getLogger(__name__)

READINGS = 20  # of one game at most: a list that scrolls shows a few new words each time
ZOOMED = 0.03  # of the pitch: a greater change means that the page was zoomed, or moved to another monitor
LIST_MARGIN = 2  # pitches around the list in which more entries could appear
NEW_ENTRY_SHARE = 0.0005  # of that area: less than one short word

Progress = Callable[[int], None]  # is told how many words are done


class Game:
    def __init__(self, desktop: Desktop, read: Reader, puzzle: Puzzle, manner: Manner, clock: Clock) -> None:
        self._desktop, self._read, self._puzzle, self._manner, self._clock = desktop, read, puzzle, manner, clock
        self._tactics = Tactics(manner.gesture, manner.delay)
        self._tally = Tally(puzzle)
        self._gesture: str | None = None
        self.lookout = self._lookout(puzzle)  # of the latest reading
        self.interrupted_by_game = False  # the grid was covered or went, with words left

    def play(self, progress: Progress) -> Played:
        """The button is up, and the mouse is the user's again, however this ends."""
        puzzle, tally, started, stopped = self._puzzle, self._tally, self._clock.now(), None
        try:
            words = tally.to_play(puzzle, "not-played")
            for _ in range(READINGS):
                if not words:
                    break
                words = self._play_words(words, progress)
        except Stopped as stop:
            stopped, self.interrupted_by_game = str(stop), isinstance(stop, GridLost)
        finally:
            self._desktop.hand_back()
        statuses = {word.status for word in tally.words}
        won = not stopped and (statuses <= {"taken", "already-done"} if puzzle.listed else "taken" in statuses)
        return Played(
            rules=puzzle.solution.rules,
            grid=puzzle.solution.grid,
            words=tally.words,
            listed=puzzle.listed,
            won=won,
            gesture=self._gesture,
            seconds=self._clock.now() - started,
            stopped=stopped,
            warnings=puzzle.solution.warnings,
        )

    def _play_words(self, words: list[Word], progress: Progress) -> list[Word]:
        """Returns the words that a new reading has left to play."""
        view = self.lookout.view
        try:
            turn = self._turn(words, progress)
            try:
                turn.play()
            finally:
                self._gesture = turn.gesture or self._gesture
                self._tally.record(turn.outcomes())
        except GridLost:
            again = self._read_again() if view.puzzle.listed else None
            if not again or abs(again.seen.pitch / view.puzzle.seen.pitch - 1) <= ZOOMED:
                raise
            log.info("the grid has changed its size")
            return self._go_on_with(again, retry=True)
        if turn.ended_by_game or not view.puzzle.entries:
            return []
        again = self._read_again() if self._tally.count("not-taken") or _list_has_changed(view) else None
        return self._go_on_with(again, retry=False) if again else []

    def _turn(self, words: list[Word], progress: Progress) -> LineGame | PathGame:
        hand, done = Hand(self._desktop, self.lookout, self._clock), self._tally.count("taken")
        if self._puzzle.solution.rules == "path":
            return PathGame(hand, words, self._manner, progress)
        return LineGame(hand, words, self._tactics, lambda count: progress(done + count))

    def _go_on_with(self, puzzle: Puzzle, *, retry: bool) -> list[Word]:
        self._tally.read_again(puzzle)
        statuses: list[Outcome] = ["not-played", "not-taken"] if retry else ["not-played"]
        words = self._tally.to_play(puzzle, *statuses)
        log.info("read the list again: %d more to play", len(words))
        if not words or self._tactics.hopeless:
            return []
        self.lookout = self._lookout(puzzle)
        return words

    def _lookout(self, puzzle: Puzzle) -> Lookout:
        return Lookout(View(self._desktop.screen, puzzle, list(puzzle.entries.values())), self._clock)

    def _read_again(self) -> Puzzle | None:
        old = self.lookout.view.puzzle
        for area in dict.fromkeys([old.frame.area, *self._desktop.screen.monitors()]):
            with suppress(NoPuzzle):
                new = self._read(self._desktop.screen.grab(area))
                if new.listed and new.solution.rules == old.solution.rules and new.same_letters(old):
                    return new
        return None


def _list_has_changed(view: View) -> bool:
    """If nothing in or around it has, there is no need to read it again."""
    puzzle = view.puzzle
    left, top, width, height = around(puzzle.entries.values())
    margin = round(LIST_MARGIN * puzzle.pitch)
    wide = Area(left - margin, top - margin, width + 2 * margin, height + 2 * margin)
    area = wide.overlap(puzzle.frame.area) or wide
    now = Frame(crop(view.grab(view.moved(area)), view.moved(area)), area)
    then = Frame(crop(puzzle.frame, area), area)
    grid = puzzle.extent(GRID_MARGIN)
    return differs(painted_over(then, grid).pixels, painted_over(now, grid).pixels, NEW_ENTRY_SHARE)
