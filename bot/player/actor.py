"""The only code that presses, types or points. It presses only cells and buttons it has just seen."""

import logging
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise

import numpy as np

from bot.desktop import Area, Desktop, Point
from bot.desktop.geometry import around
from bot.desktop.keysyms import BACKSPACE, ENTER
from bot.errors import Stopped
from bot.player.actions import Action, Drag, Erase, Pace, PickEntry, PressEnter, PressSubmit, Tap, Type
from bot.player.frames import best_match, crop, gaps, grown, middle, moved
from bot.player.patience import Patience
from bot.player.puzzle import ZOOM_OUT
from bot.player.scrolling.mouse_wheel import SCREEN_MARGIN, MouseWheel
from bot.player.tracking.changes import change_amounts, differs, repainted_cells
from bot.player.tracking.observation import Observation
from bot.player.tracking.tracker import GridTracker
from bot.puzzle.grid import Cell
from bot.puzzle.solution import Place

log = logging.getLogger(__name__)

DRAWING_S = 0.04  # A dialog that opens at once takes two frames to show, and no press may come before that.
FLICKER_S = 0.3  # for the grid to show again, before something is taken to cover it
HOVER_FADE_S = 0.3
SELECTION_S = 0.25  # for a tile to show as selected
JUMP_S = 0.06  # for a cell to be selected or deselected, in a game that has just shown a selection
ECHO_S = 0.5  # for a game to show a typed letter
ECHO_REACH = 3  # pitches around the grid, within which a typed letter should appear
CARET_BLINK_S = 0.6  # A text caret blinks at least once in this time.
MIN_TEXT_LIKENESS = 0.85  # the correlation of a list's entry or a button's label with itself in other colours
DOUBLE_CLICK_REACH = 6  # points: two clicks that are further apart do not make a double click
PARKING_MARGIN = 0.9  # pitches outside the grid's corner, where no cell, row or column is hovered
GLIDE_STEPS = 12  # of the pointer from one cell to the next, when showing a word to the user
MAX_BUTTON_DRIFT = (12, 3)  # text heights across and down, by which a button may be pushed aside as the word is shown

COVERED = "Stopped: the grid is covered or gone. Unless the game is over, uncover it and run this again."


class GridLost(Stopped):
    """The grid is covered or gone."""

    def __init__(self, message: str, cell: Cell | None = None) -> None:
        super().__init__(message)
        self.cell = cell  # the cell that was about to be pressed


class OutOfView(GridLost):
    """A cell has left the window, and scrolling has not brought the cell back."""


