"""Finds the words that a list has gained during play, or that it hides to the right."""

from contextlib import suppress

from bot.desktop import Area, Frame
from bot.errors import NoPuzzle
from bot.player.actor import COVERED, GridLost
from bot.player.frames import pasted
from bot.player.games.order import overlaps
from bot.player.page import GamePage
from bot.player.page_text import read_text
from bot.player.puzzle import PuzzleReader, ScreenPuzzle
from bot.player.tracking.observation import GRID_MARGIN
from bot.solver.every_word import MIN_GUESS_LENGTH
from bot.solver.lines import find_lines


def with_new_words(page: GamePage, read: PuzzleReader) -> ScreenPuzzle | None:
    """Return a new reading of the puzzle, if its list has words that were not seen. Raises GridLost."""
    tracker, puzzle, entries = page.tracker, page.tracker.puzzle, page.observer.entries
    has_changed = entries.may_have_new_words(page.observer.start, tracker.snapshot(), puzzle.extent(GRID_MARGIN))
    while has_changed or (page.game.options.scroll and _scrolls_sideways(page)):
        if not (observation := tracker.observe()):
            raise GridLost(COVERED)
        frame = pasted(puzzle.frame, observation.page)
        if entries.search_area and _shows_a_new_word(page, frame, entries.search_area):
            with suppress(NoPuzzle):
                new = read(frame, puzzle.seen)
                if {new.key(word) for word in new.playable} - page.game.words.keys():
                    return new
        has_changed = False
    return None


def _shows_a_new_word(page: GamePage, frame: Frame, area: Area) -> bool:
    """Whether the area has an unknown word that lies in the grid. This is far quicker than reading the list."""
    puzzle = page.tracker.puzzle
    tiles = puzzle.extent(0.2)
    lines = [text for text, _ in read_text(frame, area, lambda box: not box.overlap(tiles), puzzle.read_script)]
    old = {word for text, _ in puzzle.texts for word in (text, *text.split())}
    words = find_lines(puzzle.solution.grid, {word for line in lines for word in (line, *line.split())} - old)
    return any(len(word.cells) >= MIN_GUESS_LENGTH and not overlaps(word, page.game.words.values()) for word in words)


def _scrolls_sideways(page: GamePage) -> bool:
    """Turn the wheel to the right over a list that stands in one row, and return whether the list has moved."""
    area, heights = page.observer.entries.list_area, [each.height for each in page.tracker.puzzle.entries.values()]
    if not area or area.height > 2 * max(heights) or not page.tracker.snapshot().shows(area):
        return False
    return page.actor.wheel.scroll_sideways(area)
