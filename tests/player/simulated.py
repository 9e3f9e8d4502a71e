"""A game, its screen, its mouse and its clock in one object, so that a whole game takes no real time."""

import heapq
import itertools
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from bot.desktop import Area, Frame, Point
from bot.desktop.geometry import visible_part
from bot.errors import NoPuzzle, Stopped, Unavailable
from bot.player.clock import Clock
from bot.player.options import PlayOptions
from bot.player.patience import Patience
from bot.player.player import Player
from bot.player.puzzle import ScreenPuzzle
from bot.player.recording import Recorder
from bot.player.scrolling.survey import survey
from bot.player.scrolling.view import PageView
from bot.puzzle.grid import Grid
from bot.puzzle.solution import Solution
from bot.solver.lines import find_lines
from bot.solver.paths import find_paths
from bot.vision.seen import SeenGrid
from bot.vision.text.page_text import PageText
from tests.player.painter import PAPER, PITCH, SIZE, paint

SEARCH = Grid.of(["TIGERQZB", "XWKVUJYE", "MQOZEBRA", "OXJLKVQR", "OZYQFXJW", "SVKJYZQX", "ECAMELVK", "QOTTERZJ"])
ANIMALS = ("TIGER", "WOLF", "ZEBRA", "BEAR", "MOOSE", "CAMEL", "OTTER")
OTHER = Grid.of(row[::-1] for row in reversed(SEARCH.rows))
BOARD = Grid.of(["STAR", "ENIL", "DOPE", "MUCH"])
BOARD_WORDS = ("STAR", "NODE", "DOPE", "MUCH", "RAIN", "PINE", "TAIL", "SENT", "DONE", "HELP", "PILE", "RAIL", "MODE")
GRAB_S = 0.004
NOTCH = 60  # points


def play_on(desktop, puzzle, read, on_progress=id, **options):
    """Play on a desktop that is its own clock. The wheel is tried only on a page that is taller than the screen."""
    view = PageView.of(puzzle)
    if getattr(read.__self__, "page_height", 0) > SIZE[1]:
        view = survey(desktop, read, puzzle, Patience(desktop, desktop.user_took_over), patient=True)
    return Player(desktop, read, view, PlayOptions(**options), desktop).play(on_progress)


