"""Waits for a puzzle, asks the user, and plays the puzzle. Under --watch, this repeats."""

import gc
import math
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Thread
from typing import TypeVar

from bot.app.folders import letters_folder
from bot.app.last_played import note_playing
from bot.app.play.debug import DebugFolder, debugging
from bot.app.play.device import Device, DeviceDesktop
from bot.app.play.listener import Plan, PlayListener
from bot.app.play.reading import finding_terminals, reader, under_a_terminal, unplayable
from bot.app.solve import Options
from bot.desktop import Area, Desktop, Screen, open_desktop, open_screen
from bot.errors import BadInput, NoPuzzle, Stopped, Unavailable
from bot.player.clock import Clock
from bot.player.options import PlayOptions
from bot.player.patience import Patience
from bot.player.player import Player
from bot.player.puzzle import PuzzleReader, ScreenPuzzle
from bot.player.recording import Recorder
from bot.player.result import Played
from bot.player.scrolling.survey import survey
from bot.player.scrolling.view import PageView
from bot.player.stopping import stop_on_signals
from bot.player.terminals.finder import Terminals
from bot.player.tracking.tracker import GridTracker
from bot.player.waiting import Objection, Waiter

MAX_AGREEMENT_S = 0.3  # If the user takes longer to agree, the screen may have changed and is read again.
POINTER_REST_S = 0.3  # of a resting pointer before a watched game: the user has just clicked to deal it
RULES_NEEDED = (
    "There is a grid with no word list, which might be anything. Give the rules as {rules} to play such grids."
)
NO_SIGN_OF_A_GAME = (
    "There is a grid with no word list, and nothing on the page shows that it is a word game. "
    "If it is one, give the rules as {rules}."
)
BOARD_CHANGED = "The board has changed, or a window covers it. Bring all of it back into view."
ALREADY_PLAYED = "Skipping this puzzle: wordbot has already played it."
DECLINED = "Skipping this puzzle, as you asked."

T = TypeVar("T")


@dataclass(frozen=True)
class Settings:
    wait: float = 60  # seconds for a puzzle to appear; --watch waits for ever
    watch: bool = False
    unlisted_grids: bool = True  # whether a grid with no list is played even though the rules were left to us
    learn: bool = False
    debug: Path | None = None
    device: Device | None = None  # to play on, in place of the desktop
    objection: Objection = lambda _puzzle: None
    clock_for: Callable[[Desktop], Clock] = lambda _desktop: Clock()  # The demo's clock films the screen between moves.

    def __post_init__(self) -> None:
        if not self.wait >= 0:
            raise BadInput("The wait must be a number of seconds, 0 or more.")


def play(
    options: Options, play_options: PlayOptions, settings: Settings, listener: PlayListener | None = None
) -> Played:
    with closing(games(options, play_options, settings, listener or PlayListener())) as played:
        return next(played)


def plan(options: Options, play_options: PlayOptions, settings: Settings, listener: PlayListener) -> Plan:
    """Return what would be played, without opening the pointer."""
    with stop_on_signals(), debugging(settings.debug) as debug, _opened(settings.device, open_screen) as screen:
        terminals = Terminals(screen, listener.show_line)
        waiter = _waiter(screen, reader(options, debug, terminals), terminals, options)
        puzzle = waiter.wait(settings.wait, lambda seen: under_a_terminal(seen) or unplayable(seen), listener.waiting)
        return Plan.of(puzzle, play_options)


def games(
    options: Options, play_options: PlayOptions, settings: Settings, listener: PlayListener
) -> Generator[Played, None, None]:
    """Yield each game as it ends.

    Under --watch that goes on until the user stops a game, or Stopped is raised between two games.
    """
    with stop_on_signals(), debugging(settings.debug) as debug, _opened(settings.device, open_desktop) as desktop:
        session = _Session(desktop, options, play_options, settings, listener, debug)
        if debug:
            listener.note(f"Saving what is seen in {debug.folder}. Look through the pictures before you share them.")
        while True:
            with session.before_reporting():
                played = session.play_next()
            if played:
                yield played
            if not settings.watch or session.stopped_by_user:
                return
            _free_captures()


def _free_captures() -> None:
    """Collect the last game's captures, which are large, but too few objects to set off a collection.

    Another thread does that, since a signal's Stopped would be lost if it were raised inside a finalizer.
    """
    collector = Thread(target=gc.collect)
    collector.start()
    collector.join()


