"""One whole game: play what was read, read again whenever the page is not as expected, and say how it went."""

import logging
import math
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from bot.desktop import Desktop, Frame
from bot.errors import NoPuzzle, Stopped, Unavailable
from bot.player.actor import COVERED, Actor, GridLost, OutOfView
from bot.player.clock import Clock
from bot.player.frames import pasted
from bot.player.games import kind_of
from bot.player.games.game import Conclusion, Standing
from bot.player.habits import Habits
from bot.player.judge import Record, judge
from bot.player.new_words import with_new_words
from bot.player.options import PlayOptions
from bot.player.page import GamePage
from bot.player.patience import Patience
from bot.player.progress import OnProgress, ProgressMeter
from bot.player.puzzle import PuzzleReader, ScreenPuzzle
from bot.player.result import Played
from bot.player.scrolling.survey import learn_to_scroll, survey, wheel_moves_something
from bot.player.scrolling.view import PageView
from bot.player.tracking.changes import differs
from bot.player.tracking.tracker import GridTracker
from bot.player.turns import TurnPlayer
from bot.player.waiting import holds_still
from bot.puzzle.grid import Cell

log = logging.getLogger(__name__)

COVER_S = 6.0  # A toast or confetti is over by then, and a dialog is not.
MESSAGE_S = 1.6  # from the last word until a game has put up its closing message
SCREEN_POLL_S = 0.1
MAX_RESTLESS_POLLS = 8  # A screen that is never still is read after this many polls.
MIN_CHANGED_SHARE = 0.0005  # of the screen's pixels: a change that is smaller than a short word is ignored
MAX_IDLE_RECOVERIES = 4  # times in a row that the grid comes back or is read again, and no word can be played