@dataclass(eq=False)
class Simulated(Clock):
    grid: Grid = SEARCH
    words: tuple = ANIMALS
    rules: str = "line"
    gesture: str = "drag"  # or tap, tap-each, tap-last, tap-enter, none; or toggle, or mark, whose marks stay
    dwell: float = 0  # seconds that a drag must rest on every cell
    draws_lines: bool = False  # a drag shows all the cells between its ends as selected
    lag: float = 0  # before a taken word shows
    deaf: float = 0  # after a taken word
    focus_ring: bool = False  # around the tile that was pressed last
    spreads: int = 0  # points by which a selection widens each row and column
    hover: str = ""  # cell, cross or enlarge
    mark: str = "capsule"  # or fill, invert, enlarge, ink, scribble, none
    selection_grows: bool = False  # each drag adds to the selection, until Submit is pressed
    shows_selection: bool = True
    marks_hide_selection: bool = False
    is_strict: bool = False  # A tap is ignored unless it adds a neighbour of the last selected cell.
    drops_last: bool = False  # a tap on a selected cell does nothing, unless it is the last
    listing: str = "strike"  # or still, drop
    visible: int = 99  # entries of the list; more come as words are found, if it grows
    grows: bool = True
    refusal: str = ""  # a refused word may flash, stay selected, stay red, or get a notice
    refuses: tuple = ()
    places: dict = field(default_factory=dict)  # the only place at which a word counts
    swallows: int = 0  # presses, as an unfocused window does
    after: dict = field(default_factory=dict)  # what happens to the game once so many words show
    found: list = field(default_factory=list)
    trail: list = field(default_factory=list)
    cover: str = ""  # whole, small, backdrop or faint
    counter: str = ""  # a word search's, as in "{found} of {total}"
    guesses: tuple = ()  # from the dictionary
    paper: tuple = PAPER  # of the tiles
    dies_after: float = np.inf  # seconds, as an X server may
    colourful: bool = False  # every tile has a colour of its own
    ticking: bool = False
    zoom: float = 1  # of the page
    scale: float = 1  # pixels a point
    origin: tuple = (0, 0)
    takeover_after: float = np.inf
    taskbar: int = 0  # its height
    page_height: int = SIZE[1]  # A taller page scrolls.
    counter_y: int = 60
    buttons: tuple = ()  # under the list. A game with a Submit button takes words only by that
    pushes_buttons: int = 0  # points aside, for each selected letter
    lives: int | None = None  # Each refused word costs one.
    judges_after: float = 0  # seconds for which a word stays selected

    how_to_stop = "Move the mouse to stop."

    def __post_init__(self):
        self.screen = self.pointer = self
        self.time = self.deaf_until = self.moved_at = 0.0
        self.offset, self.flash, self.notice, self.red, self.handed_in = (0, 0), [], "", [], []
        self.at, self.down, self.scrolled, self.pressed_buttons = Point(5, 5), False, 0, []
        self.focused = None
        self.presses = self.strays = self.enters = self.moves = self.readings = self.wheels = 0
        self.shown_found = list(self.found)
        self.marked = [word.cells for word in self.solve(self.found)] if self.mark != "none" else []
        self._timers, self._order, self._painted = [], itertools.count(), (None, None)

    def play(self, on_progress=id, **options):
        played = play_on(self, self.read(self.grab(self.monitors()[0])), self.read, on_progress, **options)
        assert (self.strays, self.down) == (0, False)
        return played

    # The clock
    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds + 1e-6
        while self._timers and self._timers[0][0] <= self.time:
            heapq.heappop(self._timers)[2]()

    def later(self, seconds, action):
        heapq.heappush(self._timers, (self.time + seconds, next(self._order), action))

    def set(self, **values):
        vars(self).update(values)

    # The desktop
    def monitors(self):
        return [Area(*self.origin, *SIZE)]

    def work_areas(self):
        return [area._replace(height=area.height - self.taskbar) for area in self.monitors()]

    def grab(self, area):
        self.sleep(GRAB_S)
        if self.time > self.dies_after:
            raise Unavailable("The screen can't be captured.")
        state = (self.grid, self.marked, self.trail, self.flash, self.hovered(), self.entries(), self.shown_found)
        key = repr((state, self.captions(), self.cover, self.offset, self.zoom, self.red, self.paper, self.focused))
        if self._painted[0] != key:
            zoom = np.eye(2, 3) * self.zoom * self.scale
            size = [round(side * self.scale) for side in (SIZE[0], self.page_height)]
            self._painted = key, cv2.warpAffine(paint(self), zoom, size)
        area = visible_part(area, self.monitors())
        left, top, width, height = (
            round(n * self.scale)
            for n in (area.left - self.origin[0], area.top - self.origin[1] + self.scrolled, *area[2:])
        )
        return Frame(self._painted[1][top : top + height, left : left + width], area)

    def user_took_over(self):
        return self.time > self.takeover_after

    def hand_back(self):
        self.release()

    def position(self):
        return self.at

    def move(self, point):
        if self.user_took_over():
            raise Stopped("Stopped: you moved the mouse.")
        self._leave_cell()
        self.at, self.moved_at, self.moves = point, self.time, self.moves + 1
        if self.draws_lines and self.down and self.trail and self.cell():
            self.trail = _line(self.trail[0], self.cell()) or self.trail

    def press(self):
        self.down, self.presses, cell = True, self.presses + 1, self.cell()
        self.focused = cell if self.focus_ring else None
        if label := self.button():
            self.down, self.pressed_buttons = False, [*self.pressed_buttons, label]
            if label == "Submit":
                self._hand_in(self.trail)
        elif cell is None:
            self.strays += 1
        elif self.presses <= self.swallows or self.time < self.deaf_until or self.gesture == "none":
            self.down = False
        elif self.gesture in ("toggle", "mark"):
            self._toggle(cell)
        elif self.selection_grows:
            self.trail = [*self.trail, cell] if cell not in self.trail else self.trail
        elif self.gesture == "drag" or not self.trail:
            self.trail = [cell]
        elif self.gesture == "tap":
            self._hand_in(_line(self.trail[0], cell))
        else:
            self._tap_another(cell)

    def release(self):
        if self.down and self.gesture == "drag" and self.trail:
            self._leave_cell()
            traced = self.dwell or self.rules == "path"
            self.trail = cells = self.trail if traced else _line(self.trail[0], self.cell() or self.trail[0])
            if self.judges_after:
                self.later(self.judges_after, lambda: self.trail is cells and self._hand_in(cells))
            elif "Submit" not in self.buttons:
                self._hand_in(cells)
        self.down = False

    def scroll(self, notches, sideways=False):
        self.wheels += 1
        if not sideways:
            self.scrolled = int(np.clip(self.scrolled + NOTCH * notches, 0, self.page_height - SIZE[1]))

    def type(self, text):
        if text != "\n":  # No game here takes letters from the keyboard.
            return
        self.enters += 1
        if self.gesture == "tap-enter":
            self._hand_in(self.trail)

    # The game
    def centre(self, cell):
        pitch = PITCH + self.spreads * bool(self.trail)
        return 80 + self.offset[0] + cell[1] * pitch, 100 + self.offset[1] + cell[0] * pitch

    def covered_cells(self):
        return ((5, 0), (6, 1)) if self.cover == "small" else ((0, 0), (len(self.grid.rows) - 1,) * 2)

    def on_page(self):
        return np.add(np.subtract(self.at, self.origin), (0, self.scrolled)) / self.zoom

    def button_places(self):
        x, y = self.centre((len(self.grid.rows), 1))
        return [
            (label, (x + 110 * n + self.pushes_buttons * len(self.trail), y + 44))
            for n, label in enumerate(self.buttons)
        ]

    def button(self):
        near = (label for label, place in self.button_places() if (abs(self.on_page() - place) < (40, 12)).all())
        return next(near, None)

    def cell(self):
        x, y = (self.on_page() - self.centre((0, 0))) / PITCH
        cell, (first, last) = (round(y), round(x)), self.covered_cells()
        covered = self.cover and first[0] <= cell[0] <= last[0] and first[1] <= cell[1] <= last[1]
        return cell if cell in self.grid.cells() and not covered else None

    def hovered(self):
        if not self.hover or not (at := self.cell()):
            return []
        return [c for c in self.grid.cells() if c[0] == at[0] or c[1] == at[1]] if self.hover == "cross" else [at]

    def entries(self):
        words = self.words[: self.visible + self.grows * len(self.shown_found)] if self.rules == "line" else ()
        words = [word for word in words if not (self.listing == "drop" and word in self.shown_found)]
        return [(word, (420 + self.offset[0], 100 + self.offset[1] + 24 * n)) for n, word in enumerate(words)]

    def captions(self):
        score = f"{len(self.shown_found)} words" * (self.rules == "path" and not self.counter)
        clock = f"0:{int(self.time):02}" * self.ticking
        count = self.counter.format(found=len(self.shown_found), total=len(self.words), tries=len(self.handed_in))
        return [
            (count, (420 + self.offset[0], self.counter_y + self.offset[1])),
            ("" if self.lives is None else f"Lives: {self.lives}", (540, 40)),
            *self.button_places(),
            (score, (120 + self.offset[0], 240 + self.offset[1])),
            (clock, (300, 40)),
            (self.notice, (120, 50)),
        ]

    def _leave_cell(self):
        cell, rested = self.cell(), self.time - self.moved_at >= self.dwell
        if self.down and self.gesture == "drag" and self.trail and cell and rested and cell not in self.trail:
            self.trail = [*self.trail, cell]

    def _toggle(self, cell):
        self.trail = [each for each in self.trail if each != cell] if cell in self.trail else [*self.trail, cell]
        if self.gesture == "toggle" and self.trail and self._counts(self.trail):
            self._hand_in(self.trail)
        for word in self.solve(self.words) if self.gesture == "mark" else ():
            if word.text not in self.found and set(word.cells) <= set(self.trail):
                self.found.append(word.text)
                self._show(word.cells)

    def _tap_another(self, cell):
        if self.is_strict and (cell in self.trail or np.abs(np.subtract(cell, self.trail[-1])).max() > 1):
            return
        if self.gesture == "tap-last" and cell == self.trail[-1] and len(self.trail) > 1:
            self._hand_in(self.trail)
        elif cell in self.trail and self.drops_last:
            self.trail = self.trail[:-1] if cell == self.trail[-1] else self.trail
        elif cell in self.trail:  # cut back to it, or drop it if it stands alone
            self.trail = self.trail[: self.trail.index(cell) + (len(self.trail) > 1)]
        else:
            self.trail = [*self.trail, cell]
            if self.gesture == "tap-each" and self._counts(self.trail) and "Submit" not in self.buttons:
                self._hand_in(self.trail)

    def _counts(self, cells):
        word = self.grid.spelt(cells)
        wanted = word in self.words and word not in (*self.found, *self.refuses)
        return wanted and self.places.get(word, cells[0]) == cells[0]

    def _hand_in(self, cells):
        self.trail = []
        self.handed_in += [self.grid.spelt(cells)] * (len(cells) > 1)
        if cells and self._counts(cells):
            self.found.append(self.grid.spelt(cells))
            self.deaf_until = self.time + self.deaf
            self.later(self.lag, lambda: self._show(cells))
        elif self.lives is not None and len(cells) > 1:
            self.lives -= 1
        elif self.refusal == "stay":
            self.trail = list(cells)
        elif self.refusal == "red":
            self.red = [*self.red, *cells] if len(cells) > 1 else self.red
        elif self.refusal == "flash":
            self.flash = flash = list(cells)
            self.later(0.5, lambda: self.flash is flash and self.set(flash=[]))
        elif self.refusal == "notice":
            self.notice = "No such word"
            self.later(1.5, lambda: self.set(notice=""))

    def _show(self, cells):
        self.shown_found.append(self.grid.spelt(cells))
        self.marked += [cells] * (self.mark != "none" and self.rules == "line")
        self.after.get(len(self.shown_found), id)(self)

    # Reading, with no vision
    def solve(self, texts):
        return (find_lines if self.rules == "line" else find_paths)(self.grid, texts, wrap=False) if texts else ()

    def read(self, frame, _seen=None):
        self.readings += 1
        if self.cover not in ("", "backdrop", "faint") or self.centre((0, 0))[1] > SIZE[1]:
            raise NoPuzzle("No grid.")
        factor = self.zoom * self.scale
        rows, columns = self.grid.shape
        centres = np.array([[self.centre((r, c)) for c in range(columns)] for r in range(rows)], float) * factor
        seen = SeenGrid(self.grid, (), np.empty(0), centres, np.empty(0), 14 * factor, np.eye(3))
        texts = [text for text, _ in self.entries()] if self.rules == "line" else self.words
        texts = [text for text in texts if self.rules == "line" or text not in self.guesses]
        struck = self.shown_found if self.listing == "strike" and self.rules == "line" else ()
        words = tuple(replace(w, status="struck") if w.text in struck else w for w in self.solve(texts))
        outline = np.array([(-34, -8), (34, -8), (34, 8), (-34, 8)])
        boxes = tuple((outline + place) * factor for _, place in self.entries())
        solution, listed = Solution("screen", self.rules, self.grid, words), self.rules == "line" and bool(words)
        text = PageText(frame.pixels, seen.outline)
        return ScreenPuzzle(frame, seen, text, solution, listed, boxes, guesses=lambda: self.solve(self.guesses))


def _line(start, end):
    down, across = end[0] - start[0], end[1] - start[1]
    steps = max(abs(down), abs(across))
    if not steps or (down and across and abs(down) != abs(across)):
        return []
    return [(start[0] + down // steps * n, start[1] + across // steps * n) for n in range(steps + 1)]


def board(**traits):
    return Simulated(BOARD, BOARD_WORDS, "path", **traits)


def recorded(game):
    """Play the game through a recorder, and return the result and the recording."""
    recorder, view = Recorder(game), PageView.of(game.read(game.grab(*game.monitors())))
    recorder.follow(player := Player(recorder, game.read, view, PlayOptions(), game))
    played = player.play(id)
    return played, recorder.recording(played)
