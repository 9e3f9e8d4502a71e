"""Choosing the puzzle among a picture's lattices. The model has the last word."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from bot.errors import NoPuzzle
from bot.vision.grid.cells import CellReader
from bot.vision.grid.doubts import is_crooked, is_keyboard, warnings_for
from bot.vision.grid.extent import find_span, thinned
from bot.vision.grid.lattice import Lattice, find_lattices
from bot.vision.grid.pyramid import Pyramid
from bot.vision.grid.tasting import taste
from bot.vision.grid.tiles import read_tiles
from bot.vision.notices import Notice
from bot.vision.seen import Floats, Picture, SeenGrid
from ocr_model.model import Model

NO_GRID = "No letter grid in sight. Show the whole puzzle, uncovered, with letters at least 8 pixels high."
HARD_GRID = Notice(
    "grid-hard-to-read", "The grid is hard to read, so check its size and its letters. Zooming in may help."
)
TWO_GRIDS = Notice(
    "other-grid", "There is more than one grid in view, and the likelier was taken. Choose with --region X,Y,W,H."
)

MOST_TRIED = 10  # lattices a level, weightiest first: textures make dozens of small ones
LEAST_WEIGHT = 4  # a lighter lattice is chance
FEWEST_TILES = 8  # a 3 x 3 board with a hole
FILL = 0.4  # of a puzzle's rectangle, the least that must be tiles
SOLID = 0.6  # and where fewer are, it may be the ragged lines of monospaced text
LEAST_QUALITY = 0.25  # of a large, solid grid: an odd font, or half of it under highlights
CLEAN = 0.45  # the least quality of a small or ragged one, which chance can make, and of a grid worth a warning
TURNED = 0.6  # the least quality of a page on its side or its head, where most digits pass for letters
BEYOND_DOUBT = 25  # well-read letters that no chance lattice has, so the search can end
RIVAL = 0.25  # of the best score: a weaker second grid is a logo or a thumbnail
CLEAR_SHAPE = 6.5  # pixels: smaller shapes are left to a finer level, which sees all of them
COLOURFUL = 60  # levels between two colour channels: ink can hide in less by being as bright as its ground
USUAL_ALPHABET = 16  # as many equally common letters as would vary like a real grid's


@dataclass(frozen=True)
class Candidate:
    seen: SeenGrid
    quality: float  # 0 to 1. A keyboard has 0: it is no puzzle, but it explains the lattices on it

    @cached_property
    def letters(self) -> float:
        """About how many are well read."""
        return self.quality * len(self.seen.grid.cells())

    @property
    def score(self) -> float:
        """A game's letters are larger than those of a table in the window beside it."""
        return self.letters * math.sqrt(self.seen.letter_height)

    def covers(self, lattice: Lattice) -> bool:
        """Does the lattice lie on this grid, as its tiles, corner digits and the gaps in its letters do?"""
        return self._share_inside(np.array([(point.real, point.imag) for point in lattice.points.values()])) > 0.5

    def overlaps(self, other: "Candidate") -> bool:
        return self._share_inside(other.seen.centres.reshape(-1, 2)) > 0.25

    def _share_inside(self, points: Floats) -> float:
        centres, margin = self.seen.centres.reshape(-1, 2), 0.75 * self.seen.pitch
        inside = (points > centres.min(axis=0) - margin) & (points < centres.max(axis=0) + margin)
        return float(inside.all(axis=1).mean())


