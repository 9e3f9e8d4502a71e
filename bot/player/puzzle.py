"""A puzzle as it was read from the screen.

Its areas and points are in page coordinates: where they lay on the screen at the first capture, or would have lain
on a taller screen.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from bot.desktop import Area, Frame, Point
from bot.desktop.geometry import around
from bot.player.frames import gaps, grown, middle
from bot.player.numbers import Readout, find_readouts, with_score_as_count
from bot.player.page_text import MIN_TEXT_HEIGHT, Text, box_of, find_submit_buttons, texts_on, words_in
from bot.player.terminals.window import Window
from bot.player.vocabulary import GAME_NAMES, PICK, WORDS, folded
from bot.puzzle.grid import Cell
from bot.puzzle.solution import Solution, Word
from bot.solver.cover import HiddenWords
from bot.solver.lines import find_lines
from bot.vision.notices import SIDES
from bot.vision.seen import Floats, ListGap, SeenGrid
from bot.vision.text.builtin import texts_of
from bot.vision.text.page_text import PageText, ReadLines

MIN_SAME_LETTERS = 0.7  # of the cells: highlights spoil a few, while two random grids share a fifth at most
MAX_CELL_OFFSET = 0.3  # pitches
TEXT_REACH, MIN_TEXT_REACH = 6, 350  # pitches and points around the grid and the list, in which games keep their score
MIN_SCORE_REACH = 700  # points above and below a grid with no list, whose score may be a screen away
MAX_BUTTON_DISTANCE = 4  # pitches from the grid: a button further off may belong to a form
MAX_ENTRY_DISTANCE = 16  # text heights from an entry, within which other entries may stand
NEXT_ROW = 1.3  # pitches from the last row's centres to the foot of the next row's letters
MIN_DISTINCT_LETTERS = 0.45  # of a board's tiles, up to 26 of them. A sheet of grades or seats repeats a few letters.

ZOOM_OUT = "Zoom out (Ctrl and minus; Cmd and minus on a Mac) until the whole puzzle shows, and run this again."


@dataclass(frozen=True, eq=False)
class ScreenPuzzle:
    frame: Frame
    seen: SeenGrid
    text: PageText  # of the frame
    solution: Solution
    listed: bool  # the words come from a list, not from the dictionary
    boxes: tuple[Floats, ...] = ()  # the outline of each word's entry in the frame, where a list was read there
    list_gap: ListGap | None = None
    strays: tuple[Word, ...] = ()  # words near the list that are in the grid, and may belong to the list
    guesses: Callable[[], Sequence[Word]] = tuple  # more of the dictionary's words to try, likeliest first
    says_to_find_words: bool = False  # A word search with no list says to find words, so its words are hidden.
    hidden_words: Callable[[], HiddenWords] | None = None  # returns the guesser for Strands and similar games
    read_script: ReadLines = texts_of  # reads lines in the puzzle's own script
    terminals: tuple[Window, ...] = ()  # These windows show wordbot's output, and are blank in the frame.

    def key(self, word: Word) -> str:
        """Return the word's letters, which identify the word even if two readings punctuate it differently."""
        return self.solution.grid.key(word.text)

    @cached_property
    def points(self) -> dict[Cell, Point]:
        return {cell: self.frame.to_screen(*self.seen.centres[cell]) for cell in self.solution.grid.cells()}

    @cached_property
    def pitch(self) -> float:
        """The distance between neighbouring cells, in points."""
        return self.seen.pitch / self.frame.scale

    @cached_property
    def entries(self) -> dict[Word, Area]:
        """The area of each word's entry in the list."""
        if len(self.boxes) != len(self.solution.words):
            return {}
        corners = ((self.frame.to_screen(*box.min(0)), self.frame.to_screen(*box.max(0))) for box in self.boxes)
        areas = (Area(a.x, a.y, b.x - a.x + 1, b.y - a.y + 1) for a, b in corners)
        return dict(zip(self.solution.words, areas, strict=True))

    @property
    def playable(self) -> list[Word]:
        return [word for word in self.solution.words if word.status == "found"]

    @property
    def words_wanted(self) -> int:
        """How many of the list's words are to be played, or 0 if there is no list."""
        return len(self.playable) if self.listed else 0

    @cached_property
    def surroundings(self) -> Area:
        """The part of the frame that is near enough to the grid or the list to be the game's."""
        reach = max(TEXT_REACH * self.pitch, MIN_TEXT_REACH)
        down = reach if self.listed else max(reach, MIN_SCORE_REACH)
        wide = grown(around([self.extent(0.5), *self.entries.values()]), reach, down)
        return wide.overlap(self.frame.area) or wide

    @cached_property
    def texts(self) -> list[Text]:
        """The lines of text in the surroundings, except the listed words."""
        words = [box_of(area, self.frame) for word, area in self.entries.items() if word.cells]
        area = box_of(self.surroundings, self.frame)
        return texts_on(self.frame, self.text.read(area, MIN_TEXT_HEIGHT * self.frame.scale, skip=words))

    @cached_property
    def readouts(self) -> list[Readout]:
        listed = len(self.solution.words) if self.listed else None
        return [with_score_as_count(readout, listed) for readout in find_readouts(self.texts)]

    @cached_property
    def words_left(self) -> int | None:
        """How many words are still to be found, if a counter says so. A bare "3/14" might be a date."""
        nearest_first = sorted(self.readouts, key=lambda readout: max(gaps(readout.area, self.extent(0))))
        numbers = (number for readout in nearest_first for number in readout.numbers)
        return next((n.words_left for n in numbers if n.words_left and (n.labelled or n.value == 0)), None)

    @cached_property
    def submit_button(self) -> Text | None:
        listed = {folded(word.text) for word in self.solution.words if self.listed}  # a list may hold CHECK
        buttons = [button for button in find_submit_buttons(self.texts) if folded(button.text) not in listed]
        away = {button: max(gaps(button.area, self.extent(0.5))) for button in buttons}
        return min((b for b in away if away[b] <= MAX_BUTTON_DISTANCE * self.pitch), key=away.__getitem__, default=None)

    @cached_property
    def progress_areas(self) -> list[Area]:
        """The areas of the page's scores and counts of words, nearest to the grid first."""
        areas = [readout.area for readout in self.readouts if any(number.tells_progress for number in readout.numbers)]
        return sorted(areas, key=lambda area: max(gaps(area, self.extent(0))))

    @property
    def asks_to_pick(self) -> bool:
        """Whether the page says to choose a word. In any other list, an entry may be a link."""
        lines = (set(words_in(text)) for text, _ in self.texts)
        return any(words & PICK and words & WORDS for words in lines)

    @cached_property
    def is_a_word_game(self) -> bool:
        """Whether a grid with no list is shown to be a word game, by its letters and by the text around it."""
        grid = self.solution.grid
        is_varied = len({grid[cell] for cell in grid.cells()}) >= MIN_DISTINCT_LETTERS * min(len(grid.cells()), 26)
        words = {word for text, _ in self.texts for word in words_in(text)}
        is_named = not words.isdisjoint(WORDS | GAME_NAMES)
        is_named |= bool(self.solution.lengths) or self.seen.layout == "honeycomb"  # Nothing else looks like these.
        return is_varied and bool(is_named or self.says_to_find_words or self.progress_areas or self.submit_button)

    @cached_property
    def list_seems_longer(self) -> bool:
        """Whether most of the words that are aligned with the list's entries are missing from the grid.

        The reader recognises a list by the words that are in the grid. If most of the grid is unseen, the reader keeps
        only a few entries.
        """
        placed = [area for word, area in self.entries.items() if word.cells]
        words = [text for text in self.texts if text.text.isalpha() and len(text.text) > 2] if placed else []
        alike = [text for text, area in words if any(_in_line(area, entry) for entry in placed)]
        return sum(not word.cells for word in find_lines(self.solution.grid, alike)) > max(len(placed), 1)

    @property
    def cut_sides(self) -> list[str]:
        """The sides on which the grid may continue: its letters are sliced, or the frame ends before another row."""
        next_rows, frame = self.extent(NEXT_ROW), self.frame.area
        at_edge = {"top": next_rows.top < frame.top, "bottom": next_rows.bottom > frame.bottom}
        return [side for side in SIDES if at_edge.get(side) or side in self.seen.cut_sides]

    def extent(self, margin: float) -> Area:
        """Return the area from the first centre to the last, and `margin` pitches more on each side."""
        xs, ys = zip(*self.points.values(), strict=True)
        reach = round(margin * self.pitch)
        return Area(min(xs) - reach, min(ys) - reach, max(xs) - min(xs) + 2 * reach, max(ys) - min(ys) + 2 * reach)

    def is_in_a_terminal(self, area: Area) -> bool:
        """Whether that area of the screen shows wordbot's own output."""
        return any(window.holds(middle(area)) for window in self.terminals)

    def same_letters(self, other: "ScreenPuzzle", share: float = MIN_SAME_LETTERS) -> bool:
        """Whether the other puzzle has this grid, wherever on the screen."""
        mine, theirs = self.solution.grid, other.solution.grid
        if mine.shape != theirs.shape:
            return False
        return bool(np.mean([mine[cell] == theirs[cell] for cell in mine.cells()]) >= share)

    def part_of(self, other: "ScreenPuzzle") -> bool:
        """Whether this is the other grid, or the part of that grid which a dialog leaves in view."""
        cells, points = list(other.points), np.array(list(other.points.values()))
        agreeing = 0
        for cell, point in self.points.items():
            distances = np.linalg.norm(points - point, axis=1)
            is_near = distances.min() <= MAX_CELL_OFFSET * other.pitch
            if is_near and self.solution.grid[cell] == other.solution.grid[cells[distances.argmin()]]:
                agreeing += 1
        return self.same_letters(other) or agreeing >= MIN_SAME_LETTERS * len(self.points)


def _in_line(text: Area, entry: Area) -> bool:
    """Whether the text is as high as the entry, and stands nearby in the same row or column."""
    is_aligned = min(abs(text.left - entry.left), abs(middle(text).x - middle(entry).x), abs(text.top - entry.top)) <= 2
    return (
        is_aligned
        and abs(text.height - entry.height) <= entry.height / 4
        and max(gaps(text, entry)) < MAX_ENTRY_DISTANCE * entry.height
    )


class PuzzleReader(Protocol):
    def __call__(self, frame: Frame, seen: SeenGrid | None = None) -> ScreenPuzzle:
        """Read the frame's puzzle, or only its list if the grid is given. Raises NoPuzzle."""
