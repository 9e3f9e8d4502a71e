"""From the looks at a grid's cells to its tiles, holes and doubts."""

import numpy as np

from bot.puzzle.grid import HOLE, Cell, Grid
from bot.vision.grid.cells import LETTER_TRUST, SURE, CellReader, Look, letter_height
from bot.vision.grid.doubts import is_lopsided
from bot.vision.grid.extent import SHAPED, Span
from bot.vision.grid.lattice import AROUND
from bot.vision.grid.pairs import LARGEST_BOARD, read_pair
from bot.vision.grid.voting import vote
from bot.vision.seen import Floats, SeenGrid
from ocr_model.glyph import SIDE

CERTAIN = 0.85  # probs below which a cell is doubtful
CLIPPED = 0.84  # belief in a letter that had to be clipped free: a d that lost its top is a perfect a
SMUDGE = 0.25  # of the letters' contrast: a fainter shape that is no letter is the texture of an empty cell


def read_tiles(reader: CellReader, span: Span) -> SeenGrid:
    cells = span.cells()
    reader.look_closer(cells)
    alphabet = reader.model.alphabet
    seen = [cell for cell in cells if reader.looks[cell]]
    bests = [reader.looks[cell][0] for cell in seen]
    glyphs = np.array([look.glyph for look in bests])
    trusted = np.array([look.trust > SURE and not look.view.clipped for look in bests])
    voted, has_twin = vote(glyphs, _blend(reader, [reader.looks[cell] for cell in seen]), trusted)
    twinned = {cell for cell, twin in zip(seen, has_twin, strict=True) if twin}

    tiles: dict[Cell, str] = {}
    probs = {cell: np.full(len(alphabet), 1 / len(alphabet)) for cell in cells}
    for cell, look, chances in zip(seen, bests, voted, strict=True):
        belief = CLIPPED if look.view.clipped else 1 if cell in twinned else min(1, 0.5 + look.trust)
        probs[cell] = belief * chances + (1 - belief) * probs[cell]
        if len(cells) <= LARGEST_BOARD and (pair := read_pair(reader, reader.looks[cell])):
            tiles[cell], probs[cell] = pair
        elif cell in twinned or (look.trust > LETTER_TRUST and not look.view.clipped):
            tiles[cell] = alphabet[chances.argmax()]
    tiles |= {cell: alphabet[probs[cell].argmax()] for cell in _obscured(reader, span, set(tiles))}

    shape, (top, left) = span.shape, cells[0]
    pictured = dict(zip(seen, glyphs, strict=True))
    blank = np.zeros((SIDE, SIDE), np.uint8)
    return SeenGrid(
        grid=Grid.of([tiles.get((row, column), HOLE) for column in span.columns] for row in span.rows),
        alphabet=alphabet,
        probs=np.array([probs[cell] * (cell in tiles) for cell in cells]).reshape(*shape, -1),
        centres=reader.layout.centres(cells).reshape(*shape, 2) - 0.5,
        glyphs=np.array([pictured.get(cell, blank) for cell in cells]).reshape(*shape, SIDE, SIDE),
        letter_height=letter_height(reader),
        to_flat=reader.layout.to_flat(cells[0]),
        doubtful=tuple((r - top, c - left) for r, c in cells if (r, c) in tiles and probs[r, c].max() < CERTAIN),
    )


def _blend(reader: CellReader, looks: list[list[Look]]) -> Floats:
    """Each cell's probs over all its looks, so that good looks that disagree leave it in doubt."""
    flat = [look for own in looks for look in own]
    weights = np.array([look.merit**3 + 1e-12 for look in flat])  # cubed: a clearly better look decides alone
    weighted = reader.fold([look.classes for look in flat]).probs * weights[:, None]
    sums = np.add.reduceat(weighted, np.cumsum([0, *map(len, looks[:-1])]))
    return np.asarray(sums / sums.sum(axis=1, keepdims=True))


def _obscured(reader: CellReader, span: Span, letters: set[Cell]) -> list[Cell]:
    """Cells that hold a letter we can't make out, as under a pointer. In a shaped grid, most ink is its outline,
    unless letters stand all around it or at both its mirror images.
    """
    cells, shape = span.cells(), span.shape
    unread = [cell for cell in cells if cell not in letters]
    marked = [cell for cell in unread if cell in reader.inked and not _is_smudge(reader, cell)]
    if len(unread) - len(marked) < SHAPED * len(cells):
        blank = np.array([cell not in letters and cell not in marked for cell in cells]).reshape(shape)
        return unread if is_lopsided(blank) else marked  # nobody cuts a few holes at random
    (top, left), (bottom, right) = cells[0], cells[-1]
    return [
        (row, column)
        for row, column in marked
        if all((row + r, column + c) in letters for r, c in AROUND[:4])
        or ({(top + bottom - row, column), (row, left + right - column)} <= letters and len(cells) > LARGEST_BOARD)
    ]


def _is_smudge(reader: CellReader, cell: Cell) -> bool:
    looks = reader.looks[cell]
    return bool(looks) and all(look.cut.contrast < SMUDGE * reader.style.contrast for look in looks)
