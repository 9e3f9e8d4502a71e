"""Reasons not to believe a grid: it is some other table of letters, or a part of it is out of sight."""

import numpy as np

from bot.puzzle.grid import HOLE, Cell, Grid
from bot.vision.grid.cells import CellReader
from bot.vision.grid.cutting import Cut, offset
from bot.vision.grid.extent import Span
from bot.vision.grid.patches import LETTER
from bot.vision.seen import Picture, SeenGrid

CUT_OFF = "The grid seems cut off at its {side}. Zoom out or scroll until all of it shows."
COVERED = "Part of the grid seems covered. Close what lies over it, or zoom out."
SIDES = ("top", "bottom", "left", "right")  # in the order of Span.growths

KEY_ROWS = ("QWERT", "ASDFG", "ZXCVB", "AZERT", "QSDFG", "YXCVB", "ЙЦУКЕ", "ФЫВАП")
EDGE_ROOM = 0.4  # pitches from an outer cell's centre to the picture's edge: a whole cell needs half a pitch
SLICED = 0.6  # share of a line's cells that show a slice of a letter when the window ends there
LOPSIDED = 0.25  # share of holes that a mirror image lacks, beyond which the shape looks like an accident


def is_keyboard(grid: Grid) -> bool:
    """Two rows of a keyboard, or an index that runs through the alphabet."""
    rows = ["".join(row) for row in grid.rows]
    letters = "".join(rows).replace(HOLE, "")
    in_order = sum(ord(b) - ord(a) == 1 for a, b in zip(letters, letters[1:], strict=False))
    return sum(any(keys in row for keys in KEY_ROWS) for row in rows) >= 2 or in_order >= 20 > len(letters) - 12


def warnings_for(reader: CellReader, span: Span, seen: SeenGrid, picture: Picture) -> tuple[str, ...]:
    lines = [line for line, _ in span.growths()]
    edges = (seen.centres[0], seen.centres[-1], seen.centres[:, 0], seen.centres[:, -1])
    height, width = picture.shape[:2]
    warnings = []
    for side, line, edge in zip(SIDES, lines, edges, strict=True):
        room = np.minimum(edge, (width, height) - edge)
        if room.max(axis=0).min() < EDGE_ROOM * seen.pitch or _sliced(reader, line, side):
            warnings.append(CUT_OFF.format(side=side))
    if _covered(seen):
        warnings.append(COVERED)
    return tuple(warnings)


def _sliced(reader: CellReader, line: list[Cell], side: str) -> bool:
    """Does the line beyond the grid hold slices of letters, each starting where a letter of ours would?"""
    across = 1 if side in ("top", "bottom") else 0
    outwards = 1 if side in ("bottom", "right") else -1

    def is_slice(cut: Cut | None) -> bool:
        if not cut or cut.crowded or cut.standing < 0.5 or not reader.style.same_tones(cut):
            return False
        shifts, depth = offset(cut.body), cut.body[2 + across] / LETTER
        return abs(shifts[1 - across]) < 0.3 and abs(outwards * shifts[across] - depth / 2 + 0.45) < 0.2

    return len(line) > 4 and sum(is_slice(reader.first_cuts.get(cell)) for cell in line) > SLICED * len(line)


def _covered(seen: SeenGrid) -> bool:
    """Designers cut symmetric shapes, and a pointer hides one letter. A dialog does neither."""
    unseen = np.array(seen.grid.rows) == HOLE
    hidden = seen.odds.max(axis=2) < 0.7
    if (hidden[1:, 1:] & hidden[:-1, 1:] & hidden[1:, :-1] & hidden[:-1, :-1] & ~unseen[1:, 1:]).any():
        return True
    mirrors = [unseen[::-1], unseen[:, ::-1], unseen[::-1, ::-1]]
    return unseen.size > 36 and all((unseen & ~mirror).sum() > LOPSIDED * unseen.sum() for mirror in mirrors)