class Player:
    def __init__(
        self, desktop: Desktop, read: PuzzleReader, view: PageView, options: PlayOptions, clock: Clock
    ) -> None:
        self._desktop, self._read, self._clock = desktop, read, clock
        self._options = replace(options, press_button=options.press_button and bool(view.puzzle.submit_button))
        self._game = kind_of(view.puzzle)(view.puzzle, self._options)
        self.record, self._habits = Record(), Habits()
        self._patience = Patience(clock, desktop.user_took_over)
        self._turns: TurnPlayer | None = None
        self.tracker = GridTracker(desktop.screen, view, clock)  # of the latest reading
        self._list_gap = view.list_gap
        self.interrupted_by_game = False  # The grid was covered or went, with words left.

    def play(self, on_progress: OnProgress) -> Played:
        """Play the game and return its result. However play ends, the button is up and the user has the mouse back."""
        started, first = self._clock.now(), self.tracker.puzzle
        error: Stopped | Unavailable | None = None
        try:
            self._play_readings(started + (self._options.time or math.inf), on_progress)
        except (Stopped, Unavailable) as stop:
            error, self.interrupted_by_game = stop, isinstance(stop, GridLost)
        finally:
            self._desktop.hand_back()
        standing = self._standing
        outcome, reason, evidence = Conclusion("stopped", "") if error else self._game.conclude(standing)
        played = Played(
            rules=first.solution.rules,
            grid=self.tracker.puzzle.solution.grid,
            words=tuple(self._game.report(standing)),
            listed=first.listed,
            won=outcome == "won",
            outcome=outcome,
            evidence=evidence,
            reason=reason,
            gesture=standing.method.gesture if standing.method and (standing.verdicts.accepted or evidence) else None,
            seconds=self._clock.now() - started,
            warnings=self.tracker.view.warnings,
        )
        return replace(played, stopped=str(error), error_code=error.code) if error else played

    @property
    def _standing(self) -> Standing:
        return self._turns.standing if self._turns else Standing(judge(self.record), ())

    def _play_readings(self, until: float, on_progress: OnProgress) -> None:
        meter, idle_readings = ProgressMeter(self._game, self._clock, until, on_progress), 0
        while idle_readings < MAX_IDLE_RECOVERIES:
            moves = len(self.record.moves)
            self._await_first_sight()
            page = GamePage(Actor(self._desktop, self.tracker, self._patience), self._game, self.record)
            self._turns = TurnPlayer(page, self._habits, self._list_gap, until, meter.report)
            try:
                view = self._play_page(page, self._turns)
            except Stopped:
                with suppress(Unavailable):
                    page.glance()  # The words of an unfinished batch have not been judged.
                raise
            if not view:
                return
            self._go_on_with(view)
            idle_readings = idle_readings + 1 if len(self.record.moves) == moves else 0

    def _go_on_with(self, view: PageView) -> None:
        old, new = self.tracker.puzzle.solution.grid, view.puzzle.solution.grid
        if new == old or new.shape != old.shape:  # Once tiles have changed, the entries of taken words look misread.
            self._list_gap = view.list_gap
        self.tracker = GridTracker(self._desktop.screen, view, self._clock)
        self._game.update(view.puzzle)

    def _await_first_sight(self) -> None:
        """Wait for the grid, and read it again if need be. A stalled browser may scroll long after the wheel."""
        if self.tracker.observe():
            return
        screens = _StillScreens(self.tracker)

        def check_screen() -> PageView | bool | None:
            return bool(self.tracker.observe()) or (screens.has_new_still_frame() and self._read_again())

        if isinstance(view := self._patience.wait_until(check_screen, COVER_S, SCREEN_POLL_S), PageView):
            self._go_on_with(view)

    def _play_page(self, page: GamePage, turns: TurnPlayer) -> PageView | None:
        """Play one reading. Return a new reading if play goes on with one, or None once the game has ended."""
        losses: Counter[int] = Counter()  # how often the grid was lost after each number of moves
        while True:
            try:
                turns.play()
                if view := self._more_of_the_list(page):
                    return view
                if self._may_go_on(page) and self._game.add_guesses(self._standing):
                    continue
                self._await_closing_message(page)
                return None
            except GridLost as lost:
                log.info("%s", lost)
                if self._has_ended(page):
                    return None
                losses[len(self.record.moves)] += 1
                if losses[len(self.record.moves)] > MAX_IDLE_RECOVERIES:
                    raise
                recovery = self._find_cell(page) if isinstance(lost, OutOfView) else self._await_grid(page, lost.cell)
                if isinstance(recovery, PageView):
                    return recovery
                asks_to_be_closed = self._game.is_board and page.verdicts.refusal  # We never press a dialog's buttons.
                if self._has_ended(page) or (not recovery and (asks_to_be_closed or self._has_played_every_word())):
                    return None
                if not recovery:
                    raise
                page.look_once()
                page.clear_unfinished_word()

    def _may_go_on(self, page: GamePage) -> bool:
        """Whether the game has taken words, has not said that it is over, and still shows its grid."""
        is_open = not self._game.is_over(page.verdicts) and not self._standing.ran_out_of_time
        return bool(is_open and page.verdicts.accepted and self.tracker.observe())

    def _has_ended(self, page: GamePage) -> bool:
        is_won = not self._game.is_board and self._game.conclude(self._standing).outcome == "won"
        return is_won or self._game.is_over(page.verdicts)

    def _has_played_every_word(self) -> bool:
        """Whether only the answer to the last word is outstanding, so that whatever covers the grid may be the end."""
        standing = self._standing
        if not standing.moves or not standing.method:
            return False
        count, last = standing.verdicts.count, standing.moves[-1].word
        if count and count.words_left == 1 and not standing.verdicts.count_is_current:
            return True
        return all(turn.word == last or turn.word in standing.tries for turn in self._game.next_turns(standing))

    def _find_cell(self, page: GamePage) -> PageView | bool:
        """Return True if the page can now be scrolled to a cell that left the window, or else any new reading."""
        may_have_grown = self._options.scroll and not self.tracker.view.page and self.tracker.observe()
        return bool(may_have_grown and learn_to_scroll(page.actor)) or self._read_again() or False

    def _await_grid(self, page: GamePage, cell: Cell | None) -> PageView | bool:
        """Wait until the grid shows again, or the game ends or changes.

        Returns the new reading if the game changed, True if the grid is back or the game ended, and False otherwise.
        """
        page.actor.park()
        screens = _StillScreens(self.tracker)

        def check_screen() -> PageView | bool:
            if self.tracker.shows_letter(cell) if cell else self.tracker.observe():
                return True
            if not screens.has_new_still_frame():
                return False
            page.read_messages()
            return self._has_ended(page) or self._read_again() or False

        return self._patience.wait_until(check_screen, COVER_S, SCREEN_POLL_S)

    def _await_closing_message(self, page: GamePage) -> None:
        """Read what the game says at its end, unless the game is known to be won. A board may yet announce a loss."""
        if not self.record.moves or self._has_ended(page):
            return
        self._desktop.hand_back()
        screens = _StillScreens(self.tracker)

        def has_ended() -> bool:
            if screens.has_new_still_frame():
                page.read_messages()
            return self._has_ended(page)

        waited_s = self._clock.now() - page.submitted_at
        self._patience.wait_until(has_ended, max(MESSAGE_S - waited_s, 2 * SCREEN_POLL_S), SCREEN_POLL_S)

    def _read_again(self) -> PageView | None:
        """Return the game's new reading, if its tiles have changed, or its grid has a new size or place."""
        old = self.tracker.puzzle
        for area in dict.fromkeys([self.tracker.view.screen_area, *self._desktop.screen.monitors()]):
            with suppress(NoPuzzle):
                new = self._read(self._desktop.screen.grab(area))
                if new.seen.is_covered or self.tracker.is_as_read(new) or not holds_still(new, self._desktop.screen):
                    continue
                view = self._survey(new) if self.tracker.view.page or new.cut_sides else PageView.of(new)
                if self._game.continues_in(view.puzzle, self._standing.verdicts):
                    self._habits.letters_change |= view.puzzle.solution.grid != old.solution.grid
                    log.info("read the puzzle again")
                    return view
        return None

    def _more_of_the_list(self, page: GamePage) -> PageView | None:
        """Return a new reading if the list holds words that were not seen: a list may grow, or scroll sideways."""
        if not self.tracker.puzzle.entries or not self._may_go_on(page):
            return None
        page.read_messages()
        if not self._may_go_on(page):
            return None
        if new := with_new_words(page, self._read):
            return replace(self.tracker.view, puzzle=new, shift=self.tracker.shift)
        return self._survey_after_play(page)

    def _survey_after_play(self, page: GamePage) -> PageView | None:
        """Return the whole page if the wheel moves anything, where that was put off or watched too briefly."""
        view = self.tracker.view
        if not self._options.scroll or view.wheel_watched_s > self._patience.lag or not self._may_go_on(page):
            return None
        self.tracker.view = replace(view, wheel_watched_s=math.inf)
        if not wheel_moves_something(page.actor):
            return None
        page.actor.observe()
        whole = self._survey(replace(view.puzzle, frame=pasted(view.puzzle.frame, self.tracker.grab_screen())))
        if not GridTracker(self._desktop.screen, whole, self._clock).observe():
            raise GridLost(COVERED)
        return whole

    def _survey(self, puzzle: ScreenPuzzle) -> PageView:
        if not self._options.scroll:
            return PageView.of(puzzle)
        return survey(self._desktop, self._read, puzzle, self._patience, patient=True)


class _StillScreens:
    """Tells when the screen shows something new and holds still."""

    def __init__(self, tracker: GridTracker) -> None:
        self._tracker, self._restless_polls = tracker, 0
        self._previous = tracker.grab_screen()
        self._reported: Frame | None = None

    def has_new_still_frame(self) -> bool:
        previous, self._previous = self._previous, self._tracker.grab_screen()
        pixels = self._previous.pixels
        self._restless_polls += 1
        if self._restless_polls < MAX_RESTLESS_POLLS and differs(previous.pixels, pixels, MIN_CHANGED_SHARE):
            return False
        if self._reported and not differs(self._reported.pixels, pixels, MIN_CHANGED_SHARE):
            return False
        self._reported, self._restless_polls = self._previous, 0
        return True
