"""Choosing the puzzle among a picture's lattices. The model has the last word."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from bot.errors import NoPuzzle
from bot.vision.grid.cells import CellReader
from bot.vision.grid.doubts import is_keyboard, warnings_for
from bot.vision.grid.extent import find_span
from bot.vision.grid.lattice import Lattice, find_lattices
from bot.vision.grid.pyramid import Pyramid
from bot.vision.grid.tiles import read_tiles
from bot.vision.seen import Picture, SeenGrid
from ocr_model.model import Model

NO_GRID = "No letter grid in sight. Show the whole puzzle, uncovered, with letters at least 8 pixels high."
TWO_GRIDS = "There is more than one grid in view, and the likelier was taken. Choose with --region X,Y,W,H."

TASTE = 10  # cells by which a lattice is first judged
MOST_TRIED = 12  # lattices a level, largest first: textures make dozens of small ones
PROMISING = 0.4  # mean trust in the tasted cells, below which a lattice is dropped
UPRIGHT = 0.8  # mean merit above which no quarter turn is tried
LETTER_SHARE = 0.7  # of a puzzle's tiles, the least that must be plain letters
FILL = 0.4  # of a puzzle's rectangle, the least that must be tiles
FEWEST_TILES = 8  # a 3 x 3 board with a hole
BEYOND_DOUBT = 25  # a score that no chance lattice reaches, so the search can end
RIVAL = 0.2  # of the best score: a weaker second grid is a logo or a thumbnail


@dataclass(frozen=True)
class Candidate:
    seen: SeenGrid
    score: float  # about the number of well-read letters

    def covers(self, lattice: Lattice) -> bool:
        """Does the lattice lie on this grid, as its tiles, corner digits and the gaps in its letters do?"""
        points = np.array([(point.real, point.imag) for point in lattice.points.values()])
        centres = self.seen.centres.reshape(-1, 2)
        inside = (points > centres.min(axis=0) - self.seen.pitch) & (points < centres.max(axis=0) + self.seen.pitch)
        return bool(inside.all(axis=1).mean() > 0.5)


def find_grid(picture: Picture, model: Model, *, any_letters: bool = False) -> SeenGrid:
    """Read the likeliest letter grid in the picture, or raise NoPuzzle.

    With `any_letters`, shapes count as letters even where the model doesn't know them, so that they can be labelled.
    """
    pyramid = Pyramid(picture)
    found: list[Candidate] = []
    for lattices in _searches(pyramid):
        fresh = [lattice for lattice in lattices if not any(known.covers(lattice) for known in found)]
        for lattice in fresh[:MOST_TRIED]:
            if not any(known.covers(lattice) for known in found):
                found += _candidates(pyramid, lattice, model, any_letters)
        if any(known.score >= BEYOND_DOUBT for known in found):
            break
    if not found:
        raise NoPuzzle(NO_GRID)
    best, *others = sorted(found, key=lambda known: -known.score)
    if others and others[0].score > RIVAL * best.score:
        return replace(best.seen, warnings=(*best.seen.warnings, TWO_GRIDS))
    return best.seen


def _searches(pyramid: Pyramid) -> Iterator[list[Lattice]]:
    for level in pyramid.search_order():
        yield find_lattices(np.asarray(cv2.cvtColor(pyramid[level], cv2.COLOR_RGB2GRAY), np.uint8), 2**level)


def _candidates(pyramid: Pyramid, lattice: Lattice, model: Model, any_letters: bool) -> list[Candidate]:
    """The puzzle that this lattice is a part of, if any."""
    upright = _upright(pyramid, lattice, model, any_letters)
    if upright is None:
        return []
    reader = CellReader(pyramid, upright, model, any_letters)
    span = find_span(reader)
    letters = [reader.looks[cell][0] for cell in span.cells() if reader.holds_letter(cell)]
    if min(map(len, span)) < 3 or len(letters) < FEWEST_TILES * LETTER_SHARE:
        return []
    reader.anchor(span.cells())
    seen = read_tiles(reader, span)
    tiles = len(seen.grid.cells())
    if tiles < max(FEWEST_TILES, FILL * len(span.cells())) or len(letters) < LETTER_SHARE * tiles:
        return []
    if is_keyboard(seen.grid):
        return []
    merit = float(np.mean([look.merit for look in letters]))
    return [Candidate(replace(seen, warnings=warnings_for(reader, span, seen, pyramid[0])), len(letters) * merit**2)]


def _upright(pyramid: Pyramid, lattice: Lattice, model: Model, any_letters: bool) -> Lattice | None:
    """The lattice, turned so that its letters stand upright. None where they are no letters any way up."""
    tastes = []
    for _ in range(4):
        reader = CellReader(pyramid, lattice, model, any_letters)
        cells = list(lattice.points)
        cells = cells[:: max(1, len(cells) // TASTE)][:TASTE]
        reader.glance(cells)
        looks = [look for cell in cells if (look := reader.best(cell)) and not look.cut.crowded]
        merit, trust, fit = (
            sum(getattr(look, name) for look in looks) / len(cells) for name in ("merit", "trust", "fit")
        )
        tastes.append((merit, trust, lattice))
        if merit > UPRIGHT or (len(tastes) == 1 and fit < PROMISING):
            break
        lattice = lattice.turned()
    _, trust, best = max(tastes, key=lambda taste: taste[0])
    return best if trust > PROMISING else None
