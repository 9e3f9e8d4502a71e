"""A first, cheap judgement of a lattice from a few of its cells: are they letters, and which way up?"""

from dataclasses import replace

import numpy as np

from bot.puzzle.grid import Cell
from bot.vision.grid.cells import UNKNOWN_LETTER
from bot.vision.grid.cutting import Cut, View, cut_letters
from bot.vision.grid.lattice import Lattice
from bot.vision.grid.layout import Layout, fit_layout
from bot.vision.grid.parts import offset
from bot.vision.grid.patches import LETTER, sample
from bot.vision.grid.pyramid import Pyramid
from bot.vision.grid.similarity import twins
from ocr_model.glyph import Glyphs, normalise
from ocr_model.model import Model, Readings

TASTE = 8  # cells: one pass of the model
SIZES = (0.55, 1.6)  # of the lattice's shapes: a cut of another size is some other thing in the cell
OFF_CENTRE = 0.35  # letter heights
PROMISING = 0.45  # share of the tasted cells that must be letters
ALIKE = 0.2  # 1 - correlation: most letters differ by more
FILL_MARGIN = 0.03  # where an outline reads as well as the letter inside it, the letter has the finer detail
TURN_MARGIN = 0.12  # by which a turned page must read better: H, I, N, O, S, X and Z read alike upside down


def taste(pyramid: Pyramid, lattice: Lattice, model: Model, any_letters: bool) -> Lattice | None:
    """The lattice, whole and turned so that its letters stand upright. None where they are no letters any way up."""
    layout, cells = fit_layout(lattice.points), list(lattice.points)
    cells = cells[: len(cells) * 3 // 4 + 1]  # growth takes the doubtful shapes last
    cells = cells[:: max(1, len(cells) // TASTE)][:TASTE]
    usual, other = _cuts(pyramid, lattice, layout, cells)
    if len(usual) < PROMISING * len(cells):
        return None
    turns, best = _way_up(_glyphs(usual), model, UNKNOWN_LETTER if any_letters else TURN_MARGIN)
    if len(other) >= len(usual):  # what grew may be the letters' outlines or shadows
        reading = model.read(np.rot90(_glyphs(other), turns, axes=(1, 2)))
        inner = sum(cut.body.height for cut in other) / len(other) < sum(cut.body.height for cut in usual) / len(usual)
        if _merit(reading) + (FILL_MARGIN if inner else 0) > _merit(best) and _varied(_glyphs(other)):
            lattice, best = replace(lattice, light=not lattice.light), reading
    if not any_letters and best.is_letter.sum() < PROMISING * len(cells):
        return None
    lattice = _filled_in(pyramid, lattice, layout, cells, min(cut.contrast for cut in usual))
    for _ in range(turns):
        lattice = lattice.turned()
    return lattice


def _way_up(glyphs: Glyphs, model: Model, margin: float) -> tuple[int, Readings]:
    """The quarter turns that make the glyphs read best, by `margin` at least, and how they read then."""
    readings = [model.read(glyphs)]
    if _merit(readings[0]) + margin < 1:
        readings += [model.read(np.rot90(glyphs, turns, axes=(1, 2))) for turns in (1, 2, 3)]
    return max(enumerate(readings), key=lambda way: _merit(way[1]) - margin * bool(way[0]))


def _filled_in(pyramid: Pyramid, lattice: Lattice, layout: Layout, cells: list[Cell], contrast: float) -> Lattice:
    """Where rows or columns alternate in colour, only every second one may have grown. Count the others too."""
    for step, (down, across) in zip(layout.steps, ((1, 2), (2, 1)), strict=True):
        if step > 2 * lattice.size:
            finer = replace(lattice, points={(r * down, c * across): z for (r, c), z in lattice.points.items()})
            between = [(r * down + down - 1, c * across + across - 1) for r, c in cells]
            usual, other = _cuts(pyramid, finer, layout.divided(down, across), between)
            cuts = [cut for cut in usual + other if cut.contrast > contrast / 2 and not cut.is_bar]
            if len(cuts) > len(cells) / 2 and _varied(_glyphs(cuts)):
                return finer
    return lattice


def _cuts(pyramid: Pyramid, lattice: Lattice, layout: Layout, cells: list[Cell]) -> list[list[Cut]]:
    """In the lattice's polarity and in the other, the lone shapes of a letter's size in the middle of these cells."""
    patches, half_pitch = sample(pyramid, layout, cells, lattice.size), layout.half_pitch(lattice.size)
    views = (View(lattice.light), View(not lattice.light))
    return [[cut for cut in cut_letters(patches, view, half_pitch) if cut and _is_likely(cut)] for view in views]


def _is_likely(cut: Cut) -> bool:
    sized = SIZES[0] < max(cut.body.width, cut.body.height) / LETTER < SIZES[1]
    return sized and cut.standing > 0.5 and not cut.crowded and max(map(abs, offset(cut.body))) < OFF_CENTRE


def _glyphs(cuts: list[Cut]) -> Glyphs:
    return np.array([normalise(cut.ink, cut.box) for cut in cuts], np.uint8)


def _varied(glyphs: Glyphs) -> bool:
    """The gaps between tiles all look alike."""
    return len(twins(glyphs, ALIKE)[0]) > len(glyphs) / 2


def _merit(readings: Readings) -> float:
    return float((readings.is_letter * readings.probs.max(axis=1)).mean())