def _opened(
    device: Device | None, open_own: Callable[[], AbstractContextManager[T]]
) -> AbstractContextManager[T | DeviceDesktop]:
    return open_own() if device is None else nullcontext(DeviceDesktop(device))


class _Session:
    def __init__(
        self,
        desktop: Desktop,
        options: Options,
        play_options: PlayOptions,
        settings: Settings,
        listener: PlayListener,
        debug: DebugFolder | None,
    ) -> None:
        self._desktop, self._play_options, self._settings, self._listener = desktop, play_options, settings, listener
        self._debug, self._clock = debug, settings.clock_for(desktop)
        self._terminals = Terminals(desktop.screen, listener.show_line)
        self._read = reader(options, debug, self._terminals)
        self._waiter = _waiter(desktop.screen, self._read, self._terminals, options)
        self._rules = options.rules
        self._agreed: Plan | None = None
        self._last: GridTracker | None = None  # of the puzzle that was last played or skipped
        self._objection_to_last = ALREADY_PLAYED
        self._interrupted_by_game = False
        self.stopped_by_user = False

    @contextmanager
    def before_reporting(self) -> Iterator[None]:
        """Once the block has ended in a result or a refusal, tell the listener whether its terminal is in view."""
        try:
            yield
        except NoPuzzle:
            self._look_for_terminal()
            raise
        self._look_for_terminal()

    def _look_for_terminal(self) -> None:
        try:
            self._terminals.find_own()
        except (Stopped, Unavailable):  # Neither may cost the user the result.
            self.stopped_by_user = True
        self._listener.looked_for_terminal(is_in_view=self._terminals.own_is_in_view)

    def play_next(self) -> Played | None:
        """Play the next puzzle and return the result, or None if the user declined the puzzle under --watch."""
        until = self._clock.now() + (math.inf if self._settings.watch else self._settings.wait)
        while True:
            puzzle = self._wait(self._objection, until)
            if not (agreed := self._ask_for_mouse(puzzle)):
                return None
            view = self._survey(agreed)
            if not (problem := self._objection_to(view.puzzle, may_scroll=False)):
                break
            self._desktop.hand_back()
            self._skip(view, problem)
            if self._clock.now() >= until:
                raise NoPuzzle(problem)
        plan = Plan.of(view.puzzle, self._play_options)
        if not self._user_still_agrees(plan, view):
            return None
        self._listener.playing(replace(plan, solution=replace(plan.solution, warnings=view.warnings)))
        note_playing()
        recorder = Recorder(self._desktop)
        player = Player(recorder, self._read, view, self._play_options, self._clock)
        recorder.follow(player)
        played = player.play(self._listener.progress)
        self._listener.recorded(recording := recorder.recording(played))
        self._last, self._objection_to_last = player.tracker, ALREADY_PLAYED
        self._interrupted_by_game = player.interrupted_by_game
        self.stopped_by_user = bool(played.stopped) and not player.interrupted_by_game
        if self._debug:
            self._debug.recorded(recording)
            with suppress(Unavailable):
                self._debug.ended(player.tracker.grab_screen(), played)
        if self._settings.learn:
            self._learn(player.tracker.puzzle, played)
        return played

    def _ask_for_mouse(self, puzzle: ScreenPuzzle) -> ScreenPuzzle | None:
        """Ask for the mouse. Return the puzzle as the screen then shows it, or None if the user declined."""
        # A word search with a list seldom has a Submit button.
        self._agreed = Plan.of(puzzle, self._play_options, find_button=not puzzle.listed)
        asked_at = self._clock.now()
        takes_mouse = puzzle.playable or not puzzle.listed or self._play_options.scroll
        if takes_mouse and not self._user_agrees(self._agreed, PageView.of(puzzle)):
            return None
        allowed_s = MAX_AGREEMENT_S
        if self._settings.watch:
            self._await_resting_pointer()
            allowed_s += POINTER_REST_S
        if self._clock.now() - asked_at > allowed_s:
            return self._look_again(puzzle)
        return puzzle

    def _user_still_agrees(self, plan: Plan, view: PageView) -> bool:
        """Ask anew if the plan now has a hidden list or a button that the first plan did not name."""
        assert self._agreed
        if (plan.needs_asking and not self._agreed.needs_asking) or (plan.button and not self._agreed.button):
            self._desktop.hand_back()
            if not self._user_agrees(plan, view):
                return False
            self._await_resting_pointer()
        return True

    def _user_agrees(self, plan: Plan, view: PageView) -> bool:
        self._listener.looked_for_terminal(is_in_view=self._terminals.own_is_in_view)
        if self._listener.agrees(plan, self._desktop.how_to_stop):
            return True
        if not self._settings.watch:
            raise Stopped("Nothing was played.")
        self._skip(view, DECLINED)
        return False

    def _survey(self, puzzle: ScreenPuzzle) -> PageView:
        if not self._may_scroll(puzzle):
            return PageView.of(puzzle)
        return survey(self._desktop, self._read, puzzle, Patience(self._clock, self._desktop.user_took_over))

    def _skip(self, view: PageView, objection: str) -> None:
        self._last = GridTracker(self._desktop.screen, view, self._clock)
        self._objection_to_last, self._interrupted_by_game = objection, False

    def _wait(self, objection: Objection, until: float) -> ScreenPuzzle:
        def tell(problem: str, seconds_left: float) -> None:
            if self._desktop.user_took_over():
                raise Stopped("Stopped: the mouse is in a corner of the screen.")
            self._listener.waiting(problem, seconds_left)

        return self._waiter.wait(round(max(until - self._clock.now(), 0), 1), objection, tell)

    def _look_again(self, agreed: ScreenPuzzle) -> ScreenPuzzle:
        def objection(puzzle: ScreenPuzzle) -> str | None:
            other_board = not puzzle.listed and not puzzle.same_letters(agreed)
            return self._objection(puzzle) or (BOARD_CHANGED if other_board else None)

        return self._wait(objection, math.inf if self._settings.watch else self._clock.now() + self._settings.wait)

    def _objection(self, puzzle: ScreenPuzzle) -> str | None:
        if problem := under_a_terminal(puzzle):
            return problem
        if self._last and puzzle.part_of(self._last.puzzle):
            gained_a_list = (
                puzzle.listed
                and not self._last.puzzle.listed
                and self._objection_to_last not in (ALREADY_PLAYED, DECLINED)
            )
            if not (gained_a_list or (self._interrupted_by_game and self._last.observe())):
                return self._objection_to_last
        return self._objection_to(puzzle, may_scroll=self._may_scroll(puzzle))

    def _may_scroll(self, puzzle: ScreenPuzzle) -> bool:
        """Return whether the wheel may be turned. Under --watch, only on a page that shows a list or a counter."""
        return self._play_options.scroll and (not self._settings.watch or puzzle.listed or bool(puzzle.words_left))

    def _objection_to(self, puzzle: ScreenPuzzle, *, may_scroll: bool) -> str | None:
        if self._settings.watch and puzzle.listed and not puzzle.playable:
            return "This puzzle has no word left to play."
        if problem := unplayable(puzzle, may_scroll=may_scroll):
            return problem
        if self._play_options.submit in ("button", "check") and not (may_scroll or puzzle.submit_button):
            return "There is no button that reads Submit, Enter or Check beside the grid. Leave out --submit."
        rules, may_ask = puzzle.solution.rules, self._settings.unlisted_grids and not self._settings.watch
        if not (puzzle.listed or self._rules == rules or (may_scroll and puzzle.solution.traits.is_straight)):
            if not may_ask:
                return RULES_NEEDED.format(rules=rules)
            if not may_scroll and not puzzle.is_a_word_game:
                return NO_SIGN_OF_A_GAME.format(rules=rules)
        return self._settings.objection(puzzle)

    def _await_resting_pointer(self) -> None:
        previous = None
        while (position := self._desktop.pointer.position()) != previous:
            previous = position
            self._clock.sleep(POINTER_REST_S)

    def _learn(self, puzzle: ScreenPuzzle, played: Played) -> None:
        from bot.app.play.learning import learn

        try:
            count = learn(puzzle, played, letters_folder())
        except BadInput as error:
            self._listener.note(str(error))
        else:
            self._listener.note(f"Kept {count} new letters in {letters_folder()}. Train on them with: wordbot train")


def _waiter(screen: Screen, read: PuzzleReader, terminals: Terminals, options: Options) -> Waiter:
    return Waiter(screen, finding_terminals(read, terminals), options.region and Area(*options.region), Clock())
