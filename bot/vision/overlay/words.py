"""Draws the words on a grid whose centres are known."""

import numpy as np

from bot.puzzle.colours import Colour, word_colour
from bot.puzzle.solution import Place, Solution, Word
from bot.solver.lines import find_lines
from bot.vision.overlay.brush import stroke
from bot.vision.seen import Floats, Picture

MISSING: Colour = (225, 30, 40)
DONE: Colour = (135, 135, 135)
LINE_WIDTH, PATH_WIDTH, MISS_WIDTH = 0.68, 0.16, 0.1  # pitches
LINE_OPACITY, PATH_OPACITY = 0.36, 0.6
PATH_SHIFT = 0.13  # pitches: paths that share tiles lie side by side
MAX_PATHS = 5  # a board has hundreds of words, and more paths than this are a tangle
MAX_LINES = 2000


def words_to_draw(solution: Solution) -> list[tuple[Word, Colour]]:
    """Of a board's many words, the longest."""
    words = list(solution.words or solution.suggestions)
    if solution.rules == "path" and sum(bool(word.cells) for word in words) > MAX_PATHS:
        words = sorted(words, key=lambda word: -len(word.cells))[:MAX_PATHS]
    colours = {"struck": DONE, "missing": MISSING, "undecided": MISSING}
    return [(word, colours.get(word.status) or word_colour(number)) for number, word in enumerate(words[:MAX_LINES])]


def draw_words(picture: Picture, solution: Solution, centres: Floats, pitch: float) -> None:
    words = words_to_draw(solution)
    for number, (word, colour) in enumerate(words):
        if word.cells and solution.rules == "line":
            stroke(picture, _runs(word.cells, centres), colour, LINE_WIDTH * pitch, LINE_OPACITY)
        elif word.cells:
            shift = (
                (number - (len(words) - 1) / 2) * PATH_SHIFT * pitch * np.array([1, 0.6]) * (len(words) <= MAX_PATHS)
            )
            runs = [run + shift for run in _runs(word.cells, centres)]
            stroke(picture, runs, colour, PATH_WIDTH * pitch / len(words) ** 0.4, PATH_OPACITY)
            stroke(picture, [runs[0][:1]], colour, 1.8 * PATH_WIDTH * pitch, PATH_OPACITY)  # where it starts
    near_misses = [word.near_miss for word, _ in words if word.near_miss]
    for miss in find_lines(solution.grid, near_misses, wrap=solution.wrap) if near_misses else ():
        stroke(picture, _runs(miss.cells, centres), MISSING, MISS_WIDTH * pitch, PATH_OPACITY)


def _runs(place: Place, centres: Floats) -> list[Floats]:
    """A word that crosses a joined edge is drawn in pieces."""
    cells = np.array(place, int).reshape(-1, 2)
    jumps = np.flatnonzero(np.abs(np.diff(cells, axis=0)).max(axis=1) > 1) + 1
    return [centres[piece[:, 0], piece[:, 1]] for piece in np.split(cells, jumps) if len(piece)]
