"""Reading cells: cut the letter out, ask the model, and look again in other ways where it is unsure."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from bot.puzzle.grid import Cell
from bot.puzzle.letters import letters_of
from bot.vision.grid.cutting import Cut, View, cut_letters, has_ink
from bot.vision.grid.lattice import Lattice, spans_a_grid
from bot.vision.grid.layout import fit_layout
from bot.vision.grid.parts import offset
from bot.vision.grid.patches import LETTER, Patches, sample
from bot.vision.grid.pyramid import Pyramid
from bot.vision.grid.similarity import twins
from bot.vision.grid.style import Style, style_of
from bot.vision.seen import Floats
from ocr_model.glyph import Glyphs, normalise
from ocr_model.model import Model, Readings

SURE = 0.75  # a look's merit above which no other look is taken
LETTER_TRUST = 0.4  # a look's trust above which the cell counts as holding a letter
HOPELESS = 0.05  # a cut that fits the grid's letters worse than this is not worth the model's time
UNKNOWN_LETTER = 0.7  # the least is_letter where the model may not know the alphabet
DOTLESS = 0.95  # how likely a short stroke among small letters is an i
MOVED = 0.15  # letter heights by which a cell must move to be read again
BATCH = 512  # cells cut at once, which bounds memory on a huge grid


@dataclass(frozen=True, eq=False)
class Look:
    """One cell, seen in one view."""

    view: View
    cut: Cut
    at: complex  # x + iy of the letter's middle, in the picture
    glyph: Glyphs
    classes: Floats  # the model's raw answer
    fit: float  # 0 to 1: how well its size and place match the grid's letters
    is_letter: float
    sharpness: float  # the probs of its likeliest letter

    @property
    def trust(self) -> float:
        return self.fit * self.is_letter

    @property
    def merit(self) -> float:
        return self.trust * self.sharpness


class CellReader:
    """Reads the cells of one lattice on demand, and remembers them."""

    def __init__(self, pyramid: Pyramid, lattice: Lattice, model: Model, any_letters: bool) -> None:
        self.model, self.lattice = model, lattice
        self.layout = fit_layout(lattice.points)
        self.looks: dict[Cell, list[Look]] = {}  # best first
        self.inked: set[Cell] = set()
        self._pyramid, self._any_letters = pyramid, any_letters
        self._letters: set[Cell] = set()
        self._accents = any_letters or any(letters_of(letter) != letter for letter in model.alphabet)
        self._usual = View(lattice.light, accents=self._accents)
        self._context: list[Floats] = []  # answers for the grid at large, which settle its case and script
        self._style: Style | None = None

    @property
    def style(self) -> Style:
        assert self._style, "the first read sets it"
        return self._style

    def best(self, cell: Cell) -> Look | None:
        return next(iter(self.looks.get(cell, ())), None)

    def holds_letter(self, cell: Cell) -> bool:
        return cell in self._letters

    def _glance(self, cells: Sequence[Cell]) -> None:
        """Take the usual view of new cells. The first call's cells set the grid's style."""
        self.looks.update({cell: [] for cell in cells})
        for batch in _batches([cell for cell, shown in zip(cells, self.in_picture(cells), strict=True) if shown]):
            patches = self.patches(batch)
            if self._style:
                shown = has_ink(patches, self._style.contrast)
                batch, patches = list(compress(batch, shown)), patches[shown]
                self.inked.update(batch)
            cuts = cut_letters(patches, self._usual, self.layout.half_pitch(self.lattice.size)) if batch else []
            if not self._style:
                self._style = style_of([cut for cut in cuts if cut])
                self.inked.update(compress(batch, has_ink(patches, self._style.contrast)))
            self._judge([(cell, self._usual, cut) for cell, cut in zip(batch, cuts, strict=True) if cut])
        self._context = self._context or [looks[0].classes for looks in self.looks.values() if looks]

    def read(self, cells: Iterable[Cell]) -> None:
        """Glance at new cells, and try the unsure ones with a higher threshold and in the other polarity."""
        new = [cell for cell in cells if cell not in self.looks]
        if not new:
            return
        self._glance(new)
        light = self.lattice.light
        self._retry(new, [View(light, 0.55, unruled=True), View(not light)])

    def look_closer(self, cells: Sequence[Cell]) -> None:
        """Try every other view on the unsure ones among cells known to be the grid's."""
        light = self.lattice.light
        self._retry(cells, [View(light, 0.5, channel="faintest")])
        self._retry(cells, [View(light, 0.2), View(light, 0.3, unruled=True), View(not light, 0.55, unruled=True)])
        self._retry(cells, [View(polarity, 0.5, channel="strongest") for polarity in (light, not light)])
        self._retry(
            cells,
            [
                View(light, 0.7, worth=0.7),
                *(View(polarity, 0.5, clipped=True, worth=0.8) for polarity in (light, not light)),
            ],
        )

    def anchor(self, cells: Iterable[Cell]) -> None:
        """Fit the layout anew to the letters found in these cells.

        Cells that this moves are forgotten, so that they are read again where they really are.
        """
        letters = [cell for cell in cells if self.holds_letter(cell)]
        if spans_a_grid(letters):
            known, before = list(self.looks), self.layout
            self.layout = fit_layout({cell: self.looks[cell][0].at for cell in letters})
            moves = np.abs(self.layout.centres(known) - before.centres(known)).max(axis=1) / self.lattice.size
            for cell, move in zip(known, moves, strict=True):
                if move > MOVED and not self._sure(cell):
                    del self.looks[cell]
                    self.inked.discard(cell)
                    self._letters.discard(cell)

    def fold(self, classes: Sequence[Floats]) -> Readings:
        """The model's answers as letters of this grid's case and script."""
        folded = self.model.fold(np.array([*classes, *self._context]))
        is_letter = folded.is_letter[: len(classes)]
        least = UNKNOWN_LETTER if self._any_letters else 0
        return Readings(folded.probs[: len(classes)], least + (1 - least) * is_letter)

    def in_picture(self, cells: Sequence[Cell], margin: float = 0) -> NDArray[np.bool_]:
        """Whether each cell's middle lies in the picture, and `margin` letter heights from its edge."""
        centres, room = self.layout.centres(cells), margin * self.lattice.size
        return np.asarray(((centres > room) & (centres < np.array(self._pyramid[0].shape[1::-1]) - room)).all(axis=1))

    def patches(self, cells: Sequence[Cell]) -> Patches:
        return sample(self._pyramid, self.layout, cells, self.lattice.size)

    def _retry(self, cells: Sequence[Cell], views: Sequence[View]) -> None:
        unsure = [cell for cell in cells if cell in self.inked and not self._sure(cell)]
        views = [view._replace(accents=self._accents) for view in views]
        for batch in _batches(unsure):
            patches = self.patches(batch)
            cuts = [(view, cut_letters(patches, view, self.layout.half_pitch(self.lattice.size))) for view in views]
            self._judge([(cell, view, cut) for view, row in cuts for cell, cut in zip(batch, row, strict=True) if cut])

    def _places(self, cells: Sequence[Cell], cuts: Sequence[Cut]) -> list[complex]:
        moves = self.layout.axes(cells) @ np.array([offset(cut.body) for cut in cuts])[:, :, None] * self.lattice.size
        return [complex(x, y) for x, y in (self.layout.centres(cells) + moves[..., 0]).tolist()]

    def _sure(self, cell: Cell) -> bool:
        look = self.best(cell)
        return look is not None and (look.fit if self._any_letters else look.merit) > SURE

    def _dot_the_short_ls(self, classes: Floats, short: Sequence[bool]) -> None:
        """The model sees no sizes. An l is never short, so such a stroke is an i whose dot was too faint."""
        outputs = self.model.card.outputs
        if "i" in outputs and "l" in outputs:
            for bar in (outputs.index("l"), outputs.index("I")):
                moved = classes[:, bar] * short * DOTLESS
                classes[:, bar] -= moved
                classes[:, outputs.index("i")] += moved

    def _judge(self, cuts: Sequence[tuple[Cell, View, Cut]]) -> None:
        fits = [self.style.fit(cut) * view.worth for _, view, cut in cuts]
        hopeful = [(*found, fit) for found, fit in zip(cuts, fits, strict=True) if fit > HOPELESS]
        if not hopeful:
            return
        glyphs = np.array([normalise(cut.ink, cut.box) for _, _, cut, _ in hopeful])
        places = self._places([cell for cell, *_ in hopeful], [cut for _, _, cut, _ in hopeful])
        distinct, twin_of = twins(glyphs)
        classes = self.model.classify(glyphs[distinct])
        if self.style.widening > 1:  # that parts a condensed N from H, but makes a square O a D: so both count
            classes += self.model.classify(np.array([self.style.widened(hopeful[n][2]) for n in distinct]))
            classes /= 2
        classes = classes[twin_of]
        self._dot_the_short_ls(classes, [self.style.is_short(cut) for _, _, cut, _ in hopeful])
        readings = self.fold(list(classes))
        sharpness = np.ones(len(glyphs)) if self._any_letters else readings.probs.max(axis=1)
        for n, (cell, view, cut, fit) in enumerate(hopeful):
            look = Look(
                view, cut, places[n], glyphs[n], classes[n], fit, float(readings.is_letter[n]), float(sharpness[n])
            )
            self.looks[cell] = sorted([*self.looks[cell], look], key=lambda look: -look.merit)
            best = self.looks[cell][0]
            is_letter = cell in self.inked and best.trust > LETTER_TRUST and not best.cut.crowded
            (self._letters.add if is_letter else self._letters.discard)(cell)


def letter_height(reader: CellReader) -> float:
    """In the picture's pixels."""
    return reader.style.tallest / LETTER * reader.lattice.size


def _batches(cells: Sequence[Cell]) -> list[Sequence[Cell]]:
    return [cells[n * BATCH : (n + 1) * BATCH] for n in range(math.ceil(len(cells) / BATCH))]
