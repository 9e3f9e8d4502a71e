"""A first, cheap judgement of a lattice from a few of its cells: are they letters, and which way up?"""

import numpy as np

from bot.vision.grid.cells import UNKNOWN_LETTER
from bot.vision.grid.cutting import View, cut_letters, offset
from bot.vision.grid.lattice import Lattice
from bot.vision.grid.layout import fit_layout
from bot.vision.grid.patches import LETTER, sample
from bot.vision.grid.pyramid import Pyramid
from ocr_model.glyph import normalise
from ocr_model.model import Model

TASTE = 8  # cells: in four turns they make one pass of the model
SIZES = (0.55, 1.6)  # of the lattice's shapes: a cut of another size is some other thing in the cell
OFF_CENTRE = 0.35  # letter heights
PROMISING = 0.45  # share of the tasted cells that must be letters
TURN_MARGIN = 0.12  # by which a turned page must read better: H, I, N, O, S, X and Z read alike upside down


def taste(pyramid: Pyramid, lattice: Lattice, model: Model, any_letters: bool) -> Lattice | None:
    """The lattice, turned so that its letters stand upright. None where they are no letters any way up."""
    layout, cells = fit_layout(lattice.points), list(lattice.points)
    cells = cells[: len(cells) * 3 // 4 + 1]  # growth takes the doubtful shapes last
    cells = cells[:: max(1, len(cells) // TASTE)][:TASTE]
    cuts = cut_letters(
        sample(pyramid, layout, cells, lattice.size), View(lattice.light), layout.half_pitch(lattice.size)
    )
    glyphs = [
        normalise(cut.ink, cut.box)
        for cut in cuts
        if cut and cut.standing > 0.5 and not cut.crowded and max(map(abs, offset(cut.body))) < OFF_CENTRE
        if SIZES[0] < max(cut.body.width, cut.body.height) / LETTER < SIZES[1]
    ]
    if len(glyphs) < PROMISING * len(cells):
        return None
    classes = model.classify(np.concatenate([np.rot90(glyphs, turn, axes=(1, 2)) for turn in range(4)]))
    readings = [model.fold(part) for part in np.split(classes, 4)]
    merits = np.array([(reading.is_letter * reading.odds.max(axis=1)).mean() for reading in readings])
    merits[0] += UNKNOWN_LETTER if any_letters else TURN_MARGIN
    turns = int(merits.argmax())
    if not any_letters and readings[turns].is_letter.sum() < PROMISING * len(cells):
        return None
    for _ in range(turns):
        lattice = lattice.turned()
    return lattice
