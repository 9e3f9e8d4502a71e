"""A first, cheap judgement of a lattice from a few of its cells: are they letters, and which way up?"""

from dataclasses import replace

import numpy as np

from bot.puzzle.grid import Cell
from bot.vision.grid.cells import UNKNOWN_LETTER
from bot.vision.grid.cutting import View, cut_letters, offset
from bot.vision.grid.lattice import Lattice
from bot.vision.grid.layout import Layout, fit_layout
from bot.vision.grid.patches import LETTER, sample
from bot.vision.grid.pyramid import Pyramid
from bot.vision.grid.voting import twins
from ocr_model.glyph import Glyphs, normalise
from ocr_model.model import Model

TASTE = 8  # cells: in four turns they make one pass of the model
SIZES = (0.55, 1.6)  # of the lattice's shapes: a cut of another size is some other thing in the cell
OFF_CENTRE = 0.35  # letter heights
PROMISING = 0.45  # share of the tasted cells that must be letters
ALIKE = 0.2  # 1 - correlation: most letters differ by more
TURN_MARGIN = 0.12  # by which a turned page must read better: H, I, N, O, S, X and Z read alike upside down


def taste(pyramid: Pyramid, lattice: Lattice, model: Model, any_letters: bool) -> Lattice | None:
    """The lattice, whole and turned so that its letters stand upright. None where they are no letters any way up."""
    layout, cells = fit_layout(lattice.points), list(lattice.points)
    cells = cells[: len(cells) * 3 // 4 + 1]  # growth takes the doubtful shapes last
    cells = cells[:: max(1, len(cells) // TASTE)][:TASTE]
    glyphs = _glyphs(pyramid, lattice, layout, cells, [lattice.light])
    if len(glyphs) < PROMISING * len(cells):
        return None
    classes = model.classify(np.concatenate([np.rot90(glyphs, turn, axes=(1, 2)) for turn in range(4)]))
    readings = [model.fold(part) for part in np.split(classes, 4)]
    merits = np.array([(reading.is_letter * reading.odds.max(axis=1)).mean() for reading in readings])
    merits[0] += UNKNOWN_LETTER if any_letters else TURN_MARGIN
    turns = int(merits.argmax())
    if not any_letters and readings[turns].is_letter.sum() < PROMISING * len(cells):
        return None
    lattice = _filled_in(pyramid, lattice, layout, cells)
    for _ in range(turns):
        lattice = lattice.turned()
    return lattice


def _filled_in(pyramid: Pyramid, lattice: Lattice, layout: Layout, cells: list[Cell]) -> Lattice:
    """Where rows or columns alternate in colour, only every second one may have grown. Count the others too."""
    for step, (down, across) in zip(layout.steps, ((1, 2), (2, 1)), strict=True):
        if step > 2 * lattice.size:
            finer = replace(lattice, points={(r * down, c * across): z for (r, c), z in lattice.points.items()})
            between = [(r * down + down - 1, c * across + across - 1) for r, c in cells]
            glyphs = _glyphs(pyramid, finer, layout.divided(down, across), between, [lattice.light, not lattice.light])
            if len(glyphs) > len(cells) / 2 and len(twins(glyphs, ALIKE)[0]) > len(glyphs) / 2:  # gaps all look alike
                return finer
    return lattice


def _glyphs(pyramid: Pyramid, lattice: Lattice, layout: Layout, cells: list[Cell], polarities: list[bool]) -> Glyphs:
    """The shapes in these cells that have a letter's size, any way up, and stand alone in the middle."""
    patches, half_pitch = sample(pyramid, layout, cells, lattice.size), layout.half_pitch(lattice.size)
    cuts = [cut for light in polarities for cut in cut_letters(patches, View(light), half_pitch)]
    glyphs = [
        normalise(cut.ink, cut.box)
        for cut in cuts
        if cut and cut.standing > 0.5 and not cut.crowded and max(map(abs, offset(cut.body))) < OFF_CENTRE
        if SIZES[0] < max(cut.body.width, cut.body.height) / LETTER < SIZES[1]
    ]
    return np.array(glyphs, np.uint8)
