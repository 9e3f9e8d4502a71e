"""Check a grid that was read: tell whether it is some other table of letters, or is partly out of sight."""

from itertools import compress, pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.puzzle.grid import HOLE, Grid
from bot.vision.grid.cells import CellTable
from bot.vision.grid.cut_off import is_cut_off
from bot.vision.grid.extent import MIN_HOLE_SHARE, CellSpan, is_sparse
from bot.vision.grid.lattice import MAX_BOARD_CELLS
from bot.vision.grid.patches import HEIGHT, WIDTH
from bot.vision.notices import SIDES, Notice, grid_cut_off
from bot.vision.seen import SeenGrid

COVERED, SPARSE = Notice("grid-covered"), Notice("grid-sparse")

KEYBOARDS = (
    ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"),
    ("AZERTYUIOP", "QSDFGHJKLM", "WXCVBN"),
    ("QWERTZUIOP", "ASDFGHJKL", "YXCVBNM"),
    ("ЙЦУКЕНГШЩЗ", "ФЫВАПРОЛДЖ", "ЯЧСМИТЬБЮ"),
)
MAX_KEYBOARD_ROWS = 6  # A taller grid is a puzzle whose maker typed the filler along the keys.
MIN_SAME_KEYS = 5  # Keys that must match in each of two rows. Many keys are misread, since their rows are staggered.
MIN_ALPHABETICAL_SHARE = 0.8  # The share of an index's letters that are in alphabetical sequence.
MIN_STEP_RATIO = 0.5  # The shortest step over the usual one. Even a slanted page's far edge has more.
MAX_HIDDEN_PROB = 0.6  # a cell whose likeliest letter has less counts as illegible
MAX_UNMIRRORED_SHARE = 0.25  # The share of a symmetric shape's holes that may lack a mirror image.
MIN_RECTANGLE_FILL = 0.85  # The share of their bounding box that the holes under a dialog fill.
MIN_PAINT_CONTRAST = 30  # levels in a colour channel, between paint and the backgrounds in and around the grid

Mask = NDArray[np.bool_]


def is_keyboard(grid: Grid) -> bool:
    """Return whether the grid has two rows of a keyboard, or is an index that runs through the alphabet."""
    rows = ["".join(row) for row in grid.rows]
    letters = "".join(rows).replace(HOLE, "")
    in_order = sum(ord(b) - ord(a) == 1 for a, b in pairwise(letters))
    if in_order > MIN_ALPHABETICAL_SHARE * len(letters):
        return True
    return len(rows) <= MAX_KEYBOARD_ROWS and any(
        _has_keys(row, keys) and _has_keys(next_row, next_keys)
        for keys, next_keys in {pair for keyboard in KEYBOARDS for pair in pairwise(keyboard)}
        for row, next_row in pairwise(rows)
    )


def _has_keys(row: str, keys: str) -> bool:
    """Return whether enough of the row's letters line up with a keyboard row, at some shift."""
    shifts = [column - keys.index(letter) for column, letter in enumerate(row) if letter in keys]
    return any(shifts.count(shift) >= MIN_SAME_KEYS for shift in shifts)


def is_crooked(seen: SeenGrid) -> bool:
    """Return whether two rows or two columns nearly coincide, as where clutter has bent the lattice."""
    steps = (np.linalg.norm(np.diff(seen.centres, axis=axis), axis=2) for axis in (0, 1))
    return any(step.min() < MIN_STEP_RATIO * np.median(step) for step in steps)


def notices_for(table: CellTable, span: CellSpan, seen: SeenGrid) -> tuple[Notice, ...]:
    """Return the warnings for a grid that seems cut off, covered or sparse."""
    notices = [grid_cut_off(side) for side in SIDES if is_cut_off(table, span, side)]
    holes = np.array(seen.grid.rows) == HOLE
    inked = np.array([table.cells[cell].kind != "empty" for cell in span.cells()]).reshape(holes.shape)
    if is_covered(holes, seen.probs.max(axis=2) < MAX_HIDDEN_PROB, inked) or _is_painted(table, span, holes):
        notices.append(COVERED)
    elif is_sparse(seen.grid.cells()):
        notices.append(SPARSE)
    return tuple(notices)


def is_covered(holes: Mask, hidden: Mask, inked: Mask) -> bool:
    """Return whether something lies over the grid. `hidden` cells are the holes and the illegible tiles.

    A pointer hides one letter, and a designer's holes are clean and either symmetric or ragged. A dialog leaves a block
    of illegible tiles, an island with ink in it, or a rectangle of holes that the grid's mirror images lack.
    """
    islands = _connected_regions(np.pad(hidden, 1, constant_values=True))[1:]  # the first is the outside
    if _has_2x2_block(hidden & ~holes) or any(
        _has_2x2_block(each) and inked[each[1:-1, 1:-1]].any() for each in islands
    ):
        return True
    if not _is_asymmetric(holes):
        return False
    odd = _unmirrored(holes)
    largest = max(_connected_regions(odd), key=np.count_nonzero)
    _, _, width, height = cv2.boundingRect(largest.view(np.uint8))
    return min(width, height) > 1 and bool(largest.sum() >= MIN_RECTANGLE_FILL * max(width * height, odd.sum() * 0.6))


def _is_painted(table: CellTable, span: CellSpan, holes: Mask) -> bool:
    """Return whether the holes are painted-over letters: too few for a shape, or in a colour of their own."""
    if holes.size <= MAX_BOARD_CELLS or not _unmirrored(holes).any():
        return False
    around = [cell for side in SIDES for cell in span.line(side, beyond=1)]
    inside, outside = table.sampler.patches(span.cells()), table.sampler.patches(around)
    grounds = np.array([np.median(each[:, ::4, ::4], axis=(0, 1, 2)) for each in (inside, outside)])
    middles = table.sampler.patches(list(compress(span.cells(), holes.flat)))[:, HEIGHT // 2, WIDTH // 2]
    is_odd = np.abs(middles[:, None] - grounds).max(axis=2).min(axis=1) > MIN_PAINT_CONTRAST
    return bool(is_odd.mean() > 0.75 or (holes.mean() < MIN_HOLE_SHARE and _is_asymmetric(holes)))


def _is_asymmetric(holes: Mask) -> bool:
    """Return whether a word search's holes have no symmetry. A board may have any shape."""
    return holes.size > MAX_BOARD_CELLS and bool(_unmirrored(holes).sum() > MAX_UNMIRRORED_SHARE * holes.sum())


def _unmirrored(holes: Mask) -> Mask:
    """Return the holes that are missing from the best-matching mirror image."""
    return min((holes & ~mirror for mirror in (holes[::-1], holes[:, ::-1], holes[::-1, ::-1])), key=np.count_nonzero)


def _connected_regions(cells: Mask) -> list[Mask]:
    count, labels = cv2.connectedComponents(cells.view(np.uint8), connectivity=4)
    return [labels == label for label in range(1, count)]


def _has_2x2_block(cells: Mask) -> bool:
    return bool((cells[1:, 1:] & cells[:-1, 1:] & cells[1:, :-1] & cells[:-1, :-1]).any())
