"""Draws a typed puzzle: its grid, the words on it, and their list beside it."""

import numpy as np

from bot.puzzle.colours import Colour
from bot.puzzle.grid import HOLE, Grid
from bot.puzzle.solution import Solution
from bot.vision.overlay.brush import lettering, outline, write
from bot.vision.overlay.words import draw_words, words_to_draw
from bot.vision.seen import Picture

INK: Colour = (30, 35, 45)
FRAME: Colour = (190, 195, 205)
USUAL_SIDE = 640  # pixels, of the grid
MIN_PITCH, MAX_PITCH = 32, 110  # pixels
MAX_SIDE = 7000  # pixels: a huge grid gets a smaller pitch, to stay within about 150 MB
MARGIN = 28  # pixels
LETTER_SIZE = 0.55  # pitches
LIST_SIZE, LIST_STEP = 18, 28  # pixels: the list's type, and from line to line
LIST_COLUMNS = 4  # at most; the rest of a longer list is only counted
MIN_LIST_ROWS = 12
ENTRY_CHARACTERS = 60


def draw_typed(solution: Solution) -> Picture:
    rows, columns = solution.grid.shape
    longer = max(rows, columns)
    pitch = min(max(USUAL_SIDE // longer, MIN_PITCH), MAX_PITCH, MAX_SIDE // longer)
    list_columns = _list_columns(solution, max(rows * pitch // LIST_STEP, MIN_LIST_ROWS))
    widths = [max(lettering(text, LIST_SIZE).shape[1] for text, _ in column) + MARGIN for column in list_columns]
    height = max(rows * pitch, len(list_columns[0]) * LIST_STEP if list_columns else 0)
    picture = np.full((height + 2 * MARGIN, columns * pitch + sum(widths) + 2 * MARGIN, 3), 255, np.uint8)

    _set_letters(picture[MARGIN:, MARGIN:], solution.grid, pitch)
    centres = MARGIN + (np.indices((rows, columns))[::-1].transpose(1, 2, 0) + 0.5) * pitch
    draw_words(picture, solution, centres, pitch)
    outline(picture, MARGIN + np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], float) * pitch, FRAME, 1)
    for number, column in enumerate(list_columns):
        left = columns * pitch + 2 * MARGIN + sum(widths[:number])
        for line, (text, colour) in enumerate(column):
            write(picture, text, left, MARGIN + (line + 0.5) * LIST_STEP, LIST_SIZE, colour)
    return picture


def _set_letters(area: Picture, grid: Grid, pitch: int) -> None:
    """Each different tile is drawn once, and copied."""
    drawn = {tile: np.full((pitch, pitch, 3), 255, np.uint8) for tile in set().union(*grid.rows)}
    for tile, square in drawn.items():
        if tile != HOLE:
            write(square, tile.title(), pitch / 2, pitch / 2, LETTER_SIZE * pitch / len(tile) ** 0.3, INK, centred=True)
    for number, row in enumerate(grid.rows):
        area[number * pitch : (number + 1) * pitch, : len(row) * pitch] = np.hstack([drawn[tile] for tile in row])


def _list_columns(solution: Solution, rows: int) -> list[list[tuple[str, Colour]]]:
    entries = []
    for word, colour in words_to_draw(solution)[: rows * LIST_COLUMNS - 1]:
        note = (
            f"grid has {word.near_miss}" if word.near_miss else {"missing": "not found"}.get(word.status, word.status)
        )
        entries.append((word.text[:ENTRY_CHARACTERS] + ("" if word.cells else f" ({note})"), colour))
    if more := len(solution.words or solution.suggestions) - len(entries):
        entries.append((f"and {more:,} more", INK))
    return [entries[first : first + rows] for first in range(0, len(entries), rows)]
