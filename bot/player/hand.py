"""The only code that presses: on a cell, just after a look has shown that cell."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.desktop import Area, Desktop, Point
from bot.errors import Stopped
from bot.player.clock import Clock
from bot.player.lookout import Lookout
from bot.player.tactics import Pace, Tactic
from bot.player.view import Look
from bot.puzzle.grid import Cell
from bot.puzzle.solution import Place

POLL_S = 0.01  # between looks, and between checks on the user: less than a frame
COVER_POLL_S = 0.05
COVER_PATIENCE_S = 3.0  # a toast or confetti is over by then; a dialog is not
HOVER_FADE_S = 0.3
PARKING = 0.9  # pitches outside the grid's corner, where no cell, row or column is hovered
SCREEN_EDGE = 24  # points to keep from it: its corners stop play, and its sides bring out docks


class GridLost(Stopped):
    """The grid is covered or gone."""


class Hand:
    def __init__(self, desktop: Desktop, lookout: Lookout, clock: Clock) -> None:
        self.lookout, self.clock = lookout, clock
        self._desktop, self._pointer, self._view = desktop, desktop.pointer, lookout.view
        self._parking: dict[Point, Point] = {}

    def wait(self, seconds: float) -> None:
        until = self.clock.now() + seconds
        while True:
            if self._desktop.user_took_over():
                raise Stopped("Stopped: you took the mouse.")
            if (left := until - self.clock.now()) <= 0:
                return
            self.clock.sleep(min(left, POLL_S))

    def clear_look(self, target: Cell | None = None, patience: float = COVER_PATIENCE_S) -> Look:
        """Wait briefly for the grid to be there and to hold still. Raises GridLost."""
        until = self.clock.now() + patience
        while (look := self.lookout.look(target)) is None:
            if self.clock.now() > until:
                raise GridLost(
                    "Stopped: the grid is covered or gone. Unless the game is over, uncover it and run this again."
                )
            self.park()
            self.wait(COVER_POLL_S)
        return look

    def first_look(self) -> Look:
        """With the pointer off the grid, and whatever it was hovering over at rest."""
        pointer = self._pointer.position()
        self.park()
        if pointer is None or self.lookout.lit_by_hover(pointer):
            self.wait(HOVER_FADE_S)
        return self.clear_look()

    def park(self) -> None:
        """Rest the pointer in the same place for every look, so that hovering is no change."""
        if self._view.shift not in self._parking:
            grid = self._view.moved(self._view.puzzle.extent(PARKING))
            self._parking = {self._view.shift: _parking_place(grid, self._desktop.screen.monitors())}
        self._pointer.move(self._parking[self._view.shift])

    def play(self, cells: Place, tactic: Tactic, before_handing_in: Callable[[], None] = lambda: None) -> None:
        """Select the cells, from the first to the last."""
        pace = tactic.pace
        self.wait(pace.rest)
        self.lookout.playing(cells)
        if tactic.gesture == "drag":
            with self._pressed(cells[0], pace):
                for cell in dict.fromkeys([*cells[1:2], cells[-1]]) if pace.jump else cells[1:]:
                    self._pointer.move(self._view.point(cell))
                    self.wait(pace.pause)
                before_handing_in()
            return
        for cell in (cells[0], cells[-1]) if tactic.gesture == "tap" else cells:
            self.tap(cell, pace)
        before_handing_in()
        if tactic.submit == "last":
            self.tap(cells[-1], pace)
        elif tactic.submit == "enter" and self.lookout.look(cells[-1]):  # no waiting: the focus may have gone
            self._pointer.enter()

    def tap(self, cell: Cell, pace: Pace) -> None:
        with self._pressed(cell, pace, share=0.5):
            pass

    @contextmanager
    def _pressed(self, cell: Cell, pace: Pace, share: float = 1.0) -> Iterator[None]:
        """Hold the button down on the cell, for `share` of the pause and then for the block."""
        self._pointer.move(self._view.point(cell))
        self.wait(pace.pause * (1 - share) if share < 1 else min(pace.pause, POLL_S) * (not pace.jump))
        if self.lookout.look(cell) is None:
            self.park()
            self.clear_look(cell)
            self._pointer.move(self._view.point(cell))
        try:
            self._pointer.press()
            self.wait(pace.pause * share)
            yield
        finally:
            self._pointer.release()


def _parking_place(grid: Area, monitors: list[Area]) -> Point:
    """The corner of `grid` that has to give way least to the edge of its monitor."""
    middle = Point(grid.left + grid.width // 2, grid.top + grid.height // 2)
    monitor = next((monitor for monitor in monitors if monitor.holds(middle)), monitors[0])

    def inside(corner: Point) -> Point:
        return Point(
            min(max(corner.x, monitor.left + SCREEN_EDGE), monitor.right - SCREEN_EDGE),
            min(max(corner.y, monitor.top + SCREEN_EDGE), monitor.bottom - SCREEN_EDGE),
        )

    corners = [Point(x, y) for y in (grid.bottom, grid.top) for x in (grid.left, grid.right)]
    return inside(min(corners, key=lambda corner: abs(inside(corner).x - corner.x) + abs(inside(corner).y - corner.y)))
