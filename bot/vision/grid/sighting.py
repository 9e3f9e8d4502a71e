"""Where a grid seems to lie, judged from its lattice alone."""

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.vision.grid.lattice import Lattice
from bot.vision.grid.layout import fit_layout
from bot.vision.seen import Floats, Outline

NEAT = (0.1, 0.18)  # steps across and down by which a letter may miss its place; text beside the grid mostly does
FULL = 0.55  # of the fullest line's neat shapes: a row or column with fewer is only strays
SOLID = 0.75  # share of the cells with a shape, above which the rest are more likely highlighted than holes
FEWEST = 50  # cells: a smaller grid is quickly read, and may be a board, which has no list


def outline_of(lattice: Lattice) -> Outline | None:
    """None unless it is a plain, level rectangle, whose extent is seldom other than it seems."""
    cells = np.array(list(lattice.points))
    points = np.array(list(lattice.points.values()))
    neat = cells[(_misfits(cells[:, 1], points.real) < NEAT[0]) & (_misfits(cells[:, 0], points.imag) < NEAT[1])]
    if len(neat) < FEWEST * SOLID:
        return None
    rows, columns = (_full_lines(lines) for lines in neat.T)
    inside = {cell: point for cell, point in lattice.points.items() if cell[0] in rows and cell[1] in columns}
    if (
        len(rows) * len(columns) < FEWEST
        or min(len(rows), len(columns)) < 3
        or len(inside) < SOLID * max(len(rows) * len(columns), len(cells))
    ):
        return None
    layout = fit_layout(inside)
    if not layout.level:
        return None
    span = [(row, column) for row in rows for column in columns]
    gaps = np.array([cell not in inside for cell in span], np.uint8).reshape(len(rows), -1)
    holes = cv2.morphologyEx(gaps, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))  # a highlighted word is one cell wide
    return Outline(layout.centres(span).reshape(*gaps.shape, 2) - 0.5, holes == 0, lattice.size, np.eye(3))


def _misfits(lines: NDArray[np.intp], places: Floats) -> Floats:
    """In steps, from lines that are evenly spaced."""
    step, start = np.polyfit(lines, places, 1)
    return np.asarray(np.abs(places - start - step * lines) / max(step, 1e-6))


def _full_lines(lines: NDArray[np.intp]) -> range:
    counts = np.bincount(lines - lines.min())
    full = np.flatnonzero(counts >= FULL * counts.max()) + lines.min()
    return range(full[0], full[-1] + 1)