class Actor:
    """Performs actions on the desktop, at the places where the tracker says that the cells are."""

    def __init__(self, desktop: Desktop, tracker: GridTracker, patience: Patience) -> None:
        self.tracker, self.patience = tracker, patience
        self._submitted_at = -math.inf  # when the last actions ended, which the game may answer with a dialog
        self._last_tap: Cell | None = None  # the last tapped cell, if that tap was at the cell's centre
        self.selects_lines: bool | None = None  # A drag was seen to select the cells that the pointer jumped over.
        self._has_typed = False  # The game has echoed a typed letter.
        self._desktop, self._pointer = desktop, desktop.pointer
        self._work_areas = desktop.work_areas()  # a pointer that rests on a taskbar opens things over the puzzle
        self.wheel = MouseWheel(desktop.pointer, tracker, patience, self.parking_place)

    def observe(self) -> Observation:
        """Return an observation as soon as the grid is there and holds still. Raises GridLost."""
        if observation := self.patience.wait_until(self.tracker.observe, FLICKER_S):
            return observation
        raise GridLost(COVERED)

    def observe_unhovered(self) -> Observation:
        """Move the pointer off the grid, let any hover effect fade, and return an observation."""
        pointer, tiles = self._pointer.position(), [self.tracker.snapshot().tiles]
        self.park()

        def has_faded() -> bool:
            tiles.append((now := self.tracker.snapshot()).tiles)
            has_settled = np.array_equal(tiles[-2], tiles[-1]) and not np.array_equal(tiles[0], tiles[-1])
            return has_settled or (pointer is not None and not self.tracker.is_lit(pointer, now))

        if pointer is None or self.tracker.is_lit(pointer):
            self.patience.wait_until(has_faded, HOVER_FADE_S, DRAWING_S)
        return self.observe()

    def park(self) -> None:
        """Rest the pointer in the same place for every observation, so that hover effects stay the same."""
        self._pointer.move(self.parking_place())

    def parking_place(self) -> Point:
        """Return a point just off a corner of the grid: the one that a window's edge or a taskbar displaces least."""
        grid, viewport = moved(self.tracker.puzzle.extent(PARKING_MARGIN), self.tracker.shift), self.tracker.viewport
        work_area = min(self._work_areas, key=lambda area: max(gaps(area, grid)))
        rows = work_area.overlap(work_area._replace(top=viewport.top, height=viewport.height)) or work_area
        room = grown(rows, -SCREEN_MARGIN)

        def inside(corner: Point) -> Point:
            return Point(min(max(corner.x, room.left), room.right), min(max(corner.y, room.top), room.bottom))

        corners = [Point(x, y) for y in (grid.bottom, grid.top) for x in (grid.left, grid.right)]
        return inside(min(corners, key=lambda at: abs(inside(at).x - at.x) + abs(inside(at).y - at.y)))

    def perform(
        self, actions: Sequence[Action], pace: Pace, before_submitting: Callable[[], None] = lambda: None
    ) -> bool:
        """Perform the actions. Call `before_submitting` before the last action, or before a final drag's release.

        Returns False if the word was not submitted: the game did not show its button, or that it has the keyboard.
        """
        self.patience.sleep(pace.rest)
        before = self.tracker.snapshot() if pace.waits_for_cells else None
        for number, action in enumerate(actions, 1):
            is_last = number == len(actions)
            if is_last and not isinstance(action, Drag):
                before_submitting()
            match action:
                case Drag(cells):
                    with self._pressed(cells[0], self.tracker.point, pace.pause):
                        self._trace(cells, pace, before)
                        if is_last:
                            before_submitting()
                case Tap(cell, is_selected):
                    with self._pressed(cell, self._tap_point, pace.pause, is_selected=is_selected):
                        self._last_tap = None if self._last_tap == cell else cell
                    if before and not is_last and not self._shows_selected(before, cell):
                        before, pace = None, pace.without_waiting()
                case PressSubmit() if not self._press_submit(pace):
                    return False
                case PressEnter(after) if self.tracker.shows_letter(after):
                    self._pointer.type(ENTER)
                case Erase(letters, after) if self.tracker.shows_letter(after):
                    self._pointer.type(BACKSPACE * letters)
                case PickEntry(word):
                    self._pick(word, pace)
                case Type(word, cells) if not self._type(word, cells, pace):
                    return False
        self._submitted_at = self.patience.clock.now()
        return True

    def _pick(self, word: str, pace: Pace) -> None:
        """Tap the word's entry, if the entry is in view and looks as it did when the list was read."""
        puzzle = self.tracker.puzzle
        entries = [(each.text, area) for each, area in puzzle.entries.items()] + puzzle.texts
        if area := next((area for text, area in entries if puzzle.solution.grid.key(text) == word), None):
            self._press_text(area, area, pace)

    def _press_text(self, area: Area, near: Area, pace: Pace) -> bool:
        """Press the text that was read in `area`, if it shows within `near`. Return whether it was pressed."""
        self.wheel.bring_into_view(area, [near])
        point = self._find_text(area, near)
        if not point and self.wheel.step_towards(area):  # A grid that was pushed down passes for a page scrolled up.
            point = self._find_text(area, near)
        if not point:
            log.info("the text at %s does not show", area)
            return False
        self._pointer.move(point)
        with self._button_down():
            self.patience.sleep(pace.pause / 2)
        return True

    def _find_text(self, area: Area, near: Area) -> Point | None:
        """Return where the screen shows the text that was read in `area`, if that is within `near`. Raises GridLost."""
        self.observe()
        now, as_read = self.tracker.snapshot(near), crop(self.tracker.puzzle.frame, area)
        if not (shown := moved(near, now.shift).overlap(now.screen.area)):  # The viewport may be larger than is known.
            return None
        similarity, (x, y) = best_match(as_read, crop(now.screen, shown, now.scale))
        found = area._replace(left=shown.left + round(x / now.scale), top=shown.top + round(y / now.scale))
        return middle(found) if similarity > MIN_TEXT_LIKENESS else None

    def _type(self, word: str, cells: Place, pace: Pace) -> bool:
        """Tap the game, and type the word if the game echoes the first letter. Return whether the word was typed.

        No system call tells which window or box has the keyboard. A spreadsheet or an editor would echo the letter
        too, but would answer a tap with an outline or a caret. So nothing is typed if a tap on either end of the word
        changes the grid.
        """
        grid, around_grid = self.tracker.puzzle.extent(0.5), self.tracker.puzzle.extent(ECHO_REACH)

        def has_changed(before: Observation, area: Area) -> bool:
            return differs(before.crop(area), self.tracker.snapshot(area).crop(area), 0)

        for cell in cells[:1] if self._has_typed else (cells[0], cells[-1]):
            before = self.observe() if self._has_typed else self.observe_unhovered()
            self.perform([Tap(cell)], pace)
            if not self._has_typed:
                self.park()
                self.patience.sleep(HOVER_FADE_S)
                if self.patience.wait_until(partial(has_changed, before, grid), CARET_BLINK_S):
                    return False
        before = self.tracker.snapshot(around_grid)
        self._pointer.type(word[0].lower()[0])
        if not self.patience.await_effect(partial(has_changed, before, around_grid), ECHO_S):
            return False
        self._has_typed = True
        for letter in word[1:]:
            self.patience.sleep(pace.pause / 2)
            self._pointer.type(letter.lower()[0])
        return True

    def _trace(self, cells: Place, pace: Pace, before: Observation | None) -> None:
        """Move from the first cell to the last with the button down.

        If `before` is given, wait for each cell to differ from it. Stop waiting once a cell has failed to change.
        """
        may_jump = pace.jumps and len(cells) > 2 and all(map(self.tracker.in_view, cells))
        for cell in (cells[0], cells[-1]) if may_jump and not before else cells:
            if cell != cells[0]:
                self._drag_to(cell, pace)
            if before and not self._shows_selected(before, cell):
                before, pace = None, pace.without_waiting()
            if before and may_jump and cell == cells[2] != cells[-1] and self._try_jump(cells, pace, before):
                return

    def _try_jump(self, cells: Place, pace: Pace, before: Observation) -> bool:
        """From the third cell, try a jump between the word's ends. Return whether that has selected the whole word.

        A game that keeps every cell that the pointer has met would keep the last cell too early. So the jump is made
        only if a step back deselects a cell. Unless the jump works, the pointer returns to the third cell.
        """
        third, unhurried = self.tracker.indices(cells[2:3]), Pace(pace.pause + self.patience.lag)

        changes: list[float] = []  # The selection may still be fading in.

        def has_faded() -> bool:
            changes.append(change_amounts(before.tiles[third], self.tracker.snapshot().tiles[third])[0])
            return changes[-1] < max(changes) / 2

        has_faded()
        self._drag_to(cells[1], pace)
        self.selects_lines = False
        if self.patience.wait_until(has_faded, JUMP_S):
            self._drag_to(cells[0], pace)
            self._drag_to(cells[-1], pace)
            if self.patience.wait_until(lambda: not has_faded(), JUMP_S):
                self.selects_lines = True
                return True
            self._drag_to(cells[0], unhurried)
            self._drag_to(cells[1], unhurried)
        self._drag_to(cells[2], pace)
        return False

    def _drag_to(self, cell: Cell, pace: Pace) -> None:
        self._reveal(cell, dragging=True)
        until = self.patience.clock.now() + pace.pause
        self._pointer.move(self.tracker.point(cell))
        self.patience.sleep(until - self.patience.clock.now())

    def _tap_point(self, cell: Cell) -> Point:
        """Return where to tap. A second tap on a cell lands a little aside, to avoid a double click."""
        x, y = self.tracker.point(cell)
        return (
            Point(x + min(DOUBLE_CLICK_REACH, round(self.tracker.puzzle.pitch / 4)), y)
            if cell == self._last_tap
            else Point(x, y)
        )

    def point_along(self, cells: Place, step_s: float) -> None:
        """Move to the first cell, and glide on through the others with the button up."""
        self._pointer.move(self.tracker.point(cells[0]))
        self.patience.sleep(step_s if len(cells) > 1 else 0)
        for start, end in pairwise(map(self.tracker.point, cells)):
            for share in (step / GLIDE_STEPS for step in range(1, GLIDE_STEPS + 1)):
                self.patience.sleep(step_s / GLIDE_STEPS)
                self._pointer.move(Point(*(round(a + share * (b - a)) for a, b in zip(start, end, strict=True))))

    def cell_area(self, cells: Sequence[Cell]) -> Area:
        """Return the part of the page that holds the cells' letters."""
        puzzle = self.tracker.puzzle
        return grown(around(Area(*puzzle.points[cell], 1, 1) for cell in cells), puzzle.pitch / 3)

    def _shows_selected(self, before: Observation, cell: Cell) -> bool:
        """Wait briefly for the cell to change, and return whether it has."""
        index = self.tracker.index[cell]
        return bool(
            self.patience.await_effect(lambda: repainted_cells(before, self.tracker.snapshot())[index], SELECTION_S)
        )

    def _reveal(self, cell: Cell, *, dragging: bool = False) -> None:
        """Scroll to a cell that is out of view, such as the end of a word that is taller than the window."""
        if not self.tracker.in_view(cell):
            self.wheel.bring_into_view(self.cell_area([cell]), dragging=dragging)
            if not self.tracker.snapshot().in_view[self.tracker.index[cell]]:
                side = "top" if self.tracker.point(cell).y < middle(self.tracker.viewport).y else "bottom"
                raise OutOfView(f"Stopped: the grid is cut off at its {side}, or is covered or gone. {ZOOM_OUT}")

    @contextmanager
    def _pressed(
        self, cell: Cell, point_of: Callable[[Cell], Point], pause: float, *, is_selected: bool = False
    ) -> Iterator[None]:
        """Rest on the cell for half the pause, and hold the button down for the other half and for the block."""
        self._reveal(cell)
        self._pointer.move(point := point_of(cell))
        drawn_at = self._submitted_at + max(DRAWING_S, self.patience.lag)
        self.patience.sleep(max(pause / 2, drawn_at - self.patience.clock.now()))
        if not self.tracker.shows_letter(cell, selected=is_selected):
            self._pointer.move(point := self.parking_place())
            if not self.patience.wait_until(lambda: self.tracker.shows_letter(cell, selected=is_selected), FLICKER_S):
                self._reveal(cell)
                raise GridLost(COVERED, cell)
        if point != point_of(cell):
            self._pointer.move(point_of(cell))
        with self._button_down():
            self.patience.sleep(pause / 2)
            yield

    def _press_submit(self, pace: Pace) -> bool:
        """Press the Submit button that the user was told of, if the grid is clear and the label is unchanged."""
        button = self.tracker.puzzle.submit_button
        assert button
        across, down = (drift * button.area.height for drift in MAX_BUTTON_DRIFT)
        near = grown(button.area, across, max(down, self.tracker.puzzle.pitch))  # The grid may have moved alone.
        return self._press_text(button.area, near, pace)

    @contextmanager
    def _button_down(self) -> Iterator[None]:
        try:
            self._pointer.press()
            yield
        finally:
            self._pointer.release()
