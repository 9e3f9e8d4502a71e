"""Reasons not to believe a grid: it is some other table of letters, or a part of it is out of sight."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.puzzle.grid import HOLE, Cell, Grid
from bot.vision.grid.cells import CellReader
from bot.vision.grid.cutting import View, stroke_map
from bot.vision.grid.extent import Span
from bot.vision.grid.patches import LETTER
from bot.vision.notices import SIDES, Notice
from bot.vision.ranks import median, percentile
from bot.vision.seen import SeenGrid

CUT_OFF = "The grid seems cut off at its {side}. Zoom out or scroll until all of it shows."
COVERED = Notice("grid-covered", "Part of the grid seems covered. Close what lies over it, or zoom out.")

KEYBOARDS = (
    ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"),
    ("AZERTYUIOP", "QSDFGHJKLM", "WXCVBN"),
    ("QWERTZUIOP", "ASDFGHJKL", "YXCVBNM"),
    ("ЙЦУКЕНГШЩЗ", "ФЫВАПРОЛДЖ", "ЯЧСМИТЬБЮ"),
)
SAME_KEYS = 5  # in their places, in each of two rows. The rest may be misread, since staggered rows make a poor lattice
IN_ORDER = 0.8  # share of an index's letters that follow the one before in the alphabet
EDGE_ROOM = 0.4  # pitches from an outer cell's centre to the picture's edge: a whole cell needs half a pitch
LEAST_STEP = 0.5  # of the usual step: the far edge of a page seen at a slant has more
TELLING = 5  # cells: a shorter line can look cut by chance
SHORTENED = 0.87  # of the grid's shortest letters
HIDDEN = 0.6  # probs below which a cell's letter is as good as unseen
FREE_FORM = 36  # cells: boards up to this size come in any shape
SLICED = 0.5  # share of a line's cells that show a slice of a letter when the window ends there
LOPSIDED = 0.25  # share of holes that a mirror image lacks, beyond which the shape looks like an accident


def is_keyboard(grid: Grid) -> bool:
    """Two rows of a keyboard, or an index that runs through the alphabet."""
    rows = ["".join(row) for row in grid.rows]
    letters = "".join(rows).replace(HOLE, "")
    in_order = sum(ord(b) - ord(a) == 1 for a, b in pairwise(letters))
    return in_order > IN_ORDER * len(letters) or any(
        _has_keys(row, keys) and _has_keys(next_row, next_keys)
        for keys, next_keys in {pair for keyboard in KEYBOARDS for pair in pairwise(keyboard)}
        for row, next_row in pairwise(rows)
    )


def _has_keys(row: str, keys: str) -> bool:
    shifts = [column - keys.index(letter) for column, letter in enumerate(row) if letter in keys]
    return any(shifts.count(shift) >= SAME_KEYS for shift in shifts)


def is_crooked(seen: SeenGrid) -> bool:
    """Do two rows, or two columns, nearly coincide? Then clutter has bent the lattice."""
    steps = (np.linalg.norm(np.diff(seen.centres, axis=axis), axis=2) for axis in (0, 1))
    return any(step.min() < LEAST_STEP * median(step.flat) for step in steps)


def warnings_for(reader: CellReader, span: Span, seen: SeenGrid) -> tuple[Notice, ...]:
    warnings = []
    for side, (beyond, _), (edge, _) in zip(SIDES, span.growths(), span.edges(), strict=True):
        at_the_edge = not reader.in_picture(edge, EDGE_ROOM * seen.pitch / reader.lattice.size).any()
        if at_the_edge or (len(edge) >= TELLING and (_shortened(reader, edge) or _sliced(reader, beyond, side))):
            warnings.append(Notice("grid-cut-off", CUT_OFF.format(side=side), side))
    if _covered(reader, span, seen):
        warnings.append(COVERED)
    return tuple(warnings)


def _shortened(reader: CellReader, edge: list[Cell]) -> bool:
    """Are nearly all of an outer line's letters lower than any others?"""
    heights = [look.cut.body.height for cell in edge if (look := reader.best(cell))]
    return len(heights) >= TELLING and percentile(heights, 75) < SHORTENED * reader.style.shortest


def _sliced(reader: CellReader, beyond: list[Cell], side: str) -> bool:
    """Does the line beyond the grid show the beginnings of letters, in step with the grid, and no more of them?"""
    if reader.inked.isdisjoint(beyond) and reader.in_picture(beyond).all():
        return False
    strength = stroke_map(reader.patches(beyond), View(reader.lattice.light))
    ink = np.rot90(strength > reader.style.contrast / 2, ("bottom", "left", "top", "right").index(side), axes=(1, 2))

    def inked(near: float, far: float, left: float, right: float) -> NDArray[np.bool_]:
        """In letter heights from the cell's middle, with the grid above it."""
        top, bottom = (round(ink.shape[1] / 2 + edge * LETTER) for edge in (near, far))
        first, last = (round(ink.shape[2] / 2 + edge * LETTER) for edge in (left, right))
        return np.asarray(ink[:, top:bottom, first:last].any(axis=(1, 2)))

    begun = inked(-0.5, -0.1, -0.4, 0.4) & ~inked(-0.5, -0.1, -0.75, -0.65) & ~inked(-0.5, -0.1, 0.65, 0.75)
    ended = ~inked(0.3, 0.7, -0.4, 0.4) | ~reader.in_picture(beyond, 0.3)  # past the picture, its edge is smeared out
    return bool((begun & ended & ~inked(-0.75, -0.65, -0.4, 0.4)).mean() > SLICED)


def _covered(reader: CellReader, span: Span, seen: SeenGrid) -> bool:
    """Designers cut symmetric shapes with clean holes, and a pointer hides one letter. A dialog does neither."""
    holes = np.array(seen.grid.rows) == HOLE
    hidden = seen.probs.max(axis=2) < HIDDEN
    inked = np.array([cell in reader.inked for cell in span.cells()]).reshape(holes.shape)
    count, regions = cv2.connectedComponents(np.pad(hidden, 1, constant_values=True).view(np.uint8), connectivity=4)
    enclosed = (regions[1:-1, 1:-1] == label for label in range(2, count))  # 1 is the outside
    dialog = any(_has_block(region) and inked[region].any() for region in enclosed)
    return dialog or _has_block(hidden & ~holes) or is_lopsided(holes)


def is_lopsided(holes: NDArray[np.bool_]) -> bool:
    mirrors = [holes[::-1], holes[:, ::-1], holes[::-1, ::-1]]
    return holes.size > FREE_FORM and all((holes & ~mirror).sum() > LOPSIDED * holes.sum() for mirror in mirrors)


def _has_block(cells: NDArray[np.bool_]) -> bool:
    return bool((cells[1:, 1:] & cells[:-1, 1:] & cells[1:, :-1] & cells[:-1, :-1]).any())
