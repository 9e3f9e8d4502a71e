"""Spread the letters that found words prove to the cells that look the same."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from bot.puzzle.grid import Cell, Grid
from bot.vision.grid.similarity import Vectors, distances, features
from bot.vision.grid.voting import MAX_PATTERNS
from bot.vision.ranks import median
from bot.vision.seen import SeenGrid

MAX_DISTANCE = 0.04  # 1 - correlation: two prints of one small letter differ by less
VARIED = 0.002, 2.0  # but to change a letter, no more than a floor plus a multiple of what this grid's prints do
MIN_RIVAL_RATIO = 2.0  # times farther that the nearest glyph of any other letter must be
MAX_SUSPECT_PROB = 0.99  # probs above which a cell is not in question, even if its letter was misread elsewhere
MIN_PLAUSIBLE_PROB = 0.01  # the model's least probs for a letter that a look-alike may bring


def spread(
    seen: SeenGrid, grid: Grid, doubtful: Collection[Cell], proven: Collection[Cell]
) -> tuple[Grid, tuple[Cell, ...]]:
    """Return the grid and its doubts, once each doubtful cell has the letter of the proven cells that it looks like.

    `grid` is `seen.grid` as the words have put it right, and `proven` are those words' cells.
    """
    patterns = [cell for cell in sorted(proven) if cell not in doubtful and len(grid[cell]) == 1][:MAX_PATTERNS]
    misread = {seen.grid[cell] for cell in patterns if seen.grid[cell] != grid[cell]}  # and so perhaps elsewhere too
    rest = [cell for cell in grid.cells() if cell not in doubtful and cell not in proven]
    suspects = [cell for cell in doubtful if cell not in proven]  # a word's own cells must go on spelling it
    suspects += [cell for cell in rest if grid[cell] in misread and seen.probs[cell].max() < MAX_SUSPECT_PROB]
    if not patterns or not suspects:
        return grid, tuple(doubtful)
    others = [cell for cell in rest if cell not in suspects][:MAX_PATTERNS]
    letters = np.array([grid[cell] for cell in patterns + others])
    known, unsure = (features(np.array([seen.glyphs[c] for c in cells])) for cells in (patterns + others, suspects))
    reach = _reach(known[: len(patterns)], letters[: len(patterns)])
    tiles, left = [list(row) for row in grid.rows], [cell for cell in doubtful if cell in proven]
    for cell, apart in zip(suspects, distances(unsure, known), strict=True):
        nearest = int(apart[: len(patterns)].argmin())
        letter, distance = str(letters[nearest]), apart[nearest]
        rival = apart[letters != letter].min(initial=1)
        plausible = letter in seen.alphabet and seen.probs[cell][seen.alphabet.index(letter)] > MIN_PLAUSIBLE_PROB
        if alike := distance < min(MAX_DISTANCE if letter == grid[cell] else reach, rival) and plausible:
            tiles[cell[0]][cell[1]] = letter
        is_known = grid[cell] in letters  # or else it may be just what the letter that was read looks like
        if (cell in doubtful or alike) and not (alike and is_known and rival > MIN_RIVAL_RATIO * distance):
            left.append(cell)
    return Grid.of(tiles), tuple(sorted(left))


def _reach(patterns: Vectors, letters: NDArray[np.str_]) -> float:
    """Return the distance within which two glyphs are one letter. It is small where a letter's prints are equal."""
    same = (letters[:, None] == letters) & ~np.eye(len(letters), dtype=bool)
    nearest = np.where(same, distances(patterns, patterns), 1).min(axis=1)[same.any(axis=1)]
    return min(VARIED[0] + VARIED[1] * median(nearest), MAX_DISTANCE) if len(nearest) else MAX_DISTANCE
