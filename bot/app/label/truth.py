"""Labelling every cell of a picture from its grid, typed."""

from typing import NamedTuple

from bot.app.label.shelf import Shelf
from bot.errors import BadInput
from bot.puzzle.grid import Grid
from bot.vision.seen import SeenGrid


class Tally(NamedTuple):
    cells: int  # that hold one letter
    stored: int  # glyphs that are new, or had another label; the other cells look exactly like a stored one
    misread: int


def label_from_truth(seen: SeenGrid, truth: Grid, shelf: Shelf) -> Tally:
    """Holes, digits and two-letter tiles are left out. Nothing is stored unless the two grids have one shape."""
    if truth.shape != seen.grid.shape:
        raise BadInput(
            "The typed grid has {} rows of {} letters, but the picture shows {} rows of {}. ".format(
                *truth.shape, *seen.grid.shape
            )
            + "Check it against the picture, or leave --truth out and label in the browser."
        )
    cells = [cell for cell in truth.cells() if len(truth[cell]) == 1 and truth[cell].isalpha()]
    cells = [cell for cell in cells if seen.glyphs[cell].any()]
    stored = [cell for cell in cells if shelf.put(seen.glyphs[cell], truth[cell])]
    return Tally(len(cells), len(stored), sum(seen.grid[cell] != truth[cell] for cell in cells))
