"""The game's page, for one reading of the puzzle: play a word on it, look at it, and have the record judged."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import filterfalse

from bot.desktop import Area
from bot.player.actions import Erase, InputMethod, Pace, PressSubmit, Tap
from bot.player.actor import COVERED, Actor, GridLost
from bot.player.games.game import Game, Turn
from bot.player.judge import Move, Record, Verdicts, judge
from bot.player.judge.record import Highlight
from bot.player.scrolling.scan import DOWN, UP
from bot.player.scrolling.view import notches_for
from bot.player.selection import CellSelection, TextSelection
from bot.player.tracking.changes import changed_cells, highlighted_cells, recoloured_letters
from bot.player.vocabulary import folded
from bot.player.watching.lookout import Lookout, Sighting
from bot.player.watching.observer import Observer
from bot.player.watching.tiles import highlight_of, highlighted_words
from bot.puzzle.grid import Cell
from bot.puzzle.solution import Place

log = logging.getLogger(__name__)

RESPONSE_S = 0.25  # for the tiles to show a selection


class GamePage:
    def __init__(self, actor: Actor, game: Game, record: Record) -> None:
        self.actor, self.game, self.record = actor, game, record
        self.tracker, self.patience, self.clock = actor.tracker, actor.patience, actor.patience.clock
        puzzle = self.tracker.puzzle
        button = [puzzle.submit_button.area] if game.is_board and puzzle.submit_button else []
        actor.wheel.bring_into_view(puzzle.extent(0.5), [*puzzle.entries.values(), *puzzle.progress_areas[:1], *button])
        actor.observe_unhovered()
        self._words_wanted = puzzle.words_wanted
        self.observer = Observer(self.tracker, record, judge(record).accepted, is_board=game.is_board)
        start = self.observer.start
        if not record.moves and not game.is_guessing:
            game.looks_done = set(map(puzzle.key, highlighted_words(self.tracker, start)))
        self.cell_selection = CellSelection(actor, start)
        self.text_selection = TextSelection(actor, self.cell_selection, start)
        self.before_move, self._doubts_score = start, False
        self._unfinished: Place = ()  # the cells of a word that is being tapped
        self.submitted_at = self.clock.now()  # when the last word was submitted
        self.unanswered_at = self.submitted_at  # when `look` last saw a page that did not satisfy `is_enough`
        self._screen_before = self.tracker.grab_screen()  # Text that is absent from this capture is new.
        self.verdicts = self._judge()

    def play(self, turn: Turn, method: InputMethod, *, checks_response: bool, answer_s: float = 0) -> None:
        """Play one word, and add the move to the record.

        On a board, the answer to the previous word is captured just before this word is submitted, and at least
        `answer_s` after the previous word was submitted.
        """
        actor, cells = self.actor, turn.cells
        self.bring_into_view(cells)
        if method.gesture == "drag":
            self.text_selection.drop_before_drag(cells[0])
        if checks_response:
            self.before_move = self.tracker.snapshot()
        move = Move(turn.word, cells, method, reading=self.observer.reading)

        def before_submitting() -> None:
            nonlocal move
            if checks_response:
                move = self._with_selection(move)
            if self.game.is_board:
                self.patience.sleep(self.submitted_at + answer_s - self.clock.now())
                self.observer.take(self.tracker.snapshot())
                move = self._with_echo(move)

        may_select_text = method.gesture == "drag" and self.text_selection.selects_text is None
        self.tracker.note_selecting(cells, may_select_text=may_select_text)
        self._unfinished = () if method.gesture in ("drag", "type") else cells
        was_completed = actor.perform(method.actions(cells, turn.word), turn.pace, before_submitting)
        if method.gesture == "type" or not was_completed:
            move = replace(move, responded=was_completed, selection=None)
        self.submitted_at, self._unfinished = self.clock.now(), ()
        self.record.moves.append(replace(move, time=self.submitted_at, lag=self.patience.lag))
        if was_completed and (self.game.erases_words or method.gesture == "type"):
            actor.perform([Erase(len(turn.word), cells[-1])], Pace(turn.pace.pause))
        if not self.game.is_guessing:
            self.tracker.note_highlighted(cells)
        how = f"{method} in one jump" if turn.pace.jumps and actor.selects_lines else method
        log.info("played %s by %s at %.0f ms, response %s", turn.word, how, turn.pace.pause * 1000, move.responded)
        if self.game.is_board:
            self._judge()

    def _with_selection(self, move: Move) -> Move:
        """Return the move with how its tiles look while they are selected, if any of them could show that."""
        if not (cells := self._cells_that_can_show_selection(move.method.selected_cells(move.cells))):
            return move
        selection = self.patience.await_effect(lambda: self._selection(cells), RESPONSE_S)
        return replace(move, responded=selection is not None, selection=selection)

    def _with_echo(self, move: Move) -> Move:
        """Return the move as one that the game responded to, if a box shows the selected word."""
        is_echoed = any(folded(text).endswith(folded(move.word)) for text, _ in self.record.snapshots[-1].texts)
        return replace(move, responded=True) if is_echoed else move

    def select_all_and_check(self, turns: Sequence[Turn], method: InputMethod, until: float) -> None:
        """Select every word, and press any button once. A second tap would deselect a tile that two words share."""
        selected: set[Cell] = set()
        self.expect_message()
        for word, cells, pace in turns:
            if self.clock.now() >= until:
                return
            self.bring_into_view(cells)
            self.tracker.note_selecting(cells)
            actions = method.actions(cells)
            self.actor.perform(
                [each for each in actions if not (isinstance(each, Tap) and each.cell in selected)], pace
            )
            selected.update(cells)
            self.tracker.note_highlighted(cells)
            self.record.moves.append(Move(word, cells, method, time=self.clock.now(), reading=self.observer.reading))
        if self.game.may_press_button:
            self.actor.perform([PressSubmit()], turns[-1].pace)
        self.submitted_at = self.clock.now()

    def look(self, is_enough: Callable[[Verdicts], object], seconds: float, *, may_end: bool = False) -> bool:
        """Judge the page whenever it has changed and is still, until the verdicts satisfy `is_enough` or time runs out.

        Returns whether `is_enough` was satisfied. If the game `may_end` now, whatever covers the grid is read at once.
        """
        self.actor.park()
        lookout = Lookout(self.tracker)

        def satisfies(sighting: Sighting) -> bool:
            is_dialog = may_end and sighting.is_still and not sighting.is_clear
            screens = (self._screen_before, self.tracker.grab_screen()) if is_dialog else None
            self.observer.take(sighting.observation, is_clear=sighting.is_clear, screens=screens, seen_at=sighting.time)
            return bool(is_enough(self._judge()))

        is_satisfied = self.patience.wait_until(lambda: any(map(satisfies, lookout.poll())), seconds)
        is_satisfied = is_satisfied or any(map(satisfies, lookout.poll(force=True)))
        self.unanswered_at = lookout.passed_at or self.unanswered_at
        return is_satisfied

    def await_highlight(self, move: Move) -> None:
        """Wait until the screen shows the end of the move's word. An older frame could lack a dialog that is open."""
        others = {cell for each in self.record.moves if each.word != move.word for cell in each.cells}
        if end := tuple(cell for cell in move.cells if cell not in others and self.tracker.in_view(cell))[-1:]:
            start, index = self.observer.start, self.tracker.index
            self.patience.wait_until(lambda: highlight_of(end, start, self.tracker.snapshot(), index), RESPONSE_S)

    def look_once(self) -> None:
        """Park the pointer and judge the page, waiting only briefly for the page to be still."""
        self.look(lambda _verdicts: True, 0)

    @property
    def shows_all_evidence(self) -> bool:
        """Whether the counter and the whole list are in view."""
        view = self.tracker.view
        return not view.list_box and (
            not view.page or all(map(self.tracker.snapshot().shows, self.observer.evidence_areas))
        )

    def look_elsewhere(self, is_enough: Callable[[Verdicts], object]) -> None:
        """Scroll to the counter and through the list, if they are out of view, until `is_enough` is satisfied."""
        for place in self.observer.evidence_areas:
            if self.tracker.view.page and not is_enough(self.verdicts) and not self.tracker.snapshot().shows(place):
                self.actor.wheel.bring_into_view(place, [self.tracker.puzzle.extent(0.5)])
                self.look(is_enough, 0)
        if (box := self.tracker.view.list_box) and not is_enough(self.verdicts):
            observations = [self.actor.observe()]
            notches = notches_for(box.viewport.height, box.notch)
            for direction in (UP, DOWN):
                while self.actor.wheel.scroll_box(direction * notches, box.viewport)[1]:
                    observations.append(self.actor.observe())
            self.observer.take(self.actor.observe(), whole_box=observations)
            self._judge()

    def glance(self) -> None:
        """Judge the page as it is, without touching the pointer."""
        observation, is_clear = self.tracker.look()
        self.observer.take(observation, is_clear=is_clear)
        self._judge()

    def read_messages(self) -> None:
        """Judge the page, with any text that is new anywhere on the screen."""
        observation, is_clear = self.tracker.look()
        self.observer.take(observation, is_clear=is_clear, screens=(self._screen_before, self.tracker.grab_screen()))
        log.info("new text: %s", self.record.snapshots[-1].messages)
        self._judge()

    def bring_into_view(self, cells: Place) -> None:
        if self.tracker.view.page and not all(map(self.tracker.in_view, cells)):
            also: list[Area] = [self.tracker.puzzle.extent(0.5), *self.observer.evidence_areas]
            self.actor.wheel.bring_into_view(self.actor.cell_area(cells), also)

    def drop_selected_text(self, move: Move) -> bool:
        """Return whether the move was a drag that has selected text, and click that selection away."""
        is_drag = move.method.gesture == "drag"
        if not (is_drag and self.text_selection.note_drag(self.before_move, self.actor.observe(), move.cells)):
            return False
        self.text_selection.drop(move.cells[0])
        self.look_once()
        return True

    def clear_selection(self, move: Move) -> bool:
        """Clear whatever the move has left selected, and return whether there was anything."""
        if not move.method.can_be_cleared:
            return False
        self.bring_into_view(move.cells)
        return self.cell_selection.clear(self.before_move, move.cells, all_tapped=move.method.gesture == "tap-each")

    def restore_highlights(self, move: Move) -> bool:
        """Mark again the tiles of found words that the move's taps have unmarked. Return whether there were any."""
        if (
            move.method != InputMethod("tap-each")
            or move.word in self.verdicts.accepted
            or self.game.is_over(self.verdicts)
        ):
            return False
        found = {cell for each in self.record.moves if each.word in self.verdicts.accepted for cell in each.cells}
        self.bring_into_view(move.cells)
        return self.cell_selection.restore_highlights(self.before_move, [cell for cell in move.cells if cell in found])

    def clear_unfinished_word(self) -> None:
        """Clear the taps of a word that was cut short."""
        if self._unfinished:
            self.cell_selection.clear(self.before_move, self._unfinished, all_tapped=True)
            self._unfinished = ()

    def begun_word(self) -> str | None:
        """Return a played word that has only its first tile selected. Some games let no tap undo that selection."""
        changed, index = recoloured_letters(self.observer.start, self.tracker.snapshot()), self.tracker.index
        selected = {move.word: [cell for cell in move.cells if changed[index[cell]]] for move in self.record.moves}
        return next((move.word for move in self.record.moves if selected[move.word] == [move.cells[0]]), None)

    def await_new_tiles(self, move: Move, seconds: float) -> None:
        """Wait for the game to replace the move's tiles. If the game does so, raise GridLost, to have them read."""
        self.actor.park()
        if cell := self.patience.wait_until(
            lambda: next(filterfalse(self.tracker.shows_letter, move.cells), None), seconds
        ):
            raise GridLost(COVERED, cell)

    def stays_selected(self, move: Move) -> bool:
        """Whether the move's tiles differ from how they looked before the move."""
        return highlight_of(move.cells, self.before_move, self.tracker.snapshot(), self.tracker.index) is not None

    def _cells_that_can_show_selection(self, cells: Place) -> Place:
        """Return the cells that would show a selection. The highlight of a found word may hide one."""
        if self.game.is_board:
            return cells
        highlighted = changed_cells(self.observer.start, self.before_move) | highlighted_cells(self.observer.start)
        return tuple(cell for cell in cells if not highlighted[self.tracker.index[cell]])

    def expect_message(self) -> None:
        """Capture the screen before a move that may end the game, so that a later message can be told from old text."""
        screen = self.tracker.grab_screen()
        if self.tracker.observe():
            self._screen_before = screen

    def _selection(self, cells: Place) -> Highlight | None:
        """Return how the cells look if they show as selected. On a board, the previous word may have selected them."""
        now, index = self.tracker.snapshot(), self.tracker.index
        cells = tuple(cell for cell in cells if now.in_view[index[cell]])
        earlier = [self.before_move, self.observer.start] if self.game.is_board else [self.before_move]
        return next(filter(None, (highlight_of(cells, before, now, index) for before in earlier)), None)

    def _judge(self) -> Verdicts:
        self.verdicts = judge(self.record, self._words_wanted)
        if self.game.is_board and self.verdicts.stakes.penalty and not self._doubts_score:
            self._doubts_score = True  # The number that fell may be the points of a word that the page has listed.
            self.observer.resume_reading_text()
            self.verdicts = judge(self.record, self._words_wanted)
        self.observer.reads_new_text &= self._doubts_score or not self.verdicts.counter_has_moved
        numbers = [(each.meaning, each.value, each.total) for each in self.record.snapshots[-1].numbers.values()]
        kinds = Counter(self.verdicts.accepted.values())
        log.debug("accepted %s, rejected %d, numbers %s", dict(kinds), len(self.verdicts.rejected), numbers)
        return self.verdicts
