"""Where the grid ends: it grows from its surest part, a row or a column at a time, while those hold its letters."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bot.puzzle.grid import Cell
from bot.vision.grid.cells import CellReader
from bot.vision.grid.lattice import AROUND, Lattice, company, spans_a_grid

FULL = 0.5  # a line with this share of letters belongs, whatever the rest is
STROKE_WORTH = 0.4  # of a letter: too little for a line of them to belong
ONE_SIDED = 0.9  # share of the letters that lie in every second line, where the lines between are none
LONG = 5  # cells: a shorter line may look like anything by chance
SHAPED = 0.08  # with this share of its cells empty, a grid is a shape, and a few letters may make a row


class Span(NamedTuple):
    rows: range
    columns: range

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    def cells(self) -> list[Cell]:
        return [(row, column) for row in self.rows for column in self.columns]

    def growths(self) -> Iterator[tuple[list[Cell], "Span"]]:
        """For each side, the line of cells beyond it, and the span with that line."""
        rows, columns = self
        for row, wider in _both_ends(rows):
            yield [(row, column) for column in columns], Span(wider, columns)
        for column, wider in _both_ends(columns):
            yield [(row, column) for row in rows], Span(rows, wider)

    def edges(self) -> Iterator[tuple[list[Cell], "Span"]]:
        """For each side, its outer line of cells, and the span without that line."""
        rows, columns = self
        for row, fewer in ((rows[0], rows[1:]), (rows[-1], rows[:-1])):
            yield [(row, column) for column in columns], Span(fewer, columns)
        for column, fewer in ((columns[0], columns[1:]), (columns[-1], columns[:-1])):
            yield [(row, column) for row in rows], Span(rows, fewer)


def thinned(reader: CellReader) -> Lattice | None:
    """Where every second row or column is only clutter between the real ones, the lattice without those."""
    lattice = reader.lattice
    reader.read(lattice.points)
    letters = [cell for cell in lattice.points if reader.holds_letter(cell) and not reader.looks[cell][0].cut.is_bar]
    for down, across in ((2, 1), (1, 2)):
        for phase, count in Counter((row % down, column % across) for row, column in letters).items():
            kept = {
                (r // down, c // across): lattice.points[r, c] for r, c in letters if (r % down, c % across) == phase
            }
            if count > ONE_SIDED * len(letters) and spans_a_grid(kept):
                return replace(lattice, points=kept)
    return None


def find_span(reader: CellReader) -> Span:
    shapes = reader.lattice.points
    reader.read(shapes)  # first and alone, as they set the style
    reader.read({(row + r, column + c): None for row, column in shapes for r, c in AROUND[:4]})
    letters = {cell for cell in reader.looks if reader.holds_letter(cell)}
    row, column = _heart(letters or set(shapes))
    span = _grow(reader, Span(range(row, row + 1), range(column, column + 1)))
    while True:  # the lattice's strays no longer count, so the edges are looked at where they really are
        reader.anchor(span.cells())
        reader.read(span.cells())
        span, before = _grow(reader, span), span
        if span == before:
            return _trim(reader, span)


def _grow(reader: CellReader, span: Span) -> Span:
    while True:
        growths = list(span.growths())
        reader.read([cell for line, _ in growths for cell in line])
        shares = [_share(reader, line) for line, _ in growths]
        # Longer lines go first, so that the span stays square and no one stray letter makes a line.
        full = [(len(line), grown) for (line, grown), share in zip(growths, shares, strict=True) if share >= FULL]
        options = full or [(len(line), grown) for line, grown in growths if _is_tip(reader, line, span)]
        options = options or [(len(line), grown) for line, grown in _leaps(reader, span)]
        if not options:
            return span
        span = max(options, key=lambda option: option[0])[1]


def _leaps(reader: CellReader, span: Span) -> Iterator[tuple[list[Cell], Span]]:
    """Growths by two lines, where heavy highlights hide the first, and the second is plainly the grid's."""
    for side, (hidden, grown) in enumerate(span.growths()):
        line, farther = list(grown.growths())[side]
        marked = sum(cell in reader.inked for cell in hidden) >= 2  # a blank line parts two grids
        if (
            len(line) >= LONG
            and marked
            and _share(reader, line) >= FULL
            and any(_is_kin(reader, cell) for cell in line)
        ):
            yield line, farther


def _trim(reader: CellReader, span: Span) -> Span:
    """Drop outer lines that passed while they were short and no longer do, and those that only name the others."""
    for line, rest in span.edges() if min(span.shape) > 2 else ():
        if (_share(reader, line) < FULL and not _is_tip(reader, line, rest)) or _is_ruler(reader, line):
            return _trim(reader, rest)
    return span


def _heart(letters: set[Cell]) -> Cell:
    """The letter with the most letters around it, and of those the most central."""
    middle = [sum(axis) / len(letters) for axis in zip(*letters, strict=True)]

    around = company(letters)
    return min(letters, key=lambda cell: (-around[cell], abs(cell[0] - middle[0]) + abs(cell[1] - middle[1]), cell))


def _share(reader: CellReader, line: list[Cell]) -> float:
    """How much of the line is letters. A bare stroke in another ink counts for less."""
    cuts = [reader.looks[cell][0].cut for cell in line if reader.holds_letter(cell)]
    strokes = sum(cut.is_bar and not reader.style.same_tones(cut) for cut in cuts)
    return (len(cuts) - (1 - STROKE_WORTH) * strokes) / len(line)


def _is_ruler(reader: CellReader, line: list[Cell]) -> bool:
    """Does the line name the columns or rows: A, B, C and so on?"""
    if len(line) < LONG or not all(map(reader.holds_letter, line)):
        return False
    letters = reader.fold([reader.looks[cell][0].classes for cell in line]).probs.argmax(axis=1)
    return bool((letters == np.arange(len(line))).mean() > 0.8)


def _is_tip(reader: CellReader, line: list[Cell], span: Span) -> bool:
    """A mostly empty line belongs only by letters in the grid's very ink, with little else in it."""
    kin = sum(_is_kin(reader, cell) for cell in line)
    if not kin:
        return False
    clutter = sum(cell in reader.inked and not reader.holds_letter(cell) for cell in line)
    if 1 - _share(reader, span.cells()) >= SHAPED:
        return clutter <= 3 * kin  # a drawn outline passes through the empty cells
    return kin >= 2 and clutter <= kin / 2


def _is_kin(reader: CellReader, cell: Cell) -> bool:
    look = reader.best(cell)
    return bool(look and reader.holds_letter(cell) and look.fit > 0.9 and reader.style.same_tones(look.cut))


def _both_ends(lines: range) -> list[tuple[int, range]]:
    return [(lines.start - 1, range(lines.start - 1, lines.stop)), (lines.stop, range(lines.start, lines.stop + 1))]
