"""One whole game: play what was read, read again if the page is zoomed, and say how it went."""

import logging
import math
from contextlib import suppress
from dataclasses import replace

from bot.desktop import Desktop
from bot.errors import NoPuzzle, Stopped, Unavailable, WordbotError
from bot.player.actor import Actor, GridLost
from bot.player.clock import Clock
from bot.player.loop import PlayLoop
from bot.player.options import PlayOptions
from bot.player.outcome import Conclusion, conclude
from bot.player.progress import OnProgress
from bot.player.puzzle import PuzzleReader, ScreenPuzzle
from bot.player.result import Played
from bot.player.scorecard import Scorecard
from bot.player.scrolling.survey import QUICK_TIMEOUT_S, survey, wheel_moves_something
from bot.player.scrolling.view import PageView
from bot.player.tracking.tracker import GridTracker

log = logging.getLogger(__name__)

MAX_READINGS = 5
MAX_PITCH_CHANGE = 0.03  # of the pitch: a greater change means that the page was zoomed, or moved to another monitor


class Game:
    def __init__(
        self, desktop: Desktop, read: PuzzleReader, view: PageView, options: PlayOptions, clock: Clock
    ) -> None:
        self._desktop, self._read, self._clock = desktop, read, clock
        self._scorecard = Scorecard(view.puzzle)
        self._options = replace(options, press_button=options.press_button and bool(view.puzzle.submit_button))
        self.tracker = self._track(view)  # of the latest reading
        self.interrupted_by_game = False  # the grid was covered or went, with words left

    def play(self, on_progress: OnProgress) -> Played:
        """Play the game and return its result. However play ends, the button is up and the user has the mouse back."""
        started, first = self._clock.now(), self.tracker.puzzle
        error: WordbotError | None = None
        try:
            for _ in range(MAX_READINGS):
                if not (view := self._play_reading(on_progress, started + (self._options.time or math.inf))):
                    break
                self.tracker = self._track(view)
                self._scorecard.add_reading(view.puzzle)
        except (Stopped, Unavailable) as stop:
            error, self.interrupted_by_game = stop, isinstance(stop, GridLost)
        finally:
            self._desktop.hand_back()
        findings = self._scorecard.findings(self.tracker.view)
        won, evidence, reason = Conclusion(False, None, "") if error else conclude(findings)
        played = Played(
            rules=first.solution.rules,
            grid=self.tracker.puzzle.solution.grid,
            words=tuple(findings.words),
            listed=first.listed,
            won=won,
            evidence=evidence,
            reason=reason,
            gesture=self._scorecard.gesture,
            seconds=self._clock.now() - started,
            warnings=self.tracker.view.warnings,
        )
        return replace(played, stopped=str(error), error_code=error.code) if error else played

    def _play_reading(self, on_progress: OnProgress, until: float) -> PageView | None:
        """Play the tracker's puzzle. Return a new reading of the puzzle if play should go on with one."""
        view, actor = self.tracker.view, Actor(self._desktop, self.tracker, self._clock)
        if view.puzzle.listed and not view.puzzle.playable:
            return None
        try:
            loop = PlayLoop(actor, self._read, self._options, until, self._scorecard.done)
            try:
                loop.play(on_progress)
            finally:
                self._scorecard.record(loop)
        except GridLost:
            again = self._read_again() if view.puzzle.listed else None
            if not again or abs(again.seen.pitch / view.puzzle.seen.pitch - 1) <= MAX_PITCH_CHANGE:
                raise
            log.info("the grid has changed its size")
            return self._survey(again)
        conclusion = conclude(self._scorecard.findings(view))
        if not conclusion.won:
            loop.ending.await_announcement()
            self._scorecard.record(loop)
        is_slow = loop.player.answer_s > 2 * QUICK_TIMEOUT_S and view.wheel_was_quick
        may_have_more = conclusion.won and not (loop.verifier.counter.count or loop.ending.closing_move)
        if is_slow and may_have_more and loop.rules.must_take and wheel_moves_something(actor):
            log.info("the screen was too slow to show the first turn of the wheel")
            if again := self._read_again():
                return self._survey(again)
            self.tracker = self._track(replace(view, puzzle=replace(view.puzzle, list_gap="unread")))
        return None

    def _track(self, view: PageView) -> GridTracker:
        return GridTracker(self._desktop.screen, view, self._clock)

    def _survey(self, puzzle: ScreenPuzzle) -> PageView:
        if not self._options.scroll:
            return PageView.of(puzzle)
        return survey(self._desktop, self._read, puzzle, self._clock, patient=True)

    def _read_again(self) -> ScreenPuzzle | None:
        old = self.tracker.puzzle
        for area in dict.fromkeys([self.tracker.view.screen_area, *self._desktop.screen.monitors()]):
            with suppress(NoPuzzle):
                new = self._read(self._desktop.screen.grab(area))
                if new.listed and new.solution.rules == old.solution.rules and new.same_letters(old):
                    return new
        return None