def find_grid(picture: Picture, model: Model, *, any_letters: bool = False) -> SeenGrid:
    """Read the likeliest letter grid in the picture, or raise NoPuzzle.

    With `any_letters`, shapes count as letters even where the model doesn't know them, so that they can be labelled.
    """
    pyramid = Pyramid(picture)
    found: list[Candidate] = []
    for source, lattices in _searches(pyramid, found):
        tried = 0
        for lattice in lattices:
            least = max([LEAST_WEIGHT, *(RIVAL * known.letters for known in found if known.letters >= BEYOND_DOUBT)])
            if tried < MOST_TRIED and lattice.weight >= least and not any(known.covers(lattice) for known in found):
                tried += 1
                if upright := taste(source, lattice, model, any_letters):
                    found += _candidates(source, upright, model, any_letters)
        if any(known.letters >= BEYOND_DOUBT and not known.seen.is_covered for known in found):
            break
    puzzles = sorted((known for known in found if known.letters), key=lambda known: -known.score)
    if not puzzles:
        raise NoPuzzle(NO_GRID)
    best, *others = puzzles
    rivals = [other for other in others if other.score > RIVAL * best.score and not best.overlaps(other)]
    if any(rival.quality > CLEAN and not rival.seen.is_covered for rival in rivals):
        return replace(best.seen, notices=(*best.seen.notices, TWO_GRIDS))
    return best.seen


def _searches(pyramid: Pyramid, found: list[Candidate]) -> Iterator[tuple[Pyramid, list[Lattice]]]:
    """Each level's lattices. Then, while nothing is found, those of single colour channels."""
    order = pyramid.search_order()
    for level in order:
        smallest = CLEAR_SHAPE * 2**level if level - 1 in order else 0
        yield pyramid, [lattice for lattice in _lattices(pyramid, level) if lattice.size >= smallest]
    red, green, blue = cv2.split(pyramid[order[0]])
    for channel, plane in ((0, red), (2, blue)):
        if not found and cv2.absdiff(plane, green).max() > COLOURFUL:
            one_channel = Pyramid(
                cv2.cvtColor(cv2.extractChannel(pyramid[0], channel), cv2.COLOR_GRAY2RGB).view(np.uint8)
            )
            yield one_channel, _lattices(one_channel, order[0])


def _lattices(pyramid: Pyramid, level: int) -> list[Lattice]:
    return find_lattices(cv2.cvtColor(pyramid[level], cv2.COLOR_RGB2GRAY).view(np.uint8), 2**level)


def _candidates(pyramid: Pyramid, upright: Lattice, model: Model, any_letters: bool) -> list[Candidate]:
    """The puzzle that this lattice is a part of, if any."""
    reader = CellReader(pyramid, upright, model, any_letters)
    if coarser := thinned(reader):
        reader = CellReader(pyramid, coarser, model, any_letters)
    span = find_span(reader)
    cells = span.cells()
    letters = [reader.looks[cell][0] for cell in cells if reader.holds_letter(cell)]
    if min(span.shape) < 3 or len(letters) < max(FEWEST_TILES - 2, FILL * len(cells)):
        return []
    seen = read_tiles(reader, span)
    if is_keyboard(seen.grid):
        return [Candidate(seen, 0)]
    tiles = [seen.grid[cell] for cell in seen.grid.cells()]
    pairs = sum(len(tile) == 2 for tile in tiles)  # each counts half: any text has those
    tidiness = min(1, (len(letters) + pairs / 2) / sum(cell in reader.inked for cell in cells))
    variety = 1 if any_letters else _variety(tiles)
    quality = (tidiness * float(np.mean([look.merit for look in letters])) * variety) ** 2
    is_solid = len(tiles) > max(BEYOND_DOUBT, SOLID * len(cells))
    least = TURNED if upright.turns else LEAST_QUALITY if is_solid else CLEAN
    if len(tiles) < FEWEST_TILES or is_crooked(seen) or quality < least:
        return []
    warnings = warnings_for(reader, span, seen) or (HARD_GRID,) * (quality < CLEAN and not any_letters)
    return [Candidate(replace(seen, notices=warnings), quality)]


def _variety(tiles: list[str]) -> float:
    """0 to 1: a small table that repeats a few letters is hardly a puzzle. A large one may be a hunt for one word."""
    expected = USUAL_ALPHABET * (1 - math.exp(-len(tiles) / USUAL_ALPHABET))
    kinds = len(set(tiles))
    return 1.0 if len(tiles) > 2 * BEYOND_DOUBT and kinds > 2 else min(1, 1.2 * kinds / max(expected, 1))
